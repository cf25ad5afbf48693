#pragma once

#include <knightwalk/support/basics.hpp>

namespace knightwalk::detail {

/// An estimate of a piece of work. Doubles, because a refused request may need 10^50 operations. The figures
/// that go into one stand in the files named costs.hpp.
struct cost {
    /// An operation is a nanosecond, as measured on one core of the machine in docs/benchmarks.md.
    double operations = 0;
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

/// The larger operations and the larger memory.
constexpr cost most_of(const cost& a, const cost& b) {
    return {larger(a.operations, b.operations), larger(a.bytes, b.bytes)};
}

/// Operations and memory, each by its own factor.
constexpr cost times(const cost& factors, const cost& work) {
    return {factors.operations * work.operations, factors.bytes * work.bytes};
}

/// Clang stops an evaluation after 2^20 statements, and GCC after 2^25 of its smaller operations. This leaves
/// room for estimates that fall short.
inline constexpr double statement_budget = 840'000;

/// Work that is worth trying before a request is refused, since it may show that the answer is short.
inline constexpr double trial_operations = 3e8;

} // namespace knightwalk::detail
