// With compiled.hpp last, this asks the classic question at both times.
#include <knightwalk/core.hpp>

#include <knightwalk/compiled.hpp>

static_assert(knightwalk::knightProbability(3, 2, 0, 0) == 0.0625);

bool third_file_is_right(int moves) {
    return knightwalk::knightProbability(3, moves, 0, 0) == 0.0625;
}
