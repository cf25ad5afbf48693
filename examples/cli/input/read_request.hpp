// From the text of the options to a request.
#pragma once

#include "request.hpp"

namespace cli {

/// Reads the options' values and the files that they name, and checks that they agree with each other.
request read_request(const given_options& given);

// Its steps. Each reads `asked.given`, and fills in a part of `asked`.

/// The numbers and the format.
void read_output(request& asked);

/// The board, the piece and the edge rule.
void read_walk(request& asked);

/// The file of --edges or --matrix, with the rewards that the question needs, and its goals and pits.
void read_chain(request& asked);

/// The states that a name, a label or a range of numbered states such as 3..5 stands for.
std::vector<state_number> states_named(const chain& source, std::string_view text);

/// Refuses a request whose answer the format cannot hold, one whose answer is known beforehand for want of a
/// goal or a pit, and a reward that can never count.
void check_request(const request& asked);

} // namespace cli
