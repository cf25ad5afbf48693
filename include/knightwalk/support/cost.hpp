#pragma once

#include <knightwalk/support/basics.hpp>

namespace knightwalk::detail {

/// An estimate of a piece of work. Doubles, because a refused request may need 10^50 operations.
struct cost {
    /// An operation is about a nanosecond at run time, and about a statement in constant evaluation. For most
    /// work the two counts are within a factor of three of each other, so one estimate serves both.
    double operations = 0;
    /// The memory that the work will add to what is in use. It serves only to refuse early, so it leaves out
    /// all but the largest arrays: memory.hpp counts the rest when they are allocated.
    double bytes = 0;

    friend constexpr cost operator+(const cost& a, const cost& b) {
        return {a.operations + b.operations, a.bytes + b.bytes};
    }

    friend constexpr cost operator*(double times, const cost& each) {
        return {times * each.operations, times * each.bytes};
    }
};

/// Clang stops an evaluation after 2^20 statements, and GCC after 2^25 of its smaller operations. This leaves
/// room for estimates that fall short.
inline constexpr double compile_time_operations = 840'000;

/// A budget that no work reaches.
inline constexpr double unlimited_operations = 1e300;

/// Work that is worth trying before a request is refused, since it may show that the answer is short.
inline constexpr double trial_operations = 3e8;

} // namespace knightwalk::detail
