#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/arithmetic/exact_value.hpp>

namespace knightwalk {

class weight;

namespace detail {

template <>
struct exact_value<weight> {
    static constexpr ratio of(const weight& given);
};

[[noreturn]] inline void weight_must_not_be_negative(const ratio& value) {
    message why;
    why << "a weight must be positive or 0, over a positive denominator, not ";
    reject(write_value(why, value));
}

[[noreturn]] inline void weight_must_fit_64_bits_to_give_its_parts() {
    fail<number_range_error>(message() << "the weight's numerator or denominator is too long for 64 bits");
}

} // namespace detail

/// How often a move is drawn, relative to the others: a fraction of any size that is not negative.
class weight {
public:
    constexpr weight(std::int64_t numerator = 1, std::int64_t denominator = 1) {
        if (numerator < 0 || denominator < 1)
            detail::weight_must_not_be_negative({numerator, denominator});
        const auto common = static_cast<std::int64_t>(
            detail::gcd(detail::magnitude(numerator), detail::magnitude(denominator)));
        numerator_ = numerator / common;
        denominator_ = denominator / common;
    }

    /// From a `fraction`, a `rational` or an `integer`.
    template <detail::exact_number Exact>
        requires(!detail::word_integer<Exact> && !std::same_as<Exact, weight>)
    constexpr weight(const Exact& value) : weight(detail::exact_value<Exact>::of(value)) {}

    /// 0.1 is not a tenth in binary. Write {1, 10}.
    template <std::floating_point Inexact>
    weight(Inexact) = delete;

    /// For the library's own use.
    constexpr explicit weight(const detail::ratio& value) {
        if (value.numerator.is_negative())
            detail::weight_must_not_be_negative(value);
        const detail::ratio reduced = detail::lowest_terms(value, detail::schoolbook_backend);
        if (reduced.numerator.bits() > 63 || reduced.denominator.bits() > 63) {
            long_value_ = detail::buffer<detail::ratio>(&reduced, 1);
        } else {
            numerator_ = static_cast<std::int64_t>(reduced.numerator.limb(0));
            denominator_ = static_cast<std::int64_t>(reduced.denominator.limb(0));
        }
    }

    /// In lowest terms. They throw std::range_error if either has more than 63 bits.
    [[nodiscard]] constexpr std::int64_t numerator() const { return short_part(numerator_); }
    [[nodiscard]] constexpr std::int64_t denominator() const { return short_part(denominator_); }

    friend constexpr weight operator+(const weight& a, const weight& b) {
        const detail::ratio x = a.value(), y = b.value();
        return weight(detail::ratio{x.numerator * y.denominator + y.numerator * x.denominator,
                                    x.denominator * y.denominator});
    }

    friend constexpr weight operator*(const weight& a, const weight& b) {
        // So short that the products fit.
        if (a.is_short() && b.is_short() &&
            (a.numerator_ | a.denominator_ | b.numerator_ | b.denominator_) < std::int64_t{1} << 31)
            return {a.numerator_ * b.numerator_, a.denominator_ * b.denominator_};
        const detail::ratio x = a.value(), y = b.value();
        return weight(detail::ratio{x.numerator * y.numerator, x.denominator * y.denominator});
    }

    friend constexpr bool operator==(const weight& a, const weight& b) {
        if (a.is_short() && b.is_short())
            return a.numerator_ == b.numerator_ && a.denominator_ == b.denominator_;
        const detail::ratio x = a.value(), y = b.value();
        return x.numerator == y.numerator && x.denominator == y.denominator;
    }

    /// For the library's own use.
    friend constexpr bool fits_words(const weight& given) { return given.is_short(); }

private:
    friend struct detail::exact_value<weight>;

    [[nodiscard]] constexpr bool is_short() const { return long_value_.empty(); }

    [[nodiscard]] constexpr std::int64_t short_part(std::int64_t part) const {
        if (!is_short())
            detail::weight_must_fit_64_bits_to_give_its_parts();
        return part;
    }

    [[nodiscard]] constexpr detail::ratio value() const {
        if (is_short())
            return {numerator_, denominator_};
        return long_value_[0];
    }

    std::int64_t numerator_ = 1;
    std::int64_t denominator_ = 1;
    /// The value, if the two words cannot hold it.
    detail::buffer<detail::ratio> long_value_;
};

constexpr detail::ratio detail::exact_value<weight>::of(const weight& given) {
    return given.value();
}

} // namespace knightwalk
