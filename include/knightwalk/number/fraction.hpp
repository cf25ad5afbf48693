#pragma once

#include <knightwalk/number/text.hpp>
#include <knightwalk/number/traits.hpp>

namespace knightwalk {

template <std::size_t Bits>
class fraction;

namespace detail {

[[noreturn]] inline void fraction_must_not_be_negative_or_over_zero(i64 part, bool is_denominator) {
    reject(message() << (is_denominator ? "a fraction's denominator must be positive, not "
                                        : "a fraction's numerator must not be negative, but is ")
                     << part);
}

[[noreturn]] inline void fraction_must_be_digits_slash_digits(std::string_view text) {
    reject(message() << "a fraction must be written as digits, or digits/digits, not as \"" << text << "\"");
}

[[noreturn]] inline void fraction_must_fit_its_width(size_t width) {
    fail<std::range_error>(message() << "the numerator or denominator is too large for a fraction of "
                                     << width << " bits; ask for a wider one");
}

template <class T>
inline constexpr bool is_fraction = false;

template <size_t Bits>
inline constexpr bool is_fraction<fraction<Bits>> = true;

/// A type of unbounded exact fractions, such as `rational`.
template <class T>
concept unbounded_rational = mean_type<T> && !is_fraction<T> && (number_traits<T>::takes == form::exact);

/// Selects the constructor that takes a numerator and a denominator that are known to be valid.
struct from_parts {};

} // namespace detail

/// An exact value that is not negative, whose numerator and denominator have up to `Bits` bits. It uses no
/// heap and works in constant expressions. It is for comparing, converting and printing, not for arithmetic.
template <std::size_t Bits>
class fraction : public detail::printable<fraction<Bits>> {
public:
    constexpr fraction() : denominator_{1} {}

    template <detail::word_integer Numerator, detail::word_integer Denominator = int>
    constexpr fraction(Numerator numerator, Denominator denominator = 1) {
        if (numerator != 0 && !(numerator > 0))
            detail::fraction_must_not_be_negative_or_over_zero(static_cast<std::int64_t>(numerator), false);
        if (!(denominator > 0))
            detail::fraction_must_not_be_negative_or_over_zero(static_cast<std::int64_t>(denominator), true);
        store(part(numerator), part(denominator));
    }

    template <std::size_t Narrower>
        requires(Narrower < Bits)
    constexpr fraction(const fraction<Narrower>& other) {
        store(other.template upper<Bits>(), other.template lower<Bits>());
    }

    /// For the library's own use.
    template <class Integer>
    constexpr fraction(detail::from_parts /*tag*/, const Integer& numerator, const Integer& denominator) {
        store(numerator, denominator);
    }

    /// Reads "3" or "1/16".
    static constexpr fraction parse(std::string_view text) {
        part parts[2];
        std::size_t current = 0;
        bool has_digit = false;
        for (const char letter : text) {
            if (letter == '/' && current == 0 && has_digit) {
                current = 1;
                has_digit = false;
                continue;
            }
            if (letter < '0' || letter > '9')
                detail::fraction_must_be_digits_slash_digits(text);
            has_digit = true;
            parts[current] = part(letter - '0').add_product(parts[current], 10);
            if (parts[current].bits() > static_cast<std::int64_t>(Bits))
                detail::fraction_must_fit_its_width(Bits);
        }
        if (!has_digit)
            detail::fraction_must_be_digits_slash_digits(text);
        if (current == 1 && parts[1].is_zero())
            detail::fraction_must_not_be_negative_or_over_zero(0, true);
        return {detail::from_parts{}, parts[0], current == 1 ? parts[1] : part(1)};
    }

    /// In lowest terms, as a whole number.
    [[nodiscard]] constexpr fraction numerator() const {
        return {detail::from_parts{}, reduced(upper()), part(1)};
    }
    [[nodiscard]] constexpr fraction denominator() const {
        return {detail::from_parts{}, reduced(lower()), part(1)};
    }

