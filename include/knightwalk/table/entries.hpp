// A table's rounded entries, from its exact counts.
#pragma once

#include <knightwalk/number/fixed.hpp>
#include <knightwalk/table/shape.hpp>

namespace knightwalk::detail {

/// The leading 97 bits of a column of digits, and its length in bits.
struct leading_bits {
    static constexpr i64 most = 2 * digit_bits + 1;

    u128 value = 0;
    i64 length = 0;

    constexpr leading_bits(const u64* column, size_t digits) {
        while (digits > 0 && column[digits - 1] == 0)
            --digits;
        if (digits == 0)
            return;
        const int top = bit_length(column[digits - 1]);
        value = (u128{column[digits - 1]} << digit_bits | (digits > 1 ? column[digits - 2] : 0))
                    << (digit_bits + 1 - top) |
                (digits > 2 ? column[digits - 3] >> (top - 1) : 0);
        length = static_cast<i64>(digits - 1) * digit_bits + top;
    }
};

/// Rounds counts over one denominator. The general rounding takes over a thousand statements, so this first
/// tries the product of a count's leading bits and the denominator's reciprocal. That has 95 bits or more,
/// is off by less than `doubt`, and is seldom that near a tie.
template <class Entry>
class entry_rounder {
    using traits = number_traits<Entry>;

public:
    /// What one entry takes, on average.
    static constexpr size_t statements =
        (std::floating_point<Entry> ? 110 : 170) + static_cast<size_t>(4 * wide_statements);

    constexpr entry_rounder(const u64* denominator, size_t digits)
        : denominator_(denominator), digits_(digits) {
        const leading_bits below(denominator, digits);
        const bool leads_with_one_bit = below.value == u128{1} << 2 * digit_bits;
        const u128 reciprocal =
            leads_with_one_bit ? u128{scale} << (2 * digit_bits - scale_bits) : reciprocal_of(below.value);
        reciprocal_high_ = static_cast<u64>(reciprocal >> digit_bits);
        reciprocal_low_ = static_cast<u64>(reciprocal) & digit_mask;
        exponent_ = scale_bits - below.length - 2 * digit_bits;
        is_exact_ = std::floating_point<Entry> && leads_with_one_bit;
        for (i64 index = 0; is_exact_ && (index + 1) * digit_bits < below.length; ++index)
            is_exact_ = denominator[index] == 0;
    }

    constexpr Entry operator()(const u64* count) const {
        const leading_bits above(count, digits_);
        if (above.length == 0)
            return {};
        const u128 high = above.value >> digit_bits;
        const u128 low = static_cast<u64>(above.value) & digit_mask;
        const u128 product =
            high * reciprocal_high_ + ((high * reciprocal_low_ + low * reciprocal_high_) >> digit_bits);
        const i64 exponent = exponent_ + above.length;
        const i64 dropped =
            is_fixed ? -exponent
                     : larger(64 + bit_length(high_half(product)) - target.digits, least_exponent - exponent);
        if (dropped > 98)
            return {};
        const u128 raised = product + (u128{1} << static_cast<int>(dropped - 1));
        u128 significand = (raised + doubt) >> static_cast<int>(dropped);
        if ((raised - doubt) >> static_cast<int>(dropped) != significand || high_half(significand) != 0) {
            // Over a power of 2, half of a layer can lie exactly on ties.
            if (!is_exact_ || above.length > leading_bits::most ||
                raised != significand << static_cast<int>(dropped))
                return the_long_way(count);
            significand = significand >> 1 << 1;
        }
        if constexpr (std::floating_point<Entry>)
            return make_float<Entry>(significand, exponent + dropped);
        else
            return traits::make({static_cast<u64>(significand), exponent + dropped}, {});
    }

private:
    static constexpr format target = traits::format_for({});
    static constexpr bool is_fixed = target.radix == format::kind::fixed;
    static constexpr i64 least_exponent = target.least_exponent.value_or(0);
    static constexpr int scale_bits = is_fixed ? static_cast<int>(target.digits) : 0;
    static constexpr u64 scale = is_fixed ? max_u64 >> (64 - target.digits) : 1;
    /// Cutting the count costs under 1, the reciprocal under 2, and the product's low parts under 2.
    static constexpr u64 doubt = 8;

    static constexpr u128 reciprocal_of(u128 leading) {
        const bigint divisor = (bigint(high_half(leading)) << 64) + static_cast<u64>(leading);
        const bigint quotient = (bigint(scale) << (4 * digit_bits - scale_bits)) / divisor;
        return joined(quotient.limb(1), quotient.limb(0));
    }

    constexpr Entry the_long_way(const u64* count) const {
        return traits::make(
            round_exact({integer_at(count, digits_), integer_at(denominator_, digits_)}, target), {});
    }

    const u64* denominator_;
    size_t digits_;
    /// An entry is about leading bits * reciprocal / 2^96 * 2^(exponent_ + the count's length).
    u64 reciprocal_high_ = 0;
    u64 reciprocal_low_ = 0;
    i64 exponent_ = 0;
    /// Whether the reciprocal has lost nothing.
    bool is_exact_ = false;
};

template <class Entry>
constexpr void write_entries(const table_shape& shape, const u64* layers, size_t move, size_t count,
                             Entry* out) {
    for (; count > 0; --count, ++move) {
        const entry_rounder<Entry> round(layers, shape.digits_after(move));
        layers += shape.digits;
        for (size_t state = shape.first_state; state < shape.states; ++state, layers += shape.digits)
            *out++ = round(layers);
    }
}

} // namespace knightwalk::detail
