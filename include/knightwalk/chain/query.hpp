// What is asked, of whatever model.
#pragma once

#include <knightwalk/chain/chain.hpp>

namespace knightwalk::detail {

/// The first five are about a number of moves, and the rest about the whole walk.
enum class verb {
    survival,
    position,
    exit,
    reach,
    paths,
    reach_ever,
    duration,
    variance,
    return_time,
    visits,
    stationary
};

/// One state of a chain, or all of them.
struct state_place {
    u32 where = all_states;
    bool is_single = false;
};

/// A `Place` is one state, `where`, if `is_single`, and else every state. A query is asked with the model's
/// own states, and goes on with their numbers once the model is explored.
template <class Place>
struct query {
    verb asked;
    Place start;
    Place at;
    /// For `paths`: whether those count that are lost on their last move, and whether they are summed over
    /// the moves.
    bool leaving = false;
    bool cumulative = false;

    [[nodiscard]] constexpr bool is_about_whole_walk() const { return asked >= verb::reach_ever; }

    /// Whether it asks about every state, from one start. Every other query runs backwards, from what counts
    /// at the end to the answer for each start.
    [[nodiscard]] constexpr bool is_forward() const {
        return (asked == verb::position || asked == verb::visits || asked == verb::stationary) &&
               !at.is_single;
    }

    [[nodiscard]] constexpr bool counts_losses() const { return asked == verb::exit || leaving; }

    /// A running total needs a state that is always 1. `lost` is free to be it.
    [[nodiscard]] constexpr bool tallies_in_lost() const { return cumulative && !leaving; }

    /// What a symmetry has to leave in place, if the chain is to be folded by it.
    [[nodiscard]] constexpr const Place& fixed_place() const {
        return is_forward() || asked == verb::return_time ? start : at;
    }

    /// A return is to the start itself and not to an image of it, so with many starts no state may move.
    [[nodiscard]] constexpr bool allows_folding() const {
        return asked != verb::return_time || start.is_single;
    }

    /// The state whose value is the answer for `state`.
    [[nodiscard]] constexpr u32 answering_state(u32 state) const {
        return state == lost && !counts_losses() && !is_about_whole_walk() ? nowhere : state;
    }

    /// The same query, with number_of(where) for each single place.
    template <class NumberOf>
    [[nodiscard]] constexpr query<state_place> numbered(const NumberOf& number_of) const {
        const auto convert = [&](const Place& given) {
            return given.is_single ? state_place{number_of(given.where), true} : state_place{};
        };
        return {asked, convert(start), convert(at), leaving, cumulative};
    }
};

using state_query = query<state_place>;

/// The one state whose value the query asks for, or all_states.
constexpr u32 wanted_state(const state_query& asked) {
    return asked.start.is_single && !asked.is_forward() ? asked.answering_state(asked.start.where)
                                                        : all_states;
}

} // namespace knightwalk::detail
