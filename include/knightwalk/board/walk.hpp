// A piece on a board, which is what most questions are asked about.
//
//     const kw::walk walk{kw::board{8}, kw::king(), kw::edge::stay};
//     assert(kw::survival(walk, 100, {0, 0}) == 1);
#pragma once

#include <knightwalk/board/rules.hpp>

#include <vector>

namespace knightwalk {

/// A piece on a board. It is a `model`, so another model can wrap it, or pair two.
class walk {
public:
    /// As a `model`, a walk has squares for its states.
    using state = square;

    /// `rule` says what a leap does that would land off the board or on a wall.
    constexpr walk(knightwalk::board where, knightwalk::piece who, knightwalk::edge rule = edge::fall)
        : parts_{std::move(where), std::move(who), rule} {
        if (moves_of(parts_.piece).rays.size() != 0 && !parts_.board.is_bounded())
            detail::rider_needs_a_bounded_board();
        moves_of(parts_.piece).require_chances_to_total_1();
        resolve_links(parts_.board);
    }

    /// The parts that the walk was made from.
    [[nodiscard]] constexpr const knightwalk::board& board() const& { return parts_.board; }
    [[nodiscard]] constexpr const knightwalk::piece& piece() const& { return parts_.piece; }
    [[nodiscard]] constexpr knightwalk::edge edge() const { return parts_.edge; }

    /// A temporary gives copies, so that a reference to one cannot dangle.
    [[nodiscard]] constexpr knightwalk::board board() const&& { return parts_.board; }
    [[nodiscard]] constexpr knightwalk::piece piece() const&& { return parts_.piece; }

    /// Calls to(next, weight) with a `long_weight` for each move from `from`, which must be on the board and
    /// no wall. A leap that loses the piece leads to where it lands, on the board or not. A piece with no
    /// legal move has one of weight 1 to its own square. If the weights of the legal moves are all below 1,
    /// they are given as chances that total 1.
    template <class To>
    constexpr void moves(square from, To&& to) const {
        terrain_of(parts_.board).require_start(from);
        const detail::move_set& set = moves_of(parts_.piece);
        const long_weight scale = scale_to_chances(from);
        bool has_moved = false;
        detail::for_each_move(parts_, from, [&](const square& next, detail::ending, detail::u64 word) {
            has_moved = true;
            to(next, set.true_weight(word) * scale);
        });
        if (!has_moved)
            to(from, long_weight());
    }

    /// Whether the square is a goal. One off the board is not.
    [[nodiscard]] constexpr bool is_goal(square where) const {
        return parts_.board.contains(where) && parts_.board.at(where) == cell::goal;
    }

    /// Whether the square is a pit, a wall, or off the board.
    [[nodiscard]] constexpr bool is_lost(square where) const {
        return !parts_.board.contains(where) || parts_.board.at(where) == cell::pit ||
               parts_.board.at(where) == cell::wall;
    }

    /// Every square but the walls, by rows. The board must be bounded. This is a template so that only a
    /// program that calls it compiles the vector.
    template <class Squares = std::vector<square>>
    [[nodiscard]] constexpr Squares starts() const {
        if (!parts_.board.is_bounded())
            detail::unbounded_board_needs_a_start();
        Squares all;
        for (square where; where.row < parts_.board.rows(); ++where.row)
            for (where.column = 0; where.column < parts_.board.columns(); ++where.column)
                if (parts_.board.at(where) != cell::wall)
                    all.push_back(where);
        return all;
    }

    /// For the library's own use.
    friend constexpr const detail::walk_parts& parts_of(const walk& owner) { return owner.parts_; }

private:
    [[nodiscard]] constexpr long_weight scale_to_chances(square from) const {
        const detail::move_set& set = moves_of(parts_.piece);
        if (set.denominator == 1 && set.long_weights.empty())
            return 1;
        detail::weight_total total;
        detail::for_each_move(parts_, from, [&](const square&, detail::ending, detail::u64 word) {
            total.add({set.whole(word), set.whole(set.denominator)});
        });
        if (!total.is_stray())
            return 1;
        return long_weight(detail::ratio{total.value.denominator, total.value.numerator});
    }

    detail::walk_parts parts_;
};

/// A knight that can fall off a Side x Side board, in the form that a table takes:
/// `position_table<knight_walk<8>, ...>`.
template <std::int64_t Side>
constexpr walk knight_walk() {
    return {board(Side), knight()};
}

} // namespace knightwalk
