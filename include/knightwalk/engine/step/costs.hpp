// What the step engine's work costs. cost.hpp gives the units.
#pragma once

#include <knightwalk/arithmetic/wide_floats.hpp>
#include <knightwalk/engine/step/kernels.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail {

/// The ways in which floats may save time.
struct float_methods {
    /// Whether to make many moves at once, by squaring the matrix.
    bool may_square = false;
    /// If not 0, hardware doubles may be used wherever the values keep this many bits.
    i64 rough_bits = 0;
};

namespace step_cost {

/// The operations of one move that do not depend on the states: choosing the run, and reporting progress.
inline constexpr double per_move = 20;

/// Constant evaluation has no vectors. It spends several statements on the loops of each row, and more on the
/// calls for each digit.
inline constexpr double per_row_at_compile_time = 6, per_digit_at_compile_time = 14;

/// The operations that one move takes for each digit.
constexpr double one_digit(const process& subject) {
    constexpr double per_grouped_entry = 0.08; // a quarter of a vector's load and addition
    constexpr double per_grouped_row = 0.1;    // its share of a store, and of a carry every few moves
    constexpr double per_weighted_entry = 0.9; // a product of 128 bits
    constexpr double per_weighted_row = 1.5;   // a carry and a store
    double total = std::is_constant_evaluated() ? per_digit_at_compile_time : 0;
    for (const factor& step : subject.factors)
        total += (step.grouped ? per_grouped_entry : per_weighted_entry) * real(step.matrix.columns.size()) +
                 (std::is_constant_evaluated() ? per_row_at_compile_time
                  : step.grouped               ? per_grouped_row
                                               : per_weighted_row) *
                     real(subject.states());
    return total;
}

/// Stepping from the beginning to `moves`, at a precision that may be `every_bit`.
constexpr cost stepping(const process& subject, i64 precision, i64 moves) {
    constexpr double idle_digits = 1.5; // the unused part of the last vector, on average
    constexpr double spare_words = 13;  // for each state: the spare plane, the carries, a plane to grow into

    const double growth = rough_log2(subject.growth) / digit_bits;
    const double exact_digits = real(moves) * growth + 1;
    // Digits are dropped only between moves.
    const double most =
        precision == every_bit ? exact_digits : smaller(exact_digits, real(digits_for(precision)) + growth);
    const double mean = most * (1 - most / exact_digits / 2);
    const double passes = real(moves) * subject.active_share(moves);
    const double digits = std::is_constant_evaluated() ? mean + idle_digits / 3
                                                       : larger(mean + idle_digits, real(vector_width));
    return {passes * digits * one_digit(subject) + per_move * real(moves),
            sizeof(u64) * real(subject.states()) * (most + spare_words)};
}

/// An accuracy has 40 bits to spare. Stepping gives up this many of them rather than use long floats, which
/// are ten times slower.
inline constexpr i64 spare_bits_waived = 12;

/// The bits that floats need, to have nearly `precision` left after `moves`.
constexpr i64 float_bits(const process& subject, i64 precision, i64 moves) {
    const auto terms = static_cast<u64>(subject.entries_of_moves()) / subject.states();
    return precision + bit_length(static_cast<u64>(moves)) + bit_length(2 * terms + 6) + 2 -
           spare_bits_waived;
}

/// What it takes to apply a matrix and to square it, in one kind of number.
struct matrix_prices {
    double states;
    /// An entry times a value, and an entry times another in a square.
    double term;
    double product;
    /// Finishing an entry of a square.
    double entry;
    double bytes;
    /// How many times as many entries a square has. On a strip the rows double, but fixed point drops their
    /// ends.
    double fill = 2;

    [[nodiscard]] constexpr double move(double entries) const { return per_move + term * (entries + states); }

    [[nodiscard]] constexpr double entries_of_square(double entries) const {
        return smaller(fill * entries, states * states);
    }

    [[nodiscard]] constexpr double square(double entries) const {
        return product * entries_of_square(entries) * entries / states + entry * states * states;
    }

