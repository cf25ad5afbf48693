// How a piece shares its time among the states of a class that it never leaves.
//
// Where as much weight enters each of the model's states as leaves it, every move is taken equally often, and
// nothing has to be solved. Any other class is cut open at a root: the moves into the root lead out of the
// chain, so that a walk from the root ends at its first return.
#pragma once

#include <knightwalk/arithmetic/signed_words.hpp>
#include <knightwalk/engine/solve/algebras.hpp>

namespace knightwalk::detail {

template <class Algebra>
class equilibrium {
public:
    using value = typename Algebra::value;

    constexpr equilibrium(Algebra& algebra, const classified_chain& chain)
        : algebra_(algebra), chain_(chain), class_of_(chain.classes.class_of.data()),
          proper_(chain.proper_size()) {}

    /// The mean number of moves from a recurrent state back to it.
    constexpr value return_time(u32 state) {
        const state_set members = states_where(
            chain_.moves.size(), [&](size_t other) { return class_of_[other] == class_of_[state]; });
        buffer<u32> roots = roots_of(members);
        if (roots[class_of_[state]] == no_root) {
            u128 sum = 0;
            for (u32 other = 0; other < proper_; ++other)
                sum += members[other] != 0 ? outflow(other) : 0;
            return algebra_.divide(from(sum), from(outflow(state)));
        }
        roots[class_of_[state]] = state;
        const linear_system system = cut_open(members, roots, flow::out);
        const right_side<value> right{
            system.for_each_unknown([&](u32 other) { return chain_.timed_weight(other); })};
        return std::move(typename Algebra::solver(algebra_, system)(right, system.plan.unknown_of[state])[0]);
    }

    /// Calls take(state, share) for each of the `members`, which are whole recurrent classes.
    template <class Take>
    constexpr void for_each_share(const state_set& members, const Take& take) {
        const buffer<u32> roots = roots_of(members);
        const state_set solved = states_where(members.size(), [&](size_t state) {
            return members[state] != 0 && roots[class_of_[state]] != no_root;
        });
        // How often a piece takes a move of weight 1 from each state, between two visits to the root.
        buffer<value> departures;
        buffer<u32> unknown_of;
        if (is_any(solved)) {
            linear_system system = cut_open(solved, roots, flow::in);
            const right_side<value> right{system.for_each_unknown(
                [&](u32 state) { return state == roots[class_of_[state]] ? u64{1} : 0; })};
            departures = typename Algebra::solver(algebra_, system)(right, all_states);
            unknown_of = std::move(system.plan.unknown_of);
        }
        const auto visits = [&](u32 state) {
            if (solved[state] == 0)
                return from(outflow(state));
            return algebra_.multiply(departures[unknown_of[state]], algebra_.from(chain_.totals[state]));
        };
        chain_.classes.for_each([&](const u32* first, const u32* last) {
            if (members[*first] == 0)
                return;
            value sum{};
            for (const u32* state = first; state != last; ++state)
                if (*state < proper_)
                    sum = algebra_.add(std::move(sum), visits(*state));
            for (const u32* state = first; state != last; ++state)
                take(*state, algebra_.divide(visits(*state), sum));
        });
    }

    /// One state of each class of the `members`, to which a piece is likely to return soon.
    [[nodiscard]] constexpr state_set frequent_states(const state_set& members) const {
        const buffer<u32> roots = roots_of(members);
        state_set chosen(members.size());
        chain_.classes.for_each([&](const u32* first, const u32*) {
            const u32 root = roots[class_of_[*first]];
            chosen[root == no_root ? *first : root] = members[*first];
        });
        return chosen;
    }

private:
    static constexpr u32 no_root = all_states;

    /// A state without moves counts as having one to itself.
    [[nodiscard]] constexpr u128 outflow(u32 state) const {
        return u128{larger<u64>(chain_.totals[state], 1)} * chain_.multiplicity[state];
    }

    [[nodiscard]] constexpr value from(u128 whole) const { return algebra_.from(as_bigint(whole)); }

    /// For each class of the `members` that is not balanced, the state with the most inflow for its outflow.
    /// A piece with drift gathers there, so returns are quick and the system is well-conditioned.
    [[nodiscard]] constexpr buffer<u32> roots_of(const state_set& members) const {
        buffer<u32> roots(chain_.classes.count);
        const u32* const copies = chain_.multiplicity.data();
        chain_.classes.for_each([&](const u32* first, const u32* last) {
            u32& root = roots[class_of_[*first]] = no_root;
            double greatest = 0;
            for (const u32* state = first; members[*first] != 0 && last - first > 1 && state != last;
                 ++state) {
                u128 inflow = 0;
                chain_.sources.for_row(*state, [&](u32 source, u64 weight) {
                    inflow += class_of_[source] == class_of_[*state] ? u128{weight} * copies[source] : 0;
                });
                if (inflow <= outflow(*state))
                    continue;
                if (const double gain = roughly(inflow) / roughly(outflow(*state)); gain > greatest) {
                    greatest = gain;
                    root = *state;
                }
            }
        });
        return roots;
    }

    static constexpr double roughly(u128 whole) {
        return real(high_half(whole)) * 0x1p64 + real(static_cast<u64>(whole));
    }

    [[nodiscard]] constexpr linear_system cut_open(const state_set& members, const buffer<u32>& roots,
                                                   flow way) const {
        algebra_.work.spend(
            solve_cost::graph_search(real(members.size()), real(chain_.moves.columns.size())));
        sparse_matrix cut;
        for (size_t state = 0; state < members.size(); ++state) {
            if (const u32 root = roots[class_of_[state]]; members[state] != 0)
                chain_.moves.for_row(state, [&](u32 next, u64 weight) {
                    if (next != root)
                        cut.add(next, weight);
                });
            cut.end_row();
        }
        return {classified_chain({cut, chain_.totals, chain_.multiplicity}), members, way, algebra_.work};
    }

    Algebra& algebra_;
    const classified_chain& chain_;
    const u32* class_of_;
    /// Auxiliary states take no time, so a share is one of the time spent on the others.
    size_t proper_;
};

} // namespace knightwalk::detail
