// What it costs to turn the engines' results into answers. cost.hpp gives the units.
#pragma once

#include <knightwalk/answer/problem.hpp>
#include <knightwalk/number/rounding.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail::answer_cost {

/// One exact answer from a count and a power of the denominator, each of `limbs` limbs.
constexpr cost fraction_from_count(double limbs) {
    constexpr double per_answer = 400, per_limb = 40;
    return {per_answer + per_limb * limbs, 2 * sizeof(u64) * limbs};
}

/// Rounding both bounds of one value.
constexpr double rounding(const format& target) {
    constexpr double per_value = 1800, per_pair_of_limbs = 4;
    constexpr double decimal_over_binary = 3; // powers of ten take products where powers of two take shifts
    const double limbs = real(target.needed().bits) / 64;
    return (per_value + per_pair_of_limbs * limbs * limbs) *
           (target.radix == format::kind::decimal ? decimal_over_binary : 1);
}

/// The operations that it takes to hand one value to the caller, and to write it as text as often as the
/// caller will. An exact value has two integers of `limbs` limbs.
constexpr double delivery(const number_form& numbers, double limbs) {
    constexpr double per_value = 20;
    return per_value +
           (numbers.times_printed == 0 ? 0 : numbers.times_printed * numbers.math().gcd_cost(limbs));
}

/// What is spent on a problem's exact answers after its cursor has given them, if each has two integers of
/// `limbs` limbs: bringing the differences that they go into to lowest terms, and printing them.
constexpr cost after_the_cursor(const problem& posed, double limbs) {
    constexpr double bytes_per_printed_limb = 200; // 19 digits of each integer, in several copies
    const number_form& numbers = posed.numbers;
    const double count = posed.range.count(posed.graph.size());
    const cost reducing{numbers.is_reduced_again ? count * numbers.math().gcd_cost(2 * limbs) : 0};
    if (numbers.times_printed == 0 || numbers.takes != form::exact)
        return reducing;
    // A state's answer is written once for each of the model's states that it stands for.
    size_t unfolded = 0;
    for (const u32 multiplicity : posed.graph.multiplicities)
        unfolded += multiplicity;
    return reducing +
           cost{posed.range.count(unfolded) * delivery(numbers, limbs), bytes_per_printed_limb * limbs};
}

/// About what `steps` exact steps take on a chain with `moves` moves.
constexpr cost exact_steps(double moves, double steps) {
    constexpr double per_move_and_pair_of_steps = 0.01;
    return {per_move_and_pair_of_steps * moves * steps * steps};
}

} // namespace knightwalk::detail::answer_cost
