// Where a table keeps each square's answer. Squares that mirror each other share a column.
#pragma once

#include <knightwalk/board/mistakes.hpp>
#include <knightwalk/table/block.hpp>

namespace knightwalk::detail {

/// The squares of a table, and the columns of each of its layers. The columns count from 1. A square whose
/// answer is always 0 has the column 0, and a wall that is asked about as a start has `wall_column()`.
struct table_frame {
    region board;
    region covered;
    size_t stored_columns = 0;
    /// Whether the squares are starts. If not, they are where a piece from one start may stand.
    bool is_by_start = true;
    /// Whether any square has the wall column.
    bool has_walls = false;

    [[nodiscard]] constexpr size_t squares() const {
        return static_cast<size_t>(covered.rows * covered.columns);
    }

    [[nodiscard]] constexpr size_t wall_column() const { return stored_columns + 1; }

    /// No table that a compiler can build has more columns than two bytes can number.
    [[nodiscard]] constexpr size_t bytes_per_square() const { return wall_column() <= 0xff ? 1 : 2; }
};

inline constexpr table_frame empty_frame{};

/// The column of each covered square, by rows, with the low byte first.
template <table_frame Frame>
using packed_columns = block<u8, Frame.squares() * Frame.bytes_per_square()>;

template <table_frame Frame>
constexpr packed_columns<Frame> pack_columns(const u32* columns) {
    static_assert(Frame.wall_column() <= 0xffff);
    constexpr size_t squares = Frame.squares();
    packed_columns<Frame> packed;
    constexpr size_t bytes = Frame.bytes_per_square();
    for (size_t at = 0; at != squares * bytes; ++at)
        packed.items[at] = static_cast<u8>(columns[at / bytes] >> 8 * (at % bytes));
    return packed;
}

/// Finds a square's column. It refers to a frame and to its packed columns.
struct square_index {
    const table_frame* frame = &empty_frame;
    const u8* packed = nullptr;

    /// For a covered square by its number, counting by rows. A wall's column is 0.
    [[nodiscard]] constexpr size_t unchecked(size_t number) const {
        const size_t column = unpack(number);
        return frame->has_walls && column == frame->wall_column() ? 0 : column;
    }

    /// For any square of the board, covered or not. Without `MayHaveWalls` it has no code for that error.
    template <bool MayHaveWalls = true>
    [[nodiscard]] constexpr size_t at(square where) const {
        if (!frame->board.contains(where))
            square_must_be_on_the_board(frame->is_by_start ? "the start" : "the square", where, frame->board);
        if (!frame->covered.contains(where))
            return 0;
        const size_t column = unpack(frame->covered.number_of(where));
        if (MayHaveWalls && column == frame->wall_column())
            start_must_not_be_a_wall(where);
        return column;
    }

private:
    [[nodiscard]] constexpr size_t unpack(size_t number) const {
        return frame->bytes_per_square() == 1 ? packed[number]
                                              : packed[2 * number] + (size_t{packed[2 * number + 1]} << 8);
    }
};

} // namespace knightwalk::detail
