// What a table by moves checks about itself when it is built. None of it shares code with the steppers.
//
// A layer's checksum is the sum of its values, each times a scrambled multiplier, modulo a prime. The values
// come from running the recurrence one way, as A x. The checksum is also reached the other way, by running it
// forwards from the multipliers m: m (A x) = (m A) x, which needs only the layer before.
#pragma once

#include <knightwalk/table/faults.hpp>
#include <knightwalk/table/step/digit_plane.hpp>

namespace knightwalk::detail {

/// How an answer may change from one move to the next.
enum class trend { any, never_rises, never_falls };

constexpr trend trend_of(const state_query& asked) {
    if (asked.asked == verb::survival)
        return trend::never_rises;
    return asked.asked == verb::reach || asked.cumulative ? trend::never_falls : trend::any;
}

/// Four products of residues and one more residue fit a word.
inline constexpr u64 checksum_prime = (u64{1} << 31) - 19;

template <int Bits>
inline constexpr u64 checksum_radix = static_cast<u64>((u128{1} << Bits) % checksum_prime);

/// The phase that finds the multipliers m for a moves_matrix, and their products with it and with its totals.
template <class Matrix>
class checksum_multipliers {
    static constexpr const Matrix& matrix = result_of<Matrix>;

public:
    block<u64, Matrix::states> own;
    block<u64, Matrix::states> moved = zeros<u64, Matrix::states>;
    block<u64, Matrix::states> times_totals;

    constexpr i64 resume(i64 left) {
        constexpr u64 prime = checksum_prime;
        constexpr i64 per_row = 16, per_entry = Matrix::is_long ? 8 + 2 * Matrix::places : 3;
        for (; left > 0 && row_ != Matrix::states; ++row_) {
            const u64 multiplier = own.items[row_] = scramble(row_) % (prime - 1) + 1;
            times_totals.items[row_] = matrix.totals.items[row_] % prime * multiplier % prime;
            const u32 begin = matrix.first[row_], end = matrix.first[row_ + 1];
            for (u32 at = begin; at != end; ++at)
                moved.items[matrix.columns[at]] =
                    (moved.items[matrix.columns[at]] +
                     (Matrix::is_long ? residue_at(matrix.weights, at) : matrix.weights[at] % prime) *
                         multiplier) %
                    prime;
            left -= per_row + per_entry * (end - begin);
        }
        return left;
    }

    /// The number at `index` of one of the matrix's lists of digits, modulo the prime.
    static constexpr u64 residue_at(const auto& digits, size_t index) {
        u64 rest = 0;
        for (size_t place = Matrix::places; place-- != 0;)
            rest = (rest * checksum_radix<long_digit_bits> + digits[index * Matrix::places + place]) %
                   checksum_prime;
        return rest;
    }

private:
    u32 row_ = 0;
};

/// The checksum of the plane that begins at digits[start]. It leaves out `nowhere`.
template <size_t States, class Lane, size_t Size>
constexpr u64 plane_checksum(const block<u64, States>& multipliers, const Lane (&digits)[Size],
                             size_t start = 0) {
    constexpr u64 prime = checksum_prime;
    const block<u64, States> by = multipliers; // GCC reads a local copy faster.
    decltype(Lane() % prime) total = 0;
    size_t state = 1;
    for (size_t at = start + 1; state + 3 < States; state += 4, at += 4)
        total =
            (total + digits[at] % prime * by.items[state] + digits[at + 1] % prime * by.items[state + 1] +
             digits[at + 2] % prime * by.items[state + 2] + digits[at + 3] % prime * by.items[state + 3]) %
            prime;
    for (; state < States; ++state)
        total += digits[start + state] % prime * by.items[state];
    return static_cast<u64>(total % prime);
}

/// Checks the stored layers of an exact table, each against the one before.
template <class Matrix, count_shape Shape>
class count_checker {
    static constexpr const Matrix& matrix = result_of<Matrix>;
    static constexpr const auto& multipliers = result_of<checksum_multipliers<Matrix>>;
    static constexpr size_t states = Matrix::states;
    static constexpr int bits = Shape.digits.bits;
    static constexpr trend expected = trend_of(graph_of<typename Matrix::chain>.asked);
    using lane = lane_of<Shape.digits>;

public:
    /// Works as a phase's resume() does. `counts` has all the layers, end to end.
    constexpr i64 resume(i64 left, const auto& counts) {
        constexpr count_shape shape = Shape;
        constexpr i64 per_layer = 100 + 5 * i64{states},
                      per_plane = work_on_a_plane<lane>((5 + 2 * i64{Matrix::places}) * i64{states});
        for (; left > 0 && move_ != shape.layers() && fault_ == table_fault::none; ++move_) {
            const size_t planes = shape.planes_of(move_), before = start_;
            start_ = end_;
            end_ += planes * states;
            fault_ = check_layer(counts, before);
            left -= per_layer + per_plane * static_cast<i64>(planes);
        }
        return left;
    }

