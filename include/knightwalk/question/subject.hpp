// What a question is asked about: a walk, or a caller's model. This says how their arguments and results
// differ, so that each question is declared once for both.
#pragma once

#include <knightwalk/chain/model_chain.hpp>
#include <knightwalk/question/arguments.hpp>
#include <knightwalk/question/state_map.hpp>

namespace knightwalk {
namespace detail {

/// A model that is explored through its members, and not by a walk's shortcuts.
template <class T>
concept callers_model = model<T> && !std::same_as<T, walk>;

/// The type of an argument that is a state in braces.
template <class Model>
using braced_state = checked_state<typename Model::state>;

template <class T, class Model>
concept state_of = std::convertible_to<const T&, typename Model::state> && !std::floating_point<T>;

/// A state, or a random start.
template <class T, class Model>
concept one_start_of = state_of<T, Model> || std::same_as<T, random_start<typename Model::state>>;

template <class T, class State>
concept set_of = requires(const T& holds, const State& state) {
    { holds(state) } -> std::convertible_to<bool>;
};

template <class T, class Model>
concept at_of = set_of<T, typename Model::state> || state_of<T, Model>;

template <class T, class Model>
concept values_of = requires(const T& value, const typename Model::state& state) { value(state); };

template <class Model, class T>
using map_of = std::conditional_t<std::same_as<Model, walk>, grid<T>, state_map<typename Model::state, T>>;

/// T for one start, and a grid or a state_map for every start.
template <class T, class Start, class Model>
using for_start = std::conditional_t<std::same_as<Start, every_state_t>, map_of<Model, T>, T>;

/// The result of a question about a number of moves.
template <class T, class Model, class Moves, class Start>
using by_moves = for_moves<for_start<T, Start, Model>, Moves>;

template <class Model>
using place_for = std::conditional_t<std::same_as<Model, walk>, place, model_place<typename Model::state>>;

/// One state if `given` is one, the first of a random start, and else every state.
template <class Model, class Given>
constexpr place_for<Model> place_of(const Given& given) {
    using state = typename Model::state;
    if constexpr (std::same_as<Given, every_state_t> || set_of<Given, state>)
        return place_for<Model>(every_state);
    else if constexpr (std::same_as<Given, random_start<state>>)
        return place_for<Model>(states_of(given)[0]);
    else
        return place_for<Model>(detail::as_state<state>(given));
}

/// A model without the member that a question is about could only give 0, 1 or infinity. The likely cause is
/// a slip in the member's name.
template <verb Asked, model Model>
constexpr void require_members() {
    constexpr bool is_about_losses = Asked == verb::survival || Asked == verb::exit;
    constexpr bool is_about_goals = Asked == verb::reach || Asked == verb::arrival ||
                                    Asked == verb::reach_ever || Asked == verb::duration_given_goal;
    constexpr bool is_about_ends = Asked == verb::duration || Asked == verb::outcomes ||
                                   Asked == verb::variance || Asked == verb::quantile;
    static_assert(Asked != verb::paths || !is_discounted<Model>,
                  "a discount is a chance, so paths cannot count it");
    static_assert(has_losses<Model> || !is_about_losses,
                  "survival and exit_chance need a const member is_lost(state) that returns bool");
    static_assert(has_goals<Model> || !is_about_goals,
                  "this question needs a const member is_goal(state) that returns bool");
    static_assert(
        has_goals<Model> || has_losses<Model> || !is_about_ends,
        "a question about the end of the walk needs a const member is_goal(state) or is_lost(state)");
}

/// The query for a question's arguments. If `start` is a random start, it must outlive the query. `at` may
/// also be a predicate, which `marking` then puts in the chain.
template <verb Asked, model Model, class Start, class At = every_state_t>
constexpr query<place_for<Model>> query_for(const Start& start, const At& at = every_state) {
    detail::require_members<Asked, Model>();
    static_assert(has_starts<Model> || !std::same_as<Start, every_state_t>,
                  "every_state needs a const member starts() that returns a range of states");
    query<place_for<Model>> asked{Asked, detail::place_of<Model>(start), detail::place_of<Model>(at)};
    asked.at_marked = set_of<At, typename Model::state> || Asked == verb::quantile || Asked == verb::arrival;
    if constexpr (std::same_as<Start, random_start<typename Model::state>>) {
        static_assert(Asked != verb::return_time, "a return is to one state, so its start cannot be random");
        asked.is_drawn = true;
        asked.drawn = &start;
    }
    return asked;
}

/// Only {} converts to it.
enum class empty_braces {};

} // namespace detail

/// Where a walk of the model begins: one of its states, a `random_start`, or `every_state` for an answer from
/// each.
template <class T, class Model = walk>
concept start_argument = std::same_as<T, every_state_t> || detail::one_start_of<T, Model>;

} // namespace knightwalk
