// One reader for each format of a chain's file. Each is given at least one row.
#pragma once

#include "input/chains/chain_file.hpp"
#include "input/chains/sheet.hpp"

namespace cli {

chain read_edge_list(const sheet& cells, const chain_options& options);
chain read_matrix(const sheet& cells, const chain_options& options);
chain read_matrix_market(const sheet& cells, const chain_options& options);

/// A .tra file of PRISM or Storm.
chain read_transitions(const sheet& cells, const chain_options& options);

/// Whether a file of any name begins as a .tra file does, and as no edge list does.
bool looks_like_transitions(const sheet& cells);

} // namespace cli
