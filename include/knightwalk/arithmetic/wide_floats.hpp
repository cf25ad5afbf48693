// Floats in software, for stepping and for elimination. No value is negative. Each operation rounds down,
// with a relative error below 2^-precision(). `dot` may err either way, by that much for each term and once
// more.
#pragma once

#include <knightwalk/arithmetic/interval.hpp>

namespace knightwalk::detail {

/// With a significand of any number of limbs, and an exponent that 2^63 moves cannot overflow.
class long_floats {
    static constexpr u128 origin = joined(u64{1} << 32, 0);

public:
    /// significand * 2^(64 * (place - origin)).
    struct value {
        bigint significand;
        u128 place = origin;
    };

    long_floats() = default;
    /// With a precision of at least `bits`. The top limb may hold a single bit.
    explicit long_floats(i64 bits) : limbs_(static_cast<size_t>(bits / 64 + 2)) {}

    [[nodiscard]] i64 precision() const { return 64 * static_cast<i64>(limbs_ - 1) - 1; }

    /// significand * 2^exponent.
    [[nodiscard]] value narrowed(const bigint& significand, const bigint& exponent) const {
        const bigint raised = exponent + (bigint(high_half(origin)) << 70), place = raised >> 6;
        const bigint aligned = significand << static_cast<i64>(raised.limb(0) % 64);
        return leading(aligned.limbs(), aligned.size(), joined(place.limb(1), place.limb(0)));
    }

    [[nodiscard]] static interval widened(const value& a) {
        const u64 place[] = {static_cast<u64>(a.place), high_half(a.place)};
        return {a.significand, a.significand, (bigint(place, 2) - (bigint(high_half(origin)) << 64)) * 64};
    }

    [[nodiscard]] static value reduce_word(u64 word) { return {word}; }
    [[nodiscard]] static bool is_zero(const value& a) { return a.significand.is_zero(); }

    [[nodiscard]] value add(const value& a, const value& b) const {
        const value terms[] = {a, b}, one{1};
        const u32 at[] = {0, 0};
        return dot(terms, &one, at, 2);
    }

    [[nodiscard]] value multiply(const value& a, const value& b) const {
        const u32 at = 0;
        return dot(&a, &b, &at, 1);
    }

    [[nodiscard]] maybe<value> inverse(const value& a) const {
        if (is_zero(a))
            return nothing;
        const u64 shift = limbs_ + a.significand.size();
        const bigint quotient = (bigint(1) << static_cast<i64>(64 * shift)) / a.significand;
        return leading(quotient.limbs(), quotient.size(), origin + origin - a.place - shift);
    }

    /// The sum of a[i] * x[at[i]].
    [[nodiscard]] value dot(const value* a, const value* x, const u32* at, size_t count) const {
        const auto end_of = [](const value& each) { return each.place + u64{each.significand.size()}; };
        u128 top = 0;
        for (size_t i = 0; i != count; ++i)
            if (!is_zero(a[i]) && !is_zero(x[at[i]]))
                top = larger(top, end_of(a[i]) + end_of(x[at[i]]));
        // The largest term is at least 2^(64 * (top - 2)). What lies below the window is too small to count.
        const size_t window = limbs_ + 3;
        constexpr size_t most_on_the_stack = 12;
        u64 nearby[most_on_the_stack]{};
        buffer<u64> room(window < most_on_the_stack ? 0 : window + 1);
        u64* const sum = room.empty() ? nearby : room.data();
        for (size_t i = 0; i != count; ++i) {
            const u128 gap = top - end_of(a[i]) - end_of(x[at[i]]);
            if (gap >= u64{window})
                continue;
            const bigint &left = a[i].significand, &right = x[at[i]].significand;
            // Each limb of `left` gives a row of the product, from the highest down.
            size_t end = window - static_cast<size_t>(static_cast<u64>(gap));
            for (size_t limb = left.size(); limb != 0 && --end != 0;) {
                const size_t kept = smaller(right.size(), end);
                add_carry(sum + end, add_multiple(sum + (end - kept), right.limbs() + (right.size() - kept),
                                                  kept, left.limbs()[--limb]));
            }
        }
        return leading(sum, window + 1, top - origin - u64{window});
    }

private:
    /// Zeros at the low end are left out too, so that a short value stays quick to multiply by.
    [[nodiscard]] value leading(const u64* limbs, size_t size, u128 place) const {
        while (size != 0 && limbs[size - 1] == 0)
            --size;
        size_t first = size - smaller(size, limbs_);
        while (first != size && limbs[first] == 0)
            ++first;
        return {bigint(limbs + first, size - first), size == 0 ? origin : place + u64{first}};
    }

    size_t limbs_ = 2;
};

/// With a significand of two words, whose top bit is set unless the value is 0. They are five to ten times
/// as fast as long floats. The caller keeps the exponents within 2^59.
struct short_floats {
    struct value {
        u64 low = 0;
        u64 high = 0;
        /// For 0, less than that of any other value.
        i64 exponent = -2 * endless_shift;
    };

