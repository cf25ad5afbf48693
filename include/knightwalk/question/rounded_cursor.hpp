#pragma once

#include <knightwalk/engine/jump/float_jump.hpp>
#include <knightwalk/question/approach.hpp>
#include <knightwalk/question/exact_cursor.hpp>

namespace knightwalk::detail {

/// An answer is given only when both of its bounds round to it. If they do not:
/// 1. Start again with twice the precision, for as long as the bounds are wide, and twice more.
/// 2. The value is then on a tie or very near one. Try its limit, and the side that it approaches from.
/// 3. Round the exact value, which the limits may refuse.
class rounded_cursor {
public:
    constexpr rounded_cursor(const problem& posed, job& work, const demand& asked, const format& target,
                             const backend& math)
        : posed_(posed), subject_(posed.steps), work_(work), asked_(asked), target_(target), math_(math),
          needed_(target.needed()) {
        start();
    }

    constexpr rounded at(i64 moves, u32 state) {
        asked_.moves.first = moves;
        work_.spend(target_.rounding_cost());
        for (;; start()) {
            const enclosure bounds = bounds_at(moves, state);
            if (maybe<rounded> answer = round_bounds(bounds, target_))
                return std::move(*answer);
            if (is_narrow(bounds.dividend, target_.needed().bits - 16) && ++narrow_doubts_ > 2)
                return settle_tie(bounds, moves, state);
            needed_.bits *= 2;
        }
    }

private:
    constexpr void start() {
        stepper_.reset();
        jump_.reset();
        divisor_moves_ = -1;
        const double answers = asked_.answers(subject_);
        const cost rounding{.operations = answers * target_.rounding_cost(), .statements = answers * 2500};
        const cost stepping = stepper::estimate(subject_, needed_.bits, asked_.moves.last);
        work_.require(rounding);
        if (should_jump(work_, stepping, [&] { return jump_cost(); })) {
            work_.require(jump_cost());
            jump_.emplace(subject_, work_, needed_, asked_.wanted, asked_.moves.first);
            return;
        }
        work_.plan({stepping.operations + rounding.operations, stepping.bytes,
                    stepping.statements + rounding.statements});
        stepper_.emplace(subject_, work_, needed_.bits, asked_.last_move());
    }

    [[nodiscard]] cost jump_cost() const {
        return float_jump::estimate(subject_, needed_, asked_.moves.first, length_of(asked_.moves));
    }

    constexpr enclosure bounds_at(i64 moves, u32 state) {
        if (jump_) {
            jump_->advance_to(moves);
            return {jump_->answer(state)};
        }
        stepper_->advance_to(moves);
        if (std::exchange(divisor_moves_, moves) != moves)
            divisor_ = power(exactly(subject_.denominator), moves, needed_.bits + 128);
        return {stepper_->bounds(state), divisor_};
    }

    constexpr rounded settle_tie(const enclosure& bounds, i64 moves, u32 state) {
        if (moves > exact_until_) {
            if (!work_.is_compile_time())
                if (maybe<rounded> answer = by_limit(bounds, moves, state))
                    return std::move(*answer);
            // Ties come in runs, but need not last to the end of a long series.
            exact_until_ = moves + smaller(moves, asked_.moves.last - moves);
            exact_.emplace(posed_, work_, demand{{moves, exact_until_}, asked_.wanted, false}, math_);
        }
        return round_exact(exact_->at(moves, state), target_);
    }

    maybe<rounded> by_limit(const enclosure& bounds, i64 moves, u32 state) {
        if (static_cast<u64>(moves) < subject_.states())
            return nothing;
        if (!approach_ || approach_state_ != state) {
            approach_.emplace(approach_of(posed_, state, work_, math_));
            approach_state_ = state;
        }
        return *approach_ ? (*approach_)->round(bounds, target_) : nothing;
    }

    const problem& posed_;
    const process& subject_;
    job& work_;
    demand asked_;
    format target_;
    const backend& math_;
    accuracy needed_;
    int narrow_doubts_ = 0;
    owner<stepper> stepper_;
    owner<float_jump> jump_;
    owner<exact_cursor> exact_;
    i64 exact_until_ = -1;
    owner<maybe<approach>> approach_;
    u32 approach_state_ = nowhere;
    interval divisor_;
    i64 divisor_moves_ = -1;
};

} // namespace knightwalk::detail
