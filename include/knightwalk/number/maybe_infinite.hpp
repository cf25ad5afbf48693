// The result of a question whose answer may be infinite.
//
//     const kw::walk trapped{kw::board{3}, kw::knight(), kw::edge::legal};
//     assert(kw::duration(trapped, {0, 0}) == kw::infinity);
#pragma once

#include <knightwalk/support/errors.hpp>

#include <compare>
#include <iosfwd>
#include <optional>

namespace knightwalk {

template <std::semiregular T>
class maybe_infinite;

namespace detail {

template <class T>
inline constexpr bool is_maybe_infinite = false;
template <class T>
inline constexpr bool is_maybe_infinite<maybe_infinite<T>> = true;

template <class A, class B>
concept equal_with = requires(const A& a, const B& b) { a == b; };

template <class A, class B>
concept ordered_with = requires(const A& a, const B& b) {
    a < b;
    b < a;
    a == b;
};

} // namespace detail

/// The type of `infinity`.
struct infinity_t {
    explicit infinity_t() = default;
};

/// Converts to an infinite `maybe_infinite` of any type, and compares with one.
inline constexpr infinity_t infinity{};

/// A mean, which is infinite if the walk may go on for ever. It never converts to a number by itself.
template <std::semiregular T>
class maybe_infinite {
public:
    /// Zero by default, infinite from `infinity`, and finite from a T.
    constexpr maybe_infinite() : value_(T()) {}
    constexpr maybe_infinite(infinity_t /*tag*/) {}
    constexpr explicit maybe_infinite(T finite) : value_(std::move(finite)) {}

    /// Whether value() may be called.
    [[nodiscard]] constexpr bool is_finite() const { return value_.has_value(); }

    /// Throws std::domain_error if the mean is infinite. A temporary gives a copy.
    [[nodiscard]] constexpr const T& value() const& {
        if (!value_)
            detail::fail<std::domain_error>(
                detail::message() << "the mean is infinite, so it has no value: ask is_finite() first");
        return *value_;
    }

    [[nodiscard]] constexpr T value() const&& { return value(); }

    /// The value if it is finite, and else `if_infinite`.
    [[nodiscard]] constexpr T value_or(T if_infinite) const {
        return value_.value_or(std::move(if_infinite));
    }

    /// Equality with `infinity`, a number, or a `maybe_infinite` of any type that compares with T.
    constexpr bool operator==(const maybe_infinite& other) const { return value_ == other.value_; }
    constexpr bool operator==(infinity_t /*tag*/) const { return !value_; }

    template <class Other>
        requires(!std::same_as<Other, T> && detail::equal_with<T, Other>)
    constexpr bool operator==(const maybe_infinite<Other>& other) const {
        return other.is_finite() ? *this == other.value() : !value_;
    }

    template <class Number>
        requires(!detail::is_maybe_infinite<Number> && detail::equal_with<T, Number>)
    constexpr bool operator==(const Number& number) const {
        return value_ && *value_ == number;
    }

    /// Infinity is above every number, and equal to itself whatever the number types.
    template <class Other>
        requires detail::ordered_with<T, Other>
    constexpr std::partial_ordering operator<=>(const maybe_infinite<Other>& other) const {
        return other.is_finite() ? *this <=> other.value() : *this <=> infinity;
    }

    constexpr std::strong_ordering operator<=>(infinity_t /*tag*/) const { return !value_ <=> true; }

    template <class Number>
        requires(!detail::is_maybe_infinite<Number> && detail::ordered_with<T, Number>)
    constexpr std::partial_ordering operator<=>(const Number& number) const {
        // Boost's numbers have no <=>.
        if (!value_ || number < *value_)
            return std::partial_ordering::greater;
        if (*value_ < number)
            return std::partial_ordering::less;
        return *value_ == number ? std::partial_ordering::equivalent : std::partial_ordering::unordered;
    }

    /// Prints `inf`, or the value.
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                        const maybe_infinite& mean) {
        return mean.value_ ? out << *mean.value_ : out << "inf";
    }

private:
    std::optional<T> value_;
};

} // namespace knightwalk
