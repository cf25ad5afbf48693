// Arithmetic on a fraction's two integers. The caller picks an integer type with room for the result.
#pragma once

#include <knightwalk/arithmetic/exact_value.hpp>
#include <knightwalk/number/traits.hpp>

namespace knightwalk::detail {

[[noreturn]] inline void fraction_must_not_divide_by_zero() {
    reject(message() << "division by zero: a fraction's denominator or divisor must not be 0");
}

/// dividend / divisor, with the sign on the numerator. Not reduced.
template <class Integer>
constexpr basic_ratio<Integer> quotient_of(const Integer& dividend, const Integer& divisor) {
    if (divisor.is_zero())
        fraction_must_not_divide_by_zero();
    if (divisor.is_negative())
        return {-dividend, -divisor};
    return {dividend, divisor};
}

template <class Integer>
constexpr void reduce(basic_ratio<Integer>& value) {
    if (const Integer common = gcd(value.numerator, value.denominator); common != 1)
        value = {value.numerator / common, value.denominator / common};
}

template <class Integer>
constexpr std::strong_ordering compare(const basic_ratio<Integer>& a, const basic_ratio<Integer>& b) {
    if (a.denominator == b.denominator)
        return a.numerator <=> b.numerator;
    return a.numerator * b.denominator <=> b.numerator * a.denominator;
}

/// A float in one of IEEE 754's binary formats, or in x87's.
template <class T>
concept binary_float =
    standard_float<T> && (std::numeric_limits<T>::digits == 24 || std::numeric_limits<T>::digits == 53 ||
                          std::numeric_limits<T>::digits == 64 || std::numeric_limits<T>::digits == 113);

/// A float as significand * 2^exponent. It is read from the bits, since -ffast-math would take a subnormal
/// for 0 and assume that nothing is infinite or NaN. Clang assumes it of any float passed by value, too.
template <binary_float Float, class Integer>
struct float_parts {
    Integer significand;
    i64 exponent = 0;
    bool is_infinite = false;
    bool is_nan = false;

    constexpr explicit float_parts(const Float& value) {
        using limits = std::numeric_limits<Float>;
        constexpr int trailing_bits = limits::digits - 1;
        // Only x87's format stores the leading bit.
        constexpr int exponent_at = limits::digits == 64 ? 64 : trailing_bits;
        constexpr int sign_at = exponent_at + bit_length(limits::max_exponent);
        constexpr u64 top_exponent = 2 * limits::max_exponent - 1;

        struct representation {
            unsigned char bytes[sizeof(Float)];
        };
        const auto stored = std::bit_cast<representation>(value);
        u128 bits = 0;
        for (size_t i = sign_at / 8 + 1; i-- > 0;)
            bits =
                bits << 8 | stored.bytes[std::endian::native == std::endian::big ? sizeof(Float) - 1 - i : i];

        const u64 biased = static_cast<u64>(bits >> exponent_at) & top_exponent;
        const u128 trailing = bits - (bits >> trailing_bits << trailing_bits);
        const u128 whole = trailing | u128{biased == 0 ? 0U : 1U} << trailing_bits;
        const u64 limbs[]{static_cast<u64>(whole), high_half(whole)};
        significand = Integer(limbs, 2, (bits >> sign_at) != 0);
        exponent = least_exponent_of<Float> + static_cast<i64>(larger<u64>(biased, 1)) - 1;
        is_infinite = biased == top_exponent && trailing == 0;
        is_nan = biased == top_exponent && trailing != 0;
    }
};

/// Compares exactly. `Integer` must have room for 128 bits more than `a` takes.
template <class Integer, binary_float Float>
constexpr std::partial_ordering compare(const basic_ratio<Integer>& a, const Float& b) {
    const float_parts<Float, Integer> parts(b);
    if (parts.is_nan)
        return std::partial_ordering::unordered;
    if (parts.is_infinite)
        return Integer() <=> parts.significand;
    const Integer scaled = parts.significand * a.denominator;
    // Once a shift makes one side the longer, the order is settled, so no shift goes further.
    const i64 gap = a.numerator.bits() - scaled.bits();
    if (parts.exponent < 0)
        return a.numerator << smaller(-parts.exponent, larger<i64>(1 - gap, 0)) <=> scaled;
    return a.numerator <=> scaled << smaller(parts.exponent, larger<i64>(1 + gap, 0));
}

} // namespace knightwalk::detail
