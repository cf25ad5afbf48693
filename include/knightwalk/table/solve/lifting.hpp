// The exact solution of a system, by Dixon's p-adic lifting.
//
// 1. Each round solves the system modulo a prime, which gives the next digit of every unknown.
// 2. Now and then, Euclid's algorithm looks for a short fraction in the digits of a weighted sum of
//    the unknowns. Its denominator is their common one, but for a few small factors.
// 3. An unknown times that is a short integer. If it is not, the unknown shows one of the missing factors.
//
// The result is proven whatever step 2 finds: the two sides of each equation agree modulo a power of the
// prime, and are both too short to differ by a multiple of it.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/arithmetic/primes.hpp>
#include <knightwalk/engine/solve/reconstruction.hpp>
#include <knightwalk/table/solve/elimination.hpp>
#include <knightwalk/table/solve/residues.hpp>

namespace knightwalk::detail {

/// The phase that finds a numerator for each state, over one denominator.
template <class System, u64 Prime>
class table_lifting {
    using chain = typename System::chain;
    static constexpr const auto& graph = graph_of<chain>;
    static constexpr const auto& components = components_of<chain>;
    static constexpr const auto& rows = rows_of<chain, System::is_forward>;
    static constexpr u32 states = graph.size;
    /// No denominator exceeds the product of the diagonal. Finding one takes at most three times its digits,
    /// and a few to spare. The other two bounds are for the compiler's sake.
    static constexpr u32 spare_rounds = 12, most_digits = 4'000'000, longest_fraction = 1024;
    static constexpr u32 most_rounds = smaller(
        3 * (states * bit_length(graph.largest_total + 1) + u32{System::constant_bits}) / (residue_bits - 1) +
            spare_rounds,
        smaller(longest_fraction, most_digits / states));

public:
    frozen_integers<states, most_rounds> numerators;
    /// The common denominator, as a list of one number.
    frozen_integers<1, most_rounds> denominators;
    /// Whether the prime divides a pivot. There is then no solution here, and another prime is needed.
    bool has_zero_pivot = false;

    /// The right side of the next round.
    [[nodiscard]] constexpr u64 constant(u32 state) const {
        // This multiple of the prime lifts a negative residual above 0.
        constexpr u128 lift = u128{Prime} << (126 - residue_bits);
        return static_cast<u64>((residuals_[state] + digit_of_constant(state) + lift) % Prime);
    }

    constexpr i64 resume(i64 left) {
        if constexpr (needs_factors<System>)
            has_zero_pivot =
                has_zero_pivot || result_of<factoring_for<System, residues<Prime>>>.has_zero_pivot;
        while (left > 0 && numerators.size != states && !has_zero_pivot) {
            if (used_digits_ != 0) {
                left -= find_numerator();
                continue;
            }
            if (rounds_ == most_rounds)
                return out_of_room;
            const i64 before = left;
            left = update_residuals(solver_.resume(left, *this));
            since_attempt_ += before - left;
            if (updated_ == states)
                left -= end_round();
        }
        return left;
    }

private:
    /// A fraction is tried only if it is this much shorter than its digits, which few are by chance.
    static constexpr i64 spare_bits = 16;
    /// The length of the weights in the sum of the unknowns.
    static constexpr int multiplier_bits = 16;
    static constexpr i64 per_state = 24, per_move = 2, per_product = 2;
    /// Euclid's algorithm takes about this for each digit, and is run once the rounds have taken a few times
    /// that.
    static constexpr i64 per_digit_of_a_fraction = 1500, rounds_over_attempts = 3;

    /// The inverse of the prime modulo 2^128, by Newton's method. Multiplying a multiple of the prime by it
    /// is an exact division, whatever the sign.
    static constexpr u128 inverse_of_prime = [] {
        u128 inverse = Prime;
        while (inverse * Prime != 1)
            inverse = inverse * (u128{2} - inverse * Prime);
        return inverse;
    }();

    /// The part of the system's constant that enters in this round. A word enters whole.
    [[nodiscard]] constexpr u64 digit_of_constant(u32 state) const {
        if constexpr (std::same_as<decltype(System::constant(state)), u64>) {
            return rounds_ == 0 ? System::constant(state) : 0;
        } else {
            if (rounds_ > System::constant_bits / (residue_bits - 1))
                return 0;
            bigint rest = System::constant(state);
            for (u32 round = 0; round != rounds_ && !rest.is_zero(); ++round)
                rest.divide_by(Prime);
            return rest.divide_by(Prime);
        }
    }

    constexpr i64 update_residuals(i64 left) {
        for (; left > 0 && updated_ != states; ++updated_) {
            const u32 state = updated_, begin = rows.first[state], end = rows.first[state + 1];
            u128 rest = residuals_[state] + digit_of_constant(state);
            u64 diagonal = 1;
            if (state != nowhere && !System::is_given(state)) {
                diagonal = graph.totals[state] + (System::are_closed && components.is_anchor(state) ? 1 : 0);
                for (u32 at = begin; at != end; ++at)
                    rest += solver_.x.items[rows.columns[at]] * rows.weights[at];
                if (rounds_ == 0 && (diagonal - components.loops[state]) % Prime == 0)
                    has_zero_pivot = true;
            }
            const u128 digit = digits_[rounds_].items[state] = static_cast<u64>(solver_.x.items[state]);
            residuals_[state] = (rest - digit * diagonal) * inverse_of_prime;
            sums_[rounds_] += digit * (scramble(state) >> (64 - multiplier_bits) | 1);
            left -= per_state + per_move * (end - begin);
        }
        return left;
    }

