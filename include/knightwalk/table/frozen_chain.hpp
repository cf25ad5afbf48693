// An explored chain in plain arrays, so that it outlives the evaluation that explored it.
#pragma once

#include <knightwalk/chain/query.hpp>
#include <knightwalk/support/job.hpp>
#include <knightwalk/table/block.hpp>

namespace knightwalk::detail {

struct frozen_chain {
    state_query asked{};
    /// 1 if the state `lost` needs no column in the table, and else 0.
    u32 skipped = 0;
    frozen_list<u32> first;
    frozen_list<u32> successors;
    frozen_list<u64> weights;
    frozen_list<u64> totals;
    frozen_list<u8> goals;
    frozen_list<u32> multiplicities;

    constexpr void assign(const chain& graph, const state_query& question) {
        if (!graph.long_rows.empty())
            too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c();
        asked = question;
        skipped = asked.counts_losses() || asked.tallies_in_lost() || asked.is_about_whole_walk() ? 0 : 1;
        first.assign(graph.moves.first);
        successors.assign(graph.moves.columns);
        weights.assign(graph.moves.weights);
        totals.assign(graph.totals);
        goals.assign(graph.goals);
        multiplicities.assign(graph.multiplicities);
    }

    /// How many answers a layer stores. Their columns count from 1, and an answer that is always 0 has none.
    [[nodiscard]] constexpr size_t stored_columns() const { return totals.size - 1 - skipped; }

    /// It has only what a question about every state needs.
    [[nodiscard]] constexpr chain thawed() const {
        chain graph;
        graph.moves = {first.thawed(), successors.thawed(), weights.thawed()};
        graph.totals = totals.thawed();
        graph.goals = goals.thawed();
        graph.multiplicities = multiplicities.thawed();
        return graph;
    }
};

} // namespace knightwalk::detail
