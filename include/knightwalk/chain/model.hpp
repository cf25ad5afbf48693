// What a caller's model must have. Each concept is named for its rule, since a compiler shows the name of the
// one that fails.
#pragma once

#include <knightwalk/support/basics.hpp>

#include <compare>
#include <string_view>
#include <type_traits>

namespace knightwalk {

/// The type of `every_state`.
struct every_state_t {
    explicit every_state_t() = default;
};

/// As a start, asks for the answer from each state that the model's starts() can reach.
inline constexpr every_state_t every_state{};

namespace detail {

/// Types narrower than `int` do not wrap around in arithmetic.
template <class T>
concept may_wrap = std::unsigned_integral<T> && sizeof(T) >= sizeof(u32);

/// Whether the value is so near the top of its type that it must be a negative number that has wrapped
/// around: its highest byte is all ones.
template <may_wrap Unsigned>
constexpr bool has_wrapped(Unsigned value) {
    return value >> (8 * (sizeof(Unsigned) - 1)) == 0xff;
}

/// A fraction as it is written in to(next, {1, 3}). Unlike a `weight` it is neither reduced nor checked, so
/// it costs nothing, and an error can name the move.
struct braced_fraction {
    constexpr braced_fraction() = default;

    /// An unsigned part that has wrapped around, or is 2^63 or more, turns negative.
    template <word_integer Numerator, word_integer Denominator = int>
    constexpr braced_fraction(Numerator above, Denominator below = 1)
        : numerator(static_cast<i64>(above)), denominator(static_cast<i64>(below)) {
        if constexpr (may_wrap<Numerator> && sizeof above < sizeof(i64))
            numerator -= has_wrapped(above) ? i64{1} << (8 * sizeof above) : 0;
        if constexpr (may_wrap<Denominator> && sizeof below < sizeof(i64))
            denominator -= has_wrapped(below) ? i64{1} << (8 * sizeof below) : 0;
    }

