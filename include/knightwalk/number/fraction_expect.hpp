// A check of two constants that shows their digits in the compiler's message when it fails.
//
//     static_assert(kw::expect_equal<kw::knight_fraction<3, 2, 0, 0>, kw::fraction{1, 16}>);
#pragma once

#include <knightwalk/number/fraction.hpp>

namespace knightwalk {

// These only carry digits into a message, and are outside `detail` to keep it short. The digits are integers,
// because that is all that every compiler prints in full and in decimal.
namespace shown {

template <std::int64_t... Digits>
struct digits;

template <class Numerator, class Denominator>
struct over;

template <class Actual, class Expected>
struct not_equal;

} // namespace shown

namespace detail {

/// A fraction as a template's argument.
template <size_t Bits>
struct fraction_argument {
    // Clang 14 would not convert a template's argument to its base class.
    template <is_fraction Fraction>
    constexpr fraction_argument(const Fraction& value)
        : text(detail::ratio_of<inline_integer<Bits>>(value)) {}

    fraction_text<Bits> text;
};

template <size_t Bits>
fraction_argument(const fraction<Bits>&) -> fraction_argument<Bits>;

/// The first digits of a text as one integer, with the sign if there is one. A leading 0 is a group of its
/// own, since an integer would not print it.
struct digit_group {
    i64 value = 0;
    size_t length = 0;

    constexpr explicit digit_group(std::string_view text) {
        const bool is_negative = text[0] == '-';
        length = is_negative ? 1 : 0;
        do
            value = 10 * value + (text[length++] - '0');
        while (value != 0 && length < 18 && length < text.size() && text[length] != '/');
        value = is_negative ? -value : value;
    }
};

/// Returns a null pointer to the type that shows Value's text from position At on, after the groups in Seen.
template <auto Value, size_t At = 0, i64... Seen>
constexpr auto* shown_from() {
    constexpr std::string_view rest = Value.text.view().substr(At);
    if constexpr (rest.empty()) {
        return static_cast<shown::digits<Seen...>*>(nullptr);
    } else if constexpr (rest[0] == '/') {
        using below = std::remove_pointer_t<decltype(shown_from<Value, At + 1>())>;
        return static_cast<shown::over<shown::digits<Seen...>, below>*>(nullptr);
    } else {
        constexpr digit_group next(rest);
        return shown_from<Value, At + next.length, Seen..., next.value>();
    }
}

template <auto Value>
using shown_as = std::remove_pointer_t<decltype(shown_from<Value>())>;

template <auto Actual, auto Expected>
constexpr bool equal_or_shown() {
    if constexpr (Actual.text.view() != Expected.text.view())
        static_assert(sizeof(shown::not_equal<shown_as<Actual>, shown_as<Expected>>) == 0);
    return true;
}

} // namespace detail

/// True if two fractions are equal. Otherwise it does not compile, and the error has both values.
template <detail::fraction_argument Actual, detail::fraction_argument Expected>
inline constexpr bool expect_equal = detail::equal_or_shown<Actual, Expected>();

} // namespace knightwalk
