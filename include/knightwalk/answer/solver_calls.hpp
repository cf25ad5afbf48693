// What a float after a number of moves may ask of the solve engine.
#pragma once

#include <knightwalk/answer/approach.hpp>
#include <knightwalk/engine/jump/long_run_jump.hpp>

namespace knightwalk::detail {

/// They are called through pointers, so that the classic question, which has no use for them, does not
/// compile the solve engine.
struct solver_calls {
    long_run_bounds (*jump)(const long_run_question& asked, const long_run_budget& budget, job& work);
    maybe<approach> (*find_approach)(const problem& posed, const process& steps, u32 state, job& work);
};

/// A template, so that only naming it compiles them.
template <form Form, class Algebra = interval_algebra>
inline constexpr solver_calls solver_calls_for{long_run_jump<Algebra>::call, approach_of};

} // namespace knightwalk::detail
