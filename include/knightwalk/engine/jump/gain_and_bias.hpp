// Turns a total of rewards over K moves into a mean after K moves.
//
// The gain G is the long-run reward for each move, and a bias H solves H = reward - G + P H (Poisson's
// equation). So the total is K G + H - P^K H. The walk is stopped at one state of each class that keeps it
// for good, and H is the sum of the rewards up to there, less that of the gains. Any multiple of G may be
// added to H, and one is, so that H is nowhere negative.
#pragma once

#include <knightwalk/engine/jump/stopped_chain.hpp>
#include <knightwalk/engine/solve/equilibrium.hpp>

namespace knightwalk::detail {

struct gain_and_bias {
    buffer<interval> gain;
    buffer<interval> bias;
};

/// `endless` has the classes that keep the walk for good and have a reward. Nothing if it costs too much.
template <class Algebra>
maybe<gain_and_bias> find_gain_and_bias(Algebra& algebra, const classified_chain& chain,
                                        const state_set& endless, const buffer<interval>& rewards,
                                        trial_budget& budget) {
    const size_t states = rewards.size();
    const state_set stops = equilibrium(algebra, chain).frequent_states(endless);
    stopped_chain stopped(algebra, chain, stops, budget);
    maybe<buffer<interval>> bias = stopped.sum_of(rewards);

    buffer<interval> at_stops(states);
    for (size_t state = 0; state < states; ++state)
        at_stops[state] = exactly(endless[state]);
    const maybe<buffer<interval>> times = bias ? stopped.sum_of(at_stops) : nothing;
    if (!times)
        return nothing;
    // A class's gain is the reward of a round trip from its stop, over the length of one.
    for (size_t state = 0; state < states; ++state)
        if (stops[state] != 0)
            at_stops[state] =
                chain.totals[state] == 0 ? rewards[state] : algebra.divide((*bias)[state], (*times)[state]);
    maybe<buffer<interval>> gain = stopped.value_at_stop(at_stops);
    const maybe<buffer<interval>> gains = gain ? stopped.sum_of(*gain) : nothing;
    if (!gains)
        return nothing;

    interval most;
    for (size_t state = 0; state < states; ++state)
        if (!(*gain)[state].high.is_zero())
            most = hull(most, algebra.divide((*gains)[state], (*gain)[state]), algebra.needed.bits);
    most.low = most.high;
    for (size_t state = 0; state < states; ++state)
        (*bias)[state] = algebra.subtract(algebra.add((*bias)[state], algebra.multiply(most, (*gain)[state])),
                                          (*gains)[state]);
    if (algebra.failed)
        return nothing;
    return gain_and_bias{std::move(*gain), std::move(*bias)};
}

} // namespace knightwalk::detail
