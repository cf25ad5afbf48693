// The arguments that the questions share, and the shape of the result that they call for.
#pragma once

#include <knightwalk/answer/series.hpp>
#include <knightwalk/question/grid.hpp>

#include <vector>

namespace knightwalk {

/// Which paths are counted. By default: all that do not lose the piece.
struct path_filter {
    /// Only those that end on this square.
    place at = every_square;
    /// Instead, those that lose the piece on their last move.
    bool leaving = false;
    /// Summed over every number of moves from 0.
    bool cumulative = false;
};

template <class T>
concept moves_argument = (detail::word_integer<T> && !std::same_as<T, bool>) || std::same_as<T, series>;

template <class T>
concept start_argument = std::same_as<T, square> || std::same_as<T, every_square_t>;

namespace detail {

template <moves_argument Moves>
constexpr series checked_series(Moves moves) {
    if constexpr (std::same_as<Moves, series>) {
        if (moves.first < 0)
            moves_must_not_be_negative(moves.first);
        if (moves.last < moves.first)
            series_must_not_end_before_it_begins(moves.first, moves.last);
        return moves;
    } else {
        const auto count = static_cast<i64>(moves);
        if (std::unsigned_integral<Moves> && count < 0)
            moves_must_be_below_2_to_the_63(static_cast<u64>(moves));
        return checked_series(series{count, count});
    }
}

constexpr walk_query paths_query(const place& start, const path_filter& filter) {
    return {verb::paths, start, filter.at, filter.leaving, filter.cumulative};
}

template <class T, class Start>
using for_start = std::conditional_t<std::same_as<Start, square>, T, grid<T>>;

template <class T, class Moves>
using for_moves = std::conditional_t<std::same_as<Moves, series>, std::vector<T>, T>;

} // namespace detail
} // namespace knightwalk
