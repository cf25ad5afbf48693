// How an exact table by moves holds its counts.
//
// Each layer has a count for each column, and their denominator in column 0. It is stored as planes: the
// lowest digit of every count, then the next, as far as a count of that layer can reach. The layers lie end
// to end.
#pragma once

#include <knightwalk/arithmetic/integer.hpp>

#include <type_traits>

namespace knightwalk::detail {

/// A digit sits in a lane, of 64 or 128 bits, that also has room for its product with any row's total.
struct digit_format {
    int lane_bits = 0;
    int bits = 0;

    /// For rows that total at most `gain`, and values of at most `longest` bits.
    static constexpr digit_format suiting(u64 gain, double longest) {
        // Without a built-in u128, wide lanes take eight times as long. They then pay only if narrow ones
        // would leave very short digits.
        constexpr int shortest_narrow_digit = 24;
        const int narrow = 64 - bit_length(gain);
        if (longest <= narrow || (!has_native_u128 && narrow >= shortest_narrow_digit))
            return {64, narrow};
        return {128, narrow + 64};
    }
};

template <digit_format Format>
using lane_of = std::conditional_t<Format.lane_bits == 64, u64, u128>;

struct count_shape {
    /// The `growth` of a move that adds one bit.
    static constexpr u64 growth_of_a_bit = 256;

    i64 moves = 0;
    /// How many digits a plane has, with that of the denominator.
    size_t width = 0;
    /// The most that a move lengthens a count, in fractions of a bit.
    u64 growth = 0;
    digit_format digits;

    [[nodiscard]] constexpr size_t layers() const { return static_cast<size_t>(moves) + 1; }

    /// The most bits that all the moves together add to a count.
    [[nodiscard]] constexpr double added_bits() const { return real(moves) * real(growth) / growth_of_a_bit; }

    /// How many limbs hold any count.
    [[nodiscard]] constexpr size_t limbs() const { return static_cast<size_t>(added_bits() / 64) + 1; }

    [[nodiscard]] constexpr size_t planes_of(size_t move) const {
        return static_cast<size_t>(move * growth / (growth_of_a_bit * static_cast<u64>(digits.bits))) + 1;
    }

    /// The planes of all the layers before this one.
    [[nodiscard]] constexpr size_t planes_before(size_t move) const {
        const u64 digit = growth_of_a_bit * static_cast<u64>(digits.bits);
        size_t planes = move;
        for (u64 filled = digit; filled < move * growth; filled += digit)
            planes += move - static_cast<size_t>((filled + growth - 1) / growth);
        return planes;
    }
};

/// The count in a column of the layer for `move`.
template <class Integer, count_shape Shape>
constexpr Integer count_at(const lane_of<Shape.digits>* layers, size_t move, size_t column) {
    constexpr count_shape shape = Shape;
    constexpr auto bits = static_cast<size_t>(shape.digits.bits);
    const auto* const lowest = layers + shape.planes_before(move) * shape.width + column;
    const size_t planes = shape.planes_of(move);
    return Integer::filled(planes * bits / 64 + 1, [&](u64* limbs) {
        for (size_t plane = 0, at = 0; plane != planes; at = ++plane * bits)
            for (const auto digit = lowest[plane * shape.width]; at < (plane + 1) * bits; at += 64 - at % 64)
                limbs[at / 64] |= static_cast<u64>(digit >> static_cast<int>(at - plane * bits)) << at % 64;
    });
}

} // namespace knightwalk::detail
