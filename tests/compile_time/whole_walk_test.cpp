// The questions about the whole walk in constant evaluation, as single answers and as tables.
#include "compile_time/run_time.hpp"

#include <numeric>

namespace testing::whole_walk {

using mean = kw::fraction<256>;

constexpr kw::walk careful_knight() {
    return {kw::board{8}, kw::knight(), kw::edge::legal};
}

// The knight has 336 moves in all, of which 2 leave a corner.
static_assert(kw::return_time<mean>(careful_knight(), {0, 0}) == 168);
static_assert(kw::stationary(careful_knight(), {3, 3}, {0, 0}) == 1.0 / 168);
static_assert(kw::duration(careful_knight(), {0, 0}) == kw::infinity);

// OEIS A376736 and A376737.
static_assert(kw::duration<mean>(kw::knight_walk<8>(), {0, 0}) == kw::fraction{101338, 51901});
static_assert(kw::duration(kw::knight_walk<8>(), {0, 0}) == 101338.0 / 51901);
static_assert(kw::duration<kw::residue>(kw::knight_walk<8>(), {0, 0}, {.modulus = 101}).value() * 51901 ==
              101338 % 101);

/// The gambler's ruin on 0 to 10.
constexpr kw::walk ruin() {
    return {kw::board::from_map("o.........*"), kw::piece{{0, -1}, {0, 1}}};
}

// Feller, "An Introduction to Probability Theory", XIV: from z of a, the chance is z / a and the mean is z (a
// - z). The variance is z (a - z) (z^2 + (a - z)^2 - 2) / 3, and Green's function is 2 z (a - y) / a for y
// from z up.
static_assert(kw::reach<mean>(ruin(), {0, 3}) == kw::fraction{3, 10});
static_assert(kw::reach<kw::fixed<8>>(ruin(), {0, 5}).raw == 128, "127.5 is a tie");
static_assert(kw::duration<float>(ruin(), {0, 3}) == 21.0F);
static_assert(kw::duration_variance<mean>(ruin(), {0, 3}) == 392);
static_assert(kw::visits<mean>(ruin(), {0, 3}, {0, 6}) == kw::fraction{12, 5});
static_assert(kw::visits(ruin(), {0, 3}).at(0, 6) == 2.4);
static_assert(kw::reach(ruin(), kw::every_square).at(0, 7) == 0.7);

static_assert(kw::reach_ever_table<ruin>.at(0, 3) == kw::fraction{3, 10});
static_assert(kw::duration_table<ruin, double>.at(0, 3) == 21);
static_assert(kw::visits_table<ruin, kw::square{0, 3}>.at(0, 6) == kw::fraction{12, 5});
// Without its goal the track is symmetric, and a state stands for two squares.
constexpr auto two_pits = [] { return kw::walk{kw::board::from_map("o...o"), kw::piece{{0, -1}, {0, 1}}}; };
static_assert(kw::visits_table<two_pits, kw::square{0, 2}>.at(0, 3) == 1);
static_assert(kw::position_table<two_pits, 2, kw::square{0, 2}>.at(2, 0, 2) == kw::fraction{1, 2} &&
              kw::position_table<two_pits, 2, kw::square{0, 2}>.at(1, 0, 1) == kw::fraction{1, 2});
static_assert(kw::stationary_table<ruin, kw::square{0, 3}, float>.at(0, 10) == 0.3F);
static_assert(kw::return_table<ruin>.at(0, 10) == 1 && kw::return_table<ruin>.at(0, 0) == kw::infinity);
static_assert(kw::return_table<careful_knight, float>.to_array()[7][0] == 168.0F);

constexpr auto& shares = kw::stationary_table<careful_knight, kw::square{0, 0}>;
static_assert(std::accumulate(shares.begin(), shares.end(), mean{}) == 1);

/// From 0 to 100 with one die. A roll past 100 is spent in place.
constexpr kw::walk chutes_and_ladders() {
    constexpr std::int64_t jumps[][2] = {
        {1, 38},  {4, 14},  {9, 31},  {21, 42}, {28, 84}, {36, 44}, {51, 67}, {71, 91}, {80, 100}, {16, 6},
        {48, 26}, {49, 11}, {56, 53}, {62, 19}, {64, 60}, {87, 24}, {93, 73}, {95, 75}, {98, 78}};
    kw::board track{1, 101};
    for (const auto& [from, to] : jumps)
        track.add_link({0, from}, {0, to});
    return {track.add_goal({0, 100}), kw::piece{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}},
            kw::edge::stay};
}

