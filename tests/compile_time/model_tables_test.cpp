// Tables of models, and of walks with what models brought: predicates, and weights of any size.
#include "compile_time/run_time.hpp"

#include <array>
#include <iterator>
#include <string>
#include <tuple>
#include <vector>

namespace testing::model_tables {

using namespace kw::literals;

/// The gambler's ruin on 0 to `goal`.
struct gambler {
    using state = int;
    int goal = 4;

    static constexpr void moves(state coins, auto&& to) {
        to(coins - 1);
        to(coins + 1);
    }
    [[nodiscard]] constexpr bool is_goal(state coins) const { return coins == goal; }
    static constexpr bool is_lost(state coins) { return coins == 0; }
    static constexpr std::array<state, 1> starts() { return {1}; }
};

// Feller, "An Introduction to Probability Theory", XIV: from z of a, the chance is z / a and the mean is
// z (a - z). Green's function is 2 z (a - y) / a for y from z up.
static_assert(kw::reach_ever_table<gambler{5}>.at(2) == kw::fraction{2, 5});
constexpr auto& lengths = kw::duration_table<gambler{}, float>;
static_assert(lengths.at(2) == 4.0F && lengths.at(4) == 0.0F && lengths.at(0) == 0.0F);
static_assert(lengths.size() == 5 && lengths.contains(0) && !lengths.contains(5) &&
              lengths.unchecked(5) == 0.0F);
static_assert(kw::visits_table<gambler{}, 1>.at(3) == kw::fraction{1, 2} &&
              kw::visits_table<gambler{}, 1>.at(9) == 0);
static_assert(kw::stationary_table<gambler{}, 1, kw::fixed<8>>.at(4).raw == 64, "255 / 4 is 63.75");
static_assert(kw::return_table<gambler{}>.at(4) == 1 && kw::return_table<gambler{}>.at(0) == kw::infinity);

// From 1, the walks that are lost on the third move are up, down, down, and those that win go straight up.
constexpr auto& exits = kw::exit_table<gambler{}, 3>;
static_assert(exits.at(3, 1) == kw::fraction{1, 8} && exits.at(0, 0) == 1 && exits.unchecked(1, 0) == 0);
static_assert(exits.max_moves() == 3 && exits.size() == 4 && exits.layer(1).size() == 5);
static_assert(kw::reach_table<gambler{}, 3, double>.at(3, 1) == 0.125);
static_assert(kw::position_table<gambler{}, 0, 2>.layer(0).size() == 1);
static_assert(kw::position_table<gambler{}, 1, 0, float>.at(1, 0) == 0);

static_assert(std::random_access_iterator<decltype(lengths.begin())>);
static_assert(std::random_access_iterator<decltype(exits.begin()[1].begin())>);
static_assert(kw::model_source<gambler> && kw::model_source<gambler (*)()> && !kw::model_source<int>);

/// Its states are endless, and cannot be template arguments.
struct plane_walker {
    using state = std::tuple<int, int>;

    static constexpr void moves(const state& from, auto&& to) {
        const auto [x, y] = from;
        for (const int step : {-1, 1})
            to({x + step, y}), to({x, y + step});
    }
};

constexpr plane_walker::state centre() {
    return {0, 0};
}

// OEIS A002894: 36 of the 256 walks of four steps are closed.
constexpr auto& spread = kw::position_table<plane_walker{}, 4, centre>;
static_assert(spread.at(4, {0, 0}) == kw::fraction{36, 256} && spread.at(4, {9, 9}) == 0);

/// The latest steps, until three in a row are alike. Its states own memory.
struct streak {
    struct state {
        std::vector<int> steps;
        bool is_over = false;
        auto operator<=>(const state&) const = default;
    };

    static constexpr void moves(const state& from, auto&& to) {
        for (const int step : {-300, 7}) {
            state next;
            if (!from.steps.empty() && from.steps[0] == step)
                next = from;
            next.steps.push_back(step);
            next.is_over = next.steps.size() == 3;
            to(next);
        }
    }
    static constexpr bool is_goal(const state& where) { return where.is_over; }
    static constexpr std::array<state, 1> starts() { return {}; }
};

// Clang has no constexpr strings with the standard library of GCC 12.
#if !defined(__clang__) || !defined(__GLIBCXX__)
struct two_tosses {
    using state = std::string;

    static constexpr void moves(const state& so_far, auto&& to) {
        if (so_far.size() < 2)
            to(so_far + "H"), to(so_far + "T");
    }
    static constexpr bool is_goal(const state& tosses) { return tosses == "HT"; }
    static constexpr std::array<const char*, 1> starts() { return {""}; }
};

static_assert(kw::reach_table<two_tosses{}, 2>.at(2, "") == kw::fraction{1, 4});
#endif

/// Its weights are longer than a word, and from 2 nearly all of them lose the piece.
struct lopsided {
    using state = unsigned char;
    static constexpr bool relative_weights = true;

