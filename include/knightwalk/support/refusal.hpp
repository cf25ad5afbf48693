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
    /// What later stages are likely to bring that to.
    cost outlook;
    /// What both are multiplied by, where the request has more parts like the one at work.
    cost parts{1, 1};

    [[nodiscard]] constexpr cost likely() const { return times(parts, most_of(outlook, known)); }
};

/// Writes "about 2 GiB of memory, past the limit of 1 GiB", and the like for operations, for each limit that
/// is below `needed`. The figures are those of `shown`.
inline message& write_shortfall(message& text, const cost& needed, const cost& shown, const options& limits,
                                bool is_enough) {
    const char* const degree = is_enough ? "about " : "at least ";
    const bool lacks_memory = needed.bytes > real(limits.max_memory);
    const bool lacks_operations = needed.operations > real(limits.max_operations);
    if (lacks_memory) {
        write_bytes(text << degree, shown.bytes, true) << " of memory, past the limit of ";
        write_bytes(text, real(limits.max_memory), false) << (lacks_operations ? ", and " : "");
    }
    if (lacks_operations) {
        write_roughly(text << degree, shown.operations, true) << " operations, past the limit of ";
        write_roughly(text, real(limits.max_operations), false);
    }
    return text;
}

/// Names each limit that is too low, with a figure that is enough.
[[noreturn]] inline void request_must_be_within_the_limits(const needs& needed, const options& limits,
                                                           const char* advice) {
    // With higher limits a request may take another way, at a slightly different cost.
    constexpr cost spare{.operations = 1.5, .bytes = 1.15};
    const cost likely = needed.likely();
    message why;
    write_shortfall(why << "the request needs ", likely, times(spare, likely), limits, true);
    if (likely.operations > needed.known.operations || likely.bytes > needed.known.bytes)
        why << ", by an early estimate";
    fail<limit_error>(why.advise() << advice << ", or raise the limit");
}

/// For work whose end is not in sight, so that no figure is sure to be enough. `cause` says why.
[[noreturn]] inline void open_ended_work_must_be_within_the_limits(const cost& so_far, const options& limits,
                                                                   const char* advice, const char* cause) {
    message why;
    write_shortfall(why << cause << ": the request needs ", so_far, so_far, limits, false);
    fail<limit_error>(why.advise() << advice << ", or raise the limit");
}

[[noreturn]] inline void side_of_a_tie_must_be_within_the_limits(const char* advice) {
    message why;
    why << "the value is on a tie between two roundings, or so near one that its side cannot be found within "
           "the limits";
    fail<limit_error>(why.advise() << advice);
}

} // namespace knightwalk::detail
