#include "output/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace cli {
namespace {

/// The magnitude of an integer or a decimal of any length and any exponent.
magnitude magnitude_of_digits(std::string_view text) {
    const std::vector<std::string_view> parts = split<char>(text, "e");
    // The point is moved behind the first significant digit, where a double can hold the number.
    const std::size_t point = std::min(parts[0].find('.'), parts[0].size());
    const std::size_t first = std::min(parts[0].find_first_not_of("-0."), parts[0].size());
    const auto shift = static_cast<std::int64_t>(point - first) - (first < point ? 1 : 0);
    return magnitude::of(std::stod(fmt::format("{}e{}", parts[0], -shift)),
                         shift + (parts.size() == 1 ? 0 : std::stoll(std::string{parts[1]})));
}

} // namespace

std::optional<magnitude> magnitude::of(const value& number) {
    if (!number.is_finite())
        return std::nullopt;
    const std::string_view text = number.decimal_or_exact();
    const std::size_t slash = text.find('/');
    const magnitude above = magnitude_of_digits(text.substr(0, slash));
    if (slash == std::string_view::npos)
        return above;
    const magnitude below = magnitude_of_digits(text.substr(slash + 1));
    return of(above.mantissa / below.mantissa, above.exponent - below.exponent);
}

magnitude magnitude::of(double factor, std::int64_t exponent) {
    if (factor == 0)
        return {};
    for (; std::abs(factor) < 1; --exponent)
        factor *= 10;
    for (; std::abs(factor) >= 10; ++exponent)
        factor /= 10;
    return {exponent, factor};
}

double magnitude::in_units_of(std::int64_t unit) const {
    return is_zero() ? 0 : std::copysign(std::pow(10.0, decades_above(unit)), mantissa);
}

double magnitude::decades_above(std::int64_t unit) const {
    // The difference of two exponents is exact, unless they lie on opposite sides of 0, where it could
    // overflow.
    const double decades = (exponent < 0) == (unit < 0)
                               ? static_cast<double>(exponent - unit)
                               : static_cast<double>(exponent) - static_cast<double>(unit);
    return decades + std::log10(std::abs(mantissa));
}

std::string magnitude::brief() const {
    if (mantissa < 0)
        return '-' + magnitude{exponent, -mantissa}.brief();
    if (exponent >= -3 && exponent < 6) {
        const double number = mantissa * std::pow(10.0, static_cast<double>(exponent));
        return number < 100 ? fmt::format("{:.3g}", number) : fmt::format("{:.0f}", number);
    }
    const std::string digits = fmt::format("{:.3g}", mantissa);
    return digits == "10" ? fmt::format("1e{}", exponent + 1) : fmt::format("{}e{}", digits, exponent);
}

bool magnitude::operator<(const magnitude& other) const {
    if (is_zero() || other.is_zero() || (mantissa < 0) != (other.mantissa < 0) || exponent == other.exponent)
        return mantissa < other.mantissa;
    return (exponent < other.exponent) == (mantissa > 0);
}

std::string label_for(const value& number) {
    const std::optional<magnitude> size = magnitude::of(number);
    return size ? size->brief() : number.exact;
}

void value_scale::include(const std::optional<magnitude>& size) {
    if (!size) {
        has_infinity_ = true;
    } else if (size->is_zero()) {
        has_zero_ = true;
    } else if (size->mantissa < 0) {
        most_negative_ = std::min(most_negative_, *size);
    } else {
        least_positive_ = least_positive_.is_zero() ? *size : std::min(least_positive_, *size);
        highest_ = std::max(highest_, *size);
    }
}

bool value_scale::is_logarithmic() const {
    constexpr double most_linear_decades = 3;
    const std::int64_t unit = highest_.exponent;
    return !highest_.is_zero() && most_negative_.is_zero() &&
           highest_.decades_above(unit) - least_positive_.decades_above(unit) > most_linear_decades;
}

std::int64_t value_scale::unit() const {
    return std::max(highest_, magnitude{most_negative_.exponent, -most_negative_.mantissa}).exponent;
}

magnitude value_scale::lowest() const {
    if (!most_negative_.is_zero())
        return most_negative_;
    const bool is_flat = !(least_positive_ < highest_);
    return is_flat || (has_zero_ && !is_logarithmic()) ? magnitude{} : least_positive_;
}

std::optional<double> value_scale::share(const std::optional<magnitude>& size) const {
    const bool logarithmic = is_logarithmic();
    if (!size || (logarithmic && size->is_zero()))
        return std::nullopt;
    const auto place = [&](const magnitude& each) {
        return logarithmic ? each.decades_above(unit()) : each.in_units_of(unit());
    };
    const double span = place(highest_) - place(lowest());
    return span > 0 ? (place(*size) - place(lowest())) / span : 0;
}

value_scale scale_of_grid(const request& asked, const answer& given, std::size_t layer) {
    value_scale scale;
    given.area(layer).for_each_square([&](kw::square square) {
        if (asked.cell_at(square) != kw::cell::wall)
            scale.include(magnitude::of(given.at(layer, square)));
    });
    return scale;
}

} // namespace cli
