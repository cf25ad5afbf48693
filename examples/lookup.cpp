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

// Each board's table has a type of its own, so the array holds views of them.
constexpr auto tables = []<int... Index>(std::integer_sequence<int, Index...>) {
    return std::array{kw::table_view<double>(kw::knight_table<Index + 1, most_moves, double>)...};
}(std::make_integer_sequence<int, largest_board>{});

double answer(const std::string& question) {
    std::istringstream words{question};
    int n = 0, moves = 0, row = 0, column = 0;
    if (char more = 0; !(words >> n >> moves >> row >> column) || words >> more)
        throw std::invalid_argument{"a question is four whole numbers, N K ROW COLUMN"};
    if (n < 1 || n > largest_board)
        throw std::invalid_argument{"N must be from 1 to " + std::to_string(largest_board)};
    return tables[static_cast<std::size_t>(n - 1)].at(moves, row, column);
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
