// A cursor gives the answers to a problem, for numbers of moves that never fall, in one of the forms that
// number types take. It picks the engine. This is what the three cursors share.
#pragma once

#include <knightwalk/chain/query.hpp>
#include <knightwalk/question/arguments.hpp>
#include <knightwalk/support/owner.hpp>

namespace knightwalk::detail {

/// Whether to jump: as the caller says, or if that is within the limits and stepping is not, or is cheaper.
/// Constant evaluation always steps.
template <class JumpCost>
constexpr bool should_jump(const job& work, const cost& stepping, const JumpCost& jump_cost) {
    if (work.is_compile_time() || work.settings().engine != engine::automatic)
        return !work.is_compile_time() && work.settings().engine == engine::jump;
    const cost jumping = jump_cost();
    return work.affords(stepping) == work.affords(jumping) ? jumping.operations < stepping.operations
                                                           : work.affords(jumping);
}

/// What a cursor will be asked for.
struct demand {
    series moves;
    /// A state, or all_states.
    u32 wanted = all_states;
    /// Whether all the answers will be held in memory together.
    bool is_kept = true;

    [[nodiscard]] constexpr double answers_for_each_move(const process& subject) const {
        return wanted == all_states ? real(subject.states()) : 1;
    }

    [[nodiscard]] constexpr double answers(const process& subject) const {
        return length_of(moves) * answers_for_each_move(subject);
    }

    /// For the stepper.
    [[nodiscard]] constexpr i64 last_move() const { return wanted == all_states ? max_i64 : moves.last; }
};

} // namespace knightwalk::detail
