// What the user asks for, read and checked.
#pragma once

#include "chain.hpp"
#include "input/given_options.hpp"
#include "input/map_file.hpp"
#include "input/values.hpp"
#include "questions.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cli {

/// The walk as it was described, kept so that the output can record it.
struct description {
    std::optional<map_file> map;
    std::vector<kw::square> walls;
    std::vector<kw::square> pits;
    std::vector<kw::square> goals;
    std::vector<board_link> links;
    std::string link_rule; ///< Empty unless --links gave one.
    std::string piece;     ///< Empty if leaps were given instead.
    std::vector<weighted_leap> leaps;
    std::string edge = "fall";
    std::string wrap = "none";
};

// A chain's states stand in one column, so that requests, answers and formats address them as they do
// squares.

inline kw::square square_of(state_number state) {
    return {state, 0};
}

inline state_number state_at(kw::square square) {
    return static_cast<state_number>(square.row);
}

enum class aim { maximize, minimize };

enum class output_format { text, csv, json, svg, c, dot };

enum class number_kind {
    automatic, ///< Exact where that is short and cheap, else decimal.
    exact,
    decimal,
    residue,
    element, ///< The type of a C array's entries.
};

/// Holds a zero of the type that --type names.
using element_type = std::variant<double, float, kw::fixed<8>, kw::fixed<16>, kw::fixed<32>, kw::fixed<64>,
                                  std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int8_t,
                                  std::int16_t, std::int32_t, std::int64_t>;

struct output_choices {
    output_format format = output_format::text;
    number_kind numbers = number_kind::automatic;
    std::optional<int> digits;
    std::uint64_t modulus = 0;
    std::string title;
    std::string name;
    element_type element;
};

struct request {
    given_options given;
    cli::question question;
    std::optional<kw::walk> walk; ///< There is either a walk or a chain.
    description described;
    std::optional<cli::chain> chain;
    std::vector<kw::cell> state_cells; ///< Whether each of its states is open, a pit or a goal.
    /// Empty for every start. For a random start it is any one of them, and the answer is found under that.
    std::optional<kw::square> start;
    /// The one start or the random ones, with their weights. DOT marks them, although it asks for every
    /// start.
    place_values starts;
    bool is_start_random = false;
    std::optional<place_set> at;
    std::optional<move_counts> moves;
    place_values rewards;
    place_values arrival_rewards;
    std::optional<mpq_class> discount;
    std::optional<mpq_class> level;
    std::optional<cli::aim> aim; ///< For a chain with choices.
    bool leaving = false;
    bool cumulative = false;
    bool variance = false;
    bool given_goal = false;
    output_choices output;
    std::uint64_t max_memory = 0;
    std::uint64_t max_operations = 0;
    unsigned threads = 0; ///< 0 for every core.

    [[nodiscard]] bool is_series() const { return moves && moves->is_series; }

    /// Whether the answer has a value for each square or state.
    [[nodiscard]] bool is_grid() const { return !start || (question.is_per_square && !at); }
    [[nodiscard]] bool is_list() const { return chain && is_grid(); }

    [[nodiscard]] bool has_actions() const { return aim && is_grid(); }

    /// Whether a list of states has this one. A list of outcomes has only the goals and the pits.
    [[nodiscard]] bool lists(kw::square square) const {
        return question.verb != verb::outcomes || cell_at(square) != kw::cell::open;
    }

    [[nodiscard]] bool starts_on(kw::square square) const { return starts.at(square) != 0; }

    [[nodiscard]] kw::cell cell_at(kw::square square) const {
        return chain ? state_cells[state_at(square)] : walk->board().at(square);
    }

    /// The number of moves that a layer of the answer is for.
    [[nodiscard]] std::int64_t moves_at(std::size_t layer) const {
        return moves->first + static_cast<std::int64_t>(layer);
    }
};

} // namespace cli
