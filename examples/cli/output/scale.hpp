// The rough sizes of values, to place and colour them. No answer is ever taken from these.
#pragma once

#include "answer.hpp"

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace cli {

/// mantissa * 10^exponent, for answers far outside the range of a double.
struct magnitude {
    std::int64_t exponent = 0;
    double mantissa = 0; ///< From 1 up to 10 in size, or 0. It has the sign.

    /// Empty for a value that is not finite.
    static std::optional<magnitude> of(const value& number);
    static magnitude of(double factor, std::int64_t exponent);

    [[nodiscard]] bool is_zero() const { return mantissa == 0; }

    /// This over 10^unit, which must not be too large for a double.
    [[nodiscard]] double in_units_of(std::int64_t unit) const;

    /// The decimal logarithm of its size over 10^unit.
    [[nodiscard]] double decades_above(std::int64_t unit) const;

    /// Three digits or so, for a label.
    [[nodiscard]] std::string brief() const;

    bool operator<(const magnitude& other) const;
};

/// Three digits or so of the value, or "inf" or "nan".
std::string label_for(const value& number);

/// The range of some values: logarithmic if none is negative and the positive ones span more than three
/// decades.
class value_scale {
public:
    /// Infinite values are left out.
    void include(const std::optional<magnitude>& size);

    [[nodiscard]] bool is_logarithmic() const;

    /// On a logarithmic scale the lowest value is the lowest positive one. Equal values are measured from 0.
    [[nodiscard]] magnitude lowest() const;
    [[nodiscard]] magnitude highest() const { return highest_; } ///< At least 0.

    /// The exponent of the value that is largest in size.
    [[nodiscard]] std::int64_t unit() const;

    [[nodiscard]] bool has_zero() const { return has_zero_; }
    [[nodiscard]] bool has_infinity() const { return has_infinity_; }

    /// From 0 at the lowest value to 1 at the highest; empty for a value that has no place on the scale.
    [[nodiscard]] std::optional<double> share(const std::optional<magnitude>& size) const;

private:
    magnitude most_negative_;
    magnitude least_positive_;
    magnitude highest_;
    bool has_zero_ = false;
    bool has_infinity_ = false;
};

/// The scale of a grid's values, walls aside.
value_scale scale_of_grid(const request& asked, const answer& given, std::size_t layer);

} // namespace cli
