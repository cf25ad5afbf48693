// An explored chain in plain arrays, so that it outlives the evaluation that explored it.
#pragma once

#include <knightwalk/chain/query.hpp>
#include <knightwalk/table/block.hpp>

namespace knightwalk::detail {

class frozen_chain {
public:
    state_query asked{};
    /// 1 if the state `lost` needs no column in the table, and else 0.
    u32 skipped = 0;

    constexpr void assign(const chain& graph, const state_query& question) {
        asked = question;
        skipped = asked.counts_losses() || asked.tallies_in_lost() || asked.is_about_whole_walk() ? 0 : 1;
        first_.assign(graph.moves.first);
        successors_.assign(graph.moves.columns);
        weights_.assign(graph.moves.weights);
        totals_.assign(graph.totals);
        goals_.assign(graph.goals);
        multiplicities_.assign(graph.multiplicities);
        owners_.assign(graph.owners);
        marked_.assign(graph.labels.marked);
        for (const long_row& row : graph.long_rows) {
            long_rows_.append(row.state);
            long_rows_.append(row.targets.size());
            for (size_t move = 0; move != row.targets.size(); ++move) {
                long_rows_.append(row.targets[move]);
                long_rows_.append(row.weights[move].size());
                for (size_t limb = 0; limb != row.weights[move].size(); ++limb)
                    long_rows_.append(row.weights[move].limb(limb));
            }
        }
    }

    /// How many answers a layer stores. Their columns count from 1, and an answer that is always 0 has none.
    [[nodiscard]] constexpr size_t stored_columns() const {
        return totals_.size - owners_.size - 1 - skipped;
    }

    /// It has only what a question about every state needs.
    [[nodiscard]] constexpr chain thawed() const {
        chain graph;
        graph.moves = {first_.thawed(), successors_.thawed(), weights_.thawed()};
        graph.totals = totals_.thawed();
        graph.goals = goals_.thawed();
        graph.multiplicities = multiplicities_.thawed();
        graph.owners = owners_.thawed();
        graph.labels.marked = marked_.thawed();
        for (const u64 *next = long_rows_.items, *const end = next + long_rows_.size; next != end;) {
            long_row row;
            row.state = static_cast<u32>(*next++);
            for (u64 moves = *next++; moves != 0; --moves, next += 2 + next[1]) {
                row.targets.push_back(static_cast<u32>(next[0]));
                row.weights.push_back(bigint(next + 2, static_cast<size_t>(next[1])));
            }
            graph.long_rows.push_back(std::move(row));
        }
        return graph;
    }

private:
    frozen_list<u32> first_;
    frozen_list<u32> successors_;
    frozen_list<u64> weights_;
    frozen_list<u64> totals_;
    frozen_list<u8> goals_;
    frozen_list<u32> multiplicities_;
    frozen_list<u32> owners_;
    frozen_list<u8> marked_;
    /// A row is its state, its number of moves, and the moves. A move is its target, the number of limbs in
    /// its weight, and the limbs.
    frozen_list<u64> long_rows_;
};

} // namespace knightwalk::detail
