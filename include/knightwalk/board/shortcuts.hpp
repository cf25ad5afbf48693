// What can be told of a walk without making its moves. The shortcuts restate the rules in rules.hpp, so each
// is either checked as the walk is explored, or used only for rules that has_known_rules() lists.
#pragma once

#include <knightwalk/board/walk.hpp>

namespace knightwalk::detail {

/// An upper bound on the squares of one ray. On a torus a ray may pass over the whole board.
constexpr double longest_ray(const terrain& ground) {
    const region& extent = ground.extent;
    return ground.wraps_rows && ground.wraps_columns ? extent.area()
                                                     : real(larger(extent.rows, extent.columns));
}

/// Whether the weights from some square may total over max_total_weight. A chain with such a row is not
/// folded.
constexpr bool may_have_long_totals(const walk& subject) {
    const move_set& moves = moves_of(subject.piece());
    if (moves.rays.size() == 0 || !moves.long_weights.empty())
        return !moves.long_weights.empty();
    double total =
        real(moves.rays.size()) * longest_ray(terrain_of(subject.board())) * real(moves.denominator);
    for (const weighted_offset& leap : moves.leaps)
        total += real(leap.weight);
    // The half allows for rounding.
    return total > real(max_total_weight) / 2;
}

/// Whether the walk has only rules that `symmetries` and the shortcuts below take into account. For any other
/// walk they claim nothing, so a new rule gets right answers even before they handle it.
constexpr bool has_known_rules(const walk& subject) {
    // A new member of any of these stops the build here. Name it, and return false wherever it is in use.
    static_assert(sizeof(walk) == sizeof(walk_parts), "what the rules depend on belongs in walk_parts");
    [[maybe_unused]] const auto name_every_member = [](const walk_parts& parts) {
        [[maybe_unused]] const auto& [its_board, its_piece, its_edge] = parts;
        [[maybe_unused]] const auto& [leaps, rays, denominator, long_weights] = moves_of(its_piece);
        [[maybe_unused]] const auto& [extent, marks, marked_squares, link_ends, bounded, is_bare, wraps_rows,
                                      wraps_columns] = terrain_of(its_board);
    };
    static_assert(first_link == 4,
                  "a new kind of square has to be taught to the shortcuts, or ruled out here");
    return (subject.edge() == edge::fall || subject.edge() == edge::stay || subject.edge() == edge::legal) &&
           !may_have_long_totals(subject);
}

/// The longest leap along each axis.
constexpr square longest_leap(const move_set& moves) {
    square longest;
    for (const weighted_offset& leap : moves.leaps)
        longest = {larger(longest.row, static_cast<i64>(magnitude(leap.offset.row))),
                   larger(longest.column, static_cast<i64>(magnitude(leap.offset.column)))};
    return longest;
}

/// A rectangle that is expected to hold the squares within `horizon` moves of the start. It only saves
/// memory: a walk that leaves it is still explored rightly.
constexpr region window_of(const walk& subject, const place& start, i64 horizon) {
    const terrain& ground = terrain_of(subject.board());
    const move_set& moves = moves_of(subject.piece());
    if (!start.is_single || !ground.link_ends.empty() || moves.rays.size() != 0)
        return ground.extent;
    const square leap = longest_leap(moves);
    const auto towards = [&](i64 from, i64 side, i64 stride, bool wraps) {
        const u64 room = static_cast<u64>(larger(from, side)) - static_cast<u64>(smaller(from, side));
        const u128 reach = u128{static_cast<u64>(horizon)} * static_cast<u64>(stride);
        if (wraps || reach >= room)
            return side;
        return static_cast<i64>(static_cast<u64>(from) +
                                (side < from ? 0 - static_cast<u64>(reach) : static_cast<u64>(reach)));
    };
    const auto corner = [&](square side) {
        return square{towards(start.where.row, side.row, leap.row, ground.wraps_rows),
                      towards(start.where.column, side.column, leap.column, ground.wraps_columns)};
    };
    return region::between(corner(ground.extent.origin), corner(ground.extent.last()));
}

/// Whether the chance of outlasting `moves` is below 2^-bits from every start, shown without a chain.
///
/// The proof: take the position along one axis, measured from the side that the piece drifts away from. Each
/// move raises its mean square by at least s, the mean square of a leap along that axis. So the piece is off
/// the board after a mean of at most t = (side + longest leap)^2 / s moves, and by Markov's inequality it
/// outlasts each run of 2t moves with a chance of at most 1/2.
constexpr bool is_surely_lost(const walk& subject, i64 moves, i64 bits) {
    const terrain& ground = terrain_of(subject.board());
    const move_set& piece = moves_of(subject.piece());
    if (moves < bits || !has_known_rules(subject) || subject.edge() != edge::fall || !ground.bounded ||
        piece.rays.size() != 0)
        return false;
    for (const square marked : ground.marked_squares)
        if (ground.marks.get(marked) >= goal_mark)
            return false;
    // The margin covers the rounding of the doubles below many times over.
    constexpr double margin = 1.01;
    const auto along = [&](i64 square::* axis, u64 side) {
        double total = 0;
        double squares = 0;
        for (const weighted_offset& leap : piece.leaps) {
            total += real(leap.weight);
            squares += real(leap.weight) * real(leap.offset.*axis) * real(leap.offset.*axis);
        }
        const double span = real(side) + real(longest_leap(piece).*axis);
        return squares > 0 && real(moves) > margin * real(bits + 2) * (2 * span * span * total / squares + 1);
    };
    return (!ground.wraps_rows && along(&square::row, ground.extent.rows)) ||
           (!ground.wraps_columns && along(&square::column, ground.extent.columns));
}

/// The squares of a wide grid that the piece can cross both ways along two directions, and from whose sides
/// it falls. 0 if none is known. Only estimates depend on it.
constexpr double squares_in_a_grid(const walk& subject) {
    // So few marks cannot shut in much, and a narrower grid is nearly as cheap to solve as a line.
    constexpr size_t most_marks = 64;
    constexpr u64 least_leaps_across = 256;
    const terrain& ground = terrain_of(subject.board());
    if (!has_known_rules(subject) || subject.edge() != edge::fall || ground.wraps_rows ||
        ground.wraps_columns || !ground.link_ends.empty() || ground.marked_squares.size() > most_marks)
        return 0;
    const offset_set& leaps = moves_of(subject.piece()).leaps;
    const u64 longest = smaller(ground.extent.rows, ground.extent.columns) / least_leaps_across;
    square first;
    for (const weighted_offset& leap : leaps) {
        const auto [row, column] = leap.offset;
        if (larger(magnitude(row), magnitude(column)) > longest || leaps.weight_of({-row, -column}) == 0)
            continue;
        // The grid has one square for each parallelogram of the two leaps.
        if (const u64 area = magnitude(first.row * column - first.column * row); area != 0)
            return ground.extent.area() / real(area);
        first = first == square{} ? leap.offset : first;
    }
    return 0;
}

} // namespace knightwalk::detail
