// A file that includes this, before or after the other headers, compiles no engine for its run-time calls.
// One file of the program must then include <knightwalk/src.hpp>. Constant evaluation is not affected.
#pragma once

#include <knightwalk/core.hpp>
#include <knightwalk/decision/compiled_elsewhere.hpp>
