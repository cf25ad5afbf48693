// The library's own reader of maps.
#include "fuzz.hpp"

#include <knightwalk/core.hpp>

#include <string>

namespace kw = knightwalk;

void check(std::string_view input) {
    if (const auto spaced =
            if_accepted([&] { return kw::board::from_map(input, {.open = " ", .wall = "X"}); }))
        require(spaced->columns() <= std::ssize(input), "no row is longer than the map");

    const auto board = if_accepted([&] { return kw::board::from_map(input); });
    if (!board)
        return;
    std::string expected;
    for (const char c : input)
        if (std::string_view{" \t\r\n"}.find(c) == std::string_view::npos)
            expected += c == 'O' ? 'o' : c;
    std::string drawn;
    for (kw::square square; square.row < board->rows(); ++square.row)
        for (square.column = 0; square.column < board->columns(); ++square.column)
            drawn += square == board->marked_start() ? 'S' : ".#o*"[static_cast<int>(board->at(square))];
    require(drawn == expected, "the board is the map");
}
