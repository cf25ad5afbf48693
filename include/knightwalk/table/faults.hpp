// What a table's checks can find wrong with it. Any of these would be a fault in the library or the compiler.
#pragma once

#include <knightwalk/table/phase.hpp>

namespace knightwalk::detail {

enum class table_fault {
    none,
    // By moves.
    wrong_beginning,
    wrong_denominator,
    above_one,
    wrong_trend,
    wrong_checksum,
    // Of the whole walk.
    wrong_infinity,
    wrong_zero,
    wrong_equation,
    wrong_entry
};

/// The verdict of a check. It fails to compile unless there is no fault.
template <table_fault Fault>
constexpr auto assert_sound() {
    static_assert(Fault != table_fault::wrong_beginning,
                  "corrupt table: it does not begin as it must with no moves");
    static_assert(Fault != table_fault::wrong_denominator,
                  "corrupt table: a layer has the wrong denominator");
    static_assert(Fault != table_fault::above_one, "corrupt table: a chance is not between 0 and 1");
    static_assert(Fault != table_fault::wrong_trend,
                  "corrupt table: an answer rises or falls where it never can");
    static_assert(Fault != table_fault::wrong_checksum,
                  "corrupt table: an independent route gives another checksum");
    static_assert(Fault != table_fault::wrong_infinity,
                  "corrupt table: a value is infinite where the walk's is not, or the reverse");
    static_assert(Fault != table_fault::wrong_zero,
                  "corrupt table: a value is 0 where the walk's is not, or the reverse");
    static_assert(Fault != table_fault::wrong_equation,
                  "corrupt table: its values do not satisfy their equations");
    static_assert(Fault != table_fault::wrong_entry,
                  "corrupt table: an entry is not the nearest to its value");
    return accepted{};
}

} // namespace knightwalk::detail
