// The exact answers to a question about the whole walk, in a form that outlives a constant evaluation.
#pragma once

#include <knightwalk/answer/solve_cursor.hpp>
#include <knightwalk/table/deferring_algebra.hpp>

namespace knightwalk::detail {

namespace freezing_cost {

/// Reading a chain back from its arrays, and taking a value for each state, the limbs aside.
constexpr cost chain_and_values(double states, double moves) {
    constexpr double statements_per_state = 164, statements_per_move = 2;
    return {.statements = statements_per_state * states + statements_per_move * moves};
}

} // namespace freezing_cost

/// A fraction for each state s: part 2 s over the next part. They are not in lowest terms, and an infinite
/// one is 0 over 0.
struct frozen_solution : frozen_integers {
    /// The bits of the longest numerator or denominator.
    i64 longest = 1;
    /// If this has a system, there are no fractions yet.
    deferral left;

    /// The query is about every state. `known` is the solution of what an earlier attempt has left. This is a
    /// template so that only a program with such a table instantiates the solver for its algebra.
    template <class Algebra = deferring_algebra>
    constexpr frozen_solution(const chain& graph, const state_query& asked,
                              const deferred_solution* known = nullptr) {
        job work({}, "");
        work.plan(freezing_cost::chain_and_values(real(graph.size()), real(graph.moves.columns.size())));
        Algebra algebra(work, left, known);
        solve_cursor<form::exact> answers({graph, asked, {}, {}}, work, algebra);
        for (u32 state = 0; left.system.is_empty() && state != graph.proper_size(); ++state) {
            const answer<form::exact> found = answers.at(0, state);
            work.plan(2 * real(found.value.denominator.size()) * per_limb);
            take(found.value.numerator, !found.is_infinite);
            take(found.value.denominator, !found.is_infinite);
        }
    }

    [[nodiscard]] constexpr bool is_infinite(size_t state) const {
        return ends.items[2 * state + 1] == ends.items[2 * state + 2];
    }
    [[nodiscard]] constexpr bool is_zero(size_t state) const {
        return ends.items[2 * state] == ends.items[2 * state + 1] && !is_infinite(state);
    }

private:
    constexpr void take(const bigint& value, bool is_finite) {
        if (!is_finite)
            return append({});
        append(value);
        if (static_cast<i64>(64 * value.size()) > longest)
            longest = larger(longest, value.bits());
    }
};

} // namespace knightwalk::detail
