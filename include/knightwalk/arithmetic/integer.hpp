#pragma once

#include <knightwalk/arithmetic/limb_storage.hpp>
#include <knightwalk/arithmetic/limbs.hpp>
#include <knightwalk/support/buffer.hpp>

#include <compare>
#include <concepts>
#include <utility>

namespace knightwalk::detail {

/// The precision of an exact value.
inline constexpr i64 every_bit = 0;

template <class Integer>
struct division {
    Integer quotient;
    Integer remainder;
};

/// A signed integer of any size that works in constant evaluation, which Boost's do not. Its methods
/// are the schoolbook ones: work on very large values goes through a `backend`.
template <class Storage>
class basic_integer {
public:
    constexpr basic_integer() = default;

    template <word_integer Small>
    constexpr basic_integer(Small value)
        : limbs_(value > Small{} ? static_cast<u64>(value) : 0 - static_cast<u64>(value)),
          negative_(value != Small{} && !(value > Small{})) {}

    template <class OtherStorage>
    constexpr explicit basic_integer(const basic_integer<OtherStorage>& other)
        : basic_integer(other.limbs(), other.size(), other.is_negative()) {}

    constexpr basic_integer(const u64* limbs, size_t size, bool negative = false) : negative_(negative) {
        u64* const own = limbs_.grow_to(size);
        for (size_t i = 0; i < size; ++i)
            own[i] = limbs[i];
        trim();
    }

    /// The integer whose `size` limbs, zero at first, `fill` writes.
    template <class Fill>
    static constexpr basic_integer filled(size_t size, const Fill& fill, bool negative = false) {
        basic_integer result;
        fill(result.limbs_.grow_to(size)), result.negative_ = negative, result.trim();
        return result;
    }

    /// As assignment, but it keeps its memory.
    constexpr void assign(u64 value) {
        u64* const own = limbs_.data();
        while (limbs_.size > 1)
            own[--limbs_.size] = 0;
        own[0] = value, limbs_.size = value != 0 ? 1 : 0, negative_ = false;
    }

    [[nodiscard]] constexpr size_t size() const { return limbs_.size; }
    [[nodiscard]] constexpr const u64* limbs() const { return limbs_.data(); }
    [[nodiscard]] constexpr u64 limb(size_t index) const {
        return index < limbs_.size ? limbs_.data()[index] : 0;
    }
    [[nodiscard]] constexpr bool is_zero() const { return limbs_.size == 0; }
    [[nodiscard]] constexpr bool is_negative() const { return negative_; }

    /// The length of the magnitude.
    [[nodiscard]] constexpr i64 bits() const {
        return limbs_.size == 0
                   ? 0
                   : 64 * static_cast<i64>(limbs_.size - 1) + bit_length(limbs_.data()[limbs_.size - 1]);
    }

    /// The value must not be zero.
    [[nodiscard]] constexpr i64 trailing_zeros() const {
        size_t index = 0;
        while (limbs()[index] == 0)
            ++index;
        return 64 * static_cast<i64>(index) + bit_length(limbs()[index] & (0 - limbs()[index])) - 1;
    }

    /// The nearest value from -bound to bound.
    [[nodiscard]] constexpr i64 clamped(i64 bound) const {
        const i64 nearest = bits() > 63 ? bound : smaller(static_cast<i64>(limb(0)), bound);
        return negative_ ? -nearest : nearest;
    }

    friend constexpr std::strong_ordering operator<=>(const basic_integer& a, const basic_integer& b) {
        if (a.negative_ != b.negative_)
            return b.negative_ <=> a.negative_;
        return a.negative_ ? compare_magnitudes(b, a) : compare_magnitudes(a, b);
    }

    friend constexpr bool operator==(const basic_integer& a, const basic_integer& b) {
        bool is_equal = a.negative_ == b.negative_ && a.limbs_.size == b.limbs_.size;
        for (size_t i = 0; is_equal && i < a.limbs_.size; ++i)
            is_equal = a.limbs_.data()[i] == b.limbs_.data()[i];
        return is_equal;
    }

    friend constexpr basic_integer operator-(basic_integer a) {
        a.negative_ = !a.negative_ && !a.is_zero();
        return a;
    }

