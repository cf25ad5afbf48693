// The questions about the whole of a walk: "ever" and "on average". They need a finite board.
// `start` is a square, or `every_square` for a grid of results.
#pragma once

#include <knightwalk/question/whole_walk_inquiry.hpp>

namespace knightwalk {
namespace detail {

template <class T, class Start>
for_start<T, Start> ask_chance(const walk& subject, const whole_walk_query& asked, const options& settings) {
    return ask_of_whole_walk<T, T, for_start<T, Start>>(subject, asked, settings);
}

template <class T, class Start>
using mean_for = for_start<maybe_infinite<T>, Start>;

template <class T, class Start>
mean_for<T, Start> ask_mean(const walk& subject, const whole_walk_query& asked, const options& settings) {
    return ask_of_whole_walk<T, maybe_infinite<T>, mean_for<T, Start>>(subject, asked, settings);
}

} // namespace detail

/// The chance of ever reaching a goal.
template <chance_type T = double, start_argument Start = square>
[[nodiscard]] detail::for_start<T, Start> reach(const walk& subject, Start start,
                                                const options& settings = {}) {
    return detail::ask_chance<T, Start>(subject, {detail::whole_walk_verb::reach, start}, settings);
}

/// The mean number of moves until the piece is lost or on a goal, the last move counted.
template <mean_type T = double, start_argument Start = square>
[[nodiscard]] detail::mean_for<T, Start> duration(const walk& subject, Start start,
                                                  const options& settings = {}) {
    return detail::ask_mean<T, Start>(subject, {detail::whole_walk_verb::duration, start}, settings);
}

/// The variance of that number.
template <mean_type T = double, start_argument Start = square>
[[nodiscard]] detail::mean_for<T, Start> duration_variance(const walk& subject, Start start,
                                                           const options& settings = {}) {
    return detail::ask_mean<T, Start>(subject, {detail::whole_walk_verb::variance, start}, settings);
}

/// The mean number of moves until the piece next stands on its start. Staying put counts, so from a goal it
/// is 1.
template <mean_type T = double, start_argument Start = square>
[[nodiscard]] detail::mean_for<T, Start> return_time(const walk& subject, Start start,
                                                     const options& settings = {}) {
    return detail::ask_mean<T, Start>(subject, {detail::whole_walk_verb::return_time, start}, settings);
}

/// The mean number of times that the piece stands on each square before the walk ends, the start counted.
template <mean_type T = double>
[[nodiscard]] grid<maybe_infinite<T>> visits(const walk& subject, square start,
                                             const options& settings = {}) {
    return detail::ask_mean<T, every_square_t>(subject, {detail::whole_walk_verb::visits, start}, settings);
}

/// The same for the square `at`.
template <mean_type T = double, start_argument Start = square>
[[nodiscard]] detail::mean_for<T, Start> visits(const walk& subject, Start start, square at,
                                                const options& settings = {}) {
    return detail::ask_mean<T, Start>(subject, {detail::whole_walk_verb::visits, start, at}, settings);
}

/// The long-run average of `position` on each square. The sum is below 1 if the piece can be lost.
template <chance_type T = double>
[[nodiscard]] grid<T> stationary(const walk& subject, square start, const options& settings = {}) {
    return detail::ask_chance<T, every_square_t>(subject, {detail::whole_walk_verb::stationary, start},
                                                 settings);
}

/// The same for the square `at`.
template <chance_type T = double, start_argument Start = square>
[[nodiscard]] detail::for_start<T, Start> stationary(const walk& subject, Start start, square at,
                                                     const options& settings = {}) {
    return detail::ask_chance<T, Start>(subject, {detail::whole_walk_verb::stationary, start, at}, settings);
}

} // namespace knightwalk
