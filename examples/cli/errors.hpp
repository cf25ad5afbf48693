// How the command fails. Bad input is a std::invalid_argument, as in the library.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace cli {

enum exit_status : int { success = 0, other_failure = 1, bad_input = 2, over_limit = 3 };

/// A request past a limit. The message names the options that would help.
struct past_limit : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class... Arguments>
[[noreturn]] void reject(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    throw std::invalid_argument(fmt::format(message, std::forward<Arguments>(arguments)...));
}

} // namespace cli
