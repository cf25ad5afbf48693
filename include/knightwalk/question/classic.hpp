// The classic question: is a knight still on an n x n board after k random moves?
//
//     static_assert(kw::knightProbability(3, 2, 0, 0) == 0.0625);
#pragma once

#include <knightwalk/number/fraction.hpp>
#include <knightwalk/question/after_moves.hpp>

namespace knightwalk {
namespace detail {

/// Makes the knight's walk. It is called through enter(), so that the compiled target can hold its code,
/// which would be most of the classic question's.
struct classic_walk {
    static constexpr walk call(i64 side) { return {board(side), knight()}; }
};

} // namespace detail

/// The chance that a knight from the square at `row` and `column` is still on an n x n board after k moves.
template <chance_type T = double>
[[nodiscard]] constexpr T knight_probability(detail::word_integer auto n, detail::word_integer auto k,
                                             detail::word_integer auto row, detail::word_integer auto column,
                                             const options& settings = {}) {
    const square start{detail::as_signed("row", row), detail::as_signed("column", column)};
    constexpr bool is_rounded = detail::number_traits<T>::takes == detail::form::nearest;
    constexpr detail::scope scope = is_rounded ? detail::scope::classic : detail::scope::moves;
    return detail::ask<T, square, scope>(detail::enter<detail::classic_walk>(detail::as_signed("side", n)),
                                         detail::query_of(detail::verb::survival, start),
                                         detail::checked_series(k).first, settings);
}

/// knight_probability<double>, in LeetCode's spelling.
[[nodiscard]] constexpr double knightProbability(std::int64_t n, std::int64_t k, std::int64_t row,
                                                 std::int64_t column) {
    return knight_probability(n, k, row, column);
}

namespace detail {

/// The bits that hold 8^moves, in whole limbs.
constexpr size_t knight_fraction_bits(i64 moves) {
    // More moves are refused anyway, and a wider type would hide that behind an error of the compiler's own.
    constexpr i64 most_moves = 100'000;
    return static_cast<size_t>(3 * larger<i64>(smaller(moves, most_moves), 0) / 64 + 1) * 64;
}

} // namespace detail

/// knight_probability(N, K, Row, Column) exactly, as a constant `fraction` that is wide enough for it.
template <std::int64_t N, std::int64_t K, std::int64_t Row, std::int64_t Column>
inline constexpr auto knight_fraction =
    knight_probability<fraction<detail::knight_fraction_bits(K)>>(N, K, Row, Column);

} // namespace knightwalk
