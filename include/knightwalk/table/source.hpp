// From a table's template arguments to its explored chain. This is where walks and models part ways.
#pragma once

#include <knightwalk/question/outcomes.hpp>
#include <knightwalk/question/path_filter.hpp>
#include <knightwalk/table/model_search.hpp>
#include <knightwalk/table/state_values.hpp>
#include <knightwalk/table/walk_search.hpp>

namespace knightwalk::detail {

template <class Make>
struct made_by {
    using type = std::remove_cv_t<Make>;
};

template <class Make>
    requires std::is_invocable_v<const Make&> && (!model<Make>)
struct made_by<Make> {
    using type = std::remove_cvref_t<std::invoke_result_t<const Make&>>;
};

/// `walk`, or the caller's model. `Make` is the type of a function that returns it, or its own.
template <class Make>
using subject_for = typename made_by<Make>::type;

template <auto Make>
constexpr subject_for<decltype(Make)> subject_from() {
    if constexpr (std::same_as<subject_for<decltype(Make)>, std::remove_cv_t<decltype(Make)>>)
        return Make;
    else
        return Make();
}

/// Makes the walk or model with a goal for each way of losing.
template <auto Make>
struct make_with_losses_as_goals {
    constexpr auto operator()() const {
        using subject = subject_for<decltype(Make)>;
        return detail::with_losses_as_goals<subject, subject>(subject_from<Make>());
    }
};

template <auto Value>
struct constant;

/// The type of a table's start. A state that cannot be a template argument is given by a function.
template <class Make, class State = typename subject_for<Make>::state>
using start_for = std::conditional_t<requires { typename constant<State{}>; }, State, State (*)()>;

// Each concept is named for its rule, since a compiler shows the name of the one that fails.

template <class Make>
concept table_for_every_start_needs_a_const_member_starts = has_starts<subject_for<Make>>;

template <class Make>
concept table_of_reach_needs_a_const_member_is_goal = has_goals<subject_for<Make>>;

template <class Make, path_filter Filter, class At>
concept at_must_be_a_predicate_or_a_models_state_after_a_filter_without_at =
    (std::same_as<At, every_state_t> && (std::same_as<subject_for<Make>, walk> || !Filter.at.is_single)) ||
    (at_of<At, subject_for<Make>> && !Filter.at.is_single);

template <class Make, class Reward>
concept reward_must_be_a_function_of_a_state_or_left_out_for_a_model =
    values_of<Reward, subject_for<Make>> ||
    (std::same_as<Reward, rewards_of_moves> && !std::same_as<subject_for<Make>, walk>);

/// A table's walk or model, and its question. build.hpp says what a source has.
template <auto Make, verb Asked, i64 Moves = max_i64, auto Start = every_state,
          path_filter Filter = path_filter{}, auto At = every_state>
struct table_source {
    using subject = subject_for<decltype(Make)>;
    using state = typename subject::state;
    static constexpr bool is_walk = std::same_as<subject, walk>;
    static constexpr bool is_marked = !std::same_as<std::remove_cv_t<decltype(At)>, every_state_t>;

    static constexpr bool has_labels = set_of<decltype(At), state>;
    static constexpr verb asked = Asked;
    static constexpr i64 moves = Moves;
    static constexpr bool is_about_whole_walk = Asked >= verb::reach_ever;

    /// `reach` ever and `duration` have the same chain, and so share all the work that depends only on that.
    using chain_source =
        table_source<Make, Asked == verb::reach_ever ? verb::duration : Asked, Moves, Start, Filter, At>;

    template <chain_room Room>
    using search_in =
        std::conditional_t<is_walk, walk_search<chain_source, Room>, model_search<chain_source, Room>>;

    /// As at run time, the outcomes of a model have only its ends.
    static constexpr bool has_only_goals = Asked == verb::outcomes && !is_walk;

    template <class Search>
    using layout_of = std::conditional_t<
        is_walk, square_layout<Search>,
        state_layout<std::conditional_t<has_only_goals, explored_goals<Search>, explored_states<Search>>>>;

    template <class Search>
    static constexpr map_typo typo_in() {
        if constexpr (is_walk && all_finish<Search>())
            return result_of<Search>.typo;
        else
            return {};
    }

    /// Marks the state if the predicate `At` holds for it. The search calls this for each new state, if the
    /// source `has_labels`.
    static constexpr void label(auto& graph, u32 number, const state& where) {
        const auto at = At;
        graph.is_marked[number] = at(where);
    }

    static constexpr subject made() { return subject_from<Make>(); }

    static constexpr auto start() {
        if constexpr (std::is_pointer_v<decltype(Start)>)
            return Start();
        else
            return Start;
    }

    static constexpr auto query() {
        auto asked = detail::query_for<Asked, subject>(start(), At);
        if constexpr (is_walk && !is_marked)
            asked.at = Filter.at;
        return detail::filtered<subject>(asked, Filter.leaving, Filter.cumulative);
    }
};

} // namespace knightwalk::detail
