// What happens on a chain in the end: the graph settles which answers are 0, 1 or infinite, and a linear
// system gives the rest.
#pragma once

#include <knightwalk/engine/solve/algebras.hpp>
#include <knightwalk/engine/solve/equilibrium.hpp>

namespace knightwalk::detail {

/// The answers for one state, or for all.
template <class Value>
struct long_run_answers {
    /// Index 0 is for this state, and the rest follow it.
    u32 first = 0;
    buffer<Value> values;
    /// Which answers are infinite. Their value has no meaning.
    state_set infinite;

    constexpr long_run_answers() = default;
    constexpr long_run_answers(u32 first_state, size_t count)
        : first(first_state), values(count), infinite(count) {}

    [[nodiscard]] constexpr u32 end() const { return first + static_cast<u32>(values.size()); }
    constexpr Value& operator[](u32 state) { return values[state - first]; }
};

/// In a folded chain a state stands for several of its model's. Answers about where the piece stands are for
/// all of those together.
template <class Algebra>
class long_run {
public:
    using value = typename Algebra::value;
    using answers = long_run_answers<value>;

    /// Only the state `wanted` is answered for, unless that is all_states. The questions from one start need
    /// all.
    constexpr long_run(Algebra& algebra, const markov_chain& chain, u32 wanted)
        : algebra_(algebra), chain_(classify(chain, algebra.work)), states_(chain.moves.size()),
          wanted_(wanted) {}

    /// 0 for every wanted state.
    [[nodiscard]] constexpr answers zeros() const {
        if (wanted_ == all_states)
            return {0, states_};
        return {wanted_, 1};
    }

    /// For each start, the chance of ever standing on a target. No move leads out of the targets.
    constexpr answers hitting_chance(const state_set& targets) {
        const state_set hopeful = reachable(chain_.sources, targets);
        const state_set doubtful = reachable(chain_.sources, complement(hopeful));
        const u8 *const is_target = targets.data(), *const has_hope = hopeful.data(),
                        *const has_doubt = doubtful.data();
        const auto is_sure = [&](size_t state) { return is_target[state] != 0 || has_doubt[state] == 0; };
        const auto is_open = [&](size_t state) {
            return has_hope[state] != 0 && is_target[state] == 0 && has_doubt[state] != 0;
        };
        answers chance = solve(states_where(states_, is_open), flow::out,
                               [&](u32 state) { return weight_into(state, is_sure); });
        for (u32 state = chance.first; state != chance.end(); ++state)
            if (is_sure(state))
                chance[state] = algebra_.from(1);
        return chance;
    }

    /// For each start, the mean or the variance of the number of moves until the piece is on one of `ends`.
    constexpr answers duration(const state_set& ends, bool variance) {
        const state_set endless = reachable(chain_.sources, complement(reachable(chain_.sources, ends)));
        const state_set inside =
            states_where(states_, [&](size_t state) { return ends[state] == 0 && endless[state] == 0; });
        answers result;
        if (variance)
            result = duration_variance(inside);
        else
            result = solve(inside, flow::out, [&](u32 state) { return chain_.timed_weight(state); });
        result.infinite = state_set(endless.data() + result.first, result.values.size());
        return result;
    }

    /// The mean number of moves from each state back to it.
    constexpr answers return_time() {
        const state_set recurrent = recurrent_states();
        answers time = zeros();
        time.infinite = complement(state_set(recurrent.data() + time.first, time.values.size()));
        if (wanted_ == all_states)
            equilibrium(algebra_, chain_).for_each_share(recurrent, [&](u32 state, const value& share) {
                time[state] = algebra_.divide(algebra_.from(1), share);
            });
        else if (recurrent[wanted_] != 0)
            time[wanted_] = equilibrium(algebra_, chain_).return_time(wanted_);
        return time;
    }

