// A knight on an n x n board.
#include "library/answers.hpp"
#include "library/walks.hpp"
#include "support/history.hpp"
#include "support/knight_loop.hpp"

namespace testing {
namespace {

template <class... T>
void expect_classic(std::int64_t side, std::int64_t moves, kw::square start, const exact& right) {
    INFO("n = " << side << ", k = " << moves << ", from " << start);
    (expect("knight_probability", kw::knight_probability<T>(side, moves, start.row, start.column), right),
     ...);
}

} // namespace

TEST_CASE("the classic question's first examples", "[classic]") {
    CHECK(kw::knight_probability(3, 2, 0, 0) == 0.0625);
    CHECK(kw::knightProbability(3, 1, 0, 0) == 0.25);
    CHECK(kw::knight_probability<kw::rational>(3, 2, 0, 0).str() == "1/16");
    CHECK(kw::knightProbability(8, 30, 6, 4) == kw::survival(kw::knight_walk<8>(), 30, {6, 4}));
}

TEST_CASE("the classic question agrees with following every path", "[classic]") {
    for (std::int64_t side = 1; side <= 5; ++side) {
        const auto plan = reference::knight_on(side);
        for (const kw::square start : plan.squares()) {
            std::int64_t moves = 0;
            for (const auto& layer : reference::enumerate(plan, reference::measure::chance, start, 4))
                expect_classic<kw::rational, double>(side, moves++, start, layer.total());
        }
    }
}

TEST_CASE("the classic question agrees with the textbook loop over the usual range", "[classic]") {
    reference::dice roll{1};
    for (std::int64_t side = 1; side <= 25; ++side) {
        reference::knight_loop loop{side};
        for (std::int64_t moves = 0; moves <= 100; ++moves) {
            const kw::square start{roll.between(0, side - 1), roll.between(0, side - 1)};
            expect_classic<mp::mpq_rational, double>(side, moves, start,
                                                     loop.advance_to(moves).chance(start.row, start.column));
        }
        const auto every_start = kw::survival<kw::rational>(knight_on(side), 100, kw::every_square);
        for (const kw::square start : reference::knight_on(side).squares())
            expect("every start", every_start.at(start), loop.chance(start.row, start.column));
    }
}

TEST_CASE("the classic question is right where 8^k outgrows an integer or a double", "[classic]") {
    for (const std::int64_t side : {8, 25}) {
        reference::knight_loop loop{side};
        for (const std::int64_t moves : {10, 11, 21, 22, 42, 43, 341, 342})
            expect_classic<kw::rational, mp::mpq_rational, float, double, long double, mp::cpp_bin_float_100,
                           mp::cpp_dec_float_50, mp::mpfr_float>(side, moves, {3, 4},
                                                                 loop.advance_to(moves).chance(3, 4));
    }
}

TEST_CASE("8 x 8 is right all through the subnormals", "[classic][rounding]") {
    reference::knight_loop loop{8};
    for (std::int64_t moves = 295; moves <= 370; ++moves)
        expect_classic<float>(8, moves, {0, 0}, loop.advance_to(moves).chance(0, 0));

    const auto series = kw::survival<double>(knight_on(8), kw::series{2470, 2610}, {3, 3});
    std::int64_t moves = 2470;
    for (const double term : series) {
        loop.advance_to(moves);
        expect_classic<double>(8, moves++, {0, 0}, loop.chance(0, 0));
        expect("series", term, loop.chance(3, 3));
    }
    CHECK(std::isnormal(series.front()));
    CHECK(series.back() == 0);
}

TEST_CASE("only the squares within reach matter on a huge board", "[classic]") {
    // In 20 moves from these squares a knight cannot tell the board from one of side 45.
    reference::knight_loop loop{45};
    loop.advance_to(20);
    for (const std::int64_t side : {std::int64_t{46}, std::int64_t{1'000'000'000}, largest}) {
        expect_classic<kw::rational, double>(side, 20, {1, 3}, loop.chance(1, 3));
        expect_classic<kw::rational, double>(side, 20, {side - 1, side - 3}, loop.chance(0, 2));
        expect_classic<kw::rational, double>(side, 20, {2, side - 2}, loop.chance(2, 1));
    }
    expect_classic<kw::rational, double>(largest, 20, {largest / 2, largest / 2}, 1);
}

} // namespace testing
