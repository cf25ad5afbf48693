// From a walk and a query about its squares to a chain and a query about its states.
#pragma once

#include <knightwalk/board/walk_model.hpp>
#include <knightwalk/chain/query.hpp>
#include <knightwalk/chain/search.hpp>

namespace knightwalk::detail {

using walk_query = query<place>;

constexpr walk_query query_of(verb asked, const place& start = every_square, const place& at = every_square) {
    return {asked, start, at};
}

/// An explored walk, and the query in the numbers of its states. The walk must outlive it.
struct walk_chain : posed_chain<walk_model> {
    using posed_chain::posed_chain;

    /// The state whose value is the answer for the square.
    [[nodiscard]] constexpr u32 state_at(square where) const {
        return asked.answering_state(model.state_at(where));
    }
};

constexpr void require_valid(const walk& subject, const walk_query& asked) {
    const terrain& ground = terrain_of(subject.board());
    if (asked.is_about_whole_walk() && !ground.bounded)
        unbounded_board_needs_a_number_of_moves();
    if (asked.at.is_single)
        ground.require_on_board("the square", asked.at.where);
    if (const move_set& moves = moves_of(subject.piece());
        asked.asked == verb::paths && moves.whole(moves.denominator) != 1)
        paths_need_whole_weights(moves.whole(moves.denominator));
    if (asked.is_drawn)
        for (const square start : states_of(*asked.drawn))
            ground.require_start(start);
    else if (asked.start.is_single)
        ground.require_start(asked.start.where);
    else if (!ground.bounded)
        unbounded_board_needs_a_start();
}

/// Checks the query, and explores the walk far enough to answer it for up to `horizon` moves.
constexpr walk_chain chain_of(const walk& subject, const walk_query& asked, i64 horizon,
                              least_answering engine, job& work) {
    require_valid(subject, asked);
    const symmetries folding = work.settings().fold && asked.allows_folding()
                                   ? symmetries(subject, asked.fixed_place(), asked.start.where)
                                   : symmetries();
    // For other questions the graph alone may give the answer.
    if (!work.is_compile_time() && (asked.asked == verb::duration || asked.asked == verb::variance ||
                                    (asked.asked == verb::visits && asked.is_forward())))
        engine.grid = squares_in_a_grid(subject) / real(folding.size());
    return {walk_model(subject, asked.start, folding, horizon), asked, horizon, engine, work};
}

} // namespace knightwalk::detail