    /// The mean number of times that a piece from `start` stands on each state. `ends` count as 0.
    constexpr answers visits_from(u32 start, const state_set& ends) {
        const state_set reached = reachable(chain_.moves, only(start));
        const state_set recurrent = recurrent_states();
        answers visits = departures_from(start, reached, recurrent);
        for (u32 state = 0; state < states_; ++state) {
            visits[state] = algebra_.multiply(std::move(visits[state]), algebra_.from(chain_.totals[state]));
            visits.infinite[state] = reached[state] != 0 && recurrent[state] != 0 && ends[state] == 0 ? 1 : 0;
        }
        return visits;
    }

    /// For each start, the mean sum of the rewards of the states on which the piece stands. They are 0 but on
    /// `rewarding`, where they are `rewards`, or 1 if that is empty.
    constexpr answers total(state_set rewarding, const buffer<bigint>& rewards = {}) {
        const state_set recurrent = recurrent_states();
        for (auto state = static_cast<u32>(chain_.proper_size()); state < states_; ++state)
            rewarding[state] = rewarding[chain_.owner_of(state)];
        const state_set hopeful = reachable(chain_.sources, rewarding);
        const state_set endless = reachable(chain_.sources, states_where(states_, [&](size_t state) {
                                                return rewarding[state] != 0 && recurrent[state] != 0;
                                            }));
        answers sum = solve(
            states_where(states_, [&](size_t state) { return hopeful[state] != 0 && endless[state] == 0; }),
            flow::out, [&](u32 state) { return rewarding[state] != 0 ? chain_.timed_weight(state) : 0; },
            rewards);
        sum.infinite = state_set(endless.data() + sum.first, sum.values.size());
        return sum;
    }

    /// For each start, the mean number of moves of the walks that reach a goal. It is marked as infinite
    /// where none does. Each move from a state counts with that state's chance of reaching one.
    constexpr answers duration_given(const state_set& goals) {
        const state_set hopeful = reachable(chain_.sources, goals);
        const state_set inside =
            states_where(states_, [&](size_t state) { return hopeful[state] != 0 && goals[state] == 0; });
        answers result = zeros();
        if (has_wanted(inside))
            result = sum_of_solution(
                inside,
                [&](u32 state) { return weight_into(state, [&](u32 next) { return goals[next] != 0; }); },
                [&](const value& sum, const value& chance) { return algebra_.divide(sum, chance); });
        result.infinite = complement(state_set(hopeful.data() + result.first, result.values.size()));
        return result;
    }

    /// The share of all time that a piece from `start` spends on each state, or only on those of the closed
    /// classes that are `counted`.
    constexpr answers shares_from(u32 start, const state_set* counted = nullptr) {
        const state_set reached = reachable(chain_.moves, only(start));
        const state_set recurrent = recurrent_states();
        const state_set kept = states_where(states_, [&](size_t state) {
            return reached[state] != 0 && recurrent[state] != 0 &&
                   (counted == nullptr || (*counted)[state] != 0);
        });
        answers shares = zeros();
        equilibrium(algebra_, chain_).for_each_share(kept, [&](u32 state, value share) {
            shares[state] = std::move(share);
        });

        size_t endings = 0;
        chain_.classes.for_each(
            [&](const u32* first, const u32*) { endings += reached[*first] & recurrent[*first]; });
        if (endings == 1)
            return shares;
        const answers departures = departures_from(start, reached, recurrent);
        chain_.classes.for_each([&](const u32* first, const u32* last) {
            if (kept[*first] == 0)
                return;
            value arrivals{};
            for (const u32* state = first; state != last; ++state)
                chain_.sources.for_row(*state, [&](u32 source, u64 weight) {
                    if (recurrent[source] == 0)
                        arrivals = algebra_.add(
                            arrivals, algebra_.multiply(departures.values[source], algebra_.from(weight)));
                });
            for (const u32* state = first; state != last; ++state)
                shares[*state] = algebra_.multiply(std::move(shares[*state]), arrivals);
        });
        return shares;
    }

