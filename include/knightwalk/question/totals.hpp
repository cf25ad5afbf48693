// Sums of rewards, which are integers or fractions of either sign. The rewards are those of the model's
// moves, unless the caller gives a function of the state.
//
//     struct retry { // each attempt costs 3 if it fails and 5 if it works
//         using state = bool;
//         constexpr void moves(state, auto&& to) const {
//             to(false, 1, 3); // to(next, weight, reward)
//             to(true, 1, 5);
//         }
//         constexpr bool is_goal(state has_worked) const { return has_worked; }
//     };
//     static_assert(kw::total(retry{}, false) == 8.0 && kw::total_variance(retry{}, false) == 18.0);
#pragma once

#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {

/// The mean sum of the rewards of the first `moves`.
template <mean_type T = double, model Model = walk, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::by_moves<T, Model, Moves, Start>
total(const Model& subject, Moves moves, const Start& start, const options& settings = {}) {
    return detail::ask<T, Start, detail::scope::values_by_moves>(
        subject, detail::query_for<detail::verb::total, Model>(start), moves, settings,
        detail::paying<Model>{subject, detail::verb::total});
}

/// The same, with reward(state) for each move from a state.
template <mean_type T = double, model Model = walk, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>, detail::values_of<Model> Reward>
[[nodiscard]] constexpr detail::by_moves<T, Model, Moves, Start>
total(const Model& subject, Moves moves, const Start& start, const Reward& reward,
      const options& settings = {}) {
    return detail::ask<T, Start, detail::scope::values_by_moves>(
        subject, detail::query_for<detail::verb::total, Model>(start), moves, settings,
        detail::valuing<typename Model::state, Reward>{reward, true});
}

/// The mean sum of the rewards over the whole walk. Throws std::domain_error if it can fall without bound, or
/// has no limit.
template <mean_type T = double, model Model = walk, start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_start<maybe_infinite<T>, Start, Model>
total(const Model& subject, const Start& start, const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>, detail::scope::values_of_whole_walk>(
        subject, detail::query_for<detail::verb::total_ever, Model>(start), settings,
        detail::paying<Model>{subject, detail::verb::total_ever});
}

/// The same, with reward(state) for each move from a state.
template <mean_type T = double, model Model = walk, start_argument<Model> Start = detail::braced_state<Model>,
          detail::values_of<Model> Reward>
[[nodiscard]] constexpr detail::for_start<maybe_infinite<T>, Start, Model>
total(const Model& subject, const Start& start, const Reward& reward, const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>, detail::scope::values_of_whole_walk>(
        subject, detail::query_for<detail::verb::total_ever, Model>(start), settings,
        detail::valuing<typename Model::state, Reward>{reward, true});
}

/// Deleted: where a state is a number, `total(model, 3, {})` could be either question. Write 0 for the start
/// 0, or leave the braces out for the default options.
template <mean_type T = double, model Model, detail::state_of<Model> MovesOrStart>
    requires moves_argument<MovesOrStart>
void total(const Model& subject, MovesOrStart, detail::empty_braces) = delete;

/// The variance of the sum of the rewards over the whole walk. Infinite if the rewards may never stop.
template <mean_type T = double, model Model = walk, start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_start<maybe_infinite<T>, Start, Model>
total_variance(const Model& subject, const Start& start, const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>, detail::scope::total_variance>(
        subject, detail::query_for<detail::verb::total_variance, Model>(start), settings,
        detail::paying<Model>{subject, detail::verb::total_variance});
}

/// The same, with reward(state) for each move from a state.
template <mean_type T = double, model Model = walk, start_argument<Model> Start = detail::braced_state<Model>,
          detail::values_of<Model> Reward>
[[nodiscard]] constexpr detail::for_start<maybe_infinite<T>, Start, Model>
total_variance(const Model& subject, const Start& start, const Reward& reward, const options& settings = {}) {
    return detail::ask_ever<T, Start, maybe_infinite<T>, detail::scope::total_variance>(
        subject, detail::query_for<detail::verb::total_variance, Model>(start), settings,
        detail::valuing<typename Model::state, Reward>{reward, true});
}

} // namespace knightwalk
