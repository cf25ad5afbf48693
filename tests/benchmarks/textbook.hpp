// The baseline: the dynamic programme as a competent programmer writes it, with two flat layers that are
// allocated once, additions in place, and one division at the end where the type allows.
#pragma once

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

namespace benchmarks {

using leap_list = std::array<std::pair<int, int>, 8>;

constexpr leap_list knight_leaps{{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}};
constexpr leap_list camel_leaps{{{1, 3}, {3, 1}, {-1, 3}, {-3, 1}, {1, -3}, {3, -1}, {-1, -3}, {-3, -1}}};
constexpr leap_list king_leaps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

/// For each start: the number of paths if `Counts`, and else the chance of surviving. A wall's stays 0.
template <class T, const leap_list& Leaps, bool Counts>
std::vector<T> textbook(int n, int moves, const std::vector<char>& is_wall = {}) {
    const auto number_of = [n](std::ptrdiff_t row, int column) {
        return static_cast<std::size_t>(row * n + column);
    };
    const std::size_t squares = number_of(n, 0);
    std::vector<T> now(squares, T(1));
    std::vector<T> next(squares, T(0));
    const bool has_walls = !is_wall.empty();
    for (std::size_t square = 0; has_walls && square < squares; ++square)
        now[square] = is_wall[square] != 0 ? 0 : 1;
    T sum = 0;
    for (int move = 0; move < moves; ++move, now.swap(next)) {
        for (int row = 0; row < n; ++row) {
            for (int column = 0; column < n; ++column) {
                const std::size_t square = number_of(row, column);
                if (has_walls && is_wall[square] != 0)
                    continue;
                sum = 0;
                for (const auto& [down, right] : Leaps)
                    if (const int r = row + down, c = column + right; r >= 0 && r < n && c >= 0 && c < n)
                        sum += now[number_of(r, c)];
                if constexpr (!Counts)
                    sum /= 8;
                std::swap(next[square], sum);
            }
        }
    }
    return now;
}

} // namespace benchmarks
