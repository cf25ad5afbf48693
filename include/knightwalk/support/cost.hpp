#pragma once

#include <knightwalk/support/basics.hpp>

namespace knightwalk::detail {

/// An estimate of a piece of work. Doubles, because a refused request may need 10^50 operations.
struct cost {
    /// An operation is a nanosecond, as measured on one core of the machine in docs/benchmarks.md.
    double operations = 0;
    /// The memory that the work will add to what is in use. It serves only to refuse early, so it leaves out
    /// all but the largest arrays: memory.hpp counts the rest when they are allocated.
    double bytes = 0;
    /// What constant evaluation would spend, in statements as Clang counts them.
    double statements = 0;

    friend constexpr cost operator+(const cost& a, const cost& b) {
        return {a.operations + b.operations, a.bytes + b.bytes, a.statements + b.statements};
    }

    friend constexpr cost operator*(double times, const cost& each) {
        return {times * each.operations, times * each.bytes, times * each.statements};
    }
};

/// Clang stops an evaluation after 2^20 statements, and GCC after 2^25 of its smaller operations. This leaves
/// room for estimates that fall short.
inline constexpr double statement_budget = 840'000;

/// A budget that no work reaches.
inline constexpr double unlimited_operations = 1e300;

/// Work that is worth trying before a request is refused, since it may show that the answer is short.
inline constexpr double trial_operations = 3e8;

} // namespace knightwalk::detail
