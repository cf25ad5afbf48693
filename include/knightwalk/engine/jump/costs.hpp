// What the jump engine's work costs. cost.hpp gives the units. `order` is that of a recurrence, which is at
// most the number of states, and a length in `limbs` counts words of 64 bits.
#pragma once

#include <knightwalk/arithmetic/primes.hpp>
#include <knightwalk/engine/solve/costs.hpp>
#include <knightwalk/engine/step/costs.hpp>

namespace knightwalk::detail {

/// What a jump that may not work is allowed to cost, before it is given up for another engine.
struct trial_budget {
    job& work;
    double operations = 0;
    /// Whether passing the limits is to refuse the request, since no other engine is within them.
    bool is_last_resort = false;
    double planned = 0;
    /// The operations that would have let the jump go on, if there were too few.
    maybe<double> shortfall{};

    bool allows(double more) {
        if (planned + more > operations)
            shortfall = planned + more;
        return !shortfall;
    }

    /// Plans the work, unless it is too much.
    bool takes_on(const cost& more) {
        if (!allows(more.operations) || !(is_last_resort || work.affords(more)))
            return false;
        work.plan(more);
        planned += more.operations;
        return true;
    }
};

namespace jump_cost {

/// Adding a multiple of one integer to another, apart from their limbs.
inline constexpr double per_term = 20;

// Finding a recurrence.

/// Each coefficient of a candidate, for one term of Berlekamp and Massey's search: a product and an update.
inline constexpr double per_candidate_coefficient = 3;

/// The exact recurrence of one state's values, or of all_states'.
inline cost recurrence(const process& subject, u32 wanted) {
    constexpr double per_prime = 2e4;     // finding it, by Miller and Rabin's test
    constexpr double bytes_per_limb = 40; // the terms, the coefficients and their copies
    const double order = real(subject.states());
    // It takes about one prime for each limb of the longest term.
    const double limbs = 2 * order * rough_log2(subject.growth) / 64 + 3;
    const double reading =
        wanted == all_states ? (2 * order + subject.entries()) * (limbs + 2 * per_term) : 0;
    return step_cost::stepping(subject, every_bit, 2 * static_cast<i64>(subject.states())) +
           cost{order * reading + limbs * (per_prime + per_candidate_coefficient * order * order),
                bytes_per_limb * order * limbs};
}

// Exact powers.

/// Squaring a polynomial one product of coefficients at a time.
inline double separate_squaring(const backend& math, double order, double limbs) {
    return order * (order + 1) / 2 * math.product_cost(limbs);
}

/// Squaring a polynomial as one long integer.
inline double packed_squaring(const backend& math, double order, double limbs) {
    constexpr double square_over_product = 0.7;
    constexpr double per_coefficient = 100; // packing and unpacking
    return square_over_product * math.product_cost(2 * order * (limbs + 1)) + per_coefficient * order;
}

/// One squaring and its reduction.
inline double doubling(const backend& math, double order, double limbs) {
    constexpr double orders_per_coefficient_limb =
        50; // the recurrence's coefficients lengthen with its order
    return smaller(separate_squaring(math, order, limbs), packed_squaring(math, order, limbs)) +
           order * order *
               (per_term + 2 * limbs * math.limb_cost * (1 + order / orders_per_coefficient_limb));
}

/// Answers of `limbs` limbs for `count` numbers of moves in a row, once the recurrence is known.
inline cost powering(const process& subject, const backend& math, u32 wanted, double count, double order,
                     double limbs) {
    constexpr double copies_of_polynomial = 12, bytes_per_pair_of_orders = 60;
    // A single answer does without the last squaring, which is as much as all the others.
    const double longest = wanted != all_states && count == 1 ? limbs / 2 : limbs;
    constexpr double orders_per_term_limb = 16; // the first terms lengthen with the order
    const double terms = wanted == all_states ? subject.entries() : 2 + order / orders_per_term_limb;
    return {doubling(math, order, longest / 2) + count * order * terms * (per_term + limbs),
            sizeof(u64) * longest * order * copies_of_polynomial +
                order * order * (bytes_per_pair_of_orders + order)};
}

/// The most that an exact jump can cost. The true size of the answer shows only once the recurrence is known.
inline cost exact(const process& subject, const backend& math, u32 wanted, i64 moves, double count) {
    return recurrence(subject, wanted) + powering(subject, math, wanted, count, real(subject.states()),
                                                  real(moves) * rough_log2(subject.growth) / 64);
}

/// The denominator to the power of the moves.
inline cost denominator_power(const process& subject, const backend& math, i64 moves) {
    constexpr double copies = 4;
    const double limbs = real(moves) * rough_log2(subject.denominator) / 64;
    const bool is_shift = subject.denominator.bits() == subject.denominator.trailing_zeros() + 1;
    return {is_shift ? limbs : math.product_cost(limbs), copies * sizeof(u64) * limbs};
}

/// Whether completing the squares of a quadratic form costs less than the products that it saves.
inline bool squares_pay(const backend& math, double order, double limbs, double entry_limbs) {
    constexpr double saving_of_a_square = 1.0 / 3;
    constexpr double spare_limbs = 4;
    constexpr double per_entry_limb = 100; // an exact division in Bareiss's elimination
    const double longer_entries = order * entry_limbs + spare_limbs;
    const double elimination = order * longer_entries * (limbs + order * (longer_entries + per_entry_limb));
    return elimination * math.limb_cost < saving_of_a_square * math.product_cost(limbs);
}

// Residues.

constexpr double residue_squaring(const modular& ring, double order) {
    constexpr double products_per_pair = 1.5; // half of one in the square, and one in the reduction
    constexpr double per_coefficient = 50;    // reducing its sums
    return order * (products_per_pair * order * ring.term_cost() + per_coefficient);
}

inline cost residues(const process& subject, const modular& ring, u32 wanted, i64 moves) {
    constexpr double factoring_the_modulus = 3000, per_inverse = 300, bytes_per_state = 200;
    constexpr double moves_per_state = 3; // two for the terms, and one to evaluate the power
    const double order = real(subject.states());
    // The search keeps a candidate for each prime factor. Wiedemann's method takes a round or two.
    const double candidates = rough_prime_factor_count(ring.modulus()), rounds = wanted == all_states ? 2 : 1;
    const double finding =
        step_cost::residue_stepping(subject, ring.modulus(), moves_per_state * order).operations +
        candidates * order * (per_candidate_coefficient * order + per_inverse);
    const double squarings = bit_length(static_cast<u64>(moves) / subject.states()) + 1;
    return {factoring_the_modulus + rounds * finding + squarings * residue_squaring(ring, order),
            order * candidates * bytes_per_state};
}

// Floats.

/// About how many moves pass before a walk's rate is known to `rate_bits` bits. A walk spreads with the
/// square root of time, and each bit takes about as long as the last.
constexpr double moves_to_settle(const process& subject, i64 rate_bits) {
    constexpr double least_moves = 100;
    constexpr double bits_per_crossing_time =
        20; // for leapers on open boards; a crossing takes diameter^2 moves
    return least_moves + real(rate_bits) * subject.diameter * subject.diameter / bits_per_crossing_time;
}

/// One pass in intervals of `bits` bits, with a few products and a quotient for each of `count` values.
constexpr cost interval_pass(double count, i64 bits) {
    constexpr double per_pass = 1.5e4, per_value = 1500, per_pair_of_bits = 0.01, bytes_per_value = 800;
    return {per_pass + count * (per_value + per_pair_of_bits * real(bits) * real(bits)),
            count * bytes_per_value};
}

// Floats from the long run.

/// Classifying the chain twice, building two systems, and the intervals that are kept for each state.
constexpr cost long_run_preparation(const process& subject) {
    const double states = real(subject.states()), moves = subject.entries_of_moves();
    return 2 * (solve_cost::graph_search(states, moves) + solve_cost::analysis(states, moves)) +
           interval_pass(states, 0);
}

/// One solution for every unknown, with or without finding the factors.
constexpr cost long_run_solution(const elimination_size& size, i64 bits, bool with_factors) {
    constexpr double per_unknown = 500, per_unknown_and_bit = 4;
    const double factors =
        with_factors ? 0 : solve_cost::factoring(solve_cost::double_prices, size).operations;
    return solve_cost::refinement(size, real(bits)) +
           cost{size.unknowns * (per_unknown + per_unknown_and_bit * real(bits)) - factors};
}

} // namespace jump_cost
} // namespace knightwalk::detail
