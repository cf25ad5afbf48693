// The walks that several tests share.
#pragma once

#include "support/catch.hpp"
#include "support/function_ref.hpp"
#include "support/history.hpp"
#include "support/random_walks.hpp"

#include <knightwalk/core.hpp>

#include <cstdint>
#include <cstdlib>
#include <limits>
#include <string>

namespace testing {

constexpr std::int64_t quintillion = 1'000'000'000'000'000'000;
constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
constexpr std::uint64_t prime = 1'000'000'007;
constexpr std::uint64_t mersenne_prime = (std::uint64_t{1} << 61) - 1;
constexpr std::uint64_t largest_modulus = std::uint64_t{1} << 63;

inline kw::walk knight_on(std::int64_t side, kw::edge edge = kw::edge::fall) {
    return {kw::board{side}, kw::knight(), edge};
}

inline kw::walk on_map(std::string_view map, const kw::piece& piece, kw::edge edge = kw::edge::fall) {
    return {kw::board::from_map(map), piece, edge};
}

/// From 0,0 it survives k moves with chance (heads / sides)^k.
inline kw::walk coin(std::int64_t heads, std::int64_t sides) {
    return {kw::board{1}, kw::piece{{0, 0, heads}, {0, 1, sides - heads}}};
}

/// Gambler's ruin on one row: a pit in column 0 and a goal in column `target`.
inline kw::walk gambler(std::int64_t target, std::int64_t left, std::int64_t right) {
    return {kw::board{1, target + 1}.add_pit({0, 0}).add_goal({0, target}),
            kw::piece{{0, -1, left}, {0, 1, right}}};
}

struct trial {
    reference::dice roll;
    reference::setup plan;
    kw::walk walk;
    kw::square start;
    kw::square at; ///< Any square, walls included.
};

inline std::uint64_t random_modulus(reference::dice& roll) {
    if (roll.one_in(4))
        return static_cast<std::uint64_t>(roll.between(1, roll.one_in(2) ? 50 : largest));
    return roll.pick<std::uint64_t>({1, 2, 3, 4, 5, 7, 49, 1'000'007, 998'244'353, prime, prime * prime,
                                     4'294'967'295, 4'294'967'296, 4'294'967'311,
                                     4'052'555'153'018'976'267, // 3^39
                                     largest_modulus - 25,      // the largest prime
                                     largest_modulus - 1, largest_modulus});
}

inline reference::filter random_filter(trial& t) {
    const std::int64_t kind = t.roll.between(0, 2);
    return {kind == 0 ? std::optional{t.at} : std::nullopt, kind == 1, t.roll.one_in(2)};
}

inline kw::path_filter for_library(const reference::filter& filter) {
    return {filter.at ? kw::place{*filter.at} : kw::place{kw::every_square}, filter.leaving,
            filter.cumulative};
}

/// The environment variable KNIGHTWALK_TEST_ROUNDS multiplies the number of random trials.
inline std::uint64_t rounds() {
    const char* text = std::getenv("KNIGHTWALK_TEST_ROUNDS");
    return text == nullptr ? 1 : std::stoull(text);
}

/// Each test gets walks of its own, from seeds that depend on its name.
inline void for_random_walks(std::uint64_t count, std::int64_t longest_side,
                             function_ref<void(trial&)> test) {
    std::uint64_t first_seed = 0;
    for (const char letter : Catch::getResultCapture().getCurrentTestName())
        first_seed = first_seed * 131 + static_cast<unsigned char>(letter);
    for (std::uint64_t number = 0; number < count * rounds(); ++number) {
        reference::dice roll{first_seed + number};
        const reference::setup plan = reference::random_setup(roll, longest_side);
        kw::square start = roll.pick(plan.starts());
        for (int tries = 0; tries < 3 && plan.at(start) != kw::cell::open; ++tries)
            start = roll.pick(plan.starts());
        const kw::square at = roll.pick(plan.squares());
        INFO("walk " << number << ": " << describe(plan) << " --start " << start << " --at " << at);
        trial current{roll, plan, to_walk(plan), start, at};
        test(current);
    }
}

} // namespace testing
