// The words and marks that tell a person what they are looking at.
#pragma once

#include "answer.hpp"

#include <string>
#include <vector>

namespace cli {

/// The length of the longest of `count` row or column numbers from `first` on.
std::size_t label_width(std::int64_t first, std::int64_t count);

/// "1 move", "2 moves".
std::string moves_in_words(std::int64_t count);

/// "Chance of surviving 10 moves, from each start". It may hold the names of states, as printable text.
std::string headline(const request& asked);

/// "knight, 8 x 8 board, edge fall".
std::string setting(const request& asked);

/// Whichever of # o * S @ apply to a square of a grid; @ is the square of --at.
std::string marks_on(const request& asked, kw::square square);

/// The same marks in words, for a state of a chain: "start, goal".
std::string roles_of(const request& asked, kw::square square);

/// "# wall" and the like, for the marks that the area has.
std::vector<std::string> key_to_marks(const request& asked, const region& area);

} // namespace cli
