// A lower bound on what the engines will spend on a chain that is not built yet. With it, a chain that is
// bound to be refused is not explored.
#pragma once

#include <knightwalk/engine/solve/costs.hpp>
#include <knightwalk/engine/step/costs.hpp>
#include <knightwalk/engine/step/kernels.hpp>

namespace knightwalk::detail {

/// By default it is about no moves at all.
struct least_answering {
    i64 moves = 0;
    /// The bits that an answer needs, which may be `every_bit`.
    i64 precision = 0;
    bool is_about_whole_walk = false;
    /// The states of a grid that the solver is sure to have to eliminate, or 0.
    double grid = 0;

    /// For a chain of `states` states with `degree` moves from each.
    [[nodiscard]] constexpr cost of(double states, double degree) const {
        // Every engine has a copy of the moves, and a few words for each state.
        constexpr double bytes_per_state = 60, bytes_per_move = 6;
        constexpr double per_move_and_digit = 0.025;
        // On a smaller chain the jump engine may take over, which keeps no long count for each state.
        constexpr double most_states_to_jump = 2e4;

        const cost arrays{.bytes = states * (bytes_per_state + bytes_per_move * degree)};
        if (is_about_whole_walk)
            return arrays + cost{solve_cost::graph_search(states, 0).operations} +
                   (grid == 0 ? cost{} : solve_cost::least_for_grids(states, grid, precision == every_bit));
        // Counts grow by log2(degree) bits with each move, and have half of their final length on average.
        const double bits = real(moves) * (bit_length(static_cast<u64>(smaller(degree, 1e18)) | 1) - 1) / 2;
        const double digits =
            (precision == every_bit ? bits : smaller(bits, real(precision))) / digit_bits + 1;
        if (std::is_constant_evaluated())
            return {states * real(moves) * digits * step_cost::per_row_at_compile_time / 3};
        const double stepping = real(moves) * larger(digits, real(vector_width)) * per_move_and_digit;
        // A jump takes at least one pass over the moves for each state.
        return arrays + states * cost{degree * smaller(stepping, states),
                                      states > most_states_to_jump ? 2 * sizeof(u64) * digits : 0};
    }
};

} // namespace knightwalk::detail
