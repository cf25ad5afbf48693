// Answers about a number of moves, rounded once.
#pragma once

#include <knightwalk/answer/approach.hpp>
#include <knightwalk/answer/engine_choice.hpp>
#include <knightwalk/answer/exact_cursor.hpp>
#include <knightwalk/answer/ties.hpp>

namespace knightwalk::detail {

/// An answer is given only when both of its bounds round to it. If they do not:
/// 1. Start again in a wider format for as long as the bounds are wide, and then twice with twice the
///    precision.
/// 2. The value is then on a tie or very near one. Try its limit, and the side that it approaches from.
/// 3. Round the exact value, which the limits may refuse.
///
/// The classic question only doubles its precision, until it keeps every bit.
template <bool IsClassic>
class rounded_cursor {
public:
    constexpr rounded_cursor(const problem& posed, const process& subject, job& work)
        : posed_(posed), subject_(subject), work_(work), range_(posed.range), target_(posed.numbers.target),
          rounding_(answer_cost::rounding(target_)), needed_(target_.needed()),
          kept_(step_format::cheapest(subject, needed_.bits, float_maker(work), range_.moves.last)),
          threads_(range_.wanted == all_states ? threads_for(work, subject.states()) : 1) {
        start();
    }

    constexpr rounded at(i64 moves, u32 state) {
        if constexpr (!IsClassic)
            if (maybe<rounded> answer = threads_ > 1 ? from_batch(moves, state) : nothing)
                return std::move(*answer);
        range_.moves.first = moves;
        work_.wording().tie_advice = nullptr;
        work_.spend(rounding_);
        for (;; start()) {
            if (!advance_to(moves)) {
                widen();
                continue;
            }
            const enclosure bounds = bounds_of(state);
            if (maybe<rounded> answer = round_bounds(bounds, target_))
                return std::move(*answer);
            const bool is_tie = is_near_tie(bounds.dividend, target_);
            work_.wording().tie_advice = is_tie ? advice_on_a_tie(target_) : nullptr;
            if (is_tie) {
                if (maybe<rounded> answer = with_extra_digit(bounds, target_, exact_cost(moves), work_))
                    return std::move(*answer);
                if constexpr (!IsClassic)
                    if (++narrow_doubts_ > doublings_near_a_tie)
                        return settle_tie(bounds, moves, state);
            }
            if (is_tie || jump_) {
                needed_.bits *= 2;
                kept_ = kept_.twice_as_precise();
            } else if (is_rough_) {
                rough_bits_ += bits_after_a_rough_doubt;
            } else {
                widen();
            }
        }
    }

private:
    static constexpr int doublings_near_a_tie = 2;
    /// Short enough for progress to be reported between batches.
    static constexpr double batch_operations = 2e6;

    /// Hardware doubles begin with a few bits to spare, more if there are many answers, and get more after a
    /// doubt.
    static constexpr i64 rough_spare_bits = 4, bits_after_a_rough_doubt = 10;

    static constexpr step_format::float_maker float_maker([[maybe_unused]] const job& work) {
        if constexpr (!IsClassic)
            if (!work.is_compile_time())
                return new_float_stepper<>;
        return nullptr;
    }

    constexpr void start() {
        stepper_.reset();
        jump_.reset();
        reached_ = -1;
        const cost rounding{range_.count(subject_.states()) * rounding_};
        work_.require(rounding);
        if (work_.is_compile_time())
            start_stepping(kept_, kept_.estimate(subject_, range_.moves.last) + rounding);
        else
            choose(rounding);
    }

    void choose(const cost& rounding) {
        problem rest = posed_;
        rest.range = range_;
        float_choice<IsClassic> choice(rest, subject_, needed_, kept_, rough_bits_, work_);
        if (buffer<interval> answers = choice.try_to_jump(); !answers.empty()) {
            work_.plan(rounding +
                       interval_stepper::estimate(subject_, needed_.bits, length_of(range_.moves) - 1));
            jump_.emplace(subject_, work_, needed_.bits, range_.moves.first, std::move(answers));
        } else {
            start_stepping(choice.sure_way(), choice.sure_cost() + rounding);
        }
    }

    constexpr void start_stepping(const step_format& kept, const cost& estimate) {
        work_.plan(estimate);
        gives_answers_ = kept.gives_answers(subject_);
        is_rough_ = kept.allowed.rough_bits != 0 && rough_bits_ < std::numeric_limits<double>::digits;
        stepper_.emplace(subject_, work_, kept, range_.moves.last, range_.last_move());
    }

    constexpr void widen() { kept_ = kept_.widened(subject_, range_.moves.last); }

    [[nodiscard]] constexpr cost exact_cost(i64 moves) const {
        if (subject_.has_factors())
            return step_cost::stepping(subject_, every_bit, moves);
        // The common denominator may have a word for each state.
        return real(subject_.states() * subject_.states()) *
               answer_cost::exact_steps(64 * subject_.entries_of_moves(), real(moves));
    }

    /// Threads round the state and those after it together. Nothing if its bounds leave it in doubt.
    maybe<rounded> from_batch(i64 moves, u32 state) {
        if (moves != batch_moves_ || state < batch_first_ || state - batch_first_ >= batch_.size()) {
            if (!advance_to(moves))
                return nothing;
            batch_.resize(smaller<size_t>(static_cast<size_t>(batch_operations / rounding_) + 1,
                                          subject_.states() - state));
            batch_moves_ = moves;
            batch_first_ = state;
            work_.spend(real(batch_.size()) * rounding_);
            work_.share_out(threads_, batch_.size(), [&](size_t index) {
                batch_[index] = round_bounds(bounds_of(static_cast<u32>(state + index)), target_);
            });
        }
        return std::exchange(batch_[state - batch_first_], nothing);
    }

    /// Returns false if the stepper has lost its precision on the way.
    constexpr bool advance_to(i64 moves) {
        if (reached_ == moves)
            return true;
        const lower_bounds wanted = range_.wanted == all_states ? lower_bounds::all : lower_bounds::some;
        if (jump_) {
            if constexpr (!IsClassic)
                jump_->advance_to(moves);
        } else if (stepper_->advance_to(
                       moves, needed_.negligible || work_.is_compile_time() ? lower_bounds::none : wanted)) {
            divisor_ = bounds_of_power(subject_.denominator, gives_answers_ ? 0 : moves, needed_.bits);
        } else {
            return false;
        }
        reached_ = moves;
        return true;
    }

    [[nodiscard]] constexpr enclosure bounds_of(u32 state) const {
        if (jump_)
            return jump_->answer(state);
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
            if (!subject_.has_factors() && !whole_)
                whole_.emplace(process_for(posed_.graph, posed_.asked, work_));
            exact_.emplace(ties, whole_ ? *whole_ : subject_, work_);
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
    double rounding_;
    accuracy needed_;
    step_format kept_;
    size_t threads_;
    int narrow_doubts_ = 0;
    owner<rounded_stepper> stepper_;
    /// The bits that hardware doubles are to keep, and whether the stepper may have used them.
    i64 rough_bits_ = needed_.bits - format::spare_bits + rough_spare_bits +
                      bit_length(static_cast<u64>(range_.count_for_each_move(subject_.states()))) / 2;
    bool is_rough_ = false;
    bool gives_answers_ = false;
    owner<interval_stepper> jump_;
    /// The process with factors, if a tie needs them and `subject_` has none.
    owner<process> whole_;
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
