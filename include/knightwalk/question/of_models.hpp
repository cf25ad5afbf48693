// The questions of after_moves.hpp and whole_walk.hpp for a caller's model, and for a set in place of `at`. A
// start is a state, or `every_state` for a state_map of results. `at` is a state, or a predicate on states.
#pragma once

#include <knightwalk/question/inquiry.hpp>
#include <knightwalk/question/state_filter.hpp>

namespace knightwalk {

template <chance_type T = double, detail::callers_model Model, moves_argument Moves,
          detail::start_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto survival(const Model& subject, Moves moves, const Start& start,
                                      const options& settings = {})
    -> detail::for_moves<detail::for_start_of<T, Start, Model>, Moves> {
    return detail::ask<T, Start>(subject, detail::query_for<Model>(detail::verb::survival, start), moves,
                                 settings);
}

template <chance_type T = double, detail::callers_model Model, moves_argument Moves,
          detail::start_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto exit_chance(const Model& subject, Moves moves, const Start& start,
                                         const options& settings = {})
    -> detail::for_moves<detail::for_start_of<T, Start, Model>, Moves> {
    return detail::ask<T, Start>(subject, detail::query_for<Model>(detail::verb::exit, start), moves,
                                 settings);
}

template <chance_type T = double, detail::callers_model Model, moves_argument Moves,
          detail::start_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto reach(const Model& subject, Moves moves, const Start& start,
                                   const options& settings = {})
    -> detail::for_moves<detail::for_start_of<T, Start, Model>, Moves> {
    detail::require_goals<Model>();
    return detail::ask<T, Start>(subject, detail::query_for<Model>(detail::verb::reach, start), moves,
                                 settings);
}

/// Where a state is a number, `reach(model, 3, {})` could be either question. Write 0, or leave the braces
/// out.
template <chance_type T = double, detail::callers_model Model, detail::state_of<Model> MovesOrStart>
    requires moves_argument<MovesOrStart>
void reach(const Model& subject, MovesOrStart, detail::empty_braces) = delete;

template <chance_type T = double, detail::callers_model Model, moves_argument Moves,
          detail::state_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto position(const Model& subject, Moves moves, const Start& start,
                                      const options& settings = {})
    -> detail::for_moves<state_map<typename Model::state, T>, Moves> {
    return detail::ask<T, every_state_t>(subject, detail::query_for<Model>(detail::verb::position, start),
                                         moves, settings);
}

template <chance_type T = double, model Model = walk, moves_argument Moves,
          detail::start_of<Model> Start = typename Model::state,
          detail::at_of<Model> At = typename Model::state>
[[nodiscard]] constexpr auto position(const Model& subject, Moves moves, const Start& start, const At& at,
                                      const options& settings = {})
    -> detail::for_moves<detail::for_start_of<T, Start, Model>, Moves> {
    return detail::ask<T, Start>(subject, detail::query_for<Model>(detail::verb::position, start, true),
                                 moves, settings, detail::marking<typename Model::state, At>{at});
}

/// The filter has the members of a `path_filter`.
template <count_type T = std::uint64_t, model Model = walk, moves_argument Moves,
          detail::start_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto paths(const Model& subject, Moves moves, const Start& start,
                                   const std::type_identity_t<detail::filter_for<Model>>& filter,
                                   const options& settings = {})
    -> detail::for_moves<detail::for_start_of<T, Start, Model>, Moves> {
    return detail::ask<T, Start>(subject, detail::paths_query_for<Model>(start, filter), moves, settings,
                                 detail::marking<typename Model::state, decltype(filter.at)>{filter.at});
}

template <count_type T = std::uint64_t, detail::model_of_squares Model, moves_argument Moves,
          detail::start_of<Model> Start = square, std::same_as<path_filter> Filter>
[[nodiscard]] constexpr auto paths(const Model& subject, Moves moves, const Start& start,
                                   const Filter& filter, const options& settings = {}) {
    return knightwalk::paths<T>(subject, moves, start, detail::as_filter_for<Model>(filter), settings);
}

template <count_type T = std::uint64_t, detail::callers_model Model, moves_argument Moves,
          detail::start_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto paths(const Model& subject, Moves moves, const Start& start,
                                   const options& settings = {})
    -> detail::for_moves<detail::for_start_of<T, Start, Model>, Moves> {
    return detail::ask<T, Start>(subject, detail::query_for<Model>(detail::verb::paths, start), moves,
                                 settings);
}

template <chance_type T = double, detail::callers_model Model,
          detail::start_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto reach(const Model& subject, const Start& start, const options& settings = {})
    -> detail::for_start_of<T, Start, Model> {
    detail::require_goals<Model>();
    return detail::ask_ever<T, Start>(subject, detail::query_for<Model>(detail::verb::reach_ever, start),
                                      settings);
}

template <mean_type T = double, detail::callers_model Model,
          detail::start_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto duration(const Model& subject, const Start& start, const options& settings = {})
    -> detail::for_start_of<maybe_infinite<T>, Start, Model> {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_for<Model>(detail::verb::duration, start), settings);
}

template <mean_type T = double, detail::callers_model Model,
          detail::start_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto duration_variance(const Model& subject, const Start& start,
                                               const options& settings = {})
    -> detail::for_start_of<maybe_infinite<T>, Start, Model> {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_for<Model>(detail::verb::variance, start), settings);
}

template <mean_type T = double, detail::callers_model Model,
          detail::start_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto return_time(const Model& subject, const Start& start,
                                         const options& settings = {})
    -> detail::for_start_of<maybe_infinite<T>, Start, Model> {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_for<Model>(detail::verb::return_time, start), settings);
}

template <mean_type T = double, detail::callers_model Model,
          detail::state_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto visits(const Model& subject, const Start& start, const options& settings = {})
    -> state_map<typename Model::state, maybe_infinite<T>> {
    return detail::ask_ever<T, every_state_t, maybe_infinite<T>>(
        subject, detail::query_for<Model>(detail::verb::visits, start), settings);
}

template <mean_type T = double, model Model = walk, detail::start_of<Model> Start = typename Model::state,
          detail::at_of<Model> At = typename Model::state>
[[nodiscard]] constexpr auto visits(const Model& subject, const Start& start, const At& at,
                                    const options& settings = {})
    -> detail::for_start_of<maybe_infinite<T>, Start, Model> {
    return detail::ask_ever<T, Start, maybe_infinite<T>>(
        subject, detail::query_for<Model>(detail::verb::visits, start, true), settings,
        detail::marking<typename Model::state, At>{at});
}

template <chance_type T = double, detail::callers_model Model,
          detail::state_of<Model> Start = typename Model::state>
[[nodiscard]] constexpr auto stationary(const Model& subject, const Start& start,
                                        const options& settings = {}) -> state_map<typename Model::state, T> {
    return detail::ask_ever<T, every_state_t>(
        subject, detail::query_for<Model>(detail::verb::stationary, start), settings);
}

template <chance_type T = double, model Model = walk, detail::start_of<Model> Start = typename Model::state,
          detail::at_of<Model> At = typename Model::state>
[[nodiscard]] constexpr auto stationary(const Model& subject, const Start& start, const At& at,
                                        const options& settings = {})
    -> detail::for_start_of<T, Start, Model> {
    return detail::ask_ever<T, Start>(subject,
                                      detail::query_for<Model>(detail::verb::stationary, start, true),
                                      settings, detail::marking<typename Model::state, At>{at});
}

} // namespace knightwalk
