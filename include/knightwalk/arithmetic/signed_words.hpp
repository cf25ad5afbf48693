// A u128 as a signed integer in two's complement. These functions also take a bigint, so that one template
// can serve both.
#pragma once

#include <knightwalk/arithmetic/integer.hpp>

namespace knightwalk::detail {

template <class Number>
inline constexpr bool is_in_words = std::same_as<Number, u128>;

template <class Number>
constexpr bool is_below_zero(const Number& value) {
    if constexpr (is_in_words<Number>)
        return static_cast<u64>(value >> 127) != 0;
    else
        return value.is_negative();
}

/// The absolute value.
template <class Number>
constexpr Number size_of(const Number& value) {
    if (is_below_zero(value))
        return Number{} - value;
    return value;
}

/// The length of the absolute value.
constexpr i64 bits_in(u128 value) {
    const u128 size = size_of(value);
    return size >> 64 != 0 ? 64 + bit_length(high_half(size)) : bit_length(static_cast<u64>(size));
}

template <class Number>
constexpr bigint as_bigint(const Number& value) {
    if constexpr (is_in_words<Number>) {
        const u128 size = size_of(value);
        const u64 limbs[] = {static_cast<u64>(size), high_half(size)};
        return {limbs, 2, is_below_zero(value)};
    } else {
        return value;
    }
}

} // namespace knightwalk::detail
