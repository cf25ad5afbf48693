// The recurrence that a problem's counts obey, and their growth rate.
#pragma once

#include <knightwalk/answer/problem.hpp>
#include <knightwalk/chain/process_builder.hpp>
#include <knightwalk/engine/jump/growth_rate.hpp>
#include <knightwalk/engine/jump/process_recurrence.hpp>

namespace knightwalk::detail {

/// The generating function of a sequence of counts, with the lowest power first and no trailing zero.
struct generating_function {
    buffer<bigint> numerator;
    /// The shortest recurrence, in the form that polynomial.hpp gives.
    buffer<bigint> denominator;
    /// The first term that the recurrence gives.
    i64 holds_from = 0;
    /// A number above the growth rate.
    bigint ceiling;
};

/// An entry point. The problem is about one state.
struct find_recurrence {
    static generating_function call(const problem& posed, job& work) {
        const process steps = process_for(posed.graph, posed.asked, work);
        work.plan(jump_cost::recurrence(steps, posed.range.wanted));
        const process_recurrence found(steps, work, posed.range.wanted);
        const size_t order = found.coefficients().size() - 1;
        generating_function result{
            product(integer_ring{posed.numbers.math()}, found.terms(), found.coefficients(), order),
            found.coefficients(), static_cast<i64>(order), steps.growth + 1};
        for (buffer<bigint>* part : {&result.numerator, &result.denominator})
            while (!part->empty() && part->back().is_zero())
                part->pop_back();
        return result;
    }
};

/// An entry point.
struct find_growth_rate {
    static rounded call(const generating_function& counts, const format& target, job& work) {
        const memory_scope scope(&work.memory());
        // A rate that is not an integer is irrational, so it is on no tie and some precision settles it.
        for (i64 bits = target.needed().bits;; bits *= 2) {
            if (maybe<rounded> rate =
                    round_bounds({growth_rate(counts.denominator, counts.ceiling, bits, work)}, target))
                return std::move(*rate);
        }
    }
};

} // namespace knightwalk::detail