    /// For each start, the share of all time that the piece spends on the targets.
    constexpr answers shares_of(const state_set& targets) {
        const state_set recurrent = recurrent_states();
        answers shares = zeros();
        const auto add_class = [&](const state_set& members, const value& share) {
            answers chances = hitting_chance(members);
            for (size_t index = 0; index < shares.values.size(); ++index)
                shares.values[index] =
                    algebra_.add(std::move(shares.values[index]),
                                 algebra_.multiply(std::move(chances.values[index]), share));
        };
        // The classes that have nothing but targets are taken together.
        state_set whole(states_);
        chain_.classes.for_each([&](const u32* first, const u32* last) {
            size_t proper = 0, found = 0;
            u32 target = 0;
            for (const u32* state = first; recurrent[*first] != 0 && state != last; ++state) {
                proper += *state < chain_.proper_size() ? 1U : 0U;
                if (targets[*state] != 0)
                    ++found, target = *state;
            }
            for (const u32* state = first; found != 0 && found == proper && state != last; ++state)
                whole[*state] = 1;
            if (found == 0 || found == proper)
                return;
            algebra_.work.spend(solve_cost::graph_search(real(states_), real(chain_.moves.columns.size())));
            const state_set members = reachable(chain_.moves, only(target));
            value share{};
            if (found == 1)
                share = algebra_.divide(algebra_.from(1), equilibrium(algebra_, chain_).return_time(target));
            else
                equilibrium(algebra_, chain_).for_each_share(members, [&](u32 state, const value& own) {
                    if (targets[state] != 0)
                        share = algebra_.add(std::move(share), own);
                });
            add_class(members, share);
        });
        if (is_any(whole))
            add_class(whole, algebra_.from(1));
        return shares;
    }

    /// The starts from which a piece can move onto a target after arbitrarily many moves.
    [[nodiscard]] constexpr state_set can_hit_late(const state_set& targets) const {
        const state_set hopeful = reachable(chain_.sources, targets);
        const buffer<u32>& class_of = chain_.classes.class_of;
        // A cycle of auxiliary states alone takes no time.
        const auto is_on_a_cycle = [&](size_t state) {
            return state < chain_.proper_size() && hopeful[state] != 0 &&
                   weight_into(
                       static_cast<u32>(state),
                       [&](u32 next) { return class_of[next] == class_of[state]; }) != 0;
        };
        return reachable(chain_.sources, states_where(states_, is_on_a_cycle));
    }

private:
    static constexpr classified_chain classify(const markov_chain& chain, job& work) {
        work.spend(solve_cost::graph_search(real(chain.moves.size()), real(chain.moves.columns.size())));
        return classified_chain(chain);
    }

    [[nodiscard]] constexpr state_set only(u32 chosen) const {
        state_set states(states_);
        states[chosen] = 1;
        return states;
    }

    [[nodiscard]] constexpr state_set recurrent_states() const {
        return closed_states(chain_.moves, chain_.classes);
    }

    [[nodiscard]] constexpr bool has_wanted(const state_set& states) const {
        return wanted_ == all_states ? is_any(states) : states[wanted_] != 0;
    }

    [[nodiscard]] constexpr u32 wanted_unknown(const linear_system& system) const {
        return wanted_ == all_states ? all_states : system.plan.unknown_of[wanted_];
    }

    /// `x` has the wanted unknowns. The states outside the system get 0.
    [[nodiscard]] constexpr answers by_state(const linear_system& system, buffer<value> x) const {
        answers result = zeros();
        for (size_t index = 0; index < x.size(); ++index)
            result.values[wanted_ == all_states ? system.plan.states[index] : 0] = std::move(x[index]);
        return result;
    }

