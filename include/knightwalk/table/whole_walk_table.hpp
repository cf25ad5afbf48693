// A finished table of the whole walk, for the squares of a board.
#pragma once

#include <knightwalk/table/table.hpp>

namespace knightwalk::detail {

/// An answer for each square, read as a grid. It holds no pointer, so it needs no relocation.
template <class Value, table_frame Frame>
struct whole_walk_table {
    using value_type = Value;

    [[nodiscard]] static constexpr square origin() { return frame.covered.origin; }
    [[nodiscard]] static constexpr i64 rows() { return static_cast<i64>(frame.covered.rows); }
    [[nodiscard]] static constexpr i64 columns() { return static_cast<i64>(frame.covered.columns); }
    [[nodiscard]] static constexpr size_t size() { return frame.squares(); }

    [[nodiscard]] constexpr Value at(square where) const { return view().at(where); }
    [[nodiscard]] constexpr Value at(i64 row, i64 column) const { return at({row, column}); }

    /// The square must be one that it covers. A wall's answer is 0.
    [[nodiscard]] constexpr Value unchecked(square where) const noexcept { return view().unchecked(where); }
    [[nodiscard]] constexpr Value unchecked(i64 row, i64 column) const noexcept {
        return unchecked({row, column});
    }

    /// The covered squares, by rows.
    [[nodiscard]] constexpr auto begin() const { return view().begin(); }
    [[nodiscard]] constexpr auto end() const { return view().end(); }

    /// Unfolded, as [row][column].
    [[nodiscard]] constexpr auto to_array() const { return unfolded<Frame>(*this); }

    constexpr operator layer_view<Value>() const& { return view(); }

    /// A view of a temporary copy would dangle.
    operator layer_view<Value>() const&& = delete;

    // The data is public only so that it is an aggregate, which a compiler copies into place in one step.
    block<Value, Frame.stored_columns> stored;
    packed_columns<Frame> column_of_square;

private:
    static constexpr table_frame frame = Frame;

    [[nodiscard]] constexpr layer_view<Value> view() const {
        return {stored.items, {&frame, column_of_square.items}};
    }
};

} // namespace knightwalk::detail
