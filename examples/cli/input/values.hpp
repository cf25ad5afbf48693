// The values of options. Bad text throws std::invalid_argument with the rule it breaks.
#pragma once

#include "input/keywords.hpp"
#include "input/numbers.hpp"
#include "places.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

struct move_counts {
    std::int64_t first;
    std::int64_t last;
    bool is_series;
};

struct weighted_leap {
    std::int64_t rows;
    std::int64_t columns;
    mpq_class weight;
};

struct link_range {
    region from;
    kw::square to;
};

struct board_link {
    kw::square from;
    kw::square to;
};

/// 8, 8x10 or unbounded.
kw::board parse_board(std::string_view text);

/// 2,3 or (2, 3), or a chess name on this board.
kw::square parse_square(std::string_view text, const kw::board& board);

/// A square, or a range that lies on this board: 0,100..105 or 2..4,0..1 or a1..h1.
region parse_squares(std::string_view text, const kw::board& board);

/// SQUARES:SQUARE.
link_range parse_link(std::string_view text, const kw::board& board);

/// K or A..B.
move_counts parse_moves(std::string_view text);

/// DR,DC or DR,DC:WEIGHT.
weighted_leap parse_leap(std::string_view text);

/// A roll such as 2d6+d4-1; or a name, a leaper's A,B or dice, or several of those joined by +.
kw::piece parse_piece(std::string_view text);

/// A name that a C or C++ program may give to a variable.
std::string parse_identifier(std::string_view text);

} // namespace cli
