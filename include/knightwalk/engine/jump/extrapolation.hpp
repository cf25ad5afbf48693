// Bounds on the answers after any number of moves, from the first few.
//
// Most walks soon settle into a fixed shape that only shrinks or grows. So this steps until the bounds on
// that rate are close enough, and raises them to the power. An answer that creeps towards a limit, as `reach`
// does, has no such rate until it is all but there. But its changes have, and add up as a geometric series.
#pragma once

#include <knightwalk/engine/jump/costs.hpp>
#include <knightwalk/engine/jump/rate_meter.hpp>
#include <knightwalk/support/owner.hpp>

namespace knightwalk::detail {

class extrapolation {
public:
    /// `wanted` is a state, or all_states.
    extrapolation(const process& subject, job& work, const accuracy& needed, u32 wanted, i64 moves,
                  step_format::float_maker new_floats)
        : subject_(subject), work_(work), needed_(needed), moves_(moves),
          plan_{subject, wanted, rate_bits(needed, moves), spare_bits(moves), new_floats},
          values_(plan_, work) {}

    static double expected_moves(const process& subject, const accuracy& needed, i64 moves) {
        return jump_cost::moves_to_settle(subject, rate_bits(needed, moves));
    }

    /// What it takes if the walk settles after `settling` moves.
    static cost estimate(const process& subject, const accuracy& needed, i64 moves, double settling,
                         step_format::float_maker new_floats) {
        const step_format kept =
            rate_plan::format_for(subject, rate_bits(needed, moves), spare_bits(moves), new_floats);
        constexpr i64 sample = rate_plan::long_run_moves;
        cost stepping = kept.estimate(subject, sample);
        stepping.operations *= settling / sample;
        return stepping + jump_cost::interval_pass(real(subject.states()), needed.bits);
    }

    /// Empty if the walk does not settle within `budget` operations. It gives up sooner if the rates
    /// converge too slowly for that, or not geometrically.
    buffer<interval> run(double budget) {
        const i64 stride = plan_.stride;
        const double move_cost = values_.cost_to(1);
        const double comparing = jump_cost::interval_pass(real(subject_.states()), needed_.bits).operations;
        const double expected = expected_moves(subject_, needed_, moves_);
        // After `crossed` moves, a walk without drift has had time to cross its largest class.
        const double crossing = smaller(subject_.diameter, real(plan_.classes.largest_size()));
        const double crossed = crossing * crossing + subject_.diameter;
        double compared = 0;
        const auto spent = [&] { return compared + values_.spent() + (changes_ ? changes_->spent() : 0); };
        const auto measure = [&](rate_meter& meter, i64 base) {
            work_.require({.operations = meter.cost_to(base + stride)});
            work_.spend(comparing);
            compared += comparing;
            return meter.measure(base, budget - spent());
        };
        const double first = smaller(smaller(expected / 2, latest_first_measurement),
                                     (budget * first_share_of_budget + 2 * comparing) / move_cost);
        for (double reached = first; reached + 2 * real(stride) <= real(moves_);
             reached = reached * spacing + real(stride)) {
            const auto earliest = static_cast<i64>(reached);
            const i64 base = earliest + (moves_ - earliest) % stride;
            const maybe<bool> values_settle = measure(values_, base);
            if (!values_settle)
                break;
            const bool has_changes = is_creeping() && follow_changes();
            const maybe<bool> changes_settle = has_changes ? measure(*changes_, base) : false;
            if (!changes_settle)
                break;
            const bool is_settling = *values_settle || *changes_settle;
            if (auto answers = extrapolate((moves_ - base) / stride, has_changes && changes_->has_rates()))
                return std::move(*answers);
            const i64 agreement = larger(values_.agreement(), has_changes ? changes_->agreement() : 0);
            const double forecast = spent() / spacing * real(needed_.bits) / real(larger<i64>(agreement, 1));
            const bool is_overdue = reached > crossed && (reached > patience_over_expected * expected ||
                                                          spent() > trial_operations);
            // Agreement grows with the moves, and shows the accuracy of the measurement before this one. So
            // the next is likely to be enough if two more spacings would bring it to the precision.
            const bool is_nearly_done =
                is_settling && real(agreement) * spacing * spacing > real(plan_.precision - plan_.spare_bits);
            const bool is_too_dear =
                spent() * spacing > budget ||
                (reached > first && spent() > budget * share_before_forecast && forecast > budget);
            if ((is_overdue && !is_settling) || (is_too_dear && !is_nearly_done))
                break;
        }
        return {};
    }

private:
    /// The moves grow by this factor from one measurement to the next.
    static constexpr double spacing = 1.4;
    /// The first measurement comes early, in case the walk settles far sooner than expected.
    static constexpr double latest_first_measurement = 4000;
    static constexpr double first_share_of_budget = 0.125;
    /// Rates that have stopped improving are given up after this many times the expected moves.
    static constexpr double patience_over_expected = 8;
    /// It does not give up on a forecast before it has spent this share of its budget.
    static constexpr double share_before_forecast = 0.25;
    /// The first changes are found by exact stepping, which is worth it only for a short stride.
    static constexpr i64 longest_exact_stride = 64;

