// A walk on a small bounded board as a dense matrix.
#pragma once

#include "support/rules.hpp"

#include <cstddef>
#include <vector>

namespace reference {

template <class T>
using matrix = std::vector<std::vector<T>>;

/// States are the squares by rows, then one more for "lost". A start on a pit is in that state.
std::size_t state_of(const setup& plan, kw::square where);

/// Entry [i][j] is the worth of going from state i to state j in one move. A lost piece stays lost.
matrix<rational> transitions(const setup& plan, measure by);

matrix<rational> inverse(matrix<rational> original);

} // namespace reference
