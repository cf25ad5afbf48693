// Holds an answer of any number type against the exact value. Both become text that loses nothing,
// so a fraction must be in lowest terms and a float must have every bit right.
#pragma once

#include "support/catch.hpp"
#include "support/long_run.hpp"
#include "support/rounding.hpp"

// GMP's types come before the library and MPFR's after it: either order must work.
#include <knightwalk/knightwalk.hpp>

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/cpp_dec_float.hpp>
#include <boost/multiprecision/mpfr.hpp>

#include <cmath>
#include <concepts>
#include <limits>
#include <string>

namespace mp = boost::multiprecision;

namespace testing {

using exact = reference::rational;
using reference::mean;
using reference::power;
using reference::ratio;

template <class T>
concept binary_float = std::floating_point<T> || std::same_as<T, mp::cpp_bin_float_50> ||
                       std::same_as<T, mp::cpp_bin_float_100> || std::same_as<T, mp::mpfr_float>;

template <class T>
concept fixed_point = requires(T entry) { entry.raw; };

template <class T>
concept may_be_infinite = requires(T answer) { answer.is_finite(); };

template <binary_float T>
exact value_of(const T& number) {
    using std::frexp;
    int exponent = 0;
    T rest = frexp(number, &exponent);
    reference::integer mantissa;
    for (; rest != 0; exponent -= 16) {
        rest *= 65536;
        const int chunk = static_cast<int>(rest);
        mantissa = mantissa * 65536 + chunk;
        rest -= static_cast<T>(chunk);
    }
    return exact{mantissa} * power(2, exponent);
}

template <class T>
std::string text_of(const T& answer) {
    if constexpr (std::same_as<T, std::string>) {
        return answer;
    } else if constexpr (may_be_infinite<T>) {
        return answer.is_finite() ? text_of(answer.value()) : "inf";
    } else if constexpr (binary_float<T>) {
        using std::isfinite, std::signbit;
        if (!isfinite(answer))
            return "not finite";
        return signbit(answer) ? "-" + value_of(T(-answer)).str() : value_of(answer).str();
    } else if constexpr (std::same_as<T, mp::cpp_dec_float_50>) {
        return reference::round_decimal(reference::parse_decimal(answer.str(0, std::ios::scientific)), 50)
            .text();
    } else if constexpr (std::same_as<T, kw::decimal>) {
        const std::string sign = answer.is_negative() ? "-" : "";
        return sign +
               (answer.is_zero() ? "0" : reference::decimal_form{answer.digits(), answer.exponent()}.text());
    } else if constexpr (std::same_as<T, kw::residue>) {
        return std::to_string(answer.value()) + " mod " + std::to_string(answer.modulus());
    } else if constexpr (fixed_point<T>) {
        return std::to_string(answer.raw);
    } else if constexpr (std::integral<T>) {
        return std::to_string(answer);
    } else if constexpr (mp::is_number<T>::value) {
        return answer.str();
    } else {
        return to_string(answer);
    }
}

/// What text_of must give for the right answer of type T.
template <class T>
std::string text_for(const exact& value, const kw::options& options = {}) {
    using limits = std::numeric_limits<T>;
    constexpr std::int64_t no_subnormals = std::numeric_limits<std::int64_t>::min();
    if (value < 0 && !std::same_as<T, kw::residue>)
        return "-" + text_for<T>(-value, options);
    if constexpr (std::floating_point<T>) {
        return reference::round_binary(value, limits::digits, limits::min_exponent - limits::digits).str();
    } else if constexpr (std::same_as<T, mp::mpfr_float>) {
        return reference::round_binary(value, mpfr_get_prec(T{}.backend().data()), no_subnormals).str();
    } else if constexpr (binary_float<T>) {
        return reference::round_binary(value, limits::digits, no_subnormals).str();
    } else if constexpr (std::same_as<T, mp::cpp_dec_float_50>) {
        return reference::round_decimal(value, 50).text();
    } else if constexpr (std::same_as<T, kw::decimal>) {
        return reference::round_decimal(value, options.digits).text();
    } else if constexpr (std::same_as<T, kw::residue>) {
        const auto residue = reference::residue_of(value, options.modulus);
        return residue ? std::to_string(*residue) + " mod " + std::to_string(options.modulus) : "no inverse";
    } else if constexpr (fixed_point<T>) {
        return reference::nearest(value * exact{std::numeric_limits<decltype(T::raw)>::max()}).str();
    } else {
        return value.str();
    }
}

inline void expect_text(const char* question, const std::string& answer, const std::string& right) {
    INFO(question);
    REQUIRE(answer == right);
}

/// `answer` must be what its type makes of `right`, which is empty for an infinite mean.
template <class T>
void expect(const char* question, const T& answer, const mean& right, const kw::options& options = {}) {
    if constexpr (may_be_infinite<T>) {
        using finite = std::remove_cvref_t<decltype(answer.value())>;
        expect_text(question, text_of(answer), right ? text_for<finite>(*right, options) : "inf");
    } else {
        expect_text(question, text_of(answer), text_for<T>(right.value(), options));
    }
}

/// The answers' texts with a space between each two.
template <class Range>
std::string listed(const Range& answers) {
    std::string text;
    for (const auto& answer : answers)
        text += (text.empty() ? "" : " ") + text_of(answer);
    return text;
}

} // namespace testing
