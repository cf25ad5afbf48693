// The layer that a table with rounded entries steps.
#pragma once

#include <knightwalk/arithmetic/signed_words.hpp>
#include <knightwalk/table/step/digit_plane.hpp>

namespace knightwalk::detail {

/// A non-negative integer for each state, as planes of digits. Only the planes from `low` up to `high` are in
/// use, and the digits in all others count as 0.
template <digit_format Format, size_t States, size_t Digits>
struct array_layer {
    using lane = lane_of<Format>;
    using operations = plane_operations<lane, Format.bits, std::make_index_sequence<States>>;
    using plane = block<lane, States>;

    static constexpr int bits = Format.bits;
    static constexpr lane mask = (lane{1} << bits) - 1;

    plane planes[Digits]{};
    size_t low = 0;
    size_t high = 1;

    /// All 0.
    constexpr array_layer() = default;

    /// 2^point where `initial` is set, and 0 elsewhere.
    constexpr array_layer(const bool (&initial)[States], size_t point) : low(point / bits), high(low + 1) {
        planes[low] = first_plane(initial, lane{1} << static_cast<int>(point % bits));
    }

    [[nodiscard]] constexpr i64 planes_in_use() const { return static_cast<i64>(high - low); }

    /// Multiplies by a moves_matrix. The highest digits are left with their carries, for carry_up() to take.
    template <class Matrix>
    constexpr void multiply() {
        for (size_t digit = low; digit != high; ++digit) {
            planes[digit] = plane_product<Matrix, lane>::of(planes[digit]);
            if (digit != low)
                carry(digit);
        }
    }

    /// Adds planes, up to `most` in all, while a highest digit has outgrown its own.
    constexpr void carry_up(size_t most) {
        while (high != most && exceeds(planes[high - 1], mask)) {
            planes[high] = {};
            carry(high++);
        }
    }

    /// Divides each value by its state's total, rounding down. The remainders are in units of the lowest
    /// digit.
    constexpr void divide(const block<u64, States>& totals, plane& remainders) {
        for (size_t digit = high; digit-- != low;) {
            plane& digits = planes[digit];
            if (digit + 1 != high)
                digits = operations::with_remainders(digits, remainders);
            remainders = operations::remainders(digits, totals);
            digits = operations::quotients(digits, totals);
        }
        while (high != low + 1 && !exceeds<lane>(planes[high - 1], 0))
            --high;
    }

    /// Adds low planes of zeros, or drops low planes. `lowest` is below `high`.
    constexpr void keep_from(size_t lowest) {
        while (low > lowest)
            planes[--low] = {};
        low = lowest;
    }

    /// Multiplies a layer of one plane by the largest power of 2 that leaves it one plane, if that is at
    /// least 2^least, and returns the exponent. Otherwise it returns 0.
    constexpr int fill_plane(int least) {
        plane& digits = planes[low];
        u128 any = 0;
        for (size_t state = 0; state != States; ++state)
            any = any | digits.items[state];
        const int room = bits - static_cast<int>(bits_in(any));
        if (room < least)
            return 0;
        for (size_t state = 0; state != States; ++state)
            digits.items[state] = digits.items[state] << room;
        return room;
    }

private:
    /// Moves the carries of the plane below this one into it.
    constexpr void carry(size_t digit) {
        planes[digit] = operations::with_carries(planes[digit], planes[digit - 1]);
        planes[digit - 1] = operations::masked(planes[digit - 1]);
    }
};

} // namespace knightwalk::detail
