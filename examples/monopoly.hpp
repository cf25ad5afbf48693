// The moves of a Monopoly token as a model, with the rules of Project Euler's problem 84.
#pragma once

#include <compare>
#include <initializer_list>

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
