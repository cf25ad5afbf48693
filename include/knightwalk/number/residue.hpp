// An answer modulo a number.
//
//     constexpr auto count = kw::paths<kw::residue>(kw::knight_walk<8>(), 2, {0, 0}, {.modulus = 7});
//     static_assert(count.value() == 12 % 7);
#pragma once

#include <knightwalk/arithmetic/modular.hpp>
#include <knightwalk/number/text.hpp>
#include <knightwalk/number/traits.hpp>

namespace knightwalk {

class residue;

namespace detail {

template <word_integer Modulus>
[[noreturn]] void modulus_must_be_from_1_to_2_to_the_63(std::string_view what, Modulus modulus) {
    reject(message() << "a residue needs " << what << ", from 1 to 2^63, but it is " << modulus);
}

[[noreturn]] inline void residues_must_have_the_same_modulus(u64 left, u64 right) {
    reject(message() << "residues must have the same modulus to be combined, not " << left << " and "
                     << right);
}

[[noreturn]] inline void residue_must_have_a_modulus_to_take_an_integer() {
    reject(message() << "residue{} has no modulus, so the only integer that can be added to it is 0; "
                        "begin with residue{0, modulus}");
}

[[noreturn]] inline void divisor_must_have_an_inverse(u64 divisor, u64 modulus) {
    if (divisor == 0)
        reject(message() << "a residue cannot be divided by zero, or by a multiple of its modulus");
    reject(message() << "cannot divide by " << divisor << " modulo " << modulus << ": they share the factor "
                     << gcd(divisor, modulus) << ", so it has no inverse");
}

/// `what` names the modulus in an error.
template <word_integer Modulus>
constexpr modular checked_ring(Modulus modulus, std::string_view what) {
    if (!(modulus > 0) || static_cast<u64>(modulus) > u64{1} << 63)
        modulus_must_be_from_1_to_2_to_the_63(what, modulus);
    return modular(static_cast<u64>(modulus));
}

template <class T>
concept residue_operand = word_integer<T> || std::derived_from<T, residue>;

} // namespace detail

/// An answer modulo options::modulus. For a fraction p/q it is p times the inverse of q.
class residue : public detail::printable<residue> {
public:
    /// Zero. In arithmetic it takes on the modulus of the other residue, so that a sum can begin with it.
    constexpr residue() = default;

    /// `whole`, of either sign, modulo `modulus`, which must be from 1 to 2^63.
    template <detail::word_integer Whole, detail::word_integer Modulus>
    constexpr residue(Whole whole, Modulus modulus)
        : value_(value_in(detail::checked_ring(modulus, "a modulus"), whole)),
          modulus_(static_cast<std::uint64_t>(modulus)) {}

    /// From 0 to modulus() - 1.
    [[nodiscard]] constexpr std::uint64_t value() const { return value_; }
    /// 1 for `residue{}`, which has no modulus yet.
    [[nodiscard]] constexpr std::uint64_t modulus() const { return modulus_ == unset ? 1 : modulus_; }

    /// Whether both the values and the moduli are equal.
    friend constexpr bool operator==(const residue& a, const residue& b) {
        return a.value_ == b.value_ && a.modulus() == b.modulus();
    }

    /// Whether `whole` has this residue, so that `residue{-1, 7} == -1`.
    template <detail::word_integer Whole>
    constexpr bool operator==(Whole whole) const {
        return modulus_ == unset ? whole == 0 : value_ == value_in(detail::modular(modulus_), whole);
    }

    /// Modular arithmetic, with a residue or a built-in integer. Two different moduli, or a divisor with no
    /// inverse, are an input_error.
    template <detail::residue_operand A, detail::residue_operand B>
    [[nodiscard]] friend constexpr residue operator+(const A& a, const B& b) {
        return combine<'+'>(a, b);
    }

    template <detail::residue_operand A, detail::residue_operand B>
    [[nodiscard]] friend constexpr residue operator-(const A& a, const B& b) {
        return combine<'-'>(a, b);
    }

    template <detail::residue_operand A, detail::residue_operand B>
    [[nodiscard]] friend constexpr residue operator*(const A& a, const B& b) {
        return combine<'*'>(a, b);
    }

