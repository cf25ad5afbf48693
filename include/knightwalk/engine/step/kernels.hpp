// The loops of the step engine. Each works on the states from `begin` up to `end` of one plane: `Width`
// lanes of 64 bits for each state, each holding a digit of 48 bits. The 16 spare bits let digits be added
// for several moves without a carry. Raw pointers and long statements keep constant evaluation cheap.
#pragma once

#include <knightwalk/arithmetic/avx2.hpp>
#include <knightwalk/engine/process.hpp>

namespace knightwalk::detail {

inline constexpr int digit_bits = 48;
inline constexpr u64 digit_mask = (u64{1} << digit_bits) - 1;

/// A lane has room for the sum of this many digits, and a carry.
inline constexpr u64 lane_capacity = 0xffff;

/// The digits in a vector of AVX2.
inline constexpr size_t vector_width = 4;

/// The digits to keep for a precision in bits. The leading digit may hold a single bit.
constexpr size_t digits_for(i64 precision) {
    constexpr i64 bits_for_smaller_values = 24;
    return static_cast<size_t>(divide_up<i64>(precision + bits_for_smaller_values, digit_bits)) + 1;
}

/// Whether a row's sum of residues needs no product and cannot overflow a word.
constexpr bool sums_fit_a_word(const factor& step, u64 modulus) {
    return step.grouped && modulus <= max_u64 / step.gain;
}

/// to = matrix * from, for a grouped matrix and a width of 1.
constexpr void add_groups(const sparse_matrix& matrix, const u64* from, u64* to, size_t begin, size_t end) {
    const u32* const columns = matrix.columns.data();
    const u32* row_end = matrix.first.data() + begin;
    const u32* at = columns + *row_end;
    for (u64 *out = to + begin, *const last = to + end; out != last; ++out) {
        u64 sum = 0;
        for (const u32* const stop = columns + *++row_end; at != stop; at += group_size)
            sum += from[at[0]] + from[at[1]] + from[at[2]] + from[at[3]] + from[at[4]] + from[at[5]] +
                   from[at[6]] + from[at[7]];
        *out = sum;
    }
}

#ifdef KNIGHTWALK_DETAIL_AVX2
/// The same for a width of 4.
[[gnu::target("avx2")]] inline void add_groups_of_vectors(const sparse_matrix& matrix, const u64* from,
                                                          u64* to, size_t begin, size_t end) {
    const u32* const columns = matrix.columns.data();
    const u32* const first = matrix.first.data();
    const u32* at = columns + first[begin];
    for (size_t state = begin; state != end; ++state) {
        const u32* const stop = columns + first[state + 1];
        avx2::words sum{};
        do {
#pragma GCC unroll 8
            for (u32 entry = 0; entry < group_size; ++entry)
                sum += avx2::load<avx2::words>(from + size_t{4} * at[entry]);
        } while ((at += group_size) != stop);
        __builtin_memcpy(to + 4 * state, &sum, sizeof sum);
    }
}
#endif

/// Cuts every lane to a digit. `carries` comes from the plane below and goes to the plane above.
/// Returns whether any carry is left.
template <size_t Width>
constexpr bool carry_digits(u64* plane, u64* carries, size_t begin, size_t end) {
    u64 any = 0;
    u64* lane = plane + Width * begin;
    for (u64 *carry = carries + begin, *const last = carries + end; carry != last; ++carry) {
        u64 sum = *carry;
        for (const u64* const stop = lane + Width; lane != stop; sum >>= digit_bits)
            sum += *lane, *lane++ = sum & digit_mask;
        any |= * carry = sum;
    }
    return any != 0;
}

/// to = matrix * from for any weights, carrying as it goes.
template <size_t Width>
constexpr bool multiply_digits(const sparse_matrix& matrix, const u64* from, u64* to, u64* carries,
                               size_t begin, size_t end) {
    const u32* const first = matrix.first.data();
    const u32* const columns = matrix.columns.data();
    const u64* const weights = matrix.weights.data();
    u64 any = 0;
    for (size_t state = begin; state != end; ++state) {
        u128 sum = carries[state];
        for (size_t lane = 0; lane != Width; ++lane, sum = sum >> digit_bits) {
            for (u32 entry = first[state], stop = first[state + 1]; entry != stop; ++entry)
                sum += u128{from[Width * columns[entry] + lane]} * (weights == nullptr ? 1 : weights[entry]);
            to[Width * state + lane] = static_cast<u64>(sum) & digit_mask;
        }
        any |= carries[state] = static_cast<u64>(sum);
    }
    return any != 0;
}

/// The integer with the digits digit(0), digit(1), ..., least significant first.
template <class Integer, class Digit>
constexpr Integer integer_from_digits(size_t count, const Digit& digit) {
    return Integer::filled(count * digit_bits / 64 + 1, [&](u64* limbs) {
        for (size_t i = 0; i < count; ++i) {
            const u64 value = digit(i);
            const size_t position = i * digit_bits;
            limbs[position / 64] |= value << position % 64;
            if (position % 64 > 64 - digit_bits)
                limbs[position / 64 + 1] = value >> (64 - position % 64);
        }
    });
}

} // namespace knightwalk::detail
