#include "odds.hpp"

#include <knightwalk/core.hpp>

float unchecked_odds(int moves, int row, int column) {
    return knightwalk::knight_table<8, 64, float>.unchecked(moves, row, column);
}
