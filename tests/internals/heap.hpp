// Watches the arrays that the program allocates, which are all that the engines use.
#pragma once

#include "support/function_ref.hpp"

#include <cstddef>

namespace internals::heap {

/// So many more arrays are allocated before one fails. None fails while it is negative.
inline long arrays_until_failure = -1;

/// The most bytes of arrays that `work` held at once. It must run on one thread.
std::size_t peak_bytes_of(testing::function_ref<void()> work);

} // namespace internals::heap
