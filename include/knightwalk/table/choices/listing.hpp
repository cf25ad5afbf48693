// Explores a model with choices for a table. The usual search finds the states and their components, through
// a plain model that has the moves of every choice. A second phase then lists the choices.
#pragma once

#include <knightwalk/decision/best_inquiry.hpp>
#include <knightwalk/table/source.hpp>

namespace knightwalk::detail {

/// The plain model that has the moves of every choice. They all get the weight 1.
template <class Model>
struct taking_any_choice : keeping_ends<Model> {
    using state = typename Model::state;

    template <class To>
    constexpr void moves(const state& from, To&& to) const {
        forwarding<To> receiver{to};
        detail::for_each_choice(this->inner, from, [&](const typename Model::action& offered) {
            const acting<Model> plain(this->inner, &offered);
            move_sink<acting<Model>, forwarding<To>> checked(plain, from, receiver);
            plain.moves(from, checked);
        });
    }

private:
    template <class To>
    struct forwarding {
        To& to;

        constexpr void add_move(const state& next, const auto&... /*weight*/) const { to(next); }
        static constexpr void add_loss(const ratio& /*weight*/) {}
    };
};

/// Makes a taking_any_choice from the source of a table of decisions.
template <class Source>
struct make_taking_any_choice {
    using own_model = typename Source::subject::model_with_an_aim;

    constexpr taking_any_choice<own_model> operator()() const {
        return {keeping_ends<own_model>(Source::made().inner)};
    }
};

/// The most different actions that a table can have.
inline constexpr size_t most_actions = 5'000;

/// The phase that makes the decision_process, with room for `Moves` moves. `Value` gives the states' values
/// or rewards, unless it is no_labels or rewards_of_moves.
template <class Source, class Search, auto Value, size_t Moves>
class choice_listing {
    using own_model = typename Source::subject::model_with_an_aim;
    using state = typename own_model::state;
    using function = std::remove_cv_t<decltype(Value)>;
    static constexpr bool values_states = values_of<function, own_model>;
    static constexpr size_t usual_limbs = 4;

public:
    using action = typename own_model::action;

    decision_process<choice_room{graph_of<Search>.size, Moves, Moves}, frozen_integers<Moves, usual_limbs>>
        process;
    found_states<action, most_actions> actions;
    /// For each choice, the place of its action in `actions`.
    u32 action_places[Moves]{};

    constexpr i64 resume(i64 left) { return resume(Source::made(), left); }

    // The rest is for the lister, for `valuing` and for errors.

    static constexpr u32 number_of(const state& where) {
        return result_of<Search>.numbers[result_of<Search>.found.find(where)];
    }

    constexpr void keep(u32 choice, const action& offered) {
        action_places[choice] = actions.place_of(offered);
    }

    static constexpr state state_of(size_t number) { return result_of<Search>.state_of(number); }

    static message name_of(size_t number) {
        const auto subject = Source::made();
        return detail::name_of_state(acting<own_model>(subject.inner), state_of(number));
    }

private:
    static constexpr i64 per_state = values_states ? 600 : 80,
                         per_choice = std::same_as<function, no_labels> ? 120 : 1500,
                         per_move = std::same_as<function, rewards_of_moves> ? 700 : 90;

    static constexpr auto label() {
        if constexpr (values_states)
            return valuing<state, function>{value_function, Source::asked != verb::mean};
        else
            return value_function;
    }

    constexpr i64 resume(const aimed<own_model>& subject, i64 left) {
        const auto amounts_from = label();
        choice_lister<own_model, decltype(label()), decltype(process), choice_listing> lister(
            subject, amounts_from, process, *this);
        process.asked = Source::asked;
        while (left > 0 && process.size != graph_of<Search>.size) {
            if (is_past_limit(process.entries, Moves) || actions.is_full())
                return out_of_room;
            const u32 choices = process.choices, entries = process.entries;
            lister.add_next_state(false);
            left -=
                per_state + per_choice * (process.choices - choices) + per_move * (process.entries - entries);
        }
        if (left > 0)
            lister.require_rewards_that_count();
        return left;
    }

    static constexpr function value_function = Value;
};

/// A listing's actions, in the form in which state_layout.hpp takes states, so that they are stored the same
/// way.
template <class Listing>
struct listed_actions {
    using state = typename Listing::action;
    static constexpr state_frame frame{.size = result_of<Listing>.actions.size};

    static constexpr decltype(auto) at(size_t index) {
        return result_of<Listing>.actions[static_cast<u32>(index + 1)];
    }
};

template <class Listing>
inline constexpr const auto& process_of = result_of<Listing>.process;

} // namespace knightwalk::detail
