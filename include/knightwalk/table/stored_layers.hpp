// The answers of a table by moves, by their columns. It knows nothing of what the columns stand for.
#pragma once

#include <knightwalk/board/mistakes.hpp>
#include <knightwalk/number/fraction.hpp>
#include <knightwalk/support/index_iterator.hpp>
#include <knightwalk/table/shape.hpp>

namespace knightwalk {

/// As a table's entry type: exact fractions, as wide as the table needs.
struct exact {};

namespace detail {

/// The base of `Table`, whose layer_type is made from the table and a number of moves.
template <class Table, class Entry, table_shape Shape>
class stored_layers {
    static constexpr bool is_exact = std::same_as<Entry, exact>;
    /// The width of an exact entry is part of its type, so it stays what it was in release 1.0.
    static constexpr size_t exact_bits =
        release_1_digit_bits * Shape.digits_after(Shape.layers() - 1, release_1_digit_bits);

    struct reader {
        const Table* source = nullptr;
        constexpr auto operator()(size_t moves) const { return typename Table::layer_type(*source, moves); }
    };

public:
    using value_type = std::conditional_t<is_exact, fraction<exact_bits>, Entry>;

    [[nodiscard]] static constexpr i64 max_moves() { return Shape.moves; }
    [[nodiscard]] static constexpr size_t size() { return Shape.layers(); }

    [[nodiscard]] constexpr auto layer(i64 moves) const { return layers()(checked(moves)); }

    /// The layers, from 0 moves up.
    [[nodiscard]] constexpr auto begin() const { return index_iterator<reader>(layers(), 0); }
    [[nodiscard]] constexpr auto end() const { return index_iterator<reader>(layers(), size()); }

    // The data is public only so that it is an aggregate, which a compiler copies into place in one step.
    std::conditional_t<
        is_exact,
        block<lane_of<Shape.exact_digits.lane_bits>, Shape.planes_before(Shape.layers()) * Shape.states()>,
        block<Entry, Shape.layers() * Shape.stored_columns>>
        stored;

protected:
    static constexpr size_t checked(i64 moves) {
        if (moves < 0 || moves > max_moves())
            moves_must_be_within_the_table(moves, max_moves());
        return static_cast<size_t>(moves);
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

private:
    [[nodiscard]] constexpr reader layers() const { return {static_cast<const Table*>(this)}; }
};

} // namespace detail
} // namespace knightwalk
