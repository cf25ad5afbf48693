#pragma once

#include <knightwalk/support/job.hpp>

namespace knightwalk::detail {

/// Whether to jump: as the caller says, or if that is within the limits and stepping is not, or is cheaper.
/// Constant evaluation always steps.
template <class JumpCost>
constexpr bool should_jump(const job& work, const cost& stepping, const JumpCost& estimate_jump) {
    if (work.is_compile_time() || work.settings().engine != engine::automatic)
        return !work.is_compile_time() && work.settings().engine == engine::jump;
    const cost jumping = estimate_jump();
    return work.affords(stepping) == work.affords(jumping) ? jumping.operations < stepping.operations
                                                           : work.affords(jumping);
}

} // namespace knightwalk::detail