    template <detail::residue_operand A, detail::residue_operand B>
    [[nodiscard]] friend constexpr residue operator/(const A& a, const B& b) {
        return combine<'/'>(a, b);
    }

    [[nodiscard]] constexpr residue operator+() const { return *this; }
    [[nodiscard]] constexpr residue operator-() const {
        residue negated = *this;
        negated.value_ = value_ == 0 ? 0 : modulus_ - value_;
        return negated;
    }

    constexpr residue& operator+=(const detail::residue_operand auto& other) { return *this = *this + other; }
    constexpr residue& operator-=(const detail::residue_operand auto& other) { return *this = *this - other; }
    constexpr residue& operator*=(const detail::residue_operand auto& other) { return *this = *this * other; }
    constexpr residue& operator/=(const detail::residue_operand auto& other) { return *this = *this / other; }

    /// The value in decimal, without the modulus.
    friend std::string to_string(const residue& number) {
        return detail::digits_of(detail::bigint(number.value_));
    }

private:
    friend struct detail::number_traits<residue>;

    static constexpr std::uint64_t unset = 0;

    template <class Operand>
    static constexpr std::uint64_t modulus_of(const Operand& operand) {
        if constexpr (detail::word_integer<Operand>)
            return unset;
        else
            return operand.modulus_;
    }

    template <class Operand>
    static constexpr std::uint64_t value_in(const detail::modular& ring, const Operand& operand) {
        if constexpr (detail::word_integer<Operand>)
            return ring.residue_of(operand);
        else
            return operand.value_;
    }

    template <char Operator, class A, class B>
    static constexpr residue combine(const A& a, const B& b) {
        const std::uint64_t left = modulus_of(a);
        const std::uint64_t right = modulus_of(b);
        if (left != right && left != unset && right != unset)
            detail::residues_must_have_the_same_modulus(left, right);
        residue result;
        result.modulus_ = left == unset ? right : left;
        if (result.modulus_ == unset) {
            // With no modulus to go by, the result must be 0 whatever the modulus is.
            if (Operator == '/' && b == 0)
                detail::divisor_must_have_an_inverse(0, 1);
            if ((Operator == '+' || Operator == '-') && (a != 0 || b != 0))
                detail::residue_must_have_a_modulus_to_take_an_integer();
            return result;
        }
        const detail::modular ring(result.modulus_);
        const std::uint64_t x = value_in(ring, a);
        const std::uint64_t y = value_in(ring, b);
        if constexpr (Operator == '+')
            result.value_ = ring.add(x, y);
        else if constexpr (Operator == '-')
            result.value_ = ring.subtract(x, y);
        else if constexpr (Operator == '*')
            result.value_ = ring.multiply(x, y);
        else if (const detail::maybe<std::uint64_t> inverse = ring.inverse(y))
            result.value_ = ring.multiply(x, *inverse);
        else
            detail::divisor_must_have_an_inverse(y, result.modulus_);
        return result;
    }

    std::uint64_t value_ = 0;
    std::uint64_t modulus_ = unset;
};

namespace detail {

template <>
struct number_traits<residue> : basic_number_traits<form::residue> {
    static constexpr residue make(u64 value, const options& settings) {
        residue result;
        result.value_ = value;
        result.modulus_ = settings.modulus;
        return result;
    }
};

[[noreturn]] inline void denominator_must_have_an_inverse(u64 modulus, u64 shared) {
    reject(message() << "the answer has no residue modulo " << modulus
                     << ": its denominator shares the factor " << shared
                     << " with the modulus, so it has no inverse");
}

constexpr modular ring_for(const options& settings) {
    return checked_ring(settings.modulus, "the option .modulus");
}

/// The residue of a value in lowest terms. It is an error if the denominator has no inverse.
constexpr u64 residue_of(const modular& ring, const ratio& value) {
    const u64 denominator = ring.residue_of(value.denominator);
    const maybe<u64> inverse = ring.inverse(denominator);
    if (!inverse)
        denominator_must_have_an_inverse(ring.modulus(), gcd(denominator, ring.modulus()));
    return ring.multiply(ring.residue_of(value.numerator), *inverse);
}

} // namespace detail
} // namespace knightwalk
