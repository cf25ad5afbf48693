// From a decision process to its best values, in the form of the caller's numbers. This is what the
// two entry points share.
//
// A rounded value comes from bounds in words if it can, then from longer bounds, and last from the exact
// value. A residue always comes from the exact value, since residues have no order. No step depends on the
// machine, and a table takes the same steps, so near ties between actions always fall alike.
#pragma once

#include <knightwalk/answer/solve_cursor.hpp>
#include <knightwalk/decision/scaled_numbers.hpp>

namespace knightwalk::detail {

/// What best_by_moves or best_of_whole_walk is asked. A request refers to the process and to `within`.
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

/// What is left to do after an attempt with bounds. For several answers, the largest of their results counts.
enum class attempt_result { nothing_left, needs_exact_values, needs_more_bits };

/// Whether exact values of `bits` for `states` cost so little that longer bounds are not tried first. A table
/// has no longer bounds, so it is refused if 128 bits leave a doubt and the exact values are not cheap.
constexpr bool are_exact_values_cheap(double states, double bits) {
    constexpr double most_bits = 4096, most_bits_in_all = 1 << 21;
    return bits <= most_bits && states * bits <= most_bits_in_all;
}

/// The same for the whole walk, where each of the `needed` states can lengthen the exact values by the bits
/// of one total weight.
constexpr bool are_exact_values_cheap(const auto& process, const state_set& needed) {
    u32 states = 0;
    for (u32 state = first_model_state; state != process.size; ++state)
        states += needed[state];
    return are_exact_values_cheap(real(states), real(states) * real(process.total_bits));
}

/// The base of both entry points, which hands answers to the receiver. It refers to its constructor's
/// arguments.
template <form Form>
class best_answering {
protected:
    /// Longer bounds begin with this many bits more than a format needs, and then grow by this factor.
    static constexpr i64 spare_bits = 128, widening = 4;

    constexpr best_answering(const best_request& request, best_receiver<Form>& receiver, job& work)
        : request_(request), process_(request.process), target_(request.numbers.target), receiver_(receiver),
          work_(work) {}

    /// `steps` counts statements on words. Each takes about a nanosecond, and its calls double it for a
    /// compiler.
    template <class Number>
    static constexpr cost cost_of(double steps, double bits) {
        constexpr double per_long_number = 6, per_limb = 0.5;
        const double each = is_in_words<Number> ? 1 : per_long_number + per_limb * bits / 64;
        return {steps * each * (std::is_constant_evaluated() ? 2 : 1)};
    }

    /// Rounds the value that lies from low / 2^precision to high / 2^precision, and gives it to the receiver.
    /// If the bounds round apart, returns what to try next.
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
            work_.spend(request_.numbers.math().gcd_cost(limbs));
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

} // namespace knightwalk::detail