    /// *this += term * factor * 2^(64 * offset), or -= if `subtract`. `term` is not *this.
    constexpr basic_integer& add_product(const basic_integer& term, u64 factor, bool subtract = false,
                                         size_t offset = 0) {
        if (term.limbs_.size <= 1 && limbs_.size <= 1 && offset == 0 &&
            negative_ == (term.negative_ != subtract))
            return set_short(1, u128{term.limbs_.data()[0]} * factor);
        if (term.limbs_.size == 0)
            return *this;
        const bool term_negative = term.negative_ != subtract;
        const size_t reach = offset + term.limbs_.size;
        negative_ = limbs_.size == 0 ? term_negative : negative_;
        u64* const own = limbs_.grow_to((limbs_.size > reach ? limbs_.size : reach) + 1);
        if (negative_ == term_negative)
            add_carry(own + reach, add_multiple(own + offset, term.limbs_.data(), term.limbs_.size, factor));
        else if (subtract_borrow(
                     own + reach, limbs_.size - reach,
                     subtract_multiple(own + offset, term.limbs_.data(), term.limbs_.size, factor)) != 0)
            undo_wraparound();
        return trim();
    }

    /// The magnitude becomes magnitude * factor + addend.
    constexpr basic_integer& multiply_by(u64 factor, u64 addend = 0) {
        if (limbs_.size <= 1)
            return set_short(factor, addend);
        u128 wide = joined(addend, 0);
        for (u64 *limb = limbs_.grow_to(limbs_.size + 1), *const end = limb + limbs_.size; limb != end;
             ++limb)
            *limb = static_cast<u64>(wide = u128{*limb} * factor + static_cast<u64>(wide >> 64));
        return trim();
    }

    constexpr basic_integer& operator+=(const basic_integer& term) { return add_product(term, 1); }
    constexpr basic_integer& operator-=(const basic_integer& term) { return add_product(term, 1, true); }

    friend constexpr basic_integer operator+(basic_integer a, const basic_integer& b) {
        a += b;
        return a;
    }

    friend constexpr basic_integer operator-(basic_integer a, const basic_integer& b) {
        a -= b;
        return a;
    }

    friend constexpr basic_integer operator*(const basic_integer& a, const basic_integer& b) {
        const size_t longer = a.limbs_.size, shorter = b.limbs_.size;
        if (longer < shorter)
            return b * a;
        const auto multiply = [&](u64* product) {
            for (size_t i = 0; i < shorter; ++i)
                product[i + longer] = add_multiple(product + i, a.limbs_.data(), longer, b.limbs_.data()[i]);
        };
        return filled(longer + shorter, multiply, a.negative_ != b.negative_);
    }

    /// Shifts the magnitude. A negative count shifts the other way.
    friend constexpr basic_integer operator<<(const basic_integer& a, i64 count) {
        if (count == 0)
            return a;
        const i64 bits = a.bits() + count;
        if (bits <= 0 || a.limbs_.size == 0)
            return {};
        const auto size = static_cast<size_t>((bits + 63) / 64);
        const int part = static_cast<int>(count & 63);
        const i64 whole = count >> 6;
        const auto shift = [&](u64* shifted) {
            const u64* const limbs = a.limbs_.data();
            const auto end = static_cast<i64>(a.limbs_.size);
            for (i64 to = whole < 0 ? 0 : whole, from = to - whole; to < static_cast<i64>(size); ++to, ++from)
                shifted[to] = (from < end ? limbs[from] << part : 0) |
                              (from > 0 && part != 0 ? limbs[from - 1] >> (64 - part) : 0);
        };
        return filled(size, shift, a.negative_);
    }

    friend constexpr basic_integer operator>>(const basic_integer& a, i64 count) { return a << -count; }

    /// Truncates towards zero, as the built-in operators do. The divisor is not zero.
    friend constexpr division<basic_integer> divide(const basic_integer& a, const basic_integer& b) {
        if (a.size() < b.size())
            return {{}, a};
        if (b.limbs_.size == 1) {
            division<basic_integer> result{a, {}};
            result.remainder.negative_ = a.negative_, result.quotient.negative_ = a.negative_ != b.negative_;
            result.remainder.set_short(0, result.quotient.divide_by(b.limbs_.data()[0]));
            return result;
        }
        const int shift = std::countl_zero(b.limbs()[b.size() - 1]);
        const basic_integer divisor = b << shift;
        basic_integer rest = a << shift;
        rest.limbs_.grow_to(a.size() + 1);
        const size_t steps = a.size() - b.size() + 1;
        const auto fill = [&](u64* limbs) {
            divide_limbs(rest.limbs_.data(), divisor.limbs(), b.size(), limbs, steps);
        };
        basic_integer quotient = filled(steps, fill, a.negative_ != b.negative_);
        rest.trim();
        return {std::move(quotient), rest >> shift};
    }

    friend constexpr basic_integer operator/(const basic_integer& a, const basic_integer& b) {
        return divide(a, b).quotient;
    }

    friend constexpr basic_integer operator%(const basic_integer& a, const basic_integer& b) {
        return divide(a, b).remainder;
    }

    /// Divides the magnitude in place, and returns the remainder.
    constexpr u64 divide_by(u64 divisor) {
        const u64 rest = divide_by_limb(limbs_.data(), limbs_.size, divisor);
        return trim(), rest;
    }