    /// Rounded once, to nearest.
    template <detail::standard_float Float>
    constexpr explicit operator Float() const {
        const auto [significand, exponent] =
            detail::round_to_bits(upper<Bits + 128>(), lower<Bits + 128>(),
                                  std::numeric_limits<Float>::digits, detail::least_exponent_of<Float>);
        return detail::make_float<Float>(detail::joined(significand.limb(1), significand.limb(0)), exponent);
    }

    template <detail::unbounded_rational Rational>
    operator Rational() const {
        using traits = detail::number_traits<Rational>;
        return traits::make(
            detail::lowest_terms({detail::bigint(upper()), detail::bigint(lower())}, traits::math), {});
    }

    template <std::size_t Other>
    constexpr std::strong_ordering operator<=>(const fraction<Other>& other) const {
        constexpr std::size_t both = Bits + Other + 64;
        return upper<both>() * other.template lower<both>() <=> other.template upper<both>() * lower<both>();
    }

    template <std::size_t Other>
    constexpr bool operator==(const fraction<Other>& other) const {
        return std::is_eq(*this <=> other);
    }

    template <detail::word_integer Whole>
    constexpr std::strong_ordering operator<=>(Whole whole) const {
        return upper<Bits + 64>() <=> lower<Bits + 64>() * whole;
    }

    template <detail::word_integer Whole>
    constexpr bool operator==(Whole whole) const {
        return std::is_eq(*this <=> whole);
    }

    /// In lowest terms: "1/16", or "3" for a whole number.
    friend std::string to_string(const fraction& value) {
        const part below = value.reduced(value.lower());
        const std::string above = detail::digits_of(value.reduced(value.upper()));
        return below == 1 ? above : above + '/' + detail::digits_of(below);
    }

private:
    template <std::size_t>
    friend class fraction;

    static_assert(Bits > 0, "a fraction must have at least one bit");
    static constexpr std::size_t limbs = (Bits + 63) / 64;
    using part = detail::inline_integer<Bits>;

    template <std::size_t Room = Bits>
    [[nodiscard]] constexpr detail::inline_integer<Room> upper() const {
        return {numerator_, limbs};
    }

    template <std::size_t Room = Bits>
    [[nodiscard]] constexpr detail::inline_integer<Room> lower() const {
        return {denominator_, limbs};
    }

    [[nodiscard]] constexpr part reduced(const part& either) const { return either / gcd(upper(), lower()); }

    template <class Integer>
    constexpr void store(const Integer& numerator, const Integer& denominator) {
        if (detail::larger(numerator.bits(), denominator.bits()) > static_cast<std::int64_t>(Bits))
            detail::fraction_must_fit_its_width(Bits);
        for (std::size_t i = 0; i < limbs; ++i) {
            numerator_[i] = numerator.limb(i);
            denominator_[i] = denominator.limb(i);
        }
    }

    // Not kept in lowest terms, so that reading a table needs no gcd.
    std::uint64_t numerator_[limbs]{};
    std::uint64_t denominator_[limbs]{};
};

template <detail::word_integer Numerator, detail::word_integer Denominator = int>
fraction(Numerator, Denominator = 1) -> fraction<64>;

namespace detail {

template <size_t Bits>
struct number_traits<fraction<Bits>> : basic_number_traits<form::exact> {
    static constexpr fraction<Bits> make(const ratio& value, const options& /*settings*/) {
        return {from_parts{}, value.numerator, value.denominator};
    }
};

template <size_t Size>
struct literal_text {
    constexpr literal_text(const char (&given)[Size]) {
        for (size_t i = 0; i < Size; ++i)
            letters[i] = given[i];
    }

    char letters[Size]{};
};

} // namespace detail

inline namespace literals {

/// "1/16"_fraction, as wide as its text needs.
template <detail::literal_text Text>
constexpr auto operator""_fraction() {
    constexpr std::size_t length = sizeof Text.letters - 1;
    constexpr auto value = fraction<(length * 10 / 3 / 64 + 1) * 64>::parse({Text.letters, length});
    return value;
}

} // namespace literals
} // namespace knightwalk
