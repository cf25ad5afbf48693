// Solutions to any accuracy, with proven bounds, by iterative refinement.
//
// In each round, hardware floats guess the next word of every unknown. The residual is kept exactly and is
// scaled up as it shrinks, so it stays within 128 bits, and only the wanted unknowns keep their words. The
// inverse of the system has no negative entry, so a vector y with A y >= w turns the residual r into a bound
// on the error: |x - guess| <= y * (the largest |r| / w). Here w is the power of 2 above each row's sum.
#pragma once

#include <knightwalk/arithmetic/interval.hpp>
#include <knightwalk/arithmetic/signed_words.hpp>
#include <knightwalk/engine/solve/hardware_floats.hpp>
#include <knightwalk/engine/solve/sparse_lu.hpp>

namespace knightwalk::detail {

/// A right side in fixed point: entry i lies from its whole number to that plus doubt[i], times 2^exponent.
class fixed_point_side {
public:
    i64 exponent = 0;
    /// The bits of the longest whole number.
    i64 length = 0;
    /// The bits of each entry's doubt. Empty if there is none.
    buffer<i64> doubt_bits;

    explicit fixed_point_side(const right_side<interval>& right) : limbs_(right.weights) {
        for (const u64 weight : right.weights)
            length = larger<i64>(length, bit_length(weight));
        if (right.values.empty())
            return;
        i64 top = exponent = right.values[0].exponent.clamped(endless_shift);
        for (const interval& value : right.values) {
            exponent = smaller(exponent, value.exponent.clamped(endless_shift));
            top = larger(top, value.exponent.clamped(endless_shift) + value.high.bits());
        }
        length += top - exponent;
        width_ = static_cast<size_t>(length / 64 + 1);
        limbs_ = buffer<u64>(right.values.size() * width_);
        for (size_t row = 0; row < right.values.size(); ++row) {
            const interval value = rescaled(right.values[row], exponent);
            const bigint low = value.low * right.weights[row];
            for (size_t limb = 0; limb < low.size(); ++limb)
                limbs_[row * width_ + limb] = low.limbs()[limb];
            doubt_bits.push_back(((value.high - value.low) * right.weights[row]).bits());
        }
    }

    /// The 64 bits of a whole number that come below bit `position`, which is at most `length`.
    [[nodiscard]] u64 word_below(size_t row, i64 position) const {
        if (position <= 0)
            return 0;
        const u64* const limbs = limbs_.data() + row * width_;
        const auto top = static_cast<size_t>((position - 1) / 64);
        return static_cast<u64>(joined(limbs[top], top == 0 ? 0 : limbs[top - 1]) >>
                                static_cast<int>((position - 1) % 64 + 1));
    }

private:
    buffer<u64> limbs_;
    size_t width_ = 1;
};

/// A template, so that only a program that asks for floats compiles their elimination.
template <class Floats = hardware_floats>
class refinement {
public:
    refinement(const linear_system& system, job& work, const accuracy& needed, const Floats& ring = {})
        : system_(system), work_(work), needed_(needed), row_bits_(system.size()) {
        work.plan(estimate(system, needed));
        for (size_t row = 0; row < system.size(); ++row) {
            u128 sum = system.diagonal[row];
            system.others.for_row(row, [&](u32, u64 weight) { sum += weight; });
            row_bits_[row] = static_cast<u8>(bits_in(sum));
            word_bits_ = smaller<i64>(word_bits_, residual_room - 1 - row_bits_[row]);
        }
        factors_ = sparse_lu<Floats>::of(ring, system, work);
        if (factors_ && !find_ceiling())
            factors_ = nothing;
    }

    /// The cost of the factors and one solution of a well-conditioned system.
    static cost estimate(const linear_system& system, const accuracy& needed) {
        return solve_cost::refinement(system.plan.size, real(needed.bits));
    }

    /// The unknown `wanted`, or all of them; none is 0. Nothing if the system is too ill-conditioned for
    /// hardware floats, or if the unknowns are so small that it takes more than `patience` operations.
    maybe<buffer<interval>> solve(const right_side<interval>& right, u32 wanted, double patience) {
        if (!factors_)
            return nothing;
        const fixed_point_side side(right);
        guess x{buffer<u128>(system_.size()), buffer<interval>(wanted == all_states ? system_.size() : 1),
                wanted == all_states ? 0 : wanted, side.length};
        // Each round lengthens the values that are kept by about a limb.
        const auto round = [&](size_t number) {
            return round_cost() + solve_cost::exact_terms(real(x.values.size()), real(number));
        };
        size_t rounds = 0;
        do {
            const double next = round(++rounds);
            patience -= next;
            if (patience < 0 || !improve(x, side))
                return nothing;
            work_.spend(next);
        } while (!is_accurate(x, side));
        // A processor that fuses multiplication and addition guesses differently, and may take a round more
        // or less. So that it refuses the same requests, the rounds count as the usual ones, doubled until
        // they are enough.
        size_t counted = solve_cost::usual_rounds(real(needed_.bits));
        while (counted < rounds)
            counted *= 2;
        while (rounds < counted)
            work_.spend(round(++rounds));

        maybe<i64> excess = x.excess;
        for (size_t row = 0; row < side.doubt_bits.size(); ++row)
            if (const i64 own = side.doubt_bits[row] - x.position - row_bits_[row]; side.doubt_bits[row] != 0)
                excess = excess ? larger(*excess, own) : own;
        for (size_t index = 0; index < x.values.size(); ++index) {
            interval& value = x.values[index];
            // The residual and the doubt add, which can take a bit more than the larger has.
            const bigint error =
                excess ? shift_down_rounding_up(ceiling_[x.first + index], ceiling_scale_ - *excess - 1) : 0;
            value = {larger<bigint>(value.low - error, 0), value.low + error, side.exponent + x.position};
        }
        return std::move(x.values);
    }

private:
    /// The bits that a residual may have, and each of the two terms that it is the difference of.
    static constexpr i64 residual_room = 125;
    /// A round that gains fewer bits shows that the floats cannot solve the system.
    static constexpr i64 least_gain = 4;

