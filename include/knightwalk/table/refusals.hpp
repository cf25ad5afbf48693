// Why a table does not compile. Each reason is a type that is never defined: compilers then print its name
// with its arguments, and keep quiet about all that depends on the table.
#pragma once

#include <knightwalk/board/typo.hpp>
#include <knightwalk/table/stage.hpp>

namespace knightwalk::detail {

template <i64 Row>
struct in_row;
template <i64 Column>
struct in_column;
template <i64 Squares>
struct with_length;
template <i64 Moves>
struct after_moves;

template <auto Character, class Row, class Column>
struct map_has_the_unknown_character;
template <class Row, class Length, class FirstRow, class FirstLength>
struct map_must_not_be_ragged_as;
template <char Character, class Row, class Column>
struct map_has_a_second_start;

template <class Entry, class Moves>
struct value_must_fit_its_number_type_but_outgrows;
template <class Entry>
struct too_large_for_the_compiler_export_with_format_c;
template <class Entry>
struct entries_on_a_tie_are_too_much_for_the_compiler_export_with_format_c;

/// Returns Builder::build(), unless exploring the source fails or finds a typo in its map. It is one
/// function, so that the error is among the compiler's first lines.
template <class Source, class Builder>
constexpr auto build_from() {
    if constexpr (!succeeds<Source>) {
        return failure_of<Source>::error;
    } else {
        constexpr map_typo typo = Source::typo();
        using row = in_row<typo.where.row>;
        using column = in_column<typo.where.column>;
        if constexpr (typo.broken == map_typo::kind::none)
            return Builder::build();
        else if constexpr (typo.broken == map_typo::kind::ragged_row)
            return map_must_not_be_ragged_as<row, with_length<typo.where.column>, in_row<0>,
                                             with_length<typo.other.column>>::error;
        else if constexpr (typo.broken == map_typo::kind::second_start)
            return map_has_a_second_start<typo.found, row, column>::error;
        else if constexpr (typo.found >= ' ' && typo.found <= '~')
            return map_has_the_unknown_character<typo.found, row, column>::error; // Write one of . # o * S
        else
            return map_has_the_unknown_character<(typo.found & 0xff), row, column>::error; // This is a byte.
    }
}

} // namespace knightwalk::detail
