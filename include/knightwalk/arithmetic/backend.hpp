#pragma once

#include <knightwalk/arithmetic/integer.hpp>

namespace knightwalk::detail {

/// Who does the operations that dominate on very large integers. The caller's number type chooses:
/// GMP, Boost's cpp_int, or the schoolbook methods here. The engines are the same code for all.
struct backend {
    bigint (*multiply)(const bigint& a, const bigint& b);
    /// The sum of a[i] * b[i].
    bigint (*dot)(const bigint* a, const bigint* b, size_t size);
    division<bigint> (*divide)(const bigint& a, const bigint& b);
    bigint (*gcd)(const bigint& a, const bigint& b);
    /// The operations that one product of two values of `limbs` limbs takes.
    double (*product_cost)(double limbs);
    /// The operations for each pair of limbs, when one factor is short.
    double limb_cost;

    /// The operations that Euclid's algorithm takes on two values of `limbs` limbs. Writing one of them in
    /// decimal takes about as many.
    [[nodiscard]] constexpr double gcd_cost(double limbs) const {
        constexpr double products = 8, per_limb = 400;
        return products * product_cost(limbs) + per_limb * limbs;
    }
};

constexpr bigint schoolbook_dot(const bigint* a, const bigint* b, size_t size) {
    bigint sum;
    for (size_t i = 0; i < size; ++i) {
        const bool a_is_longer = a[i].size() > b[i].size();
        const bigint& longer = a_is_longer ? a[i] : b[i];
        const bigint& shorter = a_is_longer ? b[i] : a[i];
        for (size_t limb = 0; limb < shorter.size(); ++limb)
            sum.add_product(longer, shorter.limbs()[limb], shorter.is_negative(), limb);
    }
    return sum;
}

// These are not lambdas, which GCC 16 cannot call through a pointer in constant evaluation.
constexpr bigint schoolbook_multiply(const bigint& a, const bigint& b) {
    return a * b;
}

constexpr division<bigint> schoolbook_divide(const bigint& a, const bigint& b) {
    return divide(a, b);
}

constexpr bigint schoolbook_gcd(const bigint& a, const bigint& b) {
    return gcd(a, b);
}

constexpr double schoolbook_product_cost(double limbs) {
    return 40 + 1.2 * limbs * limbs;
}

inline constexpr backend schoolbook_backend{
    .multiply = schoolbook_multiply,
    .dot = schoolbook_dot,
    .divide = schoolbook_divide,
    .gcd = schoolbook_gcd,
    .product_cost = schoolbook_product_cost,
    .limb_cost = 1.2,
};

/// The cost of Karatsuba's method, which trades a product for three of half the size.
constexpr double karatsuba_cost(double limbs, double limb_cost) {
    constexpr double most_limbs_unsplit = 40;
    constexpr double per_product = 60;   // the call, and allocating the result
    constexpr double per_limb_split = 4; // the sums and differences of the halves
    return limbs <= most_limbs_unsplit ? per_product + limb_cost * limbs * limbs
                                       : 3 * karatsuba_cost(limbs / 2, limb_cost) + per_limb_split * limbs;
}

/// Digit number `place` of a magnitude in base 2^bits, counting from the lowest. `bits` is below 64.
constexpr u64 digit_of(const bigint& value, i64 place, i64 bits) {
    const auto limb = static_cast<size_t>(place * bits / 64);
    return static_cast<u64>(joined(value.limb(limb + 1), value.limb(limb)) >>
                            static_cast<int>(place * bits % 64)) &
           ((u64{1} << bits) - 1);
}

/// The least common multiple of two positive values.
constexpr bigint lcm(const bigint& a, const bigint& b) {
    return a * (b / gcd(a, b));
}

constexpr bigint power(const bigint& base, u64 exponent, const backend& math = schoolbook_backend) {
    const i64 twos = base.trailing_zeros();
    const bigint odd = base >> twos;
    bigint result = 1;
    if (odd != 1) {
        for (int bit = bit_length(exponent) - 1; bit >= 0; --bit) {
            result = math.multiply(result, result);
            if ((exponent >> bit & 1) != 0)
                result = result * odd;
        }
    }
    return result << twos * static_cast<i64>(exponent);
}

constexpr ratio lowest_terms(const ratio& value, const backend& math) {
    if (value.numerator.size() == 1 && value.denominator.size() == 1) {
        const u64 shared = gcd(value.numerator.limb(0), value.denominator.limb(0));
        ratio reduced = value;
        return reduced.numerator.divide_by(shared), reduced.denominator.divide_by(shared), reduced;
    }
    const bigint common = math.gcd(value.numerator, value.denominator);
    return {math.divide(value.numerator, common).quotient, math.divide(value.denominator, common).quotient};
}

/// The same without a gcd of the whole values, when every prime of the denominator divides `base`.
constexpr ratio lowest_terms(const bigint& numerator, const bigint& denominator, const bigint& base,
                             const backend& math) {
    if (numerator.is_zero())
        return {};
    const i64 twos = smaller(numerator.trailing_zeros(), denominator.trailing_zeros());
    ratio value{numerator >> twos, denominator >> twos};
    // `probe` has every prime that the two still share.
    for (bigint probe = base >> base.trailing_zeros(); probe != 1; probe = math.multiply(probe, probe)) {
        probe = math.gcd(probe, math.divide(value.numerator, probe).remainder);
        probe = math.gcd(probe, math.divide(value.denominator, probe).remainder);
        if (probe != 1)
            value = {math.divide(value.numerator, probe).quotient,
                     math.divide(value.denominator, probe).quotient};
    }
    return value;
}

} // namespace knightwalk::detail
