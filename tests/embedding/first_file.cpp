// This file uses the headers alone. It is linked with two that include compiled.hpp and with the engines,
// which fails if a header defines something that is not inline.
#include <knightwalk/knightwalk.hpp>

const void* table_in_second_file();
bool second_file_is_right(int moves);
bool third_file_is_right(int moves);

int main() {
    const volatile int moves = 2;
    if (knightwalk::knightProbability(3, moves, 0, 0) != 0.0625)
        return 1;
    if (!second_file_is_right(moves) || table_in_second_file() != &knightwalk::knight_table<3, 2>)
        return 2;
    return third_file_is_right(moves) ? 0 : 3;
}