    /// The first fault that was found.
    [[nodiscard]] constexpr table_fault fault() const { return fault_; }

private:
    /// The layer before this one begins at counts[before].
    constexpr table_fault check_layer(const auto& counts, size_t before) {
        constexpr u64 prime = checksum_prime, radix = checksum_radix<bits>,
                      growth = checksum_multipliers<Matrix>::residue_at(matrix.denominator, 0);
        // With no moves the denominator is 1, and each count is 0 or 1; for survival, 1.
        for (size_t state = 0; move_ == 0 && state != states; ++state)
            if (counts[state] !=
                (state == 0 || expected == trend::never_rises || matrix.initial[state] ? 1U : 0U))
                return table_fault::wrong_beginning;
        u64 denominator = 0;
        u64 checksum = 0;
        u64 next_checksum = 0;
        for (size_t plane = end_; plane != start_;) {
            plane -= states;
            denominator = (denominator * radix + static_cast<u64>(counts[plane] % prime)) % prime;
            checksum = (checksum * radix + plane_checksum(own_, counts, plane)) % prime;
            next_checksum = (next_checksum * radix + plane_checksum(moved_, counts, plane)) % prime;
        }
        if (denominator != std::exchange(foretold_denominator_, denominator * growth % prime))
            return table_fault::wrong_denominator;
        // What begins at 1 and never rises is never above 1.
        const bool is_off_trend = expected != trend::any && move_ != 0 && breaks_trend(counts, before);
        if (Matrix::is_chance && (is_off_trend || expected != trend::never_rises) &&
            exceeds_denominator(counts))
            return table_fault::above_one;
        if (is_off_trend)
            return table_fault::wrong_trend;
        const u64 foretold = std::exchange(foretold_checksum_, next_checksum);
        return move_ == 0 || checksum == foretold ? table_fault::none : table_fault::wrong_checksum;
    }

    [[nodiscard]] constexpr bool exceeds_denominator(const auto& counts) const {
        const size_t lowest = start_, highest = end_ - states;
        for (size_t state = 1; state != states; ++state) {
            size_t plane = highest;
            while (plane != lowest && counts[plane + state] == counts[plane])
                plane -= states;
            if (counts[plane + state] > counts[plane])
                return true;
        }
        return false;
    }

    /// Adds the complement of each count to the count before it times the denominator. That carries out of
    /// the highest digit if the answer has fallen, or with 1 more if it has not risen.
    [[nodiscard]] constexpr bool breaks_trend(const auto& counts, size_t before) const {
        constexpr lane mask = (lane{1} << bits) - 1;
        constexpr u64 growth = matrix.denominator[0];
        constexpr bool must_carry = expected == trend::never_rises;
        const size_t start = start_, size = end_ - start, size_before = start - before;
        for (size_t state = 1; state != states; ++state) {
            lane sum = must_carry ? mask + 1 : 0;
            for (size_t at = state; at < size; at += states) {
                sum = (sum >> bits) + (mask - counts[start + at]) +
                      (at < size_before ? counts[before + at] * growth : 0);
                if constexpr (Matrix::is_long)
                    for (size_t place = 1; place != Matrix::places && place * states < at; ++place)
                        if (const size_t from = at - place * states; from < size_before)
                            sum += counts[before + from] * matrix.denominator[place];
            }
            if ((sum > mask) != must_carry)
                return true;
        }
        return false;
    }

    // The multipliers are copied, since GCC would remember every call whose arguments are all constants.
    block<u64, states> own_ = multipliers.own;
    block<u64, states> moved_ = multipliers.moved;
    u64 foretold_denominator_ = 1;
    u64 foretold_checksum_ = 0;
    size_t move_ = 0;
    /// Where the latest layer begins and ends.
    size_t start_ = 0;
    size_t end_ = 0;
    table_fault fault_ = table_fault::none;
};

/// The checksum of an array_layer, in units of its lowest digit.
template <class Layer, size_t States>
constexpr u64 layer_checksum(const block<u64, States>& multipliers, const Layer& layer) {
    u64 total = 0;
    for (size_t digit = layer.high; digit-- != layer.low;)
        total =
            (total * checksum_radix<Layer::bits> + plane_checksum(multipliers, layer.planes[digit].items)) %
            checksum_prime;
    return total;
}

/// Checks the layer for `move` of a table's rounded entries, as words. `one` is the word for 1.
template <class Matrix, class Word, size_t Size>
constexpr table_fault check_entries(const Word (&words)[Size], size_t move, Word one) {
    constexpr size_t width = Matrix::states - 1;
    constexpr trend expected = trend_of(graph_of<typename Matrix::chain>.asked);
    const size_t begin = move * width, end = begin + width;
    if (move == 0) {
        for (size_t at = 0; at != width; ++at)
            if (words[at] != (expected == trend::never_rises || result_of<Matrix>.initial[at + 1] ? one : 0))
                return table_fault::wrong_beginning;
        return table_fault::none;
    }
    // What begins at 1 and never rises is never above 1.
    if constexpr (Matrix::is_chance && expected != trend::never_rises)
        for (size_t at = begin; at != end; ++at)
            if (words[at] > one)
                return table_fault::above_one;
    if constexpr (expected != trend::any)
        for (size_t at = begin; at != end; ++at)
            if (expected == trend::never_rises ? words[at] > words[at - width]
                                               : words[at] < words[at - width])
                return table_fault::wrong_trend;
    return table_fault::none;
}

} // namespace knightwalk::detail