    template <class Predicate>
    [[nodiscard]] constexpr u64 weight_into(u32 state, const Predicate& holds) const {
        u64 sum = 0;
        for (u32 entry = rows_.first[state]; entry != rows_.first[state + 1]; ++entry)
            sum += !holds(rows_.columns[entry]) ? 0 : rows_.weights == nullptr ? 1 : rows_.weights[entry];
        return sum;
    }

    /// Each state's right side is weight_of(state), times its owner's entry of `factors` if there are any.
    template <class Weight>
    constexpr answers solve(const state_set& inside, flow way, const Weight& weight_of,
                            const buffer<bigint>& factors = {}) {
        if (!has_wanted(inside))
            return zeros();
        if (std::same_as<Algebra, exact_algebra> ? can_substitute_exactly(chain_, inside, way)
                                                 : !has_cycle(chain_.classes, inside)) {
            acyclic_system system{chain_, inside, way, buffer<u64>(states_, unset), factors};
            u64* const weights = system.weights.data();
            for (u32 state = 0; state < states_; ++state)
                weights[state] = system.is_inside[state] != 0 ? weight_of(state) : 0;
            answers result = zeros();
            result.values = algebra_.substitute(system, wanted_);
            return result;
        }
        const linear_system system(chain_, inside, way, algebra_.work);
        right_side<value> right{system.for_each_unknown(weight_of),
                                buffer<value>(factors.empty() ? 0 : system.size())};
        for (size_t row = 0; row < right.values.size(); ++row)
            right.values[row] = algebra_.from(factors[chain_.owner_of(system.plan.states[row])]);
        buffer<value> x = typename Algebra::solver(algebra_, system)(right, wanted_unknown(system));
        return by_state(system, std::move(x));
    }

    /// Solves for x with the right side weight_of(state), and then for u, the mean sum of x over the states
    /// from which a move is made. The answers are combine(u, x).
    template <class Weight, class Combine>
    constexpr answers sum_of_solution(const state_set& inside, const Weight& weight_of,
                                      const Combine& combine) {
        const linear_system system(chain_, inside, flow::out, algebra_.work);
        typename Algebra::solver solver(algebra_, system);
        right_side<value> right{system.for_each_unknown(weight_of)};
        right.values = solver(right, all_states);
        right.weights = system.for_each_unknown([&](u32 state) { return chain_.timed_weight(state); });
        for (size_t row = 0; chain_.owners != nullptr && row < system.size(); ++row)
            right.values[row] =
                right.values[system.plan.unknown_of[chain_.owner_of(system.plan.states[row])]];
        buffer<value> u = solver(right, wanted_unknown(system));
        for (size_t index = 0; index < u.size(); ++index)
            u[index] =
                combine(u[index], right.values[wanted_ == all_states ? index : wanted_unknown(system)]);
        return by_state(system, std::move(u));
    }

    /// With u the mean over the walk of the sum of the mean moves still to go, E[T^2] = 2 u - E[T].
    constexpr answers duration_variance(const state_set& inside) {
        if (!has_wanted(inside))
            return zeros();
        return sum_of_solution(
            inside, [&](u32 state) { return chain_.timed_weight(state); },
            [&](const value& u, const value& mean) {
                return algebra_.subtract(algebra_.add(u, u),
                                         algebra_.multiply(mean, algebra_.add(mean, algebra_.from(1))));
            });
    }

    /// For each state that is not recurrent, how often a piece from `start` takes one of its moves of
    /// weight 1.
    constexpr answers departures_from(u32 start, const state_set& reached, const state_set& recurrent) {
        return solve(
            states_where(states_, [&](size_t state) { return reached[state] != 0 && recurrent[state] == 0; }),
            flow::in, [&](u32 state) { return state == start ? u64{1} : 0; });
    }

    Algebra& algebra_;
    classified_chain chain_;
    size_t states_;
    sparse_matrix::raw_arrays rows_ = chain_.moves.arrays();
    u32 wanted_;
};

} // namespace knightwalk::detail
