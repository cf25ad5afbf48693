// The command's reader of maps as people save them.
#include "input/map_file.hpp"
#include "fuzz.hpp"
#include "input/text_file.hpp"
#include "strings.hpp"

#include <knightwalk/core.hpp>

#include <utility>

namespace {

void check_map(std::string_view input, const cli::map_legend& legend) {
    cli::map_file map;
    try {
        map = cli::parse_map(input, "map", legend);
    } catch (const std::invalid_argument& error) {
        unsigned line = 0;
        unsigned column = 0;
        require(std::sscanf(error.what(), "map:%u:%u: ", &line, &column) == 2, "an error has a place");
        require(line >= 1 && column >= 1 && line + column <= input.size() + 2, "the place is in the file");
        require(cli::printable(error.what()) == error.what(), "an error is printable");
        return;
    }
    std::string clean;
    for (const std::string& row : map.rows)
        clean += row + '\n';
    const auto board = knightwalk::board::from_map(clean);
    require(std::cmp_equal(board.rows(), map.rows.size()), "the library sees the same rows");
    require(std::cmp_equal(board.columns(), map.rows.front().size()), "the library sees the same columns");
    require(cli::parse_map(clean, "map").rows == map.rows, "a clean map is read as itself");
}

} // namespace

/// What comes before a | is an entry of the legend.
void check(std::string_view input) {
    const auto parts = cli::split<char>(input, "|");
    cli::map_legend legend;
    for (std::size_t i = 0; i + 1 < parts.size(); ++i)
        if_accepted([&] { return legend.add(parts[i]), true; });
    if (const auto text = if_accepted([&] { return cli::decode_text(parts.back(), "map"); }))
        check_map(*text, legend);
}
