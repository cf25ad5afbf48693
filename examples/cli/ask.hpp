// Puts a request to the library.
#pragma once

#include "answer.hpp"
#include "request.hpp"

#include <cstddef>
#include <string>

namespace cli {

/// The significant digits of a decimal, unless --digits or the format asks for another number.
inline constexpr int usual_digits = 17;

/// What a format wants of the numbers. All but the last matter only when no number option is given.
struct number_policy {
    std::uint64_t exact_operations = 0;            ///< The most work that exact values are worth.
    std::size_t longest_exact = std::string::npos; ///< Longer values give way to decimals.
    bool decimal_beside_exact = true;
    int digits = usual_digits;
    unsigned times_printed = 1; ///< What the format spends on a value, in multiples of a line of CSV.
};

answer ask(const request& asked, const number_policy& policy);

recurrence_answer ask_recurrence(const request& asked);

} // namespace cli
