// The `to` that a model's moves() calls, and the rules that each move must keep.
#pragma once

#include <knightwalk/chain/checked_state.hpp>
#include <knightwalk/chain/model.hpp>
#include <knightwalk/chain/whole_weights.hpp>

namespace knightwalk::detail {

/// "the state 3", or the state by the name that the model has for it.
template <model Model>
message name_of_state(const Model& subject, const typename Model::state& state) {
    if constexpr (has_names<Model>)
        return message() << "the state " << std::string_view(subject.name_of(state));
    else
        return detail::name_of_state(state);
}

// Each mistake is a function that is named for its rule, and is not constexpr, so that a compiler shows it.

template <class Model, class State>
[[noreturn]] void weight_of_a_move_must_not_be_negative(const Model& subject, const State& from,
                                                        const State& next, const ratio& value) {
    message why;
    write_value(why << "the move from " << detail::name_of_state(subject, from).text() << " to "
                    << detail::name_of_state(subject, next).text() << " has the weight ",
                value);
    reject(why << ": a weight must not be negative, and its denominator must be positive");
}

[[noreturn]] inline void denominator_of_a_reward_must_be_positive(const message& from,
                                                                  braced_fraction reward) {
    reject(message() << "a move from " << from.text() << " has the reward " << reward.numerator << "/"
                     << reward.denominator << ": its denominator must be positive");
}

/// `what` is "weight", "value" or "reward".
template <class Unsigned>
[[noreturn]] void unsigned_number_must_not_have_wrapped(const char* what, const message& where,
                                                        Unsigned value) {
    message why;
    write_value(why << "at " << where.text() << ", the unsigned " << what << " ",
                exact_value<Unsigned>::of(value));
    write_value(why << " is what -", exact_value<Unsigned>::of(Unsigned{} - value));
    reject(why << " wraps around to: compute it in a signed type, or give a wider type if it is meant");
}

/// Does nothing unless the number is of a wide unsigned type. name_state() gives the `message` for the error.
template <class Number, class NameState>
constexpr void require_not_wrapped([[maybe_unused]] const char* what, [[maybe_unused]] const Number& number,
                                   [[maybe_unused]] const NameState& name_state) {
    if constexpr (may_wrap<Number>)
        if (detail::has_wrapped(number))
            detail::unsigned_number_must_not_have_wrapped(what, name_state(), number);
}

template <class Model, class State>
[[noreturn]] void chances_from_a_state_must_total_1(const Model& subject, const State& from,
                                                    const ratio& total) {
    message why;
    write_total(why << "the weights from " << detail::name_of_state(subject, from).text()
                    << " are all below 1, so they are chances, but they total ",
                total);
    reject(why.advise()
           << "add the missing move, or give the model `static constexpr bool relative_weights = true`");
}

template <class Model>
concept has_relative_weights = requires { requires Model::relative_weights; };

/// `total` is that of all the moves from the state `from`.
template <model Model>
constexpr void require_chances_to_total_1(const Model& subject, const typename Model::state& from,
                                          const weight_total& total) {
    if (!has_relative_weights<Model> && total.is_stray())
        detail::chances_from_a_state_must_total_1(subject, from, total.value);
}

template <model Model>
constexpr void require_chances_to_total_1(const Model& subject, const typename Model::state& from,
                                          const whole_weights& weights) {
    if (!has_relative_weights<Model> && weights.may_be_stray_chances())
        detail::require_chances_to_total_1(subject, from, weights.total());
}

/// Checks each move, drops those of weight 0, and hands the others to the receiver's add_move(next,
/// numerator, denominator), or to its add_move(next, ratio) if the weight may be longer than that. A move
/// that loses the walk without a state goes to add_loss(ratio). If the receiver has a member `reward`, that
/// points to the move's reward meanwhile; otherwise rewards cost nothing.
template <model Model, class Receiver>
class move_sink {
    using state = typename Model::state;

public:
    constexpr move_sink(const Model& subject, const state& from, Receiver& receiver)
        : subject_(subject), from_(from), receiver_(receiver) {}

    template <class Next = checked_state<state>, class Weight = braced_fraction>
    constexpr void operator()(const Next& next, const Weight& given = {}) const {
        add(detail::as_state<state>(next), given);
    }

