// The exact answers to a question about the whole walk, in a form that outlives a constant evaluation.
#pragma once

#include <knightwalk/answer/solve_cursor.hpp>
#include <knightwalk/table/block.hpp>

namespace knightwalk::detail {

namespace freezing_cost {

/// Reading a chain back from its arrays, and copying a value for each state into others, the limbs aside.
constexpr cost chain_and_values(double states, double moves) {
    constexpr double statements_per_state = 164, statements_per_move = 2;
    return {.statements = statements_per_state * states + statements_per_move * moves};
}

inline constexpr cost limb{.statements = 3};

} // namespace freezing_cost

/// A fraction for each state. They are not in lowest terms, and an infinite one has the denominator 0.
struct frozen_solution {
    /// The numerator of state s has the limbs from ends[2 s] up to ends[2 s + 1], and its denominator the
    /// next ones.
    frozen_list<u32> ends;
    frozen_list<u64> limbs;
    /// The bits of the longest numerator or denominator.
    i64 longest = 1;

    /// The query is about every state.
    constexpr frozen_solution(const chain& graph, const state_query& asked) {
        job work({}, "");
        work.plan(freezing_cost::chain_and_values(real(graph.size()), real(graph.moves.columns.size())));
        solve_cursor<form::exact> answers({graph, asked, {}, {.needs_lowest_terms = false}}, work);
        ends.size = 1;
        for (u32 state = 0; state != graph.proper_size(); ++state) {
            const answer<form::exact> found = answers.at(0, state);
            work.plan(real(found.value.denominator.size()) * freezing_cost::limb);
            append(found.value.numerator, !found.is_infinite);
            append(found.value.denominator, !found.is_infinite);
        }
    }

    [[nodiscard]] constexpr bool is_infinite(size_t state) const {
        return ends.items[2 * state + 1] == ends.items[2 * state + 2];
    }
    [[nodiscard]] constexpr bool is_zero(size_t state) const {
        return ends.items[2 * state] == ends.items[2 * state + 1] && !is_infinite(state);
    }

    /// Part 2 s is the numerator of state s, and the next part its denominator.
    template <class Integer>
    [[nodiscard]] constexpr Integer part(size_t index) const {
        return {limbs.items + ends.items[index], ends.items[index + 1] - ends.items[index]};
    }

private:
    constexpr void append(const bigint& value, bool is_finite) {
        const u64* from = value.limbs();
        for (const u64* const end = from + (is_finite ? value.size() : 0); from != end; ++from)
            limbs.items[limbs.size++] = *from;
        ends.items[ends.size++] = static_cast<u32>(limbs.size);
        if (is_finite && static_cast<i64>(64 * value.size()) > longest)
            longest = larger(longest, value.bits());
    }
};

} // namespace knightwalk::detail
