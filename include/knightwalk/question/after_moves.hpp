// The questions about a number of moves, for a walk or any other model. All work in constant expressions.
//
//     const kw::walk walk{kw::board{3}, kw::knight()};
//     assert(kw::survival(walk, 2, {0, 0}) == 0.0625);
//
// `moves` is a count, or a `series` for a std::vector of results. `start` is a state, a `random_start`, or
// `every_state` for a grid or a state_map of results. `at` is a state, or a predicate on states.
#pragma once

#include <knightwalk/question/path_filter.hpp>

namespace knightwalk {

/// The chance of not being lost within `moves`. A walk that has reached a goal is not lost.
template <chance_type T = double, model Model = walk, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::by_moves<T, Model, Moves, Start>
survival(const Model& subject, Moves moves, const Start& start, const options& settings = {}) {
    return detail::ask<T, Start>(subject, detail::query_for<detail::verb::survival, Model>(start), moves,
                                 settings);
}

/// The chance of being lost on exactly the last of `moves`. From a lost state it is 1 for no moves.
template <chance_type T = double, model Model = walk, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::by_moves<T, Model, Moves, Start>
exit_chance(const Model& subject, Moves moves, const Start& start, const options& settings = {}) {
    return detail::ask<T, Start>(subject, detail::query_for<detail::verb::exit, Model>(start), moves,
                                 settings);
}

/// The chance of reaching a goal within `moves`.
template <chance_type T = double, model Model = walk, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::by_moves<T, Model, Moves, Start>
reach(const Model& subject, Moves moves, const Start& start, const options& settings = {}) {
    return detail::ask<T, Start>(subject, detail::query_for<detail::verb::reach, Model>(start), moves,
                                 settings);
}

/// The chance of reaching a goal on exactly the last of `moves`. From a goal it is 1 for no moves.
template <chance_type T = double, model Model = walk, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::by_moves<T, Model, Moves, Start>
arrival(const Model& subject, Moves moves, const Start& start, const options& settings = {}) {
    return detail::ask<T, Start>(subject, detail::query_for<detail::verb::arrival, Model>(start), moves,
                                 settings, detail::arriving{});
}

/// Deleted: where a state is a number, `reach(model, 3, {})` could be either question. Write 0 for the start
/// 0, or leave the braces out for the default options.
template <chance_type T = double, model Model, detail::state_of<Model> MovesOrStart>
    requires moves_argument<MovesOrStart>
void reach(const Model& subject, MovesOrStart, detail::empty_braces) = delete;

/// The chance of being in each state after `moves`.
template <chance_type T = double, model Model = walk, moves_argument Moves,
          detail::one_start_of<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::by_moves<T, Model, Moves, every_state_t>
position(const Model& subject, Moves moves, const Start& start, const options& settings = {}) {
    return detail::ask<T, every_state_t>(subject, detail::query_for<detail::verb::position, Model>(start),
                                         moves, settings);
}

/// The chance of being in `at` after `moves`.
template <chance_type T = double, model Model = walk, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>,
          detail::at_of<Model> At = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::by_moves<T, Model, Moves, Start>
position(const Model& subject, Moves moves, const Start& start, const At& at, const options& settings = {}) {
    return detail::ask<T, Start>(subject, detail::query_for<detail::verb::position, Model>(start, at), moves,
                                 settings, detail::marking<typename Model::state, At>{at});
}

/// The number of sequences of `moves` that `filter` lets through. A move of weight w counts w times.
template <count_type T = std::uint64_t, model Model = walk, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>,
          detail::filter_of<Model> Filter = detail::braced_filter<Model>>
[[nodiscard]] constexpr detail::by_moves<T, Model, Moves, Start>
paths(const Model& subject, Moves moves, const Start& start, const Filter& filter,
      const options& settings = {}) {
    detail::require_no_unused_modulus<T>(settings);
    return detail::ask<T, Start>(subject, detail::paths_query<Model>(start, filter), moves, settings,
                                 detail::marking<typename Model::state, decltype(filter.at)>{filter.at});
}

/// The number of sequences of `moves` on which the walk is not lost.
template <count_type T = std::uint64_t, model Model = walk, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::by_moves<T, Model, Moves, Start>
paths(const Model& subject, Moves moves, const Start& start, const options& settings = {}) {
    detail::require_no_unused_modulus<T>(settings);
    return detail::ask<T, Start>(subject, detail::query_for<detail::verb::paths, Model>(start), moves,
                                 settings);
}

} // namespace knightwalk
