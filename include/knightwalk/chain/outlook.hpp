// What the engines will spend on a chain that is not built yet.
#pragma once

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
    /// How many answers will be held for each state, and what one costs apart from its digits.
    double answers = 0;
    cost per_answer{};

    /// For the figures of a refusal that comes before the chain is whole. It errs on the high side.
    [[nodiscard]] cost usual(double states, double degree, double diameter, double separator) const {
        const cost results = states * answers * per_answer;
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
        return results + stepping(smaller(real(moves), jump)) + (may_solve ? 2 * solution : cost{});
    }
};

} // namespace knightwalk::detail
