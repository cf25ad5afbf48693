// Systems without cycles. Each unknown follows from earlier ones, so one pass solves them, with no plan and
// no factors. A move from a state to itself only lowers the diagonal, and does not count as a cycle.
#pragma once

#include <knightwalk/engine/solve/linear_system.hpp>

namespace knightwalk::detail {

/// The equations of linear_system, for states `inside` that are each a class of their own. The exact pass
/// also takes a small_class. An unknown has the number of its state. Its right side is its weight, times its
/// factor if there are any.
struct acyclic_system {
    const classified_chain& chain;
    const state_set& inside;
    flow direction;
    buffer<u64> weights;
    const buffer<bigint>& factors;

    [[nodiscard]] constexpr const sparse_matrix& inputs() const {
        return direction == flow::out ? chain.moves : chain.sources;
    }

    /// In constant evaluation, indexing a buffer is a call.
    sparse_matrix::raw_arrays rows = inputs().arrays();
    const u8* is_inside = inside.data();

    /// Calls solve(state) for each unknown, after all that it depends on.
    template <class Solve>
    constexpr void in_order(const Solve& solve) const {
        const u32* const states = chain.classes.states.data();
        for (size_t done = 0, size = inside.size(); done != size; ++done)
            if (const u32 state = states[direction == flow::out ? done : size - 1 - done];
                is_inside[state] != 0)
                solve(state);
    }

    /// Calls add(other, weight) for each other unknown in the state's equation, and returns the diagonal.
    template <class Add>
    constexpr u64 read_equation(u32 state, const Add& add) const {
        u64 diagonal = chain.totals[state], weight = 0;
        for (u32 entry = rows.first[state], other = 0; entry != rows.first[state + 1]; ++entry)
            other = rows.columns[entry], weight = rows.weights == nullptr ? 1 : rows.weights[entry],
            other == state          ? void(diagonal -= weight)
            : is_inside[other] != 0 ? add(other, weight)
                                    : void();
        return diagonal;
    }
};

/// answer_for(state) for the state `wanted`, or for all_states. A state that is not inside gets 0.
template <class Value, class Answer>
constexpr buffer<Value> wanted_unknowns(const acyclic_system& system, u32 wanted, const Answer& answer_for) {
    buffer<Value> found(wanted == all_states ? system.inside.size() : 1);
    for (u32 index = 0; index < found.size(); ++index)
        if (const u32 state = wanted == all_states ? index : wanted; system.inside[state] != 0)
            found[index] = answer_for(state);
    return found;
}

/// Every unknown in a ring, where convert(factor) is a factor's value. Nothing if a diagonal has no inverse.
template <class Ring, class Convert>
constexpr maybe<buffer<typename Ring::value>> substituted(const Ring& ring, const acyclic_system& system,
                                                          const Convert& convert, job& work) {
    using value = typename Ring::value;
    const double states = real(system.inside.size()), moves = real(system.inputs().columns.size());
    const cost pass =
        solve_cost::graph_search(states, moves) + cost{2 * prices_for(ring).product * (states + moves)};
    work.plan(pass);
    // Most chains have only a few different diagonals, and an inverse costs many products.
    constexpr size_t inverses_kept = 127;
    buffer<std::pair<u64, value>> inverses(inverses_kept);
    buffer<value> x(system.inside.size());
    bool has_failed = false;
    system.in_order([&](u32 state) {
        value sum = ring.reduce_word(system.weights[state]);
        if (!system.factors.empty())
            sum = ring.multiply(sum, convert(system.factors[state]));
        const u64 diagonal = system.read_equation(state, [&](u32 other, u64 weight) {
            if (weight == 1)
                sum = ring.add(sum, x[other]);
            else
                sum = ring.add(sum, ring.multiply(x[other], ring.reduce_word(weight)));
        });
        if (diagonal != 1) {
            auto& [of, inverse] = inverses[static_cast<size_t>(diagonal % inverses_kept)];
            if (std::exchange(of, diagonal) != diagonal) {
                const maybe<value> found = ring.inverse(ring.reduce_word(diagonal));
                has_failed = has_failed || !found;
                inverse = found.value_or({});
            }
            sum = ring.multiply(sum, inverse);
        }
        x[state] = std::move(sum);
        work.spend(pass.operations / states);
    });
    if (has_failed)
        return nothing;
    return x;
}

} // namespace knightwalk::detail
