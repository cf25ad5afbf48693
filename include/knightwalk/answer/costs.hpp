// What it costs to turn the engines' results into answers, and what the memo costs. cost.hpp gives the units.
#pragma once

#include <knightwalk/chain/outlook.hpp>
#include <knightwalk/number/rounding.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail::answer_cost {

/// One exact answer from a count and a power of the denominator, each of so many limbs.
constexpr cost fraction_from_count(double limbs) {
    constexpr double per_answer = 400; // reading the digits, cancelling, and making the caller's number
    constexpr double per_limb = 30;
    constexpr double statements_per_answer = 400;
    constexpr double statements_per_limb = 60;
    return {per_answer + per_limb * limbs, 2 * sizeof(u64) * limbs,
            statements_per_answer + statements_per_limb * limbs};
}

/// Putting one value into a grid, and into a state_map.
inline constexpr double per_square_collected = 10, per_state_collected = 60;

/// Writing one value as text, however short. This and the next are fitted to the command, with GMP.
inline constexpr double per_printed_value = 500;

/// What is added to that where the value has two integers of so many limbs.
constexpr cost text(const backend& math, double limbs) {
    constexpr double per_limb = 150;
    constexpr double products_per_halving = 0.7; // each integer is split by powers of ten
    constexpr double bytes_per_limb = 200;       // 19 digits for each limb of each, in several copies
    const double halvings = bit_length(static_cast<u64>(smaller(limbs, real(max_i64))));
    return {per_limb * limbs + products_per_halving * halvings * math.product_cost(limbs),
            bytes_per_limb * limbs};
}

/// The most that a state's answer takes beside its digits, if it takes so many `operations` to make and has
/// so many `bytes`. A state stands for up to eight squares, and a model's answer is held with its state.
constexpr cost held_answer(double operations, double bytes, unsigned times_printed) {
    constexpr double places = 8, copies = 4, bytes_per_place = 8;
    return {.operations = 2 * operations + times_printed * places * per_printed_value,
            .bytes = copies * bytes + places * bytes_per_place};
}

/// What the figures of a refusal in the gains are multiplied by, for the losses and the subtraction.
inline constexpr cost both_signs{.operations = 2.2, .bytes = 1.5};

/// What finding the chance of ending, or one scan of the first moves, is multiplied by in a quantile. Each of
/// so many starts may then take over a hundred requests of its own, to double the moves and bisect them.
constexpr cost quantile_search(double starts) {
    constexpr double requests_per_start = 2 * 63, scans = 64, memory_over_first = 4;
    return {.operations = scans + requests_per_start * starts, .bytes = memory_over_first};
}

/// About what so many exact steps take, on a chain with so many moves.
constexpr cost exact_steps(double moves, double steps) {
    constexpr double per_move_and_pair_of_steps = 0.01;
    return {.operations = per_move_and_pair_of_steps * moves * steps * steps};
}

/// Bringing any fraction of so many limbs to lowest terms.
constexpr cost reduction(const backend& math, double limbs) {
    constexpr double products_per_gcd = 8;
    constexpr double per_limb = 400; // the 37 steps of Euclid's algorithm that each limb takes
    constexpr double statements_per_value = 1200, statements_per_limb = 500,
                     statements_per_pair_of_limbs = 15;
    return {.operations = products_per_gcd * math.product_cost(limbs) + per_limb * limbs,
            .statements =
                statements_per_value + limbs * (statements_per_limb + statements_per_pair_of_limbs * limbs)};
}

/// Rounding both bounds of one value.
constexpr cost rounding(const format& target) {
    constexpr double per_binary_value = 900;
    constexpr double per_pair_of_limbs = 4;
    constexpr double decimal_over_binary = 5; // powers of ten take products where powers of two take shifts
    constexpr double per_decimal_value = 5000;
    constexpr double statements_per_value = 2500;
    const double limbs = real(target.needed().bits) / 64;
    const double dividing = per_pair_of_limbs * limbs * limbs;
    return {.operations = target.radix == format::kind::decimal
                              ? per_decimal_value + decimal_over_binary * dividing
                              : per_binary_value + dividing,
            .statements = statements_per_value};
}

/// Rounding a fraction of so many limbs, or making a table's entry of it.
constexpr double fraction_rounding_statements(double limbs) {
    constexpr double per_value = 2000, per_limb = 60;
    return per_value + per_limb * limbs;
}

/// One count of the memo, which sums so many terms of so many limbs.
constexpr double memo_count(double terms, double limbs) {
    constexpr double per_term = 25; // finding the count that it depends on
    constexpr double per_limb = 2;
    return terms * (per_term + per_limb * limbs);
}

/// The memo's estimate takes a walk to be on half of its states at each move, and it may be on all.
inline constexpr cost memo_most_over_usual{.operations = 2, .bytes = 2};

/// About as many states as are explored in a twentieth of a second.
inline constexpr size_t most_states_to_size_up = 100'000;

/// A buffer has up to this many times the room that it uses.
inline constexpr double spare_room = 1.5;

/// A memo with so many counts, states, and bytes of moves.
constexpr double memo_bytes(double counts, double limbs, double states, double move_bytes) {
    constexpr double bytes_per_count = 24; // its exponent, its length, and its place in its state's index
    constexpr double bytes_per_state = 150;
    constexpr double copies_of_moves = 10; // each has a weight over the common denominator
    return spare_room * counts * (bytes_per_count + sizeof(u64) * limbs) + bytes_per_state * states +
           copies_of_moves * move_bytes;
}

/// The list of which state answers for each of so many places.
constexpr cost layout(double places) {
    constexpr double per_place = 10;
    constexpr double bytes_per_place = 8; // in the list, and in the result's copy of it
    constexpr double statements_per_place = 25;
    return {per_place * places, bytes_per_place * places, statements_per_place * places};
}

} // namespace knightwalk::detail::answer_cost
