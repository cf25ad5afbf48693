// Holds what the compiler worked out against the same question asked at run time.
#pragma once

#include "support/at_run_time.hpp"
#include "support/catch.hpp"

#include <knightwalk/core.hpp>

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace kw = knightwalk;

namespace testing {

/// Exact entries of every width are compared in one that is wide enough for all.
template <class Entry>
using run_time_type = std::conditional_t<requires { Entry::parse(""); }, kw::fraction<1024>, Entry>;

/// `ask(T{}, series)` gives a grid of T for each number of moves.
template <class Table, class Ask>
void expect_table(const Table& table, Ask ask) {
    using entry = std::remove_cvref_t<decltype(table.at(0, 0, 0))>;
    std::int64_t moves = 0;
    for (const auto& right : ask(run_time_type<entry>{}, kw::series{0, table.max_moves()})) {
        CAPTURE(moves);
        const auto layer = table.layer(moves++);
        REQUIRE(std::equal(layer.begin(), layer.end(), right.begin(), right.end()));
    }
    REQUIRE(moves == table.max_moves() + 1);
}

/// Each answer is a constant evaluation of its own, as a user's static_assert would be.
template <class T, int Side, int Moves>
constexpr T at_compile_time = kw::knight_probability<T>(Side, Moves, Side / 3, Side - 1);

template <class T>
void expect_at_run_time(T constant, int side, int moves) {
    CAPTURE(side, moves);
    CHECK(constant == kw::knight_probability<T>(side, at_run_time(moves), side / 3, side - 1));
}

template <class T, int Moves, int... Sides>
void expect_sides(std::integer_sequence<int, Sides...> /*less one*/) {
    (expect_at_run_time(at_compile_time<T, Sides + 1, Moves>, Sides + 1, Moves), ...);
}

} // namespace testing
