// The reference's shortest linear recurrence, and its test of a growth rate.
#pragma once

#include "support/exact.hpp"

#include <cstdint>
#include <vector>

namespace reference {

/// Coefficients of rising powers, without trailing zeros.
using polynomial = std::vector<rational>;

struct generating_function {
    polynomial numerator;
    polynomial denominator;
    std::int64_t holds_from;
};

/// Berlekamp-Massey over the rationals. Right when `terms` is at least twice as long as `holds_from`.
generating_function shortest_recurrence(const std::vector<rational>& terms);

/// Whether x is at least the growth rate of a sequence with no negative term.
bool bounds_growth(const polynomial& denominator, const rational& x);

} // namespace reference
