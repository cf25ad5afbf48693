// Exact answers about a number of moves.
#pragma once

#include <knightwalk/answer/costs.hpp>
#include <knightwalk/answer/engine_choice.hpp>
#include <knightwalk/engine/jump/exact_jump.hpp>
#include <knightwalk/support/owner.hpp>

namespace knightwalk::detail {

class exact_cursor {
public:
    constexpr exact_cursor(const problem& posed, const process& subject, job& work)
        : subject_(subject), work_(work), math_(posed.numbers.math()), range_(posed.range),
          afterwards_(answer_cost::after_the_cursor(posed, mean_limbs())) {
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
        ratio reduced = lowest_terms(count, denominator_, subject_.denominator, math_);
        // Twos cancel by a shift, but other factors by division, and only now is it known how many there
        // were.
        if (!work_.is_compile_time())
            if (const i64 limbs = (odd_bits(denominator_) - odd_bits(reduced.denominator)) / 64; limbs > 0)
                work_.spend(math_.gcd_cost(real(limbs)));
        return reduced;
    }

private:
    static constexpr i64 odd_bits(const bigint& value) { return value.bits() - value.trailing_zeros(); }

    [[nodiscard]] constexpr double mean_limbs() const {
        return (real(range_.moves.first) + real(range_.moves.last)) / 2 * rough_log2(subject_.growth) / 64 +
               1;
    }

    /// An engine's cost, with that of making, holding and printing the answers added.
    [[nodiscard]] constexpr cost with_answers(const cost& engine) const {
        const double limbs = mean_limbs();
        const cost each = answer_cost::fraction_from_count(limbs);
        const double count = range_.count(subject_.states());
        const double held = range_.is_kept ? count : range_.count_for_each_move(subject_.states());
        return engine + afterwards_ + cost{count * each.operations, held * each.bytes};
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
        const bool is_trial = !work_.affords(most) && finding.operations < trial_operations;
        work_.plan(is_trial ? finding : most);
        const cost per_limb = (is_trial ? 1 / mean_limbs() : 0) * afterwards_;
        jump_.emplace(subject_, work_, math_, range_.wanted, length_of(range_.moves), per_limb);
    }

    const process& subject_;
    job& work_;
    const backend& math_;
    answer_range range_;
    cost afterwards_;
    owner<stepper> stepper_;
    owner<exact_jump> jump_;
    /// The latest answer was over denominator_, which is the process's own to the power exponent_.
    i64 exponent_ = 0;
    bigint denominator_ = 1;
};

} // namespace knightwalk::detail
