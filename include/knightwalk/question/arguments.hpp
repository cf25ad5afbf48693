// The number of moves that a question is about.
#pragma once

#include <knightwalk/answer/series.hpp>
#include <knightwalk/question/grid.hpp>

#include <vector>

namespace knightwalk {

/// A count of moves, or a `series` of counts.
template <class T>
concept moves_argument = (detail::word_integer<T> && !std::same_as<T, bool>) || std::same_as<T, series>;

namespace detail {

[[noreturn]] inline void moves_must_not_be_negative(i64 moves) {
    reject(message() << "the number of moves must not be negative, but is " << moves);
}

[[noreturn]] inline void series_must_not_end_before_it_begins(i64 first, i64 last) {
    reject(message() << "a series must not end before it begins, but is " << first << ".." << last);
}

[[noreturn]] inline void argument_must_be_below_2_to_the_63(const char* what, u64 value) {
    reject(message() << "the " << what << " must be below 2^63, but is " << value);
}

/// `what` names the argument in the error for an unsigned value that does not fit.
template <word_integer Whole>
constexpr i64 as_signed(const char* what, Whole value) {
    if (std::unsigned_integral<Whole> && static_cast<i64>(value) < 0)
        argument_must_be_below_2_to_the_63(what, static_cast<u64>(value));
    return static_cast<i64>(value);
}

template <moves_argument Moves>
constexpr series checked_series(Moves moves) {
    if constexpr (std::same_as<Moves, series>) {
        if (moves.first < 0)
            moves_must_not_be_negative(moves.first);
        if (moves.last < moves.first)
            series_must_not_end_before_it_begins(moves.first, moves.last);
        return moves;
    } else {
        const i64 count = as_signed("number of moves", moves);
        return checked_series(series{count, count});
    }
}

template <class T, class Moves>
using for_moves = std::conditional_t<std::same_as<Moves, series>, std::vector<T>, T>;

} // namespace detail
} // namespace knightwalk
