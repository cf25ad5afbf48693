// The share of its throws that a Monopoly token ends on each square, with the rules of Project Euler's
// problem 84. The compiler solves the game exactly, and the program holds only the table.
#include <knightwalk/core.hpp>

#include <cstdio>

namespace kw = knightwalk;

struct monopoly {
    struct state {
        int square = 0;
        /// How many of the latest throws were doubles.
        int doubles = 0;
        auto operator<=>(const state&) const = default;
    };

    static constexpr int squares = 40;
    static constexpr int go = 0, jail = 10, go_to_jail = 30;

    /// Adds the weight to the squares on which a token ends that lands here. A card has a sixteenth of it.
    static constexpr void land(int square, int weight, int (&ends)[squares]) {
        const bool is_chest = square == 2 || square == 17 || square == 33;
        const bool is_chance = square == 7 || square == 22 || square == 36;
        const int card = weight / 16;
        if (is_chest || is_chance)
            for (const int next : {go, jail})
                ends[next] += card;
        if (is_chance) {
            const int railway = ((square + 5) / 10 * 10 + 5) % squares;
            const int utility = square == 22 ? 28 : 12;
            for (const int next : {5, 11, 24, 39, railway, railway, utility})
                ends[next] += card;
            land(square - 3, card, ends);
        }
        ends[square == go_to_jail ? jail : square] += is_chance ? 6 * card : is_chest ? 14 * card : weight;
    }

    /// The compiler pays for each move, so those with one end are added up first.
    static constexpr void moves(state from, auto&& to) {
        constexpr int each_throw = 16 * 16; // One card can lead to another.
        int plain[squares]{};
        int doubled[squares]{};
        for (int sum = 2; sum <= 12; ++sum) {
            const int throws = sum < 7 ? sum - 1 : 13 - sum;
            const int doubles = 1 - sum % 2;
            land((from.square + sum) % squares, (throws - doubles) * each_throw, plain);
            if (from.doubles == 2)
                plain[jail] += doubles * each_throw;
            else
                land((from.square + sum) % squares, doubles * each_throw, doubled);
        }
        for (int square = 0; square < squares; ++square) {
            if (plain[square] != 0)
                to({square, 0}, plain[square]);
            if (doubled[square] != 0)
                to({square, from.doubles + 1}, doubled[square]);
        }
    }
};

constexpr auto& shares = kw::stationary_table<monopoly{}, monopoly::state{}, double>;

constexpr double percent_on(int square) {
    return 100 * (shares.at({square, 0}) + shares.at({square, 1}) + shares.at({square, 2}));
}

// Project Euler gives 6.24% and 3.18%.
static_assert(percent_on(monopoly::jail) > 6.235 && percent_on(monopoly::jail) < 6.245);
static_assert(percent_on(24) > 3.175 && percent_on(24) < 3.185);

int main() {
    for (int square = 0; square < monopoly::squares; ++square)
        std::printf("%2d: %.2f%%%c", square, percent_on(square), square % 10 == 9 ? '\n' : ' ');
}
