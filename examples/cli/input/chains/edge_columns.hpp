// Finds the edges of a list below its titles and its header, and which column holds what.
#pragma once

#include "input/chains/chain_file.hpp"
#include "input/chains/sheet.hpp"

namespace cli {

/// Columns are numbered from 0.
struct edge_columns {
    std::size_t from = 0;
    std::size_t to = 1;
    std::optional<std::size_t> weight{};
    std::string_view attribute{};      ///< The weight's key, if its column holds dictionaries.
    bool has_chances = false;          ///< Whether its heading says so.
    std::optional<std::size_t> type{}; ///< Gephi's column, which says Directed or Undirected.
    std::optional<std::size_t> action{};
    bool has_unread_actions = false; ///< Whether --columns has left out a column of actions.
    std::vector<std::size_t> rewards{};
    std::vector<std::string_view> reward_names{};
    std::size_t count = SIZE_MAX; ///< No row may have a cell past these.
    bool is_usual_order = false;  ///< Whether nothing names the columns.
};

/// Leaves only the edges in the sheet.
edge_columns take_header(sheet& cells, const chain_options& options);

} // namespace cli
