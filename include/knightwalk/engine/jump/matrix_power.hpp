// Bounds on the answers after any number of moves, from powers of the dense matrix. No entry is negative,
// so nothing cancels and relative errors merely add up; a recurrence's mixed signs would not allow that.
#pragma once

#include <knightwalk/arithmetic/float_pool.hpp>
#include <knightwalk/engine/jump/process_recurrence.hpp>

namespace knightwalk::detail {

class matrix_power {
public:
    matrix_power(const process& subject, job& work, i64 precision)
        : subject_(subject), work_(work), states_(subject.states()),
          limbs_(float_pool::limbs_for(precision)) {}

    /// The matrix to the power 2^j has been rounded fewer than 2^(j + 1) times in a row, so the result at
    /// most 2 * moves times.
    buffer<interval> answers_after(i64 moves) {
        float_pool matrix = chances();
        float_pool answers(limbs_);
        for (size_t state = 0; state < states_; ++state)
            answers.push_back(subject_.initial_value(state));
        for (; moves != 0; moves >>= 1) {
            if ((moves & 1) != 0)
                answers = multiply(matrix, answers);
            if (moves > 1)
                matrix = multiply(matrix, matrix);
        }
        buffer<interval> bounds(states_);
        for (size_t state = 0; state < states_; ++state)
            bounds[state] = answers.bounds(state);
        return bounds;
    }

private:
    /// A over the denominator, column by column. Dividing first keeps every exponent within 64 bits.
    [[nodiscard]] float_pool chances() const {
        const i64 shift = limbs_ + static_cast<i64>(subject_.denominator.size());
        float_pool matrix(limbs_);
        for (size_t column = 0; column < states_; ++column) {
            buffer<bigint> unit(states_);
            unit[column] = column == nowhere ? 0 : 1;
            for (const bigint& entry : stepped(subject_, std::move(unit)))
                matrix.push_back((entry << 64 * shift) / subject_.denominator, -shift);
        }
        return matrix;
    }

    /// `right` has any number of columns.
    [[nodiscard]] float_pool multiply(const float_pool& left, const float_pool& right) const {
        float_pool result(limbs_);
        buffer<float_product> terms;
        for (size_t column_begin = 0; column_begin < right.size(); column_begin += states_) {
            buffer<u32> used;
            for (u32 inner = 0; inner < states_; ++inner)
                if (right[column_begin + inner].size != 0)
                    used.push_back(inner);
            for (size_t row = 0; row < states_; ++row) {
                terms.resize(0);
                for (const u32 inner : used)
                    if (const float_view entry = left[inner * states_ + row]; entry.size != 0)
                        terms.push_back({entry, right[column_begin + inner]});
                result.push_sum(terms);
                work_.spend(jump_cost::dense_entry(real(terms.size()), limbs_));
            }
        }
        return result;
    }

    const process& subject_;
    job& work_;
    size_t states_;
    i64 limbs_;
};

} // namespace knightwalk::detail
