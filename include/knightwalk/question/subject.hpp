// What a question is asked about: a walk, or a caller's model. These say how their arguments and results
// differ.
#pragma once

#include <knightwalk/chain/model_chain.hpp>
#include <knightwalk/question/arguments.hpp>
#include <knightwalk/question/state_map.hpp>

namespace knightwalk::detail {

/// A walk, or a class that is derived from it and replaces none of its rules.
template <class T>
concept plain_walk =
    std::derived_from<T, walk> && std::same_as<decltype(&T::is_goal), decltype(&walk::is_goal)> &&
    std::same_as<decltype(&T::is_lost), decltype(&walk::is_lost)> &&
    std::same_as<decltype(&T::template starts<>), decltype(&walk::starts<>)> &&
    std::same_as<decltype(&T::template moves<any_move_sink<square>&>),
                 decltype(&walk::moves<any_move_sink<square>&>)>;

/// A model that is explored through its members, and not by a walk's shortcuts.
template <class T>
concept callers_model = model<T> && !plain_walk<T>;

/// It takes a `path_filter`. Otherwise one that is derived from a walk would be taken for that walk.
template <class T>
concept model_of_squares = callers_model<T> && std::same_as<typename T::state, square>;

/// Only {} converts to it.
enum class empty_braces {};

/// The type as which a model is explored.
template <model Model>
using subject_of = std::conditional_t<plain_walk<Model>, walk, Model>;

template <class T, class Model>
concept state_of = std::convertible_to<const T&, typename Model::state> && !std::floating_point<T>;

template <class T, class Model>
concept start_of = std::same_as<T, every_state_t> || state_of<T, Model>;

template <class T, class State>
concept set_of = requires(const T& holds, const State& state) {
    { holds(state) } -> std::convertible_to<bool>;
};

/// What `at` may be for a model. A walk's single square has calls of its own.
template <class T, class Model>
concept at_of = set_of<T, typename Model::state> || (callers_model<Model> && state_of<T, Model>);

template <class T, class Model>
concept values_of = requires(const T& value, const typename Model::state& state) { value(state); };

template <class Model, class T>
using map_of = std::conditional_t<plain_walk<Model>, grid<T>, state_map<typename Model::state, T>>;

/// T for one start, and a grid or a state_map for every start.
template <class T, class Start, class Model>
using for_start_of = std::conditional_t<std::same_as<Start, every_state_t>, map_of<Model, T>, T>;

template <class Given>
[[noreturn]] void state_must_fit_the_state_type(Given given) {
    reject(message() << "the state " << given << " is out of range for the model's type of state");
}

/// An integer is not narrowed in silence.
template <class State, class Given>
constexpr State as_state(const Given& given) {
    if constexpr (word_integer<State> && word_integer<Given>) {
        if (bigint(static_cast<State>(given)) != bigint(given))
            detail::state_must_fit_the_state_type(given);
        return static_cast<State>(given);
    } else {
        return given;
    }
}

/// A query about the model from `start`, which is a state or every_state.
template <model Model, class Start>
constexpr auto query_for(verb asked, const Start& start, bool at_marked = false) {
    using state = typename Model::state;
    if constexpr (plain_walk<Model>) {
        return walk_query{.asked = asked, .start = place(start), .at = every_square, .at_marked = at_marked};
    } else {
        model_query<Model> result{.asked = asked, .start = {}, .at = {}, .at_marked = at_marked};
        static_assert(has_starts<Model> || !std::same_as<Start, every_state_t>,
                      "every_state needs a const member starts() that returns a range of states");
        if constexpr (!std::same_as<Start, every_state_t>)
            result.start = {detail::as_state<state>(start), true};
        return result;
    }
}

/// Without goals the answer would be 0 or an error, and the likely cause is a slip in the member's name.
template <model Model>
constexpr void require_goals() {
    static_assert(has_goals<Model>, "this question needs a const member is_goal(state) that returns bool");
}

} // namespace knightwalk::detail
