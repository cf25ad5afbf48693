// Numbers and text as they stand in C source. None of it depends on a locale.
#pragma once

#include <knightwalk/export/c_names.hpp>
#include <knightwalk/number/fixed.hpp>
#include <knightwalk/number/maybe_infinite.hpp>

#include <charconv>
#include <limits>

namespace knightwalk::detail {

/// How entries of the type T are written: their `type()` in C, and the `literal(entry)` of each.
template <class T>
struct c_spelling;

template <word_integer T>
struct c_spelling<T> {
    using number = T;

    static std::string type() {
        return (std::is_signed_v<T> ? "int" : "uint") + std::to_string(8 * sizeof(T)) + "_t";
    }

    static std::string literal(T entry) {
        if constexpr (std::is_signed_v<T>)
            // The digits of the lowest value alone would fit no signed type.
            return i64{entry} < -max_i64 ? "(-9223372036854775807 - 1)" : std::to_string(i64{entry});
        else
            return std::to_string(u64{entry}) + 'u';
    }
};

template <class T>
    requires std::same_as<T, float> || std::same_as<T, double>
struct c_spelling<T> {
    using number = T;

    static std::string type() { return std::same_as<T, float> ? "float" : "double"; }

    /// With enough digits for a compiler to arrive at the same bits.
    static std::string literal(T entry) {
        char digits[32]{};
        std::string text(digits,
                         std::to_chars(digits, digits + sizeof digits, entry, std::chars_format::general,
                                       std::numeric_limits<T>::max_digits10)
                             .ptr);
        if (text.find("nan") != text.npos)
            return "NAN";
        if (text.ends_with("inf"))
            return text == "inf" ? "INFINITY" : "-INFINITY";
        if (text.find_first_of(".e") == text.npos)
            text += ".0";
        return std::same_as<T, float> ? text + 'f' : text;
    }
};

template <int Bits>
struct c_spelling<fixed<Bits>> {
    using number = fixed<Bits>;
    using raw = c_spelling<typename number::raw_type>;

    static std::string type() { return raw::type(); }
    static std::string literal(number entry) { return raw::literal(entry.raw); }
};

template <class T>
concept must_be_a_float_a_double_a_fixed_or_a_built_in_integer = requires { typename c_spelling<T>::number; };

/// `macro` is INFINITY or NAN, which only a float can hold.
template <class T>
std::string c_literal_beyond_the_finite(std::string_view macro) {
    if (!std::floating_point<typename c_spelling<T>::number>)
        fail<number_range_error>((message() << macro << " does not fit in " << c_spelling<T>::type()).advise()
                                 << "export the answers as float or double");
    return std::string(macro);
}

template <must_be_a_float_a_double_a_fixed_or_a_built_in_integer T>
struct c_spelling<maybe_infinite<T>> : c_spelling<T> {
    static std::string literal(const maybe_infinite<T>& entry) {
        return entry.is_finite() ? c_spelling<T>::literal(entry.value())
                                 : c_literal_beyond_the_finite<T>("INFINITY");
    }
};

template <must_be_a_float_a_double_a_fixed_or_a_built_in_integer T>
struct c_spelling<std::optional<T>> : c_spelling<T> {
    static std::string literal(const std::optional<T>& entry) {
        return entry ? c_spelling<T>::literal(*entry) : c_literal_beyond_the_finite<T>("NAN");
    }
};

/// The entry that stands for certainty, if the type is `fixed`, and else 0.
template <class T>
inline constexpr u64 fixed_scale = 0;

template <int Bits>
inline constexpr u64 fixed_scale<fixed<Bits>> = largest_raw<fixed<Bits>>;

/// Writes in octal every byte that could end a C comment, nest one, or form a trigraph or an escape, and any
/// byte of `also`.
inline std::string with_octal_escapes(std::string_view text, std::string_view also = "") {
    std::string escaped;
    for (const char c : text) {
        if (c >= ' ' && c <= '~' && c != '*' && c != '?' && c != '\\' && also.find(c) == also.npos) {
            escaped += c;
        } else {
            escaped += '\\';
            for (const int shift : {6, 3, 0})
                escaped += static_cast<char>('0' + (static_cast<u8>(c) >> shift & 7));
        }
    }
    return escaped;
}

/// `word`, quoted for a shell so that it cannot end a C comment, nest one or form a trigraph.
inline std::string shell_word(const std::string& word) {
    if (!word.empty() && word.find_first_not_of(std::string(c_word_characters) + "-+=.,:/") == word.npos)
        return word;
    const auto needs_escape = [](char c) { return c < ' ' || c > '~' || c == '*' || c == '?' || c == '\''; };
    if (std::none_of(word.begin(), word.end(), needs_escape))
        return '\'' + word + '\'';
    return "$'" + with_octal_escapes(word, "'") + '\'';
}

inline std::string in_capitals(std::string name) {
    for (char& c : name)
        if (c >= 'a' && c <= 'z')
            c = static_cast<char>(c - 'a' + 'A');
    return name;
}

} // namespace knightwalk::detail
