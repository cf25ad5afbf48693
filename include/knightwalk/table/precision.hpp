// How many digits a table with rounded entries keeps, so that what it drops cannot change an entry unseen.
//
// A chance is stepped as a binary fraction: each move sums, and divides by the state's total weight. That
// rounds down, as does dropping low digits, and no weight is negative, so every value is a lower bound. A
// layer keeps digits down to `relative_bits` below its smallest value but 0, so each of these losses is a
// tiny share of the value, and such shares merely add up over the moves. But it keeps none below the `point`,
// where a loss is a tiny share of the type's smallest step. Either sum of losses stays under 2^-guard_bits of
// an entry's last place. Paths lose nothing, since a count that needs many digits does not fit its type.
#pragma once

#include <knightwalk/number/fixed.hpp>
#include <knightwalk/table/shape.hpp>

namespace knightwalk::detail {

/// With so many bits to spare, an entry is in doubt only by design and not by chance.
inline constexpr int guard_bits = 40;

/// How an entry's bits are read as an unsigned word. The words are in the same order as the entries.
struct entry_format {
    bool is_fixed = false;
    /// The bits of the significand.
    int digits = 0;
    /// The exponent of the smallest step, or for `fixed` just below it.
    int least_exponent = 0;
    /// Every value that fits is below 2 to this power.
    int greatest_exponent = 0;
    bool is_integer = false;
};

template <class Entry>
inline constexpr entry_format entry_format_of = [] {
    using limits = std::numeric_limits<Entry>;
    if constexpr (std::floating_point<Entry>)
        return entry_format{false, limits::digits, least_exponent_of<Entry>, limits::max_exponent};
    else if constexpr (std::integral<Entry>)
        return entry_format{false, limits::digits, 0, limits::digits, true};
    else
        return entry_format{true, 8 * sizeof(Entry), -8 * int{sizeof(Entry)}, 1};
}();

template <class Entry>
using word_of =
    std::conditional_t<(sizeof(Entry) <= 2), std::conditional_t<sizeof(Entry) == 1, u8, std::uint16_t>,
                       std::conditional_t<sizeof(Entry) == 4, u32, u64>>;

/// The digits that a table with such entries steps.
struct table_precision {
    /// A value is held times 2^point.
    int point = 0;
    /// A layer keeps so many bits below the leading one of the smallest value in the layer before.
    int relative_bits = 0;
    /// How many planes a layer has room for.
    size_t planes = 0;
    /// The most planes that are in use at once.
    size_t widest = 0;

    constexpr table_precision(const table_shape& shape, const entry_format& entry) {
        const int bits = shape.rounded_digits.bits;
        const size_t exact_planes = shape.digits_after(shape.layers() - 1, bits);
        if (!shape.is_chance) {
            widest = planes = smaller(exact_planes, static_cast<size_t>(entry.greatest_exponent / bits) + 2);
            return;
        }
        // A move loses twice: to dropped digits and to the division.
        const int spare = guard_bits + bit_length(2 * u64{shape.layers()}) + 1;
        // Going forward, the layer is read before it is divided, and one state's losses can reach any other.
        const int divisions = shape.is_forward ? 2 : 1;
        const int spread = shape.is_forward ? shape.spread_bits + shape.total_bits : 0;
        relative_bits = entry.digits + spare + divisions * shape.total_bits;
        planes = static_cast<size_t>((spare + spread - entry.least_exponent) / bits) + 1;
        point = static_cast<int>(planes) * bits - 1;
        // No move divides a value by more than the largest total, or by more than the denominator.
        const u64 depth =
            static_cast<u64>(shape.moves) *
            smaller(shape.growth, table_shape::growth_of_a_bit * static_cast<u64>(shape.total_bits)) /
            table_shape::growth_of_a_bit;
        widest = static_cast<size_t>(
            smaller<u64>(planes, (depth + 1 + static_cast<u64>(relative_bits)) / static_cast<u64>(bits) + 1));
    }
};

} // namespace knightwalk::detail
