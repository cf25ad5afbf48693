// An exact fraction that needs no heap.
//
//     static_assert(kw::fraction{1, 16} + kw::fraction{3, 16} == kw::fraction{1, 4});
#pragma once

#include <knightwalk/arithmetic/exact_value.hpp>
#include <knightwalk/number/fraction_operators.hpp>

namespace knightwalk {
namespace detail {

[[noreturn]] inline void fraction_must_be_whole_to_become_an_integer(std::string_view value) {
    fail<number_range_error>(message() << "a fraction must be whole to become an integer, but is " << value);
}

[[noreturn]] inline void fraction_must_fit_the_integer_type(std::string_view value, int bits,
                                                            bool is_signed) {
    fail<number_range_error>(message() << "the fraction is out of range for "
                                       << (is_signed ? "a signed" : "an unsigned") << " integer of " << bits
                                       << " bits: it is " << value);
}

/// Specialised for each of another library's types that a fraction converts to. Each specialisation has
/// `make(value)` and `is_integer`.
template <class T>
struct fraction_conversion {};

} // namespace detail

/// An exact value whose numerator and denominator have up to `Bits` bits, and a sign. It uses no heap and
/// works in constant expressions. The result of arithmetic is wide enough for any operands. Storing a value
/// that is too wide reduces it, and throws number_range_error if it still does not fit.
template <std::size_t Bits>
class fraction : public detail::printable<fraction<Bits>>, public detail::fraction_operators {
public:
    /// Zero.
    constexpr fraction() : denominator_{1} {}

    /// From built-in integers of either sign. A denominator of 0 is an input_error.
    template <detail::word_integer Numerator, detail::word_integer Denominator = int>
    constexpr fraction(Numerator numerator, Denominator denominator = 1) {
        fit(detail::quotient_of<part>(numerator, denominator));
    }

    /// From another width. Narrowing is explicit, since the value may not fit.
    template <std::size_t Other>
        requires(Other != Bits)
    constexpr explicit(Other > Bits) fraction(const fraction<Other>& other) {
        fit(other.parts());
    }

    /// The result of arithmetic narrows implicitly, as in `fraction<64> c = a + b`.
    template <std::size_t Wider>
        requires(Wider > Bits)
    constexpr fraction(const detail::computed_fraction<Wider>& other) {
        fit(other.parts());
    }

    /// For the library's own use. The denominator is positive, and the two must fit as they are.
    template <class Integer>
    constexpr fraction(detail::from_parts /*tag*/, const Integer& numerator, const Integer& denominator) {
        if (!fits(numerator, denominator))
            detail::fraction_must_fit_its_width(Bits);
        store(numerator, denominator);
    }

    /// Assignment narrows without a cast.
    template <std::size_t Wider>
        requires(Wider > Bits)
    constexpr fraction& operator=(const fraction<Wider>& other) {
        *this = fraction(other);
        return *this;
    }

    /// Reads "3", "1/16" or "0.125", each with a sign or without. Any other text is an input_error.
    static constexpr fraction parse(std::string_view text) {
        fraction value;
        value.fit(detail::fraction_reader<Bits>::read(text));
        return value;
    }

    /// The two parts in lowest terms, each as a whole number. The numerator has the sign.
    [[nodiscard]] constexpr fraction numerator() const {
        return {detail::from_parts{}, lowest_terms().numerator, part(1)};
    }
    [[nodiscard]] constexpr fraction denominator() const {
        return {detail::from_parts{}, lowest_terms().denominator, part(1)};
    }

    /// These keep the width, so a compound assignment throws number_range_error if its result does not fit.
    [[nodiscard]] constexpr fraction operator+() const { return *this; }
    [[nodiscard]] constexpr fraction operator-() const {
        fraction negated = *this;
        negated.is_negative_ = !is_negative_ && numerator_size_ != 0;
        return negated;
    }

