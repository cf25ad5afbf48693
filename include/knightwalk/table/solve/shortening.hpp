// Rewrites a chain so that its weights fit words, since the solver takes no longer ones.
#pragma once

#include <knightwalk/chain/long_rows.hpp>
#include <knightwalk/table/frozen_chain.hpp>

namespace knightwalk::detail {

/// The phase that copies a chain, with auxiliary states to draw the move of each long row.
/// chain/long_rows.hpp says how they do.
template <class Chain>
class shortening {
    static constexpr const auto& given = graph_of<Chain>;
    /// A digit has more than half a limb's bits.
    static constexpr u64 places = 2 * u64{given.long_weights.longest}, states = given.size * (1 + places);

public:
    frozen_chain<chain_room{within_longest_array(states),
                            within_longest_array(given.entries * (1 + places) + 2 * states)}>
        graph;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_row = 20, per_move = 5, per_long_weight = 200, per_digit = 100;
        graph.asked = given.asked;
        for (; left > 0 && graph.rows < given.size; left -= per_row) {
            const u32 state = graph.rows, begin = given.moves.first[state],
                      end = given.moves.first[state + 1];
            const bool is_long = given.totals[state] == long_total;
            for (u32 at = begin; at != end && !is_long; ++at)
                graph.add(given.moves.columns[at], given.moves.weights[at]);
            if (is_long)
                graph.add(nowhere, 1);
            graph.is_goal[state] = given.is_goal[state];
            graph.images[state] = given.images[state];
            graph.end_row(is_long ? 1 : given.totals[state]);
            left -= per_move * (end - begin);
        }
        for (; left > 0 && owner_ != given.size; left -= per_move, ++owner_) {
            if (given.totals[owner_] != long_total)
                continue;
            long_row row;
            for (u32 at = given.moves.first[owner_]; at != given.moves.first[owner_ + 1]; ++at) {
                row.targets.push_back(given.moves.columns[at]);
                row.weights.push_back(given.weight_of(owner_, given.moves.weights[at]));
            }
            const u32 known = graph.entries;
            graph.moves.columns[graph.moves.first[owner_]] = graph.rows;
            add_auxiliary_rows(row, graph.rows, graph, [&](u64 total) { graph.end_row(total); });
            graph.size = graph.rows;
            graph.auxiliaries = graph.rows - given.size;
            left -=
                per_long_weight * static_cast<i64>(row.targets.size()) + per_digit * (graph.entries - known);
        }
        return left;
    }

private:
    u32 owner_ = first_model_state;
};

} // namespace knightwalk::detail
