// The step engine's layer for tables. A compiler pays for each operation and not for its width, so the digits
// are as wide as the weights allow; and the layer owns no memory, so one evaluation can hand it to the next.
#pragma once

#include <knightwalk/arithmetic/integer.hpp>
#include <knightwalk/engine/step/frozen_process.hpp>

#include <type_traits>

namespace knightwalk::detail {

/// A digit sits in a lane, of 64 or 128 bits, that also has room for its product with any row's total.
struct digit_format {
    int lane_bits = 0;
    int bits = 0;

    /// For rows that total at most `gain`, and values of at most `longest` bits.
    static constexpr digit_format suiting(u64 gain, double longest) {
        // Where 128 bits are a class, they take eight times as long, which only very short digits would cost.
        constexpr int shortest_narrow_digit = 24;
        const int narrow = 64 - bit_length(gain);
        if (longest <= narrow || (std::is_class_v<u128> && narrow >= shortest_narrow_digit))
            return {64, narrow};
        return {128, narrow + 64};
    }
};

template <int LaneBits>
using lane_of = std::conditional_t<LaneBits == 64, u64, u128>;

/// The integer whose digits, from the least significant, are `stride` apart.
template <class Integer, class Lane>
constexpr Integer integer_at(const Lane* lowest, size_t stride, size_t digits, size_t bits) {
    return Integer::filled(digits * bits / 64 + 1, [&](u64* limbs) {
        for (size_t index = 0, at = 0; index != digits; at = ++index * bits)
            for (const Lane digit = lowest[index * stride]; at < (index + 1) * bits; at += 64 - at % 64)
                limbs[at / 64] |= static_cast<u64>(digit >> static_cast<int>(at - index * bits)) << at % 64;
    });
}

/// A non-negative integer for each state, as planes of digits. Only the planes from `low` up to `high` are in
/// use, and the digits in all others count as 0.
template <digit_format Format, size_t States, size_t Digits>
struct array_layer {
    using lane = lane_of<Format.lane_bits>;
    using plane = lane[States];

    static constexpr int bits = Format.bits;
    static constexpr lane mask = (lane{1} << bits) - 1;

    /// A product is written to the side that is not in use.
    plane sides[2][Digits]{};
    size_t side = 0;
    size_t low = 0;
    size_t high = 1;

    /// All 0.
    constexpr array_layer() = default;

    /// x(0), times 2^point.
    constexpr array_layer(const frozen_process& subject, size_t point) : low(point / bits), high(low + 1) {
        const lane one = lane{1} << static_cast<int>(point % bits);
        plane& only = sides[side][low];
        for (size_t state = 0; state != States; ++state)
            only[state] = subject.initial[state] != 0 ? one : 0;
    }

    /// Multiplies by one factor. The highest digits are left with their carries, for carry_up() to take.
    constexpr void multiply(const frozen_process& subject, size_t factor) {
        for (size_t digit = low; digit != high; ++digit) {
            if (subject.is_grouped[factor])
                add_groups(subject, factor * States, sides[side][digit], sides[1 - side][digit]);
            else
                add_products(subject, factor * States, sides[side][digit], sides[1 - side][digit]);
            if (digit != low)
                carry(sides[1 - side][digit - 1], sides[1 - side][digit]);
        }
        side = 1 - side;
    }

    /// Adds planes, up to `most` in all, while a highest digit has outgrown its own.
    constexpr void carry_up(size_t most) {
        while (high != most && exceeds(sides[side][high - 1], mask)) {
            clear(sides[side][high]);
            carry(sides[side][high - 1], sides[side][high]);
            ++high;
        }
    }

    /// Divides each value by its state's total, rounding down. The remainders are in units of the lowest
    /// digit.
    constexpr void divide(const frozen_process& subject, plane& remainders) {
        const auto& totals = subject.totals;
        for (size_t digit = high; digit-- != low;) {
            plane& digits = sides[side][digit];
            if (digit + 1 != high)
                for (size_t state = 0; state != States; ++state)
                    digits[state] += remainders[state] << bits;
            for (size_t state = 0; state != States; ++state)
                remainders[state] = digits[state] % totals[state], digits[state] /= totals[state];
        }
        while (high != low + 1 && !exceeds(sides[side][high - 1], 0))
            --high;
    }

    /// Adds low planes of zeros, or drops low planes. `lowest` is below `high`.
    constexpr void keep_from(size_t lowest) {
        while (low > lowest)
            clear(sides[side][--low]);
        low = lowest;
    }

    /// For a layer of one plane. Multiplies it by the largest power of 2 that leaves it one plane, if that is
    /// at least 2^least, and returns the exponent. Otherwise it returns 0.
    constexpr int fill_plane(int least) {
        plane& digits = sides[side][low];
        u128 any = 0;
        for (size_t state = 0; state != States; ++state)
            any = any | digits[state];
        const int room = bits - (high_half(any) != 0 ? 64 + bit_length(high_half(any))
                                                     : bit_length(static_cast<u64>(any)));
        if (room < least)
            return 0;
        for (size_t state = 0; state != States; ++state)
            digits[state] = digits[state] << room;
        return room;
    }

    static constexpr bool exceeds(const plane& digits, lane most) {
        size_t state = 0;
        while (digits[state] <= most && ++state != States) {
        }
        return state != States;
    }

private:
    static constexpr void clear(plane& digits) {
        for (size_t state = 0; state != States; ++state)
            digits[state] = 0;
    }

    static constexpr void carry(plane& below, plane& above) {
        for (size_t state = 0; state != States; ++state)
            above[state] += below[state] >> bits, below[state] &= mask;
    }

    static constexpr void add_groups(const frozen_process& subject, size_t row, const plane& from,
                                     plane& to) {
        const auto& column = subject.columns;
        const auto& first = subject.first;
        u32 at = first[row];
        for (size_t state = 0; state != States; ++state) {
            lane sum = 0;
            do
                sum += from[column[at]] + from[column[at + 1]] + from[column[at + 2]] + from[column[at + 3]] +
                       from[column[at + 4]] + from[column[at + 5]] + from[column[at + 6]] +
                       from[column[at + 7]];
            while ((at += group_size) != first[row + state + 1]);
            to[state] = sum;
        }
    }

    static constexpr void add_products(const frozen_process& subject, size_t row, const plane& from,
                                       plane& to) {
        const auto& column = subject.columns;
        const auto& weight = subject.weights;
        const auto& first = subject.first;
        u32 at = first[row];
        for (size_t state = 0; state != States; ++state) {
            lane sum = 0;
            for (const u32 end = first[row + state + 1]; at != end; ++at)
                sum += from[column[at]] * weight[at];
            to[state] = sum;
        }
    }
};

} // namespace knightwalk::detail
