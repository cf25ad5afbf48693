// Boost.Multiprecision's exact types, and their long arithmetic for the engines to use.
//
// GMP's types are recognised by their members, and its functions found by argument-dependent lookup under
// their linker names. So the caller may include Boost's gmp.hpp before or after this, or not at all.
//
//     assert(kw::knight_probability<kw::rational>(3, 2, 0, 0) == kw::rational(1, 16));
#pragma once

#include <knightwalk/arithmetic/exact_value.hpp>
#include <knightwalk/number/traits.hpp>

#include <boost/multiprecision/cpp_int.hpp>

namespace knightwalk {

/// An integer of any size, for exact counts at run time.
using integer = boost::multiprecision::cpp_int;
/// A fraction of any size in lowest terms, for exact answers at run time.
using rational = boost::multiprecision::cpp_rational;

namespace detail {

template <class T>
concept boost_number = boost::multiprecision::is_number<T>::value;

template <class T, int Category>
concept boost_number_of_kind =
    boost_number<T> && (boost::multiprecision::number_category<T>::value == Category);

template <class T>
concept gmp_integer = boost_number<T> && requires(T number) { number.backend().data()->_mp_d; };

template <class T>
concept gmp_rational = boost_number<T> && requires(T number) { number.backend().data()->_mp_num; };

template <class T>
concept cpp_integer = boost_number_of_kind<T, boost::multiprecision::number_kind_integer> &&
                      requires(T number) { number.backend().limbs(); };

template <class T>
concept boost_integer = gmp_integer<T> || cpp_integer<T>;

template <class Raw>
void copy_to_gmp(Raw* to, const bigint& from) {
    __gmpz_import(to, from.size(), -1, sizeof(u64), 0, 0, from.limbs());
    if (from.is_negative())
        __gmpz_neg(to, to);
}

template <class Integer>
void copy_to(Integer& to, const bigint& from) {
    if constexpr (gmp_integer<Integer>) {
        copy_to_gmp(to.backend().data(), from);
    } else {
        to = 0;
        if (!from.is_zero())
            import_bits(to, from.limbs(), from.limbs() + from.size(), 0, false);
        if (from.is_negative())
            to.backend().negate();
    }
}

template <class Integer>
bigint copy_of(const Integer& from) {
    const auto repack = [&](const auto* limbs, size_t size) {
        constexpr size_t width = 8 * sizeof *limbs;
        const auto fill = [&](u64* to) {
            for (size_t i = 0; i < size; ++i)
                to[i * width / 64] |= u64{limbs[i]} << i * width % 64;
        };
        return bigint::filled(divide_up<size_t>(size * width, 64), fill, from.sign() < 0);
    };
    if constexpr (gmp_integer<Integer>)
        return repack(from.backend().data()->_mp_d,
                      static_cast<size_t>(magnitude(from.backend().data()->_mp_size)));
    else
        return repack(from.backend().limbs(), from.backend().size());
}

template <boost_number_of_kind<boost::multiprecision::number_kind_integer> Integer>
struct exact_value<Integer> {
    static ratio of(const Integer& value) {
        if constexpr (gmp_integer<Integer>)
            return {copy_of(value)};
        else
            return {copy_of(integer(value))};
    }
};

template <boost_number_of_kind<boost::multiprecision::number_kind_rational> Rational>
struct exact_value<Rational> {
    static ratio of(const Rational& value) {
        using whole = exact_value<typename boost::multiprecision::component_type<Rational>::type>;
        return {whole::of(numerator(value)).numerator, whole::of(denominator(value)).numerator};
    }
};

/// Boost's arithmetic gives an expression, which is worked out only when it is stored.
template <class Expression>
    requires(boost::multiprecision::is_number_expression<Expression>::value &&
             exact_number<typename Expression::result_type>)
struct exact_value<Expression> : exact_value<typename Expression::result_type> {};

/// The operations of a `backend`, done on copies in one of Boost's integer types.
template <class Integer>
struct boost_arithmetic {
    static Integer of(const bigint& value) {
        Integer copy;
        copy_to(copy, value);
        return copy;
    }

    /// Below this many limbs, copying would cost more than a better method saves.
    static constexpr size_t short_size = gmp_integer<Integer> ? 12 : 48;

    static bigint multiply(const bigint& a, const bigint& b) {
        if (smaller(a.size(), b.size()) < short_size)
            return a * b;
        const Integer x = of(a);
        return copy_of(&a == &b ? Integer(x * x) : Integer(x * of(b)));
    }

    static bigint dot(const bigint* a, const bigint* b, size_t size) {
        size_t longest = 0;
        for (size_t i = 0; i < size; ++i)
            if (const size_t shorter = smaller(a[i].size(), b[i].size()); shorter != 0)
                longest = larger(longest, gmp_integer<Integer> ? a[i].size() + b[i].size() : shorter);
        if (longest < short_size)
            return schoolbook_dot(a, b, size);
        Integer sum;
        Integer x;
        Integer y;
        for (size_t i = 0; i < size; ++i) {
            if (a[i].is_zero() || b[i].is_zero())
                continue;
            copy_to(x, a[i]);
            copy_to(y, b[i]);
            sum += x * y;
        }
        return copy_of(sum);
    }

