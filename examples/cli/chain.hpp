// A Markov chain as a file gave it, perhaps with choices.
#pragma once

#include "name_table.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace cli {

/// States are numbered from 0, in the order in which results list them.
using state_number = std::uint32_t;

struct transition {
    state_number to;
    std::uint32_t weight;     ///< An index into the chain's weights.
    std::uint32_t reward = 0; ///< An index into its rewards.
    std::uint32_t choice = 0; ///< Which of its state's choices it belongs to.
    std::uint32_t action = 0; ///< That choice's name, among the chain's actions.
};

/// The transitions at the front of `moves` that belong to one choice. They are taken off it.
inline std::span<const transition> take_choice(std::span<const transition>& moves) {
    const auto end = std::ranges::upper_bound(moves, moves.front().choice, {}, &transition::choice);
    const std::span<const transition> taken{moves.begin(), end};
    moves = {end, moves.end()};
    return taken;
}

/// The transitions that leave each state, in the order of their choices.
struct transition_table {
    std::vector<std::size_t> bounds; ///< Where each state's transitions begin, and where the last ones end.
    std::vector<transition> transitions;

    [[nodiscard]] std::span<const transition> from(state_number state) const {
        return {transitions.data() + bounds[state], bounds[state + 1] - bounds[state]};
    }
};

/// The decimal places and significant digits that a weight is written to. With no places it is exact.
struct precision {
    std::int32_t places;
    std::int32_t digits;
};

using state_labels = std::map<std::string, std::vector<state_number>, std::less<>>;

struct chain {
    std::string file;
    name_table states;
    state_labels labels;
    transition_table moves;            ///< None has the weight 0. Several may lead to one state.
    string_list written_weights;       ///< As the file writes them. Transitions may share one.
    std::deque<mpq_class> weights;     ///< Their values. A vector would copy them as it grew.
    std::vector<precision> precisions; ///< And how they may have been rounded.
    bool has_counts = true;            ///< Whether every weight is whole.
    name_table actions;                ///< Empty unless the file has choices.

    std::vector<std::string> reward_names; ///< Of the rewards that the chain's own file has.
    bool has_rewards = false;              ///< Whether any were read, from there or from other files.
    std::deque<mpq_class> rewards{mpq_class{0}};
    std::map<state_number, mpq_class> state_rewards; ///< Each is paid on every move from its state.

    [[nodiscard]] bool has_choices() const { return actions.size() != 0; }

    [[nodiscard]] bool is_absorbing(state_number state) const {
        return std::ranges::all_of(moves.from(state),
                                   [state](const transition& move) { return move.to == state; });
    }
};

} // namespace cli
