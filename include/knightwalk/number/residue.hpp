#pragma once

#include <knightwalk/arithmetic/modular.hpp>
#include <knightwalk/number/text.hpp>
#include <knightwalk/number/traits.hpp>

namespace knightwalk {

/// An answer modulo options::modulus. For a fraction p/q it is p times the inverse of q.
class residue : public detail::printable<residue> {
public:
    constexpr residue() = default;

    [[nodiscard]] constexpr std::uint64_t value() const { return value_; }
    [[nodiscard]] constexpr std::uint64_t modulus() const { return modulus_; }

    friend constexpr bool operator==(const residue& a, const residue& b) {
        return a.value_ == b.value_ && a.modulus_ == b.modulus_;
    }

    /// Compares value(), without reducing `whole`.
    template <detail::word_integer Whole>
    constexpr bool operator==(Whole whole) const {
        return std::cmp_equal(value_, whole);
    }

    friend std::string to_string(const residue& number) {
        return detail::digits_of(detail::bigint(number.value_));
    }

private:
    friend struct detail::number_traits<residue>;

    std::uint64_t value_ = 0;
    std::uint64_t modulus_ = 1;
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

[[noreturn]] inline void modulus_must_be_from_1_to_2_to_the_63(u64 modulus) {
    reject(message() << "a residue needs the option .modulus, from 1 to 2^63, but it is " << modulus);
}

[[noreturn]] inline void denominator_must_have_an_inverse(u64 modulus, u64 shared) {
    reject(message() << "the answer has no residue modulo " << modulus
                     << ": its denominator shares the factor " << shared
                     << " with the modulus, so it has no inverse");
}

constexpr modular ring_for(const options& settings) {
    if (settings.modulus < 1 || settings.modulus > u64{1} << 63)
        modulus_must_be_from_1_to_2_to_the_63(settings.modulus);
    return modular(settings.modulus);
}

/// Of a value in lowest terms.
constexpr u64 residue_of(const modular& ring, const ratio& value) {
    const u64 denominator = ring.residue_of(value.denominator);
    const maybe<u64> inverse = ring.inverse(denominator);
    if (!inverse)
        denominator_must_have_an_inverse(ring.modulus(), gcd(denominator, ring.modulus()));
    return ring.multiply(ring.residue_of(value.numerator), *inverse);
}

} // namespace detail
} // namespace knightwalk
