// What each kind of number type must make of an exact value that is not negative.
#pragma once

#include "support/exact.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace reference {

/// To the nearest whole number, ties to even.
integer nearest(const rational& value);

/// To `precision` significant bits, but never finer than 2^finest, as among the subnormals.
rational round_binary(const rational& value, std::int64_t precision, std::int64_t finest);

/// The power of `base` that the first digit of a positive value stands for.
std::int64_t leading_power(const rational& value, int base);

/// Significant digits without trailing zeros (none for 0), and the power of ten of the first.
struct decimal_form {
    std::string digits;
    std::int64_t exponent = 0;

    /// As 1.25e-3, or 0.
    [[nodiscard]] std::string text() const;
};

decimal_form round_decimal(const rational& value, int digits);

/// The exact value of text such as 12, 0.25 or 1.5e-400.
rational parse_decimal(const std::string& text);

/// Empty when the denominator has no inverse.
std::optional<std::uint64_t> residue_of(const rational& value, std::uint64_t modulus);

} // namespace reference
