// Tables of answers, for every number of moves from 0 to K or for the whole walk, built and checked by the
// compiler.
//
//     constexpr auto& odds = kw::survival_table<kw::knight_walk<3>, 2>;
//     static_assert(odds.at(2, 0, 0) == kw::fraction{1, 16});
#pragma once

#include <knightwalk/table/choices/build.hpp>
#include <knightwalk/table/source.hpp>
#include <knightwalk/table/views.hpp>

namespace knightwalk {

/// A constexpr function, or a lambda without captures, that returns a walk.
template <class Make>
concept walk_maker = std::is_invocable_r_v<walk, const Make&>;

/// What a table takes: a `model`, or a constexpr function or a lambda without captures that returns one. A
/// walk is a model too.
template <class Make>
concept model_source = model<detail::subject_for<Make>>;

namespace detail {

/// What a table for every start takes.
template <class Make>
concept every_start_source = model_source<Make> && table_for_every_start_needs_a_const_member_starts<Make>;

/// A table that has a best value also takes maximizing(model) or minimizing(model), and then holds decisions.
template <class Make>
concept every_start_or_aim_source = (model_source<Make> || aimed_model<subject_for<Make>>) &&
                                    table_for_every_start_needs_a_const_member_starts<Make>;

template <class T>
concept plain_entry = std::same_as<T, exact> || std::same_as<T, float> || std::same_as<T, double>;

} // namespace detail

/// What a table of chances can hold: `exact`, float, double or `fixed`.
template <class T>
concept chance_entry = detail::plain_entry<T> || (chance_type<T> && !count_type<T>);

/// What a table of paths can hold: `exact`, float, double or a built-in integer.
template <class T>
concept count_entry = detail::plain_entry<T> || (std::integral<T> && count_type<T>);

/// What a table of means can hold: `exact`, float or double. Each is read as a `maybe_infinite`.
template <class T>
concept mean_entry = detail::plain_entry<T>;

/// The chance of not being lost within 0 to K moves, for every start, as `survival` gives it.
template <detail::every_start_or_aim_source auto Make, std::int64_t K, chance_entry Entry = exact>
inline constexpr const auto& survival_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::survival, K>>;

/// The chance of being lost on exactly each move up to K, for every start, as `exit_chance` gives it.
template <detail::every_start_source auto Make, std::int64_t K, chance_entry Entry = exact>
inline constexpr const auto& exit_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::exit, K>>;

/// The chance of reaching a goal within 0 to K moves, for every start, as `reach` gives it.
template <detail::every_start_or_aim_source auto Make, std::int64_t K, chance_entry Entry = exact>
    requires detail::table_of_reach_needs_a_const_member_is_goal<decltype(Make)>
inline constexpr const auto& reach_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::reach, K>>;

/// The chance of reaching a goal on exactly each move up to K, for every start, as `arrival` gives it.
template <detail::every_start_source auto Make, std::int64_t K, chance_entry Entry = exact>
    requires detail::table_of_reach_needs_a_const_member_is_goal<decltype(Make)>
inline constexpr const auto& arrival_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::arrival, K>>;

/// The `mean` of Value(state) after 0 to K moves, for every start. Its entries are plain numbers, since none
/// is infinite.
template <detail::every_start_or_aim_source auto Make, std::int64_t K, auto Value, mean_entry Entry = exact>
    requires detail::values_of<decltype(Value), detail::subject_for<decltype(Make)>>
inline constexpr const auto& mean_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::mean, K>, Value>;

/// The number of `paths` of 0 to K moves, for every start. In place of the filter's square, `At` may be a
/// predicate, or a model's state.
template <detail::every_start_source auto Make, std::int64_t K, count_entry Entry = exact,
          path_filter Filter = path_filter{}, auto At = every_state>
    requires detail::at_must_be_a_predicate_or_a_models_state_after_a_filter_without_at<
                 decltype(Make), Filter, std::remove_cv_t<decltype(At)>>
inline constexpr const auto& paths_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::paths, K, every_state, Filter, At>>;

/// The chance of standing on each square or state after 0 to K moves from `Start`, as `position` gives it.
template <model_source auto Make, std::int64_t K, detail::start_for<decltype(Make)> Start,
          chance_entry Entry = exact>
inline constexpr const auto& position_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::position, K, Start>>;

/// The chance that a knight is still on an N x N board after 0 to K moves, for every start.
template <std::int64_t N, std::int64_t K, chance_entry Entry = exact>
inline constexpr const auto& knight_table = survival_table<knight_walk<N>, K, Entry>;

/// The chance of ever reaching a goal, for every start, as `reach` without moves gives it.
template <detail::every_start_or_aim_source auto Make, chance_entry Entry = exact>
    requires detail::table_of_reach_needs_a_const_member_is_goal<decltype(Make)>
inline constexpr const auto& reach_ever_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::reach_ever>>;

/// The mean number of moves until the walk ends, for every start, as `duration` gives it.
template <detail::every_start_or_aim_source auto Make, mean_entry Entry = exact>
inline constexpr const auto& duration_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::duration>>;

/// The mean sum of the rewards over the whole walk, for every start, as `total` gives it. Reward(state), if
/// it is given, takes the place of the moves' rewards.
template <detail::every_start_or_aim_source auto Make, mean_entry Entry = exact,
          auto Reward = detail::rewards_of_moves{}>
    requires detail::reward_must_be_a_function_of_a_state_or_left_out_for_a_model<
                 decltype(Make), std::remove_cv_t<decltype(Reward)>>
inline constexpr const auto& total_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::total_ever>, Reward>;

/// The chance that a walk from `Start` ends on each goal, and on each lost state or pit, as `outcomes` gives
/// it.
template <model_source auto Make, detail::start_for<decltype(Make)> Start, chance_entry Entry = exact>
inline constexpr const auto& outcome_table =
    detail::table_of<Entry, detail::table_source<detail::make_with_losses_as_goals<Make>{},
                                                 detail::verb::outcomes, detail::max_i64, Start>>;

/// The mean number of moves until the walk is back at its start, for every start, as `return_time` gives it.
template <detail::every_start_source auto Make, mean_entry Entry = exact>
inline constexpr const auto& return_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::return_time>>;

/// The mean number of `visits` to each square or state, for a walk from `Start`.
template <model_source auto Make, detail::start_for<decltype(Make)> Start, mean_entry Entry = exact>
inline constexpr const auto& visits_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::visits, detail::max_i64, Start>>;

/// The share of its time that a walk from `Start` spends on each square or state in the long run, as
/// `stationary` gives it.
template <model_source auto Make, detail::start_for<decltype(Make)> Start, chance_entry Entry = exact>
inline constexpr const auto& stationary_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::stationary, detail::max_i64, Start>>;

} // namespace knightwalk
