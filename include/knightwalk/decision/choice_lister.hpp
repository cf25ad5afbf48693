// Asks a model for the choices and moves of one state at a time, and adds them to a decision_process.
#pragma once

#include <knightwalk/decision/choice_model.hpp>
#include <knightwalk/decision/decision_process.hpp>
#include <knightwalk/question/labels.hpp>

namespace knightwalk::detail {

/// Takes the place of a function of the state, where the rewards are those of the model's moves.
struct rewards_of_moves {};

/// A move_sink works out rewards only for a receiver that has this member.
struct taking_rewards {
    const ratio* reward = nullptr;
};

struct taking_no_rewards {};

/// `Label` says where the values or rewards come from: it is `no_labels`, `rewards_of_moves` or a `valuing`.
/// `Search` has number_of(state), state_of(number), name_of(number), and keep(choice, action), which stores
/// an action. The lister refers to all that it is given.
template <class Model, class Label, class Process, class Search>
class choice_lister
    : public std::conditional_t<std::same_as<Label, rewards_of_moves>, taking_rewards, taking_no_rewards> {
    using state = typename Model::state;
    using action = typename Model::action;
    static constexpr bool pays_moves = std::same_as<Label, rewards_of_moves>,
                          values_states = !pays_moves && !std::same_as<Label, no_labels>;

public:
    constexpr choice_lister(const aimed<Model>& subject, const Label& label, Process& process, Search& search)
        : subject_(subject), label_(label), process_(process), search_(search) {}

    /// Adds the state that has the next number. It gets no choices if it `is_too_far` for them to matter.
    constexpr void add_next_state(bool is_too_far) {
        const u32 number = begin_state();
        if (number >= first_model_state) {
            // A copy, since the table of states may grow while the model reads it.
            const state from = search_.state_of(number);
            process_.is_goal[number] = detail::is_goal_of(subject_.inner, from);
            const bool has_choices = !process_.is_goal[number] && !is_too_far;
            if constexpr (values_states) {
                if (process_.asked == verb::mean)
                    process_.values[number] = process_.words_for(label_.value_at(search_, number), 1);
                else if (has_choices)
                    paid_ = label_.value_at(search_, number);
            }
            if (has_choices)
                add_choices(from, number);
        }
        end_state();
    }

    /// Refuses a total whose rewards are all missing or on goals, which is likely to be a slip. Call it only
    /// after a search that has listed every state.
    constexpr void require_rewards_that_count() const {
        if (process_.has_met_reward || !process_.has_rewards() || process_.choices == 0)
            return;
        for (u32 number = first_model_state; number != process_.size; ++number) {
            if constexpr (pays_moves) {
                if (process_.has_actions[number])
                    total_needs_a_reward_on_some_move_or_a_reward_function();
            } else if constexpr (values_states) {
                if (process_.is_goal[number] && !label_.value_at(search_, number).numerator.is_zero())
                    reward_must_not_be_only_on_goals(search_.name_of(number));
            }
        }
    }

    /// Adds a state whose one move draws one of `starts` by its weight, and has no reward.
    constexpr void add_drawing_state(const buffer<u32>& starts, const buffer<bigint>& weights) {
        begin_state();
        process_.maximizes[process_.size] = subject_.maximizes;
        weights_.clear();
        for (size_t index = 0; index != starts.size(); ++index)
            add_target(starts[index]), weights_.add(ratio{weights[index]});
        store_weights();
        ++process_.choices;
        end_state();
    }

private:
    friend class move_sink<acting<Model>, choice_lister>;

    /// Makes room for the next state, and returns its number.
    constexpr u32 begin_state() {
        make_room_in_each(process_.size + 1, process_.first_choice, process_.moves.first, process_.is_goal,
                          process_.maximizes, process_.has_actions);
        if (process_.asked == verb::mean)
            make_room(process_.values, process_.size), process_.values[process_.size] = zero_in_words;
        return process_.size;
    }

    constexpr void end_state() {
        process_.first_choice[++process_.size] = process_.choices;
        process_.moves.first[process_.size] = process_.entries;
    }

    constexpr void add_choices(const state& from, u32 number) {
        detail::for_each_choice(subject_.inner, from, [&](const action& offered) {
            search_.keep(process_.choices, offered), add_choice(from, &offered);
        });
        process_.maximizes[number] = subject_.maximizes;
        process_.has_actions[number] = process_.choices != process_.first_choice[number];
        if (!process_.has_actions[number])
            add_choice(from, nullptr);
        else if constexpr (has_opponent<Model>)
            if (subject_.inner.is_opponents_turn(from))
                process_.maximizes[number] = !subject_.maximizes, process_.is_game = true;
    }

    /// `taken` is null where nothing is offered. A choice that has no move stays put.
    constexpr void add_choice(const state& from, const action* taken) {
        const acting<Model> plain(subject_.inner, taken);
        move_sink<acting<Model>, choice_lister> to(plain, from, *this);
        const u32 begin = process_.entries;
        weights_.clear();
        plain.moves(from, to);
        detail::require_chances_to_total_1(plain, from, weights_);
        if (process_.entries == begin)
            add_target(process_.size), weights_.add(1, 1);
        [[maybe_unused]] const u64 divided_by = store_weights();
        const u32 choice = process_.choices++;
        if (process_.asked == verb::duration) {
            process_.rewards[choice].numerator = process_.totals[choice], process_.amount_bits = 1;
        } else if constexpr (pays_moves) {
            if (!paid_.numerator.is_zero()) {
                set_reward(choice,
                           {paid_.numerator * weights_.denominator(), paid_.denominator * divided_by});
                paid_ = {};
            }
        } else if constexpr (values_states) {
            if (!paid_.numerator.is_zero()) {
                set_reward(choice,
                           {paid_.numerator * process_.whole(process_.totals[choice]), paid_.denominator});
                process_.has_met_reward = true;
            }
        }
    }

    constexpr void set_reward(u32 choice, const ratio& sum) {
        process_.rewards[choice] = process_.words_for(sum, process_.whole(process_.totals[choice]).bits());
    }

    /// Stores the weights and the total of the next choice. Returns the common factor by which the weights
    /// were divided.
    constexpr u64 store_weights() {
        const u32 choice = process_.choices;
        make_room_in_each(choice + 1, process_.first_move, process_.totals);
        if (process_.has_rewards())
            make_room(process_.rewards, choice), process_.rewards[choice] = zero_in_words;
        process_.first_move[choice + 1] = process_.entries;
        u32 entry = process_.first_move[choice];
        u128 total = 0;
        u64 common = 0;
        for (const u64 word : weights_.words())
            total += word, common = word == 1 || common == 1 ? 1 : gcd(common, word);
        if (!weights_.is_long() && total < first_long_word) {
            for (const u64 word : weights_.words())
                process_.moves.weights[entry++] = common == 1 ? word : word / common;
            const u64 reduced = common == 1 ? static_cast<u64>(total) : static_cast<u64>(total) / common;
            if ((process_.totals[choice] = reduced) >> smaller<i64>(process_.total_bits, 63) != 0)
                process_.total_bits = bit_length(reduced);
            return common;
        }
        bigint whole_total;
        for (const bigint& each : weights_.numerators(weights_.denominator()))
            whole_total += each, process_.moves.weights[entry++] = process_.word_for(each);
        process_.totals[choice] = process_.word_for(whole_total);
        process_.total_bits = larger(process_.total_bits, whole_total.bits());
        return 1;
    }

    constexpr void add_target(u32 target) {
        if constexpr (requires { process_.moves.columns.size(); })
            make_room_in_each(process_.entries, process_.moves.columns, process_.moves.weights);
        process_.moves.columns[process_.entries++] = target;
    }

    // These two are what a move_sink calls.

    constexpr void add_move(const state& next, const auto&... weight) {
        add_target(search_.number_of(next)), weights_.add(weight...);
        if constexpr (pays_moves)
            pay({weight...});
    }

    constexpr void add_loss(const ratio& weight) {
        add_target(lost), weights_.add(weight);
        if constexpr (pays_moves)
            pay(weight);
    }

    /// Adds the latest move's weight times its reward to paid_.
    constexpr void pay(const ratio& weight) {
        const ratio* const given = this->reward;
        process_.has_met_reward = process_.has_met_reward || given != nullptr;
        if (given != nullptr && !given->numerator.is_zero())
            detail::add_to(paid_,
                           {weight.numerator * given->numerator, weight.denominator * given->denominator});
    }

    const aimed<Model>& subject_;
    const Label& label_;
    Process& process_;
    Search& search_;
    /// The weights of the choice that is being listed.
    whole_weights weights_;
    /// The sum of weight times reward over its moves so far, or else the reward of the state.
    ratio paid_;
};

} // namespace knightwalk::detail
