// The linear systems behind the questions about the whole walk. elimination.hpp says what a system is.
#pragma once

#include <knightwalk/table/solve/components.hpp>

namespace knightwalk::detail {

/// What most systems have in common. `Self` has the rest.
template <class Self, class Chain, bool IsForward, bool AreClosed = false>
struct basic_system {
    using chain = Chain;
    static constexpr bool is_forward = IsForward;
    static constexpr bool are_closed = AreClosed;
    static constexpr const auto& graph = graph_of<Chain>;
    static constexpr const auto& fates = components_of<Chain>.fates.items;
    /// The most bits of a constant, which is a word or a bigint.
    static constexpr i64 constant_bits = bit_length(graph.largest_total);

    static constexpr bool is_given(u32 state) { return !Self::solves(fates[state]); }
};

/// x is the chance of reaching a goal.
template <class Chain>
struct reach_system : basic_system<reach_system<Chain>, Chain, false> {
    static constexpr bool solves(u8 own) {
        return (own & fate::may_win) != 0 && (own & (fate::may_lose | fate::may_never_end)) != 0;
    }

    static constexpr u64 constant(u32 state) {
        return (reach_system::fates[state] & (fate::closed - 1)) == fate::may_win ? 1 : 0;
    }
};

/// x is the mean number of moves to the end, or 0 where that is infinite.
template <class Chain>
struct duration_system : basic_system<duration_system<Chain>, Chain, false> {
    static constexpr bool solves(u8 own) { return (own & (fate::closed | fate::may_never_end)) == 0; }

    static constexpr bool is_infinite(u32 state) {
        return (duration_system::fates[state] & fate::may_never_end) != 0;
    }

    /// An auxiliary state takes no time.
    static constexpr u64 constant(u32 state) {
        constexpr u32 proper_size = duration_system::graph.proper_size();
        return state < proper_size && solves(duration_system::fates[state])
                   ? duration_system::graph.totals[state]
                   : 0;
    }
};

/// Outside the closed components, x is how often a walk from the start takes each move of weight 1 from a
/// state.
template <class Chain>
struct departure_system : basic_system<departure_system<Chain>, Chain, true> {
    static constexpr bool solves(u8 own) { return (own & fate::closed) == 0; }

    static constexpr u64 constant(u32 state) {
        return state == departure_system::graph.asked.start.where && solves(departure_system::fates[state])
                   ? 1
                   : 0;
    }
};

/// Within each closed component, x is in proportion to how often, in the long run, the walk takes each move
/// of weight 1 from a state.
template <class Chain>
struct equilibrium_system : basic_system<equilibrium_system<Chain>, Chain, true, true> {
    static constexpr bool solves(u8 own) { return (own & fate::closed) != 0; }
    static constexpr u64 constant(u32 state) { return components_of<Chain>.is_anchor(state) ? 1 : 0; }
};

/// A system with only the unknowns that the phase `Part` has reached. The others are given as 0.
template <class System, class Part>
struct partial_system : System {
    static constexpr bool has(u32 state) { return result_of<Part>.is_reached.items[state]; }
    static constexpr bool is_given(u32 state) { return !has(state) || System::is_given(state); }

    static constexpr auto constant(u32 state) -> decltype(System::constant(state)) {
        if (!has(state))
            return {};
        return System::constant(state);
    }
};

} // namespace knightwalk::detail
