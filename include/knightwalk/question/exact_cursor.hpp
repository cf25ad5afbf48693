#pragma once

#include <knightwalk/engine/jump/exact_jump.hpp>
#include <knightwalk/question/cursor.hpp>

namespace knightwalk::detail {

class exact_cursor {
public:
    constexpr exact_cursor(const problem& posed, job& work, const demand& asked, const backend& math)
        : subject_(posed.steps), work_(work), math_(math), is_kept_(asked.is_kept) {
        const cost stepping =
            with_answers(stepper::estimate(subject_, every_bit, asked.moves.last), subject_, asked);
        if (should_jump(work, stepping, [&] { return jump_cost(subject_, asked, math); })) {
            start_jump(asked);
        } else {
            work.plan(stepping);
            stepper_.emplace(subject_, work, every_bit, asked.last_move());
        }
    }

    /// In lowest terms.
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
        const double limbs = real(count.size() + denominator_.size());
        work_.spend(answer_cost(limbs / 2));
        if (is_kept_)
            work_.hold(8 * limbs);
        return lowest_terms(count, denominator_, subject_.denominator, math_);
    }

private:
    static constexpr double answer_cost(double limbs) { return 400 + 30 * limbs; }

    /// With the answers themselves added.
    static constexpr cost with_answers(cost engine, const process& subject, const demand& asked) {
        const double limbs =
            (real(asked.moves.first) + real(asked.moves.last)) * rough_log2(subject.growth) / 128 + 1;
        return {engine.operations + asked.answers(subject) * answer_cost(limbs),
                engine.bytes +
                    16 * limbs *
                        (asked.is_kept ? asked.answers(subject) : asked.answers_for_each_move(subject)),
                engine.statements + asked.answers(subject) * (400 + 60 * limbs)};
    }

    static cost jump_cost(const process& subject, const demand& asked, const backend& math) {
        return with_answers(
            exact_jump::estimate(subject, math, asked.wanted, asked.moves.last, length_of(asked.moves)),
            subject, asked);
    }

    /// A jump that looks too costly is still tried, if finding the recurrence is quick: the answer may be
    /// short.
    void start_jump(const demand& asked) {
        const cost most = jump_cost(subject_, asked, math_);
        const cost finding = process_recurrence::estimate(subject_, asked.wanted);
        work_.plan(!work_.affords(most) && finding.operations < trial_operations ? finding : most);
        jump_.emplace(subject_, work_, math_, asked.wanted, length_of(asked.moves));
    }

    const process& subject_;
    job& work_;
    const backend& math_;
    bool is_kept_;
    owner<stepper> stepper_;
    owner<exact_jump> jump_;
    i64 exponent_ = 0;
    bigint denominator_ = 1;
};

} // namespace knightwalk::detail
