// What a table of the whole walk checks about itself: that its values satisfy the equations that define them,
// that just those are 0 or infinite that a search of the graph says are, and that each entry is the nearest
// to its value. None of it shares the solver's arithmetic. Exact values are checked modulo a prime that the
// solver does not use, and bounds in their leading 64 bits.
#pragma once

#include <knightwalk/table/entry_format.hpp>
#include <knightwalk/table/faults.hpp>
#include <knightwalk/table/solve/packed_floats.hpp>
#include <knightwalk/table/solve/systems.hpp>

namespace knightwalk::detail {

/// A solution in packed_floats, as its equations are checked.
template <size_t States>
struct leading_bits {
    const u128 (&x)[States];

    [[nodiscard]] constexpr bool is_zero(u32 state) const { return x[state] == 0; }

    /// Whether times * x[state] = constant + the sum of weight * x over the state's row, to about 60 bits.
    [[nodiscard]] constexpr bool balances(u32 state, u64 times, const bigint& constant,
                                          const auto& rows) const {
        const i64 shift = larger<i64>(constant.bits() - 64, 0);
        return balances(state, times, shift == 0 ? constant.limb(0) : (constant >> shift).limb(0), rows,
                        static_cast<int>(shift));
    }

    /// As above, where the constant is a word times 2^shift.
    [[nodiscard]] constexpr bool balances(u32 state, u64 times, u64 constant, const auto& rows,
                                          int shift = 0) const {
        constexpr int digits = packed_floats::digits, dropped = digits - 64, agreeing_bits = 61;
        const int own = packed_floats::exponent_of(x[state]);
        const u32 begin = rows.first[state], end = rows.first[state + 1];
        // Each term is brought to the exponent of x[state], which it is `above`.
        u128 sum = 0, term = u128{constant} << 63;
        int above = constant == 0 ? 0 : packed_floats::exponent_of_one + shift - own;
        for (u32 at = begin;; ++at) {
            if (above > 63)
                return false;
            sum += above >= 0 ? term << above : above > -128 ? term >> -above : 0;
            if (at == end)
                break;
            term = x[rows.columns[at]];
            above = static_cast<int>(static_cast<u64>(term >> digits)) - own;
            term = u128{static_cast<u64>(term >> dropped)} * rows.weights[at];
        }
        const u128 left = u128{static_cast<u64>(x[state] >> dropped)} * times,
                   slack = (left >> agreeing_bits) + (end - begin);
        return sum <= left + slack && left <= sum + slack;
    }
};

inline constexpr u64 checking_prime = (u64{1} << 61) - 1;

/// An exact solution, as its equations are checked: the phase that takes the residues of what the phase
/// `Lifting` has found.
template <class Lifting>
struct solution_residues {
    static constexpr const auto& exact = result_of<Lifting>.numerators;

    block<u64, exact.size> numerators;
    u64 denominator = residue_of(result_of<Lifting>.denominators, 0);
    u32 size = 0;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_state = 10 + 2 * exact.longest;
        for (; left > 0 && size != exact.size; left -= per_state, ++size)
            numerators.items[size] = residue_of(exact, size);
        return left;
    }

    static constexpr u64 residue_of(const auto& list, u32 index) {
        u64 rest = 0;
        for (u32 limb = list.ends[index + 1]; limb-- != list.ends[index];)
            rest = static_cast<u64>((u128{rest} << 64 | list.limbs[limb]) % checking_prime);
        return rest;
    }

    [[nodiscard]] constexpr bool is_zero(u32 state) const {
        return numerators.items[state] == 0 && exact.ends[state] == exact.ends[state + 1];
    }

    [[nodiscard]] constexpr bool balances(u32 state, u64 times, bigint constant, const auto& rows) const {
        return balances(state, times, constant.divide_by(checking_prime), rows);
    }

    [[nodiscard]] constexpr bool balances(u32 state, u64 times, u64 constant, const auto& rows) const {
        u128 sum = u128{constant} * denominator;
        for (u32 at = rows.first[state], end = rows.first[state + 1]; at != end; ++at)
            sum += u128{numerators.items[rows.columns[at]]} * rows.weights[at] % checking_prime;
        return sum % checking_prime == u128{numerators.items[state]} * times % checking_prime;
    }
};

/// The phase that finds the states from which a walk can come to one for which Seeds::has(state) holds.
template <class Chain, class Seeds>
using leading_to = reaching<Chain, Seeds, true>;

/// The goals, and `lost` too if `WithLosses`.
template <class Chain, bool WithLosses>
struct ends_in {
    static constexpr bool has(u32 state) {
        return graph_of<Chain>.is_goal[state] || (WithLosses && state == lost);
    }
};

template <class Reaching>
struct unreached_by {
    static constexpr bool has(u32 state) { return !result_of<Reaching>.is_reached.items[state]; }
};

/// A system's equations, written again for the check. fault_at(values, state) checks one of them. Each
/// specialisation is also the stage that runs the phases which fault_at() reads.
template <class System>
struct equations_of;