    /// Replaces this value and `other`, which has at least two limbs and is no larger, by later remainders of
    /// Euclid's algorithm.
    constexpr lehmer_steps reduce_by_lehmer(basic_integer& other) {
        other.limbs_.grow_to(size());
        const lehmer_steps steps = take_lehmer_steps(limbs_.data(), other.limbs_.data(), size());
        trim();
        other.trim();
        return steps;
    }

    /// The greatest common divisor of the magnitudes.
    friend constexpr basic_integer gcd(basic_integer a, basic_integer b) {
        a.negative_ = b.negative_ = false;
        if (a.is_zero() || b.is_zero())
            return a + b;
        const i64 twos = smaller(a.trailing_zeros(), b.trailing_zeros());
        a = a >> a.trailing_zeros();
        b = b >> b.trailing_zeros();
        basic_integer* high = &a;
        basic_integer* low = &b;
        for (;;) {
            if (*high < *low)
                std::swap(high, low);
            if (low->is_zero())
                return *high << twos;
            if (const u64 last = low->limbs()[0]; low->size() == 1)
                return basic_integer(detail::gcd(last, high->divide_by(last))) << twos;
            if (!high->reduce_by_lehmer(*low).has_any())
                *high = *high % *low;
        }
    }

private:
    static constexpr std::strong_ordering compare_magnitudes(const basic_integer& a, const basic_integer& b) {
        if (a.limbs_.size != b.limbs_.size)
            return a.limbs_.size <=> b.limbs_.size;
        const u64 *const left = a.limbs_.data(), *const right = b.limbs_.data();
        for (size_t i = a.limbs_.size; i-- > 0;)
            if (left[i] != right[i])
                return left[i] <=> right[i];
        return std::strong_ordering::equal;
    }

    /// A subtraction passed zero and left its result in two's complement.
    constexpr void undo_wraparound() {
        u64* const own = limbs_.data();
        for (size_t i = 0; i < size(); ++i)
            own[i] = ~own[i];
        add_carry(own, 1);
        negative_ = !negative_;
    }

    constexpr basic_integer& trim() {
        for (const u64* const own = limbs_.data(); limbs_.size > 0 && own[limbs_.size - 1] == 0;)
            --limbs_.size;
        return negative_ = negative_ && limbs_.size > 0, *this;
    }

    /// For a value of at most one limb: its magnitude becomes magnitude * factor + addend.
    constexpr basic_integer& set_short(u64 factor, u128 addend) {
        u64* const own = limbs_.data();
        return addend += u128{own[0]} * factor, own[0] = static_cast<u64>(addend),
                                                own[1] = static_cast<u64>(addend >> 64),
                                                limbs_.size = own[1] != 0   ? 2
                                                              : own[0] != 0 ? 1
                                                                            : 0,
                                                negative_ = negative_ && limbs_.size > 0, *this;
    }

    Storage limbs_;
    bool negative_ = false;
};

using bigint = basic_integer<growing_limbs>;

/// Room, off the heap, for any intermediate value of up to `Bits` bits.
template <size_t Bits>
using inline_integer = basic_integer<inline_limbs<Bits / 64 + 3>>;

/// A value in lowest terms or not, as its source says. The denominator is positive.
template <class Integer>
struct basic_ratio {
    Integer numerator;
    Integer denominator = 1;
};

using ratio = basic_ratio<bigint>;

/// Where words stand for integers of any length, one below this stands for itself. Any other is this plus an
/// index into a list of long integers.
inline constexpr u64 first_long_word = u64{1} << 63;

/// The bits of the longest value: 0 if all are zero.
constexpr i64 longest_of(const buffer<bigint>& values) {
    i64 bits = 0;
    for (const bigint& value : values)
        bits = larger(bits, value.bits());
    return bits;
}

/// log2 of a positive value, too large by less than 0.09. For estimates.
constexpr double rough_log2(const bigint& value) {
    const i64 bits = value.bits();
    const double fraction = real((value << (53 - bits)).limb(0)) / real(u64{1} << 52) - 1;
    return real(bits - 1) + fraction + smaller(smaller(fraction, 1 - fraction) / 2, 0.087);
}

/// log2 of the product of positive words, to within about 1. For estimates.
constexpr double rough_log2_of_product(const buffer<u64>& factors) {
    constexpr double word = 0x1p64;
    // The product is kept from 1 up to 2^64, and the words taken out of it are counted.
    double product = 1;
    double bits = 0;
    for (const u64 factor : factors)
        for (product *= real(factor); product >= word;)
            product /= word, bits += 64;
    return bits + rough_log2(static_cast<u64>(smaller(product, word / 2))) + 1;
}

} // namespace knightwalk::detail
