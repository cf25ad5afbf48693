// firmware MOVES: prints two lookups, in a program without exceptions that has its own error handler.
#include "odds.hpp"

#include <knightwalk/core.hpp>

#include <cstdio>
#include <cstdlib>

int main(int argument_count, char** arguments) {
    if (argument_count != 2)
        return EXIT_FAILURE;
    knightwalk::set_error_handler(
        [](const char* message) { std::fprintf(stderr, "handled: %s\n", message); });

    const int moves = std::atoi(arguments[1]);
    const double checked = checked_odds(moves, 0, 0);
    const double unchecked = unchecked_odds(moves, 7, 7);
    std::printf("%g %g\n", checked, unchecked);
}
