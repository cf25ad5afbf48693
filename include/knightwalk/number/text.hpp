// Integers as decimal text, and back.
#pragma once

#include <knightwalk/arithmetic/integer.hpp>

#include <iosfwd>
#include <string>
#include <string_view>

namespace knightwalk::detail {

/// Writes the magnitude in decimal, so that it ends just before `end`. Returns where it begins.
template <class Storage>
constexpr char* write_digits(basic_integer<Storage> value, char* end) {
    do {
        u64 chunk = value.divide_by(10'000'000'000'000'000'000U);
        for (int least = value.is_zero() ? 1 : 19; least > 0 || chunk != 0; --least, chunk /= 10)
            *--end = static_cast<char>('0' + chunk % 10);
    } while (!value.is_zero());
    return end;
}

/// The magnitude, in decimal.
template <class Storage>
std::string digits_of(basic_integer<Storage> value) {
    std::string text(20 * value.size() + 1, '0');
    const char* const first = write_digits(std::move(value), text.data() + text.size());
    return text.substr(static_cast<size_t>(first - text.data()));
}

inline std::string signed_digits_of(const bigint& whole) {
    return std::string(whole.is_negative() ? 1 : 0, '-').append(digits_of(whole));
}

/// The integer that decimal digits spell.
inline bigint from_digits(std::string_view digits) {
    bigint whole;
    for (const char digit : digits)
        whole = bigint(digit - '0').add_product(whole, 10);
    return whole;
}

/// As printf writes a power of ten: e+05, e-400.
inline std::string exponent_text(i64 tens) {
    return std::string(tens < 0 ? "e-" : "e+")
        .append(magnitude(tens) < 10 ? 1 : 0, '0')
        .append(digits_of(bigint(tens)));
}

/// A base that lets a type with to_string() be written to a stream, without including <ostream>.
template <class Derived>
struct printable {
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                        const Derived& value) {
        return out << to_string(value);
    }
};

} // namespace knightwalk::detail