    constexpr fraction& operator+=(const detail::fraction_operand auto& other) {
        return *this = *this + other;
    }
    constexpr fraction& operator-=(const detail::fraction_operand auto& other) {
        return *this = *this - other;
    }
    constexpr fraction& operator*=(const detail::fraction_operand auto& other) {
        return *this = *this * other;
    }
    constexpr fraction& operator/=(const detail::fraction_operand auto& other) {
        return *this = *this / other;
    }

    /// Rounded once, to nearest. Throws number_range_error if the value is too large for the type.
    template <detail::standard_float Float>
    constexpr explicit operator Float() const {
        using whole = detail::inline_integer<Bits + 128>;
        const auto size = detail::nearest_float<Float>(whole(numerator_, numerator_size_),
                                                       whole(denominator_, denominator_size_));
        return is_negative_ ? -size : size;
    }

    /// Throws number_range_error unless the value is whole and within the type's range.
    template <detail::word_integer Whole>
        requires(!std::same_as<Whole, bool>)
    constexpr explicit operator Whole() const {
        using limits = std::numeric_limits<Whole>;
        const part value = whole_value();
        if (value < (limits::min)() || value > (limits::max)())
            detail::fraction_must_fit_the_integer_type(text().view(), 8 * sizeof(Whole), limits::is_signed);
        return static_cast<Whole>(is_negative_ ? 0 - value.limb(0) : value.limb(0));
    }

    /// To `integer` or another of Boost's. Throws number_range_error unless the value is whole and fits.
    template <class Integer>
        requires(detail::fraction_conversion<Integer>::is_integer)
    explicit operator Integer() const {
        return detail::fraction_conversion<Integer>::make(detail::bigint(whole_value()));
    }

    /// Lets `rational` and `mpq_rational` be made from a fraction: Boost converts to their back ends.
    template <class Backend>
        requires(!detail::fraction_conversion<Backend>::is_integer)
    operator Backend() const {
        return detail::fraction_conversion<Backend>::make(detail::ratio_of<detail::bigint>(*this));
    }

    /// In lowest terms: "-1/16", or "3" for a whole number.
    friend std::string to_string(const fraction& value) { return std::string(value.text().view()); }

private:
    template <std::size_t>
    friend class fraction;

    template <class Integer, std::size_t Other>
    friend constexpr detail::basic_ratio<Integer> detail::ratio_of(const fraction<Other>& value);

    static_assert(Bits > 0, "a fraction must have at least one bit");
    static constexpr std::size_t limbs = (Bits + 63) / 64;
    using limb_count = std::conditional_t<(limbs <= 0xffff), std::uint16_t, std::size_t>;
    using part = detail::inline_integer<Bits>;

    [[nodiscard]] constexpr detail::basic_ratio<part> parts() const { return detail::ratio_of<part>(*this); }
    [[nodiscard]] constexpr auto text() const { return detail::fraction_text<Bits>(parts()); }

    [[nodiscard]] constexpr detail::basic_ratio<part> lowest_terms() const {
        detail::basic_ratio<part> value = parts();
        detail::reduce(value);
        return value;
    }

    [[nodiscard]] constexpr part whole_value() const {
        const detail::basic_ratio<part> value = parts();
        const auto [quotient, remainder] = divide(value.numerator, value.denominator);
        if (!remainder.is_zero())
            detail::fraction_must_be_whole_to_become_an_integer(text().view());
        return quotient;
    }

    template <class Integer>
    static constexpr bool fits(const Integer& numerator, const Integer& denominator) {
        return (numerator.size() < limbs || numerator.bits() <= static_cast<std::int64_t>(Bits)) &&
               (denominator.size() < limbs || denominator.bits() <= static_cast<std::int64_t>(Bits));
    }

    /// Reduces the value only if it is too wide as it stands.
    template <class Integer>
    constexpr void fit(detail::basic_ratio<Integer> value) {
        if (!fits(value.numerator, value.denominator)) {
            detail::reduce(value);
            if (!fits(value.numerator, value.denominator))
                detail::fraction_must_fit_its_width(Bits);
        }
        store(value.numerator, value.denominator);
    }

    template <class Integer>
    constexpr void store(const Integer& numerator, const Integer& denominator) {
        is_negative_ = numerator.is_negative();
        numerator_size_ = copy(numerator, numerator_);
        denominator_size_ = copy(denominator, denominator_);
    }

