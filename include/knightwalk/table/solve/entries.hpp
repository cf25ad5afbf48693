// The entries of a table of the whole walk.
#pragma once

#include <knightwalk/number/maybe_infinite.hpp>
#include <knightwalk/table/refusals.hpp>
#include <knightwalk/table/solve/totals.hpp>
#include <knightwalk/table/table.hpp>

namespace knightwalk::detail {

/// Bounds on a difference, which also have larger_part(state) and is_negative(state).
template <class Answers>
concept signed_answers = Answers::is_signed;

/// The phase that rounds answers by their bounds, and lists the states for which those round apart.
template <class Answers, class Entry, u32 States>
struct bounds_rounding {
    word_of<Entry> words[States]{};
    bool is_in_doubt[States]{};
    bool has_doubts = false;
    bool has_overflow = false;
    u32 state = lost;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_state = signed_answers<Answers> ? 125 : 25;
        constexpr entry_format format = entry_format_of<Entry>;
        constexpr int digits = packed_floats::digits,
                      smallest_step = packed_floats::unit_exponent + format.least_exponent;
        constexpr u128 usual_error = (Answers::roundings() + 1) << (digits - packed_floats::accurate_bits);
        constexpr u128 infinite = u128{2 * format.greatest_exponent - 1} << (format.digits - 1);
        for (; left > 0 && state != States; left -= per_state, ++state) {
            const u128 value = Answers::at(state);
            u128 error = usual_error;
            if constexpr (signed_answers<Answers>) {
                // If more bits cancel, the error could reach a quarter of a step, and nothing is known.
                constexpr int most_cancelled =
                    digits - format.digits - 3 - bit_length(static_cast<u64>(usual_error));
                const u128 part = Answers::larger_part(state);
                const int cancelled =
                    packed_floats::exponent_of(part) - packed_floats::exponent_of(value) + 1;
                if (part != 0 && cancelled > most_cancelled) {
                    is_in_doubt[state] = has_doubts = true;
                    continue;
                }
                error = error << cancelled;
            }
            // The significand has `below_step` bits below the type's smallest step, and loses `dropped` bits.
            const int below_step = smallest_step - static_cast<int>(static_cast<u64>(value >> digits)),
                      dropped = format.is_fixed || below_step > digits - format.digits
                                    ? below_step
                                    : digits - format.digits;
            if (dropped > digits + 1) {
                words[state] = 0;
                continue;
            }
            const u128 significand = value & packed_floats::significand_mask, half = u128{1} << (dropped - 1),
                       raised =
                           (format.is_fixed ? significand - (significand >> format.digits) : significand) +
                           half,
                       word = (raised >> dropped) +
                              (u128{static_cast<u64>(dropped - below_step)} << (format.digits - 1));
            words[state] = static_cast<word_of<Entry>>(static_cast<u64>(word));
            if constexpr (signed_answers<Answers>)
                if (Answers::is_negative(state))
                    words[state] = with_sign(words[state]);
            if (((raised + error) & (half + half - 1)) <= error + error)
                is_in_doubt[state] = has_doubts = true;
            if (!format.is_fixed && word >= infinite)
                has_overflow = true;
        }
        return left;
    }

    static constexpr auto verdict() {
        return std::conditional_t<result_of<bounds_rounding>.has_overflow, outgrown<Entry>, accepted>{};
    }
};

/// The states that a bounds_rounding has left in doubt.
template <class Rounding>
struct doubts_of {
    static constexpr bool has(u32 state) {
        return state < std::extent_v<decltype(Rounding::is_in_doubt)> &&
               result_of<Rounding>.is_in_doubt[state];
    }
};

/// A choice of the states that have entries: how many, and the number of each. This choice has the states
/// from `First` on.
template <class Chain, u32 First>
struct states_from {
    static constexpr size_t count = graph_of<Chain>.proper_size() - First;

    static constexpr u32 number(size_t index) { return First + static_cast<u32>(index); }
};

