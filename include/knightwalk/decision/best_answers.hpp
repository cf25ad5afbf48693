// From a decision process to its best values, in the form of the caller's numbers. These are the entry
// points.
//
// A rounded value comes from bounds in words if it can, then from longer bounds, and last from the exact
// value. A residue always comes from the exact value, since residues have no order. Nothing on that way
// depends on the machine, and a table goes the same way, so near ties between actions always fall alike.
#pragma once

#include <knightwalk/decision/backward_induction.hpp>
#include <knightwalk/decision/bounded_optimum.hpp>
#include <knightwalk/decision/exact_optimum.hpp>

namespace knightwalk::detail {

/// What an entry point is asked. It refers to the process and to `within`.
struct best_request {
    const decision_process<>& process;
    number_form numbers;
    series moves;
    /// A state, or all_states.
    u32 wanted = all_states;
    /// For one start, the states with numbers below within[k] are those that k moves can reach.
    const buffer<u32>& within;
    /// Whether the last state draws a random start, which takes no move.
    bool is_drawn = false;

    [[nodiscard]] constexpr u32 first_wanted() const { return wanted == all_states ? lost : wanted; }
    [[nodiscard]] constexpr u32 end_of_wanted() const {
        return wanted == all_states ? process.size : wanted + 1;
    }
};

/// Takes an entry point's answers, so that the entry point need not know the caller's types.
template <form Form>
class best_receiver {
public:
    /// An answer may be given again, with a choice that takes the place of the first. A sum that no strategy
    /// surely ends `has_no_limit`.
    virtual void take(i64 moves, u32 state, const answer<Form>& found, u32 choice) = 0;

protected:
    ~best_receiver() = default;
};

/// What is left to do after an attempt with bounds. For several answers, it is the largest of theirs.
enum class attempt_result { nothing_left, needs_exact_values, needs_more_bits };

/// Whether exact values of `bits` for `states` cost so little that longer bounds are not tried first. A table
/// has no longer bounds, so it is refused if its words leave any other values in doubt.
constexpr bool are_exact_values_cheap(double states, double bits) {
    constexpr double most_bits = 4096, most_bits_in_all = 1 << 21;
    return bits <= most_bits && states * bits <= most_bits_in_all;
}

/// The same for the whole walk, where each of the `needed` states can lengthen them by one total.
constexpr bool are_exact_values_cheap(const auto& process, const state_set& needed) {
    u32 states = 0;
    for (u32 state = first_model_state; state != process.size; ++state)
        states += needed[state];
    return are_exact_values_cheap(real(states), real(states) * real(process.total_bits));
}

/// What both entry points share. It refers to all that it is given.
template <form Form>
class best_answering {
protected:
    /// Longer bounds begin with this many bits more than a format needs, and then grow by this factor.
    static constexpr i64 spare_bits = 128, widening = 4;

    constexpr best_answering(const best_request& request, best_receiver<Form>& receiver, job& work)
        : request_(request), process_(request.process), target_(request.numbers.target), receiver_(receiver),
          work_(work) {}

    /// `steps` counts statements on words, each of which takes about a nanosecond.
    template <class Number>
    static constexpr cost cost_of(double steps, double bits) {
        constexpr double per_long_number = 6, per_limb = 0.5, calls_per_statement = 2;
        const double each = is_in_words<Number> ? 1 : per_long_number + per_limb * bits / 64;
        return {.operations = steps * each, .statements = steps * each * calls_per_statement};
    }

