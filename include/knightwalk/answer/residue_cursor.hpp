// Answers about a number of moves, modulo a number.
#pragma once

#include <knightwalk/answer/exact_cursor.hpp>
#include <knightwalk/engine/jump/residue_jump.hpp>

namespace knightwalk::detail {

class residue_cursor {
public:
    constexpr residue_cursor(problem posed, const process& subject, job& work)
        : subject_(subject), ring_(posed.numbers.modulus), last_move_(posed.range.last_move()),
          inverse_denominator_(ring_.inverse(ring_.residue_of(subject_.denominator))) {
        if (ring_.modulus() == 1)
            return;
        if (!inverse_denominator_) {
            // The factors that stand in the way may cancel, but only the exact answer can tell.
            posed.range.is_kept = false;
            exact_.emplace(posed, subject, work);
            return;
        }
        const answer_range& range = posed.range;
        const auto steps = [&](double moves) {
            return step_cost::residue_stepping(subject_, ring_.modulus(), moves);
        };
        const cost stepping = steps(real(range.moves.last) * subject_.active_share(range.moves.last));
        const auto estimate_jump = [&] {
            cost total = jump_cost::residues(subject_, ring_, range.wanted, range.moves.first);
            total.operations += steps(length_of(range.moves)).operations;
            return total;
        };
        const bool jumps = should_jump(work, stepping, estimate_jump);
        work.plan(jumps ? estimate_jump() : stepping);
        stepper_.emplace(subject_, work, ring_);
        if (jumps)
            jump(work, range);
    }

    constexpr u64 at(i64 moves, u32 state) {
        if (!stepper_)
            return exact_ ? residue_of(ring_, exact_->at(moves, state)) : 0;
        for (; moves_ < moves; scale_ = ring_.multiply(scale_, *inverse_denominator_))
            stepper_->step(subject_.active_states(++moves_, last_move_));
        return ring_.multiply(stepper_->values()[state], scale_);
    }

private:
    void jump(job& work, const answer_range& range) {
        moves_ = range.moves.first;
        stepper_->values() = residue_jump(subject_, work, ring_, range.wanted).values_after(moves_);
        scale_ = ring_.power(*inverse_denominator_, static_cast<u64>(moves_));
    }

    const process& subject_;
    modular ring_;
    i64 last_move_;
    maybe<u64> inverse_denominator_;
    owner<residue_stepper> stepper_;
    owner<exact_cursor> exact_;
    i64 moves_ = 0;
    /// The inverse of the denominator to the power moves_.
    u64 scale_ = 1;
};

} // namespace knightwalk::detail
