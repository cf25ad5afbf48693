// What a model with choices must have, and how it is given an aim.
//
//     struct gambler {
//         using state = int;
//         using action = int;
//         constexpr void choices(state purse, auto&& offer) const {
//             for (int stake = 0; stake <= purse && purse + stake <= 8; ++stake)
//                 offer(stake);
//         }
//         constexpr void moves(state purse, action stake, auto&& to) const {
//             to(purse + stake, 2);
//             to(purse - stake, 3);
//         }
//         constexpr bool is_goal(state purse) const { return purse == 8; }
//         constexpr std::array<state, 1> starts() const { return {1}; }
//     };
//     static_assert(kw::reach(kw::maximizing(gambler{}), 1) == kw::decision<double, int>{0.064, 1});
#pragma once

#include <knightwalk/chain/move_sink.hpp>
#include <knightwalk/chain/wrapped_model.hpp>

#include <optional>

namespace knightwalk {
namespace detail {

/// The `offer` that a model's choices() calls. It hands each action to visit().
template <class Action, class Visit>
struct offer_sink {
    const Visit& visit;

    template <class Given = checked_state<Action>>
    constexpr void operator()(const Given& action) const {
        visit(detail::as_state<Action>(action));
    }
};

/// The visitor with which the concept tries choices().
struct ignoring_actions {
    constexpr void operator()(const auto& /*action*/) const {}
};

// Each concept is named for its rule, since a compiler shows the name of the one that fails.

template <class Model>
concept must_be_the_model_itself_and_not_what_maximizing_or_minimizing_gives =
    !requires { typename Model::model_with_an_aim; };

template <class Model>
concept must_have_a_member_type_named_action = requires { typename Model::action; };

template <class Action>
concept action_must_keep_the_rules_of_a_state =
    state_must_be_copyable_and_have_a_default_value<Action> &&
    state_must_have_a_defaulted_three_way_comparison_and_no_floats<Action>;

template <class Model>
concept must_have_a_const_member_choices_that_takes_a_state_and_offer =
    requires(const Model& subject, const typename Model::state& from,
             offer_sink<typename Model::action, ignoring_actions>& offer) { subject.choices(from, offer); };

template <class Model>
concept must_have_a_const_member_moves_that_takes_a_state_an_action_and_to =
    requires(const Model& subject, const typename Model::state& from, const typename Model::action& taken,
             any_move_sink<typename Model::state>& to) { subject.moves(from, taken, to); };

template <class Model>
concept has_opponent = requires(const Model& subject, const typename Model::state& where) {
    { subject.is_opponents_turn(where) } -> std::convertible_to<bool>;
};

// clang-format off
template <class Model, class State = typename Model::state>
concept seems_to_have_an_opponent =
    (derivable<Model> && !requires { &beside_optional_members<Model>::is_opponents_turn; }) ||
    requires(Model& m, State& s) { m.is_opponents_turn(s); } ||
    requires(Model& m, State& s) { m.is_opponent_turn(s); } ||
    requires(Model& m, State& s) { m.isOpponentsTurn(s); } || requires(Model& m, State& s) { m.is_opponent(s); } ||
    requires(Model& m, State& s) { m.opponents_turn(s); };
// clang-format on

template <class Model>
concept turns_must_be_told_by_a_public_const_member_is_opponents_turn_that_takes_a_state =
    has_opponent<Model> || !seems_to_have_an_opponent<Model>;

} // namespace detail

/// A random process in which a player chooses. It is written as a `model` is, but it also has a type `action`
/// and `choices(state, offer)`, which calls `offer(action)` for each, and its moves are `moves(state, action,
/// to)`. It may have `is_opponents_turn(state)`.
template <class Model>
concept choice_model =
    detail::must_have_a_member_type_named_state<Model> &&
    detail::state_must_be_copyable_and_have_a_default_value<typename Model::state> &&
    detail::state_must_have_a_defaulted_three_way_comparison_and_no_floats<typename Model::state> &&
    detail::must_be_the_model_itself_and_not_what_maximizing_or_minimizing_gives<Model> &&
    detail::must_have_a_member_type_named_action<Model> &&
    detail::action_must_keep_the_rules_of_a_state<typename Model::action> &&
    detail::must_have_a_const_member_choices_that_takes_a_state_and_offer<Model> &&
    detail::must_have_a_const_member_moves_that_takes_a_state_an_action_and_to<Model> &&
    detail::goals_must_be_told_by_a_public_const_member_is_goal_that_takes_a_state<Model> &&
    detail::losses_must_be_told_by_a_public_const_member_is_lost_that_takes_a_state<Model> &&
    detail::turns_must_be_told_by_a_public_const_member_is_opponents_turn_that_takes_a_state<Model>;

/// The best value that can be had from a state, and the action to take there.
template <std::semiregular T, std::semiregular Action>
struct decision {
    T value{};
    /// Empty where the walk has ended, nothing is offered or no move is left, and for a random start.
    std::optional<Action> action{};

    /// Two decisions are equal if both their values and their actions are.
    friend bool operator==(const decision&, const decision&) = default;
};

namespace detail {

/// Calls visit(action) for each action that the model offers.
template <class Model, class Visit>
constexpr void for_each_choice(const Model& subject, const typename Model::state& from, const Visit& visit) {
    offer_sink<typename Model::action, Visit> offer{visit};
    subject.choices(from, offer);
}

/// The plain model that takes one action. It refers to the model and the action.
template <class Model>
struct acting : keeping_ends<Model, const Model&> {
    static constexpr bool relative_weights = has_relative_weights<Model>;

    /// Null if nothing is offered. The walk then stays put, unless a discount ends it.
    const typename Model::action* taken;

    constexpr explicit acting(const Model& subject, const typename Model::action* action = nullptr)
        : keeping_ends<Model, const Model&>(subject), taken(action) {}

    template <class To>
    constexpr void moves(const typename Model::state& from, To&& to) const {
        if (taken != nullptr)
            this->inner.moves(from, *taken, to);
        else if constexpr (requires { typename Model::before_discount; })
            this->inner.moves_without_action(from, to);
    }
};

/// What maximizing() and minimizing() give. The members are public, so that it can be a template argument.
template <class Model>
struct aimed : keeping_ends<Model> {
    using model_with_an_aim = Model;

    bool maximizes;
};

template <class T>
concept aimed_model = requires { typename T::model_with_an_aim; };

} // namespace detail

/// The model, played so as to make the answer as great as it can be. `survival`, `reach`, `mean`, `total` and
/// `duration` take it, and answer with a `decision`.
template <choice_model Model>
[[nodiscard]] constexpr detail::aimed<Model> maximizing(Model subject) {
    return {detail::keeping_ends<Model>(std::move(subject)), true};
}

/// The model, played so as to make the answer as small as it can be. The same questions take it as take
/// maximizing().
template <choice_model Model>
[[nodiscard]] constexpr detail::aimed<Model> minimizing(Model subject) {
    return {detail::keeping_ends<Model>(std::move(subject)), false};
}

} // namespace knightwalk
