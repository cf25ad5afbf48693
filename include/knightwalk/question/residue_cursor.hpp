#pragma once

#include <knightwalk/engine/jump/residue_jump.hpp>
#include <knightwalk/number/residue.hpp>
#include <knightwalk/question/exact_cursor.hpp>

namespace knightwalk::detail {

class residue_cursor {
public:
    constexpr residue_cursor(const problem& posed, job& work, const demand& asked, const modular& ring)
        : subject_(posed.steps), ring_(ring), last_move_(asked.last_move()),
          inverse_(ring.inverse(ring.residue_of(subject_.denominator))) {
        if (ring.modulus() == 1)
            return;
        if (!inverse_) {
            // The factors that stand in the way may cancel, but only the exact answer can tell.
            exact_.emplace(posed, work, demand{asked.moves, asked.wanted, false}, schoolbook_backend);
            return;
        }
        const cost stepping = residue_stepper::estimate(
            subject_, ring, real(asked.moves.last) * subject_.active_share(asked.moves.last));
        const auto jump_cost = [&] {
            cost total = residue_jump::estimate(subject_, ring, asked.wanted, asked.moves.first);
            total.operations += residue_stepper::estimate(subject_, ring, length_of(asked.moves)).operations;
            return total;
        };
        const bool jumps = should_jump(work, stepping, jump_cost);
        work.plan(jumps ? jump_cost() : stepping);
        stepper_.emplace(subject_, work, ring);
        if (jumps)
            jump(work, asked);
    }

    constexpr u64 at(i64 moves, u32 state) {
        if (!stepper_)
            return exact_ ? residue_of(ring_, exact_->at(moves, state)) : 0;
        for (; moves_ < moves; scale_ = ring_.multiply(scale_, *inverse_))
            stepper_->step(subject_.active_states(++moves_, last_move_));
        return ring_.multiply(stepper_->values()[state], scale_);
    }

private:
    void jump(job& work, const demand& asked) {
        moves_ = asked.moves.first;
        stepper_->values() = residue_jump(subject_, work, ring_, asked.wanted).values_after(moves_);
        scale_ = ring_.power(*inverse_, static_cast<u64>(moves_));
    }

    const process& subject_;
    modular ring_;
    i64 last_move_;
    /// Of the denominator.
    maybe<u64> inverse_;
    owner<residue_stepper> stepper_;
    owner<exact_cursor> exact_;
    i64 moves_ = 0;
    u64 scale_ = 1;
};

} // namespace knightwalk::detail
