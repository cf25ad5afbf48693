// Puts a table by moves together from its blocks, or refuses it.
#pragma once

#include <knightwalk/table/refusals.hpp>
#include <knightwalk/table/rounded_blocks.hpp>
#include <knightwalk/table/source.hpp>
#include <knightwalk/table/table.hpp>

namespace knightwalk::detail {

template <class Entry, class Source>
struct table_builder {
    static constexpr auto build() {
        constexpr table_shape shape = Source::draft.shape;
        constexpr bool is_exact = std::same_as<Entry, exact>;
        using request =
            std::conditional_t<is_exact, exact_request<Source, shape.moves>, rounded_request<Source, Entry>>;
        constexpr auto columns = pack_columns<shape.frame>(Source::explored.columns.items);
        if constexpr (!Source::draft.costs.allows(shape, request::plan))
            return too_large_for_the_compiler_export_with_format_c<Entry>::error;
        else if constexpr (is_exact)
            return table<Entry, shape>{exact_counts<request>, columns};
        else if constexpr (shape.frame.stored_columns == 0)
            return table<Entry, shape>{{}, columns};
        else
            return table<Entry, shape>{
                rounded_entries<request>(std::make_index_sequence<request::plan.blocks>()), columns};
    }
};

/// The public names all refer to this, so that a table is stored once under however many names.
template <class Entry, auto Make, walk_query Asked, i64 Moves>
inline constexpr auto table_of = build_unless<table_source<Make, Asked, Moves>::explored.typo,
                                              table_builder<Entry, table_source<Make, Asked, Moves>>>();

} // namespace knightwalk::detail
