// The questions about the whole of a walk: "ever" and "on average". They need a finite board, and work in
// constant expressions. `start` is a square, or `every_square` for a grid of results.
#pragma once

#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {
namespace detail {

template <class T, class Start>
using mean_for = for_start<maybe_infinite<T>, Start>;

} // namespace detail

/// The chance of ever reaching a goal.
template <chance_type T = double, start_argument Start = square>
[[nodiscard]] constexpr detail::for_start<T, Start> reach(const walk& subject, Start start,
                                                          const options& settings = {}) {
    return detail::ask_ever<T, Start>(subject, detail::query_of(detail::verb::reach_ever, start), settings);
}

/// The mean number of moves until the piece is lost or on a goal, the last move counted.
template <mean_type T = double, start_argument Start = square>
[[nodiscard]] constexpr detail::mean_for<T, Start> duration(const walk& subject, Start start,
                                                            const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_of(detail::verb::duration, start), settings);
}

/// The variance of that number.
template <mean_type T = double, start_argument Start = square>
[[nodiscard]] constexpr detail::mean_for<T, Start> duration_variance(const walk& subject, Start start,
                                                                     const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_of(detail::verb::variance, start), settings);
}

/// The mean number of moves until the piece next stands on its start. Staying put counts, so from a goal it
/// is 1.
template <mean_type T = double, start_argument Start = square>
[[nodiscard]] constexpr detail::mean_for<T, Start> return_time(const walk& subject, Start start,
                                                               const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_of(detail::verb::return_time, start), settings);
}

/// The mean number of times that the piece stands on each square before the walk ends, the start counted.
template <mean_type T = double>
[[nodiscard]] constexpr grid<maybe_infinite<T>> visits(const walk& subject, square start,
                                                       const options& settings = {}) {
    return detail::ask_ever<T, every_square_t, maybe_infinite<T>>(
        subject, detail::query_of(detail::verb::visits, start), settings);
}

/// The same for the square `at`.
template <mean_type T = double, start_argument Start = square>
[[nodiscard]] constexpr detail::mean_for<T, Start> visits(const walk& subject, Start start, square at,
                                                          const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_of(detail::verb::visits, start, at), settings);
}

/// The long-run average of `position` on each square. The sum is below 1 if the piece can be lost.
template <chance_type T = double>
[[nodiscard]] constexpr grid<T> stationary(const walk& subject, square start, const options& settings = {}) {
    return detail::ask_ever<T, every_square_t>(subject, detail::query_of(detail::verb::stationary, start),
                                               settings);
}

/// The same for the square `at`.
template <chance_type T = double, start_argument Start = square>
[[nodiscard]] constexpr detail::for_start<T, Start> stationary(const walk& subject, Start start, square at,
                                                               const options& settings = {}) {
    return detail::ask_ever<T, Start>(subject, detail::query_of(detail::verb::stationary, start, at),
                                      settings);
}

} // namespace knightwalk
