// The weight of a move, as a fraction of any size.
//
//     static_assert(kw::long_weight(1, 2) * kw::long_weight(1, 3) == kw::long_weight(1, 6));
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/chain/weight.hpp>

namespace knightwalk {

class long_weight;

template <>
struct detail::exact_value<long_weight> {
    /// In lowest terms.
    static constexpr ratio of(const long_weight& given);
};

/// A `weight` of any size, with exact sums and products.
class long_weight {
public:
    /// From a `weight`, or from its two parts by the same rules.
    constexpr long_weight(std::int64_t numerator = 1, std::int64_t denominator = 1)
        : words_(numerator, denominator) {}
    constexpr long_weight(weight given) : words_(given) {}

    /// From a `fraction`, a `rational` or an `integer`, which must not be negative.
    template <detail::exact_number Exact>
        requires(!detail::word_integer<Exact> && !std::same_as<Exact, long_weight>)
    constexpr long_weight(const Exact& value) : long_weight(detail::exact_value<Exact>::of(value)) {}

    /// Deleted, since 0.1 is not a tenth in binary. Write {1, 10}.
    template <class... Parts>
        requires(std::floating_point<Parts> || ...)
    long_weight(Parts...) = delete;

    /// Sums, products and comparisons are exact, and never overflow.
    friend constexpr long_weight operator+(const long_weight& a, const long_weight& b) {
        const detail::ratio x = value_of(a), y = value_of(b);
        return long_weight(detail::ratio{x.numerator * y.denominator + y.numerator * x.denominator,
                                         x.denominator * y.denominator});
    }

    friend constexpr long_weight operator*(const long_weight& a, const long_weight& b) {
        const weight s = a.words_, t = b.words_;
        // Parts below 2^31 have products that fit 64 bits.
        if (fits_words(a) && fits_words(b) &&
            (s.numerator() | s.denominator() | t.numerator() | t.denominator()) < std::int64_t{1} << 31)
            return {s.numerator() * t.numerator(), s.denominator() * t.denominator()};
        const detail::ratio x = value_of(a), y = value_of(b);
        return long_weight(detail::ratio{x.numerator * y.numerator, x.denominator * y.denominator});
    }

    friend constexpr bool operator==(const long_weight& a, const long_weight& b) {
        if (fits_words(a) && fits_words(b))
            return a.words_.numerator() == b.words_.numerator() &&
                   a.words_.denominator() == b.words_.denominator();
        const detail::ratio x = value_of(a), y = value_of(b);
        return x.numerator == y.numerator && x.denominator == y.denominator;
    }

    // The rest is for the library's own use.

    constexpr explicit long_weight(const detail::ratio& value) {
        if (value.numerator.is_negative())
            detail::weight_must_not_be_negative(value);
        const detail::ratio reduced = detail::lowest_terms(value, detail::schoolbook_backend);
        if (reduced.numerator.bits() > 63 || reduced.denominator.bits() > 63)
            long_value_ = detail::buffer<detail::ratio>(&reduced, 1);
        else
            words_ = {reduced.numerator.clamped(detail::max_i64),
                      reduced.denominator.clamped(detail::max_i64)};
    }

    friend constexpr bool fits_words(const long_weight& given) { return given.long_value_.empty(); }
    friend constexpr weight words_of(const long_weight& given) { return given.words_; }

private:
    friend struct detail::exact_value<long_weight>;

    static constexpr detail::ratio value_of(const long_weight& given) {
        if (given.long_value_.empty())
            return detail::exact_value<weight>::of(given.words_);
        return given.long_value_[0];
    }

    weight words_;
    /// The value, if `words_` cannot hold it.
    detail::buffer<detail::ratio> long_value_;
};

constexpr detail::ratio detail::exact_value<long_weight>::of(const long_weight& given) {
    return long_weight::value_of(given);
}

} // namespace knightwalk
