// The share of its throws that a Monopoly token ends on each square. The compiler solves the game exactly,
// and the program holds only the table.
#include "monopoly.hpp"

#include <knightwalk/core.hpp>

#include <cstdio>

namespace kw = knightwalk;

constexpr auto& shares = kw::stationary_table<monopoly{}, monopoly::state{}, double>;

constexpr double percent_on(int square) {
    return 100 * (shares.at({square, 0}) + shares.at({square, 1}) + shares.at({square, 2}));
}

// Project Euler gives 6.24% and 3.18%.
static_assert(percent_on(monopoly::jail) > 6.235 && percent_on(monopoly::jail) < 6.245);
static_assert(percent_on(24) > 3.175 && percent_on(24) < 3.185);

int main() {
    for (int square = 0; square < monopoly::squares; ++square)
        std::printf("%2d: %.2f%%%c", square, percent_on(square), square % 10 == 9 ? '\n' : ' ');
}