    /// In units of 2^position: A values + residual = b, without the bits of b below the unit.
    struct guess {
        /// In two's complement.
        buffer<u128> residual;
        /// The low ends hold the unknowns from `first` on.
        buffer<interval> values;
        size_t first;
        i64 position;
        /// With those bits of b, no residual is above w * 2^excess. Nothing if the guess is exact.
        maybe<i64> excess{};
        i64 residual_bits = 0;
    };

    [[nodiscard]] double round_cost() const { return sparse_lu<Floats>::solving_cost({}, system_); }

    static double two_to(i64 exponent) {
        return std::bit_cast<double>(static_cast<u64>(1023 + exponent) << 52);
    }

    static double roughly(u128 value) {
        const auto low = static_cast<i64>(static_cast<u64>(value));
        return real(static_cast<i64>(high_half(value)) + (low < 0 ? 1 : 0)) * 0x1p64 + real(low);
    }

    /// Solves in floats, and puts the solution times 2^shift in `words_`. Returns the largest shift, up to
    /// `most`, at which it fits. That is far below 0 if the floats have overflowed.
    i64 guess_words(buffer<double> right, i64 most) {
        const buffer<double> x = factors_->solve(std::move(right));
        i64 top = 0;
        for (const double entry : x)
            top = larger(top, static_cast<i64>(std::bit_cast<u64>(entry) >> 52 & 0x7ff));
        const i64 shift = smaller(most, word_bits_ - (top - 1022));
        words_.resize(x.size());
        for (size_t row = 0; shift > 0 && row < x.size(); ++row)
            words_[row] = static_cast<i64>(x[row] * two_to(shift));
        return shift;
    }

    /// One row of A times the words, in two's complement.
    [[nodiscard]] u128 image(size_t row) const {
        const auto word = [&](size_t column) {
            return joined(words_[column] < 0 ? max_u64 : 0, static_cast<u64>(words_[column]));
        };
        u128 inflow = 0;
        system_.others.for_row(row, [&](u32 column, u64 weight) { inflow += word(column) * weight; });
        return word(row) * system_.diagonal[row] - inflow;
    }

    bool find_ceiling() {
        buffer<double> weights(system_.size());
        for (size_t row = 0; row < weights.size(); ++row)
            weights[row] = two_to(row_bits_[row]);
        if (guess_words(std::move(weights), word_bits_) < least_gain)
            return false;
        for (size_t row = 0; row < system_.size(); ++row) {
            const u128 found = image(row);
            if (is_below_zero(found) || found == 0)
                return false;
            ceiling_scale_ = smaller(ceiling_scale_, bits_in(found) - 1 - row_bits_[row]);
        }
        ceiling_ = std::move(words_);
        work_.spend(round_cost());
        return true;
    }

    /// One round. Returns whether it gained as it should.
    bool improve(guess& x, const fixed_point_side& side) {
        buffer<double> leading(system_.size());
        for (size_t row = 0; row < leading.size(); ++row)
            leading[row] = roughly(x.residual[row]) +
                           real(static_cast<i64>(side.word_below(row, x.position) >> 1)) * 0x1p-63;
        const i64 gain = guess_words(std::move(leading), smaller<i64>(62, residual_room - x.residual_bits));
        if (gain < least_gain)
            return false;

        i64 excess = -residual_room;
        x.residual_bits = 0;
        for (size_t row = 0; row < system_.size(); ++row) {
            u128& rest = x.residual[row];
            rest = (rest << static_cast<int>(gain)) + (side.word_below(row, x.position) >> (64 - gain)) -
                   image(row);
            const i64 bits = bits_in(rest);
            x.residual_bits = larger(x.residual_bits, bits);
            excess = larger(excess, bits - row_bits_[row]);
        }
        x.position -= gain;
        x.excess = x.residual_bits == 0 && x.position <= 0 ? nothing : maybe(excess);
        for (size_t index = 0; index < x.values.size(); ++index)
            x.values[index].low = (x.values[index].low << gain) + words_[x.first + index];
        return true;
    }

    [[nodiscard]] bool is_accurate(const guess& x, const fixed_point_side& side) const {
        for (size_t index = 0; x.excess && index < x.values.size(); ++index) {
            const i64 error_bits = larger<i64>(
                bit_length(static_cast<u64>(ceiling_[x.first + index])) + *x.excess + 1 - ceiling_scale_, 0);
            const bool is_relatively_small = error_bits + needed_.bits + 2 < x.values[index].low.bits();
            if (!is_relatively_small &&
                !(needed_.negligible &&
                  error_bits + side.exponent + x.position + needed_.bits < *needed_.negligible))
                return false;
        }
        return true;
    }

    const linear_system& system_;
    job& work_;
    accuracy needed_;
    /// The exponent of w in each row.
    buffer<u8> row_bits_;
    /// The bits that a guessed word may have.
    i64 word_bits_ = 62;
    maybe<sparse_lu<Floats>> factors_;
    buffer<i64> words_;
    /// The vector y, times 2^ceiling_scale_.
    buffer<i64> ceiling_;
    i64 ceiling_scale_ = residual_room;
};

} // namespace knightwalk::detail
