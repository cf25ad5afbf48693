// The best values and choices with 0, 1, 2, ... moves left, each layer from the one before.
#pragma once

#include <knightwalk/decision/scaled_numbers.hpp>

namespace knightwalk::detail {

/// A layer has every state's value for one number of moves. Two are kept, and the one for k moves has the
/// index k % 2. The bounds hold for the best value and for that of the chosen actions alike. If every value
/// is a whole number of steps, both bounds are exact.
template <class Number, choice_room Room = on_the_heap>
class backward_induction {
public:
    /// By layer, side and state.
    array_up_to<Number, Room.states> bounds[2][2]{};
    /// The first choice that no other is known to beat, in the state's latest layer.
    array_up_to<u32, Room.states> chosen{};
    /// Set whenever a bound differs from that of the layer before.
    bool has_changed = false;

    /// If `is_exact`, the unit must leave no remainder, and only the side `low_bound` is kept.
    constexpr void start(const auto& process, const Number& unit, bool is_exact) {
        unit_ = unit, last_side_ = is_exact ? low_bound : high_bound;
        make_room(chosen, process.size);
        for (size_t side = low_bound; side <= last_side_; ++side) {
            make_room_in_each(process.size, bounds[0][side], bounds[1][side]);
            make_room(rewards_[side], process.has_rewards() ? process.choices : 0);
        }
    }

    /// Gives a state its value for no moves.
    constexpr void begin(const auto& process, u32 state) {
        for (size_t side = low_bound; side <= last_side_; ++side) {
            if (process.asked == verb::mean)
                bounds[0][side][state] = in_steps(side, process, process.values[state], unit_);
            else if (process.asked == verb::survival ? state >= first_model_state
                                                     : process.asked == verb::reach && process.is_goal[state])
                bounds[0][side][state] = unit_;
            bounds[1][side][state] = bounds[0][side][state];
            for (u32 choice = process.first_choice[state];
                 process.has_rewards() && choice != process.first_choice[state + 1]; ++choice)
                rewards_[side][choice] = in_steps(side, process, process.rewards[choice], unit_);
        }
    }

    /// Finds the state's entry of the layer `to`, from the layer `from`.
    constexpr void step(const auto& process, u32 state, size_t from, size_t to) {
        const u32 first = process.first_choice[state], end = process.first_choice[state + 1];
        if (first == end)
            return;
        // The hopeful bound is the one in the player's favour, and is the best over all the choices. The wary
        // bound is the other, and is that of the chosen action.
        const bool maximizes = process.maximizes[state];
        const size_t hopeful = maximizes ? last_side_ : low_bound, wary = last_side_ - hopeful;
        const auto beats = [&](const Number& a, const Number& b) {
            return maximizes ? is_below_zero(b - a) : is_below_zero(a - b);
        };
        Number best{}, hope_of_chosen{}, assured{};
        for (u32 choice = first; choice != end; ++choice) {
            const Number hope = bound_of(process, choice, from, hopeful);
            if (choice == first || beats(hope, best))
                best = hope;
            if (choice != first && !beats(hope, hope_of_chosen))
                continue;
            Number sure = hope;
            if (wary != hopeful)
                sure = bound_of(process, choice, from, wary);
            if (choice == first || beats(sure, hope_of_chosen))
                chosen[state] = choice, hope_of_chosen = hope, assured = sure;
        }
        has_changed =
            has_changed || best != bounds[from][hopeful][state] || assured != bounds[from][wary][state];
        bounds[to][hopeful][state] = best, bounds[to][wary][state] = assured;
    }

private:
    [[nodiscard]] constexpr Number bound_of(const auto& process, u32 choice, size_t from, size_t side) const {
        Number reward{};
        if (process.has_rewards())
            reward = rewards_[side][choice];
        return quotient_on(side, weighted_sum(process, choice, bounds[from][side], std::move(reward)),
                           weight_from<Number>(process, process.totals[choice]));
    }

    Number unit_{};
    size_t last_side_ = high_bound;
    array_up_to<Number, Room.choices> rewards_[2]{};
};

/// Every value after k moves is a whole multiple of 1 / (of_amounts * of_weights^k).
struct exact_denominators {
    bigint of_amounts = 1;
    bigint of_weights = 1;

    /// An upper bound on the bits of that denominator. Only whole numbers go into it, so a small result is
    /// the same on every machine.
    [[nodiscard]] constexpr double bits_after(i64 moves) const {
        return real(of_amounts.bits()) + real(moves) * real((of_weights - 1).bits());
    }

    /// Makes both denominators cover the state's value, and the weights and rewards of its choices.
    template <class Process>
    constexpr void include(const Process& process, u32 state) {
        const auto widen = [&](bigint& common, u64 word) {
            if (word != 1 && !(common.size() == 1 && word < first_long_word && common.limb(0) % word == 0))
                common = lcm(common, process.whole(word));
        };
        if (process.asked == verb::mean)
            widen(of_amounts, process.values[state].denominator);
        for (u32 choice = process.first_choice[state]; choice != process.first_choice[state + 1]; ++choice) {
            widen(of_weights, process.totals[choice]);
            if (process.has_rewards())
                widen(of_amounts, process.rewards[choice].denominator);
        }
    }
};

} // namespace knightwalk::detail
