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
    /// The cost of a move is taken as the mean over this many, so that the cheap first ones do not count.
    static constexpr i64 long_run_moves = 100'000;

    const process& subject;
    /// A state, or all_states.
    u32 wanted;
    i64 precision;
    /// These bits of the precision absorb the roundings on the way to a rate, and from there to its power.
    i64 spare_bits;
    step_format::float_maker new_floats;
    components classes{subject.moves()};
    /// The moves between two values that are compared: a multiple of the periods of the classes.
    i64 stride = common_period(subject.moves(), classes, longest_stride);

    /// The cheapest format that keeps `precision` less `spare_bits`. Floats add bits for their own roundings.
    static step_format format_for(const process& subject, i64 precision, i64 spare_bits,
                                  step_format::float_maker new_floats) {
        step_format kept = step_format::cheapest(subject, precision, new_floats, long_run_moves);
        kept.precision -= spare_bits - step_cost::spare_bits_waived - 2;
        return kept;
    }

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
    rate_meter(const rate_plan& plan, job& work, buffer<ratio> first = {})
        : plan_(plan), work_(work), first_(std::move(first)),
          kept_(rate_plan::format_for(plan.subject, plan.precision, plan.spare_bits, plan.new_floats)) {
        start();
    }

    /// The operations that it takes to go on to `moves`.
    [[nodiscard]] double cost_to(i64 moves) const { return real(moves - moves_) * move_cost_; }

    /// The operations that its stepping has taken.
    [[nodiscard]] double spent() const { return spent_; }

    /// Compares the values after `base` moves with those a stride later. Returns whether the rates are closer
    /// to the last measurement's than ever before. If the values have lost their precision it steps again in
    /// a wider format, and returns nothing if that would take more than `budget` operations.
    maybe<bool> measure(i64 base, double budget) {
        while (!read(base, before_) || !read(base + plan_.stride, after_)) {
            kept_ = kept_.widened(plan_.subject, long_run_moves);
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
    static constexpr i64 long_run_moves = rate_plan::long_run_moves;

    /// For the logarithm of a value, and with a minus for that of 0.
    static constexpr double beyond_any_size = 1e300;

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
        const i64 divisions = kept_.gives_answers(plan_.subject) ? 0 : moves;
        const interval scale = divide(
            exactly(1), power(exactly(plan_.subject.denominator), divisions, precision + 64), precision);
        values.resize(plan_.subject.states());
        for (size_t state = 0; state < values.size(); ++state) {
            const interval count = steps_->bounds(state);
            if (!is_narrow(count, precision - plan_.spare_bits + 2))
                return false;
            values[state] = multiply(count, scale, precision);
        }
        return true;
    }

    /// About log2 of a bound, to within 1.
    static double size_of(const bigint& bound, const interval& value) {
        return bound.is_zero() ? -beyond_any_size
                               : real(value.exponent.clamped(endless_shift) + bound.bits());
    }

    /// Over one class and all that it depends on: log2 of the largest value, and of the largest in a class
    /// that has faded and is left out of its rate.
    struct class_sizes {
        double largest = -beyond_any_size;
        double left_out = -beyond_any_size;
    };

    /// A class's rate is bounded by those of the states that it depends on, and no others. The lower bound
    /// can leave out a class that has faded faster, if it allows for what that class adds in one stride.
    [[nodiscard]] class_rates rates() const {
        const process& subject = plan_.subject;
        const buffer<u32>& class_of = plan_.classes.class_of;
        const i64 precision = plan_.precision;
        // A stride makes no value larger than 2^gain times the largest before it.
        const double gain =
            bit_length(subject.spread) + 2 +
            (subject.growth == subject.denominator ? 0 : real(plan_.stride) * real(subject.growth.bits()));
        class_rates found(plan_.classes.count);
        buffer<class_sizes> sizes(found.size());
        bool are_bounded = true;
        plan_.classes.for_each([&](const u32* first, const u32* last) {
            const u32 own = class_of[*first];
            maybe<interval>& rate = found[own];
            const auto widen = [&](const interval& other) {
                rate = rate ? hull(*rate, other, precision) : other;
            };
            // The size of the least that a stride brings to one of its states.
            double least = beyond_any_size;
            for (const u32* state = first; are_bounded && state != last; ++state) {
                const interval &before = before_[*state], &after = after_[*state];
                if (plan_.collects(*state)) {
                    const interval change = subtract(after, before, precision);
                    least = size_of(change.low, change);
                } else if (!before.high.is_zero() || !after.high.is_zero()) {
                    if (are_bounded = !before.low.is_zero(); are_bounded)
                        widen(divide(after, before, precision));
                    least = smaller(least, size_of(after.low, after));
                    sizes[own].largest = larger(sizes[own].largest, size_of(before.high, before));
                }
            }
            const maybe<interval> own_rate = rate;
            for (const u32* state = first; are_bounded && state != last; ++state) {
                subject.moves().for_row(*state, [&](u32 source, u64) {
                    const u32 other = class_of[source];
                    if (other == own || !found[other])
                        return;
                    const bool has_faded = own_rate &&
                                           sizes[other].largest + gain + real(precision) < least &&
                                           subtract(*found[other], *own_rate, precision).high.is_negative();
                    if (!has_faded)
                        widen(*found[other]);
                    sizes[own] = {larger(sizes[own].largest, sizes[other].largest),
                                  larger(sizes[own].left_out,
                                         has_faded ? sizes[other].largest : sizes[other].left_out)};
                });
            }
            if (rate && sizes[own].left_out > class_sizes().left_out) {
                const double margin =
                    smaller(larger(least - gain - sizes[own].left_out, 0.0), real(endless_shift));
                (*rate).low -= shift_down_rounding_up(rate->low, static_cast<i64>(margin));
            }
        });
        if (!are_bounded)
            return {};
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
    buffer<ratio> first_;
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
