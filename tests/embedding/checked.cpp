#include "odds.hpp"

#include <knightwalk/core.hpp>

float checked_odds(int moves, int row, int column) {
    return knightwalk::knight_table<8, 64, float>.at(moves, row, column);
}
