// The rates at which the values of a process shrink or grow.
//
// If a x <= A^m x <= b x in every state, then a^q x <= A^(qm) x <= b^q x, because A has no negative entry
// (Collatz and Wielandt). That holds whether or not the walk has settled; if it has not, a and b are just too
// far apart to use.
#pragma once

#include <knightwalk/engine/graph.hpp>
#include <knightwalk/engine/step/rounded_stepper.hpp>

namespace knightwalk::detail {

/// How the rates of a process are measured.
struct rate_plan {
    static constexpr i64 longest_stride = 1'000'000;

    const process& subject;
    /// A state, or all_states.
    u32 wanted;
    i64 precision;
    /// These bits of the precision absorb the roundings on the way to a rate, and from there to its power.
    i64 spare_bits;
    components classes{subject.moves()};
    /// The moves between two values that are compared: a multiple of the periods of the classes.
    i64 stride = common_period(subject.moves(), classes, longest_stride);

    [[nodiscard]] bool is_wanted(u32 state) const { return wanted == all_states || wanted == state; }

    /// Whether the state only adds up what arrives. Its rate is then that of the arrivals.
    [[nodiscard]] bool collects(u32 state) const {
        return subject.forward ? subject.resting[state] != 0
                               : state >= subject.first_sum && state - subject.first_sum < subject.sums;
    }
};

class rate_meter {
public:
    /// It follows `first`, if there is any, in place of the process's own x(0).
    rate_meter(const rate_plan& plan, job& work, buffer<bigint> first = {})
        : plan_(plan), work_(work), first_(std::move(first)), kept_{plan.precision} {
        start();
    }

    /// The operations that it takes to reach so many moves.
    [[nodiscard]] double cost_to(i64 moves) const { return real(moves - moves_) * move_cost_; }

    /// The operations that its stepping has taken.
    [[nodiscard]] double spent() const { return spent_; }

    /// Compares the values after `base` moves with those a stride later. Returns whether the rates have
    /// changed less than they ever did before; or nothing, if it would have to step again for more than
    /// `budget`.
    maybe<bool> measure(i64 base, double budget) {
        while (!read(base, before_) || !read(base + plan_.stride, after_)) {
            kept_ = kept_.widened(plan_.subject, long_run_moves, work_);
            const cost again = kept_.estimate(plan_.subject, base + plan_.stride);
            if (again.operations > budget)
                return nothing;
            work_.require(again);
            start();
        }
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
    /// Enough moves that the first few, whose counts are short, do not affect the cost of one.
    static constexpr i64 long_run_moves = 100'000;

    /// A rate for each class. Empty if some value has been 0 and is no longer.
    using class_rates = buffer<maybe<interval>>;

    void start() {
        steps_.emplace(plan_.subject, work_, kept_, long_run_moves);
        for (size_t state = 0; state < first_.size(); ++state)
            steps_->set(state, first_[state]);
        moves_ = 0;
        move_cost_ = kept_.estimate(plan_.subject, long_run_moves).operations / long_run_moves;
    }

    /// Returns false if some value is too far below the largest to have kept its precision.
    bool read(i64 moves, buffer<interval>& values) {
        spent_ += cost_to(moves);
        if (!steps_->advance_to(moves_ = moves, lower_bounds::all))
            return false;
        const i64 precision = plan_.precision;
        const interval scale =
            divide(exactly(1), power(exactly(plan_.subject.denominator), moves, precision + 64), precision);
        values.resize(plan_.subject.states());
        for (size_t state = 0; state < values.size(); ++state) {
            const interval count = steps_->bounds(state);
            if (!is_narrow(count, precision - plan_.spare_bits + 2))
                return false;
            values[state] = multiply(count, scale, precision);
        }
        return true;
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
    job& work_;
    buffer<bigint> first_;
    step_format kept_;
    owner<rounded_stepper> steps_;
    i64 moves_ = 0;
    double move_cost_ = 0;
    double spent_ = 0;
    buffer<interval> before_;
    buffer<interval> after_;
    class_rates rates_;
    /// The most bits to which two measurements in a row have agreed.
    i64 agreement_ = -1;
};

} // namespace knightwalk::detail
