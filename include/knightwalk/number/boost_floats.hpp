// Boost.Multiprecision's floats. Each is given a value that is already rounded to fit, because Boost's own
// conversions misround, and underflow to 0 in silence. MPFR's types are recognised by their members, as GMP's
// are in boost_integers.hpp.
//
//     assert(kw::knight_probability<boost::multiprecision::cpp_bin_float_50>(3, 2, 0, 0) == 0.0625);
#pragma once

#include <knightwalk/number/boost_integers.hpp>
#include <knightwalk/number/text.hpp>

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/cpp_dec_float.hpp>

namespace knightwalk::detail {

template <class T>
concept cpp_binary_float = boost_number<T> && requires(T number) { number.backend().bits(); };

template <class T>
concept cpp_decimal_float = boost_number<T> && requires { T::backend_type::cpp_dec_float_max_exp10; };

template <class T>
concept mpfr_binary_float = boost_number<T> && requires(T number) { number.backend().data()->_mpfr_d; };

template <cpp_binary_float Float>
struct number_traits<Float> : boost_number_traits<integer, form::nearest> {
    static format format_for(const options& /*settings*/) {
        return {format::kind::binary, std::numeric_limits<Float>::digits};
    }

    static Float make(const rounded& value, const options& /*settings*/) {
        using raw = typename Float::backend_type;
        Float result = 0;
        if (value.significand.is_zero())
            return result;
        const bigint leading = value.exponent + (value.significand.bits() - 1);
        if (leading < +raw::min_exponent || leading > +raw::max_exponent)
            value_must_fit_its_number_type(leading.clamped(max_i64), "this cpp_bin_float");
        // The parts are set directly, since arithmetic would pass through values outside a narrow exponent
        // range.
        using significand = boost::multiprecision::number<typename raw::rep_type>;
        result.backend().bits() = significand(boost_arithmetic<integer>::of(value.significand)).backend();
        result.backend().exponent() = static_cast<typename raw::exponent_type>(leading.clamped(max_i64));
        return result;
    }
};

template <cpp_decimal_float Float>
struct number_traits<Float> : boost_number_traits<integer, form::nearest> {
    static constexpr int digits = std::numeric_limits<Float>::digits10;

    static format format_for(const options& /*settings*/) { return {format::kind::decimal, digits}; }

    static Float make(const rounded& value, const options& /*settings*/) {
        using raw = typename Float::backend_type;
        if (value.significand.is_zero())
            return 0;
        const bigint leading = value.exponent + (digits - 1);
        const std::string figures = digits_of(value.significand);
        // The type's range is from one power of ten to another.
        const int past_power = figures.find_last_not_of('0') == 0 && figures[0] == '1' ? 0 : 1;
        if (leading < +raw::cpp_dec_float_min_exp10 || leading + past_power > +raw::cpp_dec_float_max_exp10)
            value_must_fit_its_number_type(log2_of_power_of_ten(leading), "this cpp_dec_float");
        return Float(figures.substr(0, 1) + '.' + figures.substr(1) + 'e' + signed_digits_of(leading));
    }
};

/// The result has MPFR's exponent range as it is at the call, and the default precision unless its type fixes
/// one.
template <mpfr_binary_float Float>
struct number_traits<Float> : boost_number_traits<integer, form::nearest> {
    static format format_for(const options& /*settings*/) {
        return {format::kind::binary, Float().backend().data()->_mpfr_prec};
    }

    static Float make(const rounded& value, const options& /*settings*/) {
        Float result;
        auto* const raw = result.backend().data();
        mpfr_set_zero(raw, 1);
        if (value.significand.is_zero())
            return result;
        // The parts are set directly, since arithmetic would pass through values outside a narrow exponent
        // range.
        using limb = std::remove_pointer_t<decltype(raw->_mpfr_d)>;
        constexpr i64 width = 8 * sizeof(limb);
        const i64 length = value.significand.bits(), limbs = divide_up<i64>(raw->_mpfr_prec, width);
        const bigint aligned = value.significand << (limbs * width - length);
        for (i64 index = 0; index < limbs; ++index)
            raw->_mpfr_d[index] = static_cast<limb>(aligned.limb(static_cast<size_t>(index * width / 64)) >>
                                                    index * width % 64);
        raw->_mpfr_exp = 0;
        const bigint above = value.exponent + length;
        using exponent = decltype(raw->_mpfr_exp);
        if (mpfr_set_exp(raw, static_cast<exponent>(above.clamped((std::numeric_limits<exponent>::max)()))) !=
            0)
            value_must_fit_its_number_type(above.clamped(max_i64), "MPFR's exponent range");
        return result;
    }
};

} // namespace knightwalk::detail
