// The questions that have a best answer, for maximizing(model) or minimizing(model). Each takes the arguments
// of its namesake for a plain model, and gives a `decision` in place of each value. All work in constant
// expressions.
//
//     constexpr auto best = kw::reach<kw::fraction<64>>(kw::maximizing(gambler{}), 1);
//     static_assert(best.value == kw::fraction{8, 125} && best.action == 1);
#pragma once

#include <knightwalk/decision/best_inquiry.hpp>

namespace knightwalk {

/// The best chance of not being lost within `moves`, and the action to take with that many left.
template <chance_type T = double, choice_model Model, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_moves<detail::decisions<T, Start, Model>, Moves>
survival(const detail::aimed<Model>& subject, Moves moves, const Start& start, const options& settings = {}) {
    return detail::ask_best<detail::verb::survival, T, T>(subject, moves, start, settings);
}

/// The best chance of reaching a goal within `moves`.
template <chance_type T = double, choice_model Model, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_moves<detail::decisions<T, Start, Model>, Moves>
reach(const detail::aimed<Model>& subject, Moves moves, const Start& start, const options& settings = {}) {
    return detail::ask_best<detail::verb::reach, T, T>(subject, moves, start, settings);
}

/// The best chance of ever reaching a goal.
template <chance_type T = double, choice_model Model,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::decisions<T, Start, Model>
reach(const detail::aimed<Model>& subject, const Start& start, const options& settings = {}) {
    return detail::ask_best<detail::verb::reach_ever, T, T>(subject, 0, start, settings);
}

/// Where a state is a number, `reach(model, 3, {})` could be either question. Write 0, or leave the braces
/// out.
template <chance_type T = double, choice_model Model, detail::state_of<Model> MovesOrStart>
    requires moves_argument<MovesOrStart>
void reach(const detail::aimed<Model>& subject, MovesOrStart, detail::empty_braces) = delete;

/// The best mean of value(state) after `moves`. A walk that is lost counts 0.
template <mean_type T = double, choice_model Model, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>, detail::values_of<Model> Value>
[[nodiscard]] constexpr detail::for_moves<detail::decisions<T, Start, Model>, Moves>
mean(const detail::aimed<Model>& subject, Moves moves, const Start& start, const Value& value,
     const options& settings = {}) {
    return detail::ask_best<detail::verb::mean, T, T>(
        subject, moves, start, settings, detail::valuing<typename Model::state, Value>{value, false});
}

/// The best mean number of moves until the walk ends. It is infinite under a strategy that may never end.
template <mean_type T = double, choice_model Model, start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::decisions<maybe_infinite<T>, Start, Model>
duration(const detail::aimed<Model>& subject, const Start& start, const options& settings = {}) {
    return detail::ask_best<detail::verb::duration, T, maybe_infinite<T>>(subject, 0, start, settings);
}

/// The best mean sum of the rewards of the first `moves`.
template <mean_type T = double, choice_model Model, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::for_moves<detail::decisions<T, Start, Model>, Moves>
total(const detail::aimed<Model>& subject, Moves moves, const Start& start, const options& settings = {}) {
    return detail::ask_best<detail::verb::total, T, T>(subject, moves, start, settings,
                                                       detail::rewards_of_moves{});
}

/// The best mean sum over the first `moves`, where each move from a state pays reward(state).
template <mean_type T = double, choice_model Model, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>, detail::values_of<Model> Reward>
[[nodiscard]] constexpr detail::for_moves<detail::decisions<T, Start, Model>, Moves>
total(const detail::aimed<Model>& subject, Moves moves, const Start& start, const Reward& reward,
      const options& settings = {}) {
    return detail::ask_best<detail::verb::total, T, T>(
        subject, moves, start, settings, detail::valuing<typename Model::state, Reward>{reward, true});
}

/// The best mean sum of the rewards over the whole walk, among the strategies that surely end. If there is
/// none, the least is infinite, and the greatest throws std::domain_error. So does a least total that falls
/// without bound.
template <mean_type T = double, choice_model Model, start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::decisions<maybe_infinite<T>, Start, Model>
total(const detail::aimed<Model>& subject, const Start& start, const options& settings = {}) {
    return detail::ask_best<detail::verb::total_ever, T, maybe_infinite<T>>(subject, 0, start, settings,
                                                                            detail::rewards_of_moves{});
}

/// The best mean sum over the whole walk, as above, where each move from a state pays reward(state).
template <mean_type T = double, choice_model Model, start_argument<Model> Start = detail::braced_state<Model>,
          detail::values_of<Model> Reward>
[[nodiscard]] constexpr detail::decisions<maybe_infinite<T>, Start, Model>
total(const detail::aimed<Model>& subject, const Start& start, const Reward& reward,
      const options& settings = {}) {
    return detail::ask_best<detail::verb::total_ever, T, maybe_infinite<T>>(
        subject, 0, start, settings, detail::valuing<typename Model::state, Reward>{reward, true});
}

/// Where a state is a number, `total(model, 3, {})` could be either question. Write 0, or leave the braces
/// out.
template <mean_type T = double, choice_model Model, detail::state_of<Model> MovesOrStart>
    requires moves_argument<MovesOrStart>
void total(const detail::aimed<Model>& subject, MovesOrStart, detail::empty_braces) = delete;

} // namespace knightwalk
