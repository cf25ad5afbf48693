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

/// What questions are asked about.
class walk {
public:
    constexpr walk(knightwalk::board where, knightwalk::piece who, knightwalk::edge rule = edge::fall)
        : board_(std::move(where)), piece_(std::move(who)), edge_(rule) {
        if (moves_of(piece_).rays.size() != 0 && !board_.is_bounded())
            detail::rider_needs_a_bounded_board();
    }

    [[nodiscard]] constexpr const knightwalk::board& board() const& { return board_; }
    [[nodiscard]] constexpr const knightwalk::piece& piece() const& { return piece_; }
    [[nodiscard]] constexpr knightwalk::edge edge() const { return edge_; }

    /// A temporary gives copies, so that a reference to one cannot dangle.
    [[nodiscard]] constexpr knightwalk::board board() const&& { return board_; }
    [[nodiscard]] constexpr knightwalk::piece piece() const&& { return piece_; }

private:
    knightwalk::board board_;
    knightwalk::piece piece_;
    knightwalk::edge edge_;
};

/// The classic walk, in the form that a table takes: `position_table<knight_walk<8>, ...>`.
template <std::int64_t Side>
constexpr walk knight_walk() {
    return {board(Side), knight()};
}

} // namespace knightwalk
