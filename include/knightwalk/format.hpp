// Formatters for the library's values: for std::format if the standard library has it, and for fmt if that is
// installed. A precision, as in {:.6f}, gives the exact value rounded once.
//
//     assert(fmt::format("{:.3f}", kw::fraction{2, 3}) == "0.667");
#pragma once

#include <knightwalk/core.hpp>
#include <knightwalk/text/formatters.hpp>

#include <version>

// libc++ had std::format for some releases before it defined __cpp_lib_format.
#if defined(__cpp_lib_format) || (defined(_LIBCPP_VERSION) && _LIBCPP_VERSION >= 170000)
#include <format>

template <knightwalk::detail::formatted_value Value>
struct std::formatter<Value, char> : knightwalk::detail::value_formatter<Value, std::format_error> {};

template <class Value>
struct std::formatter<knightwalk::grid<Value>, char>
    : knightwalk::detail::grid_formatter<Value, std::formatter<Value, char>> {};
#endif

#if __has_include(<fmt/format.h>)
#include <fmt/format.h>

FMT_BEGIN_NAMESPACE

template <knightwalk::detail::formatted_value Value>
struct formatter<Value, char> : knightwalk::detail::value_formatter<Value, format_error> {};

template <class Value>
struct formatter<knightwalk::grid<Value>, char>
    : knightwalk::detail::grid_formatter<Value, formatter<Value, char>> {};

// Otherwise fmt/ranges.h would offer a second formatter for a grid.
template <class, class>
struct is_range;

template <class Value>
struct is_range<knightwalk::grid<Value>, char> : std::false_type {};

FMT_END_NAMESPACE
#endif
