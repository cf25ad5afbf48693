// The rates at which the values of a process shrink or grow.
//
// If a x <= A^m x <= b x in every state, then a^q x <= A^(qm) x <= b^q x, because A has no negative entry
// (Collatz and Wielandt). That holds whether or not the walk has settled; if it has not, a and b are just too
// far apart to use.
#pragma once

#include <knightwalk/engine/graph.hpp>
#include <knightwalk/engine/step/stepper.hpp>

namespace knightwalk::detail {

/// How the rates of a process are measured.
struct rate_plan {
    static constexpr i64 longest_stride = 1'000'000;

    const process& subject;
    /// A state, or all_states.
    u32 wanted;
    i64 precision;
    components classes{subject.moves()};
    /// The moves between two values that are compared: a multiple of the periods of the classes.
    i64 stride = common_period(subject.moves(), classes, longest_stride);

    [[nodiscard]] bool is_wanted(u32 state) const { return wanted == all_states || wanted == state; }

    /// Whether the state only adds up what arrives. Its rate is then that of the arrivals.
    [[nodiscard]] bool collects(u32 state) const { return subject.forward && subject.resting[state] != 0; }

    /// Different classes may shrink at different rates, but share the stepper's one exponent, so it needs
    /// more bits.
    [[nodiscard]] i64 step_precision() const {
        constexpr u32 classes_of_one_rate = 3; // `nowhere`, the lost, and all the other states
        constexpr i64 widening = 3;
        return precision * (classes.count > classes_of_one_rate ? widening : 1);
    }
};

class rate_meter {
public:
    rate_meter(const rate_plan& plan, job& work)
        : plan_(plan), steps_(plan.subject, work, plan.step_precision()) {}

    /// Follows `first` in place of the process's own x(0).
    rate_meter(const rate_plan& plan, job& work, const buffer<bigint>& first) : rate_meter(plan, work) {
        for (size_t state = 0; state < first.size(); ++state)
            steps_.digits().set(state, first[state]);
    }

    [[nodiscard]] i64 moves() const { return steps_.moves(); }

    /// Compares the values after `base` moves with those a stride later. Returns whether the rates have
    /// changed less than they ever did before.
    bool measure(i64 base) {
        before_ = values_after(base);
        after_ = values_after(base + plan_.stride);
        const class_rates earlier = std::exchange(rates_, rates());
        const i64 best = std::exchange(agreement_, larger(agreement_, agreeing_bits(earlier)));
        return agreement_ > best;
    }

    [[nodiscard]] const interval& before(u32 state) const { return before_[state]; }
    [[nodiscard]] const interval& after(u32 state) const { return after_[state]; }
    [[nodiscard]] i64 agreement() const { return agreement_; }
    [[nodiscard]] bool has_rates() const { return !rates_.empty(); }

    /// Bounds on the factor by which the value changes over a stride. Nothing if the state depends only on
    /// values that are 0.
    [[nodiscard]] const maybe<interval>& rate(u32 state) const {
        return rates_[plan_.classes.class_of[state]];
    }

private:
    /// A rate for each class. Empty if some value is too small to bound from below.
    using class_rates = buffer<maybe<interval>>;

    buffer<interval> values_after(i64 moves) {
        const i64 precision = plan_.precision;
        steps_.advance_to(moves);
        const interval scale =
            divide(exactly(1), power(exactly(plan_.subject.denominator), moves, precision + 64), precision);
        buffer<interval> values(plan_.subject.states());
        for (size_t state = 0; state < values.size(); ++state)
            values[state] = multiply(steps_.bounds(state), scale, precision);
        return values;
    }

    /// A state's rate is bounded by those of the states that it depends on, and no others.
    [[nodiscard]] class_rates rates() const {
        const components& classes = plan_.classes;
        class_rates found(classes.count);
        const auto widen = [&](maybe<interval>& rate, const interval& other) {
            rate = rate ? hull(*rate, other, plan_.precision) : other;
        };
        for (const u32 state : classes.states) {
            const u32 own = classes.class_of[state];
            if (!plan_.collects(state) && !(before_[state].high.is_zero() && after_[state].high.is_zero())) {
                if (before_[state].low.is_zero())
                    return {};
                widen(found[own], divide(after_[state], before_[state], plan_.precision));
            }
            plan_.subject.moves().for_row(state, [&](u32 source, u64) {
                if (const u32 other = classes.class_of[source]; other != own && found[other])
                    widen(found[own], *found[other]);
            });
        }
        return found;
    }

    /// To how many bits the upper bounds of the wanted states' rates have stayed the same.
    [[nodiscard]] i64 agreeing_bits(const class_rates& earlier) const {
        i64 bits = earlier.empty() || rates_.empty() ? -1 : plan_.precision;
        for (u32 state = 0; bits > 0 && state < plan_.subject.states(); ++state) {
            const maybe<interval>& was = earlier[plan_.classes.class_of[state]];
            if (plan_.is_wanted(state) && was && rate(state)) {
                const bigint exponent = common_exponent(*was, *rate(state), plan_.precision);
                const bigint high = rescaled(*rate(state), exponent).high;
                bits = smaller(bits, high.bits() - (high - rescaled(*was, exponent).high).bits());
            }
        }
        return bits;
    }

    const rate_plan& plan_;
    stepper steps_;
    buffer<interval> before_;
    buffer<interval> after_;
    class_rates rates_;
    /// The most bits to which two measurements in a row have agreed.
    i64 agreement_ = -1;
};

} // namespace knightwalk::detail
