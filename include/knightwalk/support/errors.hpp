// How the library reports failure, with exceptions or without.
#pragma once

#include <knightwalk/support/basics.hpp>

#include <concepts>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

// Keeps the code for errors small and out of the way: a table's lookup is meant for firmware.
#ifdef __GNUC__
#define KNIGHTWALK_DETAIL_COLD [[gnu::cold, gnu::noinline]]
#else
#define KNIGHTWALK_DETAIL_COLD
#endif

namespace knightwalk {

/// The request would pass options::max_memory or options::max_operations.
class limit_error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// options::progress returned false.
class cancelled : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

using error_handler = void (*)(const char* message);

namespace detail {

inline constinit error_handler current_error_handler = nullptr;

/// An error's text, built without the heap. What does not fit is cut off.
class message {
public:
    KNIGHTWALK_DETAIL_COLD message& operator<<(std::string_view text) {
        for (const char letter : text)
            if (size_ + 1 < sizeof text_)
                text_[size_++] = letter;
        return *this;
    }

    template <std::integral Number>
    KNIGHTWALK_DETAIL_COLD message& operator<<(Number number) {
        u64 rest = static_cast<u64>(number);
        if constexpr (std::signed_integral<Number>) {
            *this << (number < 0 ? "-" : "");
            rest = magnitude(number);
        }
        char digits[20]{};
        size_t first = sizeof digits;
        do
            digits[--first] = static_cast<char>('0' + rest % 10);
        while ((rest /= 10) != 0);
        return *this << std::string_view(digits + first, sizeof digits - first);
    }

    [[nodiscard]] const char* text() const { return text_; }

private:
    char text_[320]{};
    size_t size_ = 0;
};

/// Not constexpr, so that reaching it also ends constant evaluation.
template <class Error>
[[noreturn]] KNIGHTWALK_DETAIL_COLD void fail(const message& why) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(why.text());
#else
    if (current_error_handler != nullptr)
        current_error_handler(why.text());
    std::abort();
#endif
}

[[noreturn]] inline void reject(const message& why) {
    fail<std::invalid_argument>(why);
}

} // namespace detail

/// In a program built without exceptions, an error calls `handler` and then std::abort().
/// Set it before starting threads. Returns the handler that it replaces.
inline error_handler set_error_handler(error_handler handler) noexcept {
    const error_handler previous = detail::current_error_handler;
    detail::current_error_handler = handler;
    return previous;
}

} // namespace knightwalk
