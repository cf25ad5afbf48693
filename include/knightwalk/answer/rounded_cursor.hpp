// Answers about a number of moves, rounded once.
#pragma once

#include <knightwalk/answer/approach.hpp>
#include <knightwalk/answer/exact_cursor.hpp>
#include <knightwalk/answer/ties.hpp>
#include <knightwalk/engine/jump/float_jump.hpp>

#include <limits>

namespace knightwalk::detail {

/// An answer is given only when both of its bounds round to it. If they do not:
/// 1. Start again with twice the precision, for as long as the bounds are wide, and twice more.
/// 2. The value is then on a tie or very near one. Try its limit, and the side that it approaches from.
/// 3. Round the exact value, which the limits may refuse.
class rounded_cursor {
public:
    constexpr rounded_cursor(const problem& posed, const process& subject, job& work)
        : posed_(posed), subject_(subject), work_(work), range_(posed.range), target_(posed.numbers.target),
          rounding_(answer_cost::rounding(target_)), needed_(target_.needed()), step_bits_(needed_.bits),
          threads_(range_.wanted == all_states ? threads_for(work, subject.states()) : 1) {
        work.prepare(printing(posed, work).of_all(0));
        start();
    }

    constexpr rounded at(i64 moves, u32 state) {
        if (threads_ > 1)
            if (maybe<rounded> answer = from_batch(moves, state))
                return std::move(*answer);
        range_.moves.first = moves;
        work_.blame_tie(nullptr);
        work_.spend(rounding_.operations);
        for (;; start()) {
            advance_to(moves);
            const enclosure bounds = bounds_of(state);
            if (maybe<rounded> answer = round_bounds(bounds, target_))
                return std::move(*answer);
            const bool is_tie = is_near_tie(bounds.dividend, target_);
            work_.blame_tie(is_tie ? advice_on_a_tie(target_) : nullptr);
            if (is_tie) {
                const cost settling = step_cost::stepping(subject_, every_bit, moves);
                if (maybe<rounded> answer = with_extra_digit(bounds, target_, settling, work_))
                    return std::move(*answer);
                if (++narrow_doubts_ > doublings_near_a_tie)
                    return settle_tie(bounds, moves, state);
            }
            if (is_tie || jump_)
                needed_.bits *= 2;
            step_bits_ *= 2;
        }
    }

private:
    static constexpr int doublings_near_a_tie = 2;
    /// Short enough for progress to be reported between batches.
    static constexpr double batch_operations = 2e6;

    constexpr void start() {
        stepper_.reset();
        jump_.reset();
        reached_ = -1;
        const double answers = range_.count(subject_.states());
        const cost rounding{.operations = answers * rounding_.operations,
                            .statements = answers * rounding_.statements};
        const cost stepping = step_cost::stepping(subject_, step_bits_, range_.moves.last);
        work_.require(rounding);
        const cost outlook{stepping.operations *
                               (step_bits_ > needed_.bits ? answer_cost::after_a_restart : 1),
                           stepping.bytes};
        if (should_jump(work_, outlook, [&] { return estimate_jump(); })) {
            work_.require(estimate_jump());
            const bool may_step = work_.settings().engine == engine::automatic && work_.affords(stepping);
            jump_.emplace(subject_, work_, needed_, range_.wanted, range_.moves.first,
                          may_step ? outlook.operations : std::numeric_limits<double>::max());
            if (jump_->has_answers())
                return;
            jump_.reset();
        }
        work_.plan({stepping.operations + rounding.operations, stepping.bytes,
                    stepping.statements + rounding.statements});
        stepper_.emplace(subject_, work_, step_bits_, range_.last_move());
    }

    [[nodiscard]] cost estimate_jump() const {
        return float_jump::estimate(subject_, needed_, range_.moves.first, length_of(range_.moves));
    }

    /// Threads round the state and those after it together. Nothing if its bounds leave it in doubt.
    maybe<rounded> from_batch(i64 moves, u32 state) {
        if (moves != batch_moves_ || state < batch_first_ || state - batch_first_ >= batch_.size()) {
            batch_.resize(smaller<size_t>(static_cast<size_t>(batch_operations / rounding_.operations) + 1,
                                          subject_.states() - state));
            batch_moves_ = moves;
            batch_first_ = state;
            advance_to(moves);
            work_.spend(real(batch_.size()) * rounding_.operations);
            work_.share_out(threads_, batch_.size(), [&](size_t index) {
                batch_[index] = round_bounds(bounds_of(static_cast<u32>(state + index)), target_);
            });
        }
        return std::exchange(batch_[state - batch_first_], nothing);
    }

    constexpr void advance_to(i64 moves) {
        if (std::exchange(reached_, moves) == moves)
            return;
        if (jump_) {
            jump_->advance_to(moves);
            return;
        }
        stepper_->advance_to(moves);
        divisor_ = bounds_of_power(subject_.denominator, moves, needed_.bits);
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
            exact_until_ = moves + smaller(moves, range_.moves.last - moves);
            problem ties = posed_;
            ties.range = {{moves, exact_until_}, range_.wanted, false};
            exact_.emplace(ties, subject_, work_);
        }
        return round_exact(exact_->at(moves, state), target_);
    }

    maybe<rounded> by_limit(const enclosure& bounds, i64 moves, u32 state) {
        if (static_cast<u64>(moves) < subject_.states())
            return nothing;
        if (!approach_ || approach_state_ != state) {
            approach_.emplace(approach_of(posed_, subject_, state, work_));
            approach_state_ = state;
        }
        return *approach_ ? (*approach_)->round(bounds, target_) : nothing;
    }

    problem posed_;
    const process& subject_;
    job& work_;
    /// The answers that are still to be read.
    answer_range range_;
    format target_;
    cost rounding_;
    accuracy needed_;
    /// More than needed_ where values that differ vastly in size have to share the stepper's one exponent.
    i64 step_bits_;
    size_t threads_;
    int narrow_doubts_ = 0;
    owner<stepper> stepper_;
    owner<float_jump> jump_;
    owner<exact_cursor> exact_;
    i64 exact_until_ = -1;
    owner<maybe<approach>> approach_;
    u32 approach_state_ = nowhere;
    interval divisor_;
    i64 reached_ = -1;
    buffer<maybe<rounded>> batch_;
    i64 batch_moves_ = -1;
    u32 batch_first_ = 0;
};

} // namespace knightwalk::detail
