// What a caller can set for one question.
//
//     assert(kw::paths<kw::residue>(kw::knight_walk<8>(), 2, {0, 0}, {.modulus = 5}) == 12);
#pragma once

#include <knightwalk/support/basics.hpp>
#include <knightwalk/support/callable.hpp>

#include <concepts>
#include <type_traits>

namespace knightwalk {

/// Which engine answers a question about a number of moves. The answer is the same from each.
enum class engine { automatic, step, jump };

namespace detail {

struct backend;

/// Threads that share out numbered tasks. threads.hpp implements it, so core.hpp needs no <thread>.
class team {
public:
    using task = void (*)(const void* context, size_t number);

    team() = default;
    team(const team&) = delete;
    team& operator=(const team&) = delete;
    virtual ~team() = default;

    /// Runs tasks 0 to count - 1 and returns when all have ended. If any threw, rethrows one exception.
    virtual void run(task work, const void* context, size_t count) = 0;
};

struct thread_allowance {
    unsigned count = 1;
    team* (*make_team)(unsigned count) = nullptr;
};

} // namespace detail

/// The last argument of every question. Name the members that you set: `{.modulus = 1'000'000'007}`.
struct options {
    /// `step` makes one move at a time, and `jump` many at once. Constant evaluation always steps.
    knightwalk::engine engine = engine::automatic;
    /// For `residue`, which needs it: from 1 to 2^63.
    std::uint64_t modulus = 0;
    /// For `decimal`: the number of significant digits, from 1 to 1,000,000.
    int digits = 17;
    /// A request that needs more bytes than this is a limit_error.
    std::uint64_t max_memory = std::uint64_t{4} << 30;
    /// The same limit on work. An operation takes about a nanosecond, so the default is about ten minutes.
    std::uint64_t max_operations = 600'000'000'000;
    /// Whether to merge states, by a walk's symmetries or by lumping a model's. No answer depends on it.
    bool fold = true;
    /// One, unless set to `knightwalk::threads(count)` from threads.hpp.
    detail::thread_allowance threads{};
    /// A callable that takes the share done, from 0 to 1, and returns false to cancel.
    detail::callable<bool, double> progress{};
    /// `knightwalk::arithmetic_of<Integer>()` multiplies long integers as `Integer` does, where a float or a
    /// residue needs the exact value first. Boost's number types ignore this, and use their own arithmetic.
    const detail::backend* arithmetic = nullptr;
    /// For `decimal`: whether a value on or extremely near a rounding tie may get one digit more, where
    /// finding which way it rounds would be costly.
    bool extra_digit_on_tie = false;
    /// How many times the caller will write each answer as text, if the limits are to cover that too.
    unsigned times_printed = 0;
};

} // namespace knightwalk
