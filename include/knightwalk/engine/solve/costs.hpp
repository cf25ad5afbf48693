// What the solve engine's work costs. cost.hpp gives the units. The prices assume AVX2 whether or not it is
// there, so that every machine refuses the same requests.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/support/job.hpp>
#include <knightwalk/support/workload.hpp>

namespace knightwalk::detail {

/// What the cost of eliminating a system depends on.
struct elimination_size {
    double unknowns = 0;
    double moves = 0;
    /// 1 for a reversible system and 2 otherwise. The counts from `entries` on are for one factor.
    double factors = 1;
    /// The size of the largest front.
    double widest = 0;
    double entries = 0;
    double products = 0;
    /// The entries of all the dense triangles, and the most that are in use at once.
    double dense = 0;
    double workspace = 0;

    /// The products that it takes to eliminate the first `pivots` unknowns of a front with `size` of them.
    static constexpr double products_for(double pivots, double size) {
        const double border = size - pivots;
        return (size * size * size - border * border * border - pivots) / 6;
    }

    /// Returns the entries of the front's dense triangle.
    constexpr double add_front(double pivots, double size) {
        const double triangle = (size + 1) * (size + 2) / 2;
        unknowns += pivots;
        dense += triangle;
        widest = size > widest ? size : widest;
        entries += pivots * (2 * size - pivots + 1) / 2;
        products += products_for(pivots, size);
        return triangle;
    }
};

namespace solve_cost {

/// What one kind of number costs.
struct prices {
    /// The operations for a product in a dense update, and for one anywhere else.
    double dense_product;
    double product;
    double bytes;
};

inline constexpr prices double_prices{.dense_product = 0.08, .product = 0.8, .bytes = sizeof(double)};

/// Finding a chain's classes and its transpose, or any other few passes over its graph.
constexpr cost graph_search(double states, double moves) {
    return workload{.states = states, .entries = moves};
}

/// Building a system and its plan, but for the search for the order.
constexpr cost analysis(double states, double moves) {
    constexpr double searches = 2.5;
    return searches * graph_search(states, moves);
}

constexpr cost factoring(const prices& each, const elimination_size& size) {
    constexpr double per_pivot = 250, products_per_dense_entry = 3;
    return {size.factors * (each.dense_product * size.products +
                            each.product * products_per_dense_entry * size.dense) +
                per_pivot * size.unknowns,
            each.bytes * size.factors * (size.entries + size.workspace)};
}

/// The operations of one solution from the factors, and of finding its residual. That is a digit of lifting,
/// or a round of refinement.
constexpr double solution(const prices& each, const elimination_size& size) {
    constexpr double per_solution = 400, per_unknown = 35;
    return per_solution + 2 * each.product * (size.entries + size.moves) + per_unknown * size.unknowns;
}

/// How many rounds of refinement find `bits` bits on a large map.
constexpr size_t usual_rounds(double bits) {
    constexpr double bits_per_round = 35;
    return static_cast<size_t>(bits / bits_per_round) + 2;
}

/// Factoring in doubles, bounding the inverse, which takes one round, and refining one unknown to `bits`
/// bits.
constexpr cost refinement(const elimination_size& size, double bits) {
    return factoring(double_prices, size) +
           cost{real(usual_rounds(bits) + 1) * solution(double_prices, size)};
}

/// The operations of `terms` sums of multiples, each with an integer of `limbs` limbs.
constexpr double exact_terms(double terms, double limbs) {
    constexpr double per_term = 100, per_limb = 1.5;
    return terms * (per_term + per_limb * limbs);
}

/// Finding one numerator of `limbs` limbs from as many digits.
constexpr cost numerator(double limbs) {
    return cost{limbs * limbs} + workload{.integers = 1, .limbs = 2 * limbs};
}

/// About what the exact solution for a map of `states` states takes.
constexpr cost usual_exact_solution(double states) {
    constexpr double per_pair_of_states = 300;
    return states * states * cost{per_pair_of_states, sizeof(u64)};
}

/// The least that solving for `states` takes, if they lie in grids of `grid` states each.
constexpr cost least_for_grids(double states, double grid, bool is_exact) {
    constexpr double bytes_per_state = 300, least_over_usual = 1.0 / 64;
    const double grids = larger(states / grid, 1.0);
    return cost{.bytes = bytes_per_state * states} +
           (is_exact ? least_over_usual * grids : 0) * usual_exact_solution(states / grids);
}

} // namespace solve_cost

} // namespace knightwalk::detail
