// The arithmetic in which exact tables are solved, a digit at a time.
#pragma once

#include <knightwalk/arithmetic/modular.hpp>

namespace knightwalk::detail {

/// The primes are a little below 2 to this power, so a row's products can be added up before they are
/// reduced.
inline constexpr int residue_bits = 54;
inline constexpr u64 first_table_prime = (u64{1} << residue_bits) - 33;

/// The integers modulo a prime. What add() and add_multiple() give is not reduced, and all else is.
template <u64 Prime>
struct residues {
    /// The work of one term of weighted_sum() or dot().
    static constexpr i64 work_per_term = 4;

    static constexpr u128 from(u64 word) { return word % Prime; }
    static constexpr u128 reduced(u128 value) { return value % Prime; }
    static constexpr u128 add(u128 a, u128 b) { return a + b; }
    static constexpr u128 multiply(u128 a, u128 b) { return u128{a % Prime} * (b % Prime) % Prime; }

    static constexpr u128 divide(u128 value, u64 divisor) { return value * inverse(divisor) % Prime; }

    /// The inverse, or 0 if there is none.
    static constexpr u128 inverse(u128 value) {
        const auto residue = static_cast<u64>(value % Prime);
        return residue == 0 ? 0 : *ring.inverse(residue);
    }

    /// The constant plus the row's entry of the product with x.
    static constexpr u128 weighted_sum(u64 constant, const auto& x, const auto& rows, u32 row) {
        u128 sum = constant;
        for (u32 at = rows.first[row], end = rows.first[row + 1]; at != end; ++at)
            sum += x[rows.columns[at]] * (rows.weights[at] % Prime);
        return sum % Prime;
    }

    /// `start` plus values[i] * x[columns[i]], for each i from `at` up to `end`.
    static constexpr u128 dot(u128 start, const auto& x, const auto& columns, const auto& values, u32 at,
                              u32 end) {
        for (; at != end; ++at)
            start += values[at] * x[columns[at]];
        return start % Prime;
    }

    /// Adds factor * values[i] to x[columns[i]], for each i from `at` up to `end`.
    static constexpr void add_multiple(auto& x, u128 factor, const auto& columns, const auto& values, u32 at,
                                       u32 end) {
        for (; at != end; ++at)
            x[columns[at]] += factor * values[at];
    }

private:
    static constexpr modular ring{Prime};
};

} // namespace knightwalk::detail
