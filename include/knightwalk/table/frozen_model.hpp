// A caller's model, explored for a table.
#pragma once

#include <knightwalk/question/labels.hpp>
#include <knightwalk/table/frozen_chain.hpp>
#include <knightwalk/table/model_tables.hpp>
#include <knightwalk/table/stage.hpp>

namespace knightwalk::detail {

/// A model's chain, and its states.
template <class State>
struct frozen_model {
    frozen_chain graph;
    state_frame frame;
    state_list<State, largest_state_list> states;

    template <class Model, class Labeller = no_labels>
    constexpr frozen_model(const Model& subject, const model_query<Model>& asked, i64 moves,
                           const Labeller& label = {}) {
        job work({}, "");
        model_chain<Model> source = detail::chain_of(subject, asked, checked_series(moves).last, {}, work);
        label(source.model, source.graph, work);
        graph.assign(source.graph, source.asked);
        frame.unlost = source.model.states().size();
        frame.first_column = first_model_state - graph.skipped;
        frame.lost_column = source.asked.answering_state(lost);
        frame.stored_columns = graph.stored_columns();
        frame.is_by_start = !asked.is_forward();
        if (frame.unlost + source.model.lost_states().size() > largest_state_list.states)
            too_large_for_the_compiler_ask_at_run_time_or_export_with_format_c();
        for (const State& state : source.model.states())
            states.append(state, frame.size);
        for (const State& state : source.model.lost_states())
            states.append(state, frame.size);
    }
};

template <class Source, class State>
struct state_layout {
    static constexpr state_frame frame = result_of<Source>.frame;
    static constexpr auto index = state_index<State, frame>::of(result_of<Source>.states);

    template <class Entry, table_shape Shape>
    using by_moves = model_table<Entry, Shape, State, frame>;

    template <class Value>
    using whole_walk = model_whole_walk_table<Value, State, frame>;
};

} // namespace knightwalk::detail
