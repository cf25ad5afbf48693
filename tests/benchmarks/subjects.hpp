// What the sections ask about.
#pragma once

#include "harness.hpp"

#include <knightwalk/knightwalk.hpp>

#include <boost/multiprecision/gmp.hpp>

#include <random>

namespace benchmarks {

namespace kw = knightwalk;
using boost::multiprecision::mpq_rational;
using boost::multiprecision::mpz_int;

constexpr std::int64_t quintillion = 1'000'000'000'000'000'000;

inline kw::walk knight_on(std::int64_t n) {
    return {kw::board(n), kw::knight()};
}

/// A wall on about one square in twenty, by rows, but not on the first square.
inline std::vector<char> scattered_walls(int n) {
    std::mt19937 random(688);
    std::vector<char> is_wall(static_cast<std::size_t>(n) * static_cast<std::size_t>(n));
    for (std::size_t square = 1; square < is_wall.size(); ++square)
        is_wall[square] = random() % 20 == 0 ? 1 : 0;
    return is_wall;
}

inline kw::walk knight_among(const std::vector<char>& is_wall, int n) {
    kw::board map(n);
    for (int square = 0; square < n * n; ++square)
        if (is_wall[static_cast<std::size_t>(square)] != 0)
            map.add_wall({square / n, square % n});
    return {map, kw::knight()};
}

} // namespace benchmarks
