// Embedding a table: a monster's odds of finding the hero's camp, looked up in a game loop.
// The compiler works the table out. At run time there is no floating point and no heap, only a lookup.
#include <knightwalk/core.hpp>

#include <cstdio>
#include <iterator>
#include <random>

namespace kw = knightwalk;

// The monster blunders about like a king, bumps into walls (#), dies in pits (o) and stops at the camp (*).
constexpr kw::walk dungeon() {
    return {kw::board::from_map("...#....\n"
                                ".#.#.o..\n"
                                ".#...#..\n"
                                "..o#.#*.\n"
                                "...#...."),
            kw::king(), kw::edge::stay};
}

constexpr int longest_sleep = 40;
constexpr auto& finds_camp = kw::reach_table<dungeon, longest_sleep, kw::fixed<16>>;

int main() {
    constexpr kw::square lairs[] = {{0, 0}, {2, 3}, {4, 4}, {0, 7}};
    std::mt19937 dice; // unseeded, so the game is the same each time

    for (int night = 1, health = 3; health > 0; ++night) {
        const kw::square lair = lairs[dice() % std::size(lairs)];
        const auto sleep = static_cast<int>(1 + dice() % longest_sleep);

        const kw::fixed<16> odds = finds_camp.at(sleep, lair);
        const bool ambushed = kw::happens(odds, dice);
        if (ambushed)
            --health;

        std::printf("night %d: monster at %d,%d, %d turns asleep, odds %d/65535: %s\n", night,
                    static_cast<int>(lair.row), static_cast<int>(lair.column), sleep, odds.raw,
                    ambushed ? "ambush!" : "quiet");
    }
}
