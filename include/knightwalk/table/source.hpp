// From a walk to the process that its table steps. This is where a table meets squares. Exploring the walk
// and building the process are an evaluation each, so that a large map has the compiler's limit twice.
#pragma once

#include <knightwalk/chain/process_builder.hpp>
#include <knightwalk/question/arguments.hpp>
#include <knightwalk/table/costs.hpp>

namespace knightwalk::detail {

/// A walk's chain and the column of each square, in a form that outlives the evaluation.
struct explored_table {
    /// If the map has one, nothing else is filled in.
    map_typo typo;
    state_query asked{};
    table_frame frame;
    /// 1 if the state `lost` needs no column, and else 0.
    u32 skipped = 0;
    frozen_list<u32> columns;
    frozen_list<u32> first;
    frozen_list<u32> successors;
    frozen_list<u64> weights;
    frozen_list<u64> totals;
    frozen_list<u8> goals;
    frozen_list<u32> multiplicities;

    constexpr explored_table(const walk& subject, const walk_query& question, i64 moves)
        : typo(claim_typo(subject.board())) {
        if (typo.broken != map_typo::kind::none)
            return;
        job work({}, "");
        const walk_chain source =
            chain_of(subject, question, larger<i64>(checked_series(moves).last, 1), {}, work);
        const chain& graph = source.graph;
        asked = source.asked;
        skipped = asked.counts_losses() || asked.tallies_in_lost() || asked.is_about_whole_walk() ? 0 : 1;
        frame.stored_columns = graph.size() - 1 - skipped;
        frame.is_by_start = !asked.is_forward();
        const grid_layout layout = lay_out(source, moves, work, [&](square where) {
            if (const u32 state = source.state_at(where); state != nowhere)
                return state - skipped;
            if (!frame.is_by_start || source.model.ground().marks.get(where) != wall_mark)
                return nowhere;
            frame.has_walls = true;
            return static_cast<u32>(frame.wall_column());
        });
        frame.board = layout.board;
        frame.covered = layout.covered;
        columns.assign(layout.states);
        first.assign(graph.moves.first);
        successors.assign(graph.moves.columns);
        weights.assign(graph.moves.weights);
        totals.assign(graph.totals);
        goals.assign(graph.goals);
        multiplicities.assign(graph.multiplicities);
    }

    /// It has only what a process for every state needs.
    [[nodiscard]] constexpr chain thawed() const {
        chain graph;
        graph.moves = {first.thawed(), successors.thawed(), weights.thawed()};
        graph.totals = totals.thawed();
        graph.goals = goals.thawed();
        graph.multiplicities = multiplicities.thawed();
        return graph;
    }
};

constexpr trend trend_of(const state_query& asked) {
    if (asked.asked == verb::survival)
        return trend::never_rises;
    return asked.asked == verb::reach || asked.cumulative ? trend::never_falls : trend::any;
}

constexpr table_shape shape_of(const process& steps, const chain& graph, const explored_table& source,
                               i64 moves) {
    u64 total = 1;
    for (const u64 each : graph.totals)
        total = each > total ? each : total;
    const bool is_chance = source.asked.asked != verb::paths;
    const u64 moves_gain =
        larger(is_chance ? total : 1, (steps.forward ? steps.factors.back() : steps.factors[0]).gain);
    u64 gain = moves_gain;
    for (const factor& step : steps.factors)
        gain = larger(gain, step.gain);
    const double exact_growth = 256 * rough_log2(steps.growth);
    const u64 growth =
        static_cast<u64>(exact_growth) + (real(static_cast<u64>(exact_growth)) < exact_growth ? 1 : 0);
    const double longest = real(moves) * real(growth) / 256 + 1;
    return {.moves = moves,
            .frame = source.frame,
            .is_chance = is_chance,
            .expected = trend_of(source.asked),
            .growth = growth,
            .total_bits = bit_length(total),
            .spread_bits = bit_length(steps.spread),
            .exact_digits = digit_format::suiting(gain, longest),
            .rounded_digits = digit_format::suiting(moves_gain, is_chance ? 128 : longest)};
}

/// All that stepping a table needs.
struct table_draft {
    table_shape shape;
    table_costs costs;
    frozen_process steps;
};

constexpr table_draft draft_of(const explored_table& source, i64 moves) {
    job work({}, "");
    const chain graph = source.thawed();
    const process steps = process_for(graph, source.asked, work);
    if (!frozen_process::has_room_for(steps))
        too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c();
    return {shape_of(steps, graph, source, moves),
            table_costs(graph, steps),
            {steps, graph.totals, source.skipped}};
}

template <auto Make, walk_query Asked, i64 Moves>
struct table_source {
    static constexpr explored_table explored{Make(), Asked, Moves};
    static constexpr table_draft draft = draft_of(explored, Moves);
};

} // namespace knightwalk::detail
