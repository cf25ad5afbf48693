#pragma once

#include <knightwalk/board/board.hpp>
#include <knightwalk/board/piece.hpp>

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

} // namespace detail

/// What questions are asked about.
class walk {
public:
    constexpr walk(knightwalk::board where, knightwalk::piece who, knightwalk::edge rule = edge::fall)
        : parts_{std::move(where), std::move(who), rule} {
        if (moves_of(parts_.piece).rays.size() != 0 && !parts_.board.is_bounded())
            detail::rider_needs_a_bounded_board();
    }

    [[nodiscard]] constexpr const knightwalk::board& board() const& { return parts_.board; }
    [[nodiscard]] constexpr const knightwalk::piece& piece() const& { return parts_.piece; }
    [[nodiscard]] constexpr knightwalk::edge edge() const { return parts_.edge; }

    /// A temporary gives copies, so that a reference to one cannot dangle.
    [[nodiscard]] constexpr knightwalk::board board() const&& { return parts_.board; }
    [[nodiscard]] constexpr knightwalk::piece piece() const&& { return parts_.piece; }

private:
    detail::walk_parts parts_;
};

/// The classic walk, in the form that a table takes: `position_table<knight_walk<8>, ...>`.
template <std::int64_t Side>
constexpr walk knight_walk() {
    return {board(Side), knight()};
}

} // namespace knightwalk
