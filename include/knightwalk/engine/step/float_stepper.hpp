// The step engine in floats, for values that differ too much in size to share an exponent.
#pragma once

#include <knightwalk/arithmetic/interval.hpp>
#include <knightwalk/engine/step/costs.hpp>
#include <knightwalk/engine/step/slabs.hpp>

namespace knightwalk::detail {

/// Keeps the leading limbs of each state's value, and the number of limbs that it has in all.
///
/// A row's terms are aligned with the longest, and what falls below its limbs is dropped. That takes less
/// than the row's total weight from a sum whose top limb is not 0, and cutting the sum to length takes less
/// than 1 more. No weight is negative, so these relative errors merely add up from move to move.
class float_stepper {
public:
    /// It has `precision` bits for up to `horizon` moves. `last_move` is as for `stepper`.
    float_stepper(const process& subject, job& work, i64 precision, i64 horizon, i64 last_move = max_i64)
        : subject_(subject), work_(work), last_move_(last_move),
          limbs_(step_cost::float_limbs(subject, precision, horizon)), values_(subject.states() * stride()),
          spare_(values_.size()), move_cost_(step_cost::float_move(subject, limbs_)) {
        for (const factor& step : subject.factors) {
            matrices_.push_back(compacted(step.matrix));
            units_per_move_ += bigint(step.band == 0 ? 0 : step.gain) + 1;
        }
        for (size_t state = 0; state < subject.states(); ++state)
            set(state, subject.initial_value(state));
    }

    [[nodiscard]] i64 moves() const { return moves_; }

    /// Replaces a state's entry of x(0), before the first move.
    void set(size_t state, const bigint& value) {
        u64* const record = values_.data() + state * stride();
        record[0] = value.size();
        for (size_t kept = 0; kept < limbs_; ++kept)
            record[limbs_ - kept] = kept < value.size() ? value.limb(value.size() - 1 - kept) : 0;
    }

    void advance_to(i64 target) {
        while (moves_ < target) {
            const size_t active = subject_.active_states(++moves_, last_move_);
            for (const sparse_matrix& matrix : matrices_) {
                any_slab(work_, active, [&](size_t begin, size_t end) {
                    if (limbs_ == step_cost::fewest_float_limbs)
                        multiply_few(matrix, begin, end);
                    else
                        multiply_many(matrix, begin, end);
                    return false;
                });
                values_.swap(spare_);
            }
            work_.spend(step_cost::per_move + move_cost_ * real(active) / real(subject_.states()));
        }
    }

    /// Bounds on the state's entry of x.
    [[nodiscard]] interval bounds(size_t state) const {
        const u64* const record = values_.data() + state * stride();
        const bigint low(record + 1, limbs_);
        const bigint dropped_bits = (bigint(record[0]) - limbs_) * 64;
        // A value is no less than any that went into it, so nothing has been dropped from a short one.
        if (record[0] <= limbs_)
            return exactly(low << dropped_bits.clamped(max_i64));
        // One unit is for x(0). For u up to 1/2, 1 / (1 - u) is at most 1 + 2 u.
        const bigint units = (units_per_move_ * moves_ + 1) * 2;
        return {low, low + shift_down_rounding_up(low * units, 64 * static_cast<i64>(limbs_ - 1)),
                dropped_bits};
    }

private:
    /// A state's record has its length, its leading limbs, and as many zeros. So a term is aligned by reading
    /// it from further on.
    [[nodiscard]] size_t stride() const { return 2 * limbs_ + 1; }

    /// Without the padding and the repeated entries of a grouped matrix, and with every weight listed.
    static sparse_matrix compacted(const sparse_matrix& matrix) {
        sparse_matrix result;
        for (size_t row = 0; row < matrix.size(); ++row) {
            matrix.for_row(row, [&](u32 column, u64 weight) {
                if (result.columns.size() > result.first.back() && result.columns.back() == column) {
                    result.weights.back() += weight;
                } else if (column != nowhere) {
                    result.columns.push_back(column);
                    result.weights.push_back(weight);
                }
            });
            result.end_row();
        }
        return result;
    }

    /// Calls add(limbs, weight) with each term of the row, aligned. Returns the length of the longest.
    template <class Add>
    static u64 for_terms(const sparse_matrix::raw_arrays& matrix, size_t row, const u64* from, size_t limbs,
                         const Add& add) {
        const u32 begin = matrix.first[row], end = matrix.first[row + 1];
        u64 longest = 0;
        for (u32 entry = begin; entry != end; ++entry)
            longest = larger(longest, from[matrix.columns[entry] * (2 * limbs + 1)]);
        for (u32 entry = begin; entry != end; ++entry) {
            const u64* const record = from + matrix.columns[entry] * (2 * limbs + 1);
            add(record + 1 + smaller<u64>(longest - record[0], limbs), matrix.weights[entry]);
        }
        return longest;
    }

    /// With the sum in registers, this is twice as fast as the general form.
    void multiply_few(const sparse_matrix& matrix, size_t begin, size_t end) {
        static_assert(step_cost::fewest_float_limbs == 3);
        const sparse_matrix::raw_arrays arrays = matrix.arrays();
        const u64* const from = values_.data();
        u64* to = spare_.data() + begin * stride();
        for (size_t row = begin; row != end; ++row, to += 7) {
            u128 low = 0, middle = 0, high = 0;
            const u64 length = for_terms(arrays, row, from, 3, [&](const u64* term, u64 weight) {
                low += u128{term[0]} * weight;
                middle += u128{term[1]} * weight;
                high += u128{term[2]} * weight;
            });
            middle += high_half(low);
            high += high_half(middle);
            const u64 sum[] = {static_cast<u64>(low), static_cast<u64>(middle), static_cast<u64>(high),
                               high_half(high)};
            const bool grows = sum[3] != 0;
            to[0] = length + (grows ? 1 : 0);
            to[1] = grows ? sum[1] : sum[0];
            to[2] = grows ? sum[2] : sum[1];
            to[3] = grows ? sum[3] : sum[2];
        }
    }

    void multiply_many(const sparse_matrix& matrix, size_t begin, size_t end) {
        const sparse_matrix::raw_arrays arrays = matrix.arrays();
        const size_t limbs = limbs_;
        for (size_t row = begin; row != end; ++row) {
            u64* const sum = spare_.data() + row * stride() + 1;
            for (size_t limb = 0; limb < limbs; ++limb)
                sum[limb] = 0;
            u64 top = 0;
            sum[-1] = for_terms(arrays, row, values_.data(), limbs, [&](const u64* term, u64 weight) {
                top += add_multiple(sum, term, limbs, weight);
            });
            if (top == 0)
                continue;
            ++sum[-1];
            for (size_t limb = limbs; limb-- > 0;)
                top = std::exchange(sum[limb], top);
        }
    }

    const process& subject_;
    job& work_;
    i64 last_move_;
    size_t limbs_;
    buffer<u64> values_;
    buffer<u64> spare_;
    double move_cost_;
    buffer<sparse_matrix> matrices_;
    /// The relative error of one move, in units of the last limb over the first.
    bigint units_per_move_;
    i64 moves_ = 0;
};

} // namespace knightwalk::detail
