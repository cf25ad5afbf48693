#pragma once

#include "input/given_options.hpp"
#include "request.hpp"

namespace cli {

/// Reads the options for numbers and formats, and checks that they agree with each other.
output_choices read_output(const given_options& given, const question& asked);

} // namespace cli
