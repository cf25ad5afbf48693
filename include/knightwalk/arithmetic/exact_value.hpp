// The exact numbers that a caller may give: as a weight, a reward or a level. And their sums.
#pragma once

#include <knightwalk/arithmetic/integer.hpp>
#include <knightwalk/support/errors.hpp>

#include <type_traits>

namespace knightwalk::detail {

/// Specialised for each such type. `of(value)` gives a `ratio`, which need not be in lowest terms.
template <class T>
struct exact_value {};

template <word_integer Whole>
struct exact_value<Whole> {
    static constexpr ratio of(Whole value) { return {value}; }
};

/// The 128-bit integers of GNU modes.
template <std::integral Whole>
    requires(sizeof(Whole) == 2 * sizeof(u64))
struct exact_value<Whole> {
    static constexpr ratio of(Whole value) {
        using bits = std::make_unsigned_t<Whole>;
        const bool is_negative = value < Whole{};
        const bits size = is_negative ? 0 - static_cast<bits>(value) : static_cast<bits>(value);
        const u64 limbs[] = {static_cast<u64>(size), static_cast<u64>(size >> 64)};
        return {bigint(limbs, 2, is_negative)};
    }
};

template <class T>
concept exact_number = requires { exact_value<T>::of; };

/// sum += term, or -= if `subtract`. The denominator becomes the least common multiple of the two, so a long
/// sum grows no more than it must, and the entries of a table's layer add with no gcd at all.
template <class Integer>
constexpr void add_to(basic_ratio<Integer>& sum, const basic_ratio<Integer>& term, bool subtract = false) {
    if (term.numerator.is_zero())
        return;
    if (sum.numerator.is_zero())
        sum.denominator = term.denominator;
    if (sum.denominator == term.denominator) {
        sum.numerator.add_product(term.numerator, 1, subtract);
        return;
    }
    const Integer common = gcd(sum.denominator, term.denominator);
    const Integer scale = term.denominator / common;
    sum.numerator = sum.numerator * scale;
    sum.numerator.add_product(term.numerator * (sum.denominator / common), 1, subtract);
    sum.denominator = sum.denominator * scale;
}

/// Writes a value as "-1/3". A part that is longer than a word is given by its length.
inline message& write_value(message& text, const ratio& value) {
    const auto write = [&](const bigint& whole) {
        text << (whole.is_negative() ? "-" : "");
        whole.size() > 1 ? text << "(a number of " << whole.bits() << " bits)" : text << whole.limb(0);
    };
    write(value.numerator);
    if (value.denominator != 1) {
        text << "/";
        write(value.denominator);
    }
    return text;
}

} // namespace knightwalk::detail
