// Answers about a number of moves, from the step or the jump engine.
#pragma once

#include <knightwalk/answer/residue_cursor.hpp>
#include <knightwalk/answer/rounded_cursor.hpp>
#include <knightwalk/chain/process_builder.hpp>

namespace knightwalk::detail {

template <form Form, bool IsClassic>
class basic_moves_cursor {
public:
    constexpr basic_moves_cursor(const problem& posed, job& work)
        : graph_(posed.graph), asked_(posed.asked), steps_(process_of(posed, work)),
          last_change_(last_change(posed, work)), engine_(for_process(posed, work), steps_, work) {}

    constexpr answer<Form> at(i64 moves, u32 state) {
        return {engine_.at(smaller(moves, last_change_), state_in_process(graph_, asked_, state))};
    }

private:
    /// Fewer moves than this take little longer than looking for a cycle.
    static constexpr i64 moves_worth_a_search = 256;

    /// Floats need no common denominator, and nor do residues if they can divide by each total.
    static constexpr i64 precision_of([[maybe_unused]] const problem& posed,
                                      [[maybe_unused]] const job& work) {
        if constexpr (Form == form::nearest)
            return posed.numbers.target.needed().bits;
        else if constexpr (Form == form::residue)
            if (!work.is_compile_time() && (posed.asked.asked == verb::paths ||
                                            totals_have_inverses(posed.graph, posed.numbers.modulus)))
                return bit_length(posed.numbers.modulus);
        return every_bit;
    }

    static constexpr process process_of(const problem& posed, job& work) {
        process steps = process_for<!IsClassic>(posed.graph, posed.asked, work, precision_of(posed, work));
        if (posed.is_negligible) {
            steps.initial = state_set(steps.states());
            steps.constant = true;
        }
        return steps;
    }

    /// A number of moves after which no answer changes.
    [[nodiscard]] constexpr i64 last_change(const problem& posed, job& work) const {
        if (steps_.constant)
            return 0;
        if constexpr (!IsClassic)
            if (!work.is_compile_time() && posed.range.moves.last >= moves_worth_a_search)
                return after_longest_path(work);
        return max_i64;
    }

    /// Without cycles every walk has then ended, and an `exit` has had one more move to fall to 0. Staying on
    /// a state for good counts as ending, unless that adds paths or rewards.
    [[nodiscard]] i64 after_longest_path(job& work) const {
        work.spend(solve_cost::graph_search(real(graph_.size()), real(graph_.moves.columns.size())));
        const maybe<u32> longest = longest_path(graph_.moves, graph_.proper_size(), [&](u32 state) {
            return asked_.asked == verb::paths ? graph_.totals[state] == 0
                                               : asked_.asked != verb::total || steps_.initial[state] == 0;
        });
        return longest ? i64{*longest} + 1 : max_i64;
    }

    [[nodiscard]] constexpr problem for_process(problem posed, job& work) const {
        series& moves = posed.range.moves;
        // The engine plans only for the moves up to the last change, but each of the others is answered too.
        if (moves.last > last_change_) {
            const double each = Form == form::nearest ? answer_cost::rounding(posed.numbers.target)
                                                      : answer_cost::fraction_from_count(1).operations;
            work.require({.operations = posed.range.count(steps_.states()) * each});
            moves = {smaller(moves.first, last_change_), last_change_};
        }
        posed.range.wanted = state_in_process(graph_, asked_, posed.range.wanted);
        return posed;
    }

    const chain& graph_;
    state_query asked_;
    process steps_;
    i64 last_change_;
    std::conditional_t<Form == form::exact, exact_cursor,
                       std::conditional_t<Form == form::nearest, rounded_cursor<IsClassic>, residue_cursor>>
        engine_;
};

template <form Form>
using moves_cursor = basic_moves_cursor<Form, false>;

} // namespace knightwalk::detail
