// Best strategies whose values are published.
#include "support/catch.hpp"
#include "support/choice_models.hpp"

#include <knightwalk/knightwalk.hpp>

namespace choice_models::published {
namespace {

namespace kw = knightwalk;
using kw::rational;

rational over(long long numerator, long long denominator) {
    return rational(numerator) / denominator;
}

bool has_digits(double value, double published, double last_place) {
    return std::abs(value - published) <= last_place / 2;
}

TEST_CASE("FrozenLake within 100 moves (OpenAI Gym, pull request 2205)") {
    CHECK(has_digits(kw::reach(kw::maximizing(lake<4>{}), 100, {0, 0}).value, 0.744190287829, 1e-12));
    CHECK(kw::reach<rational>(kw::maximizing(lake<4>{}), {0, 0}).value == over(14, 17));
    CHECK(kw::reach(kw::maximizing(lake<4>{}), {0, 0}).value == 14.0 / 17);
    // The bounds stop changing long before the last move.
    CHECK(kw::reach(kw::maximizing(lake<4>{}), 1'000'000'000'000'000, {0, 0}).value == 14.0 / 17);
}

TEST_CASE("red and black cards, 26 of each (a classic puzzle of optimal stopping)") {
    CHECK(kw::total<rational>(kw::maximizing(red_and_black{}), {26, 26}).value ==
          over(41984711742427, 15997372030584));
    CHECK(kw::total(kw::maximizing(red_and_black{}), 52, {26, 26}) ==
          kw::decision<double, bool>{41984711742427.0 / 15997372030584.0, true});
    CHECK(kw::total(kw::maximizing(red_and_black{}), {1, 26}) ==
          kw::decision<kw::maybe_infinite<double>, bool>{kw::maybe_infinite(0.0), false});
}

TEST_CASE("Yahtzee (OEIS A096256)") {
    CHECK(kw::reach<rational>(kw::maximizing(yahtzee{}), 3, yahtzee::state{}).value == over(347897, 7558272));
    CHECK(kw::duration<rational>(kw::minimizing(yahtzee{}), yahtzee::state{}).value == over(191283, 17248));
}

TEST_CASE("Pig for two (Neller and Presser, 2004)") {
    const auto plan = kw::reach(kw::maximizing(pig{20}), kw::every_state);
    CHECK(has_digits(plan.at({}).value, 0.615558549805, 1e-12));
    CHECK(kw::reach(kw::following(pig{20}, plan), pig::state{}) == plan.at({}).value);
    CHECK(kw::reach(kw::maximizing(pig{8}), pig::state{}).value ==
          kw::reach<rational>(kw::maximizing(pig{8}), pig::state{}).value.convert_to<double>());
}

TEST_CASE("Project Euler 640") {
    const card_flips::state start;
    CHECK(kw::total<rational>(kw::minimizing(card_flips{2}), start, card_flips::cost).value ==
          over(8936, 1575));
    CHECK(has_digits(kw::total(kw::minimizing(card_flips{6}), start, card_flips::cost).value.value(),
                     50.317928, 1e-6));
}

TEST_CASE("consensus (the Quantitative Verification Benchmark Set, Hartmanns and others, 2019)") {
    using two = consensus<2>;
    const two::state start = two{}.start();
    CHECK(kw::reach<rational>(kw::minimizing(two{2, two::outcome::all_1}), start).value == over(49, 128));
    CHECK(kw::reach<rational>(kw::maximizing(two{2, two::outcome::split}), start).value == over(13, 120));
    CHECK(kw::reach(kw::maximizing(two{2, two::outcome::split}), start).value == 13.0 / 120);
    CHECK(kw::duration<rational>(kw::minimizing(two{}), start).value == 48);
    CHECK(kw::duration(kw::maximizing(two{}), start).value == 75.0);
    // The published 48 and 768 are both 3 N^2 K^2. These digits are too many for bounds in words.
    const auto many_digits =
        kw::duration<kw::decimal>(kw::minimizing(two{10}), two{10}.start(), {.digits = 60});
    CHECK(to_string(many_digits.value.value()) == "1200");
}

} // namespace
} // namespace choice_models::published
