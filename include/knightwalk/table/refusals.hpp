// Why a table does not compile. Each reason is a type that is never defined: compilers then print its name
// with its arguments, and keep quiet about all that depends on the table.
#pragma once

#include <knightwalk/table/phase.hpp>

namespace knightwalk::detail {

template <i64 Row>
struct in_row;
template <i64 Column>
struct in_column;
template <i64 Squares>
struct with_length;
template <i64 Moves>
struct after_moves;
template <size_t States>
struct states_found;

template <auto Character, class Row, class Column>
struct map_has_the_unknown_character;
template <class Row, class Length, class FirstRow, class FirstLength>
struct map_must_not_be_ragged_as;
template <char Character, class Row, class Column>
struct map_has_a_second_start;

template <class Entry, class... When>
struct value_must_fit_its_number_type_but_outgrows;
struct total_must_have_a_limit_and_must_not_fall_without_bound;
template <class Found>
struct table_is_too_large_for_the_compiler_use_write_c_header_in_knightwalk_export_hpp;

// A stage's verdict may be one of these, or `too_large`. A builder returns that in place of a table.

template <class Entry, class... When>
struct outgrown {
    using reason = value_must_fit_its_number_type_but_outgrows<Entry, When...>;
};

struct falling_total {
    using reason = total_must_have_a_limit_and_must_not_fall_without_bound;
};

/// A phase that runs the caller's code has failed.
template <class Phase>
struct failing {
    using phase = Phase;
};

/// The stage that runs such a phase.
template <class Phase>
struct running_callers_code {
    static constexpr auto verdict() {
        if constexpr (end_of<Phase>.how == phase_end::kind::failed)
            return failing<Phase>{};
        else
            return run_stages<Phase>();
    }
};

} // namespace knightwalk::detail
