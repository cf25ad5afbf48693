// Reading and writing fractions, with no heap.
#pragma once

#include <knightwalk/number/fraction_arithmetic.hpp>
#include <knightwalk/number/text.hpp>

namespace knightwalk::detail {

[[noreturn]] inline void fraction_must_be_an_integer_a_decimal_or_digits_slash_digits(std::string_view text) {
    reject(message() << "a fraction must be written as 3, -0.125 or 1/16 is, not as \"" << text << "\"");
}

[[noreturn]] inline void fraction_must_fit_its_width(size_t width) {
    message why;
    why << "the numerator or denominator is too large for a fraction of " << width << " bits";
    fail<number_range_error>(why.advise() << "ask for a wider one");
}

/// Reads the text of a fraction<Bits>, which may not be in lowest terms.
template <size_t Bits>
class fraction_reader {
    /// A decimal whose value fits has at most `Bits` places before its trailing zeros, and each place takes
    /// under 4 bits.
    static constexpr size_t room = 4 * Bits;
    using whole = inline_integer<room>;

public:
    static constexpr basic_ratio<whole> read(std::string_view text) {
        const bool is_negative = text.starts_with('-');
        std::string_view before = text.substr(is_negative || text.starts_with('+') ? 1 : 0);
        std::string_view after;
        const size_t digits = count_digits(before);
        const bool has_slash = digits < before.size() && before[digits] == '/';
        if (has_slash || (digits < before.size() && before[digits] == '.')) {
            after = before.substr(digits + 1);
            before = before.substr(0, digits);
        }
        const bool lacks_digits =
            has_slash ? before.empty() || after.empty() : before.empty() && after.empty();
        if (lacks_digits || digits != before.size() || count_digits(after) != after.size())
            fraction_must_be_an_integer_a_decimal_or_digits_slash_digits(text);

        basic_ratio<whole> value{with_digits(0, before)};
        if (has_slash) {
            value.denominator = with_digits(0, after);
        } else {
            while (after.ends_with('0'))
                after.remove_suffix(1);
            value.numerator = with_digits(value.numerator, after);
            for (size_t place = 0; place < after.size(); ++place)
                value.denominator = with_digits(value.denominator, "0");
        }
        return quotient_of(is_negative ? -value.numerator : value.numerator, value.denominator);
    }

private:
    /// The number of digits with which `text` begins.
    static constexpr size_t count_digits(std::string_view text) {
        size_t count = 0;
        while (count < text.size() && text[count] >= '0' && text[count] <= '9')
            ++count;
        return count;
    }

    /// `value` with `digits` written after it.
    static constexpr whole with_digits(whole value, std::string_view digits) {
        for (const char digit : digits) {
            value = whole(digit - '0').add_product(value, 10);
            if (value.bits() > static_cast<i64>(room))
                fraction_must_fit_its_width(Bits);
        }
        return value;
    }
};

/// The text of a fraction<Bits> in lowest terms: "-1/16", or "3" for a whole number.
template <size_t Bits>
struct fraction_text {
    /// A digit holds more than 3 bits.
    static constexpr size_t capacity = 2 * (Bits / 3 + 2);

    constexpr explicit fraction_text(basic_ratio<inline_integer<Bits>> value) {
        reduce(value);
        char written[capacity]{};
        char* at = written + capacity;
        if (value.denominator != 1) {
            at = write_digits(value.denominator, at);
            *--at = '/';
        }
        at = write_digits(value.numerator, at);
        if (value.numerator.is_negative())
            *--at = '-';
        while (at != written + capacity)
            letters[size++] = *at++;
    }

    [[nodiscard]] constexpr std::string_view view() const { return {letters, size}; }

    // These are public so that the text can be a template's argument.
    char letters[capacity]{};
    size_t size = 0;
};

} // namespace knightwalk::detail
