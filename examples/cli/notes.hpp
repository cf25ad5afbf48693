// Remarks on standard error, where a result is probably not what was meant.
#pragma once

#include "answer.hpp"
#include "request.hpp"

namespace cli {

/// What the input alone shows.
void note_on_request(const request& asked);

/// What only the answer shows.
void note_on_answer(const request& asked, const answer& given);

} // namespace cli
