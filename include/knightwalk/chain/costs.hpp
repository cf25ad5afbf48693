// What it costs to explore a model and to turn its chain into a process. cost.hpp gives the units.
#pragma once

#include <knightwalk/chain/explorable.hpp>

namespace knightwalk::detail {

namespace chain_cost {

/// Keeping a list of weights beside the moves.
inline constexpr double statements_per_weight = 22;

/// Exploring a chain and then answering from it. `degree` is the mean number of moves from a state, and
/// `least_engine` is as in engine_outlook.
constexpr cost forecast(const model_outline& model, double states, double degree, bool has_weights,
                        const cost& least_engine) {
    constexpr double per_state = 100;      // numbering it and its images
    constexpr double per_move = 20;        // finding where it ends, and that state's number
    constexpr double bytes_per_state = 90; // its entries in the chain, the process and one layer
    constexpr double bytes_per_image = 4;
    constexpr double bytes_per_move = 12; // its column in the chain and in the process, as these grow
    constexpr double statements_per_state = 100;
    constexpr double statements_per_image = 32;
    constexpr double statements_per_move = 26;
    constexpr double statements_per_look_up = 4;
    // On a smaller chain the jump engine may take over, which keeps no long counts for each state.
    constexpr double most_states_to_jump = 2e4;

    // Jumping costs at least a pass over the moves for each state.
    const double answering = degree * smaller(least_engine.operations, states);
    const double engine_bytes = states > most_states_to_jump ? least_engine.bytes : 0;
    const double move_statements = statements_per_move + (model.looks_up_moves ? statements_per_look_up : 0) +
                                   (has_weights ? statements_per_weight : 0);
    return {.operations = states * (per_state + per_move * degree + answering),
            .bytes = states * (bytes_per_state + bytes_per_image * model.multiplicity +
                               bytes_per_move * degree + engine_bytes),
            .statements = states * (statements_per_state + statements_per_image * model.multiplicity +
                                    move_statements * degree + least_engine.statements)};
}

/// Going through the model's candidates for a start.
constexpr cost listing_starts(const model_outline& model) {
    constexpr double bytes_per_candidate = 8; // its number, and its place in a grid of answers
    constexpr double statements_per_candidate = 20;
    return {.bytes = bytes_per_candidate * model.candidates,
            .statements = statements_per_candidate * model.candidates};
}

/// Storing a row of so many moves. If `goes_on`, the states on it will be expanded too, and are likely to
/// have as many.
constexpr cost long_row(double moves, bool goes_on) {
    constexpr double bytes_per_new_state = 250; // with its slots in a hash table
    constexpr double bytes_per_later_move = 8;
    constexpr double statements_per_new_state = 300;
    return {.bytes = moves * (bytes_per_new_state + (goes_on ? bytes_per_later_move * moves : 0)),
            .statements = statements_per_new_state * moves};
}

/// The operations that are reported as done for each move that has been found.
inline constexpr double per_move_found = 4;

/// What an explored chain keeps in memory: its moves twice, since the process has a copy.
constexpr double bytes_held(const chain& explored) {
    constexpr double bytes_per_state = 30; // its total, its multiplicity and the model's own state
    return explored.moves.reserved_bytes() + explored.moves.bytes() + bytes_per_state * real(explored.size());
}

/// The most entries that a factor has once the chain's moves are in groups.
inline double grouped_entries(const chain& explored, bool is_forward) {
    double weights = 0, padding = 0;
    for (const u64 total : explored.totals) {
        weights += real(total);
        padding += is_forward ? group_size : real(factor::in_whole_groups(total) - total);
    }
    const double most = real(factor::most_growth) * real(explored.moves.columns.size());
    return weights <= most ? weights + padding : most + group_size * real(explored.size());
}

/// Turning a chain into a process, the diagonal matrices aside. The forecast has its operations, and
/// bytes_held() one copy of the moves.
constexpr cost building_process(const chain& explored, bool is_forward, bool has_weights) {
    constexpr double statements_per_state = 30;
    constexpr double statements_per_move = 14;
    // The transpose is built with weights, which the forecast has counted if the chain has any.
    const double per_transposed_move =
        is_forward && explored.moves.weights.empty() ? statements_per_weight : 0;
    constexpr double bytes_per_transposed_move = 12, bytes_per_weight = 8, bytes_per_grouped_entry = 4;
    const double moves = real(explored.moves.columns.size());
    const double weights = has_weights ? bytes_per_weight * moves : 0;
    const double transpose = is_forward ? bytes_per_transposed_move * moves + weights : 0;
    const double grouped = std::is_constant_evaluated() ? 0 : grouped_entries(explored, is_forward);
    return {.bytes = weights + transpose + bytes_per_grouped_entry * grouped,
            .statements = statements_per_state * real(explored.size()) +
                          (statements_per_move + per_transposed_move) * moves};
}

/// Diagonal matrices with so many entries in all.
constexpr cost row_scales(double entries) {
    constexpr double per_entry = 200; // a gcd of two words
    constexpr double bytes_per_entry = 32;
    constexpr double statements_per_entry = 100;
    return {per_entry * entries, bytes_per_entry * entries, statements_per_entry * entries};
}

/// Numbering the states of a caller's model, and calling it. Its own code is unknown, and is taken to be
/// short. A state has so many `parts`, and so many of the moves have fractions for weights. The statements
/// were fitted to Clang 19's count for integers, pairs, arrays and structs.
constexpr cost callers_model(double states, double parts, double moves, double fractions, double bytes) {
    constexpr double statements_per_state = 100, statements_per_move = 45;
    constexpr double statements_per_part = 16, statements_per_fraction = 55;
    return {.bytes = bytes,
            .statements = statements_per_state * states +
                          (statements_per_move + statements_per_part * parts) * moves +
                          statements_per_fraction * fractions};
}

/// The moves of one state, as they are collected and then stored.
constexpr cost unfinished_row(double moves) {
    constexpr double bytes_per_move = 84; // a target and a weight, in two lists that grow
    return {.bytes = bytes_per_move * moves};
}

/// A long weight takes as much memory as this many moves, and one more for each limb.
inline constexpr size_t moves_per_long_weight = 8;

/// The auxiliary states of one long row.
constexpr cost auxiliary_states(double places, double moves) {
    constexpr double per_digit = 20, bytes_per_digit = 36, statements_per_digit = 70;
    const double digits = places * (moves + 2);
    return {per_digit * digits, bytes_per_digit * digits, statements_per_digit * digits};
}

/// Scaling long entries and cutting them into digits.
constexpr cost digit_matrices(double places, double entries, double states) {
    constexpr double per_digit = 30, bytes_per_digit = 32, statements_per_digit = 60;
    constexpr double per_entry = 300, bytes_per_entry = 240, statements_per_entry = 500;
    return (places * (entries + 2 * states)) * cost{per_digit, bytes_per_digit, statements_per_digit} +
           entries * cost{per_entry, bytes_per_entry, statements_per_entry};
}

/// Asking the caller for the value or the mark of each state.
constexpr cost labelling(double states, bool has_values) {
    constexpr cost per_mark{5, 1, 12}, per_value{60, 3 * sizeof(bigint), 160};
    return states * (has_values ? per_value : per_mark);
}

/// Bringing one value over a common denominator of so many limbs.
constexpr cost scaled_value(double limbs) {
    constexpr double per_value = 150, per_limb = 6, statements_per_value = 400, statements_per_limb = 20;
    constexpr double copies = 3; // in the chain, and in the engine for each sign
    return {per_value + per_limb * limbs, copies * sizeof(u64) * limbs,
            statements_per_value + statements_per_limb * limbs};
}

/// Going through the moves into one splitter, and the states that they come from.
constexpr double splitting(double moves, double states) {
    constexpr double per_move = 4, per_state = 25;
    return per_move * moves + per_state * states;
}

/// The most that lumping takes. A state is in a splitter at most log2(states) times.
constexpr cost lumping(double states, double moves) {
    constexpr double bytes_per_state = 100, bytes_per_move = 24;
    return {.operations = splitting(moves, moves) * (1 + bit_length(static_cast<u64>(states))),
            .bytes = bytes_per_state * states + bytes_per_move * moves};
}

/// Lumping usually costs as much as some tens of moves in floats, so it is tried only for several times as
/// many.
inline constexpr i64 least_moves_to_lump = 200;
inline constexpr i64 least_exact_moves_to_lump = 64;
inline constexpr size_t least_states_to_lump = 8;

/// Lumping is given up once it is plain that it saves less than a quarter of the states.
inline constexpr double most_blocks_per_state = 0.75;

} // namespace chain_cost
} // namespace knightwalk::detail