    static constexpr void moves(state from, auto&& to) {
        to(from == 0 ? 1 : 0, "0.000000000000000000000000000065589784682323325"_fraction);
        to(from == 2 ? 4 : 2, "0.33284801940052894"_fraction);
        if (from == 1)
            to(3, 2);
    }
    static constexpr bool is_goal(state where) { return where == 3; }
    static constexpr bool is_lost(state where) { return where == 4; }
    static constexpr std::array<state, 1> starts() { return {0}; }
};

/// Its weights total 2^61 - 1, the first prime that a table's check would work with.
struct hesitant {
    using state = bool;

    static constexpr void moves(state /*has_left*/, auto&& to) {
        to(false);
        to(true, (std::int64_t{1} << 61) - 2);
    }
    static constexpr bool is_goal(state has_left) { return has_left; }
};

static_assert(kw::visits_table<hesitant{}, false>.at(false) ==
              "2305843009213693951/2305843009213693950"_fraction);

/// Its common denominator fits a word, but the weights into state 8 over that denominator do not.
struct funnel {
    using state = int;

    static constexpr void moves(state from, auto&& to) {
        for (int next = 1; from == 0 && next != 8; ++next)
            to(next);
        if (from != 0)
            to(8, std::int64_t{1} << 59);
        if (from == 8)
            to(0);
    }
};

static_assert(kw::position_table<funnel{}, 3, 0>.at(2, 8) == 1);

constexpr kw::walk slow_drift() {
    return {kw::board{1, 3}, kw::piece{{0, 1, "0.00000000000000000000000123"_fraction}, {0, -1}},
            kw::edge::stay};
}

// The shares of a walk that goes right with the odds r are as 1 to r to r^2.
constexpr auto& drifted = kw::stationary_table<slow_drift, kw::square{0, 0}>;
static_assert(drifted.at(0, 2) == drifted.at(0, 1) * "0.00000000000000000000000123"_fraction);

// A knight's two moves from a corner of 4 x 4 end in the middle, and from each of those two lead to a corner.
constexpr auto in_a_corner = [](kw::square where) { return where.row % 3 == 0 && where.column % 3 == 0; };
static_assert(kw::paths_table<kw::knight_walk<4>, 2, int, kw::path_filter{}, in_a_corner>.at(2, 0, 0) == 4);

/// The same states in the same order, with the same answers.
template <class Answers, class Map>
void expect_same(const Answers& answers, const Map& right) {
    REQUIRE(answers.size() == right.size());
    auto expected = right.begin();
    for (const auto& [where, value] : answers) {
        const bool is_same =
            where == expected->first && value == expected->second && answers.at(where) == value;
        REQUIRE(is_same);
        ++expected;
    }
}

template <class Table, class Maps>
void expect_layers(const Table& table, const Maps& right) {
    REQUIRE(table.size() == right.size());
    auto expected = right.begin();
    for (const auto layer : table)
        expect_same(layer, *expected++);
}

TEST_CASE("a model's table holds what the run time computes") {
    constexpr kw::series moves{0, 6};
    expect_layers(kw::survival_table<gambler{}, 6, double>, kw::survival(gambler{}, moves, kw::every_state));
    expect_layers(kw::paths_table<gambler{}, 6, std::uint64_t, kw::path_filter{.cumulative = true}, 2>,
                  kw::paths(gambler{}, moves, kw::every_state, {.at = 2, .cumulative = true}));
    CHECK_THROWS_WITH(lengths.at(at_run_time(5)), Catch::Matchers::ContainsSubstring("the state 5"));
    CHECK_THROWS_AS(exits.at(at_run_time(4), 1), std::invalid_argument);
}

TEST_CASE("a table takes states that own memory") {
    // The first step begins a streak, and two more alike in a row take 2 + 4 steps.
    constexpr auto& waits = kw::duration_table<streak{}, double>;
    CHECK(waits.at({}) == 7.0);
    CHECK_FALSE(waits.contains({{7, -300}}));
    expect_same(waits, kw::duration(streak{}, kw::every_state));
}

TEST_CASE("a table takes weights that are longer than a word") {
    constexpr kw::series moves{0, 3};
    using wide = kw::fraction<2048>;
    expect_layers(kw::survival_table<lopsided{}, 3>, kw::survival<wide>(lopsided{}, moves, kw::every_state));
    expect_layers(kw::reach_table<lopsided{}, 3, float>,
                  kw::reach<float>(lopsided{}, moves, kw::every_state));
    expect_same(kw::duration_table<lopsided{}, double>, kw::duration(lopsided{}, kw::every_state));
    expect_table(kw::position_table<slow_drift, 3, kw::square{0, 1}, double>,
                 []<class T>(T, kw::series each) { return kw::position<T>(slow_drift(), each, {0, 1}); });
}

} // namespace testing::model_tables
