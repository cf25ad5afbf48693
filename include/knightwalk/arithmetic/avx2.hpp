// The few loops that have an AVX2 form, chosen at run time. They use the compilers' vector types:
// <immintrin.h> alone costs more to include than all of core.hpp.
#pragma once

#include <knightwalk/arithmetic/u128.hpp>

#if defined(__GNUC__) && defined(__x86_64__)
#define KNIGHTWALK_DETAIL_AVX2
#endif

namespace knightwalk::detail::avx2 {

#ifdef KNIGHTWALK_DETAIL_AVX2

using words [[gnu::vector_size(32)]] = u64;
using halves [[gnu::vector_size(32)]] = int;
using doubles [[gnu::vector_size(32)]] = double;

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

/// `size` is a multiple of 16.
[[gnu::target("avx2")]] inline double dot(const double* a, const double* b, size_t size) {
    doubles sums[4]{};
    for (size_t i = 0; i < size; i += 16) {
        sums[0] += load<doubles>(a + i) * load<doubles>(b + i);
        sums[1] += load<doubles>(a + i + 4) * load<doubles>(b + i + 4);
        sums[2] += load<doubles>(a + i + 8) * load<doubles>(b + i + 8);
        sums[3] += load<doubles>(a + i + 12) * load<doubles>(b + i + 12);
    }
    const doubles sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

#else

inline bool available() {
    return false;
}

#endif

} // namespace knightwalk::detail::avx2
