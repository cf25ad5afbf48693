// Fractions among Boost.Multiprecision's exact types. A mixed expression has a rational for its value.
//
//     assert(kw::fraction(1, 4) + kw::rational(1, 4) == kw::rational(1, 2));
#pragma once

#include <knightwalk/number/boost_integers.hpp>
#include <knightwalk/number/fraction.hpp>

namespace knightwalk {
namespace detail {

/// What holds the value of a cpp_rational or an mpq_rational.
template <class T>
concept rational_backend =
    std::same_as<T, rational::backend_type> || requires(T value) { value.data()->_mp_num; };

template <rational_backend Backend>
struct fraction_conversion<Backend> {
    static constexpr bool is_integer = false;

    static Backend make(const ratio& value) {
        using traits = number_traits<boost::multiprecision::number<Backend>>;
        return std::move(traits::make(lowest_terms(value, traits::math), {}).backend());
    }
};

template <boost_integer Integer>
struct fraction_conversion<Integer> {
    static constexpr bool is_integer = true;

    static Integer make(const bigint& value) {
        if (value.is_negative() && !std::numeric_limits<Integer>::is_signed)
            fraction_must_fit_the_integer_type(signed_digits_of(value), std::numeric_limits<Integer>::digits,
                                               false);
        return number_traits<Integer>::make({value}, {});
    }
};

} // namespace detail

// Arithmetic between a fraction and an `integer` is exact, and gives a `rational`. Both operands become
// rationals first, since Boost 1.91 leaves a rational 0 over an integer out of lowest terms.

template <std::size_t Bits>
[[nodiscard]] rational operator+(const fraction<Bits>& a, const integer& b) {
    return rational(a) + rational(b);
}

template <std::size_t Bits>
[[nodiscard]] rational operator+(const integer& a, const fraction<Bits>& b) {
    return rational(a) + rational(b);
}

template <std::size_t Bits>
[[nodiscard]] rational operator-(const fraction<Bits>& a, const integer& b) {
    return rational(a) - rational(b);
}

template <std::size_t Bits>
[[nodiscard]] rational operator-(const integer& a, const fraction<Bits>& b) {
    return rational(a) - rational(b);
}

template <std::size_t Bits>
[[nodiscard]] rational operator*(const fraction<Bits>& a, const integer& b) {
    return rational(a) * rational(b);
}

template <std::size_t Bits>
[[nodiscard]] rational operator*(const integer& a, const fraction<Bits>& b) {
    return rational(a) * rational(b);
}

template <std::size_t Bits>
[[nodiscard]] rational operator/(const fraction<Bits>& a, const integer& b) {
    if (b.is_zero())
        detail::fraction_must_not_divide_by_zero();
    return rational(a) / rational(b);
}

template <std::size_t Bits>
[[nodiscard]] rational operator/(const integer& a, const fraction<Bits>& b) {
    return rational(a) * rational(1 / b);
}

/// Compares a fraction with an `integer` exactly.
template <std::size_t Bits>
std::strong_ordering operator<=>(const fraction<Bits>& a, const integer& b) {
    return detail::compare(detail::ratio_of<detail::bigint>(a), detail::ratio{detail::copy_of(b)});
}

template <std::size_t Bits>
bool operator==(const fraction<Bits>& a, const integer& b) {
    return std::is_eq(a <=> b);
}

} // namespace knightwalk

/// Boost's constructors and operators hand an operand to a back end as this type. So all of them take a
/// fraction as they would a rational.
template <knightwalk::detail::is_fraction Fraction, knightwalk::detail::rational_backend Backend>
struct boost::multiprecision::detail::canonical<Fraction, Backend> {
    using type = Backend;
};
