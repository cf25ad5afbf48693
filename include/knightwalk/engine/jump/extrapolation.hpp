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
          steps_(subject, work, step_precision(subject, needed, moves, classes_.count)) {}

    /// A walk spreads with the square root of time, and each bit of the rate takes about as long as the last.
    static double expected_moves(const process& subject, const accuracy& needed, i64 moves) {
        return 2 * stride + real(rate_bits(needed, moves)) * subject.diameter * subject.diameter / 20;
    }

    static cost estimate(const process& subject, const accuracy& needed, i64 moves) {
        const auto steps = static_cast<i64>(smaller(expected_moves(subject, needed, moves), 1e18));
        const cost stepping = stepper::estimate(subject, step_precision(subject, needed, moves, 0), steps);
        return {stepping.operations + 4 * comparison_cost(subject, needed),
                stepping.bytes + real(subject.states()) * (800 + real(needed.bits))};
    }

    /// Nothing if the walk has not settled within about `budget` operations.
    std::optional<buffer<interval>> run(double budget) {
        const double move_cost = stepper::estimate(subject_, precision_, 1000).operations / 1000;
        double reached = smaller(expected_moves(subject_, needed_, moves_) / 2, 1e15);
        for (; reached * move_cost <= budget && reached + 2 * stride <= real(moves_);
             reached = reached * 1.4 + stride) {
            const auto earliest = static_cast<i64>(reached);
            const i64 base = earliest + (moves_ - earliest) % stride;
            work_.plan({.operations = real(base + stride - steps_.moves()) * move_cost});
            const buffer<interval> before = answers_after(base);
            if (auto answers = extrapolate(before, answers_after(base + stride), (moves_ - base) / stride))
                return answers;
            work_.spend(comparison_cost(subject_, needed_));
        }
        return std::nullopt;
    }

private:
    /// The m above: a multiple of the periods that walks commonly have.
    static constexpr i64 stride = 120;

    static i64 rate_bits(const accuracy& needed, i64 moves) {
        return needed.bits + bit_count(static_cast<u64>(moves)) + 32;
    }

    /// Classes of states that shrink at different rates drift apart, and share one exponent all the same.
    static i64 step_precision(const process& subject, const accuracy& needed, i64 moves, u32 classes) {
        return rate_bits(needed, moves) * (classes > 3 || subject.forward ? 3 : 1);
    }

    static double comparison_cost(const process& subject, const accuracy& needed) {
        return 3e4 + real(subject.states()) * (3000 + real(needed.bits) * real(needed.bits) / 100);
    }

    buffer<interval> answers_after(i64 moves) {
        steps_.advance_to(moves);
        const interval scale =
            divide(exactly(1), power(exactly(subject_.denominator), moves, precision_ + 64), precision_);
        buffer<interval> answers(subject_.states());
        for (size_t state = 0; state < answers.size(); ++state)
            answers[state] = multiply(steps_.bounds(state), scale, precision_);
        return answers;
    }

    std::optional<buffer<interval>> extrapolate(const buffer<interval>& before, const buffer<interval>& after,
                                                i64 strides) const {
        // A state's rate is bounded by those of the states that it depends on, and no others.
        buffer<std::optional<interval>> rates(classes_.count);
        const auto widen = [&](std::optional<interval>& rate, const interval& other) {
            rate = rate ? hull(*rate, other, precision_) : other;
        };
        for (const u32 state : classes_.states) {
            const u32 own = classes_.class_of[state];
            if (!before[state].low.is_zero())
                widen(rates[own], divide(after[state], before[state], precision_));
            else if (!before[state].high.is_zero() || !after[state].high.is_zero())
                return std::nullopt;
            subject_.moves().for_row(state, [&](u32 source, u64) {
                if (const u32 other = classes_.class_of[source]; other != own && rates[other])
                    widen(rates[own], *rates[other]);
            });
        }
        for (std::optional<interval>& rate : rates)
            if (rate)
                rate = power(*rate, strides, precision_);

        buffer<interval> answers(before.size());
        for (u32 state = 0; state < answers.size(); ++state) {
            if (before[state].high.is_zero())
                continue;
            answers[state] = multiply(before[state], *rates[classes_.class_of[state]], precision_);
            if (subject_.resting[state] != 0)
                answers[state].low =
                    larger(answers[state].low, rescaled(before[state], answers[state].exponent).low);
            if ((wanted_ == all_states || wanted_ == state) && !needed_.is_met_by(answers[state]))
                return std::nullopt;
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
    stepper steps_;
};

} // namespace knightwalk::detail
