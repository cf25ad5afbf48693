// Models with choices: mistakes, and values that bounds in words cannot settle.
#include "library/refusals.hpp"
#include "support/choice_models.hpp"

#include <knightwalk/knightwalk.hpp>

#include <cmath>
#include <random>

namespace choice_models::unusual {
namespace {

namespace kw = knightwalk;
using kw::rational;

/// Climb a rung with the chance 1/odds or 1/(odds + 1), or else fall off or, if it `slips`, go down one.
struct ladder {
    using state = int;
    using action = std::string;
    int rungs, odds;
    bool slips = false;

    static void choices(state /*rung*/, auto&& offer) { offer("hastily"), offer("with care"); }
    void moves(state rung, const action& how, auto&& to) const {
        to(rung + 1);
        to(slips ? rung - 1 : -1, how == "hastily" ? odds : odds - 1);
    }
    [[nodiscard]] bool is_goal(state rung) const { return rung == rungs; }
    static bool is_lost(state rung) { return rung < 0; }
};

TEST_CASE("a best chance is right however small it is") {
    const auto best = kw::maximizing(ladder{100, 1024});
    CHECK(kw::reach(best, 0) == kw::decision<double, std::string>{std::ldexp(1.0, -1000), "with care"});
    CHECK(kw::reach(best, 300, 0) == kw::reach(best, 0));
    CHECK(kw::reach<float>(best, 0).value == 0);
    CHECK(to_string(kw::reach<kw::decimal>(kw::maximizing(ladder{2000, 10}), 0).value) == "1e-2000");
    // The gambler's ruin: (r - 1) / (r^(n + 1) - 1), for the odds r against a step up.
    const rational ruin = rational(1) / ((kw::integer(1) << 301) - 1);
    CHECK(kw::reach(kw::maximizing(ladder{300, 3, true}), 0).value == ruin.convert_to<double>());
    CHECK(kw::reach<rational>(kw::maximizing(ladder{300, 3, true}), 0).value == ruin);
}

/// Try for the goal with a chance that lies on a tie between two doubles, or with one that is 2^-200 more.
struct hair {
    using state = int;
    using action = bool;