    i64 numerator = 1;
    i64 denominator = 1;
};

/// A stand-in for the `to` that moves() is given, with which the concepts try the call.
template <class State>
struct any_move_sink {
    template <class Next = State, class Weight = braced_fraction, class Reward = braced_fraction>
    constexpr void operator()(const Next& /*next*/, const Weight& /*weight*/ = {},
                              const Reward& /*reward*/ = {}) const {}
};

template <class Model>
concept must_have_a_member_type_named_state = requires { typename Model::state; };

template <class State>
concept state_must_be_copyable_and_have_a_default_value = std::semiregular<State>;

template <class State>
concept state_must_have_a_defaulted_three_way_comparison_and_no_floats =
    std::three_way_comparable<State, std::weak_ordering> && !std::is_pointer_v<State>;

template <class Model, class State = typename Model::state>
concept must_have_a_const_member_moves_that_takes_a_state_and_to =
    requires(const Model& model, const State& from, any_move_sink<State>& to) { model.moves(from, to); };

template <class Model>
concept model_with_choices_must_first_be_given_to_maximizing_minimizing_or_following =
    !requires { typename Model::action; } || must_have_a_const_member_moves_that_takes_a_state_and_to<Model>;

template <class Model>
concept this_question_has_no_best_strategy_so_ask_it_of_following_a_strategy =
    !requires { typename Model::model_with_an_aim; };

template <class Model, class State = typename Model::state>
concept has_goals = requires(const Model& model, const State& state) {
    { model.is_goal(state) } -> std::convertible_to<bool>;
};

template <class Model, class State = typename Model::state>
concept has_losses = requires(const Model& model, const State& state) {
    { model.is_lost(state) } -> std::convertible_to<bool>;
};

template <class Model>
constexpr bool is_goal_of(const Model& /*subject*/, const typename Model::state& /*where*/) {
    return false;
}

template <has_goals Model>
constexpr bool is_goal_of(const Model& subject, const typename Model::state& where) {
    return subject.is_goal(where);
}

template <class Model>
constexpr bool is_lost_of(const Model& /*subject*/, const typename Model::state& /*where*/) {
    return false;
}

template <has_losses Model>
constexpr bool is_lost_of(const Model& subject, const typename Model::state& where) {
    return subject.is_lost(where);
}

/// Whether a move of the model can lose the walk without leading to a state.
template <class Model>
inline constexpr bool is_discounted = false;

template <class Model>
concept has_starts = requires(const Model& model) { model.starts(); };

template <class Model, class State = typename Model::state>
concept has_names = requires(const Model& model, const State& state) {
    { model.name_of(state) } -> std::convertible_to<std::string_view>;
};

// An optional member that is private or not const, takes the wrong arguments or is spelt otherwise would be
// left out in silence, and the answer would be that of another process.

struct optional_members {
    int is_goal, is_lost, is_opponents_turn;
};

/// A name of `optional_members` is ambiguous in this class if the model has it too, public or not.
template <class Model>
struct beside_optional_members : Model, optional_members {};

template <class Model>
concept derivable = std::is_class_v<Model> && !std::is_final_v<Model>;

// clang-format off
template <class Model, class State = typename Model::state>
concept seems_to_have_goals =
    (derivable<Model> && !requires { &beside_optional_members<Model>::is_goal; }) ||
    requires { &Model::is_goal; } || requires(Model& m, State& s) { m.is_goal(s); } ||
    requires(Model& m, State& s) { m.isGoal(s); } || requires(Model& m, State& s) { m.IsGoal(s); } ||
    requires(Model& m, State& s) { m.isgoal(s); } || requires(Model& m, State& s) { m.is_goals(s); } ||
    requires(Model& m, State& s) { m.is_gaol(s); } || requires(Model& m, State& s) { m.goal(s); };

template <class Model, class State = typename Model::state>
concept seems_to_have_losses =
    (derivable<Model> && !requires { &beside_optional_members<Model>::is_lost; }) ||
    requires { &Model::is_lost; } || requires(Model& m, State& s) { m.is_lost(s); } ||
    requires(Model& m, State& s) { m.isLost(s); } || requires(Model& m, State& s) { m.IsLost(s); } ||
    requires(Model& m, State& s) { m.islost(s); } || requires(Model& m, State& s) { m.is_loss(s); } ||
    requires(Model& m, State& s) { m.is_lose(s); } || requires(Model& m, State& s) { m.is_pit(s); } ||
    requires(Model& m, State& s) { m.lost(s); };
// clang-format on

template <class Model>
concept goals_must_be_told_by_a_public_const_member_is_goal_that_takes_a_state =
    has_goals<Model> || !seems_to_have_goals<Model>;

template <class Model>
concept losses_must_be_told_by_a_public_const_member_is_lost_that_takes_a_state =
    has_losses<Model> || !seems_to_have_losses<Model>;

} // namespace detail

/// A random process, as a step function. It has a type `state`, and `moves(state, to)`, which calls
/// `to(next, weight = 1)` or `to(next, weight, reward)` for each move. It may also have `is_goal(state)`,
/// `is_lost(state)`, `starts()` and `name_of(state)`.
///
///     struct coupons {
///         using state = int;
///         constexpr void moves(state seen, auto&& to) const {
///             to(seen, seen);
///             to(seen + 1, 6 - seen);
///         }
///         constexpr bool is_goal(state seen) const { return seen == 6; }
///     };
///     static_assert(kw::model<coupons>);
template <class Model>
concept model =
    detail::must_have_a_member_type_named_state<Model> &&
    detail::state_must_be_copyable_and_have_a_default_value<typename Model::state> &&
    detail::state_must_have_a_defaulted_three_way_comparison_and_no_floats<typename Model::state> &&
    detail::this_question_has_no_best_strategy_so_ask_it_of_following_a_strategy<Model> &&
    detail::model_with_choices_must_first_be_given_to_maximizing_minimizing_or_following<Model> &&
    detail::must_have_a_const_member_moves_that_takes_a_state_and_to<Model> &&
    detail::goals_must_be_told_by_a_public_const_member_is_goal_that_takes_a_state<Model> &&
    detail::losses_must_be_told_by_a_public_const_member_is_lost_that_takes_a_state<Model>;

} // namespace knightwalk
