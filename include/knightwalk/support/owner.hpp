#pragma once

#include <utility>

namespace knightwalk::detail {

/// Owns one object or none. std::unique_ptr is not constexpr before C++23, and std::optional is only for
/// literal types, while an empty owner of any type can exist in constant evaluation.
template <class T>
class owner {
public:
    constexpr owner() = default;
    /// Takes over an object that `new` has made.
    constexpr explicit owner(T* object) : held_(object) {}
    constexpr owner(owner&& other) noexcept : held_(other.release()) {}

    constexpr owner& operator=(owner&& other) noexcept {
        T* const next = other.release();
        reset();
        held_ = next;
        return *this;
    }

    constexpr ~owner() { reset(); }

    template <class... Arguments>
    constexpr void emplace(Arguments&&... arguments) {
        reset();
        held_ = new T(std::forward<Arguments>(arguments)...);
    }

    constexpr void reset() {
        if (held_ != nullptr)
            delete release();
    }

    constexpr explicit operator bool() const { return held_ != nullptr; }
    constexpr T& operator*() const { return *held_; }
    constexpr T* operator->() const { return held_; }

private:
    /// std::exchange would instantiate some thirty type traits for each T.
    constexpr T* release() {
        T* const object = held_;
        held_ = nullptr;
        return object;
    }

    T* held_ = nullptr;
};

} // namespace knightwalk::detail
