// Bounds on the answers after any number of moves, from the first few.
//
// Most walks soon settle into a fixed shape that only shrinks. If a x <= A^m x <= b x in every state, then
// a^q x <= A^(qm) x <= b^q x, because A has no negative entry (Collatz and Wielandt). So this steps until a
// and b agree closely enough, and raises them to the power. The bounds are proven whether or not the walk
// has settled; if it has not, they are just too wide to use.
#pragma once

#include <knightwalk/engine/graph.hpp>
#include <knightwalk/engine/step/stepper.hpp>

namespace knightwalk::detail {

class extrapolation {
public:
    /// `wanted` is a state, or all_states.
    extrapolation(const process& subject, job& work, const accuracy& needed, u32 wanted, i64 moves)
        : subject_(subject), work_(work), needed_(needed), wanted_(wanted), moves_(moves),
          precision_(rate_bits(needed, moves)), classes_(subject.moves()),
          stride_(common_period(subject.moves(), classes_, longest_stride)),
          // Beside `nowhere`, the lost and one class of squares, classes may shrink at different rates. They
          // share one exponent all the same.
          step_precision_(precision_ * (classes_.count > 3 ? 3 : 1)), steps_(subject, work, step_precision_) {
    }

    /// A walk spreads with the square root of time, and each bit of the rate takes about as long as the last.
    static double expected_moves(const process& subject, const accuracy& needed, i64 moves) {
        return 100 + real(rate_bits(needed, moves)) * subject.diameter * subject.diameter / 20;
    }

    static cost estimate(const process& subject, const accuracy& needed, i64 moves) {
        const auto steps = static_cast<i64>(smaller(expected_moves(subject, needed, moves), 1e18));
        const cost stepping = stepper::estimate(subject, rate_bits(needed, moves), steps);
        return {stepping.operations + 3 * comparison_cost(subject, needed),
                stepping.bytes + real(subject.states()) * (800 + real(needed.bits))};
    }

    /// Nothing if the walk does not settle within `budget` operations. It gives up sooner if the rates do not
    /// converge geometrically.
    maybe<buffer<interval>> run(double budget) {
        const double move_cost = stepper::estimate(subject_, step_precision_, 100'000).operations / 100'000;
        const double expected = expected_moves(subject_, needed_, moves_);
        // By then the walk has crossed every class many times over.
        const double crossing = smaller(subject_.diameter, real(classes_.largest_size()));
        const double patience = larger(smaller(8 * expected, trial_operations / move_cost),
                                       crossing * crossing + subject_.diameter);
        class_rates earlier;
        i64 agreement = -1;
        for (double reached = smaller(expected / 2, 4000.0);
             reached * move_cost <= budget && reached + 2 * real(stride_) <= real(moves_);
             reached = reached * 1.4 + real(stride_)) {
            const auto earliest = static_cast<i64>(reached);
            const i64 base = earliest + (moves_ - earliest) % stride_;
            work_.require({.operations = real(base + stride_ - steps_.moves()) * move_cost});
            work_.spend(comparison_cost(subject_, needed_));
            const buffer<interval> before = answers_after(base);
            class_rates rates = rates_between(before, answers_after(base + stride_));
            if (auto answers = extrapolate(before, rates, (moves_ - base) / stride_))
                return answers;
            const i64 best_agreement =
                std::exchange(agreement, larger(agreement, agreeing_bits(earlier, rates)));
            if (reached > patience && agreement == best_agreement)
                break;
            earlier = std::move(rates);
        }
        return nothing;
    }

private:
    /// Bounds on a and b for each class whose values are not all 0. Empty if there are none to be had.
    using class_rates = buffer<maybe<interval>>;

    static constexpr i64 longest_stride = 1'000'000;

    static i64 rate_bits(const accuracy& needed, i64 moves) {
        return needed.bits + bit_count(static_cast<u64>(moves)) + 32;
    }

    static double comparison_cost(const process& subject, const accuracy& needed) {
        return 3e4 + real(subject.states()) * (3000 + real(needed.bits) * real(needed.bits) / 100);
    }

    [[nodiscard]] bool is_wanted(u32 state) const { return wanted_ == all_states || wanted_ == state; }

    buffer<interval> answers_after(i64 moves) {
        steps_.advance_to(moves);
        const interval scale =
            divide(exactly(1), power(exactly(subject_.denominator), moves, precision_ + 64), precision_);
        buffer<interval> answers(subject_.states());
        for (size_t state = 0; state < answers.size(); ++state)
            answers[state] = multiply(steps_.bounds(state), scale, precision_);
        return answers;
    }

    /// A state's rate is bounded by those of the states that it depends on, and no others.
    [[nodiscard]] class_rates rates_between(const buffer<interval>& before,
                                            const buffer<interval>& after) const {
        class_rates rates(classes_.count);
        const auto widen = [&](maybe<interval>& rate, const interval& other) {
            rate = rate ? hull(*rate, other, precision_) : other;
        };
        for (const u32 state : classes_.states) {
            const u32 own = classes_.class_of[state];
            if (!before[state].low.is_zero())
                widen(rates[own], divide(after[state], before[state], precision_));
            else if (!before[state].high.is_zero() || !after[state].high.is_zero())
                return {};
            subject_.moves().for_row(state, [&](u32 source, u64) {
                if (const u32 other = classes_.class_of[source]; other != own && rates[other])
                    widen(rates[own], *rates[other]);
            });
        }
        return rates;
    }

    /// To how many bits the upper bounds of the wanted states' rates have stayed the same.
    [[nodiscard]] i64 agreeing_bits(const class_rates& earlier, const class_rates& rates) const {
        i64 bits = earlier.empty() || rates.empty() ? -1 : precision_;
        for (u32 state = 0; bits > 0 && state < subject_.states(); ++state) {
            const u32 own = classes_.class_of[state];
            if (is_wanted(state) && earlier[own] && rates[own]) {
                const bigint exponent = common_exponent(*earlier[own], *rates[own], precision_);
                const bigint high = rescaled(*rates[own], exponent).high;
                bits = smaller(bits, high.bits() - (high - rescaled(*earlier[own], exponent).high).bits());
            }
        }
        return bits;
    }

    [[nodiscard]] maybe<buffer<interval>> extrapolate(const buffer<interval>& before,
                                                      const class_rates& rates, i64 strides) const {
        if (rates.empty())
            return nothing;
        class_rates powers(rates.size());
        buffer<interval> answers(before.size());
        for (u32 state = 0; state < answers.size(); ++state) {
            if (before[state].high.is_zero())
                continue;
            const u32 own = classes_.class_of[state];
            if (!powers[own])
                powers[own] = power(*rates[own], strides, precision_);
            interval& answer = answers[state] = multiply(before[state], *powers[own], precision_);
            if (subject_.resting[state] != 0)
                answer.low = larger(answer.low, rescaled(before[state], answer.exponent).low);
            if (is_wanted(state) && !needed_.is_met_by(answer))
                return nothing;
        }
        return answers;
    }

    const process& subject_;
    job& work_;
    accuracy needed_;
    u32 wanted_;
    i64 moves_;
    i64 precision_;
    components classes_;
    /// The m above.
    i64 stride_;
    i64 step_precision_;
    stepper steps_;
};

} // namespace knightwalk::detail
