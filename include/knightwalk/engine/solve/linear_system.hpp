#pragma once

#include <knightwalk/engine/graph.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail {

/// A chain as the solve engine sees it. A state without moves keeps the piece for good.
struct markov_chain {
    const sparse_matrix& moves;
    /// The total weight of each row.
    const buffer<u64>& totals;
    /// Ways to list all the states, of which one should keep the moves near the diagonal.
    buffer<buffer<u32>> orders;
};

/// The equations diagonal * x - others * x = b, for states that the piece is sure to leave.
///
/// This is an M-matrix: its inverse has no negative entry, and its leading minors are positive, so
/// elimination needs no pivoting and fills in only the envelope of the entries.
struct linear_system {
    /// The chain's state for each equation.
    buffer<u32> states;
    buffer<u64> diagonal;
    sparse_matrix others;
    /// Row i and column i have no entry before envelope[i].
    buffer<u32> envelope;
    /// The size of the envelope on one side of the diagonal, and the multiplications that eliminating takes.
    double profile = 0;
    double elimination = 0;

    [[nodiscard]] constexpr size_t size() const { return states.size(); }

    /// For the states `inside`, in whichever of the chain's orders is cheapest to eliminate.
    static constexpr linear_system cheapest(const markov_chain& chain, const state_set& inside) {
        linear_system best = in_order(chain, inside, chain.orders[0]);
        for (size_t order = 1; order < chain.orders.size(); ++order)
            if (linear_system other = in_order(chain, inside, chain.orders[order]);
                other.elimination < best.elimination)
                best = std::move(other);
        return best;
    }

    /// The equations for what flows into each state, in place of what flows out.
    constexpr linear_system&& transpose() && {
        others = transposed(others);
        return std::move(*this);
    }

private:
    static constexpr linear_system in_order(const markov_chain& chain, const state_set& inside,
                                            const buffer<u32>& order) {
        linear_system system;
        buffer<u32> equation_of(inside.size());
        for (const u32 state : order) {
            if (inside[state] != 0) {
                equation_of[state] = static_cast<u32>(system.size());
                system.envelope.push_back(equation_of[state]);
                system.states.push_back(state);
            }
        }
        for (u32 row = 0; row < system.size(); ++row) {
            const u32 state = system.states[row];
            system.diagonal.push_back(chain.totals[state]);
            chain.moves.for_row(state, [&](u32 next, u64 weight) {
                if (next == state) {
                    system.diagonal[row] -= weight;
                } else if (inside[next] != 0) {
                    const u32 column = equation_of[next];
                    system.others.add(column, weight);
                    u32& first = system.envelope[larger(row, column)];
                    first = smaller(first, smaller(row, column));
                }
            });
            system.others.end_row();
        }
        buffer<double> profile_before(system.size());
        for (u32 row = 0; row < system.size(); ++row) {
            const double length = row - system.envelope[row];
            profile_before[row] = system.profile;
            system.elimination +=
                smaller(length * length, 2 * (system.profile - profile_before[system.envelope[row]]));
            system.profile += length;
        }
        return system;
    }
};

} // namespace knightwalk::detail
