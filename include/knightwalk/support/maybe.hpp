#pragma once

#include <utility>

namespace knightwalk::detail {

struct nothing_t {};

inline constexpr nothing_t nothing{};

/// A value or `nothing`, for types that are cheap to make empty. Each std::optional that the library's inline
/// functions name would add 1% to the cost of including it.
template <class T>
class maybe {
public:
    constexpr maybe() = default;
    constexpr maybe(nothing_t /*tag*/) {}
    constexpr maybe(T value) : value_(std::move(value)), is_there_(true) {}

    constexpr explicit operator bool() const { return is_there_; }

    /// For `nothing`, these give T().
    constexpr T& operator*() { return value_; }
    constexpr const T& operator*() const { return value_; }
    constexpr const T* operator->() const { return &value_; }

private:
    T value_{};
    bool is_there_ = false;
};

} // namespace knightwalk::detail
