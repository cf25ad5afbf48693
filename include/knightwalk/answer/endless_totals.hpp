// What becomes of a total when the walk may collect rewards for ever.
#pragma once

#include <knightwalk/answer/solve_cursor.hpp>

namespace knightwalk::detail {

/// In a class that is never left, the sum of the rewards rises or falls with their long-run average. If that
/// is 0 and some reward is not, the sum swings for ever.
struct endless_totals {
    /// For each start, whether the walk can end up in a class of that kind.
    state_set can_rise;
    state_set can_fall;
    state_set can_swing;

    constexpr endless_totals(const chain& source, const backend& math, job& work)
        : can_rise(source.size()), can_fall(source.size()), can_swing(source.size()) {
        work.spend(solve_cost::graph_search(real(source.size()), real(source.moves.columns.size())));
        const classified_chain graph(as_markov_chain(source));
        const buffer<u32>& class_of = graph.classes.class_of;
        const buffer<bigint>& rewards = source.labels.values;
        const state_set recurrent = closed_states(graph.moves, graph.classes);
        state_set has_gain(graph.classes.count), has_loss(graph.classes.count);
        for (size_t state = 0; state < rewards.size(); ++state)
            if (recurrent[state] != 0 && !rewards[state].is_zero())
                (rewards[state].is_negative() ? has_loss : has_gain)[class_of[state]] = 1;

        exact_algebra algebra{work, math};
        buffer<ratio> averages(graph.classes.count);
        const state_set mixed = states_where(source.size(), [&](size_t state) {
            return has_gain[class_of[state]] != 0 && has_loss[class_of[state]] != 0;
        });
        equilibrium(algebra, graph).for_each_share(mixed, [&](u32 state, const ratio& share) {
            ratio& average = averages[class_of[state]];
            if (state < rewards.size())
                average = algebra.add(std::move(average), algebra.multiply(share, {rewards[state]}));
        });

        for (size_t state = 0; state < source.size(); ++state) {
            const u32 own = class_of[state];
            const bigint& average = averages[own].numerator;
            can_rise[state] = mixed[state] != 0 ? average > 0 : has_gain[own] != 0;
            can_fall[state] = mixed[state] != 0 ? average < 0 : has_loss[own] != 0;
            can_swing[state] = mixed[state] != 0 && average.is_zero();
        }
        for (state_set* kind : {&can_rise, &can_fall, &can_swing})
            *kind = reachable(graph.sources, std::move(*kind));
    }

    [[nodiscard]] constexpr bool has_no_limit(u32 state) const {
        return can_swing[state] != 0 || (can_rise[state] != 0 && can_fall[state] != 0);
    }
};

} // namespace knightwalk::detail
