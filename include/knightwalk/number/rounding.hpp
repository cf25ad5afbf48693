// Rounding once, to nearest with ties to even, in integers.
#pragma once

#include <knightwalk/arithmetic/interval.hpp>

namespace knightwalk::detail {

/// The values that a number type can hold.
struct format {
    enum class kind {
        binary,  ///< significand * 2^exponent, with `digits` bits
        decimal, ///< significand * 10^exponent, with `digits` digits
        fixed,   ///< significand / (2^digits - 1)
    };

    kind radix = kind::binary;
    i64 digits = 0;
    /// For a binary format with subnormals: the exponent of the smallest.
    maybe<i64> least_exponent{};

    /// Bounds that are this many bits tighter than the format fail to decide the rounding of only one value
    /// in 10^12, apart from values on or extremely near a tie.
    static constexpr i64 spare_bits = 40;

    /// How tight bounds have to be before they are worth rounding.
    [[nodiscard]] constexpr accuracy needed() const {
        if (radix == kind::decimal)
            return {digits * 10 / 3 + 1 + spare_bits, nothing};
        if (radix == kind::fixed)
            return {digits + spare_bits, -digits - 2};
        return {digits + spare_bits, least_exponent ? maybe<i64>(*least_exponent - 2) : nothing};
    }
};

template <class Integer, class Exponent>
struct basic_rounded {
    Integer significand{};
    /// The power of 2 or of 10 that the significand is multiplied by. It is 0 if the value is.
    Exponent exponent{};

