// The path that every question takes: a walk and a query, then a chain, a cursor, and the caller's numbers.
#pragma once

#include <knightwalk/answer/cursor.hpp>
#include <knightwalk/number/maybe_infinite.hpp>
#include <knightwalk/question/arguments.hpp>

namespace knightwalk::detail {

/// What to try when a request is refused.
constexpr const char* advice_for(form taken, scope asked) {
    if (asked == scope::whole_walk)
        return taken == form::exact
                   ? "ask for digits or a residue in place of the exact value, or for a smaller board"
                   : "ask about a smaller board";
    if (taken == form::exact)
        return "ask for digits or a residue in place of the exact value, or for fewer moves or a smaller "
               "board";
    if (taken == form::nearest)
        return "ask for fewer moves, fewer digits, one start or a smaller board";
    return "ask for fewer moves, one start or a smaller board, or use a large prime as the modulus";
}

/// The moves of a question about the whole walk.
inline constexpr series endless_moves{max_i64, max_i64};

/// A walk, explored as far as a query needs.
struct explored_walk {
    walk_chain source;
    /// Whether every answer is known to round to 0.
    bool is_negligible = false;
    /// The layout of the last result, if the results are grids.
    grid_layout layout{};

    /// The entry point. It also counts the memory of `results_held` results, before any engine runs.
    static constexpr explored_walk call(const walk& subject, const walk_query& asked, series moves,
                                        const number_form& numbers, double results_held, job& work) {
        explored_walk result = explore_for(subject, asked, moves, numbers, work);
        double bytes = numbers.bytes;
        if (wanted_state(result.source.asked) == all_states) {
            result.layout = result.layout_after(moves.last, work);
            bytes = bytes * real(result.source.graph.size()) +
                    real(sizeof(u32) * result.layout.states.size() + sizeof(grid<double>));
        }
        work.hold(results_held * bytes);
        return result;
    }

    [[nodiscard]] constexpr grid_layout layout_after(i64 moves, job& work) const {
        return lay_out(source, moves, work, [&](square where) { return source.state_at(where); });
    }

private:
    static constexpr explored_walk explore_for(const walk& subject, const walk_query& asked, series moves,
                                               const number_form& numbers, job& work) {
        if (asked.is_about_whole_walk()) {
            const cost least = solve_cost::classification(1, 0);
            return {chain_of(subject, asked, max_i64, {0, least.bytes, least.statements}, work)};
        }
        i64 precision = numbers.takes == form::residue ? bit_length(numbers.modulus) : every_bit;
        if (numbers.takes == form::nearest) {
            const accuracy needed = numbers.target.needed();
            precision = needed.bits;
            if (needed.negligible && asked.asked != verb::paths &&
                is_surely_lost(subject, moves.first - 1, -*needed.negligible))
                return {chain_of(subject, asked, 0, {}, work), true};
        }
        const cost least = step_cost::least_stepping(typical_move_count(subject), precision, moves.last);
        return {
            chain_of(subject, asked, moves.last, {least.operations, least.bytes, least.statements}, work)};
    }
};

/// One request at work. `Value` is T or maybe_infinite<T>. It refers to the walk.
template <number T, scope Scope, class Value = T>
class inquiry {
    using traits = number_traits<T>;

public:
    /// `is_kept` says whether the answers for all the moves will be held together.
    constexpr inquiry(const walk& subject, const walk_query& asked, series moves, const options& settings,
                      bool is_kept = true)
        : work_(settings, advice_for(traits::takes, Scope)), numbers_(form_of<T>(settings)),
          walk_(enter<explored_walk>(subject, asked, moves, numbers_, is_kept ? length_of(moves) : 1, work_)),
          range_{moves, wanted_state(walk_.source.asked), is_kept},
          cursor_({walk_.source.graph, walk_.source.asked, range_, numbers_, walk_.is_negligible}, work_) {}

    /// Whether T still has the precision that it had when the request began. That of `mpfr_float` can be
    /// changed.
    [[nodiscard]] bool has_same_precision() const {
        return form_of<T>(work_.settings()).target.digits == numbers_.target.digits;
    }

    /// `Result` is Value for one answer and grid<Value> for many. `moves` never falls from one call to the
    /// next.
    template <class Result>
    constexpr Result after(i64 moves) {
        if constexpr (std::same_as<Result, Value>) {
            return value_at(moves, range_.wanted);
        } else {
            buffer<Value> values(walk_.source.graph.size());
            for (u32 state = 0; state < values.size(); ++state)
                values[state] = value_at(moves, state);
            if (moves == range_.moves.last || covers_whole_board(walk_.source.model))
                return {walk_.layout, std::move(values)};
            return {walk_.layout_after(moves, work_), std::move(values)};
        }
    }

private:
    constexpr Value value_at(i64 moves, u32 state) {
        const answer<traits::takes> found = cursor_.at(moves, state);
        if constexpr (!std::same_as<Value, T>)
            if (found.is_infinite)
                return infinity;
        return Value(traits::make(found.value, work_.settings()));
    }

    job work_;
    number_form numbers_;
    explored_walk walk_;
    answer_range range_;
    cursor<traits::takes, Scope> cursor_;
};

/// A question about a number of moves. `Start` is every_square_t if the query calls for grids, and else
/// square.
template <number T, class Start, moves_argument Moves>
constexpr for_moves<for_start<T, Start>, Moves> ask(const walk& subject, const walk_query& asked, Moves given,
                                                    const options& settings) {
    using result = for_start<T, Start>;
    const series moves = checked_series(given);
    inquiry<T, scope::moves> work(subject, asked, moves, settings);
    if constexpr (std::same_as<Moves, series>) {
        std::vector<result> results;
        results.reserve(static_cast<size_t>(moves.last - moves.first) + 1);
        for (i64 past_first = 0; past_first <= moves.last - moves.first; ++past_first)
            results.push_back(work.template after<result>(moves.first + past_first));
        return results;
    } else {
        return work.template after<result>(moves.first);
    }
}

/// A question about the whole walk.
template <number T, class Start, class Value = T>
constexpr for_start<Value, Start> ask(const walk& subject, const walk_query& asked, const options& settings) {
    inquiry<T, scope::whole_walk, Value> work(subject, asked, endless_moves, settings);
    return work.template after<for_start<Value, Start>>(endless_moves.last);
}

} // namespace knightwalk::detail
