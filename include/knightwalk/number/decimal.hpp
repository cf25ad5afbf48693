// A float with any number of decimal digits.
//
//     const auto chance = kw::knight_probability<kw::decimal>(8, 3, 0, 0, {.digits = 2});
//     assert(to_string(chance) == "0.12");
#pragma once

#include <knightwalk/arithmetic/exact_value.hpp>
#include <knightwalk/number/text.hpp>
#include <knightwalk/number/traits.hpp>

namespace knightwalk {
namespace detail {

/// A bound, so that a slip cannot ask for gigabytes.
inline constexpr i64 most_decimal_digits = 1'000'000;

} // namespace detail

/// A value rounded to options::digits significant digits, with an exponent of 64 bits: wide enough for the
/// chance of surviving 10^18 moves.
class decimal : public detail::printable<decimal> {
public:
    /// Zero.
    decimal() = default;

    /// An integer, a `fraction` or a `rational`, rounded once to `digits` significant digits.
    template <detail::exact_number Exact>
    decimal(const Exact& value, int digits)
        : decimal(rounded_from(detail::exact_value<Exact>::of(value), digits)) {}

    /// The sign. Zero is never negative, even when negated.
    [[nodiscard]] bool is_zero() const { return digits_ == "0"; }

    [[nodiscard]] bool is_negative() const { return is_negative_; }

    [[nodiscard]] decimal operator-() const {
        decimal negated = *this;
        negated.is_negative_ = !is_negative_ && !is_zero();
        return negated;
    }

    /// The significant digits, without a sign or trailing zeros.
    [[nodiscard]] std::string digits() const { return digits_; }

    /// The power of ten that the first digit stands for.
    [[nodiscard]] std::int64_t exponent() const { return exponent_; }

    /// The double nearest to these digits. Throws number_range_error if they are too large for one.
    explicit operator double() const {
        using traits = detail::number_traits<double>;
        const detail::bigint significand = detail::from_digits(digits_);
        // Beyond this exponent of either sign, every value overflows or underflows alike.
        constexpr std::int64_t beyond_double = 400;

        if (exponent_ > beyond_double)
            detail::value_must_fit_its_number_type(detail::log2_of_power_of_ten(exponent_), "double");
        const std::int64_t first = detail::larger(exponent_, -beyond_double);
        const std::int64_t tens = first + 1 - static_cast<std::int64_t>(digits_.size());
        const detail::bigint scale = detail::power(detail::bigint(10), detail::magnitude(tens));
        const detail::ratio value =
            tens < 0 ? detail::ratio{significand, scale} : detail::ratio{significand * scale, 1};
        const double size = traits::make(detail::round_exact(value, traits::format_for({})), {});
        return is_negative_ ? -size : size;
    }

    /// Compares the rounded values, whatever numbers of digits were asked for.
    friend bool operator==(const decimal& a, const decimal& b) { return std::is_eq(a <=> b); }

    friend std::strong_ordering operator<=>(const decimal& a, const decimal& b) {
        if (a.is_negative_ || b.is_negative_)
            return a.is_negative_ == b.is_negative_ ? -b <=> -a : b.is_negative_ <=> a.is_negative_;
        if (a.is_zero() || b.is_zero())
            return b.is_zero() <=> a.is_zero();
        return a.exponent_ != b.exponent_ ? a.exponent_ <=> b.exponent_ : a.digits_.compare(b.digits_) <=> 0;
    }

    /// As printf's %g lays it out: 0.0625, 1.5e-400.
    friend std::string to_string(const decimal& value) {
        std::string text = value.digits_;
        const bool is_scientific = value.exponent_ < -4 || value.exponent_ >= value.precision_;
        const std::int64_t first = is_scientific ? 0 : value.exponent_;
        if (first < 0)
            text = std::string(static_cast<std::size_t>(-first), '0').append(text);
        const auto point = static_cast<std::size_t>(detail::larger<std::int64_t>(first, 0)) + 1;
        if (point < text.size())
            text = text.substr(0, point).append(1, '.').append(text, point);
        else
            text.append(point - text.size(), '0');
        if (is_scientific)
            text.append(detail::exponent_text(value.exponent_));
        return value.is_negative_ ? std::string(1, '-').append(text) : text;
    }

private:
    friend struct detail::number_traits<decimal>;

    static decimal rounded_from(const detail::ratio& value, int digits);

    std::string digits_ = "0";
    std::int64_t exponent_ = 0;
    int precision_ = 1;
    bool is_negative_ = false;
};

template <>
struct detail::number_traits<decimal> : basic_number_traits<form::nearest> {
    static format format_for(const options& settings) {
        if (settings.digits < 1 || settings.digits > most_decimal_digits)
            reject(message() << "the number of digits must be from 1 to " << most_decimal_digits << ", not "
                             << settings.digits);
        return {format::kind::decimal, settings.digits};
    }

    static decimal make(const rounded& value, const options& settings) {
        decimal result;
        if (value.significand.is_zero())
            return result;
        // A value on a tie may have one digit more than was asked for.
        result.digits_ = digits_of(value.significand);
        const bigint exponent = value.exponent + (result.digits_.size() - 1);
        if (exponent.bits() > 63)
            fail<number_range_error>(message() << "the value's exponent, " << signed_digits_of(exponent)
                                               << ", is too large for decimal's 64 bits");
        result.digits_.resize(result.digits_.find_last_not_of('0') + 1);
        result.exponent_ = exponent.clamped(max_i64);
        result.precision_ = settings.digits;
        return result;
    }
};

inline decimal decimal::rounded_from(const detail::ratio& value, int digits) {
    using traits = detail::number_traits<decimal>;
    if (value.numerator.is_negative())
        return -rounded_from({-value.numerator, value.denominator}, digits);
    const options settings{.digits = digits};
    return traits::make(detail::round_exact(value, traits::format_for(settings)), settings);
}

} // namespace knightwalk