    /// cpp_int's long division is slower than the library's own.
    static division<bigint> quotient_and_remainder(const bigint& a, const bigint& b) {
        if (!gmp_integer<Integer> || b.size() < short_size)
            return divide(a, b);
        Integer quotient;
        Integer remainder;
        divide_qr(of(a), of(b), quotient, remainder);
        return {copy_of(quotient), copy_of(remainder)};
    }

    /// cpp_int's gcd is no faster than the library's own, and in Boost 1.75 to 1.77 it can run for minutes.
    static bigint common_divisor(const bigint& a, const bigint& b) {
        if constexpr (gmp_integer<Integer>)
            if (smaller(a.size(), b.size()) >= 2)
                return copy_of(Integer(gcd(of(a), of(b))));
        return gcd(a, b);
    }

    /// The cost of multiplying two limbs, in the unit of options::max_operations.
    static constexpr double limb_cost = gmp_integer<Integer> ? 0.7 : 1.2;

    /// Only GMP goes beyond Karatsuba's method. Its cost is then taken to grow as n log n.
    static double product_cost(double limbs) {
        constexpr double most_limbs_for_karatsuba = 200;
        constexpr double per_limb_and_level = 24;
        const double splitting = karatsuba_cost(limbs, limb_cost);
        const double transforming =
            per_limb_and_level * limbs * bit_length(static_cast<u64>(smaller(limbs, 1e18)));
        return gmp_integer<Integer> && limbs > most_limbs_for_karatsuba ? smaller(splitting, transforming)
                                                                        : splitting;
    }

    static constexpr backend table{multiply,       dot,          quotient_and_remainder,
                                   common_divisor, product_cost, limb_cost};
};

template <class Integer, form Form, domain Domain = domain::any>
struct boost_number_traits : basic_number_traits<Form, Domain> {
    static constexpr const backend& math = boost_arithmetic<Integer>::table;
    static constexpr bool has_own_math = true;
};

template <gmp_integer Integer>
struct number_traits<Integer> : boost_number_traits<Integer, form::exact, domain::whole_numbers> {
    static Integer make(const ratio& value, const options& /*settings*/) {
        return boost_arithmetic<Integer>::of(value.numerator);
    }
};

/// cpp_int, and its kin of fixed width such as uint256_t.
template <cpp_integer Integer>
struct number_traits<Integer> : boost_number_traits<integer, form::exact, domain::whole_numbers> {
    static Integer make(const ratio& value, const options& /*settings*/) {
        if (std::numeric_limits<Integer>::is_bounded &&
            value.numerator.bits() > std::numeric_limits<Integer>::digits)
            value_must_fit_its_number_type(value.numerator.bits(), "this integer type",
                                           "knightwalk::integer");
        return static_cast<Integer>(boost_arithmetic<integer>::of(value.numerator));
    }
};

// The rationals' parts are set directly. Their constructors would repeat the gcd, which in Boost 1.74 takes
// seconds at a million bits.

template <gmp_rational Rational>
struct number_traits<Rational>
    : boost_number_traits<typename boost::multiprecision::component_type<Rational>::type, form::exact> {
    static Rational make(const ratio& value, const options& /*settings*/) {
        Rational result;
        copy_to_gmp(&result.backend().data()->_mp_num, value.numerator);
        copy_to_gmp(&result.backend().data()->_mp_den, value.denominator);
        return result;
    }
};

template <boost::multiprecision::expression_template_option Templates>
struct number_traits<boost::multiprecision::number<boost::multiprecision::cpp_rational_backend, Templates>>
    : boost_number_traits<integer, form::exact> {
    using type = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend, Templates>;

    static type make(const ratio& value, const options& /*settings*/) {
        type result;
        const auto set = [](const auto& part, const bigint& whole) {
            integer copy = boost_arithmetic<integer>::of(whole);
            auto& target = const_cast<std::remove_cvref_t<decltype(part)>&>(part);
            if constexpr (requires { target.backend(); })
                target.backend().swap(copy.backend());
            else
                target.swap(copy.backend());
        };
        if constexpr (requires { result.backend().denom(); }) {
            set(result.backend().num(), value.numerator);
            set(result.backend().denom(), value.denominator);
        } else {
            set(result.backend().data().numerator(), value.numerator);
            set(result.backend().data().denominator(), value.denominator);
        }
        return result;
    }
};

} // namespace detail

/// For options::arithmetic: the long multiplication and division of one of Boost's integers, such as
/// `mpz_int`.
template <detail::boost_integer Integer>
constexpr const detail::backend* arithmetic_of() {
    return &detail::number_traits<Integer>::math;
}

} // namespace knightwalk