    friend constexpr bool operator==(const basic_rounded&, const basic_rounded&) = default;
};

using rounded = basic_rounded<bigint, bigint>;

/// Whether to round the value itself, or one infinitesimally below or above it. They differ only on a tie.
enum class nudge { down, none, up };

/// The integer nearest to dividend / divisor * 2^shift.
template <class Integer>
constexpr Integer nearest_integer(const Integer& dividend, const Integer& divisor, i64 shift, nudge side) {
    if (dividend.is_zero() || dividend.bits() - divisor.bits() + shift < -2)
        return {};
    // Twice the value, rounded down, ends in the bit that is worth a half.
    Integer twice;
    bool is_whole = false;
    if (divisor.bits() == 1) {
        twice = dividend << (shift + 1);
        is_whole = dividend.trailing_zeros() + shift + 1 >= 0;
    } else {
        auto [quotient, remainder] =
            divide(dividend << larger<i64>(shift + 1, 0), divisor << larger<i64>(-shift - 1, 0));
        twice = std::move(quotient);
        is_whole = remainder.is_zero();
    }
    const bool tie_goes_up = side == nudge::none ? (twice.limb(0) & 2) != 0 : side == nudge::up;
    if (!is_whole || tie_goes_up)
        twice += 1;
    return twice >> 1;
}

/// dividend / divisor, rounded to `digits` bits with an exponent of at least `least_exponent`. No
/// intermediate value is more than digits + 3 bits longer than the longer argument.
template <class Integer>
constexpr basic_rounded<Integer, i64> round_to_bits(const Integer& dividend, const Integer& divisor,
                                                    i64 digits, i64 least_exponent,
                                                    nudge side = nudge::none) {
    const i64 gap = dividend.bits() - divisor.bits();
    const bool reaches_gap =
        divisor.bits() == 1 || dividend << larger<i64>(-gap, 0) >= divisor << larger<i64>(gap, 0);
    const i64 exponent = larger(gap + (reaches_gap ? 1 : 0) - digits, least_exponent);
    const Integer significand = nearest_integer(dividend, divisor, -exponent, side);
    if (significand.is_zero())
        return {};
    if (significand.bits() > digits)
        return {significand >> 1, exponent + 1};
    return {significand, exponent};
}

/// Rounds to `digits` decimal digits a positive quotient whose exponent of ten is not far from 0.
constexpr rounded round_to_digits(bigint dividend, bigint divisor, i64 digits, nudge side) {
    const bigint least = power(bigint(10), static_cast<u64>(digits - 1));
    i64 exponent = 0;
    const bigint beyond = least * 10;
    for (; dividend < divisor * least; --exponent)
        dividend = dividend * 10;
    for (; dividend >= divisor * beyond; ++exponent)
        divisor = divisor * 10;
    const bigint significand = nearest_integer(dividend, divisor, 0, side);
    if (significand == beyond)
        return {least, exponent + 1};
    return {significand, exponent};
}

/// The same value times 10^tens. It stays exact where the power is about as short as the value.
constexpr enclosure times_power_of_ten(enclosure value, const bigint& tens, i64 precision) {
    interval& scaled = tens.is_negative() ? value.divisor : value.dividend;
    const interval fives = power(exactly(5), tens * (tens.is_negative() ? -1 : 1), precision + tens.bits());
    scaled = {scaled.low * fives.low, scaled.high * fives.high, scaled.exponent + fives.exponent};
    value.dividend.exponent += tens;
    return value;
}

/// Rounds each end of the bounds, and returns the result if they agree.
constexpr maybe<rounded> round_bounds(enclosure value, const format& target, nudge low_side = nudge::none,
                                      nudge high_side = nudge::none) {
    if (value.dividend.high.is_zero())
        return rounded{};
    bigint tens;
    if (target.radix == format::kind::decimal) {
        if (!is_narrow(value.dividend, 2))
            return nothing;
        constexpr u64 log10_of_2 = 0x4d104d427de7fbcc; // times 2^64
        const i64 upper = value.dividend.high.bits();
        const i64 lower = value.divisor.high.bits();
        const bigint bits = value.dividend.exponent - value.divisor.exponent + (upper - lower);
        tens = target.digits - 1 - (bits * log10_of_2 >> 64);
        value = times_power_of_ten(std::move(value), tens, upper + lower + 4 * target.digits + 64);
    }

    const bigint exponent = value.dividend.exponent - value.divisor.exponent;
    const i64 shift = exponent.clamped(endless_shift);
    const auto round_end = [&](const bigint& dividend, const bigint& divisor, nudge side) -> rounded {
        if (target.radix == format::kind::fixed)
            return {nearest_integer((dividend << target.digits) - dividend, divisor, shift, side), 0};
        if (target.radix == format::kind::decimal) {
            const rounded scaled = round_to_digits(dividend << larger<i64>(shift, 0),
                                                   divisor << larger<i64>(-shift, 0), target.digits, side);
            return {scaled.significand, scaled.exponent - tens};
        }
        auto [significand, offset] =
            round_to_bits(dividend, divisor, target.digits,
                          target.least_exponent ? *target.least_exponent - shift : -endless_shift, side);
        if (significand.is_zero())
            return {};
        return {std::move(significand), exponent + offset};
    };
    rounded high = round_end(value.dividend.high, value.divisor.low, high_side);
    const bool is_one_value = value.dividend.is_exact() && value.divisor.is_exact() && low_side == high_side;
    if (!is_one_value && round_end(value.dividend.low, value.divisor.high, low_side) != high)
        return nothing;
    return high;
}

constexpr rounded round_exact(const ratio& value, const format& target, nudge side = nudge::none) {
    if (target.radix == format::kind::binary && !value.numerator.is_zero()) {
        auto [significand, exponent] = round_to_bits(value.numerator, value.denominator, target.digits,
                                                     target.least_exponent.value_or(-endless_shift), side);
        return {std::move(significand), exponent};
    }
    return *round_bounds({exactly(value.numerator), exactly(value.denominator)}, target, side, side);
}

/// Bounds on a value that has been rounded in binary: within half a unit in its last place. 0 is exact.
constexpr interval bounds_of(const rounded& value) {
    if (value.significand.is_zero())
        return {};
    return {value.significand * 2 - 1, value.significand * 2 + 1, value.exponent - 1};
}

} // namespace knightwalk::detail
