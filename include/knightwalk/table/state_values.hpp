// The values or rewards of a table's states. question/labels.hpp finds them at run time, by the same rules.
#pragma once

#include <knightwalk/decision/choice_lister.hpp>
#include <knightwalk/table/frozen_chain.hpp>

namespace knightwalk::detail {

/// The phase that finds a fraction for each state of the source's search, and a common denominator of them
/// all.
template <class Source, class Search, auto Value>
class table_values {
    using subject = typename Source::subject;
    using state = typename Source::state;
    using function = std::remove_cv_t<decltype(Value)>;
    static constexpr const auto& graph = graph_of<Search>;
    static constexpr bool is_reward = Source::asked != verb::mean;

    /// The room for the limbs of each part on average, and for those of the common denominator.
    static constexpr size_t usual_limbs = 4, most_limbs = 256, count = graph.size + most_limbs;

public:
    bool has_losses = false;

    constexpr i64 resume(i64 left) { return resume(Source::made(), left); }

    /// -1, 0 or 1. It is 0 for any state that the search did not find.
    [[nodiscard]] constexpr int sign(u32 number) const { return number < graph.size ? signs_[number] : 0; }

    [[nodiscard]] constexpr bigint denominator() const { return common_[0]; }

    /// The magnitude of a value that is not 0, times the common denominator.
    [[nodiscard]] constexpr bigint scaled(u32 number) const {
        if (common_.longest == 1 && common_.limbs[0] == 1)
            return numerators_.absolute(places_[number]);
        return numerators_.absolute(places_[number]) * (denominator() / denominators_[places_[number]]);
    }

    /// The most limbs that scaled() gives.
    [[nodiscard]] constexpr u32 longest() const { return numerators_.longest + common_.longest; }

    // These two make it what `valuing` takes for an explored model.
    static constexpr state state_of(size_t number) { return result_of<Search>.state_of(number); }
    static message name_of(size_t number) { return detail::name_of_state(Source::made(), state_of(number)); }

private:
    static constexpr i64 per_state = 400, per_move = 600, per_denominator = 1500;

    constexpr i64 resume(const subject& model, i64 left) {
        if (common_.size == 0)
            common_.assign(1);
        for (; left > 0 && number_ != graph.size; left -= per_state, ++number_) {
            if constexpr (std::same_as<function, rewards_of_moves>) {
                if (graph.totals[number_] == 0)
                    continue;
                left -= add(paying<subject>::mean_reward(model, state_of(number_), [&](const ratio* reward) {
                    has_moves_ = true;
                    has_rewards_ = has_rewards_ || reward != nullptr;
                    left -= per_move;
                }));
            } else {
                const function value = Value;
                const ratio own = valuing<state, function>{value, is_reward}.value_at(*this, number_);
                if (!is_reward || !graph.is_goal[number_]) {
                    left -= add(own);
                    has_moves_ = true;
                    has_rewards_ = has_rewards_ || !own.numerator.is_zero();
                } else if (!own.numerator.is_zero()) {
                    rewarding_goal_ = number_;
                }
            }
        }
        if (left > 0 && has_moves_ && !has_rewards_) {
            if (std::same_as<function, rewards_of_moves>)
                total_needs_a_reward_on_some_move_or_a_reward_function();
            if (rewarding_goal_ != nowhere)
                reward_must_not_be_only_on_goals(name_of(rewarding_goal_));
        }
        return common_.longest > most_limbs ? out_of_room : left;
    }

    /// Stores the value of the present state. Returns the work of widening the common denominator.
    constexpr i64 add(const ratio& value) {
        if (value.numerator.is_zero())
            return 0;
        signs_[number_] = value.numerator.is_negative() ? -1 : 1;
        places_[number_] = numerators_.size;
        has_losses = has_losses || value.numerator.is_negative();
        numerators_.append(value.numerator);
        denominators_.append(value.denominator);
        if (value.denominator.size() == 1 && common_.longest == 1 &&
            common_.limbs[0] % value.denominator.limb(0) == 0)
            return 0;
        common_.assign(lcm(denominator(), value.denominator));
        return per_denominator;
    }

    u32 number_ = first_model_state;
    signed char signs_[graph.size]{};
    /// Where a value that is not 0 stands in the two lists.
    u32 places_[graph.size]{};
    frozen_integers<count, usual_limbs> numerators_;
    frozen_integers<count, usual_limbs> denominators_;
    frozen_integers<1, 2 * most_limbs> common_;
    // These serve the errors for a total that could only be 0.
    bool has_moves_ = false;
    bool has_rewards_ = false;
    u32 rewarding_goal_ = nowhere;
};

} // namespace knightwalk::detail
