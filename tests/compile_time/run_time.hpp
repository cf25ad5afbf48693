// Holds what the compiler worked out against the same question asked at run time.
#pragma once

#include "support/at_run_time.hpp"
#include "support/catch.hpp"

#include <knightwalk/core.hpp>

#include <algorithm>
#include <cstddef>
#include <type_traits>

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

} // namespace testing
