// How the command fails. As in the library, bad input is a std::invalid_argument, and a request past a limit
// is a limit_error.
#pragma once

#include <fmt/format.h>
#include <knightwalk/core.hpp>

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace cli {

enum exit_status : int { success = 0, other_failure = 1, bad_input = 2, over_limit = 3 };

template <class... Arguments>
[[noreturn]] void reject(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    throw std::invalid_argument(fmt::format(message, std::forward<Arguments>(arguments)...));
}

/// Refuses a request that is past a limit. The message names the options that would help.
template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    throw knightwalk::limit_error(fmt::format(message, std::forward<Arguments>(arguments)...));
}

/// About how much memory a square or a state takes, once it is read and a question is asked about it.
inline constexpr std::uint64_t memory_per_place = 256;

/// Refuses `count` squares or states if they would not fit in memory. `places` names them in the message.
inline void require_room(double count, std::uint64_t max_memory, std::string_view places) {
    if (count * double{memory_per_place} > static_cast<double>(max_memory))
        refuse("{} are about {:.3g} in all, which is more than the memory limit allows; raise it with "
               "--max-memory",
               places, count);
}

/// Returns `call()`. The library's advice on bad input names C++ calls, so `advice` takes its place.
template <class Call>
auto with_advice(std::string_view advice, Call call) {
    try {
        return call();
    } catch (const knightwalk::input_error& error) {
        if (error.advice().empty())
            throw;
        reject("{}; {}", error.problem(), advice);
    }
}

} // namespace cli