    template <class Integer>
    static constexpr limb_count copy(const Integer& from, std::uint64_t* to) {
        const std::uint64_t* const source = from.limbs();
        const std::size_t size = from.size();
        for (std::size_t i = 0; i < size; ++i)
            to[i] = source[i];
        return static_cast<limb_count>(size);
    }

    // The value is not kept in lowest terms, so that reading a table needs no gcd. The sizes count the limbs
    // in use, so that a short value in a wide type is as cheap for the compiler as in a narrow one.
    std::uint64_t numerator_[limbs]{};
    std::uint64_t denominator_[limbs]{};
    limb_count numerator_size_ = 0;
    limb_count denominator_size_ = 1;
    bool is_negative_ = false;
};

/// `fraction{1, 16}` is a fraction<64>.
template <detail::word_integer Numerator, detail::word_integer Denominator = int>
fraction(Numerator, Denominator = 1) -> fraction<64>;

namespace detail {

/// The value of an arithmetic expression: a fraction that also narrows implicitly, so that `fraction<64> c =
/// a + b` compiles. If every fraction did, `?:` and overloads on two widths would be ambiguous.
template <size_t Bits>
class computed_fraction : public fraction<Bits> {
public:
    using fraction<Bits>::fraction;

    constexpr computed_fraction(const fraction<Bits>& value) : fraction<Bits>(value) {}

    template <size_t Other>
    constexpr computed_fraction& operator=(const fraction<Other>& other) {
        fraction<Bits>::operator=(other);
        return *this;
    }

    [[nodiscard]] constexpr computed_fraction operator+() const { return *this; }
    [[nodiscard]] constexpr computed_fraction operator-() const { return fraction<Bits>::operator-(); }
};

template <class Integer, size_t Bits>
constexpr basic_ratio<Integer> ratio_of(const fraction<Bits>& value) {
    return {{value.numerator_, value.numerator_size_, value.is_negative_},
            {value.denominator_, value.denominator_size_}};
}

template <size_t Bits>
struct number_traits<fraction<Bits>> : basic_number_traits<form::exact> {
    static constexpr fraction<Bits> make(const ratio& value, const options& /*settings*/) {
        return {from_parts{}, value.numerator, value.denominator};
    }
};

template <size_t Bits>
struct number_traits<computed_fraction<Bits>> : number_traits<fraction<Bits>> {};

template <is_fraction Fraction>
struct exact_value<Fraction> {
    static constexpr ratio of(const Fraction& value) { return detail::ratio_of<bigint>(value); }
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

/// The absolute value, in the same width.
template <detail::is_fraction Fraction>
[[nodiscard]] constexpr auto abs(const Fraction& value) {
    return value < 0 ? -value : +value;
}

inline namespace literals {

/// "1/16"_fraction or "-0.125"_fraction, as wide as its text needs.
template <detail::literal_text Text>
constexpr auto operator""_fraction() {
    constexpr std::size_t length = sizeof Text.letters - 1;
    constexpr auto value = fraction<(length * 10 / 3 / 64 + 1) * 64>::parse({Text.letters, length});
    return value;
}

} // namespace literals
} // namespace knightwalk

/// Equal values have equal hashes, whatever their widths and however they are written.
template <knightwalk::detail::is_fraction Fraction>
struct std::hash<Fraction> {
    constexpr std::size_t operator()(const Fraction& value) const noexcept {
        namespace detail = knightwalk::detail;
        auto parts = detail::ratio_of<detail::inline_integer<detail::width_of<Fraction>()>>(value);
        detail::reduce(parts);
        detail::u64 mixed = parts.numerator.is_negative() ? 1 : 0;
        for (std::size_t index = 0; index < detail::larger(parts.numerator.size(), parts.denominator.size());
             ++index)
            mixed = detail::scramble(detail::scramble(mixed + parts.numerator.limb(index)) +
                                     parts.denominator.limb(index));
        return static_cast<std::size_t>(mixed);
    }
};
