// The jump engine for floats: extrapolation where the walk settles, and else powers of the matrix.
#pragma once

#include <knightwalk/engine/jump/extrapolation.hpp>
#include <knightwalk/engine/jump/matrix_power.hpp>

namespace knightwalk::detail {

class float_jump {
public:
    /// `wanted` is a state, or all_states. Only trying shows whether a walk settles, so the jump is given up
    /// once it is plain that it needs more than the `most_operations` that another engine would.
    float_jump(const process& subject, job& work, const accuracy& needed, u32 wanted, i64 moves,
               double most_operations)
        : subject_(subject), work_(work), precision_(needed.bits + spare_bits), moves_(moves) {
        const cost powering = jump_cost::matrix_powers(subject, precision_, moves);
        if (should_extrapolate(subject, needed, moves)) {
            work.plan(extrapolation::estimate(subject, needed, moves));
            const double budget = smaller(powering.operations, share_for_trying * most_operations);
            if (auto answers = extrapolation(subject, work, needed, wanted, moves).run(budget))
                answers_ = std::move(*answers);
        }
        if (has_answers() || most_operations < powering.operations)
            return;
        work.plan(powering);
        answers_ = matrix_power(subject, work, precision_).answers_after(moves);
    }

    /// Goes on from answers that were found in another way.
    float_jump(const process& subject, job& work, const accuracy& needed, i64 moves, buffer<interval> answers)
        : subject_(subject), work_(work), precision_(needed.bits + spare_bits), moves_(moves),
          answers_(std::move(answers)) {}

    /// For `count` numbers of moves in a row.
    static cost estimate(const process& subject, const accuracy& needed, i64 moves, double count) {
        cost total = should_extrapolate(subject, needed, moves)
                         ? extrapolation::estimate(subject, needed, moves)
                         : jump_cost::matrix_powers(subject, needed.bits + spare_bits, moves);
        total.operations += jump_cost::rest_of_series(subject.entries(), count);
        return total;
    }

    [[nodiscard]] bool has_answers() const { return !answers_.empty(); }

    /// Carries on from the jump, a move at a time.
    void advance_to(i64 moves) {
        for (; moves_ < moves; ++moves_) {
            answers_ =
                subject_.times(std::move(answers_), [&](interval& sum, const interval& value, u64 weight) {
                    sum = add(sum, multiply(value, exactly(weight), precision_), precision_);
                });
            for (interval& answer : answers_)
                answer = divide(answer, exactly(subject_.denominator), precision_);
            work_.spend(jump_cost::interval_move(subject_.entries()));
        }
    }

    [[nodiscard]] const interval& answer(u32 state) const { return answers_[state]; }

private:
    /// These bits absorb the roundings of up to 2^63 moves.
    static constexpr i64 spare_bits = 64;
    /// A try that fails then leaves the whole within twice the other engine's cost.
    static constexpr double share_for_trying = 0.6;

    static bool should_extrapolate(const process& subject, const accuracy& needed, i64 moves) {
        return real(moves) > 2 * extrapolation::expected_moves(subject, needed, moves) &&
               extrapolation::estimate(subject, needed, moves).operations <
                   jump_cost::matrix_powers(subject, needed.bits + spare_bits, moves).operations;
    }

    const process& subject_;
    job& work_;
    i64 precision_;
    i64 moves_;
    buffer<interval> answers_;
};

} // namespace knightwalk::detail
