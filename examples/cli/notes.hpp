// Remarks on standard error, where a result is probably not what was meant.
#pragma once

#include "request.hpp"

namespace cli {

/// What the input alone shows.
void note_on_request(const request& asked);

} // namespace cli
