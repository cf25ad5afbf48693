// How many digits a table with rounded entries keeps, so that what it drops cannot change an entry unseen.
//
// A chance is stepped as a binary fraction: each move sums, and divides by the state's total weight. That
// rounds down, as does dropping low digits, and no weight is negative, so every value is a lower bound. A
// layer keeps digits down to `relative_bits` below its smallest value but 0, so each of these losses is a
// tiny share of the value, and such shares merely add up over the moves. But it keeps none below the `point`,
// where a loss is a tiny share of the type's smallest step. Either sum of losses stays under 2^-guard_bits of
// an entry's last place. Paths lose nothing, since a count that needs many digits does not fit its type.
#pragma once

#include <knightwalk/table/entry_format.hpp>
#include <knightwalk/table/step/digit_plane.hpp>

namespace knightwalk::detail {

/// With these bits to spare, an entry is hardly ever in doubt unless its value is on or beside a tie.
inline constexpr int guard_bits = 40;

/// The digits that a table with rounded entries steps.
struct table_precision {
    digit_format digits;
    /// A value is held times 2^point.
    int point = 0;
    /// How many bits a layer keeps below the leading one of the smallest value in the layer before.
    int relative_bits = 0;
    /// How many planes a layer has room for.
    size_t planes = 0;
};

/// The precision for up to `moves` moves by a moves_matrix that is not exact.
template <class Matrix>
constexpr table_precision precision_of(i64 moves, const entry_format& entry) {
    constexpr double bits_of_a_value = 128;
    const u64 largest_total = Matrix::is_chance ? graph_of<typename Matrix::chain>.largest_total : 1;
    const digit_format digits =
        digit_format::suiting(larger(largest_total, result_of<Matrix>.largest_row), bits_of_a_value);
    if (!Matrix::is_chance)
        return {.digits = digits, .planes = static_cast<size_t>(entry.greatest_exponent / digits.bits) + 2};
    // A move loses twice: to dropped digits and to the division.
    const int spare = guard_bits + bit_length(2 * static_cast<u64>(moves + 1)) + 1;
    // Going forward, the layer is read before it is divided, and one square's losses can reach any other.
    const int total_bits = bit_length(largest_total), divisions = Matrix::is_forward ? 2 : 1,
              spread = Matrix::is_forward ? bit_length(most_images * Matrix::states) + total_bits : 0,
              planes = (spare + spread - entry.least_exponent) / digits.bits + 1;
    return {.digits = digits,
            .point = planes * digits.bits - 1,
            .relative_bits = entry.digits + spare + divisions * total_bits,
            .planes = static_cast<size_t>(planes)};
}

} // namespace knightwalk::detail
