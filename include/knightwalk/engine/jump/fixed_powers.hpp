// Many moves at once, by the matrix's powers of two in fixed point.
//
// The bounds always hold, but they are narrow only if the values that matter are not far below the largest.
// So the matrix is first balanced: each state is scaled by the size of its value, some moves after all were
// 1. Squaring stops once the walk has settled, since the rest then follows from its rate as in
// rate_meter.hpp.
#pragma once

#include <knightwalk/engine/graph.hpp>
#include <knightwalk/engine/jump/fixed_matrix.hpp>
#include <knightwalk/engine/step/float_stepper.hpp>
#include <knightwalk/support/owner.hpp>

namespace knightwalk::detail {

/// A template, so that only a program that needs it compiles it.
template <class Short = short_floats, class Long = long_floats, class Matrix = fixed_matrix<>>
class fixed_powers {
public:
    /// Its digits are for `bits` bits after `horizon` moves, and it gives up below `precision`. It takes
    /// values that have made at least `balancing_moves`. If `reuses` is more than 1, the powers are kept, and
    /// chosen for that many calls.
    fixed_powers(const process& subject, job& work, i64 precision, i64 bits, i64 horizon, i64 balancing_moves,
                 i64 reuses = 1)
        : work_(work), precision_(precision), digits_(digits_for(bits, horizon)), reuses_(reuses),
          prices_(prices_for(subject, digits_)), scales_(scales_after(subject, balancing_moves, work)) {
        const Long ring(static_cast<i64>(digits_) * Matrix::bits_per_digit);
        const float_matrix<Long> matrix = matrix_in_floats(ring, subject);
        work.spend(per_entry_converted * real(matrix.entries.size()));
        // It is kept transposed, so that the values are a row.
        powers_.push_back(Matrix(scales_.size(), scales_.size(), digits_, [&](const auto& visit) {
            const auto* entry = matrix.entries.data();
            for (size_t row = 0; row < scales_.size(); ++row)
                matrix.pattern.for_row(row, [&](u32 column, u64) {
                    const interval bounds = bounds_around(ring, *entry++, matrix.roundings);
                    visit(column, row, unscaled(scaled(bounds, column), row));
                });
        }));
    }

    /// What it takes to make `moves` moves, if the walk settles no later than a fair one on a strip.
    static cost estimate(const process& subject, i64 precision, i64 moves) {
        constexpr double settling_moves_per_pair_of_states = 32;
        const step_cost::matrix_prices prices = prices_for(subject, digits_for(precision, moves));
        const double settling = settling_moves_per_pair_of_states * prices.states * prices.states;
        const double entries = subject.entries_of_moves();
        return prices.cheapest(entries, real(moves) < settling ? moves : static_cast<i64>(settling)) +
               cost{per_entry_converted * entries, prices.bytes * prices.states * Matrix::side};
    }

    /// Bounds on the answers after `moves`. Empty if it loses its precision, or has spent `budget` operations
    /// and expects to need as many again.
    static buffer<interval> answers_after(const process& subject, job& work, i64 precision, i64 bits,
                                          i64 moves, double budget) {
        constexpr double share_for_balancing = 0.08;
        const double move = step_cost::float_prices(subject, precision).move(subject.entries_of_moves());
        const i64 first = smaller(
            static_cast<i64>(share_for_balancing * estimate(subject, bits, moves).operations / move), moves);
        const owner<float_stepper> steps(new_float_stepper<Short, Long>(
            subject, work, precision + step_cost::spare_bits_waived, {}, first, max_i64));
        steps->advance_to(first);
        buffer<interval> values(subject.states());
        for (size_t state = 0; state < values.size(); ++state)
            values[state] = steps->bounds(state);

        values =
            fixed_powers(subject, work, precision, bits, moves, first).advance(values, moves - first, budget);
        const interval divisor = divisor_of_floats(subject, moves, precision);
        for (interval& value : values)
            value = divide(value, divisor, 2 * precision);
        return values;
    }

    /// Bounds on the process's x, `moves` moves after it was within `start`. Empty as above. Unless the
    /// powers are kept, it is called once.
    buffer<interval> advance(const buffer<interval>& start, i64 moves, double budget) {
        const double deadline = work_.spent() + budget;
        Matrix x(1, start.size(), digits_, [&](const auto& visit) {
            for (size_t state = 0; state < start.size(); ++state)
                visit(0, state, unscaled(start[state], state));
        });
        i64 strides = moves;
        for (size_t level = 0; level + 1 < powers_.size(); ++level, strides /= 2)
            if (strides % 2 != 0)
                x = x.times(powers_[level], work_);
        for (i64 missing_before = 0; strides != 0;) {
            const double entries = powers_.back().entries();
            const i64 batch = batch_of(strides, entries);
            for (i64 made = 0; made != batch; ++made, --strides)
                x = x.times(powers_.back(), work_);
            if (x.precision() < precision_ ||
                (work_.spent() > deadline && prices_.cheapest(entries, strides).operations > budget))
                return {};
            const measurement found = measure(x);
            if (found.is_settled)
                return values_of(x, multiply(found.over_lower_end,
                                             power(found.rates, strides, interval_bits()), interval_bits()));
            // The rates come together by about as many bits in each stride.
            const i64 gained = std::exchange(missing_before, found.missing_bits) - found.missing_bits;
            i64 expected = smaller(strides, max_i64 / reuses_) * reuses_;
            if (gained > 0 && found.missing_bits > 0)
                expected = smaller(expected, batch * found.missing_bits / gained);
            if (prices_.should_square(entries, expected, work_)) {
                Matrix square = powers_.back().times(powers_.back(), work_);
                if (reuses_ == 1)
                    powers_.back() = std::move(square);
                else
                    powers_.push_back(std::move(square));
                strides /= 2;
            }
        }
        return values_of(x, exactly(1));
    }

private:
    using scale = typename Short::value;