    /// Gives the value between two bounds, or says why it cannot.
    template <class Number>
    constexpr attempt_result give_rounded(i64 moves, u32 state, u32 choice, const Number& low,
                                          const Number& high, i64 precision) {
        if constexpr (is_in_words<Number>) {
            if (target_.radix == format::kind::decimal)
                return give_rounded(moves, state, choice, as_bigint(low), as_bigint(high), precision);
            if (!rounds_in_words(target_, precision))
                return attempt_result::needs_more_bits;
        } else {
            work_.spend(answer_cost::rounding(target_));
        }
        const signed_rounded<Number> found = round_between(low, high, precision, target_);
        if (found.is_in_doubt)
            return as_bigint(high - low).bits() + target_.needed().bits < as_bigint(high).bits()
                       ? attempt_result::needs_exact_values
                       : attempt_result::needs_more_bits;
        receiver_.take(moves, state,
                       {{as_bigint(found.size.significand), found.size.exponent}, false, found.is_negative},
                       choice);
        return attempt_result::nothing_left;
    }

    /// Gives numerator / denominator. reduce(size) brings size / denominator to lowest terms.
    template <class Reduce>
    constexpr void give_exact(i64 moves, u32 state, u32 choice, const bigint& numerator,
                              const bigint& denominator, [[maybe_unused]] const Reduce& reduce) {
        const double limbs = real(denominator.size());
        work_.spend(answer_cost::delivery(request_.numbers, limbs));
        if constexpr (Form == form::nearest) {
            work_.spend(answer_cost::rounding(target_));
            receiver_.take(
                moves, state,
                {round_exact({size_of(numerator), denominator}, target_), false, numerator.is_negative()},
                choice);
        } else {
            work_.spend(answer_cost::reduction(request_.numbers.math(), limbs));
            ratio value = reduce(size_of(numerator));
            if constexpr (Form == form::exact) {
                work_.hold(real(sizeof(u64) * (value.numerator.size() + value.denominator.size())));
                receiver_.take(moves, state, {std::move(value), false, numerator.is_negative()}, choice);
            } else {
                if (numerator.is_negative())
                    value.numerator = -value.numerator;
                receiver_.take(moves, state, {residue_of(modular(request_.numbers.modulus), value)}, choice);
            }
        }
    }

    const best_request& request_;
    const decision_process<>& process_;
    const format& target_;
    best_receiver<Form>& receiver_;
    job& work_;
};

/// Whether a state's sum is infinite or has no value, and with which sign.
template <form Form, class Process>
constexpr answer<Form> endless_answer(const Process& process, u32 state, u8 its_prospect) {
    if (process.asked == verb::reach_ever || its_prospect == prospect::surely)
        return {};
    if (its_prospect == prospect::unbounded)
        return {{}, true, !process.maximizes[state]};
    return {
        {}, true, false, process.is_game || (process.asked == verb::total_ever && process.maximizes[state])};
}

/// The entry point for `reach` ever, `duration`, and `total` over the whole walk.
template <form Form>
class best_of_whole_walk : best_answering<Form> {
    using base = best_answering<Form>;
    using base::process_, base::request_, base::work_;

public:
    static constexpr void call(const best_request& request, best_receiver<Form>& receiver, job& work) {
        best_of_whole_walk(request, receiver, work).run();
    }

private:
    /// The third is long enough for the smallest double.
    static constexpr int most_long_attempts = 3;

    constexpr best_of_whole_walk(const best_request& request, best_receiver<Form>& receiver, job& work)
        : base(request, receiver, work), parts_(ordered_components::of(request.process)),
          needed_(every_state_of(request.process)) {}

    static constexpr state_set every_state_of(const decision_process<>& process) {
        return states_where(process.size, [](size_t) { return true; });
    }

    constexpr void run() {
        constexpr bool is_rounded = Form == form::nearest;
        if (const i64 precision = precision_in_words(process_, bits_of_a_long_walk); precision != 0)
            attempt<u128>(precision, !is_rounded);
        else if (!is_rounded || are_exact_values_cheap(process_, needed_))
            attempt<bigint>(bits_of_a_guess, true);
        i64 precision = base::spare_bits + this->target_.needed().bits;
        for (int count = 0; count != most_long_attempts && left_ == attempt_result::needs_more_bits &&
                            !are_exact_values_cheap(process_, needed_);
             ++count, precision *= base::widening)
            attempt<bigint>(precision, false);
        if (left_ != attempt_result::nothing_left)
            solve_exactly();
    }

