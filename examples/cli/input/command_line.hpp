// Sorts the words of a command line, and those of its config file, into a question and its options.
#pragma once

#include "input/given_options.hpp"

namespace cli {

/// Empty if the arguments ask for the help or the version, which it then prints.
std::optional<given_options> parse_command_line(const std::vector<std::string>& arguments);

} // namespace cli