    struct measurement {
        /// Whether the digits can no longer tell the rates of two states apart.
        bool is_settled = false;
        /// By how many bits the spread of the rates exceeds the doubt in one, or 0 if that is not known.
        i64 missing_bits = 0;
        /// Bounds, for all the states, on the factor of a stride and on a value over its lower bound.
        interval rates{};
        interval over_lower_end = exactly(1);
    };

    static constexpr double per_entry_converted = 1500;

    /// The error of each square is about 2^12 units, and later squares double it.
    static size_t digits_for(i64 precision, i64 moves) {
        constexpr i64 bits_lost = 12;
        return static_cast<size_t>(divide_up<i64>(precision + bit_length(static_cast<u64>(moves)) + bits_lost,
                                                  Matrix::bits_per_digit));
    }

    static step_cost::matrix_prices prices_for(const process& subject, size_t digits) {
        return step_cost::fixed_point_prices(real(divide_up(subject.states(), Matrix::side) * Matrix::side),
                                             real(digits));
    }

    /// About the shape that the values tend to. It steps values that are 1 wherever x is ever more than 0, so
    /// where one falls to 0, x is 0 from `moves` on.
    ///
    /// After t moves a walk's shape is off by a Gaussian, whose logarithm goes with 1 / t. So v(2 t)^2 / v(t)
    /// is far closer (Richardson). With t a third of the moves, that is also right for a value that fades
    /// steadily.
    static buffer<scale> scales_after(const process& subject, i64 moves, job& work) {
        const float_matrix<Short> matrix = matrix_in_floats(Short(), subject);
        const state_set live = reachable(transposed(matrix.pattern), subject.initial);
        buffer<scale> values(live.size()), next(live.size()), halfway;
        for (size_t state = 0; state < live.size(); ++state)
            values[state] = Short::reduce_word(live[state]);
        const double move =
            step_cost::float_prices(subject, Short::precision()).move(real(matrix.entries.size()));
        for (int half = 0; half < 2; ++half) {
            halfway = values;
            for (i64 made = 0; made < moves / 3; ++made, values.swap(next)) {
                for (size_t state = 0; state < live.size(); ++state)
                    next[state] = matrix.row_times(Short(), state, values.data());
                work.spend(move);
            }
        }
        for (size_t state = 0; state < live.size(); ++state)
            if (scale& value = values[state]; !Short::is_zero(value))
                value = Short::multiply(Short::multiply(value, value), *Short::inverse(halfway[state]));
        return values;
    }

    [[nodiscard]] interval scaled(const interval& value, size_t state) const {
        if (Short::is_zero(scales_[state]))
            return {};
        return {value.low, value.high, value.exponent + scales_[state].exponent};
    }

    [[nodiscard]] interval unscaled(const interval& value, size_t state) const {
        if (Short::is_zero(scales_[state]))
            return {};
        return {value.low, value.high, value.exponent - scales_[state].exponent};
    }

    [[nodiscard]] i64 interval_bits() const {
        return static_cast<i64>(digits_) * Matrix::bits_per_digit + 64;
    }

    /// How many of the `strides` to make before the next square, in case the walk settles meanwhile. They
    /// take a share of the square's time, and leave an even number.
    [[nodiscard]] i64 batch_of(i64 strides, double entries) const {
        constexpr double share = 0.08;
        const i64 pairs = static_cast<i64>(share * prices_.square(entries) / prices_.move(entries) / 2) + 1;
        return smaller(strides, 2 * pairs - strides % 2);
    }

    /// The rates are those of the lower end of `x`, so that its gaps are not raised to a power.
    [[nodiscard]] measurement measure(const Matrix& x) const {
        const i64 bits = interval_bits();
        const Matrix after = x.lower_end().times(powers_.back(), work_);
        maybe<interval> first;
        measurement found{.is_settled = true};
        for (size_t state = 0; state < scales_.size(); ++state) {
            const interval was = x.at(0, state), is = after.at(0, state);
            if (was.high.is_zero() && is.high.is_zero())
                continue;
            if (was.low.is_zero() || !is_narrow(was, precision_))
                return {};
            const interval lower{was.low, was.low, was.exponent}, rate = divide(is, lower, bits);
            if (!first)
                first = found.rates = rate;
            found.is_settled = found.is_settled && overlap(rate, *first, bits);
            found.rates = hull(found.rates, rate, bits);
            found.over_lower_end = hull(found.over_lower_end, divide(was, lower, bits), bits);
        }
        const interval one = rescaled(first.value_or({}), found.rates.exponent);
        found.missing_bits = (found.rates.high - found.rates.low).bits() - (one.high - one.low).bits();
        return found;
    }

    [[nodiscard]] buffer<interval> values_of(const Matrix& x, const interval& factor) const {
        buffer<interval> values(scales_.size());
        for (size_t state = 0; state < values.size(); ++state)
            values[state] = scaled(multiply(x.at(0, state), factor, interval_bits()), state);
        return values;
    }

    job& work_;
    i64 precision_;
    size_t digits_;
    i64 reuses_;
    step_cost::matrix_prices prices_;
    /// The matrix acts on each value over 2 to the exponent of its scale. A state whose scale is 0 is left
    /// out.
    buffer<scale> scales_;
    /// Entry j is the matrix to the power 2^j. Unless they are kept, there is only the highest so far.
    buffer<Matrix> powers_;
};

} // namespace knightwalk::detail
