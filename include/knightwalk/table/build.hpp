// Builds a table out of many constexpr variables. Each has the compiler's whole step limit to itself, so no
// limit needs raising; and one for each block of layers, not for each layer, keeps templates shallow.
#pragma once

#include <knightwalk/table/checks.hpp>
#include <knightwalk/table/counts.hpp>
#include <knightwalk/table/entries.hpp>
#include <knightwalk/table/table.hpp>

namespace knightwalk::detail {

template <auto Make, walk_query Asked, i64 Moves>
inline constexpr table_shape shape_of = table_draft(Make(), Asked, Moves).shape;

template <table_shape Shape>
struct frozen_table {
    block<u64, Shape.frozen_words> process;
    packed_columns<Shape.frame> columns;
};

template <auto Make, table_shape Shape>
inline constexpr auto frozen_of = [] {
    const table_draft draft(Make(), Shape.asked, Shape.moves);
    return frozen_table<Shape>{to_block<u64, Shape.frozen_words>(draft.frozen),
                               pack_columns<Shape.frame>(draft.columns.data())};
}();

/// Block number `Index` of a table with `Layers` in each.
template <auto Make, table_shape Shape, size_t Layers, size_t Index>
struct table_block {
    using previous = table_block<Make, Shape, Layers, Index == 0 ? 0 : Index - 1>;

    static constexpr size_t layers = smaller(Layers, Shape.layers() - Index * Layers);

    static constexpr const u64* counts_before() {
        if constexpr (Index == 0)
            return nullptr;
        else
            return previous::counts.items + (Layers - 1) * Shape.layer_words();
    }

    static constexpr auto counts = [] {
        block<u64, layers * Shape.layer_words()> result;
        write_counts(table_shape(Shape), frozen_of<Make, Shape>.process.items, counts_before(),
                     Index * Layers, layers, result.items);
        return result;
    }();

    static constexpr table_fault fault = count_checker(Shape, frozen_of<Make, Shape>.process.items)
                                             .check(counts_before(), counts.items, Index* Layers, layers);

    static_assert(is_sound<fault>());
};

/// The same block, rounded.
template <class Entry, auto Make, table_shape Shape, size_t Layers, size_t Index>
struct rounded_block {
    using source = table_block<Make, Shape, Layers, Index>;

    static constexpr auto entries = [] {
        block<Entry, source::layers * Shape.stored_states()> result;
        write_entries(table_shape(Shape), source::counts.items, Index * Layers, source::layers, result.items);
        return result;
    }();

    static constexpr table_fault fault = [] {
        const Entry* before = nullptr;
        if constexpr (Index != 0)
            before = rounded_block<Entry, Make, Shape, Layers, Index - 1>::entries.items +
                     (Layers - 1) * Shape.stored_states();
        Entry largest{};
        if constexpr (Shape.asked.asked == verb::paths)
            largest = std::numeric_limits<Entry>::max();
        else
            largest =
                number_traits<Entry>::make(round_exact({1, 1}, number_traits<Entry>::format_for({})), {});
        return check_entries(table_shape(Shape), before, entries.items, source::layers, largest);
    }();

    static_assert(is_sound<fault>());
};

template <class Entry, auto Make, table_shape Shape, size_t Layers, size_t... Index>
constexpr table<Entry, Shape> join_blocks(std::index_sequence<Index...> numbers) {
    if constexpr (std::same_as<Entry, exact>)
        return {concatenated<u64>(numbers, table_block<Make, Shape, Layers, Index>::counts...),
                frozen_of<Make, Shape>.columns};
    else if constexpr (Shape.stored_states() == 0)
        return {{}, frozen_of<Make, Shape>.columns};
    else
        return {concatenated<Entry>(numbers, rounded_block<Entry, Make, Shape, Layers, Index>::entries...),
                frozen_of<Make, Shape>.columns};
}

template <class Entry, auto Make, walk_query Asked, i64 Moves>
constexpr auto build_table() {
    constexpr table_shape shape = shape_of<Make, Asked, Moves>;
    static_assert(shape.fits(),
                  "this table is too large for the compiler: export it with `knightwalk --format c`");
    if constexpr (shape.fits()) {
        constexpr size_t layers = shape.block_layers(
            entry_rounder<std::conditional_t<std::same_as<Entry, exact>, double, Entry>>::statements);
        return join_blocks<Entry, Make, shape, layers>(
            std::make_index_sequence<divide_up(shape.layers(), layers)>());
    }
}

/// The public names all refer to this, so that a table is stored once under however many names.
template <class Entry, auto Make, walk_query Asked, i64 Moves>
inline constexpr auto table_of = build_table<Entry, Make, Asked, Moves>();

} // namespace knightwalk::detail
