// Means, for each start, over a walk that ends when it first moves to one of some states, its stops.
#pragma once

#include <knightwalk/engine/jump/costs.hpp>
#include <knightwalk/engine/solve/interval_algebra.hpp>

namespace knightwalk::detail {

/// Values are not negative. Each mean is nothing if the budget does not take on its cost.
template <class Algebra>
class stopped_chain {
public:
    stopped_chain(Algebra& algebra, const markov_chain& chain, state_set stops, trial_budget& budget)
        : algebra_(algebra), chain_(chain), stops_(std::move(stops)), budget_(budget),
          other_moves_(moves_to_other_states()), stopped_({other_moves_, chain.totals, chain.multiplicity}) {}

    /// The sum of the values of the states from which a move is made. No class that keeps the walk for good
    /// may have a value but no stop.
    maybe<buffer<interval>> sum_of(const buffer<interval>& values) {
        return solve([&](u32 state) {
            return algebra_.multiply(values[chain_.owner_of(state)], exactly(chain_.timed_weight(state)));
        });
    }

    /// The value of the stop, or 0 if there is none. For a stop as the start, it is its own.
    maybe<buffer<interval>> value_at_stop(const buffer<interval>& values) {
        maybe<buffer<interval>> means = solve([&](u32 state) {
            interval sum;
            chain_.moves.for_row(state, [&](u32 next, u64 weight) {
                if (stops_[next] != 0)
                    sum = algebra_.add(sum, algebra_.multiply(values[next], exactly(weight)));
            });
            return sum;
        });
        for (size_t state = 0; means && state < stops_.size(); ++state)
            if (stops_[state] != 0)
                (*means)[state] = values[state];
        return means;
    }

private:
    sparse_matrix moves_to_other_states() {
        algebra_.work.spend(solve_cost::graph_search(real(stops_.size()), real(chain_.moves.columns.size())));
        sparse_matrix others;
        for (size_t state = 0; state < stops_.size(); ++state) {
            chain_.moves.for_row(state, [&](u32 next, u64 weight) {
                if (stops_[next] == 0)
                    others.add(next, weight);
            });
            others.end_row();
        }
        return others;
    }

    /// The solver takes no unknown that is 0, so the system has just the states that can reach a right side.
    template <class RightSide>
    maybe<buffer<interval>> solve(const RightSide& right_side_of) {
        buffer<interval> by_state(stops_.size());
        for (u32 state = 0; state < by_state.size(); ++state)
            by_state[state] = right_side_of(state);
        const state_set inside = reachable(stopped_.sources, states_where(by_state.size(), [&](size_t state) {
                                               return !by_state[state].high.is_zero();
                                           }));
        if (!is_any(inside))
            return by_state;
        const linear_system system(stopped_, inside, flow::out, algebra_.work);
        if (!budget_.takes_on(jump_cost::long_run_solution(system.plan.size, algebra_.needed.bits, true)))
            return nothing;
        right_side<interval> right{system.for_each_unknown([](u32) { return u64{1}; })};
        right.values.reserve(system.size());
        for (const u32 state : system.plan.states)
            right.values.push_back(std::move(by_state[state]));
        buffer<interval> x = typename Algebra::solver(algebra_, system)(right, all_states);
        for (size_t unknown = 0; unknown < x.size(); ++unknown)
            by_state[system.plan.states[unknown]] = std::move(x[unknown]);
        return by_state;
    }

    Algebra& algebra_;
    const markov_chain& chain_;
    state_set stops_;
    trial_budget& budget_;
    sparse_matrix other_moves_;
    classified_chain stopped_;
};

} // namespace knightwalk::detail
