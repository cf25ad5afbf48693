// What happens on a chain in the end: the graph settles which answers are 0, 1 or infinite, and a linear
// system gives the rest.
#pragma once

#include <knightwalk/engine/solve/algebras.hpp>

namespace knightwalk::detail {

template <class Value>
struct long_run_answers {
    buffer<Value> values;
    /// The states whose answer is infinite. Their value has no meaning.
    state_set infinite;

    constexpr explicit long_run_answers(size_t states = 0) : values(states), infinite(states) {}
};

/// In a folded chain a state stands for `multiplicity` of its model's. Answers about where the piece stands
/// are for all of those together.
template <class Algebra>
class long_run {
public:
    using value = typename Algebra::value;
    using answers = long_run_answers<value>;

    constexpr long_run(Algebra& algebra, const markov_chain& chain, const buffer<u32>& multiplicity)
        : algebra_(algebra), chain_(chain), multiplicity_(multiplicity), states_(chain.moves.size()),
          sources_(transposed(chain.moves)), classes_(chain.moves), is_left_(classes_.count) {
        for (size_t state = 0; state < states_; ++state)
            chain.moves.for_row(state, [&](u32 next, u64) {
                if (classes_.class_of[next] != classes_.class_of[state])
                    is_left_[classes_.class_of[state]] = 1;
            });
    }

    /// For each start, the chance of ever standing on a target. No move leads out of the targets.
    constexpr answers hitting_chance(const state_set& targets) {
        const state_set hopeful = reachable(sources_, targets);
        const state_set doubtful = reachable(sources_, complement(hopeful));
        const auto is_sure = [&](size_t state) { return targets[state] != 0 || doubtful[state] == 0; };
        answers chance = solve(
            equations([&](size_t state) { return hopeful[state] != 0 && !is_sure(state); }), [&](u32 state) {
                u64 into_sure = 0;
                chain_.moves.for_row(state,
                                     [&](u32 next, u64 weight) { into_sure += is_sure(next) ? weight : 0; });
                return into_sure;
            });
        for (size_t state = 0; state < states_; ++state)
            if (is_sure(state))
                chance.values[state] = algebra_.from(1);
        return chance;
    }

    /// For each start, the mean or the variance of the number of moves until the piece is on one of `ends`.
    constexpr answers duration(const state_set& ends, bool variance) {
        answers result(states_);
        result.infinite = reachable(sources_, complement(reachable(sources_, ends)));
        const linear_system system =
            equations([&](size_t state) { return ends[state] == 0 && result.infinite[state] == 0; });
        typename Algebra::solver solver(algebra_, system);
        buffer<value> right(system.size());
        for (size_t row = 0; row < system.size(); ++row)
            right[row] = total(system.states[row]);
        buffer<value> x = solver(right);
        if (variance) {
            // With u the mean over the walk of the sum of the mean moves still to go, E[T^2] = 2 u - E[T].
            for (size_t row = 0; row < system.size(); ++row)
                right[row] = algebra_.multiply(right[row], x[row]);
            const buffer<value> u = solver(right);
            for (size_t row = 0; row < system.size(); ++row)
                x[row] = algebra_.subtract(algebra_.add(u[row], u[row]),
                                           algebra_.multiply(x[row], algebra_.add(x[row], algebra_.from(1))));
        }
        for (size_t row = 0; row < system.size(); ++row)
            result.values[system.states[row]] = std::move(x[row]);
        return result;
    }

    /// The mean number of moves from each state back to it.
    constexpr answers return_time(const state_set& wanted) {
        answers time = equilibrium(wanted);
        for (size_t state = 0; state < states_; ++state) {
            time.infinite[state] = is_recurrent(state) ? 0 : 1;
            if (wanted[state] != 0 && is_recurrent(state))
                time.values[state] = algebra_.divide(algebra_.from(1), time.values[state]);
        }
        return time;
    }

    /// The mean number of times that a piece from `start` stands on each state. `ends` count as 0.
    constexpr answers visits_from(u32 start, const state_set& ends) {
        answers visits = departures_from(start);
        const state_set reached = reachable(chain_.moves, only(start));
        for (size_t state = 0; state < states_; ++state) {
            visits.values[state] = algebra_.multiply(visits.values[state], total(state));
            visits.infinite[state] = reached[state] != 0 && is_recurrent(state) && ends[state] == 0 ? 1 : 0;
        }
        return visits;
    }

    /// For each start, the mean number of times that the piece stands on `target`, which is not an end.
    constexpr answers visits_to(u32 target) {
        const state_set hopeful = reachable(sources_, only(target));
        if (!is_recurrent(target))
            return solve(equations([&](size_t state) { return hopeful[state] != 0; }),
                         [&](u32 state) { return state == target ? chain_.totals[state] : 0; });
        answers visits(states_);
        visits.infinite = hopeful;
        return visits;
    }

    /// The share of all time that a piece from `start` spends on each state.
    constexpr answers shares_from(u32 start) {
        buffer<value> arrivals(classes_.count);
        arrivals[classes_.class_of[start]] = algebra_.from(1);
        const answers departures = departures_from(start);
        for (size_t state = 0; state < states_; ++state) {
            chain_.moves.for_row(state, [&](u32 next, u64 weight) {
                if (value& sum = arrivals[classes_.class_of[next]];
                    is_recurrent(next) && !is_recurrent(state))
                    sum =
                        algebra_.add(sum, algebra_.multiply(departures.values[state], algebra_.from(weight)));
            });
        }
        answers shares = equilibrium(reachable(chain_.moves, only(start)));
        for (size_t state = 0; state < states_; ++state)
            shares.values[state] =
                algebra_.multiply(shares.values[state], arrivals[classes_.class_of[state]]);
        return shares;
    }