    [[nodiscard]] static constexpr i64 precision() { return 124; }

    [[nodiscard]] static value narrowed(const bigint& significand, i64 exponent) {
        if (significand.is_zero())
            return {};
        const i64 excess = significand.bits() - 128;
        const bigint leading = significand >> excess;
        return {leading.limb(0), leading.limb(1), exponent + excess};
    }

    [[nodiscard]] static interval widened(const value& a) {
        const u64 limbs[] = {a.low, a.high};
        return {bigint(limbs, 2), bigint(limbs, 2), is_zero(a) ? 0 : a.exponent};
    }

    [[nodiscard]] static value reduce_word(u64 word) {
        const int shift = std::countl_zero(word);
        return word == 0 ? value{} : value{0, word << shift, -64 - shift};
    }

    [[nodiscard]] static bool is_zero(const value& a) { return a.high == 0; }

    [[nodiscard]] static value add(const value& a, const value& b) {
        const bool is_first = a.exponent >= b.exponent;
        const value& major = is_first ? a : b;
        const value& minor = is_first ? b : a;
        const i64 gap = major.exponent - minor.exponent;
        if (gap > 127)
            return major;
        const u128 term = joined(minor.high, minor.low) >> static_cast<int>(gap);
        const u128 sum = joined(major.high, major.low) + term;
        const u64 carry = sum < term ? 1 : 0;
        const u64 high = high_half(sum);
        return {static_cast<u64>(sum) >> carry | (high & carry) << 63, high >> carry | carry << 63,
                major.exponent + static_cast<i64>(carry)};
    }

    [[nodiscard]] static value multiply(const value& a, const value& b) {
        if (is_zero(a) || is_zero(b))
            return {};
        const u128 product = leading_product(a, b);
        const auto low = static_cast<u64>(product);
        const u64 shift = ~high_half(product) >> 63;
        return {low << shift, high_half(product) << shift | (low >> 63 & shift),
                a.exponent + b.exponent + 128 - static_cast<i64>(shift)};
    }

    [[nodiscard]] static maybe<value> inverse(const value& a) {
        if (is_zero(a))
            return nothing;
        u64 dividend[] = {max_u64, max_u64, max_u64, max_u64 >> 1};
        const u64 divisor[] = {a.low, a.high};
        u64 quotient[2]{};
        divide_limbs(dividend, divisor, 2, quotient, 2);
        return value{quotient[0], quotient[1], -a.exponent - 255};
    }

    /// The sum of a[i] * x[at[i]].
    [[nodiscard]] static value dot(const value* a, const value* x, const u32* at, size_t count) {
        i64 top = -4 * endless_shift;
        for (size_t i = 0; i != count; ++i)
            top = larger(top, a[i].exponent + x[at[i]].exponent);

        u128 sum = 0;
        u64 carries = 0;
        for (size_t i = 0; i != count; ++i) {
            const value& other = x[at[i]];
            const i64 gap = smaller<i64>(top - a[i].exponent - other.exponent, 127);
            const u128 term = leading_product(a[i], other) >> static_cast<int>(gap);
            sum += term;
            carries += sum < term ? 1 : 0;
        }
        // The sum is 0 or at least 2^126, so its top bit is in one of these two words.
        const bool is_long = carries != 0;
        const u64 high = is_long ? carries : high_half(sum),
                  middle = is_long ? high_half(sum) : static_cast<u64>(sum),
                  low = is_long ? static_cast<u64>(sum) : 0;
        if (high == 0)
            return {};
        const int shift = std::countl_zero(high);
        return {middle << shift | low >> 1 >> (63 - shift), high << shift | middle >> 1 >> (63 - shift),
                top + (is_long ? 192 : 128) - shift};
    }

private:
    /// It leaves out less than 3 units of a product that is 0, or at least 2^126 of them.
    static u128 leading_product(const value& a, const value& b) {
        return u128{a.high} * b.high + high_half(u128{a.high} * b.low) + high_half(u128{a.low} * b.high);
    }
};

/// Bounds on the true value of a float that is within `roundings` of it.
template <class Floats>
interval bounds_around(const Floats& ring, const typename Floats::value& value, const bigint& roundings) {
    const interval found = ring.widened(value);
    // While their sum x is at most 1/4, the relative errors compound to less than 2 x.
    const i64 right_bits = ring.precision() - roundings.bits() - 1;
    if (right_bits < 1)
        fail<std::logic_error>(message() << "a fault in knightwalk: floats have lost all their precision");
    const i64 shift = larger<i64>(ring.precision() + 2 - found.low.bits(), 0);
    const bigint middle = found.low << shift;
    const bigint error = roundings.is_zero() ? 0 : shift_down_rounding_up(middle, right_bits);
    return {middle - error, middle + error, found.exponent - shift};
}

} // namespace knightwalk::detail
