// Divides 128-bit integers as the library does, or with NATIVE as the compiler does.
#include <knightwalk/arithmetic/u128.hpp>

#include <cstdint>

#ifdef NATIVE
using wide = __uint128_t;
#else
using wide = knightwalk::detail::u128;
#endif

std::uint64_t quotient_plus_remainder(wide dividend, std::uint64_t divisor) {
    return static_cast<std::uint64_t>(dividend / divisor + dividend % divisor);
}
