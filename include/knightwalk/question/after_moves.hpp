// The questions about a number of moves. `moves` is a count, or a `series` for a std::vector of results.
// `start` is a square, or `every_square` for a grid of results. All work in constant expressions.
#pragma once

#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {

/// The chance of not being lost within `moves`. A piece on a goal is not lost.
template <chance_type T = double, moves_argument Moves, start_argument Start = square>
[[nodiscard]] constexpr auto survival(const walk& subject, Moves moves, Start start,
                                      const options& settings = {})
    -> detail::for_moves<detail::for_start<T, Start>, Moves> {
    return detail::ask<T, Start>(subject, detail::query_of(detail::verb::survival, start), moves, settings);
}

/// The chance of being lost on exactly the last of `moves`. From a pit it is 1 for no moves.
template <chance_type T = double, moves_argument Moves, start_argument Start = square>
[[nodiscard]] constexpr auto exit_chance(const walk& subject, Moves moves, Start start,
                                         const options& settings = {})
    -> detail::for_moves<detail::for_start<T, Start>, Moves> {
    return detail::ask<T, Start>(subject, detail::query_of(detail::verb::exit, start), moves, settings);
}

/// The chance of reaching a goal within `moves`.
template <chance_type T = double, moves_argument Moves, start_argument Start = square>
[[nodiscard]] constexpr auto reach(const walk& subject, Moves moves, Start start,
                                   const options& settings = {})
    -> detail::for_moves<detail::for_start<T, Start>, Moves> {
    return detail::ask<T, Start>(subject, detail::query_of(detail::verb::reach, start), moves, settings);
}

/// The chance of standing on each square after `moves`.
template <chance_type T = double, moves_argument Moves>
[[nodiscard]] constexpr auto position(const walk& subject, Moves moves, square start,
                                      const options& settings = {}) -> detail::for_moves<grid<T>, Moves> {
    return detail::ask<T, every_square_t>(subject, detail::query_of(detail::verb::position, start), moves,
                                          settings);
}

/// The chance of standing on `at` after `moves`.
template <chance_type T = double, moves_argument Moves, start_argument Start = square>
[[nodiscard]] constexpr auto position(const walk& subject, Moves moves, Start start, square at,
                                      const options& settings = {})
    -> detail::for_moves<detail::for_start<T, Start>, Moves> {
    return detail::ask<T, Start>(subject, detail::query_of(detail::verb::position, start, at), moves,
                                 settings);
}

/// The number of sequences of `moves` that the filter lets through. A leap of weight w counts w times.
template <count_type T = std::uint64_t, moves_argument Moves, start_argument Start = square>
[[nodiscard]] constexpr auto paths(const walk& subject, Moves moves, Start start, const path_filter& filter,
                                   const options& settings = {})
    -> detail::for_moves<detail::for_start<T, Start>, Moves> {
    return detail::ask<T, Start>(subject, detail::paths_query(start, filter), moves, settings);
}

/// The number of sequences of `moves` that do not lose the piece.
template <count_type T = std::uint64_t, moves_argument Moves, start_argument Start = square>
[[nodiscard]] constexpr auto paths(const walk& subject, Moves moves, Start start,
                                   const options& settings = {})
    -> detail::for_moves<detail::for_start<T, Start>, Moves> {
    return knightwalk::paths<T>(subject, moves, start, path_filter{}, settings);
}

} // namespace knightwalk
