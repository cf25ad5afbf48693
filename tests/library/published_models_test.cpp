// Published answers that are too large for a constant expression. tests/compile_time/models_test.cpp has the
// rest.
#include "../../examples/monopoly.hpp"
#include "library/answers.hpp"
#include "support/at_run_time.hpp"
#include "support/checker_models.hpp"
#include "support/models.hpp"

namespace testing::published_models {
namespace {

std::string to_digits(const kw::maybe_infinite<kw::decimal>& mean) {
    return to_string(mean.value());
}

} // namespace

// The Possibly Wrong blog, "Analysis of Chutes and Ladders", 2015.
TEST_CASE("Chutes and Ladders", "[models]") {
    const models::chutes_and_ladders game;
    CHECK(to_digits(kw::duration<kw::decimal>(game, 0, {.digits = 6})) == "39.5984");
    CHECK(to_digits(kw::duration<kw::decimal>(models::two_players{}, {0, 0}, {.digits = 6})) == "52.5188");

    // The quantiles are held against a plain loop over the chances.
    std::vector<exact> chances(101);
    chances[0] = 1;
    std::int64_t turns = 0;
    for (const auto& [percent, expected] : {std::pair{10, 15}, {50, 33}, {90, 73}}) {
        for (; chances[100] < ratio(percent, 100); ++turns) {
            std::vector<exact> next(101);
            next[100] = chances[100];
            for (std::size_t from = 0; from < 100; ++from)
                game.moves(static_cast<int>(from),
                           [&](int to) { next[static_cast<std::size_t>(to)] += chances[from] / 6; });
            chances = next;
        }
        CHECK(turns == expected);
        CHECK(kw::quantile(game, 0, {percent, 100}) == expected);
    }
}

// Project Euler, problem 84.
TEST_CASE("Monopoly's most visited squares", "[models]") {
    for (const auto& [square, share] : {std::pair{10, "0.0624"}, {24, "0.0318"}}) {
        const auto is_on_it = [on = square](const monopoly::state& where) { return where.square == on; };
        CHECK(to_string(kw::stationary<kw::decimal>(monopoly{}, {}, is_on_it, {.digits = 3})) == share);
    }
}

// Project Euler, problem 280.
TEST_CASE("the ant and the seeds", "[models]") {
    CHECK(to_digits(kw::duration<kw::decimal>(models::ant_and_seeds{}, {}, {.digits = 9})) == "430.088247");
    CHECK(kw::position(models::ant_and_seeds{}, at_run_time(100), {}).size() == 10'270);
}

TEST_CASE("models of the Quantitative Verification Benchmark Set", "[models]") {
    SECTION("haddad-monmege") {
        CHECK(kw::reach(models::haddad_monmege{300}, at_run_time(300)) == 0.7);
        expect("duration", kw::duration<exact>(models::haddad_monmege{300}, 300), 3 * power(2, 299) - 2);
    }
    SECTION("herman") {
        for (const auto& [places, longest] : {std::pair{7, ratio(48, 7)}, {9, 12}, {11, ratio(192, 11)}}) {
            const models::herman ring{places};
            exact found;
            for (const auto& [bits, duration] : kw::duration<exact>(ring, kw::every_state)) {
                found = std::max(found, duration.value());
                // From three tokens with the gaps a, b and c it takes 4abc/N moves.
                if (const std::uint32_t tokens = ring.tokens(bits); std::popcount(tokens) == 3) {
                    const int first = std::countr_zero(tokens), last = 31 - std::countl_zero(tokens);
                    const int middle = std::countr_zero(tokens & (tokens - 1));
                    REQUIRE(duration.value() ==
                            ratio(4 * (middle - first) * (last - middle) * (places - last + first), places));
                }
            }
            CHECK(found == longest);
        }
    }
    SECTION("nand") {
        CHECK(to_string(kw::reach<kw::decimal>(models::nand{20, 1}, {}, {.digits = 15})) ==
              "0.28641904638485");
    }
    SECTION("crowds") {
        expect("crowds(3, 5)", kw::reach<exact>(models::crowds{5}, models::crowds::launch(3)),
               ratio(16406726260175797, 309779851562500000));
        CHECK(to_string(kw::reach<kw::decimal>(models::crowds{10}, models::crowds::launch(5),
                                               {.digits = 6})) == "0.104787");
    }
}

} // namespace testing::published_models
