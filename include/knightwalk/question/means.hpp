// Means of the caller's values, and more about how long a walk lasts. They take a walk or any other model. A
// value is an integer or a fraction, of either sign.
//
//     const kw::walk walk{kw::board{1, 9}, kw::dice(1, 6)};
//     assert(kw::mean(walk, 1, {0, 0}, [](kw::square at) { return at.column; }) == 3.5);
#pragma once

#include <knightwalk/number/fraction.hpp>
#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {
namespace detail {

[[noreturn]] inline void some_walk_must_reach_a_goal(const message& start) {
    fail<std::domain_error>(message() << "no walk from " << start.text()
                                      << " reaches a goal, so there is no duration given that one does");
}

} // namespace detail

/// The mean of value(state) after `moves`. A walk that is lost counts 0.
template <mean_type T = double, model Model = walk, moves_argument Moves,
          start_argument<Model> Start = detail::braced_state<Model>, detail::values_of<Model> Value>
[[nodiscard]] constexpr auto mean(const Model& subject, Moves moves, const Start& start, const Value& value,
                                  const options& settings = {}) -> detail::by_moves<T, Model, Moves, Start> {
    return detail::ask<T, Start, detail::scope::values_by_moves>(
        subject, detail::query_for<detail::verb::mean, Model>(start), moves, settings,
        detail::valuing<typename Model::state, Value>{value, false});
}

/// The mean number of moves of the walks that reach a goal. Throws std::domain_error if none does. For every
/// start the answers are std::optional, and empty where none does.
template <mean_type T = double, model Model = walk, start_argument<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr auto duration_given_goal(const Model& subject, const Start& start,
                                                 const options& settings = {})
    -> std::conditional_t<std::same_as<Start, every_state_t>, detail::map_of<Model, std::optional<T>>, T> {
    const auto asked = detail::query_for<detail::verb::duration_given_goal, Model>(start);
    auto found = detail::ask_ever<T, Start, std::optional<T>>(subject, asked, settings);
    if constexpr (std::same_as<Start, every_state_t>) {
        return found;
    } else {
        if (!found && asked.is_drawn)
            detail::some_walk_must_reach_a_goal(detail::message() << "the random start");
        if (!found)
            detail::some_walk_must_reach_a_goal(detail::name_of_state(subject, asked.start.where));
        return std::move(*found);
    }
}

/// The least number of moves by which the walk has ended with a chance of at least `level`, a fraction from 0
/// to 1. Infinite if there is no such number.
template <model Model = walk, start_argument<Model> Start = detail::braced_state<Model>,
          class Level = fraction<64>>
    requires(detail::exact_number<Level> || std::floating_point<Level>)
[[nodiscard]] constexpr auto quantile(const Model& subject, const Start& start, const Level& level,
                                      const options& settings = {})
    -> detail::for_start<maybe_infinite<std::int64_t>, Start, Model> {
    static_assert(
        !std::floating_point<Level>,
        "a level must be exact, and 0.95 is not so in binary: write {95, 100} or \"0.95\"_fraction");
    using exact_level = std::conditional_t<std::floating_point<Level>, int, Level>;
    return detail::ask_ever<std::int64_t, Start, maybe_infinite<std::int64_t>, detail::scope::quantile>(
        subject, detail::query_for<detail::verb::quantile, Model>(start), settings,
        detail::leveling(detail::exact_value<exact_level>::of(level)));
}

} // namespace knightwalk