    /// Each move that is stepped may round once, and no walk is stepped for more than 2^32.
    static i64 spare_bits(i64 moves) { return smaller(bit_length(static_cast<u64>(moves)), 32) + 3; }

    /// Raising a rate to the power of the moves loses as many bits as the moves have.
    static i64 rate_bits(const accuracy& needed, i64 moves) {
        return needed.bits + bit_length(static_cast<u64>(moves)) + spare_bits(moves);
    }

    /// Whether a wanted answer may be creeping towards a limit: its rate is still unsettled, and may be 1.
    [[nodiscard]] bool is_creeping() const {
        if (!values_.has_rates())
            return true;
        for (u32 state = 0; state < subject_.states(); ++state)
            if (const maybe<interval>& rate = values_.rate(state);
                plan_.is_wanted(state) && rate && !is_narrow(*rate, plan_.precision - plan_.spare_bits) &&
                overlap(*rate, exactly(1), plan_.precision))
                return true;
        return false;
    }

    /// The changes over a stride obey the same recurrence as the answers, so they too can be measured, if the
    /// first all have one sign.
    bool follow_changes() {
        const i64 longest_stride = subject_.has_factors() ? longest_exact_stride : 1;
        if (std::exchange(has_tried_changes_, true) || subject_.forward || plan_.stride > longest_stride)
            return static_cast<bool>(changes_);
        buffer<ratio> first = first_changes();
        bool rises = false;
        bool falls = false;
        for (ratio& each : first) {
            bigint& change = each.numerator;
            rises = rises || change > 0;
            falls = falls || change < 0;
            if (change < 0)
                change = -change;
        }
        if (rises && falls)
            return false;
        falls_ = falls;
        changes_.emplace(plan_, work_, std::move(first));
        return true;
    }

    /// The change of each answer over the first stride, exactly, times stride_denominator_.
    buffer<ratio> first_changes() {
        buffer<ratio> changes(subject_.states());
        stride_denominator_ = power(subject_.denominator, static_cast<u64>(plan_.stride));
        if (subject_.has_factors()) {
            stepper exact(subject_, work_, every_bit);
            exact.advance_to(plan_.stride);
            for (size_t state = 0; state < changes.size(); ++state)
                changes[state] = {exact.value(state) - stride_denominator_ * subject_.initial_value(state)};
            return changes;
        }
        for (size_t state = 0; state < changes.size(); ++state) {
            ratio& change = changes[state] = {-subject_.total_of(state) * subject_.initial_value(state),
                                              subject_.total_of(state)};
            subject_.moves().for_row(state, [&](u32 next, u64 weight) {
                change.numerator += subject_.whole(weight) * subject_.initial_value(next);
            });
        }
        return changes;
    }

    [[nodiscard]] maybe<buffer<interval>> extrapolate(i64 strides, bool has_changes) const {
        if (!values_.has_rates() && !has_changes)
            return nothing;
        const i64 precision = plan_.precision;
        buffer<maybe<interval>> powers(plan_.classes.count);
        buffer<maybe<interval>> sums(plan_.classes.count);
        const auto scaled = [&](u32 state) {
            maybe<interval>& factor = powers[plan_.classes.class_of[state]];
            if (!factor)
                factor = power(*values_.rate(state), strides, precision);
            return multiply(values_.before(state), *factor, precision);
        };
        const auto summed = [&](u32 state, const interval& first_change, const maybe<interval>& rate) {
            maybe<interval>& factor = sums[plan_.classes.class_of[state]];
            if (!factor)
                factor = geometric_sum(rate.value_or(exactly(0)), strides, precision);
            const interval change = multiply(first_change, *factor, precision);
            return falls_ ? subtract(values_.before(state), change, precision)
                          : add(values_.before(state), change, precision);
        };
        buffer<interval> answers(subject_.states());
        for (u32 state = 0; state < answers.size(); ++state) {
            interval& answer = answers[state];
            if (plan_.collects(state))
                answer = summed(state, subtract(values_.after(state), values_.before(state), precision),
                                values_.rate(state));
            else if (values_.has_rates() && !values_.before(state).high.is_zero())
                answer = scaled(state);
            if (has_changes && !(values_.has_rates() && needed_.is_met_by(answer)))
                answer =
                    summed(state, divide(changes_->before(state), exactly(stride_denominator_), precision),
                           changes_->rate(state));
            if (plan_.is_wanted(state) && !needed_.is_met_by(answer))
                return nothing;
        }
        return answers;
    }

    const process& subject_;
    job& work_;
    accuracy needed_;
    i64 moves_;
    rate_plan plan_;
    rate_meter values_;
    owner<rate_meter> changes_;
    bool has_tried_changes_ = false;
    bigint stride_denominator_;
    bool falls_ = false;
};

} // namespace knightwalk::detail
