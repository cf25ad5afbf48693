// A walk or a model that has been explored and labelled as far as a query needs. It turns the answers for the
// states of its chain into the caller's grid or state_map.
#pragma once

#include <knightwalk/answer/costs.hpp>
#include <knightwalk/answer/problem.hpp>
#include <knightwalk/chain/lumping.hpp>
#include <knightwalk/question/labels.hpp>
#include <knightwalk/support/entry_point.hpp>

namespace knightwalk::detail {

/// The moves of a question about the whole walk.
inline constexpr series endless_moves{max_i64, max_i64};

/// What the caller will take from the chain.
struct results_request {
    series moves;
    number_form numbers;
    /// How many results will be held together. Their memory is counted before any engine runs.
    double held = 1;

    template <class Query>
    [[nodiscard]] constexpr least_answering engine_for(const Query& asked) const {
        return {moves.last, numbers.precision(), asked.is_about_whole_walk()};
    }

    /// Checks the limits for collecting and printing `held` results, each of `values` values in `bytes`
    /// bytes, and counts their memory. The digits of exact values are counted later, when known.
    constexpr void require_room(double values, double bytes, job& work) const {
        work.require({held * values * answer_cost::delivery(numbers, 0), held * bytes});
        work.hold(held * bytes);
    }
};

struct explored_walk {
    walk_chain source;
    /// Whether every answer is known to round to 0.
    bool is_negligible = false;
    /// The layout after the last number of moves, if the results are grids.
    grid_layout layout{};

    /// Explores the walk. It is called through enter(), so that it can be compiled once.
    static constexpr explored_walk call(const walk& subject, const walk_query& asked,
                                        const results_request& results, job& work) {
        const bool is_negligible = rounds_to_zero(subject, asked, results);
        // Answers that round to 0 take no moves.
        const least_answering engine = is_negligible ? least_answering{} : results.engine_for(asked);
        explored_walk result{chain_of(subject, asked, engine.moves, engine, work), is_negligible};
        double bytes = results.numbers.bytes;
        if (wanted_state(result.source.asked) == all_states) {
            result.layout = result.layout_after(results.moves.last, work);
            bytes = bytes * real(result.source.graph.size()) +
                    real(sizeof(u32) * result.layout.states.size() + sizeof(grid<double>));
        }
        results.require_room(larger(real(result.layout.states.size()), 1.0), bytes, work);
        return result;
    }

    template <class Value>
    constexpr grid<Value> collect(buffer<Value> values, i64 moves, bool is_last, job& work) const {
        if (is_last || covers_whole_board(source.model))
            return {layout, std::move(values)};
        return {layout_after(moves, work), std::move(values)};
    }

    [[nodiscard]] message name_of(u32 state) const { return source.model.name_of(state); }

private:
    [[nodiscard]] constexpr grid_layout layout_after(i64 moves, job& work) const {
        return lay_out(source, moves, work, [&](square where) { return source.state_at(where); });
    }

    static constexpr bool rounds_to_zero(const walk& subject, const walk_query& asked,
                                         const results_request& results) {
        if (!asked.needs_survival() || asked.is_drawn || results.numbers.takes != form::nearest)
            return false;
        const accuracy needed = results.numbers.target.needed();
        return needed.negligible && is_surely_lost(subject, results.moves.first - 1, -*needed.negligible);
    }
};

template <model Model>
struct explored_model {
    using state = typename Model::state;
    static constexpr bool is_negligible = false;

    template <class Labeller>
    constexpr explored_model(const Model& subject, const model_query<Model>& asked, const Labeller& label,
                             const results_request& results, job& work)
        : source(detail::chain_of(subject, asked, results.moves.last, results.engine_for(asked), work)) {
        label(source.model, source.graph, work);
        if (wanted_state(source.asked) != all_states)
            results.require_room(1, results.numbers.bytes, work);
        else if (!work.is_compile_time())
            results.require_room(real(source.graph.size()), map_bytes(results.numbers.bytes), work);
        if (!work.is_compile_time())
            block_of = enter<lump>(source.graph, source.asked, results.moves.last,
                                   results.numbers.takes == form::exact, work);
    }

    model_chain<Model> source;
    /// For each state that was explored, the state of the chain. Empty unless the chain is lumped.
    buffer<u32> block_of{};

    /// The map of `values`. From one start it has the states that `moves` moves can reach. For every start it
    /// also has the lost ones.
    template <class Value>
    constexpr state_map<state, Value> collect(buffer<Value> values, i64 moves, bool /*is_last*/,
                                              job& /*work*/) const {
        const bool is_by_start = !source.asked.is_forward();
        const buffer<u32>& within = source.graph.within;
        const size_t end = is_by_start || static_cast<u64>(moves) >= within.size()
                               ? source.model.states().size() + first_model_state
                               : within[static_cast<size_t>(moves)];
        state_table<state, std::pair<state, Value>> entries;
        for (size_t number = first_model_state; number < end; ++number) {
            if (source.asked.asked == verb::outcomes && source.graph.goals[number] == 0)
                continue;
            if (block_of.empty())
                entries.add({source.model.state_of(number), std::move(values[number])});
            else
                entries.add({source.model.state_of(number), values[block_of[number]]});
        }
        for (const state& each : source.model.lost_states())
            entries.add({each, values[source.asked.answering_state(lost)]});
        return {std::move(entries), is_by_start, std::move(values[nowhere])};
    }

    /// The most memory that collect() takes, if a value has `value_bytes`.
    [[nodiscard]] double map_bytes(double value_bytes) const {
        // The table's entries are in a buffer that doubles, so for a moment they have three times the room.
        const double per_entry = real(state_table<state>::bytes_per_entry) + 4 * value_bytes;
        double bytes = 0;
        for (const buffer<state>* states : {&source.model.states(), &source.model.lost_states()})
            for (const state& each : *states)
                bytes += per_entry + real(detail::heap_bytes_of(each));
        return bytes;
    }

    [[nodiscard]] message name_of(u32 block) const {
        size_t number = block;
        while (!block_of.empty() && block_of[number] != block)
            ++number;
        return source.model.name_of(number);
    }
};

template <class Subject>
using explored_subject =
    std::conditional_t<std::same_as<Subject, walk>, explored_walk, explored_model<Subject>>;

template <class Labeller>
constexpr explored_walk explore_for(const walk& subject, const walk_query& asked, const Labeller& label,
                                    const results_request& results, job& work) {
    const memory_scope counted(&work.memory());
    explored_walk result = enter<explored_walk>(subject, asked, results, work);
    label(result.source.model, result.source.graph, work);
    return result;
}

template <callers_model Model, class Labeller>
constexpr explored_model<Model> explore_for(const Model& subject, const model_query<Model>& asked,
                                            const Labeller& label, const results_request& results,
                                            job& work) {
    const memory_scope counted(&work.memory());
    return {subject, asked, label, results, work};
}

} // namespace knightwalk::detail