    /// For each start, the share of all time that the piece spends on `target`.
    constexpr answers shares_of(u32 target) {
        if (!is_recurrent(target))
            return answers(states_);
        const value share = equilibrium(only(target)).values[target];
        answers shares = hitting_chance(reachable(chain_.moves, only(target)));
        for (value& chance : shares.values)
            chance = algebra_.multiply(chance, share);
        return shares;
    }

    /// Whether a piece from `start` can first stand on a target after as many moves as one likes.
    [[nodiscard]] constexpr bool can_hit_late(u32 start, const state_set& targets) const {
        const state_set hopeful = reachable(sources_, targets);
        const state_set reached = reachable(chain_.moves, only(start));
        bool found = false;
        for (size_t state = 0; state < states_; ++state)
            if (reached[state] != 0 && hopeful[state] != 0 && targets[state] == 0)
                chain_.moves.for_row(state, [&](u32 next, u64) {
                    found = found || classes_.class_of[next] == classes_.class_of[state];
                });
        return found;
    }

    [[nodiscard]] constexpr state_set only(u32 chosen) const {
        return states_where(states_, [&](size_t state) { return state == chosen; });
    }

private:
    [[nodiscard]] constexpr bool is_recurrent(size_t state) const {
        return is_left_[classes_.class_of[state]] == 0;
    }
    [[nodiscard]] constexpr value total(size_t state) const {
        return algebra_.from(larger<u64>(chain_.totals[state], 1));
    }

    template <class Predicate>
    [[nodiscard]] constexpr linear_system equations(const Predicate& is_unknown) const {
        return linear_system::cheapest(chain_, states_where(states_, is_unknown));
    }

    /// 0 for the states outside the system.
    template <class Right>
    constexpr answers solve(const linear_system& system, const Right& right_side) {
        buffer<value> x(system.size());
        for (size_t row = 0; row < system.size(); ++row)
            x[row] = algebra_.from(right_side(system.states[row]));
        x = typename Algebra::solver(algebra_, system)(x);
        answers result(states_);
        for (size_t row = 0; row < system.size(); ++row)
            result.values[system.states[row]] = std::move(x[row]);
        return result;
    }

    /// For each state that is not recurrent, how often a piece from `start` takes one of its moves of
    /// weight 1.
    constexpr answers departures_from(u32 start) {
        const state_set reached = reachable(chain_.moves, only(start));
        return solve(
            equations([&](size_t state) { return reached[state] != 0 && !is_recurrent(state); }).transpose(),
            [&](u32 state) { return state == start ? u64{1} : 0; });
    }

    /// For each recurrent class with a `wanted` state, the share of its time that each state takes.
    constexpr answers equilibrium(const state_set& wanted) {
        constexpr u32 none = ~u32{0};
        // Where as much weight enters each of the model's states as leaves it, every move is taken equally
        // often. In the other classes, count the departures between two visits to a root.
        state_set is_wanted(classes_.count);
        buffer<u32> root_of(classes_.count);
        for (u32& root : root_of)
            root = none;
        for (u32 state = 0; state < states_; ++state) {
            is_wanted[classes_.class_of[state]] |= is_recurrent(state) ? wanted[state] : u8{0};
            if (is_recurrent(state) && !is_balanced(state))
                root_of[classes_.class_of[state]] = state;
        }
        const auto root = [&](size_t state) { return root_of[classes_.class_of[state]]; };
        const auto counts = [&](size_t state) { return is_wanted[classes_.class_of[state]] != 0; };
        answers shares = solve(equations([&](size_t state) {
                                   return counts(state) && root(state) != none && root(state) != state;
                               }).transpose(),
                               [&](u32 state) {
                                   u64 from_root = 0;
                                   sources_.for_row(state, [&](u32 source, u64 weight) {
                                       from_root += source == root(state) ? weight : 0;
                                   });
                                   return from_root;
                               });

        // Whole numbers join the sums last, so that the solution's fractions add over their one denominator.
        buffer<value> sums(classes_.count);
        for (const bool is_solved : {true, false}) {
            for (size_t state = 0; state < states_; ++state) {
                if (!counts(state) || is_solved != (root(state) != none && root(state) != state))
                    continue;
                value& share = shares.values[state];
                if (!is_solved)
                    share = algebra_.from(root(state) == none ? multiplicity_[state] : 1);
                share = algebra_.multiply(share, total(state));
                sums[classes_.class_of[state]] = algebra_.add(sums[classes_.class_of[state]], share);
            }
        }
        for (size_t state = 0; state < states_; ++state)
            if (counts(state))
                shares.values[state] = algebra_.divide(shares.values[state], sums[classes_.class_of[state]]);
        return shares;
    }

    [[nodiscard]] constexpr bool is_balanced(u32 state) const {
        u128 inflow = 0;
        sources_.for_row(state, [&](u32 source, u64 weight) {
            if (classes_.class_of[source] == classes_.class_of[state])
                inflow += u128{weight} * multiplicity_[source];
        });
        return inflow == u128{chain_.totals[state]} * multiplicity_[state];
    }

    Algebra& algebra_;
    const markov_chain& chain_;
    const buffer<u32>& multiplicity_;
    size_t states_;
    sparse_matrix sources_;
    components classes_;
    /// For each class, whether a move leads out of it.
    state_set is_left_;
};

} // namespace knightwalk::detail
