// Verifying one's own solution: the library is the oracle, and the compiler runs the small cases.
#include <knightwalk/core.hpp>

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <cmath>

namespace kw = knightwalk;

// The solution under test: the chance that a knight is still on an N x N board after some moves.
template <int N>
constexpr double my_solution(int moves, int row, int column) {
    constexpr int leaps[8][2] = {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}};
    struct layer {
        double at[N + 4][N + 4]; // with a margin of zeros, for the squares off the board
    };

    layer chance{};
    for (int cell = 0; cell < N * N; ++cell)
        chance.at[cell / N + 2][cell % N + 2] = 1;
    for (; moves > 0; --moves) {
        layer next{};
        for (int r = 2; r < N + 2; ++r)
            for (int c = 2; c < N + 2; ++c)
                for (const auto& leap : leaps)
                    next.at[r][c] += chance.at[r + leap[0]][c + leap[1]] / 8;
        chance = next;
    }
    return chance.at[row + 2][column + 2];
}

// Up to 17 moves, every count of paths fits in a double, so a right solution has no error at all.
TEST_CASE("my solution is exact for a few moves, or this file does not compile") {
    STATIC_REQUIRE(my_solution<3>(2, 0, 0) == kw::knight_probability(3, 2, 0, 0));
    STATIC_REQUIRE(my_solution<1>(0, 0, 0) == kw::knight_probability(1, 0, 0, 0));
    STATIC_REQUIRE(my_solution<8>(17, 6, 4) == kw::knight_probability(8, 17, 6, 4));
}

TEST_CASE("my solution is close from every square, for up to 100 moves") {
    constexpr auto& expected = kw::knight_table<8, 100, double>;
    for (int moves = 0; moves <= 100; moves += 10) {
        for (int row = 0; row < 8; ++row) {
            for (int column = 0; column < 8; ++column) {
                CAPTURE(moves, row, column);
                CHECK(std::abs(my_solution<8>(moves, row, column) / expected.at(moves, row, column) - 1) <
                      1e-13);
            }
        }
    }
}
