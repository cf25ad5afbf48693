// The questions about the whole of a walk: "ever" and "on average". They need a finite board, or a model with
// finitely many states, and work in constant expressions.
//
//     const kw::walk walk{kw::board{8}, kw::knight(), kw::edge::legal};
//     assert(kw::return_time(walk, {0, 0}) == 168.0);
//
// `start` is a state, a `random_start`, or `every_state` for a grid or a state_map of results. `at` is a
// state, or a predicate on states.
#pragma once

#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {

/// The chance of ever reaching a goal.
template <chance_type T = double, model Model = walk,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_start<T, Start, Model> reach(const Model& subject, const Start& start,
                                                                 const options& settings = {}) {
    return detail::ask_ever<T, Start>(subject, detail::query_for<detail::verb::reach_ever, Model>(start),
                                      settings);
}

/// The mean number of moves until the walk is lost or on a goal, the last move counted. Infinite if the walk
/// may never end.
template <mean_type T = double, model Model = walk, start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_start<maybe_infinite<T>, Start, Model>
duration(const Model& subject, const Start& start, const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_for<detail::verb::duration, Model>(start), settings);
}

/// The variance of the number of moves whose mean is `duration`.
template <mean_type T = double, model Model = walk, start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_start<maybe_infinite<T>, Start, Model>
duration_variance(const Model& subject, const Start& start, const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_for<detail::verb::variance, Model>(start), settings);
}

/// The mean number of moves until the walk is next in its start. Staying put counts, so from a goal it is 1.
/// Infinite if the walk may never return.
template <mean_type T = double, model Model = walk, start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_start<maybe_infinite<T>, Start, Model>
return_time(const Model& subject, const Start& start, const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_for<detail::verb::return_time, Model>(start), settings);
}

/// The mean number of times that the walk is in each state before it ends, the start counted.
template <mean_type T = double, model Model = walk,
          detail::one_start_of<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::map_of<Model, maybe_infinite<T>>
visits(const Model& subject, const Start& start, const options& settings = {}) {
    return detail::ask_ever<T, every_state_t, maybe_infinite<T>>(
        subject, detail::query_for<detail::verb::visits, Model>(start), settings);
}

/// The mean number of times that the walk is in `at` before it ends, the start counted.
template <mean_type T = double, model Model = walk, start_argument<Model> Start = detail::braced_state<Model>,
          detail::at_of<Model> At = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_start<maybe_infinite<T>, Start, Model>
visits(const Model& subject, const Start& start, const At& at, const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_for<detail::verb::visits, Model>(start, at), settings,
        detail::marking<typename Model::state, At>{at});
}

/// The long-run average of `position` in each state. The sum is below 1 if the walk can be lost.
template <chance_type T = double, model Model = walk,
          detail::one_start_of<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::map_of<Model, T> stationary(const Model& subject, const Start& start,
                                                            const options& settings = {}) {
    return detail::ask_ever<T, every_state_t>(
        subject, detail::query_for<detail::verb::stationary, Model>(start), settings);
}

/// The long-run average of the chance of being in `at`.
template <chance_type T = double, model Model = walk,
          start_argument<Model> Start = detail::braced_state<Model>,
          detail::at_of<Model> At = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_start<T, Start, Model>
stationary(const Model& subject, const Start& start, const At& at, const options& settings = {}) {
    return detail::ask_ever<T, Start>(subject, detail::query_for<detail::verb::stationary, Model>(start, at),
                                      settings, detail::marking<typename Model::state, At>{at});
}

} // namespace knightwalk
