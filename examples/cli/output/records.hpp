// An answer as a list of values, each with the coordinates that tell it from the others.
#pragma once

#include "answer.hpp"

#include <string_view>
#include <vector>

namespace cli {

/// Whichever of moves, row and column vary.
inline std::vector<std::string_view> coordinate_names(const request& asked) {
    std::vector<std::string_view> names;
    if (asked.is_series())
        names.emplace_back("moves");
    if (asked.is_grid())
        names.insert(names.end(), {"row", "column"});
    return names;
}

/// Calls visit(coordinates, text) for each value. A wall in a grid has none.
template <class Visit>
void for_each_record(const request& asked, const answer& given, Visit visit) {
    std::vector<std::int64_t> coordinates;
    for (std::size_t layer = 0; layer < given.layers; ++layer) {
        given.area(layer).for_each_square([&](kw::square square) {
            if (asked.walk.board().at(square) == kw::cell::wall)
                return;
            coordinates.clear();
            if (asked.is_series())
                coordinates.push_back(asked.moves_at(layer));
            if (asked.is_grid())
                coordinates.insert(coordinates.end(), {square.row, square.column});
            visit(coordinates, given.at(layer, square).best());
        });
    }
}

} // namespace cli
