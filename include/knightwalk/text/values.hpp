// The text of each public value under a format specification. Digits are those of the exact value, rounded
// once.
#pragma once

#include <knightwalk/board/square.hpp>
#include <knightwalk/number/decimal.hpp>
#include <knightwalk/number/fixed.hpp>
#include <knightwalk/number/fraction.hpp>
#include <knightwalk/number/maybe_infinite.hpp>
#include <knightwalk/number/residue.hpp>
#include <knightwalk/text/spec.hpp>

#include <charconv>

namespace knightwalk::detail {

template <class T>
inline constexpr bool is_fixed = false;
template <int Bits>
inline constexpr bool is_fixed<fixed<Bits>> = true;

/// The library's own values, and Boost's exact numbers, that take a precision.
template <class T>
concept formatted_number = std::same_as<T, decimal> || is_fixed<T> || (exact_number<T> && std::is_class_v<T>);

template <class T>
inline constexpr bool is_formatted_mean = false;
template <class T>
inline constexpr bool is_formatted_mean<maybe_infinite<T>> =
    formatted_number<T> || binary_float<T> || word_integer<T> || std::same_as<T, residue>;

template <class T>
concept formatted_value =
    formatted_number<T> || is_formatted_mean<T> || std::same_as<T, residue> || std::same_as<T, square>;

template <class T>
inline constexpr bool takes_precision =
    !std::same_as<T, residue> && !std::same_as<T, maybe_infinite<residue>> && !std::same_as<T, square>;

/// The number value * 10^tens, since the power of a `decimal` may be far too long to write out.
struct scaled_ratio {
    ratio value;
    i64 tens = 0;
};

template <class T>
scaled_ratio scaled_ratio_of(const T& number) {
    if constexpr (std::same_as<T, decimal>) {
        const std::string digits = number.digits();
        const bigint whole = from_digits(digits);
        return {{number.is_negative() ? -whole : whole, power(bigint(10), digits.size() - 1)},
                number.exponent()};
    } else if constexpr (is_fixed<T>) {
        return {{number.raw, largest_raw<T>}};
    } else if constexpr (binary_float<T>) {
        const float_parts<T, bigint> parts(number);
        return {{parts.significand << larger<i64>(parts.exponent, 0),
                 bigint(1) << larger<i64>(-parts.exponent, 0)}};
    } else {
        return {exact_value<T>::of(number)};
    }
}

/// As `<<` writes it. A float has the fewest digits that tell it from its neighbours.
template <class T>
std::string plain_text_of(const T& value) {
    if constexpr (std::same_as<T, square>) {
        return signed_digits_of(value.row).append(1, ',').append(signed_digits_of(value.column));
    } else if constexpr (is_fixed<T>) {
        return signed_digits_of(value.raw);
    } else if constexpr (binary_float<T>) {
        char letters[64]{};
        return {letters, std::to_chars(letters, letters + sizeof letters, value).ptr};
    } else if constexpr (exact_number<T>) {
        const ratio reduced = lowest_terms(exact_value<T>::of(value), schoolbook_backend);
        std::string text = signed_digits_of(reduced.numerator);
        return reduced.denominator == 1 ? text : text.append(1, '/').append(digits_of(reduced.denominator));
    } else {
        return to_string(value);
    }
}

/// As printf's %f, with `places` digits after the point. `number` is not negative.
inline std::string with_places(const scaled_ratio& number, i64 places) {
    const auto& [value, tens] = number;
    if (tens > most_decimal_digits)
        fail<number_range_error>(
            (message() << "a value of about 10^" << tens << " has too many digits for f").advise()
            << "format it with e or g");
    // If `tens` is not 0, `value` is below 10. So any power below -places - 2 rounds to 0 as that one does.
    const i64 shift = places + larger(tens, -places - 2);
    const bigint scale = power(bigint(10), magnitude(shift));
    std::string text =
        digits_of(nearest_integer(shift < 0 ? value.numerator : value.numerator * scale,
                                  shift < 0 ? value.denominator * scale : value.denominator, 0, nudge::none));
    const auto after = static_cast<size_t>(places);
    text.insert(0, after + 1 - smaller(text.size(), after + 1), '0');
    return after == 0 ? text : text.insert(text.size() - after, 1, '.');
}

/// As printf's %g, or %e if `is_scientific`, with `digits` significant digits. `number` is not negative.
inline std::string with_digits(const scaled_ratio& number, i64 digits, bool is_scientific) {
    rounded nearest = round_exact(number.value, {format::kind::decimal, digits});
    nearest.exponent += number.tens;
    const decimal value = number_traits<decimal>::make(nearest, {.digits = static_cast<int>(digits)});
    if (!is_scientific)
        return to_string(value);
    std::string text = value.digits();
    text.resize(static_cast<size_t>(digits), '0');
    return text.insert(1, digits > 1 ? 1 : 0, '.').append(exponent_text(value.exponent()));
}

template <class T>
std::string unpadded_text_of(const T& value, const format_spec& spec) {
    if constexpr (is_formatted_mean<T>) {
        return value.is_finite() ? detail::unpadded_text_of(value.value(), spec) : "inf";
    } else {
        if constexpr (takes_precision<T>) {
            if (spec.type != 0 || spec.precision.value >= 0) {
                constexpr i64 usual_precision = 6;
                const i64 precision = spec.precision.value < 0 ? usual_precision : spec.precision.value;
                scaled_ratio size = detail::scaled_ratio_of(value);
                std::string text(size.value.numerator.is_negative() ? 1 : 0, '-');
                if (size.value.numerator.is_negative())
                    size.value.numerator = -size.value.numerator;
                if (spec.type == 'f' || spec.type == 'F')
                    return text.append(with_places(size, precision));
                const bool is_scientific = spec.type == 'e' || spec.type == 'E';
                return text.append(with_digits(
                    size, is_scientific ? precision + 1 : larger<i64>(precision, 1), is_scientific));
            }
        }
        return detail::plain_text_of(value);
    }
}

/// Applies the case, the sign, the width and the alignment, which is to the right unless it is given.
inline std::string padded(std::string text, const format_spec& spec) {
    const bool is_finite = text != "inf";
    for (char& letter : text)
        if (spec.type >= 'A' && spec.type <= 'Z' && letter >= 'a' && letter <= 'z')
            letter = static_cast<char>(letter - 'a' + 'A');
    const bool has_sign = spec.sign != '-' || text.starts_with('-');
    text.insert(0, has_sign && !text.starts_with('-') ? 1 : 0, spec.sign);
    const auto missing =
        static_cast<size_t>(larger<i64>(spec.width.value - static_cast<i64>(text.size()), 0));
    if (spec.pads_with_zeros && spec.align == 0 && is_finite)
        return text.insert(has_sign ? 1 : 0, missing, '0');
    const size_t before = spec.align == '<' ? 0 : spec.align == '^' ? missing / 2 : missing;
    std::string result;
    for (size_t place = 0; place <= missing; ++place)
        result.append(place == before ? text.c_str() : spec.fill);
    return result;
}

} // namespace knightwalk::detail