    /// Returns the work, as do the functions below.
    constexpr i64 end_round() {
        ++rounds_;
        solver_ = {};
        updated_ = nowhere;
        const i64 work = per_digit_of_a_fraction * rounds_;
        if (since_attempt_ < rounds_over_attempts * work && (rounds_ & (rounds_ - 1)) != 0 &&
            rounds_ != most_rounds)
            return 0;
        since_attempt_ = 0;
        longest_ = 0;
        extend(1, [&](u32 round) { return sums_[round]; });
        return work;
    }

    /// Looks for a short fraction in `denominator` times the value with the digits digit_of(round). If there
    /// is one, and the digits are enough to prove it, the numerators begin anew with both denominators.
    constexpr void extend(bigint denominator, const auto& digit_of) {
        used_digits_ = numerators.size = 0;
        bigint value, modulus = 1;
        for (u32 round = 0; round != rounds_; ++round, modulus = modulus * Prime)
            value.add_product(modulus, static_cast<u64>(digit_of(round)))
                .add_product(modulus, high_half(digit_of(round)), false, 1);
        const i64 bits = modulus.bits() - spare_bits;
        const maybe<ratio> found =
            short_fraction(value * denominator % modulus, modulus, (bits + longest_) / 2);
        if (!found || found->numerator.bits() + found->denominator.bits() > bits)
            return;
        denominator = denominator * found->denominator;
        longest_ = larger(longest_ + found->denominator.bits(), found->numerator.bits() + spare_bits);
        numerator_digits_ = static_cast<u32>(divide_up<i64>(longest_, residue_bits - 1));

        constexpr i64 row_bits =
            bit_length(graph.largest_total) + 2 + (System::is_forward ? bit_length(states) : 0);
        const i64 side_bits = larger<i64>(residue_bits * numerator_digits_ + row_bits,
                                          denominator.bits() + System::constant_bits + 1);
        const auto needed = static_cast<u32>(divide_up<i64>(side_bits + spare_bits, residue_bits - 1));
        if (needed > rounds_)
            return;
        denominators.assign(denominator);
        for (; used_digits_ != needed; ++used_digits_)
            denominator_digits_[used_digits_] = denominator.divide_by(Prime);
    }

    constexpr i64 find_numerator() {
        const u32 state = numerators.size, used = used_digits_;
        u64 digits[most_rounds]{}, product[most_rounds]{};
        u128 carry = 0;
        for (u32 place = 0; place != used; ++place, carry /= Prime) {
            digits[place] = digits_[place].items[state];
            for (u32 own = 0; own <= place; ++own)
                carry += u128{digits[own]} * denominator_digits_[place - own];
            if ((product[place] = static_cast<u64>(carry % Prime)) != 0 && place >= numerator_digits_) {
                extend(denominators[0], [&](u32 round) { return digits_[round].items[state]; });
                return per_digit_of_a_fraction * rounds_;
            }
        }
        // Horner's rule turns digits into limbs.
        const u32 begin = numerators.ends[state];
        u32 end = begin;
        for (u32 place = numerator_digits_; place-- != 0;) {
            carry = product[place];
            for (u32 at = begin; at != end; ++at, carry >>= 64)
                numerators.limbs[at] = static_cast<u64>(carry += u128{numerators.limbs[at]} * Prime);
            if (carry != 0)
                numerators.limbs[end++] = static_cast<u64>(carry);
        }
        numerators.end_number(end);
        return per_state + per_product * (used + 4) * used;
    }

    substitution<System, residues<Prime>> solver_;
    /// Each is the constant less the left side for the digits so far, over the power of the prime. It may be
    /// negative, and is then held modulo 2^128.
    u128 residuals_[states]{};
    u32 updated_ = nowhere;
    u32 rounds_ = 0;
    block<u64, states> digits_[most_rounds]{};
    u128 sums_[most_rounds]{};
    i64 since_attempt_ = 0;

    /// While numerators are being found: how many digits that takes, those of the denominator, and how many
    /// bits and digits a numerator may have.
    u32 used_digits_ = 0;
    u64 denominator_digits_[most_rounds]{};
    i64 longest_ = 0;
    u32 numerator_digits_ = 0;
};

/// Lifts with the first prime that divides no pivot, and returns that prime, or 0 if the system is too large.
template <class System, u64 Prime = first_table_prime>
constexpr auto lifted_prime() {
    if constexpr (!all_finish<factors_making<System, residues<Prime>>, table_lifting<System, Prime>>())
        return u64{0};
    else if constexpr (result_of<table_lifting<System, Prime>>.has_zero_pivot)
        return lifted_prime<System, prime_below(Prime)>();
    else
        return Prime;
}

} // namespace knightwalk::detail
