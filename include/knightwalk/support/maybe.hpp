#pragma once

#include <knightwalk/support/errors.hpp>

#include <utility>

namespace knightwalk::detail {

struct nothing_t {};

inline constexpr nothing_t nothing{};

[[noreturn]] KNIGHTWALK_DETAIL_COLD inline void value_must_be_there() {
    fail<std::logic_error>(message() << "a fault in knightwalk: it read a value that it does not have");
}

/// A value or `nothing`, for types that are cheap to make empty. Each std::optional that the library's inline
/// functions name would add 1% to the cost of including it.
template <class T>
class maybe {
public:
    constexpr maybe() = default;
    constexpr maybe(nothing_t /*tag*/) {}
    constexpr maybe(T value) : value_(std::move(value)), is_there_(true) {}

    constexpr explicit operator bool() const { return is_there_; }

    /// Reading `nothing` is an error.
    constexpr T& operator*() { return is_there_ ? value_ : (value_must_be_there(), value_); }
    constexpr const T& operator*() const { return is_there_ ? value_ : (value_must_be_there(), value_); }
    constexpr const T* operator->() const { return &**this; }

    [[nodiscard]] constexpr T value_or(T fallback) const {
        if (is_there_)
            return value_;
        return fallback;
    }

private:
    T value_{};
    bool is_there_ = false;
};

} // namespace knightwalk::detail
