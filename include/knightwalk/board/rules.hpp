// The rules of a walk: the one place that says where a piece can go from a square.
#pragma once

#include <knightwalk/board/board.hpp>
#include <knightwalk/board/piece.hpp>
#include <knightwalk/chain/explorable.hpp>

namespace knightwalk {

/// What a leap does when it would land off the board or on a wall.
enum class edge {
    fall,  ///< The piece is lost.
    stay,  ///< The move is spent in place.
    legal, ///< The leap is not drawn.
};

namespace detail {

/// All that the rules of a walk depend on.
struct walk_parts {
    knightwalk::board board;
    knightwalk::piece piece;
    knightwalk::edge edge;
};

constexpr i64 wrapped(i64 position, i64 offset, u64 side) {
    const u64 forwards = offset < 0 ? side - 1 - (magnitude(offset) - 1) % side : magnitude(offset) % side;
    return static_cast<i64>((static_cast<u64>(position) + forwards) % side);
}

/// Moves `where` by the offset, and returns the mark there. Off the board counts as a wall.
constexpr mark shift(const terrain& ground, square& where, const square& offset) {
    where = {ground.wraps_rows ? wrapped(where.row, offset.row, ground.extent.rows)
                               : static_cast<i64>(static_cast<u64>(where.row) + static_cast<u64>(offset.row)),
             ground.wraps_columns
                 ? wrapped(where.column, offset.column, ground.extent.columns)
                 : static_cast<i64>(static_cast<u64>(where.column) + static_cast<u64>(offset.column))};
    return ground.bounded && (static_cast<u64>(where.row) >= ground.extent.rows ||
                              static_cast<u64>(where.column) >= ground.extent.columns)
               ? wall_mark
           : ground.is_bare ? 0
                            : ground.marks.get(where);
}

constexpr ending ending_on(mark found) {
    return found == pit_mark ? ending::loss : found == goal_mark ? ending::goal : ending::none;
}

/// Calls visit(square, ending, weight) with where each move from an open square ends. The weight is a word
/// that move_set::whole() reads.
template <class Visit>
constexpr void for_each_move(const walk_parts& subject, const square& from, const Visit& visit) {
    const terrain& ground = terrain_of(subject.board);
    const move_set& moves = moves_of(subject.piece);
    const edge rule = subject.edge;
    const auto follow_link = [&](mark link, u64 weight) {
        const square end = ground.link_ends[link - first_link];
        visit(end, ending_on(ground.marks.get(end)), weight);
    };
    for (const weighted_offset& leap : moves.leaps) {
        square to = from;
        const mark found = shift(ground, to, leap.offset);
        if (found != wall_mark && found < first_link)
            visit(to, found == 0 ? ending::none : ending_on(found), leap.weight);
        else if (found != wall_mark)
            follow_link(found, leap.weight);
        else if (rule != edge::legal)
            visit(rule == edge::fall ? to : from, rule == edge::fall ? ending::loss : ending::none,
                  leap.weight);
    }
    if (moves.rays.size() == 0)
        return;
    const bool has_leaps = moves.leaps.size() != 0;
    for (const weighted_offset& ray : moves.rays) {
        square to = from;
        square offset;
        for (mark found = 0; (found = shift(ground, to, ray.offset)) != wall_mark && to != from;) {
            offset = {offset.row + ray.offset.row, offset.column + ray.offset.column};
            if (has_leaps && moves.leaps.weight_of(offset) != 0)
                continue; // In a compound, the leap is this same move.
            if (found >= first_link)
                follow_link(found, moves.denominator);
            else
                visit(to, found == 0 ? ending::none : ending_on(found), moves.denominator);
        }
    }
}

} // namespace detail
} // namespace knightwalk
