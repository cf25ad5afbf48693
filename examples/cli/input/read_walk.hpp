#pragma once

#include "input/given_options.hpp"
#include "request.hpp"

namespace cli {

/// Reads the options for the board, the piece and the edge rule, and records them in `described`.
kw::walk read_walk(const given_options& given, description& described, std::uint64_t max_memory);

} // namespace cli
