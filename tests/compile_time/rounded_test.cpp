// Tables that keep only a few digits of each value still have every bit of the exact value, rounded once.
#include "compile_time/run_time.hpp"

#include <array>

namespace testing {

/// Values a thousand bits apart lie side by side, and the smallest pass through the subnormals.
constexpr kw::walk gale() {
    return {kw::board::from_map("*..................."),
            kw::piece{{0, 1, 300'000'000'000'000'000}, {0, -1, 7}}, kw::edge::stay};
}

/// Its denominator is a product of three words.
constexpr kw::walk crooked_room() {
    return {kw::board::from_map("..o\n.#.\n*.."),
            kw::piece{{0, 1, 100'000'000'003}, {0, -1, 70'000'000'001}, {1, 0, 999'999'937}, {-1, 0, 5}},
            kw::edge::legal};
}

/// From the middle, the goal's chance creeps up to 1/2, which is a tie for every `fixed`.
constexpr kw::walk fair_game() {
    return {kw::board::from_map("o...*"), kw::piece{{0, 1}, {0, -1}}};
}

/// After the first move the goal's chance stays at 1/6, which is a tie that no binary fraction can show.
constexpr kw::walk one_throw() {
    return {kw::board::from_map("o.*"), kw::piece{{0, 1}, {0, -1, 5}}};
}

/// From 0,1 the goal's chance is (2^24 + 3) / 2^25, a tie for `float`, beside thirds that are not exact.
constexpr kw::walk loaded_coin() {
    return {kw::board::from_map("o.*\n###\n.*#\n.##"),
            kw::piece{{0, 1, (1 << 24) + 3}, {0, -1, (1 << 24) - 3}, {1, 0, 2 * ((1 << 24) + 3)}},
            kw::edge::legal};
}

constexpr kw::walk ring() {
    return {kw::board{1, 9}.set_wrap(kw::wrap::columns).add_pit({0, 4}), kw::piece{{0, 1, 2}, {0, -1}}};
}

/// It reaches the goal with 3 (2^24 + 3) / 2^26 times 1/3. That is a tie for `float`, which goes up to even,
/// but the third's leading digits leave it just below.
struct tie_by_thirds {
    using state = int;
    static constexpr int onwards = 3 * ((1 << 24) + 3);

    static constexpr void moves(state from, auto&& to) {
        to(from + 1, from == 0 ? onwards : 1);
        to(-1, from == 0 ? (1 << 26) - onwards : 2);
    }
    static constexpr bool is_goal(state where) { return where == 2; }
    static constexpr bool is_lost(state where) { return where == -1; }
    static constexpr std::array<state, 1> starts() { return {0}; }
};

static_assert(kw::reach_table<tie_by_thirds{}, 2, float>.at(2, 0) == 0.25F + 0x1p-24F);
static_assert(kw::reach_ever_table<tie_by_thirds{}, float>.at(0) == 0.25F + 0x1p-24F);

/// The same tie as a total: 3 (2^24 + 3) / 2^26 of the walks leave 0 for 1, and a third of those earn the
/// gain. The loss cancels all but the tie, so the bounds are off by far more than the tie's size would
/// suggest.
constexpr auto loss_and_gain = [](int where) -> std::int64_t {
    constexpr std::int64_t tie = (1 << 24) + 3;
    return where == 0 ? -(tie << 20) : where == 2 ? ((std::int64_t{1} << 20) + 1) << 26 : 0;
};

struct tie_by_cancelling : tie_by_thirds {
    static constexpr bool is_goal(state where) { return where == 3; }
};

static_assert(kw::total_table<tie_by_cancelling{}, float, loss_and_gain>.at(0) == 0x1p24F + 4);

/// From 0 it is lost on the sixth move by two routes. The chance of one is 1/2 + 2^-54, a tie for `double`
/// that would go down to even. The other adds 2^-295, which is far below the digits that the last layer
/// keeps.
struct tie_and_a_trace {
    using state = int;
    static constexpr state safe = -1;
    static constexpr std::int64_t all = std::int64_t{1} << 59;

    static constexpr void moves(state from, auto&& to) {
        if (from == 1) {
            to(2, 1);
            to(12, all / 2 + (all >> 54));
            to(safe, all / 2 - (all >> 54) - 1);
        } else if (from != safe) {
            to(from + 1, 1);
            if (from > 1 && from < 6)
                to(safe, all - 1);
        }
    }
    static constexpr bool is_lost(state where) { return where % 10 == 6; }
    static constexpr std::array<state, 1> starts() { return {0}; }
};

static_assert(kw::exit_table<tie_and_a_trace{}, 6, double>.at(6, 0) == 0.5 + 0x1p-53);

template <auto Make, int Moves, class Entry>
void expect_reach() {
    expect_table(kw::reach_table<Make, Moves, Entry>,
                 []<class T>(T, kw::series moves) { return kw::reach<T>(Make(), moves, kw::every_square); });
}

template <auto Make, int Moves, class Entry>
void expect_position() {
    constexpr kw::square start{0, 1};
    expect_table(kw::position_table<Make, Moves, start, Entry>,
                 [&]<class T>(T, kw::series moves) { return kw::position<T>(Make(), moves, start); });
}

TEST_CASE("tiny entries beside large ones are right") {
    static_assert(kw::reach_table<gale, 24, double>.at(24, 0, 19) > 0);
    static_assert(kw::reach_table<gale, 24, double>.at(24, 0, 19) < std::numeric_limits<double>::min());
    expect_reach<gale, 24, double>();
    expect_position<gale, 24, double>();
    expect_position<gale, 24, float>();
}

TEST_CASE("entries that decay through the subnormals are right") {
    static_assert(kw::knight_table<3, 540, double>.at(537, 0, 0) == 0x1p-1074);
    static_assert(kw::knight_table<3, 540, double>.at(538, 0, 0) == 0);
    expect_table(kw::knight_table<4, 130, float>, [](float, kw::series moves) {
        return kw::survival<float>(kw::knight_walk<4>(), moves, kw::every_square);
    });
    expect_table(kw::knight_table<4, 790, double>, [](double, kw::series moves) {
        return kw::survival<double>(kw::knight_walk<4>(), moves, kw::every_square);
    });
    expect_position<ring, 150, double>();
}

TEST_CASE("a denominator of several words gives the right entries") {
    expect_reach<crooked_room, 40, double>();
    expect_reach<crooked_room, 6, kw::exact>();
    expect_position<crooked_room, 40, kw::fixed<64>>();
}

TEST_CASE("entries on a tie, or ever nearer to one, are right") {
    static_assert(kw::reach_table<fair_game, 300, kw::fixed<8>>.at(300, 0, 2).raw == 127);
    static_assert(kw::reach_table<one_throw, 300, kw::fixed<8>>.at(300, 0, 1).raw == 42);
    static_assert(kw::reach_table<loaded_coin, 3, float>.at(3, 0, 1) == 0.5F + 0x1p-23F);
    expect_reach<fair_game, 300, kw::fixed<8>>();
    expect_reach<one_throw, 300, kw::fixed<8>>();
    expect_reach<loaded_coin, 3, float>();
}

} // namespace testing
