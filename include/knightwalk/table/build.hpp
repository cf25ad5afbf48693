// Puts a table together from its source, or refuses it.
//
// A source has:
// - `search_in<Room>`, the phase that explores its walk or model, and leaves the frozen_chain `graph`;
// - `asked` and `moves`, the question and the most moves that the table is for;
// - `typo_in<Search>()`, the first in its map if it has one;
// - `layout_of<Search>`, which finds the column of a square or a state.
#pragma once

#include <knightwalk/board/typo.hpp>
#include <knightwalk/table/model_search.hpp>
#include <knightwalk/table/solve/entries.hpp>
#include <knightwalk/table/solve/shortening.hpp>
#include <knightwalk/table/solve/unrolling.hpp>
#include <knightwalk/table/state_values.hpp>
#include <knightwalk/table/step/rounded_layers.hpp>

namespace knightwalk::detail {

template <class Source>
using search_for = typename Source::template search_in<
    all_finish<typename Source::template search_in<small_search>>() ? small_search : large_search>;

template <class Source>
using layout_for = typename Source::template layout_of<search_for<Source>>;

/// The stage that refuses a table by moves if it has too many entries to solve for each one.
template <class Source>
using room_for_entries =
    too_large_unless<Source::is_about_whole_walk ||
                     (real(Source::moves) + 1) * real(graph_of<search_for<Source>>.size) <=
                         real(large_search.states)>;

// A builder's build() returns a table, or the verdict that refuses it. It may be called only after the search
// has finished.

template <class Entry, class Source>
struct by_moves_builder {
    static constexpr auto build() {
        using search = search_for<Source>;
        using layers = std::conditional_t<std::same_as<Entry, exact>, exact_counts<search, Source::moves>,
                                          rounded_layers<Entry, search, Source::moves>>;
        if constexpr (all_finish<layers>())
            return by_moves_table<layout_for<Source>>(layers::stored());
        else
            return run_stages<layers>();
    }
};

/// For a table whose entries come from one linear system: that of the whole walk, or for `mean` that of all
/// its layers. `Value` gives the states' values or rewards, for `mean` and `total`.
template <class Entry, class Source, auto Value>
struct solving_builder {
    static constexpr auto build() {
        using search = search_for<Source>;
        constexpr bool is_mean = Source::asked == verb::mean,
                       has_values = is_mean || Source::asked == verb::total_ever;
        using values = std::conditional_t<has_values, table_values<Source, search, Value>, void>;
        using unrolled = std::conditional_t<is_mean, unrolling<search, Source::moves>, search>;
        using solved =
            std::conditional_t<graph_of<search>.long_weights.size != 0, shortening<unrolled>, unrolled>;
        using chosen = std::conditional_t<Source::has_only_goals, explored_goals<search>,
                                          states_from<solved, is_mean ? first_model_state : lost>>;
        using entries = whole_walk_entries<Entry, Source::asked, solved, values, chosen>;
        using verdict =
            decltype(run_stages<phase_if<has_values, running_callers_code<values>>, room_for_entries<Source>,
                                unrolled, solved, component_search<solved>, entries>());
        if constexpr (!std::same_as<verdict, accepted>) {
            return verdict{};
        } else if constexpr (is_mean) {
            using value = std::remove_cvref_t<decltype(entries::all().items[0])>;
            return by_moves_table<layout_for<Source>>(
                stored_layers<value, Source::moves + 1, graph_of<search>.stored_columns()>{entries::all()});
        } else {
            return whole_walk_table<layout_for<Source>>(entries::all());
        }
    }
};

template <class Search>
using way_out = table_is_too_large_for_the_compiler_use_write_c_header_in_knightwalk_export_hpp<
    states_found<last_evaluation<Search>::outcome().phase.states_found()>>;

/// Returns Builder::build(), unless the source's search fails or finds a typo in its map, or the table is too
/// large. It is one function, so that the error is among the compiler's first lines.
template <class Source, class Builder>
constexpr auto build_from() {
    using search = search_for<Source>;
    if constexpr (end_of<search>.how == phase_end::kind::failed) {
        return failure_of<search>::error;
    } else {
        constexpr map_typo typo = Source::template typo_in<search>();
        using row = in_row<typo.where.row>;
        using column = in_column<typo.where.column>;
        if constexpr (!all_finish<search>()) {
            return way_out<search>::error; // See kw::write_c_header in <knightwalk/export.hpp>.
        } else if constexpr (typo.broken == map_typo::kind::none) {
            using result = decltype(Builder::build());
            if constexpr (std::same_as<result, too_large>)
                return way_out<search>::error; // See kw::write_c_header in <knightwalk/export.hpp>.
            else if constexpr (requires { typename result::phase; })
                return failure_of<typename result::phase>::error;
            else if constexpr (requires { typename result::reason; })
                return result::reason::error;
            else
                return Builder::build();
        } else if constexpr (typo.broken == map_typo::kind::ragged_row)
            return map_must_not_be_ragged_as<row, with_length<typo.where.column>, in_row<0>,
                                             with_length<typo.other.column>>::error;
        else if constexpr (typo.broken == map_typo::kind::second_start)
            return map_has_a_second_start<typo.found, row, column>::error;
        else if constexpr (typo.found >= ' ' && typo.found <= '~')
            return map_has_the_unknown_character<typo.found, row, column>::error; // Write one of . # o * S
        else
            return map_has_the_unknown_character<(typo.found & 0xff), row, column>::error; // This is a byte.
    }
}

/// The public names all refer to this, so that a table is stored once under however many names.
template <class Entry, class Source, auto Value = no_labels{}>
inline constexpr auto table_of =
    build_from<Source,
               std::conditional_t<Source::is_about_whole_walk || Source::asked == verb::mean,
                                  solving_builder<Entry, Source, Value>, by_moves_builder<Entry, Source>>>();

} // namespace knightwalk::detail