// The Possibly Wrong blog, 2015: a game takes 39.5984 turns.
constexpr mean game = kw::duration<mean>(chutes_and_ladders(), {0, 0}).value();
static_assert(abs(game - kw::fraction{395984, 10000}) < kw::fraction{1, 20000});

/// With drift, a pit, a goal, a room that cannot be left, and a square with no move.
constexpr kw::walk estate() {
    return {kw::board::from_map("....#..\n"
                                ".o..#..\n"
                                "...*###\n"
                                "....#.#")
                .add_link({0, 3}, {0, 5})
                .add_link({3, 0}, {3, 5}),
            kw::piece{{0, 1, 3}, {0, -1}, {1, 0, 2}, {-1, 0}}, kw::edge::legal};
}

/// Its answers have several limbs.
constexpr kw::walk heavy() {
    return {kw::board::from_map("o....*"), kw::piece{{0, 1, 99'999'999'999'999'997}, {0, -1, 3}, {0, -2, 7}}};
}

constexpr kw::walk only_a_pit() {
    return {kw::board::from_map("o#"), kw::king()};
}

/// `Entry` is the table's, and `T` the number type that gives the same values at run time.
template <auto Make, kw::square Start, class Entry, class T = Entry>
void expect_tables() {
    const kw::walk subject = Make();
    const auto same = [](const auto& table, const auto& grid) {
        const auto equal = [](const auto& entry, const auto& answer) {
            if constexpr (requires { entry.is_finite(); })
                return entry.is_finite() ? answer == entry.value() : !answer.is_finite();
            else
                return answer == entry;
        };
        return std::equal(table.begin(), table.end(), grid.begin(), grid.end(), equal);
    };
    CHECK(same(kw::reach_ever_table<Make, Entry>, kw::reach<T>(subject, kw::every_square)));
    CHECK(same(kw::stationary_table<Make, Start, Entry>, kw::stationary<T>(subject, Start)));
    if constexpr (kw::mean_entry<Entry>) {
        CHECK(same(kw::duration_table<Make, Entry>, kw::duration<T>(subject, kw::every_square)));
        CHECK(same(kw::return_table<Make, Entry>, kw::return_time<T>(subject, kw::every_square)));
        CHECK(same(kw::visits_table<Make, Start, Entry>, kw::visits<T>(subject, Start)));
    }
}

TEST_CASE("tables of the whole walk have the run time's values and bits") {
    expect_tables<estate, kw::square{0, 0}, kw::exact, mean>();
    expect_tables<estate, kw::square{0, 0}, double>();
    expect_tables<estate, kw::square{0, 0}, kw::fixed<16>>();
    expect_tables<heavy, kw::square{0, 3}, double>();
    expect_tables<only_a_pit, kw::square{0, 0}, double>();
}

TEST_CASE("a table of the whole walk checks its square, and has a view") {
    constexpr auto& table = kw::reach_ever_table<estate, double>;
    CHECK_THROWS_AS(table.at(at_run_time(4), 0), std::invalid_argument);
    CHECK_THROWS_AS(table.at(at_run_time(0), 4), std::invalid_argument);
    CHECK(table.unchecked(at_run_time(0), 4) == 0);
    CHECK(kw::stationary_table<estate, kw::square{0, 0}, double>.at(at_run_time(0), 4) == 0);

    constexpr kw::layer_view<double> levels[] = {table, kw::reach_ever_table<ruin, double>};
    CHECK(levels[at_run_time(1)].at(0, 9) == 0.9);
    constexpr kw::layer_view<kw::maybe_infinite<double>> lengths = kw::duration_table<ruin, double>;
    CHECK(lengths.at(0, at_run_time(5)) == 25);
}

} // namespace testing::whole_walk
