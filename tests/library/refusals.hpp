// Checks on requests that the library must refuse.
#pragma once

#include "support/catch.hpp"
#include "support/function_ref.hpp"

#include <knightwalk/core.hpp>

#include <initializer_list>
#include <stdexcept>
#include <string>

namespace testing {

using request = function_ref<void()>;

/// The message of the Error that `ask` throws. Any other exception fails the test.
template <class Error>
std::string message_of(request ask) {
    try {
        ask();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

/// `ask` must throw an Error whose message has every one of `words`.
template <class Error>
void expect_error(const char* what, request ask, std::initializer_list<const char*> words) {
    INFO(what);
    const std::string message = message_of<Error>(ask);
    CHECK_FALSE(message.empty());
    for (const char* word : words)
        CHECK_THAT(message, Catch::Matchers::ContainsSubstring(word));
}

} // namespace testing

/// EXPECT_ERROR(type, (expression), words...)
#define EXPECT_ERROR(Error, expression, ...)                                                                 \
    testing::expect_error<Error>(#expression, [&] { static_cast<void>(expression); }, {__VA_ARGS__})
