// The total of a row of weights, and the rule that chances total 1.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/arithmetic/exact_value.hpp>

namespace knightwalk::detail {

/// Chances may miss a total of 1 by the inverse of this, as those that were rounded for printing do.
inline constexpr u64 inverse_tolerance_of_chances = 1'000'000'000;

struct weight_total {
    /// Over a common denominator of the weights.
    ratio value;
    bool are_below_1 = true;

    /// Of the weights that have these numerators over one denominator.
    static constexpr weight_total of(const buffer<bigint>& numerators, const bigint& denominator) {
        weight_total total{{0, denominator}};
        for (const bigint& each : numerators) {
            total.value.numerator += each;
            total.are_below_1 = total.are_below_1 && each < denominator;
        }
        return total;
    }

    constexpr void add(const ratio& weight) {
        detail::add_to(value, weight);
        are_below_1 = are_below_1 && weight.numerator < weight.denominator;
    }

    /// Whether the weights are all below 1, and so are chances, but total neither 0 nor 1.
    [[nodiscard]] constexpr bool is_stray() const {
        if (!are_below_1 || value.numerator.is_zero())
            return false;
        const bigint gap = (value.numerator - value.denominator) * inverse_tolerance_of_chances;
        return gap > value.denominator || -gap > value.denominator;
    }
};

/// Writes a total as a fraction if that is short, and else by its first decimals.
inline message& write_total(message& text, const ratio& unreduced) {
    constexpr u64 longest_denominator = 10'000;
    constexpr int decimals = 10;
    const ratio total = lowest_terms(unreduced, schoolbook_backend);
    if (total.denominator <= longest_denominator)
        return write_value(text, total);
    write_value(text, {total.numerator / total.denominator}) << ".";
    bigint rest = total.numerator % total.denominator;
    for (int place = 0; place < decimals && !rest.is_zero(); ++place) {
        text << (rest * 10 / total.denominator).limb(0);
        rest = rest * 10 % total.denominator;
    }
    return text << (rest.is_zero() ? "" : "...");
}

} // namespace knightwalk::detail
