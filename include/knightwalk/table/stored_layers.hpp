// The entries of a table, by their columns. Nothing here knows what a column stands for.
//
// A type whose name begins with `stored_` is part of a table, and its view() refers to that part. A layer is
// a function from a column to its answer.
#pragma once

#include <knightwalk/number/fraction.hpp>
#include <knightwalk/support/index_iterator.hpp>
#include <knightwalk/table/block.hpp>
#include <knightwalk/table/count_shape.hpp>

namespace knightwalk {

/// As a table's entry type: exact fractions, as wide as the table needs.
struct exact {};

namespace detail {

/// Refers to a layer whose entries are stored as they are read.
template <class Entry>
struct plain_layer : borrowed {
    using value_type = Entry;

    const Entry* entries = nullptr;

    [[nodiscard]] constexpr plain_layer view() const { return *this; }
    constexpr Entry operator()(size_t column) const { return column == 0 ? Entry() : entries[column - 1]; }

    /// The layer that begins `count` entries after this one does.
    [[nodiscard]] constexpr plain_layer after(size_t count) const { return {{}, entries + count}; }
};

/// Refers to such layers, which lie end to end.
template <class Entry>
struct plain_layers {
    using layer_type = plain_layer<Entry>;

    layer_type first{};
    size_t count = 0;

    [[nodiscard]] constexpr plain_layers view() const { return *this; }
    [[nodiscard]] constexpr layer_type layer(size_t moves, size_t columns) const {
        return first.after(moves * columns);
    }
};

/// Refers to a layer of exact counts, which are stored as planes of digits.
template <count_shape Shape>
struct exact_layer : borrowed {
    static constexpr size_t bits = 64 * Shape.limbs();
    using value_type = fraction<bits>;

    const lane_of<Shape.digits>* planes = nullptr;
    size_t moves = 0;

    [[nodiscard]] constexpr exact_layer view() const { return *this; }
    constexpr value_type operator()(size_t column) const {
        if (column == 0)
            return {};
        return {from_parts{}, count_at<inline_integer<bits>, Shape>(planes, moves, column),
                count_at<inline_integer<bits>, Shape>(planes, moves, 0)};
    }
};

template <count_shape Shape>
struct exact_layers {
    using layer_type = exact_layer<Shape>;
    static constexpr size_t count = Shape.layers();

    const lane_of<Shape.digits>* planes = nullptr;

    [[nodiscard]] constexpr layer_type layer(size_t moves, size_t /*columns*/) const {
        return {{}, planes, moves};
    }
};

/// The entries of a table of the whole walk.
template <class Entry, size_t Columns>
struct stored_layer {
    using value_type = Entry;

    block<Entry, Columns> stored;

    [[nodiscard]] constexpr plain_layer<Entry> view() const { return {{}, stored.items}; }
};

/// The rounded entries of a table by moves.
template <class Entry, size_t Layers, size_t Columns>
struct stored_layers {
    using layer_type = plain_layer<Entry>;
    static constexpr size_t count = Layers;

    block<Entry, Layers * Columns> stored;

    [[nodiscard]] constexpr plain_layers<Entry> view() const { return {{{}, stored.items}, count}; }
};

/// The exact entries of a table by moves.
template <count_shape Shape>
struct stored_counts {
    using layer_type = exact_layer<Shape>;
    static constexpr size_t count = Shape.layers();

    block<lane_of<Shape.digits>, Shape.planes_before(count) * Shape.width> stored;

    [[nodiscard]] constexpr exact_layers<Shape> view() const { return {stored.items}; }
};

} // namespace detail
} // namespace knightwalk
