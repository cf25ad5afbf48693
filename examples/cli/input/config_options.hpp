#pragma once

#include "input/command_line.hpp"

#include <string>

namespace cli {

/// Adds the options of a config file, but for those that the command line overrides and those that mean
/// nothing for its question.
void add_config(command_line& line, const std::string& path);

} // namespace cli
