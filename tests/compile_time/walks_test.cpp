// Any walk in constant evaluation, as single answers and as tables.
#include "compile_time/run_time.hpp"

namespace testing {

constexpr kw::walk cellar() {
    return {kw::board::from_map("..#.\n"
                                ".o..\n"
                                "...*"),
            kw::king(), kw::edge::stay};
}

constexpr kw::walk funfair() {
    return {kw::board::from_map("o..#\n"
                                "...*")
                .add_link({0, 2}, {1, 0})
                .set_wrap(kw::wrap::columns),
            kw::piece{{0, 1, 3}, {0, -1}, {1, 0, {1, 2}}, {-1, 1}}, kw::edge::legal};
}

constexpr kw::walk pillared_hall() {
    return {kw::board{4, 5}.add_wall({1, 1}).add_pit({2, 3}).add_goal({3, 0}), kw::rook() + kw::knight()};
}

constexpr kw::walk plane() {
    return {kw::board::unbounded(), kw::knight()};
}

constexpr kw::walk frog() {
    return {kw::board::from_map("*.*\n...\n*.*").set_wrap(kw::wrap::both), kw::wazir()};
}

constexpr auto chess_knight = [] { return kw::knight_walk<8>(); };

using chance = kw::fraction<64>;

// From the corner one leap in eight finds the pit, five are blocked, and two lead beside the pit.
static_assert(kw::survival<chance>(cellar(), 1, {0, 0}) == kw::fraction{7, 8});
static_assert(kw::exit_chance(cellar(), 2, {0, 0}) == 7.0 / 64);
static_assert(kw::position(cellar(), 1, {0, 0}, {0, 0}) == 0.625);
static_assert(kw::position(cellar(), 1, {0, 0}).at(1, 0) == 0.125);
static_assert(kw::reach<chance>(cellar(), 1, {1, 2}) == kw::fraction{1, 8});
static_assert(kw::paths(cellar(), 2, {0, 0}) == 49);
static_assert(kw::survival(cellar(), 1, kw::every_square).at(2, 3) == 1);
static_assert(kw::survival(cellar(), kw::series{0, 2}, {0, 0}).back() == 49.0 / 64);
static_assert(kw::survival_table<cellar, 20>.at(20, {0, 0}) > kw::fraction{1, 100});
static_assert(kw::exit_table<cellar, 20>.at(0, {1, 1}) == kw::fraction{1, 1});
static_assert(kw::position_table<cellar, 20, kw::square{0, 0}>.at(1, 0, 2) == kw::fraction{0, 1});
static_assert(kw::survival_table<cellar, 20>.to_array()[1][0][0] == kw::fraction{7, 8});

// The 2021 AMC 12A's problem 23, and OEIS A025599, A025600, A377018 and A254129.
static_assert(kw::reach<chance>(frog(), 4, {1, 1}) == kw::fraction{25, 32});
static_assert(kw::reach_table<frog, 4>.at(4, 1, 1) == kw::fraction{25, 32});
static_assert(kw::paths(chess_knight(), 22, {0, 0}) == 41'502'080'416'224'764);
static_assert(kw::paths(chess_knight(), 10, {0, 0}, {.at = {0, 0}}) == 218'192);
static_assert(kw::paths_table<chess_knight, 10, int, kw::path_filter{.leaving = true}>.at(10, 0, 0) ==
              6'128'772);
static_assert(kw::paths(plane(), 6, {0, 0}, {.at = {0, 0}}) == 5840);

template <auto Make, int Moves, class Entry>
void expect_chance_tables() {
    constexpr kw::square start{0, 1};
    expect_table(kw::survival_table<Make, Moves, Entry>, []<class T>(T, kw::series moves) {
        return kw::survival<T>(Make(), moves, kw::every_square);
    });
    expect_table(kw::exit_table<Make, Moves, Entry>, []<class T>(T, kw::series moves) {
        return kw::exit_chance<T>(Make(), moves, kw::every_square);
    });
    expect_table(kw::reach_table<Make, Moves, Entry>,
                 []<class T>(T, kw::series moves) { return kw::reach<T>(Make(), moves, kw::every_square); });
    expect_table(kw::position_table<Make, Moves, start, Entry>,
                 [&]<class T>(T, kw::series moves) { return kw::position<T>(Make(), moves, start); });
}

template <auto Make, int Moves, class Entry, kw::path_filter Filter>
void expect_paths_table() {
    expect_table(kw::paths_table<Make, Moves, Entry, Filter>, []<class T>(T, kw::series moves) {
        return kw::paths<T>(Make(), moves, kw::every_square, Filter);
    });
}

TEST_CASE("every kind of table holds what the run time computes") {
    expect_chance_tables<cellar, 20, kw::exact>();
    expect_chance_tables<funfair, 12, double>();
    expect_chance_tables<pillared_hall, 4, kw::fixed<16>>();
    expect_paths_table<cellar, 30, kw::exact, kw::path_filter{}>();
    expect_paths_table<cellar, 30, double, kw::path_filter{.leaving = true, .cumulative = true}>();
    expect_paths_table<pillared_hall, 8, std::uint64_t, kw::path_filter{.at = {0, 2}}>();
}

// Compilers try a const integer's initialiser as a constant first, where a typo is reported only in the end.
TEST_CASE("a typo that the compiler meets outside a constant expression is left to the run time") {
    const auto count_rows = [] {
        const std::int64_t rows = kw::board::from_map(".x").rows();
        return rows;
    };
    CHECK_THROWS_AS(count_rows(), std::invalid_argument);
}

TEST_CASE("single answers have the same bits at both times") {
    constexpr double survival = kw::survival(funfair(), 40, {1, 1});
    constexpr float exit = kw::exit_chance<float>(pillared_hall(), 12, {0, 0});
    constexpr long double reach = kw::reach<long double>(funfair(), 25, {0, 1});
    constexpr double position = kw::position(plane(), 7, {0, 0}, {1, 2});
    constexpr double paths = kw::paths<double>(cellar(), 60, {0, 0}, {.cumulative = true});
    CHECK(survival == kw::survival(funfair(), at_run_time(40), {1, 1}));
    CHECK(exit == kw::exit_chance<float>(pillared_hall(), at_run_time(12), {0, 0}));
    CHECK(reach == kw::reach<long double>(funfair(), at_run_time(25), {0, 1}));
    CHECK(position == kw::position(plane(), at_run_time(7), {0, 0}, {1, 2}));
    CHECK(paths == kw::paths<double>(cellar(), at_run_time(60), {0, 0}, {.cumulative = true}));
}

} // namespace testing
