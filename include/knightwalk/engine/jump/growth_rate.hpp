#pragma once

#include <knightwalk/arithmetic/interval.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail {

/// Whether f(x + shift) has no negative coefficient and the root 0. `f` has its highest power first.
inline bool is_largest_root(buffer<bigint> f, u64 shift) {
    for (size_t end = f.size(); end > 1; --end) {
        for (size_t i = 1; i < end; ++i)
            f[i].add_product(f[i - 1], shift);
        if (f[end - 1].is_negative() || (end == f.size() && !f[end - 1].is_zero()))
            return false;
    }
    return true;
}

/// Bounds on the growth rate of terms that are not negative, given their shortest recurrence, whose last
/// coefficient is not 0, and a number above the rate. An integer rate is found exactly.
///
/// The rate is a root of the recurrence's polynomial f, and no root is larger in magnitude (Pringsheim). So
/// above the rate, f'/f is a sum of `order` terms with positive real parts, of which the rate's own is the
/// largest: Newton's step f/f' does not overshoot, and `order` such steps would.
inline interval growth_rate(const buffer<bigint>& f, const bigint& ceiling, i64 precision, job& work) {
    const size_t order = f.size() - 1;
    if (order == 0)
        return exactly(0);
    constexpr double usual_steps = 20, per_coefficient = 200;
    const double longest_limbs = real(order) * (real(precision) / 64 + 2);
    work.plan({usual_steps * longest_limbs * longest_limbs});
    // Far from the root a few bits of x will do, and the values of f are `order` times as long as x.
    for (interval x{0, ceiling << 64, -64};;) {
        const i64 scale = -x.exponent.clamped(max_i64);
        bigint value = 1;
        bigint slope = 0;
        for (size_t i = 1; i <= order; ++i) {
            slope = slope * x.high + value;
            value = value * x.high + (f[i] << scale * static_cast<i64>(i));
        }
        work.spend(real(order) * (per_coefficient + real(value.size()) * real(x.high.size())));
        if (value.is_zero())
            return {x.high, x.high, x.exponent};
        const bigint step = value / slope;
        x = {larger<bigint>(x.high - (step + 1) * order, 0), x.high - step, x.exponent};
        if (is_narrow(x, precision)) {
            const bigint whole = x.high >> scale;
            return whole << scale >= x.low && is_largest_root(f, whole.limb(0)) ? exactly(whole) : x;
        }
        // Once a step is this short, x needs more bits for the next one to double the bits that are right.
        constexpr i64 least_step_bits = 24;
        if (step.bits() < least_step_bits)
            x = rescaled(x, -smaller(2 * scale, scale + precision));
    }
}

} // namespace knightwalk::detail
