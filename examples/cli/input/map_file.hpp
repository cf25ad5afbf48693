// Maps as people save them, made clean for board::from_map.
#pragma once

#include "input/legend.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

struct map_file {
    std::string name;
    std::string title;              ///< Empty if the file has none.
    std::vector<std::string> rows;  ///< At least one, all of one length, of . # o * and at most one S.
    std::vector<std::string> notes; ///< What was skipped, or is probably not what was meant.
};

/// Anything wrong or ambiguous throws std::invalid_argument, which begins NAME:LINE:COLUMN.
map_file parse_map(std::string_view bytes, std::string name, const map_legend& legend = {});

/// Reads a file, or standard input for "-". Throws past_limit if it is too long for `max_memory`.
map_file load_map(const std::string& path, const map_legend& legend, std::uint64_t max_memory);

} // namespace cli
