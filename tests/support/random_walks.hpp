// Seeded random walks. A seed gives the same walk with every compiler and standard library.
#pragma once

#include "support/setup.hpp"

#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace reference {

class dice {
public:
    explicit dice(std::uint64_t seed) : bits_(seed) {}

    /// Both ends included.
    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(bits_() % (static_cast<std::uint64_t>(high - low) + 1));
    }

    bool one_in(std::int64_t odds) { return between(1, odds) == 1; }

    template <class T>
    T pick(const std::vector<T>& choices) {
        return choices[bits_() % choices.size()];
    }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return pick(std::vector<T>(choices));
    }

private:
    std::mt19937_64 bits_;
};

/// A walk on a board of at most `longest_side` each way, with at least one square that is not a wall.
/// Most have a symmetry, and many have one spoilt by a single detail, since that is where folding can err.
setup random_setup(dice& roll, std::int64_t longest_side);

} // namespace reference
