// One number type that stands for decimals and for every element type of a C export. The library's questions
// are compiled anew for each type that they are asked in, so this spares most of the time that they take.
#pragma once

#include "for_library.hpp"
#include "request.hpp"

#include <fmt/format.h>

#include <concepts>
#include <limits>
#include <string>

namespace cli {

/// The text of a value that was rounded once, to the type that `kind` named when the question was asked.
struct rounded_number {
    /// It is set before a question, as the precision of an `mpfr_float` is.
    static inline number_kind kind = number_kind::decimal;

    std::string text;

    /// The library negates only values that are positive.
    rounded_number operator-() const { return {'-' + text}; }

    /// Calls `use` with a value of the library's type for `kind`.
    template <class Use>
    static auto with_type(Use use) {
        switch (kind) {
        case number_kind::float32:
            return use(float{});
        case number_kind::float64:
            return use(double{});
        case number_kind::fixed8:
            return use(kw::fixed<8>{});
        case number_kind::fixed16:
            return use(kw::fixed<16>{});
        case number_kind::fixed32:
            return use(kw::fixed<32>{});
        case number_kind::fixed64:
            return use(kw::fixed<64>{});
        case number_kind::integer:
            return use(std::uint64_t{});
        default:
            return use(kw::decimal{});
        }
    }

    /// A float has enough digits for a compiler to arrive at the same bits.
    template <class T>
    static rounded_number of(const T& number) {
        if constexpr (std::same_as<T, kw::decimal>)
            return {to_string(number)};
        else if constexpr (std::floating_point<T>)
            return {fmt::format("{:.{}g}", number, std::numeric_limits<T>::max_digits10)};
        else if constexpr (std::integral<T>)
            return {std::to_string(number)};
        else
            return {std::to_string(number.raw)};
    }
};

} // namespace cli

/// The way to add a number type, from docs/internals.md. It passes the work on to the type for `kind`.
template <>
struct knightwalk::detail::number_traits<cli::rounded_number> : basic_number_traits<form::nearest> {
    static format format_for(const options& settings) {
        return cli::rounded_number::with_type(
            [&]<class T>(const T&) { return number_traits<T>::format_for(settings); });
    }

    static cli::rounded_number make(const rounded& value, const options& settings) {
        return cli::rounded_number::with_type([&]<class T>(const T&) {
            return cli::rounded_number::of(number_traits<T>::make(value, settings));
        });
    }
};
