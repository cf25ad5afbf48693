// A table of means by moves is a total over the whole walk of a larger chain.
#pragma once

#include <knightwalk/table/frozen_chain.hpp>

namespace knightwalk::detail {

/// The phase that makes a copy of a chain's states for each number of moves up to `Moves`, one layer after
/// another. A move leads to the layer before, and from the first it loses the walk. That layer has the
/// chain's own numbers, so with their values as its rewards, the total from a state is the mean value after
/// that layer's moves.
template <class Chain, i64 Moves>
class unrolling {
    static constexpr const auto& given = graph_of<Chain>;
    static constexpr u32 width = given.size - first_model_state, layers = Moves + 1;

public:
    frozen_chain<chain_room{first_model_state + layers * width,
                            within_longest_array(u64{layers} * (given.entries + width)),
                            given.long_weights.size == 0 ? 0 : given.room.long_weights, given.room.limbs}>
        graph;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_row = 20, per_move = 5;
        graph.asked.asked = verb::total_ever;
        graph.size = first_model_state + layers * width;
        if constexpr (given.long_weights.size != 0)
            graph.long_weights = given.long_weights;
        for (; left > 0 && graph.rows != graph.size; left -= per_row) {
            const u32 layer = (graph.rows - first_model_state) / larger<u32>(width, 1),
                      state = graph.rows - layer * width;
            if (layer == 0 || given.totals[state] == 0) {
                graph.add(layer == 0 ? lost : graph.rows - width, 1);
                graph.end_row(1);
                continue;
            }
            for (u32 at = given.moves.first[state]; at != given.moves.first[state + 1];
                 ++at, left -= per_move) {
                const u32 next = given.moves.columns[at];
                graph.add(next == lost ? lost : next + (layer - 1) * width, given.moves.weights[at]);
            }
            graph.end_row(given.totals[state]);
        }
        return left;
    }
};

} // namespace knightwalk::detail
