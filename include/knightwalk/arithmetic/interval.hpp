// Proven bounds on values that are not negative. Every operation rounds outwards.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/support/maybe.hpp>

namespace knightwalk::detail {

/// A value from low * 2^exponent to high * 2^exponent. Exponents pass 2^63 after enough moves.
struct interval {
    bigint low;
    bigint high;
    bigint exponent;

    [[nodiscard]] constexpr bool is_exact() const { return low == high; }
};

/// A value between the bounds that a quotient of two intervals has. The divisor's low end is positive.
struct enclosure {
    interval dividend;
    interval divisor{1, 1, 0};
};

/// Stands for a shift without end: it leaves no bit of any integer, yet adding a length to it cannot
/// overflow.
inline constexpr i64 endless_shift = i64{1} << 60;

constexpr interval exactly(const bigint& value) {
    return {value, value, 0};
}

constexpr bigint shift_down_rounding_up(const bigint& value, i64 count) {
    return (value >> count) + (value.is_zero() || value.trailing_zeros() >= count ? 0 : 1);
}

constexpr bigint quotient_rounded_up(const bigint& dividend, const bigint& divisor) {
    const auto [quotient, remainder] = divide(dividend, divisor);
    return quotient + (remainder.is_zero() ? 0 : 1);
}

/// The same bounds, or wider, in units of 2^exponent.
constexpr interval rescaled(const interval& value, const bigint& exponent) {
    const i64 shift = (exponent - value.exponent).clamped(endless_shift);
    return {value.low >> shift, shift_down_rounding_up(value.high, shift), exponent};
}

constexpr interval shortened(interval value, i64 precision) {
    const i64 excess = value.high.bits() - precision;
    if (excess > 0)
        return rescaled(value, value.exponent + excess);
    return value;
}

/// An exponent at which both fit in about `precision` bits.
constexpr bigint common_exponent(const interval& a, const interval& b, i64 precision) {
    if (a.high.is_zero())
        return b.exponent;
    if (b.high.is_zero())
        return a.exponent;
    const bigint top = larger(a.exponent + a.high.bits(), b.exponent + b.high.bits());
    return larger(top - precision, smaller(a.exponent, b.exponent));
}

constexpr interval add(const interval& a, const interval& b, i64 precision) {
    const bigint exponent = common_exponent(a, b, precision);
    const interval x = rescaled(a, exponent);
    const interval y = rescaled(b, exponent);
    return {x.low + y.low, x.high + y.high, exponent};
}

/// The true difference must not be negative.
constexpr interval subtract(const interval& a, const interval& b, i64 precision) {
    const bigint exponent = common_exponent(a, b, precision);
    const interval x = rescaled(a, exponent);
    const interval y = rescaled(b, exponent);
    return {larger<bigint>(x.low - y.high, 0), x.high - y.low, exponent};
}

/// The smallest interval that holds both.
constexpr interval hull(const interval& a, const interval& b, i64 precision) {
    const bigint exponent = common_exponent(a, b, precision);
    const interval x = rescaled(a, exponent);
    const interval y = rescaled(b, exponent);
    return {smaller(x.low, y.low), larger(x.high, y.high), exponent};
}

/// Whether they may have a value in common, as far as `precision` bits can tell.
constexpr bool overlap(const interval& a, const interval& b, i64 precision) {
    const bigint exponent = common_exponent(a, b, precision);
    const interval x = rescaled(a, exponent);
    const interval y = rescaled(b, exponent);
    return x.low <= y.high && y.low <= x.high;
}

constexpr interval multiply(const interval& a, const interval& b, i64 precision) {
    return shortened({a.low * b.low, a.high * b.high, a.exponent + b.exponent}, precision);
}

/// The divisor's low end is positive.
constexpr interval divide(const interval& a, const interval& b, i64 precision) {
    const i64 shift = larger<i64>(precision + b.high.bits() - a.high.bits(), 0);
    return {(a.low << shift) / b.high, quotient_rounded_up(a.high << shift, b.low),
            a.exponent - b.exponent - shift};
}

/// Loses about as many bits of `precision` as the exponent has.
constexpr interval power(const interval& base, const bigint& exponent, i64 precision) {
    if (base.is_exact() && !base.low.is_zero() && base.low.bits() == base.low.trailing_zeros() + 1)
        return {1, 1, (base.exponent + base.low.trailing_zeros()) * exponent};
    interval result = exactly(1);
    for (i64 bit = exponent.bits() - 1; bit >= 0; --bit) {
        result = multiply(result, result, precision);
        if ((exponent.limb(static_cast<size_t>(bit / 64)) >> bit % 64 & 1) != 0)
            result = multiply(result, base, precision);
    }
    return result;
}

/// Bounds on a power with an exponent below 2^63 that are far tighter than `bits`.
constexpr interval bounds_of_power(const bigint& base, i64 exponent, i64 bits) {
    constexpr i64 spare_bits = 128;
    return power(exactly(base), exponent, bits + spare_bits);
}

/// 1 + base + base^2 + ..., to `terms` terms. It only adds, so a base near 1 does no harm.
constexpr interval geometric_sum(const interval& base, i64 terms, i64 precision) {
    interval sum;
    interval next = exactly(1);
    for (int bit = bit_length(static_cast<u64>(terms)) - 1; bit >= 0; --bit) {
        sum = add(sum, multiply(sum, next, precision), precision);
        next = multiply(next, next, precision);
        if ((terms >> bit & 1) != 0) {
            sum = add(sum, next, precision);
            next = multiply(next, base, precision);
        }
    }
    return sum;
}

/// Whether the bounds agree to `bits` leading bits.
constexpr bool is_narrow(const interval& value, i64 bits) {
    return value.is_exact() || (value.high - value.low).bits() + bits < value.low.bits();
}

/// How tight bounds have to be.
struct accuracy {
    i64 bits = 0;
    /// A value below 2^negligible needs no lower bound: it rounds to 0 whatever it is.
    maybe<i64> negligible;

    [[nodiscard]] constexpr bool is_met_by(const interval& value) const {
        return is_narrow(value, bits) || (negligible && value.exponent + value.high.bits() <= *negligible);
    }
};

} // namespace knightwalk::detail
