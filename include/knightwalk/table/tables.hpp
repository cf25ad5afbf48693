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

/// What a table takes: such a function that returns a walk or any other `model`, or the model itself.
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

/// `survival`, for every start.
template <detail::every_start_or_aim_source auto Make, std::int64_t K, chance_entry Entry = exact>
inline constexpr const auto& survival_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::survival, K>>;

/// `exit_chance`, for every start.
template <detail::every_start_source auto Make, std::int64_t K, chance_entry Entry = exact>
inline constexpr const auto& exit_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::exit, K>>;

/// `reach` within each number of moves, for every start.
template <detail::every_start_or_aim_source auto Make, std::int64_t K, chance_entry Entry = exact>
    requires detail::table_of_reach_needs_a_const_member_is_goal<decltype(Make)>
inline constexpr const auto& reach_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::reach, K>>;

/// `arrival` on exactly each move, for every start.
template <detail::every_start_source auto Make, std::int64_t K, chance_entry Entry = exact>
    requires detail::table_of_reach_needs_a_const_member_is_goal<decltype(Make)>
inline constexpr const auto& arrival_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::arrival, K>>;

/// The `mean` of Value(state), for every start. Its entries are plain numbers, since none is infinite.
template <detail::every_start_or_aim_source auto Make, std::int64_t K, auto Value, mean_entry Entry = exact>
    requires detail::values_of<decltype(Value), detail::subject_for<decltype(Make)>>
inline constexpr const auto& mean_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::mean, K>, Value>;

/// `paths`, for every start. In place of the filter's square, `At` may be a predicate, or a model's state.
template <detail::every_start_source auto Make, std::int64_t K, count_entry Entry = exact,
          path_filter Filter = path_filter{}, auto At = every_state>
    requires detail::at_must_be_a_predicate_or_a_models_state_after_a_filter_without_at<
                 decltype(Make), Filter, std::remove_cv_t<decltype(At)>>
inline constexpr const auto& paths_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::paths, K, every_state, Filter, At>>;

/// `position` on every square or state, for one start: the full history of the walk.
template <model_source auto Make, std::int64_t K, detail::start_for<decltype(Make)> Start,
          chance_entry Entry = exact>
inline constexpr const auto& position_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::position, K, Start>>;

/// The classic question for every start on an N x N board.
template <std::int64_t N, std::int64_t K, chance_entry Entry = exact>
inline constexpr const auto& knight_table = survival_table<knight_walk<N>, K, Entry>;

/// `reach` without moves, for every start.
template <detail::every_start_or_aim_source auto Make, chance_entry Entry = exact>
    requires detail::table_of_reach_needs_a_const_member_is_goal<decltype(Make)>
inline constexpr const auto& reach_ever_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::reach_ever>>;

/// `duration`, for every start.
template <detail::every_start_or_aim_source auto Make, mean_entry Entry = exact>
inline constexpr const auto& duration_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::duration>>;

/// `total` over the whole walk, for every start. Reward(state), if it is given, takes the place of the moves'
/// rewards.
template <detail::every_start_or_aim_source auto Make, mean_entry Entry = exact,
          auto Reward = detail::rewards_of_moves{}>
    requires detail::reward_must_be_a_function_of_a_state_or_left_out_for_a_model<
                 decltype(Make), std::remove_cv_t<decltype(Reward)>>
inline constexpr const auto& total_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::total_ever>, Reward>;

/// `outcomes`: the chance of ending on each goal, and on each lost state or pit, for one start.
template <model_source auto Make, detail::start_for<decltype(Make)> Start, chance_entry Entry = exact>
inline constexpr const auto& outcome_table =
    detail::table_of<Entry, detail::table_source<detail::make_with_losses_as_goals<Make>{},
                                                 detail::verb::outcomes, detail::max_i64, Start>>;

/// `return_time`, for every start.
template <detail::every_start_source auto Make, mean_entry Entry = exact>
inline constexpr const auto& return_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::return_time>>;

/// `visits` to every square or state, for one start.
template <model_source auto Make, detail::start_for<decltype(Make)> Start, mean_entry Entry = exact>
inline constexpr const auto& visits_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::visits, detail::max_i64, Start>>;

/// `stationary` on every square or state, for one start.
template <model_source auto Make, detail::start_for<decltype(Make)> Start, chance_entry Entry = exact>
inline constexpr const auto& stationary_table =
    detail::table_of<Entry, detail::table_source<Make, detail::verb::stationary, detail::max_i64, Start>>;

} // namespace knightwalk
