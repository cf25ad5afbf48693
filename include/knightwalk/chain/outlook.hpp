// What the engines will spend on a chain that is not built yet.
#pragma once

#include <knightwalk/engine/jump/costs.hpp>
#include <knightwalk/engine/solve/costs.hpp>
#include <knightwalk/engine/step/costs.hpp>

namespace knightwalk::detail {

/// By default, nothing.
struct engine_outlook {
    /// The least for each move of the chain, in operations, and for each state, in memory and statements.
    /// With it, a chain that is bound to be refused is not built.
    cost least{};
    bool is_about_whole_walk = false;
    /// The bits that an answer needs, which may be `every_bit`.
    i64 precision = 0;
    /// Whether those are the bits of a float, and not of a residue.
    bool is_rounded = false;
    i64 moves = 0;
    /// For how many numbers of moves, up to `moves`, the answers will be held together.
    double series_length = 0;
    /// Whether each of those has an answer for every state, or just one.
    bool is_for_every_state = false;
    /// What one costs apart from its digits.
    cost per_answer{};

    /// For the figures of a refusal that comes before the chain is whole. It errs on the high side.
    [[nodiscard]] cost usual(double states, double degree, double diameter, double separator) const {
        const double answers = series_length * (is_for_every_state ? states : 1);
        const cost results = answers * per_answer;
        const cost solution = solve_cost::usual_solution(states, states * degree, separator, precision);
        if (is_about_whole_walk)
            return results + solution;
        if (precision == every_bit)
            return results + step_cost::usual_exact_stepping(states, degree, real(moves), answers);
        const auto stepping = [&](double steps) {
            return step_cost::usual_stepping(states, degree, real(precision), steps);
        };
        // A residue's jump takes as long as a few steps for each state, and a float's as the walk takes to
        // settle, with the solver beside it.
        constexpr double steps_per_state = 30, least_steps_to_settle = 400, bits_per_crossing_time = 2;
        const double jump = !is_rounded ? steps_per_state * states
                                        : least_steps_to_settle +
                                              real(precision) * diameter * diameter / bits_per_crossing_time;
        const bool may_solve = is_rounded && real(moves) > real(precision) * diameter / 4;
        // After a jump, the rest of a series comes a move at a time. A process has more entries than its
        // chain has moves, since it pads its rows and repeats entries for small weights.
        constexpr double entries_per_move = 4;
        const double count = larger(series_length, 1.0);
        cost moving = stepping(jump + (count - 1));
        if (is_rounded)
            moving.operations += jump_cost::rest_of_series(entries_per_move * states * (degree + 1), count);
        moving.operations = smaller(moving.operations, stepping(real(moves)).operations);
        return results + moving + (may_solve ? 2 * solution : cost{});
    }
};

} // namespace knightwalk::detail
