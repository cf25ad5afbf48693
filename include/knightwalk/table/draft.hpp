// From a table's chain to the process that it steps. That is an evaluation apart from exploring, so that a
// large map has the compiler's limit twice.
#pragma once

#include <knightwalk/chain/process_builder.hpp>
#include <knightwalk/table/costs.hpp>
#include <knightwalk/table/frozen_chain.hpp>
#include <knightwalk/table/stage.hpp>

namespace knightwalk::detail {

constexpr trend trend_of(const state_query& asked) {
    if (asked.asked == verb::survival)
        return trend::never_rises;
    return asked.asked == verb::reach || asked.cumulative ? trend::never_falls : trend::any;
}

constexpr table_shape shape_of(const process& steps, const chain& graph, const frozen_chain& source,
                               i64 moves) {
    u64 total = 1;
    for (const u64 each : graph.totals)
        total = each > total ? each : total;
    const bool is_chance = source.asked.asked != verb::paths;
    const u64 moves_gain =
        larger(is_chance ? total : 1, (steps.forward ? steps.factors.back() : steps.factors[0]).gain);
    u64 gain = steps.is_plain ? moves_gain : frozen_process::long_scaling_gain;
    for (const factor& step : steps.factors)
        gain = larger(gain, step.gain);
    const double exact_growth = table_shape::growth_of_a_bit * rough_log2(steps.growth);
    const u64 growth =
        static_cast<u64>(exact_growth) + (real(static_cast<u64>(exact_growth)) < exact_growth ? 1 : 0);
    table_shape shape{.moves = moves,
                      .stored_columns = source.stored_columns(),
                      .spare_states = steps.states() - graph.proper_size(),
                      .is_forward = source.asked.is_forward(),
                      .is_chance = is_chance,
                      .expected = trend_of(source.asked),
                      .growth = growth,
                      .total_bits = bit_length(total),
                      .spread_bits = bit_length(steps.spread),
                      .exact_digits = {},
                      .rounded_digits = {}};
    const double count_bits = shape.added_bits() + 1;
    // A chance has so many guard bits that it is best held in the widest lane.
    constexpr double chance_bits = 128;
    shape.exact_digits = digit_format::suiting(gain, count_bits);
    shape.rounded_digits = digit_format::suiting(moves_gain, is_chance ? chance_bits : count_bits);
    return shape;
}

/// All that stepping a table needs.
struct table_draft {
    table_shape shape;
    table_costs costs;
    frozen_process steps;
};

constexpr table_draft draft_of(const frozen_chain& source, i64 moves) {
    job work({}, "");
    const chain graph = source.thawed();
    const process steps = process_for(graph, source.asked, work);
    if (!frozen_process::has_room_for(steps))
        too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c();
    return {shape_of(steps, graph, source, moves),
            table_costs(graph, steps),
            {steps, graph.totals, source.skipped}};
}

/// The stage that follows a source.
template <class Source>
struct drafting {
    static constexpr table_draft run() { return draft_of(result_of<Source>.graph, Source::moves); }
};

template <class Source>
inline constexpr const table_draft& draft_for = result_of<drafting<Source>>;

} // namespace knightwalk::detail
