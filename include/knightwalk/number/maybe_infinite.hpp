#pragma once

#include <knightwalk/support/errors.hpp>

#include <compare>
#include <iosfwd>
#include <optional>

namespace knightwalk {

namespace detail {

template <class A, class B>
concept ordered_with = requires(const A& a, const B& b) {
    a < b;
    b < a;
    a == b;
};

} // namespace detail

struct infinity_t {
    explicit infinity_t() = default;
};

inline constexpr infinity_t infinity{};

/// A mean, which is infinite if the walk may go on for ever. It never converts to a number by itself.
template <std::semiregular T>
class maybe_infinite {
public:
    constexpr maybe_infinite() : value_(T()) {}
    constexpr maybe_infinite(infinity_t /*tag*/) {}
    constexpr explicit maybe_infinite(T finite) : value_(std::move(finite)) {}

    [[nodiscard]] constexpr bool is_finite() const { return value_.has_value(); }

    /// Throws std::domain_error if it is infinite.
    [[nodiscard]] constexpr const T& value() const& {
        if (!value_)
            detail::fail<std::domain_error>(
                detail::message() << "the mean is infinite, so it has no value: ask is_finite() first");
        return *value_;
    }

    [[nodiscard]] constexpr T value() const&& { return value(); }

    [[nodiscard]] constexpr T value_or(T if_infinite) const {
        return value_.value_or(std::move(if_infinite));
    }

    constexpr bool operator==(const maybe_infinite& other) const { return value_ == other.value_; }
    constexpr bool operator==(infinity_t /*tag*/) const { return !value_; }

    template <class Number>
        requires(!std::same_as<Number, maybe_infinite> &&
                 requires(const T& own, const Number& other) { own == other; })
    constexpr bool operator==(const Number& number) const {
        return value_ && *value_ == number;
    }

    /// Infinity is above every number, and equal to itself.
    constexpr std::partial_ordering operator<=>(const maybe_infinite& other) const
        requires detail::ordered_with<T, T>
    {
        return other.value_ ? *this <=> *other.value_ : *this <=> infinity;
    }

    constexpr std::strong_ordering operator<=>(infinity_t /*tag*/) const { return !value_ <=> true; }

    template <class Number>
        requires(!std::same_as<Number, maybe_infinite> && detail::ordered_with<T, Number>)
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
