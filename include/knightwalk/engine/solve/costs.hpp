// What the solve engine's steps cost. An operation is about a nanosecond of one x86-64 core at -O2.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/engine/solve/linear_system.hpp>

namespace knightwalk::detail::solve_cost {

/// Factoring, when each product of its inner loop takes `per_term` operations.
constexpr cost factoring(const linear_system& system, double per_term) {
    constexpr double per_entry = 30;  // starting and reducing one dot product
    constexpr double per_pivot = 300; // an inverse by Euclid's algorithm
    constexpr double bytes_per_entry = 16;
    constexpr double bytes_per_state = 64;
    const double states = real(system.size());
    return {.operations = per_term * system.elimination + per_entry * system.profile + per_pivot * states,
            .bytes = bytes_per_entry * system.profile + bytes_per_state * states};
}

/// One solution from the factors.
constexpr double substitution(const linear_system& system) {
    constexpr double per_entry = 2.2; // a product in each factor
    constexpr double per_state = 30;  // two reductions
    return per_entry * system.profile + per_state * real(system.size());
}

/// One digit of p-adic lifting, apart from its substitution.
constexpr double lifting_digit(const linear_system& system, double digits_so_far) {
    constexpr double per_move = 12;   // a product taken from the residual
    constexpr double per_state = 100; // the residual's residue, and its division by the prime
    return per_move * real(system.others.columns.size()) + real(system.size()) * (per_state + digits_so_far);
}

/// Turning `digits` p-adic digits of each unknown into fractions, and the memory for both.
constexpr cost reconstruction(const linear_system& system, double digits, const backend& math) {
    constexpr double per_pair_of_digits = 60; // Euclid's algorithm
    constexpr double bytes_per_state = 200;
    constexpr double bytes_per_digit = 24;
    const double states = real(system.size());
    return {.operations = per_pair_of_digits * digits * digits + states * 2 * math.product_cost(digits),
            .bytes = states * (bytes_per_state + bytes_per_digit * digits)};
}

} // namespace knightwalk::detail::solve_cost
