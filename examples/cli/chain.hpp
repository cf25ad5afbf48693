// A Markov chain as a file gave it.
#pragma once

#include "name_table.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <cstdint>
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
    std::uint32_t weight; ///< An index into the chain's weights.
};

/// The transitions that leave each state.
struct transition_table {
    std::vector<std::size_t> bounds; ///< Where each state's transitions begin, and where the last ones end.
    std::vector<transition> transitions;

    [[nodiscard]] std::span<const transition> from(state_number state) const {
        return {transitions.data() + bounds[state], bounds[state + 1] - bounds[state]};
    }
};

using state_labels = std::map<std::string, std::vector<state_number>, std::less<>>;

struct chain {
    std::string file;
    name_table states;
    state_labels labels;
    transition_table moves;         ///< None has the weight 0. Several may lead to one state.
    string_list written_weights;    ///< As the file writes them. Transitions may share one.
    std::vector<mpq_class> weights; ///< Their values.
    bool has_counts = true;         ///< Whether every weight is whole.
    std::vector<std::string> notes; ///< What was skipped or rescaled, or is probably not what was meant.

    [[nodiscard]] bool is_absorbing(state_number state) const {
        return std::ranges::all_of(moves.from(state),
                                   [state](const transition& move) { return move.to == state; });
    }
};

} // namespace cli