    /// Applying a matrix `strides` times, after as many squarings as pay.
    [[nodiscard]] constexpr cost cheapest(double entries, i64 strides) const {
        // A square is built beside the matrix and its transpose, in an array that doubles.
        constexpr double copies = 5;
        cost best{real(strides) * move(entries)};
        for (double squares = 0; (strides /= 2) != 0;) {
            squares += square(entries) + move(entries);
            entries = entries_of_square(entries);
            if (const double total = squares + real(strides) * move(entries); total < best.operations)
                best = {total, copies * bytes * entries};
        }
        return best;
    }

    /// Whether that begins with a squaring, and is within the limits.
    [[nodiscard]] constexpr bool should_square(double entries, i64 strides, const job& work) const {
        const cost best = cheapest(entries, strides);
        return best.bytes != 0 && work.affords({square(entries), best.bytes});
    }
};

/// In wide floats of `bits` bits.
constexpr matrix_prices float_prices(const process& subject, i64 bits) {
    const bool is_short = bits <= short_floats::precision();
    const double limbs = real(bits / 64 + 2), term = is_short ? 3 : 10 + limbs * limbs;
    return {real(subject.states()), term, term, term, is_short ? 28 : 100 + real(bits) / 8};
}

/// In a fixed_matrix: a product of two digits; reading a digit from memory, which is what applying it takes;
/// and carrying and shifting a digit of a square.
inline constexpr double per_digit_product = 0.06, per_digit_read = 0.5, per_fixed_digit = 8;

constexpr matrix_prices fixed_point_prices(double states, double digits) {
    constexpr double products_for_gaps = 2;
    constexpr double fill = 1.5;
    const double product = per_digit_product * (digits * (digits + 1) / 2 + products_for_gaps);
    const double planes = digits + 1;
    return {states, per_digit_read * planes, product, per_fixed_digit * digits, 2 * planes, fill};
}

/// Fewer moves than this do not repay the conversion to doubles.
inline constexpr i64 shortest_rough_run = 8;

/// A move in doubles takes this share of one in short floats.
inline constexpr double rough_share = 0.3;

/// Whether doubles can stand in for floats of `bits` bits, to apply rows of `row_length` entries `times`
/// times.
constexpr bool doubles_suffice(const float_methods& allowed, i64 bits, u64 row_length, i64 times) {
    return allowed.rough_bits != 0 && bits <= short_floats::precision() && times >= shortest_rough_run &&
           allowed.rough_bits + bit_length(row_length) + bit_length(static_cast<u64>(times)) <= 52;
}

/// Stepping from the beginning to `moves` in floats.
constexpr cost float_stepping(const process& subject, i64 precision, const float_methods& allowed,
                              i64 moves) {
    constexpr double moves_to_make_the_matrix = 10;
    const i64 bits = float_bits(subject, precision, moves);
    matrix_prices prices = float_prices(subject, bits);
    // A grouped matrix repeats and pads its entries.
    const bool is_grouped =
        subject.has_factors() && subject.factors[subject.forward ? subject.factors.size() - 1 : 0].grouped;
    const double entries = subject.entries_of_moves() / (is_grouped ? 2 : 1);
    const cost making{moves_to_make_the_matrix * prices.move(entries),
                      prices.bytes * (entries + 2 * prices.states)};
    if (doubles_suffice(allowed, bits, static_cast<u64>(entries / prices.states) + 1, moves))
        prices.term *= rough_share;
    return making + (allowed.may_square
                         ? prices.cheapest(entries, moves)
                         : cost{real(moves) * subject.active_share(moves) * prices.move(entries)});
}

/// Stepping `moves` times modulo a number.
constexpr cost residue_stepping(const process& subject, u64 modulus, double moves) {
    constexpr double per_residue_move = 10;
    constexpr double per_added_entry = 0.4;
    constexpr double per_multiplied_entry = 1.0;
    constexpr double per_row = 1.5; // one reduction
    const double per_entry = subject.has_factors() && sums_fit_a_word(subject.factors[0], modulus)
                                 ? per_added_entry
                                 : per_multiplied_entry;
    const double rows = real(subject.states() * larger<size_t>(subject.factors.size(), 1));
    const double each_row = std::is_constant_evaluated() ? 2 * per_row_at_compile_time : per_row;
    return {moves * (per_residue_move + per_entry * subject.entries() + each_row * rows),
            2 * sizeof(u64) * real(subject.states())};
}

} // namespace step_cost
} // namespace knightwalk::detail
