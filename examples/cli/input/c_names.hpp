#pragma once

#include <string_view>

namespace cli {

/// Whether a variable of this name could clash with C, C++, a compiler, or a header that a C export includes.
bool is_reserved_in_c(std::string_view name);

/// Such a name is free in C, but in C++ <math.h> includes <stdlib.h>.
bool belongs_to_stdlib_h(std::string_view name);

} // namespace cli
