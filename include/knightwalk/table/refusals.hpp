// Why a table does not compile. Each reason is a type that is never defined: compilers then print its name
// with its arguments, and keep quiet about all that depends on the table.
#pragma once

#include <knightwalk/board/typo.hpp>

namespace knightwalk::detail {

template <i64 Row>
struct in_row;
template <i64 Column>
struct in_column;
template <i64 Squares>
struct with_length;

template <auto Character, class Row, class Column>
struct map_has_the_unknown_character;
template <class Row, class Length, class FirstRow, class FirstLength>
struct map_must_not_be_ragged_as;
template <char Character, class Row, class Column>
struct map_has_a_second_start;

template <class Entry>
struct too_large_for_the_compiler_export_with_format_c;
template <class Entry>
struct entries_on_a_tie_are_too_much_for_the_compiler_export_with_format_c;

/// Returns Builder::build(), unless the map has a typo.
template <map_typo Typo, class Builder>
constexpr auto build_unless() {
    using row = in_row<Typo.where.row>;
    using column = in_column<Typo.where.column>;
    if constexpr (Typo.broken == map_typo::kind::none)
        return Builder::build();
    else if constexpr (Typo.broken == map_typo::kind::ragged_row)
        return map_must_not_be_ragged_as<row, with_length<Typo.where.column>, in_row<0>,
                                         with_length<Typo.other.column>>::error;
    else if constexpr (Typo.broken == map_typo::kind::second_start)
        return map_has_a_second_start<Typo.found, row, column>::error;
    else if constexpr (Typo.found >= ' ' && Typo.found <= '~')
        return map_has_the_unknown_character<Typo.found, row, column>::error; // A square is one of . # o * S
    else
        return map_has_the_unknown_character<(Typo.found & 0xff), row, column>::error; // This is a byte.
}

} // namespace knightwalk::detail
