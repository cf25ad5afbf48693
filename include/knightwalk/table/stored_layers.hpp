// The answers of a table by moves, by their columns. It knows nothing of what the columns stand for.
#pragma once

#include <knightwalk/board/mistakes.hpp>
#include <knightwalk/number/fraction.hpp>
#include <knightwalk/table/shape.hpp>

namespace knightwalk {

/// As a table's entry type: exact fractions, as wide as the table needs.
struct exact {};

namespace detail {

template <class Entry, table_shape Shape>
struct stored_layers {
    static constexpr bool is_exact = std::same_as<Entry, exact>;
    /// The width of an exact entry, which release 1.0 fixed as a multiple of 48.
    static constexpr size_t exact_bits = 48 * Shape.digits_after(Shape.layers() - 1, 48);

    using value_type = std::conditional_t<is_exact, fraction<exact_bits>, Entry>;

    [[nodiscard]] static constexpr i64 max_moves() { return Shape.moves; }
    [[nodiscard]] static constexpr size_t size() { return Shape.layers(); }

    // The data is public only so that it is an aggregate, which a compiler copies into place in one step.
    std::conditional_t<
        is_exact,
        block<lane_of<Shape.exact_digits.lane_bits>, Shape.planes_before(Shape.layers()) * Shape.states()>,
        block<Entry, Shape.layers() * Shape.stored_columns>>
        stored;

protected:
    static constexpr void require_moves(i64 moves) {
        if (moves < 0 || moves > max_moves())
            moves_must_be_within_the_table(moves, max_moves());
    }

    [[nodiscard]] constexpr value_type entry(size_t moves, size_t column) const {
        if (column == 0)
            return {};
        if constexpr (is_exact) {
            using whole = inline_integer<exact_bits>;
            return {from_parts{}, count_at<whole, Shape>(stored.items, moves, column),
                    count_at<whole, Shape>(stored.items, moves, 0)};
        } else {
            return stored.items[moves * Shape.stored_columns + column - 1];
        }
    }
};

/// What a table's iterators read.
template <class Table>
struct layers_of {
    const Table* source = nullptr;
    constexpr typename Table::layer_type operator()(size_t moves) const { return {*source, moves}; }
};

} // namespace detail
} // namespace knightwalk
