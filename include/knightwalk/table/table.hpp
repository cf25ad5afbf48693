// A finished table by moves, for the squares of a board: plain read-only data, and the ways to read it.
#pragma once

#include <knightwalk/table/stored_layers.hpp>
#include <knightwalk/table/views.hpp>

#include <array>

namespace knightwalk::detail {

template <class Value, table_frame Frame>
using rows_of = std::array<std::array<Value, static_cast<size_t>(Frame.covered.columns)>,
                           static_cast<size_t>(Frame.covered.rows)>;

/// A layer's answers as [row][column].
template <table_frame Frame, class Layer>
constexpr auto unfolded(const Layer& layer) {
    rows_of<typename Layer::value_type, Frame> copy{};
    auto next = layer.begin();
    for (auto& row : copy)
        for (auto& answer : row)
            answer = *next, ++next;
    return copy;
}

/// The answers for 0 to Shape.moves moves, on each square. It holds no pointer, so it needs no relocation.
template <class Entry, table_shape Shape, table_frame Frame>
class table : public stored_layers<table<Entry, Shape, Frame>, Entry, Shape> {
    static constexpr table_frame frame = Frame;
    static constexpr bool is_exact = std::same_as<Entry, exact>;

public:
    using typename stored_layers<table, Entry, Shape>::value_type;

    /// The answers for one number of moves, as a grid. It refers to the table.
    class layer_type : public borrowed {
    public:
        using value_type = table::value_type;

        constexpr layer_type() = default;
        constexpr layer_type(const table& source, size_t moves) : source_(&source), moves_(moves) {}

        [[nodiscard]] static constexpr square origin() { return table::origin(); }
        [[nodiscard]] static constexpr i64 rows() { return table::rows(); }
        [[nodiscard]] static constexpr i64 columns() { return table::columns(); }
        [[nodiscard]] static constexpr size_t size() { return frame.squares(); }
        [[nodiscard]] constexpr value_type at(square where) const {
            return source_->at(static_cast<i64>(moves_), where);
        }
        [[nodiscard]] constexpr value_type at(i64 row, i64 column) const { return at({row, column}); }

        /// The answer for a square by its number, counting by rows, unchecked. A wall's is 0.
        constexpr value_type operator()(size_t number) const {
            return source_->entry(moves_, source_->index().unchecked(number));
        }

        [[nodiscard]] constexpr auto begin() const { return index_iterator<layer_type>(*this, 0); }
        [[nodiscard]] constexpr auto end() const { return index_iterator<layer_type>(*this, size()); }

        [[nodiscard]] constexpr auto to_array() const { return unfolded<frame>(*this); }

        constexpr operator knightwalk::layer_view<Entry>() const
            requires(!is_exact)
        {
            return table_view<Entry>(*source_).layer(static_cast<i64>(moves_));
        }

    private:
        const table* source_ = nullptr;
        size_t moves_ = 0;
    };

    // Programs written for release 1.0 may name these.
    using layer_view = layer_type;
    using layer_array = rows_of<value_type, Frame>;

    /// The top left square: 0,0 but for a `position_table` on a huge board, which covers the squares reached.
    [[nodiscard]] static constexpr square origin() { return frame.covered.origin; }
    [[nodiscard]] static constexpr i64 rows() { return static_cast<i64>(frame.covered.rows); }
    [[nodiscard]] static constexpr i64 columns() { return static_cast<i64>(frame.covered.columns); }

    [[nodiscard]] constexpr value_type at(i64 moves, square where) const {
        const size_t layer_number = this->checked(moves);
        return this->entry(layer_number, index().template at<frame.has_walls>(where));
    }

    [[nodiscard]] constexpr value_type at(i64 moves, i64 row, i64 column) const {
        return at(moves, {row, column});
    }

    /// The moves and the square must be within the table. A wall's answer is 0.
    [[nodiscard]] constexpr value_type unchecked(i64 moves, square where) const noexcept {
        return this->entry(static_cast<size_t>(moves), index().unchecked(frame.covered.number_of(where)));
    }

    [[nodiscard]] constexpr value_type unchecked(i64 moves, i64 row, i64 column) const noexcept {
        return unchecked(moves, {row, column});
    }

    /// Unfolded, as [moves][row][column].
    [[nodiscard]] constexpr auto to_array() const {
        std::array<layer_array, Shape.layers()> copy{};
        for (size_t moves = 0; moves < Shape.layers(); ++moves)
            copy[moves] = layer_type(*this, moves).to_array();
        return copy;
    }

    constexpr operator table_view<Entry>() const&
        requires(!is_exact)
    {
        return {this->stored.items, Shape.layers(), index()};
    }

    /// A view of a temporary copy would dangle.
    operator table_view<Entry>() const&& = delete;

    // This too is public only so that the table is an aggregate.
    packed_columns<Frame> column_of_square;

private:
    [[nodiscard]] constexpr square_index index() const { return {&frame, column_of_square.items}; }
};

} // namespace knightwalk::detail
