// The words in which a request past the limits is refused.
#pragma once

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

/// Names each limit that is passed, with a figure that is rounded up. Unless the figures are `complete`, they
/// leave out work that has not been estimated yet.
[[noreturn]] inline void request_must_be_within_the_limits(double operations, double bytes, bool complete,
                                                           const options& limits, const char* advice,
                                                           const char* cause = "") {
    const char* const past = complete ? ", past the limit of " : " or more, past the limit of ";
    const bool lacks_memory = bytes > real(limits.max_memory);
    const bool lacks_operations = operations > real(limits.max_operations);
    message why;
    why << cause << "the request needs about ";
    if (lacks_memory) {
        write_bytes(why, bytes, true) << " of memory" << past;
        write_bytes(why, real(limits.max_memory), false) << (lacks_operations ? ", and about " : "");
    }
    if (lacks_operations) {
        write_roughly(why, operations, true) << " operations" << past;
        write_roughly(why, real(limits.max_operations), false);
    }
    fail<limit_error>(why.advise() << advice << ", or raise the limit");
}

[[noreturn]] inline void side_of_a_tie_must_be_within_the_limits(const char* advice) {
    message why;
    why << "the value is on a tie between two roundings, or so near one that its side cannot be found within "
           "the limits";
    fail<limit_error>(why.advise() << advice);
}

} // namespace knightwalk::detail
