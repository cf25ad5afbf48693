// Folding for any model: states that a query cannot tell apart become one.
#pragma once

#include <knightwalk/chain/partition.hpp>
#include <knightwalk/chain/query.hpp>
#include <knightwalk/engine/graph.hpp>

namespace knightwalk::detail {

/// An entry point. Where that is likely to pay, it replaces the chain and the query by those of its blocks,
/// and returns the block of each old state. Otherwise it returns nothing.
struct lump {
    static buffer<u32> call(chain& graph, state_query& asked, i64 moves, bool is_exact, job& work) {
        if (!is_promising(graph, asked, moves, is_exact, work))
            return {};
        const bool counts_paths = asked.asked == verb::paths;
        partition blocks(graph, counts_paths, asked.fixed_place().where, work);
        if (!blocks.refine(static_cast<size_t>(most_blocks_per_state * real(graph.size()))))
            return {};

        // A block is numbered by its first state, which keeps the states in the order of their distance.
        buffer<u32> numbers(blocks.size());
        buffer<u32> block_of(graph.size());
        buffer<u32> firsts(1);
        size_t distance = 0;
        for (u32 state = lost; state < graph.size(); ++state) {
            u32& number = numbers[blocks.block_of(state)];
            if (number == nowhere) {
                number = static_cast<u32>(firsts.size());
                firsts.push_back(state);
            }
            block_of[state] = number;
            for (; distance < graph.within.size() && graph.within[distance] == state + 1; ++distance)
                graph.within[distance] = static_cast<u32>(firsts.size());
        }
        keep_only(graph, firsts, block_of, counts_paths);
        graph.drawing_state = block_of[graph.drawing_state];
        asked = asked.numbered([&](u32 state) { return block_of[state]; });
        return block_of;
    }

private:
    /// Lumping usually takes as long as some tens of moves in floats, so it is tried only for several times
    /// as many.
    static constexpr i64 least_moves_to_lump = 200;
    static constexpr i64 least_exact_moves_to_lump = 64;
    static constexpr size_t least_states_to_lump = 8;
    /// Lumping is given up once it is plain that it saves less than a quarter of the states.
    static constexpr double most_blocks_per_state = 0.75;

    /// A forward query tells every state apart, and so does the return to each.
    static bool is_promising(const chain& graph, const state_query& asked, i64 moves, bool is_exact,
                             job& work) {
        const bool tells_all_apart =
            asked.is_forward() || (asked.asked == verb::return_time && !asked.start.is_single);
        if (!work.settings().fold || tells_all_apart || !graph.long_rows.empty() ||
            !graph.labels.move_rewards.empty() || !graph.labels.denominators.empty() ||
            graph.size() < least_states_to_lump || !work.affords(partition::most_work(graph)))
            return false;
        if (asked.is_about_whole_walk() && asked.asked != verb::quantile)
            return components(graph.moves).count < graph.size(); // Without cycles, one pass solves it.
        return moves >= (is_exact ? least_exact_moves_to_lump : least_moves_to_lump);
    }

    template <class T>
    static void keep_only(buffer<T>& all, const buffer<u32>& firsts) {
        buffer<T> kept(all.empty() ? 0 : firsts.size());
        for (size_t block = 0; block < kept.size(); ++block)
            kept[block] = std::move(all[firsts[block]]);
        all = std::move(kept);
    }

    static void keep_only(chain& graph, const buffer<u32>& firsts, const buffer<u32>& block_of,
                          bool counts_paths) {
        keep_only(graph.totals, firsts);
        keep_only(graph.goals, firsts);
        keep_only(graph.multiplicities, firsts);
        keep_only(graph.labels.marked, firsts);
        keep_only(graph.labels.values, firsts);
        sparse_matrix moves;
        buffer<u64> sums(firsts.size());
        buffer<u32> targets;
        for (size_t block = 0; block < firsts.size(); ++block) {
            targets.clear();
            graph.moves.for_row(firsts[block], [&](u32 next, u64 weight) {
                if (std::exchange(sums[block_of[next]], sums[block_of[next]] + weight) == 0)
                    targets.push_back(block_of[next]);
            });
            u64 common = counts_paths || targets.empty() ? 1 : 0;
            for (const u32 target : targets)
                common = gcd(sums[target], common);
            for (const u32 target : targets)
                moves.add(target, std::exchange(sums[target], 0) / common);
            moves.end_row();
            graph.totals[block] /= common;
        }
        graph.moves = std::move(moves);
    }
};

} // namespace knightwalk::detail
