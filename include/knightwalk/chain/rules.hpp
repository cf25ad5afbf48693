// The rules of a walk: the one place that says where a piece can go from a square.
#pragma once

#include <knightwalk/board/walk.hpp>

namespace knightwalk::detail {

constexpr i64 wrapped(i64 position, i64 offset, u64 side) {
    const u64 forwards = offset < 0 ? side - 1 - (magnitude(offset) - 1) % side : magnitude(offset) % side;
    return static_cast<i64>((static_cast<u64>(position) + forwards) % side);
}

/// Moves `where` by the offset, and returns the mark there. Off the board counts as a wall.
constexpr mark shift(const terrain& ground, square& where, const square& offset) {
    where.row = ground.wraps_rows
                    ? wrapped(where.row, offset.row, ground.extent.rows)
                    : static_cast<i64>(static_cast<u64>(where.row) + static_cast<u64>(offset.row));
    where.column = ground.wraps_columns
                       ? wrapped(where.column, offset.column, ground.extent.columns)
                       : static_cast<i64>(static_cast<u64>(where.column) + static_cast<u64>(offset.column));
    if (ground.bounded && (static_cast<u64>(where.row) >= ground.extent.rows ||
                           static_cast<u64>(where.column) >= ground.extent.columns))
        return wall_mark;
    return ground.is_bare ? 0 : ground.marks.get(where);
}

/// Calls visit(square, mark, weight) with where each move from an open square ends. A move that loses the
/// piece has the mark of a pit.
template <class Visit>
constexpr void for_each_move(const walk& subject, const square& from, const Visit& visit) {
    const terrain& ground = terrain_of(subject.board());
    const move_set& moves = moves_of(subject.piece());
    const edge rule = subject.edge();
    const auto follow_link = [&](mark link, u64 weight) {
        const square end = ground.link_ends[link - first_link];
        const mark found = ground.marks.get(end);
        visit(end, found < first_link ? found : 0, weight);
    };
    for (const weighted_offset& leap : moves.leaps) {
        square to = from;
        const mark found = shift(ground, to, leap.offset);
        if (found >= first_link)
            follow_link(found, leap.weight);
        else if (found != wall_mark)
            visit(to, found, leap.weight);
        else if (rule != edge::legal)
            visit(from, rule == edge::fall ? pit_mark : 0, leap.weight);
    }
    for (const weighted_offset& ray : moves.rays) {
        square to = from;
        square offset;
        for (mark found = 0; (found = shift(ground, to, ray.offset)) != wall_mark && to != from;) {
            offset = {offset.row + ray.offset.row, offset.column + ray.offset.column};
            if (moves.leaps.weight_of(offset) != 0)
                continue; // In a compound, the leap is this same move.
            if (found >= first_link)
                follow_link(found, moves.denominator);
            else
                visit(to, found, moves.denominator);
        }
    }
}

/// The longest leap along each axis.
constexpr square longest_leap(const move_set& moves) {
    square longest;
    for (const weighted_offset& leap : moves.leaps)
        longest = {larger(longest.row, static_cast<i64>(magnitude(leap.offset.row))),
                   larger(longest.column, static_cast<i64>(magnitude(leap.offset.column)))};
    return longest;
}

/// About how many moves there are from a square of the bare board. Rays that wrap can be far longer.
constexpr double typical_move_count(const walk& subject) {
    const region& extent = terrain_of(subject.board()).extent;
    const move_set& moves = moves_of(subject.piece());
    const auto room = [](i64 step, u64 side) {
        return step == 0 ? 1e30 : real(side) / real(magnitude(step)) / 2;
    };
    double count = real(moves.leaps.size());
    for (const weighted_offset& ray : moves.rays)
        count += smaller(room(ray.offset.row, extent.rows), room(ray.offset.column, extent.columns));
    return count;
}

constexpr bool may_have_long_rays(const walk& subject) {
    const terrain& ground = terrain_of(subject.board());
    const double longest = ground.wraps_rows && ground.wraps_columns
                               ? ground.extent.area()
                               : real(larger(ground.extent.rows, ground.extent.columns));
    return moves_of(subject.piece()).rays.size() != 0 && longest > 4096;
}

/// Whether the chance of outlasting `moves` is below 2^-bits from every start, shown without a chain.
///
/// Along one axis, measured from the side that the piece drifts away from, the mean square of its position
/// grows with each move by at least that of a leap. So it is off the board in a mean time of at most
/// (side + longest leap)^2 over that, and outlasts each stretch of twice as long with a chance of at most
/// 1/2.
constexpr bool is_surely_lost(const walk& subject, i64 moves, i64 bits) {
    const terrain& ground = terrain_of(subject.board());
    const move_set& piece = moves_of(subject.piece());
    if (moves < bits || subject.edge() != edge::fall || !ground.bounded || piece.rays.size() != 0)
        return false;
    for (const square marked : ground.marked_squares)
        if (ground.marks.get(marked) >= goal_mark)
            return false;
    const auto along = [&](i64 square::* axis, u64 side) {
        double total = 0;
        double squares = 0;
        for (const weighted_offset& leap : piece.leaps) {
            total += real(leap.weight);
            squares += real(leap.weight) * real(leap.offset.*axis) * real(leap.offset.*axis);
        }
        const double span = real(side) + real(longest_leap(piece).*axis);
        return squares > 0 && real(moves) > 1.01 * real(bits + 2) * (2 * span * span * total / squares + 1);
    };
    return (!ground.wraps_rows && along(&square::row, ground.extent.rows)) ||
           (!ground.wraps_columns && along(&square::column, ground.extent.columns));
}

} // namespace knightwalk::detail
