// What it costs to explore a model and to turn its chain into a process. job.hpp gives the units.
#pragma once

#include <knightwalk/chain/model.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail {

/// The least that the engines will spend on a chain, so that one that is bound to be refused is not built.
struct least_engine_cost {
    double operations_per_move = 0;
    double bytes_per_state = 0;
    double statements_per_state = 0;
};

namespace chain_cost {

/// Keeping a list of weights beside the moves.
inline constexpr double statements_per_weight = 22;

/// Exploring a chain and then answering from it. `degree` is the mean number of moves from a state.
constexpr cost forecast(const model_outline& model, double states, double degree, bool has_weights,
                        const least_engine_cost& engine) {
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
    const double answering = degree * smaller(engine.operations_per_move, states);
    const double engine_bytes = states > most_states_to_jump ? engine.bytes_per_state : 0;
    const double move_statements = statements_per_move + (model.looks_up_moves ? statements_per_look_up : 0) +
                                   (has_weights ? statements_per_weight : 0);
    return {.operations = states * (per_state + per_move * degree + answering),
            .bytes = states * (bytes_per_state + bytes_per_image * model.multiplicity +
                               bytes_per_move * degree + engine_bytes),
            .statements = states * (statements_per_state + statements_per_image * model.multiplicity +
                                    move_statements * degree + engine.statements_per_state)};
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
    return 2 * explored.moves.bytes() + bytes_per_state * real(explored.size());
}

/// Turning a chain into a process, the diagonal matrices aside. The forecast has its operations and memory.
constexpr cost building_process(const chain& explored, bool is_forward) {
    constexpr double statements_per_state = 30;
    constexpr double statements_per_move = 14;
    // The transpose is built with weights, which the forecast has counted if the chain has any.
    const double per_transposed_move =
        is_forward && explored.moves.weights.empty() ? statements_per_weight : 0;
    return {.statements = statements_per_state * real(explored.size()) +
                          (statements_per_move + per_transposed_move) * real(explored.moves.columns.size())};
}

/// Diagonal matrices with so many entries in all.
constexpr cost row_scales(double entries) {
    constexpr double per_entry = 200; // a gcd of two words
    constexpr double bytes_per_entry = 32;
    constexpr double statements_per_entry = 100;
    return {per_entry * entries, bytes_per_entry * entries, statements_per_entry * entries};
}

} // namespace chain_cost
} // namespace knightwalk::detail