    static void choices(state /*from*/, auto&& offer) { offer(false), offer(true); }
    static void moves(state from, action is_more, auto&& to) {
        const kw::integer whole = kw::integer(1) << 200,
                          wins = whole / 2 + (kw::integer(1) << 146) + (is_more && from == 0 ? 1 : 0);
        to(1 - from, whole);
        to(2, wins);
        to(3, kw::integer(whole - wins));
    }
    static bool is_goal(state at) { return at == 2; }
    static bool is_lost(state at) { return at == 3; }
};

TEST_CASE("a tie between two roundings is settled by the exact optimum") {
    CHECK(kw::reach(kw::minimizing(hair{}), 0) == kw::decision<double, bool>{0.5, false});
    CHECK(kw::reach(kw::maximizing(hair{}), 0) == kw::decision<double, bool>{std::nextafter(0.5, 1.0), true});
    CHECK(kw::reach(kw::maximizing(hair{}), 1, 0) ==
          kw::decision<double, bool>{std::nextafter(0.25, 1.0), true});
}

TEST_CASE("a value that is exactly between two floats goes to the even one") {
    constexpr int half = 1 << 24;
    constexpr auto toss = with_goal(1, {{0, 0, 1, half + 1, 0}, {0, 0, 2, half - 1, 0}});
    CHECK(kw::reach<float>(kw::maximizing(toss), 0).value == 0.5F);
}

TEST_CASE("among tied choices, the likeliest to make progress is taken, and then the first") {
    constexpr auto dawdle =
        with_goal(2, {{0, 0, 2, 1, 0}, {0, 0, 1, 9, 0}, {0, 1, 2, 9, 0}, {0, 1, 1, 1, 0}, {1, 0, 0, 1, 0}});
    CHECK(kw::reach(kw::maximizing(dawdle), 0).action == 1);
    constexpr auto two_roads = with_goal(3, {{0, 0, 1, 1, 0},
                                             {0, 1, 2, 1, 0},
                                             {1, 0, 3, 1, 0},
                                             {1, 0, 0, 1, 0},
                                             {2, 0, 3, 1, 0},
                                             {2, 0, 0, 1, 0}});
    CHECK(kw::reach(kw::maximizing(two_roads), 0).action == 0);
    constexpr auto two_coins =
        with_goal(1, {{0, 0, 1, 1, 0}, {0, 0, 2, 1, 0}, {0, 1, 1, 1, 0}, {0, 1, 2, 1, 0}});
    CHECK(kw::reach(kw::minimizing(two_coins), 0).action == 0);
}

TEST_CASE("sums that bounds in words cannot hold or prove are right too") {
    constexpr int many = 1'000'000'000;
    constexpr auto slow = with_goal(2, {{0, 0, 1, many - 1, 0}, {0, 0, 2, 1, 0}, {1, 0, 0, 1, 0}});
    CHECK(kw::duration(kw::minimizing(slow), 0).value == 2.0 * many - 1);
    constexpr auto stuck =
        with_goal(2, {{0, 0, 1, many - 1, 0}, {0, 0, 2, 1, 0}, {1, 0, 1, many - 1, 0}, {1, 0, 2, 1, 0}});
    CHECK(kw::duration(kw::minimizing(stuck), 0).value == 1.0 * many);
    // Going round gains nothing, in thirds that no bound holds exactly.
    constexpr auto round_trip = with_goal(2, {{0, 0, 1, 1, 0}, {0, 1, 2, 1, 0}, {1, 0, 0, 1, 0}});
    CHECK(kw::total(kw::maximizing(round_trip), 0, [](int at) { return kw::fraction{1 - 2 * at, 3}; }) ==
          kw::decision<kw::maybe_infinite<double>, int>{kw::maybe_infinite(1.0 / 3), 1});
}

TEST_CASE("a total of 0 on a free route needs no longer bounds") {
    const auto no_cost = [](card_flips::state) { return 0; };
    CHECK(
        kw::total(kw::minimizing(card_flips{3}), card_flips::state{}, no_cost, {.max_operations = 10'000'000})
            .value == 0.0);
}

TEST_CASE("a cycle that gains makes the greatest total infinite, and its strategy goes round it") {
    constexpr auto mill = with_goal(2, {{0, 0, 2, 1, 5}, {0, 1, 1, 1, -3}, {1, 0, 0, 1, 4}});
    const auto plan = kw::total(kw::maximizing(mill), kw::every_state);
    CHECK(plan.at(0).value == kw::infinity);
    CHECK(kw::total(kw::following(mill, plan), 0) == kw::infinity);
    CHECK(kw::total(kw::minimizing(mill), 0).value == 5.0);
}

TEST_CASE("a strategy's model answers the other questions") {
    const auto bold = kw::following(gambler{}, kw::reach(kw::maximizing(gambler{}), kw::every_state));
    CHECK(kw::duration<rational>(bold, 1) == rational(39) / 25);
    std::mt19937 generator(1);
    const auto last = kw::following(kw::discounted(gambler{}, 0), [](int) { return std::optional(1); });
    CHECK(kw::sample(last, 4, generator) == std::nullopt);
}

struct endless {
    using state = std::int64_t;
    using action = int;
    static void choices(state /*from*/, auto&& offer) { offer(1), offer(2); }
    static void moves(state from, action step, auto&& to) { to(from + step), to(from - 1); }
    static bool is_goal(state at) { return at == -2; }
};

struct forgetful : gambler {
    static void moves(state purse, action /*stake*/, auto&& to) {
        to(purse + 1, {1, 2}), to(purse - 1, {1, 3});
    }
};

TEST_CASE("mistakes with choices name the cause and the state") {
    EXPECT_ERROR(kw::input_error, kw::reach(kw::following(gambler{}, [](int) { return 3; }), 1),
                 "the action 3", "the state 1", "choices() offers");
    EXPECT_ERROR(kw::input_error,
                 kw::reach(kw::following(gambler{}, [](int) { return std::optional<int>(); }), 1),
                 "no action", "the state 1");
    EXPECT_ERROR(kw::input_error, kw::duration(kw::maximizing(pig{4}), pig::state{}),
                 "the state {0, 0, 0, 0}", "whatever both do");
    EXPECT_ERROR(std::domain_error, kw::total(kw::maximizing(costly_loops), 5, [](int) { return 1; }),
                 "no strategy surely ends from the state 5");
    EXPECT_ERROR(kw::input_error, kw::reach(kw::maximizing(forgetful{}), 1), "the state 1", "5/6");
    EXPECT_ERROR(kw::input_error, kw::total(kw::maximizing(gambler{}), 1), "no move", "reward");
    EXPECT_ERROR(kw::input_error,
                 kw::total(kw::maximizing(gambler{}), 1, [](int purse) { return purse / 8; }), "but on goals",
                 "the state 8");
    EXPECT_ERROR(kw::input_error, kw::reach(kw::maximizing(gambler{}), -1, 1), "-1");
}

TEST_CASE("best play keeps to the limits") {
    CHECK(kw::reach(kw::maximizing(endless{}), 2, 0).value == 0.25);
    EXPECT_ERROR(kw::limit_error, kw::reach(kw::maximizing(endless{}), 0, {.max_memory = 1 << 20}),
                 "may be endless");
    EXPECT_ERROR(kw::limit_error, kw::reach<rational>(kw::maximizing(lake<4>{}), 1'000'000'000, {0, 0}),
                 "operations");
    EXPECT_ERROR(kw::cancelled,
                 kw::reach(kw::maximizing(pig{40}), pig::state{}, {.progress = [](double) { return false; }}),
                 "cancelled");
}

} // namespace
} // namespace choice_models::unusual
