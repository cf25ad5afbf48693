// The floating point in which rounded tables are solved. A value is one 128-bit integer, since a compiler
// pays for each operation and not for its width. No value is negative, and each operation rounds down.
#pragma once

#include <knightwalk/arithmetic/integer.hpp>

namespace knightwalk::detail {

/// This function is not constexpr, so the evaluation that calls it fails.
inline void value_must_be_within_the_range_of_packed_floats() {}

/// A value has its exponent e above its significand m, and is m 2^(e - unit_exponent). The highest bit of m
/// is set, unless the value is 0, which is all zeros. residues.hpp has the same operations, and their
/// contracts.
struct packed_floats {
    static constexpr int digits = 108;
    static constexpr u128 significand_mask = (u128{1} << digits) - 1;
    static constexpr int exponent_of_one = 1 << (127 - digits);
    static constexpr int unit_exponent = exponent_of_one + digits - 1;
    /// No operation, and no term of a sum, has a relative error above 2^-accurate_bits.
    static constexpr int accurate_bits = digits - 4;
    static constexpr i64 work_per_term = 30;

    static constexpr int exponent_of(u128 value) {
        return static_cast<int>(static_cast<u64>(value >> digits));
    }

    static constexpr u128 from(u64 word) { return normalised(word, unit_exponent); }

    static constexpr u128 from(const bigint& whole) {
        if (whole.size() <= 2)
            return normalised(joined(whole.limb(1), whole.limb(0)), unit_exponent);
        const i64 dropped = whole.bits() - 128;
        const bigint top = whole >> dropped;
        return normalised(joined(top.limb(1), top.limb(0)), unit_exponent + static_cast<int>(dropped));
    }

    /// The magnitude of the difference. Its error is relative to the larger value.
    static constexpr u128 distance(u128 a, u128 b) {
        if (a < b)
            return distance(b, a);
        const int gap = exponent_of(a) - exponent_of(b);
        return normalised((a & significand_mask) - (gap < 128 ? (b & significand_mask) >> gap : 0),
                          exponent_of(a));
    }

    static constexpr u128 reduced(u128 value) { return value; }
    static constexpr u128 add(u128 a, u128 b) { return add_term(a, b & significand_mask, exponent_of(b)); }

    static constexpr u128 multiply(u128 a, u128 b) {
        return normalised(
            (a >> half & half_mask) * (b >> half & half_mask) +
                (((a >> half & half_mask) * (b & half_mask) + (a & half_mask) * (b >> half & half_mask)) >>
                 half),
            static_cast<int>(static_cast<u64>((a >> digits) + (b >> digits))) + product_exponent);
    }

    static constexpr u128 divide(u128 value, u64 divisor) {
        // The dividend fills 128 bits, so only a long divisor would leave the quotient too short.
        constexpr u64 long_divisor = u64{1} << (127 - digits);
        return divisor >= long_divisor
                   ? multiply(value, inverse(from(divisor)))
                   : normalised((value << (128 - digits)) / divisor, exponent_of(value) - (128 - digits));
    }

    static constexpr u128 inverse(u128 value) {
        if (value == 0)
            return 0;
        const u128 top = value << (128 - digits);
        const u64 divisor[]{static_cast<u64>(top), high_half(top)};
        u64 rest[]{0, 0, 0, u64{1} << (digits - 65)}, quotient[2]{};
        divide_limbs(rest, divisor, 2, quotient, 2);
        return normalised(joined(quotient[1], quotient[0]), 2 * exponent_of_one - 1 - exponent_of(value));
    }

    /// The constant is a word or a bigint.
    static constexpr u128 weighted_sum(const auto& constant, const auto& x, const auto& rows, u32 row) {
        u128 sum = from(constant);
        for (u32 at = rows.first[row], end = rows.first[row + 1]; at != end; ++at)
            sum = add(sum, multiply(from(rows.weights[at]), x[rows.columns[at]]));
        return sum;
    }

    static constexpr u128 dot(u128 start, const auto& x, const auto& columns, const auto& values, u32 at,
                              u32 end) {
        for (; at != end; ++at)
            start = add(start, multiply(values[at], x[columns[at]]));
        return start;
    }

    /// Most of an elimination is spent here, so it spells out the product, and seldom makes a call.
    static constexpr void add_multiple(auto& x, u128 factor, const auto& columns, const auto& values, u32 at,
                                       u32 end) {
        if (factor == 0)
            return;
        const u128 high = factor >> half & half_mask, low = factor & half_mask;
        const int exponent = exponent_of(factor) + product_exponent;
        for (; at != end; ++at) {
            const u128 old = x[columns[at]], value = values[at], value_high = value >> half & half_mask,
                       term = high * value_high + ((high * (value & half_mask) + low * value_high) >> half);
            const int place = exponent + static_cast<int>(static_cast<u64>(value >> digits)),
                      gap = static_cast<int>(static_cast<u64>(old >> digits)) - place;
            // Mostly the sum has the exponent that it had.
            x[columns[at]] =
                static_cast<unsigned>(gap) < 128 && old + (term >> gap) <= (old | significand_mask)
                    ? old + (term >> gap)
                    : add_term(old, term, place);
        }
    }

private:
    static constexpr int half = digits / 2;
    static constexpr u128 half_mask = (u128{1} << half) - 1;
    /// What the exponent of a product has beyond the sum of its factors', if its significand is their upper
    /// half.
    static constexpr int product_exponent = digits - unit_exponent;
    /// Exponents stay so near that of 1 that a product's is still positive.
    static constexpr int widest_range = exponent_of_one / 2 - 2;

    /// whole * 2^(exponent - unit_exponent)
    static constexpr u128 normalised(u128 whole, int exponent) {
        if (whole == 0)
            return 0;
        const int excess = (whole > max_u64 ? 64 + bit_length(static_cast<u64>(whole >> 64))
                                            : bit_length(static_cast<u64>(whole))) -
                           digits;
        if (static_cast<unsigned>(exponent + excess - exponent_of_one + widest_range) > 2 * widest_range)
            value_must_be_within_the_range_of_packed_floats();
        return u128{static_cast<u64>(exponent + excess)} << digits |
               (excess < 0 ? whole << -excess : whole >> excess);
    }

    /// `term` is a significand that may lack its highest bit.
    static constexpr u128 add_term(u128 value, u128 term, int exponent) {
        const int gap = static_cast<int>(static_cast<u64>(value >> digits)) - exponent;
        return term == 0 ? value
               : gap >= 0
                   ? normalised((value & significand_mask) + (gap < 128 ? term >> gap : 0), exponent + gap)
                   : normalised(term + (gap > -128 ? (value & significand_mask) >> -gap : 0), exponent);
    }
};

} // namespace knightwalk::detail