    /// Gives every answer that bounds of this precision settle.
    template <class Number>
    constexpr void attempt(i64 precision, bool only_guesses) {
        bounded_optimum<Number> found;
        found.start(process_, precision, only_guesses);
        while (found.finished != parts_.count)
            work_.spend(base::template cost_of<Number>(real(found.step(process_, parts_)), real(precision)));
        record_ = std::move(found.record);
        // Words may have failed only because they overflowed.
        const attempt_result if_unproven = is_in_words<Number> && !only_guesses
                                               ? attempt_result::needs_more_bits
                                               : attempt_result::needs_exact_values;
        state_set is_in_doubt(process_.size);
        left_ = attempt_result::nothing_left;
        for (u32 state = request_.first_wanted(); state != request_.end_of_wanted(); ++state) {
            if (give_if_endless(state))
                continue;
            attempt_result own = if_unproven;
            if constexpr (Form == form::nearest)
                if (found.is_proven)
                    own = this->give_rounded(0, state, record_.chosen[state], found.bounds[low_bound][state],
                                             found.bounds[high_bound][state], precision);
            is_in_doubt[state] = own != attempt_result::nothing_left ? 1 : 0;
            left_ = larger(left_, own);
        }
        if (!found.is_proven)
            needed_ = every_state_of(process_);
        else if (left_ != attempt_result::nothing_left)
            needed_ = reachable(ordered_components::links_of(process_), std::move(is_in_doubt));
    }

    /// Returns whether the state's sum is infinite or has no value.
    constexpr bool give_if_endless(u32 state) {
        const answer<Form> found = endless_answer<Form>(process_, state, record_.prospects[state]);
        if (found.is_infinite)
            this->receiver_.take(0, state, found, record_.chosen[state]);
        return found.is_infinite;
    }

    constexpr void solve_exactly() {
        const backend& math = request_.numbers.math();
        exact_optimum best(process_, parts_, std::move(record_), needed_, math, work_);
        record_ = std::move(best.record);
        for (u32 state = request_.first_wanted(); state != request_.end_of_wanted(); ++state)
            if (needed_[state] != 0 && !give_if_endless(state))
                this->give_exact(0, state, record_.chosen[state], best.values[state], best.unit,
                                 [&](const bigint& size) { return lowest_terms({size, best.unit}, math); });
    }

    ordered_components parts_;
    strategy_record<> record_;
    attempt_result left_ = attempt_result::needs_more_bits;
    /// The states in doubt, and all that they lead to. Only those need exact values.
    state_set needed_;
};

/// The entry point for the questions about a number of moves.
template <form Form>
class best_by_moves : best_answering<Form> {
    using base = best_answering<Form>;
    using base::process_, base::request_, base::work_;

public:
    static constexpr void call(const best_request& request, best_receiver<Form>& receiver, job& work) {
        best_by_moves(request, receiver, work).run();
    }

private:
    constexpr best_by_moves(const best_request& request, best_receiver<Form>& receiver, job& work)
        : base(request, receiver, work) {}

    constexpr void run() {
        i64 last = request_.moves.last;
        if constexpr (Form == form::nearest) {
            attempt_result left = attempt_result::needs_more_bits;
            if (const i64 precision = precision_in_words(process_, bit_length(static_cast<u64>(last)));
                precision != 0)
                left = attempt<u128>(precision, last);
            for (i64 precision = base::spare_bits + this->target_.needed().bits;
                 left == attempt_result::needs_more_bits && real(precision) < exact_bits(last) &&
                 !are_exact_values_cheap(real(process_.size), exact_bits(last));
                 precision *= base::widening)
                left = attempt<bigint>(precision, last);
            if (left == attempt_result::nothing_left)
                return;
        }
        const double bits = exact_bits(last), bytes_of_a_layer = real(process_.size) * bits / 8;
        work_.require(cost_of_layers<bigint>(real(last), bits) + cost{.bytes = 2 * bytes_of_a_layer});
        const backend& math = request_.numbers.math();
        const bigint primes = denominators_->of_amounts * denominators_->of_weights;
        const bigint unit =
            denominators_->of_amounts *
            power(denominators_->of_weights, static_cast<u64>(last) + (request_.is_drawn ? 1 : 0), math);
        step_through(unit, true, last, [&](i64 moves, u32 state, u32 choice, const auto& layer) {
            this->give_exact(moves, state, choice, layer[low_bound][state], unit,
                             [&](const bigint& size) { return lowest_terms(size, unit, primes, math); });
        });
    }

