// Exact answers about a number of moves.
#pragma once

#include <knightwalk/answer/costs.hpp>
#include <knightwalk/answer/engine_choice.hpp>
#include <knightwalk/answer/problem.hpp>
#include <knightwalk/engine/jump/exact_jump.hpp>
#include <knightwalk/support/owner.hpp>

namespace knightwalk::detail {

class exact_cursor {
public:
    constexpr exact_cursor(const problem& posed, const process& subject, job& work)
        : subject_(subject), work_(work), math_(posed.numbers.math()), range_(posed.range) {
        const cost stepping = with_answers(step_cost::stepping(subject_, every_bit, range_.moves.last));
        if (should_jump(work, stepping, [&] { return estimate_jump(); })) {
            start_jump();
        } else {
            work.plan(stepping);
            stepper_.emplace(subject_, work, every_bit, range_.last_move());
        }
    }

    /// The answer, in lowest terms.
    constexpr ratio at(i64 moves, u32 state) {
        bigint count;
        if (jump_) {
            jump_->advance_to(moves);
            count = jump_->value(state);
        } else {
            stepper_->advance_to(moves);
            count = stepper_->value(state);
        }
        if (count.is_zero())
            return {};
        const i64 exponent = jump_ ? jump_->denominator_power() : moves;
        if (exponent - 1 == exponent_)
            denominator_ = denominator_ * subject_.denominator;
        else if (exponent != exponent_)
            denominator_ = power(subject_.denominator, static_cast<u64>(exponent), math_);
        exponent_ = exponent;
        const cost spent = answer_cost::fraction_from_count(real(count.size() + denominator_.size()) / 2);
        work_.spend(spent.operations);
        if (range_.is_kept)
            work_.hold(spent.bytes);
        return lowest_terms(count, denominator_, subject_.denominator, math_);
    }

private:
    /// An engine's cost, with that of making and holding the answers added.
    [[nodiscard]] constexpr cost with_answers(const cost& engine) const {
        const double mean_moves = (real(range_.moves.first) + real(range_.moves.last)) / 2;
        const cost each = answer_cost::fraction_from_count(mean_moves * rough_log2(subject_.growth) / 64 + 1);
        const double count = range_.count(subject_.states());
        const double held = range_.is_kept ? count : range_.count_for_each_move(subject_.states());
        return {engine.operations + count * each.operations, engine.bytes + held * each.bytes,
                engine.statements + count * each.statements};
    }

    [[nodiscard]] cost estimate_jump() const {
        return with_answers(
            jump_cost::exact(subject_, math_, range_.wanted, range_.moves.last, length_of(range_.moves)));
    }

    /// A jump that looks too costly is still tried, if finding the recurrence is quick: the answer may be
    /// short.
    void start_jump() {
        const cost most = estimate_jump();
        const cost finding = jump_cost::recurrence(subject_, range_.wanted);
        work_.plan(!work_.affords(most) && finding.operations < trial_operations ? finding : most);
        jump_.emplace(subject_, work_, math_, range_.wanted, length_of(range_.moves));
    }

    const process& subject_;
    job& work_;
    const backend& math_;
    answer_range range_;
    owner<stepper> stepper_;
    owner<exact_jump> jump_;
    /// The latest answer was over denominator_, which is the process's own to the power exponent_.
    i64 exponent_ = 0;
    bigint denominator_ = 1;
};

} // namespace knightwalk::detail
