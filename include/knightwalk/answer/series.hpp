#pragma once

#include <knightwalk/support/basics.hpp>

namespace knightwalk {

/// Every number of moves from `first` to `last`, both included. The result is a std::vector.
struct series {
    std::int64_t first = 0;
    std::int64_t last = 0;
};

namespace detail {

constexpr double length_of(series moves) {
    return real(moves.last - moves.first) + 1;
}

} // namespace detail
} // namespace knightwalk