    /// The length of the exact values after `moves`.
    constexpr double exact_bits(i64 moves) {
        if (!denominators_) {
            exact_denominators found;
            for (u32 state = 0; state != process_.size; ++state) {
                found.include(process_, state);
                work_.spend(real(found.of_weights.size()) * price::limb);
            }
            denominators_ = std::move(found);
        }
        return denominators_->bits_after(moves);
    }

    /// Sets `last_in_doubt` to the most moves for which it has given no answer.
    template <class Number>
    constexpr attempt_result attempt(i64 precision, i64& last_in_doubt) {
        attempt_result left = attempt_result::nothing_left;
        step_through(shifted<Number>(1, precision), false, request_.moves.last,
                     [&](i64 moves, u32 state, u32 choice, const auto& layer) {
                         const attempt_result own =
                             this->give_rounded(moves, state, choice, layer[low_bound][state],
                                                layer[high_bound][state], precision);
                         if (own != attempt_result::nothing_left)
                             last_in_doubt = moves;
                         left = larger(left, own);
                     });
        return left;
    }

    template <class Number>
    [[nodiscard]] constexpr cost cost_of_layers(double layers, double bits) const {
        constexpr double per_choice = 30, per_move = 3;
        return base::template cost_of<Number>(
            layers * (per_choice * process_.choices + per_move * process_.entries + 1), bits);
    }

    /// Calls give(moves, state, choice, layer) for each wanted answer up to `last` moves. Once a layer is
    /// like the one before, so are all the rest. So a long request is refused only once that has not
    /// happened in `trial` layers.
    template <class Number, class Give>
    constexpr void step_through(const Number& unit, bool is_exact, i64 last, const Give& give) {
        backward_induction<Number> layers;
        layers.start(process_, unit, is_exact);
        for (u32 state = 0; state != process_.size; ++state)
            layers.begin(process_, state);
        const u32 states = process_.size - (request_.is_drawn ? 1 : 0);
        const cost each = cost_of_layers<Number>(1, real(as_bigint(unit).bits()));
        const auto trial = static_cast<i64>(trial_operations / each.operations);
        bool is_steady = false;
        for (i64 moves = 0;; ++moves) {
            if (is_steady)
                moves = larger(moves, request_.moves.first);
            const auto own = static_cast<size_t>(moves % 2);
            if (moves != 0 && !is_steady) {
                if (moves == trial + 1)
                    work_.plan({.operations = real(last - moves) * each.operations});
                const auto distance = static_cast<u64>(last - moves);
                const u32 active = distance < request_.within.size()
                                       ? request_.within[static_cast<size_t>(distance)]
                                       : states;
                work_.spend(real(active) / real(states) * each);
                layers.has_changed = false;
                for (u32 state = first_model_state; state < active; ++state)
                    layers.step(process_, state, 1 - own, own);
                is_steady = !layers.has_changed;
            }
            if (moves >= request_.moves.first) {
                if (request_.is_drawn)
                    layers.step(process_, states, own, own);
                for (u32 state = request_.first_wanted(); state != request_.end_of_wanted(); ++state)
                    give(moves, state, layers.chosen[state], layers.bounds[own]);
            }
            if (moves == last)
                return;
        }
    }

    maybe<exact_denominators> denominators_;
};

} // namespace knightwalk::detail
