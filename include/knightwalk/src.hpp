// The engines, compiled once for the files that include <knightwalk/compiled.hpp>. Include this in exactly
// one file of the program.
#pragma once

#include <knightwalk/compiled.hpp>

namespace knightwalk::detail {

KNIGHTWALK_DETAIL_ENTRY_POINTS(template struct);

} // namespace knightwalk::detail
