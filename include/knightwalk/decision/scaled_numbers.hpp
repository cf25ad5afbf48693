// The solvers' values are whole multiples of a small step, and `unit` steps make 1. Their `Number` is a
// bigint, or a u128 in two's complement, which is far quicker and needs no heap.
#pragma once

#include <knightwalk/arithmetic/signed_words.hpp>
#include <knightwalk/decision/decision_process.hpp>
#include <knightwalk/number/rounding.hpp>

namespace knightwalk::detail {

template <class Number>
using weight_type = std::conditional_t<is_in_words<Number>, u64, bigint>;

/// The indices of a value's two bounds.
inline constexpr size_t low_bound = 0, high_bound = 1;

/// In words, a value times a total stays below 2 to this power, so that a few such products can be added.
inline constexpr i64 bits_of_a_product = 125;

template <class Number, class Process>
constexpr weight_type<Number> weight_from([[maybe_unused]] const Process& process, u64 word) {
    if constexpr (is_in_words<Number>)
        return word;
    else
        return process.whole(word);
}

/// The quotient, rounded down for the side `low_bound`, and up for `high_bound`.
template <class Number>
constexpr Number quotient_on(size_t side, const Number& dividend, const weight_type<Number>& divisor) {
    if (divisor == 1)
        return dividend;
    const bool is_negative = is_below_zero(dividend);
    Number size = size_of(dividend);
    if (is_negative == (side == low_bound))
        size += divisor - 1;
    if (is_negative)
        return Number{} - size / divisor;
    return size / divisor;
}

/// A bound on a value or a reward, in steps.
template <class Number, class Process>
constexpr Number in_steps(size_t side, const Process& process, const fraction_in_words& amount,
                          const Number& unit) {
    Number product = unit * weight_from<Number>(process, amount.numerator);
    if (amount.is_negative)
        product = Number{} - product;
    return quotient_on(side, product, weight_from<Number>(process, amount.denominator));
}

/// `sum`, plus weight times value over the moves of a choice.
template <class Number, class Process, class Values>
constexpr Number weighted_sum(const Process& process, u32 choice, const Values& values, Number sum) {
    for (u32 at = process.first_move[choice], end = process.first_move[choice + 1]; at != end; ++at)
        if constexpr (is_in_words<Number>)
            sum += values[process.moves.columns[at]] * process.moves.weights[at];
        else if (const u64 word = process.moves.weights[at]; word < first_long_word)
            sum.add_product(values[process.moves.columns[at]], word);
        else
            sum += values[process.moves.columns[at]] * process.whole(word);
    return sum;
}

/// dividend / divisor is below 2 to this power in size. Unless the dividend is 0, the quotient is above a
/// quarter of that.
template <class Number>
constexpr i64 quotient_bits(const Number& dividend, const weight_type<Number>& divisor) {
    if constexpr (is_in_words<Number>)
        return bits_in(dividend) - bit_length(divisor) + 1;
    else
        return dividend.bits() - divisor.bits() + 1;
}

/// dividend / divisor * 2^shift, rounded towards 0. It must fit in the result.
template <class Number>
constexpr i64 short_quotient(const Number& dividend, const weight_type<Number>& divisor, i64 shift) {
    if constexpr (is_in_words<Number>) {
        const u128 size = shift < 0 ? size_of(dividend) >> static_cast<int>(-shift)
                                    : size_of(dividend) << static_cast<int>(shift);
        const auto quotient = static_cast<i64>(static_cast<u64>(divisor == 1 ? size : size / divisor));
        return is_below_zero(dividend) ? -quotient : quotient;
    } else {
        return ((dividend << shift) / divisor).clamped(max_i64);
    }
}

/// value * 2^shift, rounded down.
template <class Number>
constexpr Number shifted(i64 value, i64 shift) {
    if (shift < 0)
        return Number(value >> smaller<i64>(-shift, 63));
    return Number(value) << static_cast<std::conditional_t<is_in_words<Number>, int, i64>>(shift);
}

/// The bits after the point that a process's values can have in a u128, if up to 2^term_bits rewards add up.
/// Returns 0 if too few are left, or if a weight or an amount is longer than a word.
template <class Process>
constexpr i64 precision_in_words(const Process& process, i64 term_bits) {
    constexpr i64 least_of_use = 56; // A double has 53.
    const i64 bits = bits_of_a_product - 1 - process.total_bits - process.amount_bits -
                     (process.has_rewards() ? term_bits : 0);
    return process.long_count != 0 || bits < least_of_use ? 0 : bits;
}

/// size / 2^precision, rounded to a format that rounds_in_words(). For `fixed` the product with the scale is
/// not exact, and errs towards `side`.
template <std::same_as<u128> Number>
constexpr basic_rounded<Number, i64> round_in_words(Number size, i64 precision, const format& target,
                                                    size_t side) {
    const bool is_fixed = target.radix == format::kind::fixed;
    const int digits = static_cast<int>(target.digits);
    if (is_fixed)
        size = size - ((size + (side == low_bound ? (u128{1} << digits) - 1 : 0)) >> digits);
    const i64 bits = bits_in(size), dropped = (is_fixed ? precision : bits) - digits;
    if (size == 0 || dropped > bits)
        return {};
    if (dropped <= 0)
        return {size << static_cast<int>(-dropped), dropped - precision};
    const int shift = static_cast<int>(dropped);
    const u128 kept = (size + ((u128{1} << (shift - 1)) - 1) + (size >> shift & 1)) >> shift;
    if (is_fixed || kept == 0)
        return {kept, 0};
    const int carry = kept >> digits != 0 ? 1 : 0;
    return {kept >> carry, dropped + carry - precision};
}

/// The size of a value, rounded, and its sign.
template <class Number>
struct signed_rounded {
    basic_rounded<Number, std::conditional_t<is_in_words<Number>, i64, bigint>> size{};
    bool is_negative = false;
    /// If so, the rest has no meaning.
    bool is_in_doubt = false;
};

/// Whether round_between() can round numbers in words to the format. No multiple of 2^-precision may be
/// subnormal in the format.
constexpr bool rounds_in_words(const format& target, i64 precision) {
    return target.radix != format::kind::decimal && target.digits < precision &&
           (!target.least_exponent || *target.least_exponent <= 1 - precision - target.digits);
}

/// What every value from low / 2^precision to high / 2^precision rounds to.
template <class Number>
constexpr signed_rounded<Number> round_between(const Number& low, const Number& high, i64 precision,
                                               const format& target) {
    const bool is_negative = is_below_zero(low + high);
    Number least = low, most = high;
    if (is_negative)
        least = Number{} - high, most = Number{} - low;
    // Bounds on both sides of 0 agree only if the farther one rounds to 0.
    if (is_below_zero(least))
        least = Number{};
    if constexpr (is_in_words<Number>) {
        const basic_rounded<u128, i64> size = round_in_words(most, precision, target, high_bound);
        return {size, is_negative, size != round_in_words(least, precision, target, low_bound)};
    } else {
        const maybe<rounded> size = round_bounds({{least, most, -precision}}, target);
        return {size.value_or({}), is_negative, !size};
    }
}

} // namespace knightwalk::detail
