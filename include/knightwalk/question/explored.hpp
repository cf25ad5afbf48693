// A subject that has been explored and labelled as far as a query needs. It turns the answers for the states
// of its chain into a result for the subject's own.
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
    [[nodiscard]] constexpr engine_outlook outlook(const Query& asked, double moves_per_state) const {
        const bool is_rounded = numbers.takes == form::nearest;
        cost least = solve_cost::classification(1, 0);
        if (asked.is_about_whole_walk())
            least.operations = 0;
        else
            least = step_cost::least_stepping(moves_per_state, numbers.precision(), moves.last);
        const cost making =
            is_rounded ? answer_cost::rounding(numbers.target) : answer_cost::fraction_from_count(1);
        return {least,
                asked.is_about_whole_walk(),
                numbers.precision(),
                is_rounded,
                moves.last,
                held,
                !asked.start.is_single || asked.is_forward(),
                answer_cost::held_answer(making.operations, numbers.bytes, numbers.times_printed)};
    }

    /// Counts the collecting and the printing of so many values in each result.
    constexpr void set_aside_results(double values, double per_collected_value, job& work) const {
        work.set_aside(held * values *
                       (per_collected_value + numbers.times_printed * answer_cost::per_printed_value));
    }
};

struct explored_walk {
    walk_chain source;
    /// Whether every answer is known to round to 0.
    bool is_negligible = false;
    /// The layout after the last number of moves, if the results are grids.
    grid_layout layout{};

    /// The entry point.
    static constexpr explored_walk call(const walk& subject, const walk_query& asked,
                                        const results_request& results, job& work) {
        const bool is_negligible = rounds_to_zero(subject, asked, results);
        engine_outlook engine = results.outlook(asked, typical_move_count(subject));
        if (is_negligible) {
            // No move is made, so only the answers cost anything.
            engine.least = {};
            engine.moves = 0;
        }
        explored_walk result{chain_of(subject, asked, engine.moves, engine, work), is_negligible};
        double bytes = results.numbers.bytes;
        if (wanted_state(result.source.asked) == all_states) {
            result.layout = result.layout_after(results.moves.last, work);
            bytes = bytes * real(result.source.graph.size()) +
                    real(sizeof(u32) * result.layout.states.size() + sizeof(grid<double>));
        }
        results.set_aside_results(larger(real(result.layout.states.size()), 1.0),
                                  answer_cost::per_square_collected, work);
        work.hold(results.held * bytes);
        return result;
    }

    template <class Value>
    constexpr grid<Value> collect(buffer<Value> values, i64 moves, bool is_last, job& work) const {
        if (is_last || covers_whole_board(source.model))
            return {layout, std::move(values)};
        return {layout_after(moves, work), std::move(values)};
    }

    [[nodiscard]] message name_of(u32 state) const {
        return message() << "the square " << source.model.state_of(state);
    }

private:
    [[nodiscard]] constexpr grid_layout layout_after(i64 moves, job& work) const {
        return lay_out(source, moves, work, [&](square where) { return source.state_at(where); });
    }

    static constexpr bool rounds_to_zero(const walk& subject, const walk_query& asked,
                                         const results_request& results) {
        if (!asked.needs_survival() || results.numbers.takes != form::nearest)
            return false;
        const accuracy needed = results.numbers.target.needed();
        return needed.negligible && is_surely_lost(subject, results.moves.first - 1, -*needed.negligible);
    }
};

template <model Model>
struct explored_model {
    using state = typename Model::state;
    static constexpr bool is_negligible = false;

    model_chain<Model> source;
    /// For each state that was explored, the state of the chain. Empty unless the chain is lumped.
    buffer<u32> block_of{};

    /// From one start, it has the states that the moves can reach. For every start it also has the lost ones.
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
            if (block_of.empty())
                entries.add({source.model.state_of(number), std::move(values[number])});
            else
                entries.add({source.model.state_of(number), values[block_of[number]]});
        }
        for (const state& each : source.model.lost_states())
            entries.add({each, values[source.asked.answering_state(lost)]});
        return {std::move(entries), is_by_start, std::move(values[nowhere])};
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
    explored_walk result = enter<explored_walk>(subject, asked, results, work);
    label(result.source.model, result.source.graph, work);
    return result;
}

template <callers_model Model, class Labeller>
constexpr explored_model<Model> explore_for(const Model& subject, const model_query<Model>& asked,
                                            const Labeller& label, const results_request& results,
                                            job& work) {
    explored_model<Model> result{
        detail::chain_of(subject, asked, results.moves.last, results.outlook(asked, 1), work)};
    model_chain<Model>& source = result.source;
    label(source.model, source.graph, work);
    const double states = real(source.graph.size() + source.model.lost_states().size());
    work.hold(results.held * (wanted_state(source.asked) != all_states
                                  ? results.numbers.bytes
                                  : source.model.own_cost().bytes + 3 * states * results.numbers.bytes));
    results.set_aside_results(wanted_state(source.asked) == all_states ? states : 1,
                              answer_cost::per_state_collected, work);
    if (!work.is_compile_time())
        result.block_of = enter<lump>(source.graph, source.asked, results.moves.last,
                                      results.numbers.takes == form::exact, work);
    return result;
}

} // namespace knightwalk::detail
