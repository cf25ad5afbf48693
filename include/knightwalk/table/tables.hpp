// Tables of answers, for every number of moves from 0 to K or for the whole walk, built and checked by the
// compiler.
#pragma once

#include <knightwalk/table/build.hpp>
#include <knightwalk/table/walk_source.hpp>

namespace knightwalk {

/// A constexpr function, or a lambda without captures, that returns a walk.
template <class Make>
concept walk_maker = std::is_invocable_r_v<walk, const Make&>;

namespace detail {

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
template <walk_maker auto Make, std::int64_t K, chance_entry Entry = exact>
inline constexpr const auto& survival_table =
    detail::table_of<Entry, detail::walk_source<Make, detail::query_of(detail::verb::survival), K>>;

/// `exit_chance`, for every start.
template <walk_maker auto Make, std::int64_t K, chance_entry Entry = exact>
inline constexpr const auto& exit_table =
    detail::table_of<Entry, detail::walk_source<Make, detail::query_of(detail::verb::exit), K>>;

/// `reach` within so many moves, for every start.
template <walk_maker auto Make, std::int64_t K, chance_entry Entry = exact>
inline constexpr const auto& reach_table =
    detail::table_of<Entry, detail::walk_source<Make, detail::query_of(detail::verb::reach), K>>;

/// `paths`, for every start.
template <walk_maker auto Make, std::int64_t K, count_entry Entry = exact, path_filter Filter = path_filter{}>
inline constexpr const auto& paths_table =
    detail::table_of<Entry, detail::walk_source<Make, detail::paths_query(every_square, Filter), K>>;

/// `position` on every square, for one start: the full history of the walk.
template <walk_maker auto Make, std::int64_t K, square Start, chance_entry Entry = exact>
inline constexpr const auto& position_table =
    detail::table_of<Entry, detail::walk_source<Make, detail::query_of(detail::verb::position, Start), K>>;

/// The classic question for every start on an N x N board.
template <std::int64_t N, std::int64_t K, chance_entry Entry = exact>
inline constexpr const auto& knight_table = survival_table<knight_walk<N>, K, Entry>;

/// `reach` without moves, for every start.
template <walk_maker auto Make, chance_entry Entry = exact>
inline constexpr const auto& reach_ever_table =
    detail::whole_walk_table_of<Entry, detail::walk_source<Make, detail::query_of(detail::verb::reach_ever)>>;

/// `duration`, for every start.
template <walk_maker auto Make, mean_entry Entry = exact>
inline constexpr const auto& duration_table =
    detail::whole_walk_table_of<Entry, detail::walk_source<Make, detail::query_of(detail::verb::duration)>>;

/// `return_time`, for every start.
template <walk_maker auto Make, mean_entry Entry = exact>
inline constexpr const auto& return_table =
    detail::whole_walk_table_of<Entry,
                                detail::walk_source<Make, detail::query_of(detail::verb::return_time)>>;

/// `visits` to every square, for one start.
template <walk_maker auto Make, square Start, mean_entry Entry = exact>
inline constexpr const auto& visits_table =
    detail::whole_walk_table_of<Entry,
                                detail::walk_source<Make, detail::query_of(detail::verb::visits, Start)>>;

/// `stationary` on every square, for one start.
template <walk_maker auto Make, square Start, chance_entry Entry = exact>
inline constexpr const auto& stationary_table =
    detail::whole_walk_table_of<Entry,
                                detail::walk_source<Make, detail::query_of(detail::verb::stationary, Start)>>;

} // namespace knightwalk
