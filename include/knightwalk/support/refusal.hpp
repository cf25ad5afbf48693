// The words in which a request past the limits is refused.
#pragma once

#include <knightwalk/support/cost.hpp>
#include <knightwalk/support/errors.hpp>
#include <knightwalk/support/options.hpp>

namespace knightwalk::detail {

/// Writes 1234 as it is, and 12345678 as 1.3e7 or, if it is not to be rounded up, as 1.2e7.
inline message& write_roughly(message& text, double amount, bool rounds_up) {
    const auto whole = [&] {
        const auto below = static_cast<u64>(smaller(amount, 1e6));
        return below + (rounds_up && real(below) < amount ? 1 : 0);
    };
    if (amount < 1e6)
        return text << whole();
    int exponent = 1;
    for (; amount > 99 && exponent < 400; ++exponent)
        amount /= 10;
    const u64 leading = whole();
    if (leading < 10)
        return text << leading << ".9e" << exponent - 1;
    return text << leading / 10 << "." << leading % 10 << "e" << exponent;
}

inline message& write_bytes(message& text, double bytes, bool rounds_up) {
    constexpr double mebibyte = 1 << 20;
    if (bytes < 10 * mebibyte)
        return write_roughly(text, bytes, rounds_up) << " bytes";
    if (bytes < 10 * 1024 * mebibyte)
        return write_roughly(text, bytes / mebibyte, rounds_up) << " MiB";
    return write_roughly(text, bytes / (1024 * mebibyte), rounds_up) << " GiB";
}

/// What limits would let a request through. It is estimated in stages, so until the last of them the figures
/// allow for what usually follows.
struct needs {
    /// The least limits that allow all that has been required so far.
    cost known;
    /// What later stages are likely to bring that to, and to multiply it by.
    cost outlook;
    cost factors{1, 1};

    [[nodiscard]] constexpr cost likely() const {
        return most_of(outlook, {known.operations * factors.operations, known.bytes * factors.bytes});
    }
};

/// Names each limit that is too low, with a figure that is enough.
[[noreturn]] inline void request_must_be_within_the_limits(const needs& needed, const options& limits,
                                                           const char* advice, const char* cause) {
    // With higher limits a request may take another way, at a slightly different cost.
    constexpr double spare_operations = 1.5, spare_memory = 1.15;
    const cost likely = needed.likely();
    const bool lacks_memory = likely.bytes > real(limits.max_memory);
    const bool lacks_operations = likely.operations > real(limits.max_operations);
    message why;
    why << cause << "the request needs about ";
    if (lacks_memory) {
        write_bytes(why, spare_memory * likely.bytes, true) << " of memory, past the limit of ";
        write_bytes(why, real(limits.max_memory), false) << (lacks_operations ? ", and about " : "");
    }
    if (lacks_operations) {
        write_roughly(why, spare_operations * likely.operations, true) << " operations, past the limit of ";
        write_roughly(why, real(limits.max_operations), false);
    }
    if (likely.operations > needed.known.operations || likely.bytes > needed.known.bytes)
        why << ", by an early estimate";
    fail<limit_error>(why.advise() << advice << ", or raise the limit");
}

[[noreturn]] inline void side_of_a_tie_must_be_within_the_limits(const char* advice) {
    message why;
    why << "the value is on a tie between two roundings, or so near one that its side cannot be found within "
           "the limits";
    fail<limit_error>(why.advise() << advice);
}

} // namespace knightwalk::detail
