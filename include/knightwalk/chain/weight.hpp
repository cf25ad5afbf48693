// The weight of a move, as a fraction of two 64-bit integers.
//
//     static_assert(kw::weight(2, 6).denominator() == 3);
#pragma once

#include <knightwalk/arithmetic/exact_value.hpp>

namespace knightwalk {
namespace detail {

[[noreturn]] inline void weight_must_not_be_negative(const ratio& value) {
    message why;
    why << "a weight must be positive or 0, over a positive denominator, not ";
    reject(write_value(why, value));
}

} // namespace detail

/// How often a move is drawn, relative to the others: a fraction that is not negative.
///
/// It must stay trivially destructible, which is why `long_weight` is a type of its own: within a
/// static_assert, GCC 12 cannot destroy a list of leaps.
class weight {
public:
    /// Reduces to lowest terms. A negative numerator, or a denominator below 1, is an input_error.
    constexpr weight(std::int64_t numerator = 1, std::int64_t denominator = 1) {
        if (numerator < 0 || denominator < 1)
            detail::weight_must_not_be_negative({numerator, denominator});
        const auto common = static_cast<std::int64_t>(
            detail::gcd(detail::magnitude(numerator), detail::magnitude(denominator)));
        numerator_ = numerator / common;
        denominator_ = denominator / common;
    }

    /// Deleted, since 0.1 is not a tenth in binary. Write {1, 10}.
    template <class... Parts>
        requires(std::floating_point<Parts> || ...)
    weight(Parts...) = delete;

    /// The two parts, in lowest terms.
    [[nodiscard]] constexpr std::int64_t numerator() const { return numerator_; }
    [[nodiscard]] constexpr std::int64_t denominator() const { return denominator_; }

private:
    std::int64_t numerator_ = 1;
    std::int64_t denominator_ = 1;
};

template <>
struct detail::exact_value<weight> {
    static constexpr ratio of(const weight& given) { return {given.numerator(), given.denominator()}; }
};

} // namespace knightwalk
