// The weights in a chain's file, read exactly.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string_view>

namespace cli {

struct written_weight {
    mpq_class value;
    double rounding = 0;         ///< How far the number that was rounded to these digits may lie from them.
    char mark = 0;               ///< Its decimal point or comma, if it has one.
    bool may_be_grouped = false; ///< Whether that mark might separate thousands instead, as in 1,250.
};

/// Reads 3, 0.25, .25, 0,25, 2.5e-1, 1/4 or 25%, with a sign or without. Empty for any other text, and for an
/// exponent beyond those of a double.
std::optional<written_weight> read_weight(std::string_view text);

/// The whole number that a state's name is, even if it was written from a double, as 2.0 or 2.0e+00.
std::optional<std::uint64_t> state_number_in(std::string_view name);

/// Whether the text is what programs write for a number that they lack, such as NaN.
bool is_missing_value(std::string_view text);

/// Whether the text is a number, an infinity or a missing value.
bool stands_for_a_number(std::string_view text);

/// Whether it is any other text that is not empty.
inline bool is_word(std::string_view text) {
    return !text.empty() && !stands_for_a_number(text);
}

} // namespace cli
