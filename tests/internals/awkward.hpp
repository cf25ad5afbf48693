// Seeded values that crowd the edges of a word, and GMP's integers as the second opinion on them.
#pragma once

#include "support/at_run_time.hpp"
#include "support/exact.hpp"

#include <knightwalk/core.hpp>

#include <random>

namespace internals {

namespace kw = knightwalk;
namespace detail = knightwalk::detail;
using detail::bigint;
using detail::i64;
using detail::u64;
using oracle = reference::integer;
using testing::at_run_time;

inline u64 awkward_word(std::mt19937_64& random) {
    const u64 edge = u64{1} << random() % 64;
    const u64 choices[] = {0, 1, ~u64{0}, ~u64{0} - 1, u64{1} << 63, edge, edge - 1, random(), random()};
    return choices[random() % std::size(choices)];
}

inline bigint awkward_integer(std::mt19937_64& random, bool may_be_negative = true) {
    std::vector<u64> limbs(random() % 6);
    for (u64& limb : limbs)
        limb = awkward_word(random);
    return {limbs.data(), limbs.size(), may_be_negative && random() % 2 == 0};
}

inline oracle as_oracle(const bigint& value) {
    oracle sum = 0;
    for (std::size_t index = value.size(); index-- > 0;)
        sum = (sum << 64) + value.limb(index);
    return value.is_negative() ? -sum : sum;
}

/// Whether numerator / denominator lies within the bounds.
inline bool encloses(const detail::interval& bounds, const oracle& numerator, const oracle& denominator = 1) {
    const i64 exponent = bounds.exponent.clamped(1 << 30);
    const oracle value = numerator << std::max<i64>(-exponent, 0);
    const oracle unit = denominator << std::max<i64>(exponent, 0);
    return as_oracle(bounds.low) * unit <= value && value <= as_oracle(bounds.high) * unit;
}

} // namespace internals
