// The few loops that have an AVX2 form, chosen at run time. They use the compilers' vector types:
// <immintrin.h> alone costs more to include than all of core.hpp.
#pragma once

#include <knightwalk/arithmetic/u128.hpp>

#if defined(__GNUC__) && defined(__x86_64__)
#define KNIGHTWALK_DETAIL_AVX2
#endif

namespace knightwalk::detail::avx2 {

/// A product of dense matrices is computed in tiles, whose sums fill twelve of the sixteen registers.
inline constexpr size_t tile_rows = 4;
inline constexpr size_t tile_columns = 12;

/// A square tile of digits. A row's products with one of its columns sum to less than 2^64.
inline constexpr size_t digit_tile_side = 64;
inline constexpr int tile_digit_bits = 29;

#ifdef KNIGHTWALK_DETAIL_AVX2

using words [[gnu::vector_size(32)]] = u64;
using halves [[gnu::vector_size(32)]] = int;

template <class Vector>
[[gnu::target("avx2"), gnu::always_inline]] inline Vector load(const void* from) {
    Vector loaded;
    __builtin_memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

inline bool available() {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") != 0;
}

inline bool available_with_fma() {
    return available() && __builtin_cpu_supports("fma") != 0;
}

/// The sum of a[i] * b[i], for fewer than 2^32 values below 2^32. `size` is a multiple of 4.
[[gnu::target("avx2")]] inline u128 dot(const u64* a, const u64* b, size_t size) {
    words wrapped{};
    words upper{};
    for (size_t i = 0; i < size; i += 4) {
        const auto product =
            reinterpret_cast<words>(__builtin_ia32_pmuludq256(load<halves>(a + i), load<halves>(b + i)));
        wrapped += product;
        upper += product >> 32;
    }
    const u64 high = upper[0] + upper[1] + upper[2] + upper[3];
    return (u128{high} << 32) + (wrapped[0] + wrapped[1] + wrapped[2] + wrapped[3] - (high << 32));
}

/// totals[j] = the sum of factors[t] * rows[t][first + j] for j below 8, with values as for `dot`.
[[gnu::target("avx2")]] inline void combine(u128* totals, size_t first, const u64* factors,
                                            const u64* const* rows, size_t count) {
    words wrapped[2]{};
    words upper[2]{};
    for (size_t t = 0; t < count; ++t) {
        const auto factor = reinterpret_cast<halves>(words{} + factors[t]);
        const auto left =
            reinterpret_cast<words>(__builtin_ia32_pmuludq256(factor, load<halves>(rows[t] + first)));
        const auto right =
            reinterpret_cast<words>(__builtin_ia32_pmuludq256(factor, load<halves>(rows[t] + first + 4)));
        wrapped[0] += left;
        wrapped[1] += right;
        upper[0] += left >> 32;
        upper[1] += right >> 32;
    }
    for (size_t j = 0; j < 8; ++j)
        totals[j] = (u128{upper[j / 4][j % 4]} << 32) + (wrapped[j / 4][j % 4] - (upper[j / 4][j % 4] << 32));
}

/// Adds the lowest digit of each of four sums to `low`, and the rest of it to `high`.
[[gnu::target("avx2"), gnu::always_inline]] inline void add_split(u64* low, u64* high, words sums) {
    const words lower = load<words>(low) + (sums & ((u64{1} << tile_digit_bits) - 1));
    const words upper = load<words>(high) + (sums >> tile_digit_bits);
    __builtin_memcpy(low, &lower, sizeof lower);
    __builtin_memcpy(high, &upper, sizeof upper);
}

/// Multiplies `Rows` rows of digits by a tile of them, and adds the sums as add_split() does.
template <size_t Rows>
[[gnu::target("avx2")]] void add_rows_times_tile(u64* low, u64* high, const u32* rows, const u32* tile) {
    // Eight registers hold the sums, of the even and the odd columns in four runs of eight.
    constexpr size_t side = digit_tile_side, runs_in_a_row = 4 / Rows;
    constexpr auto offset = [](size_t run) { return run / runs_in_a_row * side + run % runs_in_a_row * 8; };
    for (size_t first = 0; first < side; first += 8 * runs_in_a_row) {
        words even[4]{};
        words odd[4]{};
        for (size_t middle = 0; middle < side; ++middle) {
#pragma GCC unroll 4
            for (size_t run = 0; run < 4; ++run) {
                const halves factor = halves{} + static_cast<int>(rows[run / runs_in_a_row * side + middle]);
                const auto pairs = load<words>(tile + middle * side + first + offset(run) % side);
                even[run] += reinterpret_cast<words>(
                    __builtin_ia32_pmuludq256(factor, reinterpret_cast<halves>(pairs)));
                odd[run] += reinterpret_cast<words>(
                    __builtin_ia32_pmuludq256(factor, reinterpret_cast<halves>(pairs >> 32)));
            }
        }
#pragma GCC unroll 4
        for (size_t run = 0; run < 4; ++run) {
            const words a = even[run], b = odd[run];
            const size_t at = first + offset(run);
            add_split(low + at, high + at, words{a[0], b[0], a[1], b[1]});
            add_split(low + at + 4, high + at + 4, words{a[2], b[2], a[3], b[3]});
        }
    }
}

using doubles [[gnu::vector_size(32)]] = double;

/// Optimising compilers make one fused instruction of this. Its built-in has no name that they all share.
[[gnu::target("avx2,fma"), gnu::always_inline]] inline void add_product(doubles& sum, double a, doubles b) {
    sum += doubles{a, a, a, a} * b;
}

[[gnu::target("avx2,fma"), gnu::always_inline]] inline void add_to(double* to, doubles term) {
    term += load<doubles>(to);
    __builtin_memcpy(to, &term, sizeof term);
}

/// to[i][column + j] += the sum of left[t][i] * right[t][j], over a whole tile.
[[gnu::target("avx2,fma")]] inline void update_tile(double* const* to, size_t column, const double* left,
                                                    const double* right, size_t depth) {
    doubles sums[tile_rows * 3]{};
    for (size_t t = 0; t < depth; ++t, left += tile_rows, right += tile_columns) {
#pragma GCC unroll 12
        for (size_t part = 0; part < tile_rows * 3; ++part)
            add_product(sums[part], left[part / 3], load<doubles>(right + part % 3 * 4));
    }
#pragma GCC unroll 12
    for (size_t part = 0; part < tile_rows * 3; ++part)
        add_to(to[part / 3] + column + part % 3 * 4, sums[part]);
}

#else

inline bool available() {
    return false;
}

inline bool available_with_fma() {
    return false;
}

#endif

} // namespace knightwalk::detail::avx2
