// Answers all 558,025 questions of the usual range (n up to 25, k up to 100) from tables in the program.
// Each line of standard input is one question: N K ROW COLUMN.
#include <knightwalk/core.hpp>

#include <array>
#include <cstddef>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

namespace kw = knightwalk;

constexpr int largest_board = 25;
constexpr int most_moves = 100;

template <int N>
double look_up(int moves, int row, int column) {
    return kw::knight_table<N, most_moves, double>.at(moves, row, column);
}

// Each board's table has a type of its own, so the boards are told apart by function.
constexpr auto lookups = []<int... Index>(std::integer_sequence<int, Index...>) {
    return std::array{&look_up<Index + 1>...};
}(std::make_integer_sequence<int, largest_board>{});

double answer(const std::string& question) {
    std::istringstream words{question};
    int n = 0, moves = 0, row = 0, column = 0;
    if (char more = 0; !(words >> n >> moves >> row >> column) || words >> more)
        throw std::invalid_argument{"a question is four whole numbers, N K ROW COLUMN"};
    if (n < 1 || n > largest_board)
        throw std::invalid_argument{"N must be from 1 to " + std::to_string(largest_board)};
    return lookups[static_cast<std::size_t>(n - 1)](moves, row, column);
}

int main() {
    std::cout << std::setprecision(17);
    for (std::string question; std::getline(std::cin, question);) {
        try {
            std::cout << answer(question) << '\n';
        } catch (const std::invalid_argument& error) {
            std::cerr << "lookup: " << std::quoted(question) << ": " << error.what() << '\n';
            return 2;
        }
    }
}
