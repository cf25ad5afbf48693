// The operators between two fractions, or a fraction and a built-in number.
#pragma once

#include <knightwalk/number/fraction_text.hpp>

namespace knightwalk {

template <std::size_t Bits>
class fraction;

namespace detail {

template <size_t Bits>
class computed_fraction;

/// Selects the constructor that takes a numerator and a denominator that are known to be valid.
struct from_parts {};

template <size_t Bits>
std::integral_constant<size_t, Bits> width_tag(const fraction<Bits>*);

/// A fraction of any width, or a class that is derived from one.
template <class T>
concept is_fraction = requires(const T* pointer) { detail::width_tag(pointer); };

template <class T>
concept fraction_operand = word_integer<T> || is_fraction<T>;

/// An integer counts as a fraction<64>.
template <fraction_operand T>
constexpr size_t width_of() {
    if constexpr (is_fraction<T>)
        return decltype(detail::width_tag(std::declval<const T*>()))::value;
    else
        return 64;
}

/// The numerator and the denominator as they are stored, which may not be in lowest terms.
template <class Integer, size_t Bits>
constexpr basic_ratio<Integer> ratio_of(const fraction<Bits>& value);

template <class Integer, word_integer Whole>
constexpr basic_ratio<Integer> ratio_of(Whole value) {
    return {value};
}

template <class A, class B, size_t Bits = width_of<A>() + width_of<B>() + 1>
constexpr computed_fraction<Bits> fraction_sum(const A& a, const B& b, bool subtract) {
    using whole = inline_integer<Bits>;
    basic_ratio<whole> sum = detail::ratio_of<whole>(a);
    add_to(sum, detail::ratio_of<whole>(b), subtract);
    return {from_parts{}, sum.numerator, sum.denominator};
}

template <class A, class B, size_t Bits = width_of<A>() + width_of<B>()>
constexpr computed_fraction<Bits> fraction_product(const A& a, const B& b, bool divide) {
    using whole = inline_integer<Bits>;
    const basic_ratio<whole> left = detail::ratio_of<whole>(a);
    basic_ratio<whole> right = detail::ratio_of<whole>(b);
    if (divide)
        right = quotient_of(right.denominator, right.numerator);
    return {from_parts{}, left.numerator * right.numerator, left.denominator * right.denominator};
}

/// A base of every fraction. Its friends are found only where an operand is a fraction, so that they cost
/// other expressions nothing.
struct fraction_operators {
    /// Exact, on fractions and built-in integers, which count as 64 bits. The result is as wide as both
    /// operands together, and a bit more for + and -, so it cannot overflow. Division by 0 is an input_error.
    template <fraction_operand A, fraction_operand B>
    [[nodiscard]] friend constexpr auto operator+(const A& a, const B& b) {
        return detail::fraction_sum(a, b, false);
    }

    template <fraction_operand A, fraction_operand B>
    [[nodiscard]] friend constexpr auto operator-(const A& a, const B& b) {
        return detail::fraction_sum(a, b, true);
    }

    template <fraction_operand A, fraction_operand B>
    [[nodiscard]] friend constexpr auto operator*(const A& a, const B& b) {
        return detail::fraction_product(a, b, false);
    }

    template <fraction_operand A, fraction_operand B>
    [[nodiscard]] friend constexpr auto operator/(const A& a, const B& b) {
        return detail::fraction_product(a, b, true);
    }

    /// Compares exactly, whatever the widths.
    template <fraction_operand A, fraction_operand B>
    friend constexpr std::strong_ordering operator<=>(const A& a, const B& b) {
        using whole = inline_integer<width_of<A>() + width_of<B>()>;
        return detail::compare(detail::ratio_of<whole>(a), detail::ratio_of<whole>(b));
    }

    template <fraction_operand A, fraction_operand B>
    friend constexpr bool operator==(const A& a, const B& b) {
        return std::is_eq(a <=> b);
    }

    /// Compares with the float's exact value, so that 1/10 < 0.1. NaN is unordered.
    template <is_fraction A, binary_float Float>
    friend constexpr std::partial_ordering operator<=>(const A& a, const Float& b) {
        return detail::compare(detail::ratio_of<inline_integer<width_of<A>() + 128>>(a), b);
    }

    template <is_fraction A, binary_float Float>
    friend constexpr bool operator==(const A& a, const Float& b) {
        return std::is_eq(a <=> b);
    }
};

} // namespace detail
} // namespace knightwalk