    /// The commonest move, which constant evaluation should not pay three calls for.
    template <std::same_as<state> Next = checked_state<state>, std::same_as<int> Weight>
    constexpr void operator()(const Next& next, const Weight& given) const {
        given > 0 ? receiver_.add_move(next, static_cast<u64>(given), u64{1})
                  : add(next, braced_fraction{given});
    }

    template <class Next = checked_state<state>, class Weight = braced_fraction,
              class Reward = braced_fraction>
    constexpr void operator()(const Next& next, const Weight& given,
                              [[maybe_unused]] const Reward& reward) const {
        static_assert(exact_number<Reward> || std::same_as<Reward, braced_fraction>,
                      "a reward must be exact: give an integer, {1, 10}, a kw::fraction or a kw::rational");
        if constexpr (takes_rewards) {
            const ratio paid = value_of(reward);
            receiver_.reward = &paid;
            add(detail::as_state<state>(next), given);
            receiver_.reward = nullptr;
        } else {
            add(detail::as_state<state>(next), given);
        }
    }

    /// For the library's own models: a move that has been checked. If `is_loss`, it loses the walk and does
    /// not lead to `next`. `reward` is null if it has none.
    constexpr void pass(const state& next, bool is_loss, const ratio& given,
                        [[maybe_unused]] const ratio* reward) const {
        if constexpr (takes_rewards)
            receiver_.reward = reward;
        if (!given.numerator.is_zero())
            is_loss ? receiver_.add_loss(given) : receiver_.add_move(next, given);
    }

private:
    static constexpr bool takes_rewards = requires(Receiver& receiver) { receiver.reward; };

    [[nodiscard]] message name_of_source() const { return detail::name_of_state(subject_, from_); }

    template <class Reward>
    [[nodiscard]] constexpr ratio value_of(const Reward& reward) const {
        detail::require_not_wrapped("reward", reward, [&] { return name_of_source(); });
        if constexpr (std::same_as<Reward, braced_fraction>) {
            if (reward.denominator < 1)
                detail::denominator_of_a_reward_must_be_positive(name_of_source(), reward);
            return {reward.numerator, reward.denominator};
        } else if constexpr (exact_number<Reward>) {
            return exact_value<Reward>::of(reward);
        } else {
            return {};
        }
    }

    constexpr void add(const state& next, const braced_fraction& given) const {
        given.numerator < 0 || given.denominator < 1
            ? detail::weight_of_a_move_must_not_be_negative(subject_, from_, next,
                                                            {given.numerator, given.denominator})
        : given.numerator != 0
            ? receiver_.add_move(next, static_cast<u64>(given.numerator), static_cast<u64>(given.denominator))
            : void();
    }

    template <class Weight>
    constexpr void add(const state& next, const Weight& given) const {
        static_assert(!std::floating_point<Weight>,
                      "a weight must be exact, and 0.1 is not a tenth in binary: write whole weights, "
                      "to(next, {1, 10}) or to(next, \"0.1\"_fraction)");
        static_assert(std::floating_point<Weight> || exact_number<Weight>,
                      "a weight must be an integer, a kw::weight, a kw::fraction or a kw::rational");
        detail::require_not_wrapped("weight", given, [&] { return name_of_source(); });
        if constexpr (word_integer<Weight> && std::signed_integral<Weight>) {
            add(next, braced_fraction{given});
        } else if constexpr (word_integer<Weight>) {
            if (given != 0)
                receiver_.add_move(next, u64{given}, u64{1});
        } else if constexpr (std::same_as<Weight, weight>) {
            add(next, braced_fraction{given.numerator(), given.denominator()});
        } else if constexpr (exact_number<Weight>) {
            if constexpr (std::same_as<Weight, long_weight>)
                if (fits_words(given))
                    return add(next, words_of(given));
            const ratio value = exact_value<Weight>::of(given);
            if (value.numerator.is_negative())
                detail::weight_of_a_move_must_not_be_negative(subject_, from_, next, value);
            if (!value.numerator.is_zero())
                receiver_.add_move(next, value);
        }
    }

    const Model& subject_;
    const state& from_;
    Receiver& receiver_;
};

} // namespace knightwalk::detail
