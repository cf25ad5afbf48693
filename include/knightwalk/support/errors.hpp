// How the library reports failure, with exceptions or without.
//
//     try {
//         std::cout << kw::knight_probability(8, 1000, 0, 0, {.max_operations = 10});
//     } catch (const kw::limit_error& refusal) {
//         std::cout << refusal.advice();
//     }
#pragma once

#include <knightwalk/support/basics.hpp>

#include <concepts>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

// Keeps the code for errors small and out of the way: a table's lookup is meant for firmware.
#ifdef __GNUC__
#define KNIGHTWALK_DETAIL_COLD [[gnu::cold, gnu::noinline]]
#define KNIGHTWALK_DETAIL_NOINLINE [[gnu::noinline]]
#else
#define KNIGHTWALK_DETAIL_COLD
#define KNIGHTWALK_DETAIL_NOINLINE
#endif

#if defined(__GNUC__) && defined(__ELF__) && !defined(__unix__)
#define KNIGHTWALK_DETAIL_BARE_METAL
#endif

namespace knightwalk {
namespace detail {

inline constexpr std::string_view advice_separator = "; ";

/// An error whose what() is the problem, a semicolon, and what would work instead.
template <class Standard>
class error_with_advice : public Standard {
public:
    using Standard::Standard;

    error_with_advice(const char* text, size_t problem_length)
        : Standard(text), problem_length_(problem_length) {}

    /// What went wrong: what() without the advice.
    [[nodiscard]] std::string_view problem() const noexcept {
        return std::string_view(this->what()).substr(0, problem_length_);
    }

    /// What would work instead. Empty if the error has no advice.
    [[nodiscard]] std::string_view advice() const noexcept {
        const std::string_view text = this->what();
        return text.substr(smaller(problem().size() + advice_separator.size(), text.size()));
    }

private:
    size_t problem_length_ = std::string_view::npos;
};

} // namespace detail

/// An argument or a model breaks a rule.
class input_error : public detail::error_with_advice<std::invalid_argument> {
public:
    using error_with_advice::error_with_advice;
};

/// The request is past a limit, such as options::max_memory or options::max_operations.
class limit_error : public detail::error_with_advice<std::runtime_error> {
public:
    using error_with_advice::error_with_advice;
};

/// The value does not fit the number type that was asked for.
class number_range_error : public detail::error_with_advice<std::range_error> {
public:
    using error_with_advice::error_with_advice;
};

/// options::progress returned false.
class cancelled : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What set_error_handler() takes. `message` is the text that what() would have given.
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

    /// Ends the problem. What follows says what would work instead.
    message& advise() {
        problem_length_ = size_;
        return *this << advice_separator;
    }

    [[nodiscard]] const char* text() const { return text_; }
    [[nodiscard]] size_t problem_length() const { return problem_length_ == 0 ? size_ : problem_length_; }

private:
    char text_[320]{};
    size_t size_ = 0;
    size_t problem_length_ = 0;
};

#ifdef KNIGHTWALK_DETAIL_BARE_METAL

// Without an operating system, std::abort() brings in signals, the heap and system calls that firmware must
// supply. A weak reference links none of them, and is null unless something else does.
[[gnu::weakref("abort")]] static void abort_if_linked();

[[noreturn]] inline void stop_program() {
    if (abort_if_linked != nullptr)
        abort_if_linked();
    __builtin_trap();
}

#else

[[noreturn]] inline void stop_program() {
    std::abort();
}

#endif

/// Not constexpr, so that a call also ends constant evaluation.
template <class Error>
[[noreturn]] KNIGHTWALK_DETAIL_COLD void fail(const message& why) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    if constexpr (requires { Error(why.text(), why.problem_length()); })
        throw Error(why.text(), why.problem_length());
    else
        throw Error(why.text());
#else
    if (current_error_handler != nullptr)
        current_error_handler(why.text());
    stop_program();
#endif
}

[[noreturn]] inline void reject(const message& why) {
    fail<input_error>(why);
}

} // namespace detail

/// In a program built without exceptions, an error calls `handler` and then std::abort(). Firmware that links
/// no abort() traps instead. Call this before starting threads. Returns the previous handler.
inline error_handler set_error_handler(error_handler handler) noexcept {
    const error_handler previous = detail::current_error_handler;
    detail::current_error_handler = handler;
    return previous;
}

} // namespace knightwalk
