#pragma once

#include <knightwalk/engine/jump/float_jump.hpp>
#include <knightwalk/question/approach.hpp>
#include <knightwalk/question/exact_cursor.hpp>

#include <limits>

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
          needed_(target.needed()), step_bits_(needed_.bits) {
        start();
    }

    constexpr rounded at(i64 moves, u32 state) {
        asked_.moves.first = moves;
        work_.spend(target_.rounding_cost());
        for (;; start()) {
            advance_to(moves);
            const enclosure bounds = bounds_of(state);
            if (maybe<rounded> answer = round_bounds(bounds, target_))
                return std::move(*answer);
            const bool is_near_tie = is_narrow(bounds.dividend, target_.needed().bits - 16);
            if (is_near_tie && ++narrow_doubts_ > 2)
                return settle_tie(bounds, moves, state);
            if (is_near_tie || jump_)
                needed_.bits *= 2;
            step_bits_ *= 2;
        }
    }

    /// Calls take(state, answer) for each state in turn. Threads share the rounding, a batch at a time, and
    /// leave what is in doubt to at().
    template <class Take>
    constexpr void at_every_state(i64 moves, const Take& take) {
        const size_t states = subject_.states();
        const double cost = target_.rounding_cost();
        buffer<maybe<rounded>> batch(
            states < states_worth_threads ? 1 : static_cast<size_t>(batch_operations / cost) + 1);
        for (size_t first = 0; first < states; first += batch.size()) {
            const size_t count = smaller(batch.size(), states - first);
            advance_to(moves);
            work_.spend(real(count) * cost);
            work_.share_out(threads_for(work_, states), count, [&](size_t index) {
                batch[index] = round_bounds(bounds_of(static_cast<u32>(first + index)), target_);
            });
            for (size_t index = 0; index < count; ++index) {
                const auto state = static_cast<u32>(first + index);
                if (!batch[index])
                    batch[index] = at(moves, state);
                take(state, *batch[index]);
            }
        }
    }

private:
    /// Short enough for progress to be reported between batches.
    static constexpr double batch_operations = 2e6;

    constexpr void start() {
        stepper_.reset();
        jump_.reset();
        reached_ = -1;
        const double answers = asked_.answers(subject_);
        const cost rounding{.operations = answers * target_.rounding_cost(), .statements = answers * 2500};
        const cost stepping = stepper::estimate(subject_, step_bits_, asked_.moves.last);
        work_.require(rounding);
        // A precision that has fallen short once is likely to be doubled again.
        const cost outlook{stepping.operations * (step_bits_ > needed_.bits ? 3 : 1), stepping.bytes};
        if (should_jump(work_, outlook, [&] { return jump_cost(); })) {
            work_.require(jump_cost());
            const bool may_step = work_.settings().engine == engine::automatic && work_.affords(stepping);
            jump_.emplace(subject_, work_, needed_, asked_.wanted, asked_.moves.first,
                          may_step ? outlook.operations : std::numeric_limits<double>::max());
            if (jump_->has_landed())
                return;
            jump_.reset();
        }
        work_.plan({stepping.operations + rounding.operations, stepping.bytes,
                    stepping.statements + rounding.statements});
        stepper_.emplace(subject_, work_, step_bits_, asked_.last_move());
    }

    [[nodiscard]] cost jump_cost() const {
        return float_jump::estimate(subject_, needed_, asked_.moves.first, length_of(asked_.moves));
    }

    constexpr void advance_to(i64 moves) {
        if (std::exchange(reached_, moves) == moves)
            return;
        if (jump_) {
            jump_->advance_to(moves);
            return;
        }
        stepper_->advance_to(moves);
        divisor_ = power(exactly(subject_.denominator), moves, needed_.bits + 128);
    }

    [[nodiscard]] constexpr enclosure bounds_of(u32 state) const {
        if (jump_)
            return {jump_->answer(state)};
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
    /// More than needed_ where values that differ vastly in size have to share the stepper's one exponent.
    i64 step_bits_;
    int narrow_doubts_ = 0;
    owner<stepper> stepper_;
    owner<float_jump> jump_;
    owner<exact_cursor> exact_;
    i64 exact_until_ = -1;
    owner<maybe<approach>> approach_;
    u32 approach_state_ = nowhere;
    interval divisor_;
    i64 reached_ = -1;
};

} // namespace knightwalk::detail
