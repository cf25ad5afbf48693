// Where a table keeps each square's answer. Squares that mirror each other share a column.
#pragma once

#include <knightwalk/board/mistakes.hpp>
#include <knightwalk/table/column_map.hpp>

namespace knightwalk::detail {

/// The squares of a table, and the columns of each of its layers.
struct table_frame {
    region board;
    /// The squares that have entries. From one start on a huge board, they are only those around the ones
    /// reached.
    region covered;
    size_t stored_columns = 0;
    /// Whether the squares are starts. If not, they are where a piece from one start may stand.
    bool is_by_start = true;
    /// Whether any square is absent.
    bool has_walls = false;
    /// See column_in_map().
    bool is_by_place = false;

    [[nodiscard]] constexpr size_t squares() const {
        return static_cast<size_t>(covered.rows * covered.columns);
    }
};

inline constexpr table_frame empty_frame{};

/// Finds a square's column. It refers to a table's frame and column map. table.hpp says what an index has.
template <class Frame = const table_frame*>
struct square_index {
    using state = square;
    using key = square;
    static constexpr bool is_grid = true;

    template <class Value>
    struct member_types {
        using value_type = Value;
    };

    Frame frame;
    const u8* map;

    [[nodiscard]] constexpr square_index view() const { return *this; }
    [[nodiscard]] constexpr square_index<> erased() const { return {frame, map}; }
    static constexpr square_index empty() { return {&empty_frame, nullptr}; }

    [[nodiscard]] constexpr size_t size() const { return frame->squares(); }

    /// The column of any square of the board, covered or not. A square off the board is an error, and so is a
    /// start on a wall.
    [[nodiscard]] constexpr size_t column_of(square where) const {
        if (!frame->board.contains(where))
            square_must_be_on_the_board(frame->is_by_start ? "the start" : "the square", where, frame->board);
        if (!frame->covered.contains(where))
            return 0;
        const size_t place = frame->covered.number_of(where);
        if (frame->has_walls && frame->is_by_start && column_in_map(map, frame, place) == absent)
            start_must_not_be_a_wall(where);
        return column_at(place);
    }

    /// The column of a square that must be covered.
    [[nodiscard]] constexpr size_t unchecked_column_of(square where) const {
        return column_at(frame->covered.number_of(where));
    }

    template <class Entries>
    [[nodiscard]] constexpr auto item(size_t number, const Entries& entries) const {
        return entries(column_at(number));
    }

private:
    [[nodiscard]] constexpr size_t column_at(size_t place) const {
        const size_t column = column_in_map(map, frame, place);
        return frame->has_walls ? zero_if_absent(column) : column;
    }
};

template <table_frame Frame>
struct stored_square_index {
    static constexpr table_frame frame = Frame;

    packed_numbers<Frame.squares(), Frame.stored_columns + 1> map;

    [[nodiscard]] constexpr square_index<frame_of<stored_square_index>> view() const {
        return {{}, map.items};
    }
};

/// Packs `given`, the column map of the covered squares, into an index.
template <table_frame Frame>
constexpr stored_square_index<Frame> index_of_squares(const u32* given) {
    constexpr size_t squares = Frame.squares();
    number_block<squares, Frame.stored_columns + 1> map;
    for (size_t place = 0; place != squares; ++place)
        map.items[place] = static_cast<number_up_to<Frame.stored_columns + 1>>(given[place]);
    return {pack(map)};
}

} // namespace knightwalk::detail
