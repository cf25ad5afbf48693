#pragma once

#include <knightwalk/engine/solve/elimination_plan.hpp>

namespace knightwalk::detail {

/// A chain as the solve engine sees it. A state without moves keeps the piece for good.
struct markov_chain {
    const sparse_matrix& moves;
    /// The total weight of each row.
    const buffer<u64>& totals;
    /// How many states of the chain before folding each state stands for.
    const buffer<u32>& multiplicity;
    /// If not null, the last states are auxiliary: each is part of the move of its owner, which ends only on
    /// the next state that is not. The auxiliary states of one owner can all reach each other.
    const buffer<u32>* owners = nullptr;
    /// A state whose move takes no time. None leads to it.
    u32 untimed = all_states;

    /// The number of states that are not auxiliary.
    [[nodiscard]] constexpr size_t proper_size() const {
        return totals.size() - (owners == nullptr ? 0 : owners->size());
    }

    [[nodiscard]] constexpr u32 owner_of(u32 state) const {
        return state < proper_size() ? state : (*owners)[state - proper_size()];
    }

    [[nodiscard]] constexpr bool are_auxiliary(const u32* states, size_t count) const {
        while (count != 0 && states[count - 1] >= proper_size())
            --count;
        return count == 0;
    }

    /// The weight with which a state ends a move.
    [[nodiscard]] constexpr u64 timed_weight(u32 state) const {
        if (owners == nullptr)
            return state == untimed ? 0 : totals[state];
        if (owner_of(state) == untimed)
            return 0;
        u64 sum = 0;
        moves.for_row(state, [&](u32 next, u64 weight) { sum += next < proper_size() ? weight : 0; });
        return sum;
    }
};

/// A chain with what its graph shows. Weight that a total has beyond its row's is that of moves out of the
/// chain.
struct classified_chain : markov_chain {
    sparse_matrix sources;
    components classes;

    constexpr explicit classified_chain(const markov_chain& chain)
        : markov_chain(chain), sources(transposed(chain.moves)), classes(chain.moves) {}
};

/// An equation is about the moves out of its state, as for a chance or a time from there, or about the moves
/// into it, as for its visits. The one system is the transpose of the other.
enum class flow { out, in };

/// The equations diagonal * x - others * x = b, for states that the piece is sure to leave, in the order of
/// their elimination.
///
/// This is an M-matrix: its inverse has no negative entry, and its leading minors are positive, so
/// elimination needs no pivoting.
struct linear_system {
    flow direction = flow::out;
    elimination_plan plan;
    buffer<u64> diagonal;
    sparse_matrix others;
    /// The transpose of `others`, unless the system is reversible.
    sparse_matrix mirror;
    /// For each state, the weight of its moves out of its component.
    buffer<u64> leaving;
    /// For each component, whether its equations have unknowns of other components.
    state_set has_inputs;
    /// Whether scale(s) weight(s, t) = scale(t) weight(t, s) within each component. One factor then serves as
    /// both.
    bool is_reversible = true;
    /// Empty if every scale is 1.
    buffer<u32> scale;

    constexpr linear_system() = default;

    /// `inside` has all or none of each class.
    constexpr linear_system(const classified_chain& chain, const state_set& inside, flow way, job& work)
        : direction(way) {
        work.spend(solve_cost::analysis(real(inside.size()), real(chain.moves.columns.size())));
        plan = elimination_planner(neighbours(chain, inside), chain.classes, inside, work).run();
        set_diagonal(chain);
        others = in_order(way == flow::out ? chain.moves : chain.sources, inside);
        if (!is_reversible)
            mirror = in_order(way == flow::out ? chain.sources : chain.moves, inside);
        find_inputs();
        plan.size.moves = real(others.columns.size());
        plan.size.factors = is_reversible ? 1 : 2;
    }

    [[nodiscard]] constexpr size_t size() const { return diagonal.size(); }

    /// weight_of(state) for each unknown.
    template <class Weight>
    [[nodiscard]] constexpr buffer<u64> for_each_unknown(const Weight& weight_of) const {
        buffer<u64> weights(size());
        u64* weight = weights.data();
        for (const u32 state : plan.states)
            *weight++ = weight_of(state);
        return weights;
    }

