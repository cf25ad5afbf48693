// Floats in software, as rings for elimination. No value is negative, the exponent has 64 bits, and each
// operation has a relative error below 2^-precision().
#pragma once

#include <knightwalk/arithmetic/interval.hpp>
#include <knightwalk/engine/solve/costs.hpp>

namespace knightwalk::detail {

/// significand * 2^exponent.
struct long_float {
    bigint significand;
    i64 exponent = 0;
};

/// Wide floats of any precision.
struct long_floats {
    using value = long_float;

    i64 bits = 0;

    [[nodiscard]] i64 precision() const { return bits - 2; }

    [[nodiscard]] value narrowed(const long_float& a) const {
        const i64 excess = larger<i64>(a.significand.bits() - bits, 0);
        return {a.significand >> excess, a.exponent + excess};
    }

    [[nodiscard]] static long_float widened(const value& a) { return a; }
    [[nodiscard]] static value reduce_word(u64 word) { return {word, 0}; }
    [[nodiscard]] static bool is_zero(const value& a) { return a.significand.is_zero(); }

    [[nodiscard]] value add(const value& a, const value& b) const {
        if (is_zero(a) || is_zero(b))
            return is_zero(a) ? b : a;
        const i64 top = larger(a.exponent + a.significand.bits(), b.exponent + b.significand.bits());
        const i64 exponent = larger(top - bits, smaller(a.exponent, b.exponent));
        return {(a.significand << (a.exponent - exponent)) + (b.significand << (b.exponent - exponent)),
                exponent};
    }

    [[nodiscard]] value multiply(const value& a, const value& b) const {
        if (is_zero(a) || is_zero(b))
            return {};
        return narrowed({a.significand * b.significand, a.exponent + b.exponent});
    }

    [[nodiscard]] maybe<value> inverse(const value& a) const {
        if (is_zero(a))
            return nothing;
        const i64 shift = bits + a.significand.bits() - 1;
        return value{(bigint(1) << shift) / a.significand, -a.exponent - shift};
    }
};

/// With a significand of two words, whose top bit is set unless the value is 0.
struct short_floats {
    struct value {
        u64 low = 0;
        u64 high = 0;
        /// For 0, less than that of any other value.
        i64 exponent = -2 * endless_shift;
    };

    [[nodiscard]] static i64 precision() { return 124; }

    [[nodiscard]] static value narrowed(const long_float& a) {
        if (a.significand.is_zero())
            return {};
        const i64 excess = a.significand.bits() - 128;
        const bigint leading = a.significand >> excess;
        return {leading.limb(0), leading.limb(1), a.exponent + excess};
    }

    [[nodiscard]] static long_float widened(const value& a) {
        const u64 limbs[] = {a.low, a.high};
        return {bigint(limbs, 2), is_zero(a) ? 0 : a.exponent};
    }

    [[nodiscard]] static value reduce_word(u64 word) {
        const int shift = std::countl_zero(word);
        return word == 0 ? value{} : value{0, word << shift, -64 - shift};
    }

    [[nodiscard]] static bool is_zero(const value& a) { return a.high == 0; }

    [[nodiscard]] static value add(const value& a, const value& b) {
        const bool is_first = a.exponent >= b.exponent;
        const value& major = is_first ? a : b;
        const value& minor = is_first ? b : a;
        const i64 gap = major.exponent - minor.exponent;
        if (gap > 127)
            return major;
        const u128 term = joined(minor.high, minor.low) >> static_cast<int>(gap);
        const u128 sum = joined(major.high, major.low) + term;
        const u64 carry = sum < term ? 1 : 0;
        const u64 high = high_half(sum);
        return {static_cast<u64>(sum) >> carry | (high & carry) << 63, high >> carry | carry << 63,
                major.exponent + static_cast<i64>(carry)};
    }

    /// It leaves out less than 3 units of a product that is at least 2^126 of them.
    [[nodiscard]] static value multiply(const value& a, const value& b) {
        if (is_zero(a) || is_zero(b))
            return {};
        const u128 product =
            u128{a.high} * b.high + high_half(u128{a.high} * b.low) + high_half(u128{a.low} * b.high);
        const auto low = static_cast<u64>(product);
        const u64 shift = ~high_half(product) >> 63;
        return {low << shift, high_half(product) << shift | (low >> 63 & shift),
                a.exponent + b.exponent + 128 - static_cast<i64>(shift)};
    }

    [[nodiscard]] static maybe<value> inverse(const value& a) {
        if (is_zero(a))
            return nothing;
        u64 dividend[] = {max_u64, max_u64, max_u64, max_u64 >> 1};
        const u64 divisor[] = {a.low, a.high};
        u64 quotient[2]{};
        divide_limbs(dividend, divisor, 2, quotient, 2);
        return value{quotient[0], quotient[1], -a.exponent - 255};
    }
};

constexpr solve_cost::prices prices_for(const short_floats& /*ring*/) {
    return solve_cost::short_float_prices;
}

constexpr solve_cost::prices prices_for(const long_floats& ring) {
    return solve_cost::long_float_prices(real(ring.bits) / 64);
}

} // namespace knightwalk::detail
