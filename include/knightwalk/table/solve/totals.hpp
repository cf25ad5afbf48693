// The mean sums of rewards of either sign. The solver only adds, so the gains and the losses are solved
// apart.
#pragma once

#include <knightwalk/table/refusals.hpp>
#include <knightwalk/table/solve/answers.hpp>

namespace knightwalk::detail {

/// The states of closed components that have a reward, or a negative one. `Values` is a table_values phase.
template <class Chain, class Values, bool OnlyLosses = false>
struct lasting_rewards {
    static constexpr bool has(u32 state) {
        return (components_of<Chain>.fates.items[state] & fate::closed) != 0 &&
               (OnlyLosses ? result_of<Values>.sign(state) < 0 : result_of<Values>.sign(state) != 0);
    }
};

/// x is the mean sum of the rewards with this sign, times their common denominator, or 0 where that is
/// infinite.
template <class Chain, class Values, int Sign>
struct reward_system : basic_system<reward_system<Chain, Values, Sign>, Chain, false> {
    using endless = leading_to<Chain, lasting_rewards<Chain, Values>>;
    static constexpr i64 constant_bits = 64 * (result_of<Values>.longest() + 1);

    static constexpr bool solves(u8 own) { return (own & fate::closed) == 0; }
    static constexpr bool is_infinite(u32 state) { return result_of<endless>.is_reached.items[state]; }
    static constexpr bool is_given(u32 state) {
        return !solves(reward_system::fates[state]) || is_infinite(state);
    }

    static constexpr bigint constant(u32 state) {
        if (result_of<Values>.sign(state) != Sign || is_infinite(state))
            return {};
        return result_of<Values>.scaled(state) * reward_system::graph.totals[state];
    }
};

template <class Chain, class Values, int Sign>
struct equations_of<reward_system<Chain, Values, Sign>> : no_phase {
    using system = reward_system<Chain, Values, Sign>;
    static constexpr const auto& graph = graph_of<Chain>;

    static constexpr table_fault fault_at(const auto& values, u32 state) {
        bool is_endless = lasting_rewards<Chain, Values>::has(state);
        for (u32 at = graph.moves.first[state]; at != graph.moves.first[state + 1]; ++at)
            is_endless = is_endless || system::is_infinite(graph.moves.columns[at]);
        if (is_endless != system::is_infinite(state))
            return table_fault::wrong_infinity;
        if (is_endless || (system::fates[state] & fate::closed) != 0)
            return values.is_zero(state) ? table_fault::none : table_fault::wrong_zero;
        return values.balances(state, graph.totals[state], system::constant(state), graph.moves)
                   ? table_fault::none
                   : table_fault::wrong_equation;
    }
};

/// The phase that finds whether the rewards of some closed component do not rise in the long run, though it
/// has a loss. Their sum then falls without bound, or swings for ever.
template <class Chain, class Values>
struct falling_search {
    using equilibrium = by_lifting::solution<equilibrium_system<Chain>>;
    static constexpr const auto& components = components_of<Chain>;
    static constexpr size_t longest = equilibrium::longest() + result_of<Values>.longest() + 2;

    bool can_fall = false;
    u32 position = 0;
    /// The flows of the present component so far, times its gains and times its losses.
    frozen_integers<2, longest> sums;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_state = 8 * by_lifting::work_per_operation(longest);
        for (; left > 0 && position + 1 != graph_of<Chain>.size; left -= per_state) {
            const u32 state = components.order[position], component = components.component_of(state);
            bigint parts[2];
            if (position++ != components.begins[component]) {
                parts[0] = sums[0];
                parts[1] = sums[1];
            }
            if (lasting_rewards<Chain, Values>::has(state))
                parts[result_of<Values>.sign(state) < 0 ? 1 : 0].add_product(
                    equilibrium::numerator(state) * result_of<Values>.scaled(state),
                    larger<u64>(graph_of<Chain>.totals[state], 1));
            sums.assign(parts[0]);
            sums.append(parts[1]);
            if (position == components.begins[component + 1] && !parts[1].is_zero() && parts[0] <= parts[1])
                can_fall = true;
        }
        return left;
    }

