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
        : subject_(subject), work_(work), precision_(needed.bits + 64), moves_(moves) {
        const cost powering = matrix_power::estimate(subject, precision_, moves);
        if (should_extrapolate(subject, needed, moves)) {
            work.plan(extrapolation::estimate(subject, needed, moves));
            const double budget = smaller(powering.operations, most_operations);
            if (auto answers = extrapolation(subject, work, needed, wanted, moves).run(budget))
                answers_ = std::move(*answers);
            if (has_landed() || most_operations < powering.operations)
                return;
        }
        work.plan(powering);
        answers_ = matrix_power(subject, work, precision_).answers_after(moves);
    }

    /// For `count` numbers of moves in a row.
    static cost estimate(const process& subject, const accuracy& needed, i64 moves, double count) {
        cost total = should_extrapolate(subject, needed, moves)
                         ? extrapolation::estimate(subject, needed, moves)
                         : matrix_power::estimate(subject, needed.bits + 64, moves);
        total.operations += (count - 1) * move_cost(subject);
        return total;
    }

    [[nodiscard]] bool has_landed() const { return !answers_.empty(); }

    /// Carries on from the jump, a move at a time.
    void advance_to(i64 moves) {
        for (; moves_ < moves; ++moves_) {
            for (const factor& step : subject_.factors) {
                buffer<interval> next(answers_.size());
                for (size_t state = 1; state < next.size(); ++state) {
                    step.matrix.for_row(state, [&](u32 column, u64 weight) {
                        next[state] = add(
                            next[state], multiply(answers_[column], exactly(weight), precision_), precision_);
                    });
                }
                answers_ = std::move(next);
            }
            for (interval& answer : answers_)
                answer = divide(answer, exactly(subject_.denominator), precision_);
            work_.spend(move_cost(subject_));
        }
    }

    [[nodiscard]] const interval& answer(u32 state) const { return answers_[state]; }

private:
    static double move_cost(const process& subject) { return 1200 * subject.entries(); }

    static bool should_extrapolate(const process& subject, const accuracy& needed, i64 moves) {
        return real(moves) > 2 * extrapolation::expected_moves(subject, needed, moves) &&
               extrapolation::estimate(subject, needed, moves).operations <
                   matrix_power::estimate(subject, needed.bits + 64, moves).operations;
    }

    const process& subject_;
    job& work_;
    i64 precision_;
    i64 moves_;
    buffer<interval> answers_;
};

} // namespace knightwalk::detail
