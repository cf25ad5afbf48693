// What the indices of squares and of states have in common.
//
// A layer of a table stores its entries in columns, which count from 1. Column 0 is not stored: its answer is
// always 0. An index finds the column of a square or a state. Where those fill much of a rectangle or a box,
// it does so by their place in it, counting by rows.
#pragma once

#include <knightwalk/table/packed_numbers.hpp>

namespace knightwalk::detail {

/// In place of a column: there is a wall here, or no state.
inline constexpr size_t absent = ~size_t{0};

constexpr size_t zero_if_absent(size_t column) {
    return column == absent ? 0 : column;
}

/// The column of a place. A column map is a packed list with the column plus 1 for each place, and so with 0
/// for `absent`. If the frame `is_by_place`, each place has a column of its own, and the map has only a bit
/// for each, which is set unless it is absent.
template <class Frame>
constexpr size_t column_in_map(const u8* map, Frame frame, size_t place) {
    if (frame->is_by_place)
        return (map[place / 8] >> place % 8 & 1) != 0 ? place + 1 : absent;
    return unpack(map, frame->stored_columns + 1, place) - 1;
}

/// An index has a frame, with its sizes. A view points to the frame. A table has this empty type in place of
/// the pointer, so that its lookups are compiled with the sizes as constants.
template <class StoredIndex>
struct frame_of {
    using stored_index = StoredIndex;
    using pointer = decltype(&StoredIndex::frame);

    constexpr pointer operator->() const { return &StoredIndex::frame; }
    constexpr operator pointer() const { return &StoredIndex::frame; }
};

} // namespace knightwalk::detail
