#pragma once

#include "input/command_line.hpp"
#include "request.hpp"

namespace cli {

/// Reads the options' values, and the map, and checks that they agree with each other.
request read_request(const command_line& line);

} // namespace cli