template <class Chain>
struct equations_of<reach_system<Chain>> {
    static constexpr const auto& graph = graph_of<Chain>;
    using can_win = leading_to<Chain, ends_in<Chain, false>>;
    /// Without a cycle, the equations have only one solution, and the zeros need no check of their own.
    static constexpr bool has_cycles =
        components_of<Chain>.cyclic_fates != 0 || components_of<Chain>.has_loops;

    static constexpr auto verdict() {
        return run_stages<phase_if<has_cycles, transposing<Chain>>, phase_if<has_cycles, can_win>>();
    }

    static constexpr table_fault fault_at(const auto& values, u32 state) {
        if constexpr (has_cycles)
            if (values.is_zero(state) == result_of<can_win>.is_reached.items[state])
                return table_fault::wrong_zero;
        return values.balances(state, graph.totals[state] == 0 ? 1 : graph.totals[state],
                               u64{graph.is_goal[state]}, graph.moves)
                   ? table_fault::none
                   : table_fault::wrong_equation;
    }
};

template <class Chain>
struct equations_of<duration_system<Chain>> {
    static constexpr const auto& graph = graph_of<Chain>;
    using can_end = leading_to<Chain, ends_in<Chain, true>>;
    using may_not_end = leading_to<Chain, unreached_by<can_end>>;

    static constexpr auto verdict() { return run_stages<transposing<Chain>, can_end, may_not_end>(); }

    static constexpr table_fault fault_at(const auto& values, u32 state) {
        const bool is_endless = result_of<may_not_end>.is_reached.items[state];
        const u64 total = graph.totals[state];
        if (is_endless != duration_system<Chain>::is_infinite(state))
            return table_fault::wrong_infinity;
        if (state < graph.proper_size() && values.is_zero(state) != (is_endless || total == 0))
            return table_fault::wrong_zero;
        return is_endless ||
                       values.balances(state, total, state < graph.proper_size() ? total : 0, graph.moves)
                   ? table_fault::none
                   : table_fault::wrong_equation;
    }
};

/// What flows into a state flows out of it. The chain has only the states that its starts lead to.
template <class Chain, bool AreClosed>
struct flow_equations : no_phase {
    static constexpr const auto& graph = graph_of<Chain>;

    static constexpr table_fault fault_at(const auto& values, u32 state) {
        const bool flows = ((components_of<Chain>.fates.items[state] & fate::closed) != 0) == AreClosed;
        if (values.is_zero(state) == flows)
            return table_fault::wrong_zero;
        const u64 anchor = AreClosed && components_of<Chain>.is_anchor(state) ? 1 : 0;
        const u64 entering = !AreClosed && state == graph.asked.start.where ? 1 : anchor;
        return !flows || values.balances(state, graph.totals[state] + anchor, entering, rows_of<Chain, true>)
                   ? table_fault::none
                   : table_fault::wrong_equation;
    }
};

template <class Chain>
struct equations_of<departure_system<Chain>> : flow_equations<Chain, false> {};

template <class Chain>
struct equations_of<equilibrium_system<Chain>> : flow_equations<Chain, true> {};

template <class System, class Part>
struct equations_of<partial_system<System, Part>> : equations_of<System> {
    static constexpr table_fault fault_at(const auto& values, u32 state) {
        return partial_system<System, Part>::has(state) ? equations_of<System>::fault_at(values, state)
                                                        : table_fault::none;
    }
};

/// The phase that checks Solution::values() against the system's equations.
template <class System, class Solution>
struct equation_check {
    table_fault fault = table_fault::none;
    u32 state = lost;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_state = 30, per_move = 8;
        constexpr const auto& rows = rows_of<typename System::chain, System::is_forward>;
        const auto& values = Solution::values();
        for (; left > 0 && state != System::graph.size && fault == table_fault::none; ++state) {
            fault = equations_of<System>::fault_at(values, state);
            left -= per_state + per_move * (rows.first[state + 1] - rows.first[state]);
        }
        return left;
    }

    static constexpr auto verdict() { return assert_sound<result_of<equation_check>.fault>(); }
};

/// Whether the entry with this word is within half a step of the packed float, give or take 2^-19 of a step.
template <entry_format Format>
constexpr bool is_nearest(u64 word, u128 value) {
    // They are compared in steps that are this many bits finer than the entry's.
    constexpr int finer = 20;
    // The entry is `steps` times 2^place, or for `fixed` a little more.
    const int binade = Format.is_fixed ? 0 : static_cast<int>(word >> (Format.digits - 1)),
              place = Format.least_exponent + (binade == 0 ? 0 : binade - 1),
              dropped = packed_floats::unit_exponent + place - finer - packed_floats::exponent_of(value);
    const u128 steps = binade == 0 ? word : word - (static_cast<u64>(binade - 1) << (Format.digits - 1));
    u128 fine_steps =
        dropped >= 0 && dropped < 128 ? (value & packed_floats::significand_mask) >> dropped : 0;
    if constexpr (Format.is_fixed)
        fine_steps = fine_steps - (fine_steps >> Format.digits);
    constexpr u128 slack = (1U << (finer - 1)) + 2;
    return dropped >= 0 && fine_steps <= (steps << finer) + slack && steps << finer <= fine_steps + slack;
}

} // namespace knightwalk::detail
