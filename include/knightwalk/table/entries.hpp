// A table's rounded entries, from its exact counts.
#pragma once

#include <knightwalk/number/fixed.hpp>
#include <knightwalk/table/shape.hpp>

namespace knightwalk::detail {

/// The leading 64 bits of a column of digits, and its length in bits.
struct leading_word {
    u64 word = 0;
    i64 bits = 0;

    constexpr leading_word(const u64* column, size_t digits) {
        while (digits > 0 && column[digits - 1] == 0)
            --digits;
        if (digits == 0)
            return;
        const int top = bit_count(column[digits - 1]);
        const u128 upper = (u128{column[digits - 1]} << digit_bits | (digits > 1 ? column[digits - 2] : 0))
                               << 16 |
                           (digits > 2 ? column[digits - 3] >> (digit_bits - 16) : 0);
        word = static_cast<u64>(upper >> top);
        bits = static_cast<i64>(digits - 1) * digit_bits + top;
    }
};

/// Rounds counts over one denominator. The general rounding takes hundreds of statements, so this first
/// tries the quotient of the leading words, which is off by less than 4 and seldom that near a tie.
template <class Entry>
class entry_rounder {
    using traits = number_traits<Entry>;

public:
    /// What one entry takes, on average. Entries of 64 bits always take the long way.
    static constexpr size_t statements = traits::format_for({}).digits < 64 ? 110 : 1300;

    constexpr entry_rounder(const u64* denominator, size_t digits)
        : denominator_(denominator), digits_(digits), below_(denominator, digits) {}

    constexpr Entry operator()(const u64* count) const {
        const leading_word above(count, digits_);
        if (above.bits == 0)
            return {};
        const auto quotient = static_cast<u64>((u128{above.word} << 63) / below_.word);
        const i64 exponent = above.bits - below_.bits - 63;
        const i64 dropped =
            is_fixed ? -exponent : larger(bit_count(quotient) - target.digits, least_exponent - exponent);
        if (dropped > 65 + (is_fixed ? target.digits : 0))
            return {};
        if (dropped < 8 || target.digits == 64)
            return the_long_way(count);
        const u128 half = u128{1} << static_cast<int>(dropped - 1);
        const u128 scaled = u128{quotient} * scale + half;
        const u128 doubt = u128{4} * scale;
        const u128 significand = (scaled + doubt) >> static_cast<int>(dropped);
        if ((scaled - doubt) >> static_cast<int>(dropped) != significand)
            return the_long_way(count);
        if constexpr (std::floating_point<Entry>)
            return make_float<Entry>(significand, exponent + dropped);
        else
            return traits::make({static_cast<u64>(significand), 0}, {});
    }

private:
    static constexpr format target = traits::format_for({});
    static constexpr bool is_fixed = target.radix == format::kind::fixed;
    static constexpr i64 least_exponent = *target.least_exponent;
    static constexpr u64 scale = is_fixed ? max_u64 >> (64 - target.digits) : 1;

    constexpr Entry the_long_way(const u64* count) const {
        return traits::make(
            round_exact({integer_at(count, digits_), integer_at(denominator_, digits_)}, target), {});
    }

    const u64* denominator_;
    size_t digits_;
    leading_word below_;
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