    static constexpr auto verdict() {
        return std::conditional_t<result_of<falling_search>.can_fall, falling_total, accepted>{};
    }
};

/// The stage that solves for a total's gains and for its losses. It refuses a total that has no limit or
/// falls without bound.
template <class Chain, class Values, class Way>
struct gains_and_losses {
    static constexpr bool has_losses = result_of<Values>.has_losses;
    using gains = typename Way::template solution<reward_system<Chain, Values, 1>>;
    using losses = typename Way::template solution<reward_system<Chain, Values, has_losses ? -1 : 1>>;

    static constexpr auto verdict() {
        using losing = reaching<Chain, lasting_rewards<Chain, Values, true>>;
        constexpr bool may_fall = result_of<losing>.has_any();
        return run_stages<phase_if<may_fall, by_lifting::solution<equilibrium_system<Chain>>>,
                          phase_if<may_fall, falling_search<Chain, Values>>, transposing<Chain>,
                          leading_to<Chain, lasting_rewards<Chain, Values>>, gains, losses>();
    }

    static constexpr bool is_infinite(u32 state) {
        return reward_system<Chain, Values, 1>::is_infinite(state);
    }
};

/// The phase that finds each state's exact gains minus its losses, over one denominator.
template <class Parts, class Values, u32 States>
struct exact_differences {
    using gains = typename Parts::gains;
    using losses = typename Parts::losses;
    static constexpr size_t longest = gains::longest() + losses::longest() + result_of<Values>.longest();

    frozen_integers<States, longest> numerators;
    /// The denominator, and the factors that bring the gains and the losses over it.
    frozen_integers<3, longest> common;

    constexpr i64 resume(i64 left) {
        if (common.size == 0) {
            const bigint both = lcm(gains::denominator(), losses::denominator());
            common.append(both * result_of<Values>.denominator());
            common.append(both / gains::denominator());
            common.append(both / losses::denominator());
        }
        for (; left > 0 && numerators.size != States;
             left -= (Parts::has_losses ? 4 : 1) * by_lifting::work_per_operation(longest)) {
            bigint difference = gains::numerator(numerators.size);
            if constexpr (Parts::has_losses)
                difference = difference * common[1] - losses::numerator(numerators.size) * common[2];
            numerators.append(difference);
        }
        return left;
    }
};

template <class Chain, class Way, class Values>
struct answers_to<verb::total_ever, Chain, Way, Values> : gains_and_losses<Chain, Values, Way> {
    using parts = gains_and_losses<Chain, Values, Way>;
    using differences = exact_differences<parts, Values, graph_of<Chain>.size>;

    static constexpr auto verdict() { return run_stages<parts, differences>(); }

    static constexpr ratio at(u32 state) {
        return {result_of<differences>.numerators[state], result_of<differences>.common[0]};
    }

    static constexpr size_t longest() {
        return larger(result_of<differences>.numerators.longest, result_of<differences>.common.longest);
    }
};

/// A total by bounds. at() gives its magnitude, whose error is relative to the larger of the gains and the
/// losses.
template <class Chain, class Values>
struct answers_to<verb::total_ever, Chain, by_bounds, Values> : gains_and_losses<Chain, Values, by_bounds> {
    using gains = typename answers_to::gains;
    using losses = typename answers_to::losses;
    static constexpr bool is_signed = answers_to::has_losses;

    static constexpr u128 at(u32 state) {
        return packed_floats::multiply(
            is_signed ? packed_floats::distance(gains::at(state), losses::at(state)) : gains::at(state),
            scale);
    }

    static constexpr u128 larger_part(u32 state) {
        return packed_floats::multiply(larger(gains::at(state), losses::at(state)), scale);
    }
    static constexpr bool is_negative(u32 state) { return losses::at(state) > gains::at(state); }

    /// Each part has the roundings of its constants too, and a few follow.
    static constexpr u64 roundings() {
        constexpr u64 afterwards = 4;
        return (is_signed ? 2 : 1) * (gains::roundings() + 2 * u64{graph_of<Chain>.size} + afterwards);
    }

private:
    static constexpr u128 scale =
        packed_floats::inverse(packed_floats::from(result_of<Values>.denominator()));
};

} // namespace knightwalk::detail
