// The values of options. Bad text throws std::invalid_argument with the rule it breaks.
#pragma once

#include "input/numbers.hpp"

#include <knightwalk/core.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kw = knightwalk;

namespace cli {

struct move_counts {
    std::int64_t first;
    std::int64_t last;
    bool is_series;
};

struct weighted_leap {
    std::int64_t rows;
    std::int64_t columns;
    ratio weight;
};

struct board_link {
    kw::square from;
    kw::square to;
};

/// The index of `text` among the names, in either case. `kind` is what they name, for the message.
std::size_t index_of_choice(std::string_view text, const std::vector<std::string_view>& names,
                            std::string_view kind);

template <class Value>
struct named {
    std::string_view name;
    Value value;
};

/// The choice whose member `name` is `text`.
template <class Choice, std::size_t Count>
Choice parse_choice(std::string_view text, const std::array<Choice, Count>& choices, std::string_view kind) {
    std::vector<std::string_view> names(Count);
    std::ranges::transform(choices, names.begin(), &Choice::name);
    return choices.at(index_of_choice(text, names, kind));
}

/// 8, 8x10 or unbounded.
kw::board parse_board(std::string_view text);

/// 2,3 or (2, 3), or a chess name on this board.
kw::square parse_square(std::string_view text, const kw::board& board);

/// SQUARE:SQUARE.
board_link parse_link(std::string_view text, const kw::board& board);

/// K or A..B.
move_counts parse_moves(std::string_view text);

/// DR,DC or DR,DC:WEIGHT.
weighted_leap parse_leap(std::string_view text);

/// A name or a leaper's A,B, or several joined by +.
kw::piece parse_piece(std::string_view text);

/// A name that a C or C++ program may give to a variable.
std::string parse_identifier(std::string_view text);

} // namespace cli
