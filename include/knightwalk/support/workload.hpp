#pragma once

#include <knightwalk/support/cost.hpp>

namespace knightwalk::detail {

/// Work that belongs to no engine, such as exploring a model or building its matrices. The code that does it
/// only counts these things, and converts to a `cost` where it meets the meter.
struct workload {
    /// States that are numbered and stored.
    double states = 0;
    /// Moves that are found and stored.
    double moves = 0;
    /// Items of an array that are read or copied.
    double entries = 0;
    /// Sums, products and quotients of integers of any length, and the limbs of their results.
    double integers = 0;
    double limbs = 0;

    constexpr operator cost() const {
        constexpr double per_state = 100, per_move = 26, per_entry = 10, per_integer = 150, per_limb = 8;
        constexpr double bytes_per_state = 40, bytes_per_move = 6;
        return {per_state * states + per_move * moves + per_entry * entries + per_integer * integers +
                    per_limb * limbs,
                bytes_per_state * states + bytes_per_move * moves + sizeof(u64) * limbs};
    }
};

} // namespace knightwalk::detail
