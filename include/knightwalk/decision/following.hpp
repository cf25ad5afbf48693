// Models that are made from a model with choices: by fixing its strategy, or by discounting it.
//
//     const auto plan = kw::reach(kw::maximizing(gambler{}), kw::every_state);
//     std::cout << kw::duration(kw::following(gambler{}, plan), 1);
#pragma once

#include <knightwalk/decision/choice_model.hpp>
#include <knightwalk/question/discounted.hpp>

namespace knightwalk {
namespace detail {

template <class Model, class Action>
[[noreturn]] void strategy_must_take_an_action_that_is_offered(const Model& subject,
                                                               const typename Model::state& where,
                                                               const std::optional<Action>& taken) {
    message why;
    if (taken)
        detail::write_state(why << "the strategy takes the action ", *taken);
    else
        why << "the strategy takes no action";
    reject(why << " in " << detail::name_of_state(subject, where).text()
               << ": it must take one that choices() offers there");
}

template <class Strategy, class Model>
concept function_to_actions = std::is_invocable_r_v<std::optional<typename Model::action>, const Strategy&,
                                                    const typename Model::state&>;

template <class Strategy, class Model>
concept strategy_must_be_a_function_from_states_to_actions_or_decisions_about_the_whole_walk =
    function_to_actions<Strategy, Model> ||
    requires(const Strategy& decisions, const typename Model::state& where) {
        { decisions.at(where).action } -> std::convertible_to<std::optional<typename Model::action>>;
    };

/// What following() gives.
template <class Model, class Strategy>
struct followed_model : keeping_ends<Model> {
    using state = typename Model::state;
    static constexpr bool relative_weights = has_relative_weights<Model>;

    Strategy strategy;

    template <class To>
    constexpr void moves(const state& from, To&& to) const {
        std::optional<own_action> taken;
        bool has_choices = false, is_offered = false;
        detail::for_each_choice(this->inner, from, [&](const own_action& offered) {
            if (!std::exchange(has_choices, true))
                taken = action_at(from);
            is_offered = is_offered || (taken && *taken == offered);
        });
        if (has_choices && !is_offered)
            detail::strategy_must_take_an_action_that_is_offered(*this, from, taken);
        acting<Model>(this->inner, has_choices ? &*taken : nullptr).moves(from, to);
    }

private:
    using own_action = typename Model::action;

    [[nodiscard]] constexpr std::optional<own_action> action_at(const state& where) const {
        if constexpr (!function_to_actions<Strategy, Model>)
            return strategy.at(where).action;
        else if constexpr (std::convertible_to<decltype(strategy(where)), own_action>)
            return detail::as_state<own_action>(strategy(where));
        else
            return strategy(where);
    }
};

/// What discounted() gives for a model with choices.
template <class Model>
struct discounted_choice_model : keeping_goals<Model> {
    using before_discount = Model;
    using state = typename Model::state;
    using action = typename Model::action;
    static constexpr bool relative_weights = true;

    discount going_on;

    template <class Offer>
    constexpr void choices(const state& from, Offer&& offer) const {
        this->inner.choices(from, offer);
    }

    template <class To>
    constexpr void moves(const state& from, const action& taken, To&& to) const {
        going_on.split_moves(acting<Model>(this->inner, &taken), from, to);
    }

    template <class To>
    constexpr void moves_without_action(const state& from, To&& to) const {
        going_on.split_moves(acting<Model>(this->inner), from, to);
    }

    [[nodiscard]] constexpr bool is_lost(const state& where) const {
        return detail::is_lost_of(this->inner, where);
    }

    [[nodiscard]] constexpr bool is_opponents_turn([[maybe_unused]] const state& where) const {
        if constexpr (has_opponent<Model>)
            return this->inner.is_opponents_turn(where);
        return false;
    }
};

template <class Model, class Strategy>
inline constexpr bool is_discounted<followed_model<discounted_choice_model<Model>, Strategy>> = true;

} // namespace detail

/// An ordinary model, in which every choice of both players is made by `strategy`. That is a function from a
/// state to an action, or the state map or table of decisions that a question about the whole walk gave. It
/// is consulted only where something is offered. The model holds a copy of both.
template <choice_model Model,
          detail::strategy_must_be_a_function_from_states_to_actions_or_decisions_about_the_whole_walk<Model>
              Strategy>
[[nodiscard]] constexpr detail::followed_model<Model, Strategy> following(Model subject, Strategy strategy) {
    return {detail::keeping_ends<Model>(std::move(subject)), std::move(strategy)};
}

/// The model with the same choices, but after each move the walk goes on only with the chance `discount`, as
/// for a model without choices.
template <choice_model Model, class Discount = fraction<64>>
    requires(!model<Model>)
[[nodiscard]] constexpr detail::discounted_choice_model<Model> discounted(Model subject,
                                                                          const Discount& discount) {
    return {detail::keeping_goals<Model>(std::move(subject)), detail::discount::of(discount)};
}

} // namespace knightwalk
