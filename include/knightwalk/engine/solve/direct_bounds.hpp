// Proven bounds from one elimination in wide floats, however ill-conditioned the system is and however small
// its unknowns are.
//
// By the matrix-tree theorem, each unknown is a quotient of two sums of positive products, and a product has
// at most one weight from each state. So if the weights of r states change by factors within e^d, no unknown
// changes by more than e^(2 r d). Eliminating a pivot without subtraction gives the exact smaller system but
// for such a change, to the states of its front. These changes add up, and do not compound: O'Cinneide,
// "Entrywise perturbation theory and error analysis for Markov chains".
#pragma once

#include <knightwalk/arithmetic/wide_floats.hpp>
#include <knightwalk/engine/solve/sparse_lu.hpp>

namespace knightwalk::detail {

/// How far a solution may be from the true one, in roundings.
constexpr bigint roundings_in(const linear_system& system) {
    // A pivot in a front of m states rounds each weight of each of them at most m + 5 times, and the two
    // substitutions round 3 m + 7 times more. A move from another component takes two roundings, and scaling
    // the right side three.
    bigint roundings = 2 * u64{system.others.columns.size()} + 3 * u64{system.size()};
    for (const front& each : system.plan.fronts)
        roundings.add_product((u64{each.size} + 4) * (u64{each.size} + 4), 2 * u64{each.pivots});
    // For small u, 1 - u > e^(-2 u).
    return roundings * 2;
}

/// How many bits of the floats' precision a solution may have lost.
constexpr i64 bits_lost_in(const linear_system& system) {
    return roundings_in(system).bits() + 1;
}

constexpr solve_cost::prices prices_for(const short_floats& /*ring*/) {
    constexpr double product = 7;
    return {product, product, sizeof(short_floats::value)};
}

inline solve_cost::prices prices_for(const long_floats& ring) {
    constexpr double per_product = 80, per_limb = 12, per_pair_of_limbs = 0.6;
    const double limbs = real(ring.precision()) / 64;
    const double product = per_product + limbs * (per_limb + per_pair_of_limbs * limbs);
    return {product, product / 2, sizeof(long_floats::value) + sizeof(u64) * limbs};
}

template <class Floats>
class direct_bounds {
public:
    /// The floats' precision is more than bits_lost_in(system).
    direct_bounds(const Floats& ring, const linear_system& system, job& work)
        : ring_(ring), system_(system), work_(work), roundings_(roundings_in(system)) {
        work.plan(estimate(ring, system));
        // Every pivot is positive.
        factors_ = std::move(*sparse_lu<Floats>::of(ring, system, work));
    }

    /// The cost of the factors and one solution.
    static cost estimate(const Floats& ring, const linear_system& system) {
        return sparse_lu<Floats>::estimate(ring, system) +
               cost{sparse_lu<Floats>::solving_cost(ring, system)};
    }

    /// The unknown `wanted`, or all of them.
    buffer<interval> solve(const right_side<interval>& right, u32 wanted) {
        buffer<interval> bounds = solve_end(right, &interval::low, wanted);
        if (right.values.empty())
            return bounds;
        const buffer<interval> upper = solve_end(right, &interval::high, wanted);
        for (size_t index = 0; index < bounds.size(); ++index)
            bounds[index] = hull(bounds[index], upper[index], ring_.precision() + 2);
        return bounds;
    }

private:
    buffer<interval> solve_end(const right_side<interval>& right, bigint interval::* end, u32 wanted) {
        buffer<typename Floats::value> x(system_.size());
        for (size_t row = 0; row < x.size(); ++row) {
            x[row] = ring_.reduce_word(right.weights[row]);
            if (!right.values.empty())
                x[row] =
                    ring_.multiply(x[row], ring_.narrowed(right.values[row].*end,
                                                          right.values[row].exponent.clamped(endless_shift)));
        }
        x = factors_.solve(std::move(x));
        work_.spend(sparse_lu<Floats>::solving_cost(ring_, system_));

        buffer<interval> bounds(wanted == all_states ? x.size() : 1);
        for (size_t index = 0; index < bounds.size(); ++index)
            bounds[index] = bounds_around(ring_, x[wanted == all_states ? index : wanted], roundings_);
        return bounds;
    }

    Floats ring_;
    const linear_system& system_;
    job& work_;
    bigint roundings_;
    sparse_lu<Floats> factors_;
};

} // namespace knightwalk::detail