/// The stage that makes the entries for the `Chosen` states of `Chain`, which has no long row and whose
/// components have been found.
template <class Entry, verb Asked, class Chain, class Values, class Chosen>
class whole_walk_entries {
    static constexpr bool is_exact = std::same_as<Entry, exact>;
    static constexpr bool is_finite = Asked == verb::reach_ever || Asked == verb::stationary ||
                                      Asked == verb::outcomes || Asked == verb::mean;

    template <class Way>
    using answers_by = answers_to<Asked == verb::mean ? verb::total_ever : Asked, Chain, Way, Values>;
    using bounds = answers_by<by_bounds>;
    using rounding = bounds_rounding<bounds, Entry, graph_of<Chain>.proper_size()>;
    using needed = reaching<Chain, doubts_of<rounding>>;
    using exact_answers = answers_by<std::conditional_t<is_exact, by_lifting, by_lifting_within<needed>>>;

    template <class Number>
    using value_of = std::conditional_t<is_finite, Number, maybe_infinite<Number>>;

    /// The phase that makes exact entries.
    struct exact_making {
        using number = fraction<64 * exact_answers::longest()>;

        block<value_of<number>, Chosen::count> entries;
        size_t index = 0;

        constexpr i64 resume(i64 left) {
            constexpr i64 per_entry = 250 + 2 * sizeof(number);
            for (; left > 0 && index != Chosen::count; left -= per_entry, ++index) {
                const u32 state = Chosen::number(index);
                const ratio value = exact_answers::at(state);
                entries.items[index] =
                    entry_of<exact_answers>(state, number{from_parts{}, value.numerator, value.denominator});
            }
            return left;
        }
    };

    /// The phase that makes rounded entries, those in doubt from their exact values, and checks each against
    /// its bounds.
    struct rounded_making {
        static constexpr const rounding& rounded = result_of<rounding>;

        block<value_of<Entry>, Chosen::count> entries;
        table_fault fault = table_fault::none;
        size_t index = 0;

        constexpr i64 resume(i64 left) {
            constexpr i64 per_entry = signed_answers<bounds> ? 130 : 55;
            for (; left > 0 && index != Chosen::count; left -= per_entry, ++index) {
                const u32 state = Chosen::number(index);
                word_of<Entry> word = rounded.words[state];
                if constexpr (rounded.has_doubts)
                    if (rounded.is_in_doubt[state]) {
                        word = word_for<Entry>(exact_answers::at(state));
                        left -= work_of_word_for(exact_answers::longest());
                    }
                entries.items[index] = entry_of<bounds>(state, std::bit_cast<Entry>(word));
                if constexpr (signed_answers<bounds>) {
                    // The bounds of a difference that is in doubt say nothing.
                    if (rounded.is_in_doubt[state])
                        continue;
                    if (bounds::is_negative(state) && word != 0)
                        word ^= sign_bit<word_of<Entry>>;
                }
                if (!is_nearest<entry_format_of<Entry>>(word, bounds::at(state)))
                    fault = table_fault::wrong_entry;
            }
            return left;
        }

        static constexpr auto verdict() { return assert_sound<result_of<rounded_making>.fault>(); }
    };

    struct doubts_settled {
        static constexpr auto verdict() {
            constexpr bool has_doubts = result_of<rounding>.has_doubts;
            return run_stages<phase_if<has_doubts, needed>, phase_if<has_doubts, exact_answers>>();
        }
    };

    template <class Answers, class Number>
    static constexpr value_of<Number> entry_of(u32 state, const Number& number) {
        if constexpr (!is_finite)
            if (Answers::is_infinite(state))
                return infinity;
        return value_of<Number>(number);
    }

public:
    static constexpr auto verdict() {
        if constexpr (is_exact)
            return run_stages<exact_answers, exact_making>();
        else
            return run_stages<bounds, rounding, doubts_settled, rounded_making>();
    }

    static constexpr const auto& all() {
        return result_of<std::conditional_t<is_exact, exact_making, rounded_making>>.entries;
    }
};

} // namespace knightwalk::detail
