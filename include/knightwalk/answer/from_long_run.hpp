// Puts a problem about a number of moves to the solve engine's long run.
#pragma once

#include <knightwalk/answer/solve_cursor.hpp>
#include <knightwalk/chain/process_builder.hpp>
#include <knightwalk/engine/jump/long_run_jump.hpp>

namespace knightwalk::detail {

/// Bounds for the states of the chain after `moves`. Going on with a series takes those of every state.
template <class Algebra>
buffer<interval> long_run_of_chain(const problem& posed, const process& subject, const accuracy& needed,
                                   i64 moves, trial_budget& budget) {
    const state_query& asked = posed.asked;
    const state_set marked(subject.initial.data(), posed.graph.size());
    const bool is_series = posed.range.moves.last != posed.range.moves.first;
    return long_run_jump<Algebra>::call(
        {as_markov_chain(posed.graph), marked, subject.forward, asked.counts_losses(),
         is_series ? all_states : state_in_chain(posed.graph, asked, posed.range.wanted), moves, needed,
         asked.has_values() ? &subject.initial_values : nullptr, asked.asked == verb::total},
        budget);
}

/// Bounds for the states of the process, after the problem's first number of moves. Empty if the long run
/// cannot give them, or not within the budget.
template <class Algebra = interval_algebra>
buffer<interval> from_long_run(const problem& posed, const process& subject, const accuracy& needed,
                               trial_budget& budget) {
    // A budget of less than this many times the preparation would mostly be wasted.
    constexpr double worthwhile = 6;
    const i64 moves = posed.range.moves.first, bits = needed.bits + 64;
    const cost least = jump_cost::long_run_preparation(subject);
    if (posed.asked.asked == verb::paths || real(moves) < real(needed.bits) * (2 + subject.diameter / 4) ||
        !budget.allows(worthwhile * least.operations) || !budget.takes_on(least))
        return {};
    buffer<interval> found = long_run_of_chain<Algebra>(posed, subject, needed, moves, budget);
    const size_t states = found.size();
    if (states == 0)
        return {};
    found.resize(subject.states());
    for (u32 state = 0; subject.forward && state < states; ++state)
        found[state] =
            divide(state < first_model_state ? interval{} : found[state],
                   exactly(state < first_model_state ? 1 : posed.graph.multiplicities[state]), bits);
    if (posed.asked.asked != verb::total)
        return found;

    // The totals go to the process's running sums. Its other states hold what the next move adds to them.
    const buffer<interval> next = posed.range.moves.last == moves
                                      ? found
                                      : long_run_of_chain<Algebra>(posed, subject, needed, moves + 1, budget);
    if (next.empty())
        return {};
    for (u32 state = 0; state < states; ++state) {
        if (!posed.asked.start.is_single || state == wanted_state(posed.asked))
            found[state_in_process(posed.graph, posed.asked, state)] = found[state];
        found[state] = subtract(next[state], found[state], bits);
    }
    return found;
}

} // namespace knightwalk::detail
