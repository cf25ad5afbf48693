// How the engines' results become the caller's number type. To add a type, specialise number_traits.
#pragma once

#include <knightwalk/number/rounding.hpp>
#include <knightwalk/support/errors.hpp>
#include <knightwalk/support/options.hpp>

#include <limits>

namespace knightwalk {
namespace detail {

/// What the engines hand to a type's `make(value, options)`.
enum class form {
    exact,   ///< A `ratio` in lowest terms.
    nearest, ///< A `rounded` in the format that its `format_for(options)` gives.
    residue, ///< A word below the modulus.
};

/// The kinds of answer that a number type can hold.
enum class domain { any, whole_numbers, chances };

template <class T>
struct number_traits {};

template <form Form, domain Domain = domain::any>
struct basic_number_traits {
    static constexpr form takes = Form;
    static constexpr domain holds = Domain;
    static constexpr const backend& math = schoolbook_backend;
    /// Whether `math` is to be used whatever options::arithmetic says.
    static constexpr bool has_own_math = false;
};

/// `bits` is about log2 of the value. From `endless_shift` on, of either sign, it is only a bound.
[[noreturn]] inline void value_must_fit_its_number_type(i64 bits, std::string_view type,
                                                        std::string_view wider = "knightwalk::decimal") {
    message why;
    why << "the value, "
        << (bits >= endless_shift    ? "over"
            : bits <= -endless_shift ? "under"
                                     : "about")
        << " 2^" << bits << ", is too " << (bits > 0 ? "large" : "small") << " for " << type;
    fail<number_range_error>(why.advise() << "ask for a wider type, such as " << wider);
}

/// The `bits` of that error, for a value of about 10^exponent.
inline i64 log2_of_power_of_ten(const bigint& exponent) {
    constexpr i64 log2_of_10 = 3'321'928'094'887'362'348, unit = 1'000'000'000'000'000'000;
    return (exponent * log2_of_10 / unit).clamped(max_i64);
}

template <standard_float Float>
inline constexpr i64 least_exponent_of =
    std::numeric_limits<Float>::min_exponent - std::numeric_limits<Float>::digits;

/// significand * 2^exponent for a value that is rounded to the type. It is put together from bits where it
/// can be, since -ffast-math would flush a subnormal product to 0.
template <standard_float Float>
constexpr Float make_float(u128 significand, i64 exponent) {
    using limits = std::numeric_limits<Float>;
    if (significand == 0)
        return 0;
    if (exponent + limits::digits + (significand >> limits::digits != 0 ? 1 : 0) > limits::max_exponent)
        value_must_fit_its_number_type(exponent + limits::digits, "this floating-point type");
    if constexpr (sizeof(Float) <= sizeof(u64)) {
        using word = std::conditional_t<sizeof(Float) == sizeof(u64), u64, u32>;
        const auto above_least = static_cast<u64>(exponent - least_exponent_of<Float>);
        return std::bit_cast<Float>(
            static_cast<word>((above_least << (limits::digits - 1)) + static_cast<u64>(significand)));
    } else {
        Float value = static_cast<Float>(high_half(significand)) * 0x1p64L +
                      static_cast<Float>(static_cast<u64>(significand));
        for (i64 left = -exponent; left > 0; left -= 32)
            value /= static_cast<Float>(u64{1} << smaller<i64>(left, 32));
        for (i64 left = exponent; left > 0; left -= 32)
            value *= static_cast<Float>(u64{1} << smaller<i64>(left, 32));
        return value;
    }
}

/// dividend / divisor, which is not negative, rounded once. `Integer` must have room for 128 bits more.
template <standard_float Float, class Integer>
constexpr Float nearest_float(const Integer& dividend, const Integer& divisor) {
    const auto [significand, exponent] =
        round_to_bits(dividend, divisor, std::numeric_limits<Float>::digits, least_exponent_of<Float>);
    return make_float<Float>(joined(significand.limb(1), significand.limb(0)), exponent);
}

template <standard_float Float>
struct number_traits<Float> : basic_number_traits<form::nearest> {
    static constexpr format format_for(const options& /*settings*/) {
        return {format::kind::binary, std::numeric_limits<Float>::digits, least_exponent_of<Float>};
    }

    static constexpr Float make(const rounded& value, const options& /*settings*/) {
        return make_float<Float>(joined(value.significand.limb(1), value.significand.limb(0)),
                                 value.exponent.clamped(endless_shift));
    }
};

/// Built-in integers take a count rounded to 64 bits. That leaves a count that fits unchanged, and spares
/// finding exactly one that does not.
template <word_integer Whole>
    requires(!std::same_as<Whole, bool>)
struct number_traits<Whole> : basic_number_traits<form::nearest, domain::whole_numbers> {
    static constexpr format format_for(const options& /*settings*/) { return {format::kind::binary, 64, 0}; }

    static constexpr Whole make(const rounded& value, const options& /*settings*/) {
        const i64 bits = value.significand.bits() + value.exponent.clamped(endless_shift);
        if (bits > std::numeric_limits<Whole>::digits)
            value_must_fit_its_number_type(bits, "this integer type", "knightwalk::integer");
        return static_cast<Whole>(value.significand.limb(0));
    }
};

template <class T>
concept number = requires { number_traits<T>::takes; };

} // namespace detail

/// A type for a chance: any of the number types but the integers.
template <class T>
concept chance_type = detail::number<T> && (detail::number_traits<T>::holds != detail::domain::whole_numbers);

/// A type for a number of paths: any of the number types but `fixed`.
template <class T>
concept count_type = detail::number<T> && (detail::number_traits<T>::holds != detail::domain::chances);

/// A type for a mean: any of the number types but the integers and `fixed`.
template <class T>
concept mean_type = chance_type<T> && count_type<T>;

} // namespace knightwalk
