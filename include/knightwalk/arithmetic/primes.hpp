#pragma once

#include <knightwalk/arithmetic/modular.hpp>

namespace knightwalk::detail {

/// For numbers up to 2^63. Miller and Rabin's test with the first twelve primes is exact there.
constexpr bool is_prime(u64 number) {
    constexpr u64 bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    for (const u64 base : bases)
        if (number % base == 0)
            return number == base;
    if (number == 1)
        return false;
    const modular ring(number);
    const int twos = std::countr_zero(number - 1);
    for (const u64 base : bases) {
        u64 root = ring.power(base, (number - 1) >> twos);
        if (root == 1)
            continue;
        for (int squarings = 1; squarings < twos && root != number - 1; ++squarings)
            root = ring.multiply(root, root);
        if (root != number - 1)
            return false;
    }
    return true;
}

/// Exact methods work modulo the primes below this, from the largest down.
inline constexpr u64 working_prime_ceiling = u64{1} << 62;
inline constexpr u64 largest_working_prime = working_prime_ceiling - 57;

constexpr u64 prime_below(u64 number) {
    do
        --number;
    while (!is_prime(number));
    return number;
}

/// With repeats, but counting all those above 1500 as one. For estimates.
constexpr int rough_prime_factor_count(u64 number) {
    int count = 0;
    for (u64 trial = 2; trial < 1500 && trial * trial <= number; trial += 1 + trial % 2)
        for (; number % trial == 0; number /= trial)
            ++count;
    return count + (number == 1 ? 0 : 1);
}

/// Some prime that divides `number`, which is from 2 to 2^63. Pollard's rho method finds the large ones.
constexpr u64 prime_factor(u64 number) {
    for (u64 trial = 2; trial < 64; ++trial)
        if (number % trial == 0)
            return trial;
    if (is_prime(number))
        return number;
    const modular ring(number);
    for (u64 offset = 1;; ++offset) {
        const auto next = [&](u64 x) { return ring.add(ring.multiply(x, x), offset); };
        u64 factor = 1;
        for (u64 slow = 2, fast = 2; factor == 1;) {
            slow = next(slow);
            fast = next(next(fast));
            factor = gcd(ring.subtract(slow, fast), number);
        }
        if (factor != number)
            return prime_factor(factor);
    }
}

} // namespace knightwalk::detail
