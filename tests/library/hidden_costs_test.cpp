// Requests whose cost hides somewhere unusual.
#include "library/answers.hpp"
#include "library/refusals.hpp"
#include "library/walks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace testing {

TEST_CASE("a single square's rays are held to the limits", "[limits]") {
    const kw::options small{.max_memory = 64 << 20};
    const kw::walk cylinder{kw::board{2, 1'000'000'000}.set_wrap(kw::wrap::rows), kw::bishop()};
    const kw::walk torus{kw::board{30011, 30013}.set_wrap(kw::wrap::both), kw::bishop()};
    kw::board vast{1'000'000'000};
    const kw::walk nook{vast.add_wall({0, 2}).add_wall({2, 0}), kw::rook()};
    EXPECT_ERROR(kw::limit_error, kw::survival(cylinder, 1, {0, 0}, small), "memory");
    EXPECT_ERROR(kw::limit_error, kw::survival(torus, 1, {0, 0}, small), "memory");
    EXPECT_ERROR(kw::limit_error, kw::survival(nook, 2, {0, 0}, small), "memory");
    EXPECT_ERROR(kw::limit_error, kw::survival_memo<double>(nook, small).at(2, {0, 0}), "memory");

    // Walled in, the rook has two moves from each of four squares, however large the board.
    const kw::walk room{vast.add_wall({1, 2}).add_wall({2, 1}), kw::rook()};
    CHECK(kw::paths(room, 10, {0, 0}, small) == 1024);
}

TEST_CASE("a denominator of thousands of different totals is held to the limits", "[limits]") {
    std::mt19937_64 random(1);
    kw::board board{70};
    for (int square = 0; square < 70 * 70; ++square)
        if (random() % 4 == 0)
            board.add_wall({square / 70, square % 70});
    std::vector<kw::leap> leaps;
    for (int offset = 0; offset < 25; ++offset)
        leaps.push_back(
            {offset / 5 - 2, offset % 5 - 2, static_cast<std::int64_t>(random() % 1'000'000'000) + 1});
    const kw::walk walk{board, kw::piece{leaps}, kw::edge::legal};
    const kw::options modest{.max_memory = 64 << 20};
    EXPECT_ERROR(kw::limit_error, kw::exit_chance<kw::rational>(walk, 1, kw::every_square, modest), "memory");
    // Floats have no use for it. No legal move leaves the board.
    CHECK(kw::exit_chance(walk, 1, kw::every_square, modest).at(35, 35) == 0);
}

TEST_CASE("a walk that never settles to one rate is refused after little work", "[limits][long]") {
    int reports = 0;
    const kw::options counting{.progress = [&](double) { return ++reports < 300; }};
    const kw::walk drift{kw::board{1, 1050}, kw::piece{{0, 0}, {0, 1}}};
    EXPECT_ERROR(kw::limit_error, kw::survival<kw::decimal>(drift, quintillion, {0, 0}, counting),
                 "operations");
}

TEST_CASE("a refusal that is due to a tie says so", "[limits]") {
    // The knight is spread evenly over the 32 squares of its colour, and 1/32 is 0.03125.
    const kw::walk torus{kw::board{8}.set_wrap(kw::wrap::both), kw::knight()};
    const auto ask = [&](const kw::options& options) {
        return text_of(kw::position<kw::decimal>(torus, quintillion, {0, 0}, {0, 0}, options));
    };
    EXPECT_ERROR(kw::limit_error, (ask({.digits = 3})), "tie", "one more digit");
    CHECK(ask({.digits = 3, .extra_digit_on_tie = true}) ==
          text_for<kw::decimal>(ratio(1, 32), {.digits = 4}));
    CHECK(ask({.digits = 4}) == text_for<kw::decimal>(ratio(1, 32), {.digits = 4}));

    // With odds of 1 to 2, the squares of a long strip have shares just over 1/2, 1/4, 1/8 and so on.
    const kw::walk strip{kw::board{1, 20'000}, kw::piece{{0, 1}, {0, -1, 2}}, kw::edge::stay};
    kw::options options{.digits = 3, .max_operations = 2'000'000'000};
    EXPECT_ERROR(kw::limit_error, (kw::stationary<kw::decimal>(strip, {0, 0}, {0, 4}, options)), "tie",
                 "one more digit");
    options.extra_digit_on_tie = true;
    const auto shares = kw::stationary<kw::decimal>(strip, {0, 0}, options);
    CHECK(to_string(shares.at(0, 4)) == "0.03125");
    CHECK(to_string(shares.at(0, 5)) == "0.0156");
}

TEST_CASE("the caller's arithmetic serves a residue that needs the exact value", "[limits][residue]") {
    // It survives each move with chance 3/6, and 2^6 is 1 modulo 9. Schoolbook products are too slow.
    const kw::walk walk{kw::board{1, 2}, kw::piece{{0, 0, 1}, {0, 1, 2}, {0, -1, 2}, {1, 0}}};
    kw::options options{.modulus = 9, .max_operations = 30'000'000};
    EXPECT_ERROR(kw::limit_error, (kw::survival<kw::residue>(walk, 300'001, {0, 0}, options)), "operations");
    options.arithmetic = kw::arithmetic_of<mp::mpz_int>();
    expect("survival", kw::survival<kw::residue>(walk, 300'001, {0, 0}, options), ratio(1, 2), options);
}

namespace hidden_costs {
namespace {

/// A counter in the first of many bytes, which is lost on one move in four.
struct padded_counter {
    using state = std::array<unsigned char, 400>;
    static void moves(state from, auto&& to) {
        for (int move = 0; move < 4; ++move, ++from[0]) {
            from[1] = move == 0 ? 1 : 0;
            to(from);
        }
    }
    static bool is_lost(const state& where) { return where[1] == 1; }
};

/// A step along any axis of a cube.
struct cube {
    using state = std::array<int, 3>;
    static constexpr int side = 22;
    static void moves(const state& from, auto&& to) {
        for (std::size_t move = 0; move < 6; ++move) {
            state next = from;
            next[move / 2] += move % 2 == 0 ? 1 : -1;
            to(next);
        }
    }
    static bool is_lost(const state& where) {
        return std::ranges::any_of(where, [](int part) { return part < 0 || part >= side; });
    }
};

} // namespace

TEST_CASE("a state's many parts do not count as work that they do not take", "[limits]") {
    const double chance =
        kw::survival(padded_counter{}, 100, padded_counter::state{}, {.max_operations = 3'000'000});
    CHECK(std::abs(chance / std::pow(0.75, 100) - 1) < 1e-12);
}

TEST_CASE("a way of jumping that would pass the memory limit is dropped, and does not refuse",
          "[limits][long]") {
    constexpr int moves = 30'000;
    const double chance = kw::survival(cube{}, moves, {0, 0, 0}, {.max_memory = 14 << 20, .fold = false});
    // Only the slowest mode is left, which is a product of sines.
    const double angle = std::acos(-1.0) / (cube::side + 1);
    const double along_one_axis = 2 * std::sin(angle) / std::tan(angle / 2) / (cube::side + 1);
    CHECK(std::abs(chance / (std::pow(along_one_axis, 3) * std::pow(std::cos(angle), moves)) - 1) < 1e-9);
}

} // namespace hidden_costs

} // namespace testing
