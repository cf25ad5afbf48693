// Block floating point: vectors of integers that share one exponent. They stand in for doubles, whose last
// bits depend on the processor and on the compiler's flags, and so could tip a near tie between two actions.
#pragma once

#include <knightwalk/decision/scaled_numbers.hpp>

namespace knightwalk::detail {

/// The bits of a scalar's significand, and the most that an item of a sum has.
inline constexpr int scalar_bits = 62, item_bits = 61;

/// Below the exponent of any number but 0.
inline constexpr i64 exponent_of_zero = -(i64{1} << 40);

/// significand * 2^exponent.
struct block_scalar {
    i64 significand = 0;
    i64 exponent = exponent_of_zero;

    /// About value * 2^shift, for a value in two's complement.
    static constexpr block_scalar of(u128 value, i64 shift) {
        if (value == 0)
            return {};
        const i64 spare = scalar_bits - bits_in(value);
        return {short_quotient(value, 1, spare), shift - spare};
    }

    constexpr block_scalar operator-() const { return {-significand, exponent}; }

    /// Division by 0 gives 0.
    constexpr block_scalar operator/(const block_scalar& other) const {
        if (other.significand == 0)
            return {};
        const u128 dividend = u128(other.significand < 0 ? -significand : significand);
        return of(u128(short_quotient(dividend, magnitude(other.significand), scalar_bits)),
                  exponent - other.exponent - scalar_bits);
    }
};

/// A vector with the entries items[index] * 2^exponent. It does not know its length, so the members take that
/// as `size`.
template <size_t Most>
struct block_vector {
    array_up_to<i64, Most> items{};
    i64 exponent = 0;
    /// No item is above 2^bits in size.
    i64 bits = 0;

    /// No entry is above 2 to this power in size.
    [[nodiscard]] constexpr i64 top() const { return exponent + bits; }

    /// Call it after changing the items. `any` is the bitwise or of all the items, with the negative ones
    /// complemented.
    constexpr void set_scale(i64 any, i64 new_exponent) {
        bits = bit_length(static_cast<u64>(any));
        exponent = new_exponent;
    }

    /// Becomes a + factor * b. This vector may itself be `a` or `b`.
    constexpr void assign_sum(u32 size, const block_vector& a, const block_scalar& factor,
                              const block_vector& b) {
        const i64 scale = larger(a.top(), b.top() + factor.exponent + scalar_bits) + 1 - item_bits;
        const auto of_a = shifted<u128>(1, a.exponent - scale + scalar_bits),
                   of_b =
                       shifted<u128>(factor.significand, factor.exponent + b.exponent - scale + scalar_bits);
        i64 any = 0, own = 0;
        for (u32 index = 0; index != size; ++index)
            own = items[index] = static_cast<i64>(
                static_cast<u64>((u128(a.items[index]) * of_a + u128(b.items[index]) * of_b) >> scalar_bits)),
            any |= own ^ own >> 63;
        set_scale(any, scale);
    }

    [[nodiscard]] constexpr block_scalar dot(u32 size, const block_vector& other) const {
        // Each product is cut to one word, so that their sum fits in two.
        const auto dropped = static_cast<int>(larger<i64>(bits + other.bits - scalar_bits, 0));
        u128 sum = 0;
        for (u32 index = 0; index != size; ++index)
            sum += u128(
                static_cast<i64>(static_cast<u64>(u128(items[index]) * u128(other.items[index]) >> dropped)));
        return block_scalar::of(sum, exponent + other.exponent + dropped);
    }
};

} // namespace knightwalk::detail