    /// The first unknown of a component, or size() for the one after the last.
    [[nodiscard]] constexpr u32 component_begin(size_t component) const {
        const u32 number = plan.component_fronts[component];
        return number == plan.fronts.size() ? static_cast<u32>(size()) : plan.fronts[number].first;
    }

private:
    /// Joins two states of one class if either has a move to the other. Also finds `is_reversible`.
    constexpr sparse_matrix neighbours(const classified_chain& chain, const state_set& inside) {
        const size_t states = inside.size();
        sparse_matrix graph{buffer<u32>(states + 1), buffer<u32>(2 * chain.moves.columns.size()), {}};
        // For each neighbour of the state at hand, the scaled weight to it less that from it.
        buffer<u64> surpluses(states);
        buffer<u32> listed_by(states);
        u64* const surplus = surpluses.data();
        u32 *const lister = listed_by.data(), *const column = graph.columns.data(),
                   *const first = graph.first.data();
        const u32 *const class_of = chain.classes.class_of.data(), *const copies = chain.multiplicity.data();
        u32 count = 0;
        for (u32 state = 0; state < states; first[++state] = count) {
            if (inside[state] == 0)
                continue;
            const auto join = [&](const sparse_matrix& matrix, bool is_outward) {
                matrix.for_row(state, [&](u32 other, u64 weight) {
                    if (class_of[other] != class_of[state] || other == state)
                        return;
                    surplus[other] += is_outward ? weight * copies[state] : 0 - weight * copies[other];
                    if (lister[other] != state + 1)
                        lister[column[count++] = other] = state + 1;
                });
            };
            join(chain.moves, true);
            join(chain.sources, false);
            is_reversible = is_reversible && chain.totals[state] <= max_u64 / copies[state];
            // A surplus that is left over misleads later states, but by then the answer is known.
            for (u32 entry = first[state]; is_reversible && entry != count; ++entry)
                is_reversible = surplus[column[entry]] == 0;
        }
        graph.columns.resize(count);
        return graph;
    }

    constexpr void set_diagonal(const classified_chain& chain) {
        diagonal = leaving = buffer<u64>(plan.states.size());
        u64 *own = diagonal.data(), *out = leaving.data();
        const u32 *const class_of = chain.classes.class_of.data(), *const copies = chain.multiplicity.data();
        bool is_scaled = false;
        for (const u32 state : plan.states) {
            *own = *out = chain.totals[state];
            chain.moves.for_row(state, [&](u32 next, u64 weight) {
                *own -= next == state ? weight : 0;
                *out -= class_of[next] == class_of[state] ? weight : 0;
            });
            is_scaled = is_scaled || copies[state] != 1;
            ++own;
            ++out;
        }
        if (is_reversible && is_scaled)
            for (const u32 state : plan.states)
                scale.push_back(copies[state]);
    }

    /// The entries between different states inside, by their unknowns.
    [[nodiscard]] constexpr sparse_matrix in_order(const sparse_matrix& matrix,
                                                   const state_set& inside) const {
        const u32* const from = matrix.first.data();
        size_t most = 0;
        for (const u32 state : plan.states)
            most += from[state + 1] - from[state];
        sparse_matrix result{buffer<u32>(size() + 1), buffer<u32>(most),
                             buffer<u64>(matrix.weights.empty() ? 0 : most)};
        u32 *first = result.first.data(), *const column = result.columns.data();
        u64* const weights = result.weights.data();
        const u32* const unknown_of = plan.unknown_of.data();
        const u8* const is_inside = inside.data();
        u32 count = 0;
        for (const u32 state : plan.states) {
            matrix.for_row(state, [&](u32 other, u64 weight) {
                if (is_inside[other] == 0 || other == state)
                    return;
                if (weights != nullptr)
                    weights[count] = weight;
                column[count++] = unknown_of[other];
            });
            *++first = count;
        }
        result.columns.resize(count);
        result.weights.resize(weights == nullptr ? 0 : count);
        return result;
    }

    constexpr void find_inputs() {
        has_inputs = state_set(plan.component_fronts.size() - 1);
        const u32* const column = others.columns.data();
        for (size_t component = 0; has_inputs.size() > 1 && component < has_inputs.size(); ++component) {
            const u32 begin = component_begin(component), end = component_begin(component + 1);
            const u32 last = others.first[end];
            u32 entry = others.first[begin];
            while (entry != last && column[entry] >= begin && column[entry] < end)
                ++entry;
            has_inputs[component] = entry != last ? 1 : 0;
        }
    }
};

/// The b of a system: each entry is a weight, times a value if there are any.
template <class Value>
struct right_side {
    buffer<u64> weights;
    buffer<Value> values{};
};

} // namespace knightwalk::detail
