// Finds a matrix among the titles and the empty cells that may surround it.
#pragma once

#include "input/chains/chain_builder.hpp"

namespace cli {

/// The matrix's rows, with its names if it has any: at least one. The builder notes the titles.
std::vector<sheet_row> matrix_in(const sheet& cells, chain_builder& builder);

/// Whether no cell is 0, as in a file where an empty cell stands for it.
bool writes_no_zero(std::span<const sheet_row> rows);

} // namespace cli
