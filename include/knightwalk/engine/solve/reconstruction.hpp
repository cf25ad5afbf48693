// Fractions from their digits in base p (rational reconstruction, after Wang).
//
// 1. A weighted sum of the unknowns has their common denominator, but for a few small factors. Euclid's
//    algorithm finds it from twice as many digits of the sum as the denominator has.
// 2. An unknown times that denominator is a short integer, which needs no more digits than it has.
// 3. If it is not short, the unknown has one of the missing factors. Find that as in step 1, and start again.
#pragma once

#include <knightwalk/arithmetic/interval.hpp>
#include <knightwalk/engine/solve/costs.hpp>

namespace knightwalk::detail {

struct common_fractions {
    buffer<bigint> numerators;
    bigint denominator = 1;
};

/// The first digits of an x with A x = b, where A and b are whole and no entry of x is negative.
struct p_adic_solution {
    u64 prime = 0;
    /// One buffer for each digit, the lowest first, with an entry for each unknown.
    buffer<buffer<u64>> digits;
    /// The magnitudes in a row of A total less than 2^row_bits, and b is below 2^right_bits.
    i64 row_bits = 0;
    i64 right_bits = 0;

    /// The sum of times[i] * x[first + i], from the digits so far. The `count` multipliers total less than
    /// 2^64.
    [[nodiscard]] constexpr bigint weighted_sum(const u64* times, size_t first, size_t count) const {
        const size_t length = digits.size();
        return bigint::filled(length + 2, [&](u64* limbs) {
            for (size_t size = 2; size != length + 2; ++size) {
                const u64* const digit = digits[length + 1 - size].data() + first;
                u128 sum = 0;
                for (size_t i = 0; i != count; ++i)
                    sum += u128{digit[i]} * times[i];
                // Horner's rule. Adding prime - 1 times itself multiplies the integer by the prime.
                limbs[size] = add_multiple(limbs, limbs, size, prime - 1);
                add_carry(limbs, static_cast<u64>(sum));
                add_carry(limbs + 1, high_half(sum));
            }
        });
    }
};

/// A value of which only the residue is known.
struct congruence {
    bigint residue;
    bigint modulus;
};

/// A fraction that is `residue` modulo `modulus`, with a numerator of at most `bits` bits: Euclid's
/// algorithm, stopped at the first remainder that is so short. Nothing if the fraction is negative.
constexpr maybe<ratio> short_fraction(bigint residue, bigint modulus, i64 bits) {
    // Modulo the modulus, `remainders[0]` is cofactors[0] times the residue and `remainders[1]` is minus
    // cofactors[1] times it.
    bigint remainders[]{std::move(residue), std::move(modulus)};
    bigint cofactors[]{1, 0};
    for (;;) {
        const size_t high = remainders[0] < remainders[1] ? 1 : 0, low = 1 - high;
        if (remainders[low].bits() <= bits) {
            if (low == 1)
                return nothing;
            return ratio{std::move(remainders[0]), std::move(cofactors[0])};
        }
        if (remainders[low].size() > 1 && remainders[low].bits() > bits + lehmer_steps::most_bits)
            if (const lehmer_steps steps = remainders[high].reduce_by_lehmer(remainders[low]);
                steps.has_any()) {
                bigint of_high = bigint()
                                     .add_product(cofactors[high], steps.of_a[0])
                                     .add_product(cofactors[low], steps.of_b[0]);
                cofactors[low] = bigint()
                                     .add_product(cofactors[high], steps.of_a[1])
                                     .add_product(cofactors[low], steps.of_b[1]);
                cofactors[high] = std::move(of_high);
                continue;
            }
        auto [quotient, remainder] = divide(remainders[high], remainders[low]);
        remainders[high] = std::move(remainder);
        cofactors[high] += quotient * cofactors[low];
    }
}

class reconstruction {
public:
    /// A fraction is tried only if it is this much shorter than its digits, which few are by chance.
    static constexpr i64 spare_bits = 16;

    /// `modulus` is the prime to the power of the number of digits.
    constexpr reconstruction(const p_adic_solution& x, const bigint& modulus, job& work)
        : x_(x), modulus_(modulus), work_(work), unknowns_(x.digits[0].size()) {}

    /// Nothing if there are too few digits. The result is proven, whatever the `sum`: the two sides of each
    /// equation agree modulo a power of the prime, and are both too short to differ by a multiple of it.
    constexpr maybe<common_fractions> run(const congruence& sum) && {
        // The bits that a numerator may have.
        i64 longest = 0;
        for (maybe<ratio> part = fraction_of(sum, 0); part;) {
            found_.denominator = found_.denominator * part->denominator;
            longest = larger(longest + part->denominator.bits(), part->numerator.bits() + spare_bits);
            const i64 side_bits = larger(longest + x_.row_bits, found_.denominator.bits() + x_.right_bits);
            if (side_bits + spare_bits >= modulus_.bits())
                break;
            const size_t failed = find_numerators(side_bits, longest);
            if (failed == unknowns_)
                return std::move(found_);
            constexpr u64 once = 1;
            part = fraction_of({x_.weighted_sum(&once, failed, 1) * found_.denominator, modulus_}, longest);
        }
        return nothing;
    }

private:
    /// The numerator is expected to have `excess` more bits than the denominator.
    [[nodiscard]] constexpr maybe<ratio> fraction_of(const congruence& value, i64 excess) const {
        work_.spend(schoolbook_backend.gcd_cost(real(value.modulus.size())));
        const i64 bits = larger<i64>(value.modulus.bits() - spare_bits, 0);
        maybe<ratio> found =
            short_fraction(value.residue % value.modulus, value.modulus, (bits + excess) / 2);
        if (found && found->numerator.bits() + found->denominator.bits() > bits)
            return nothing;
        return found;
    }

    /// Multiplies each unknown by the denominator, modulo a power of the prime that exceeds `side_bits`.
    /// Returns the first unknown whose product has over `longest` bits, or the number of unknowns.
    constexpr size_t find_numerators(i64 side_bits, i64 longest) {
        size_t count = 0;
        bigint modulus = 1;
        for (; modulus.bits() <= side_bits + spare_bits; ++count)
            modulus = modulus * x_.prime;
        // Long division needs the top bit set, so all that follows is shifted by as much.
        const i64 shift = -modulus.bits() & 63;
        modulus = modulus << shift;
        const size_t size = modulus.size();

        // What a 1 in each digit adds to the product.
        buffer<u64> place_values(count * size);
        buffer<const u64*> digit_rows(count);
        bigint place_value = (found_.denominator << shift) % modulus;
        for (size_t index = 0; index != count; ++index, place_value = place_value * x_.prime % modulus) {
            add_multiple(place_values.data() + index * size, place_value.limbs(), place_value.size(), 1);
            digit_rows[index] = x_.digits[index].data();
        }

        found_.numerators = buffer<bigint>(unknowns_);
        const double each = solve_cost::numerator(real(count)).operations;
        const u64* const* const digits = digit_rows.data();
        const u64* const places = place_values.data();
        buffer<u64> room(size + 2);
        u64* const sum = room.data();
        for (size_t unknown = 0; unknown != unknowns_; ++unknown) {
            u128 above = 0;
            for (size_t index = 0; index != count; ++index)
                above += add_multiple(sum, places + index * size, size, digits[index][unknown]);
            sum[size] = static_cast<u64>(above), sum[size + 1] = high_half(above);
            u64 quotient[2]{};
            divide_limbs(sum, modulus.limbs(), size, quotient, 2);
            bigint& numerator = found_.numerators[unknown] = bigint::filled(size, [&](u64* limbs) {
                for (size_t i = 0; i != size; ++i)
                    limbs[i] = static_cast<u64>((u128{sum[i + 1]} << 64 | sum[i]) >> static_cast<int>(shift)),
                    sum[i] = 0;
            });
            if (numerator.bits() > longest)
                return unknown;
            work_.spend(each);
        }
        return unknowns_;
    }

    const p_adic_solution& x_;
    const bigint& modulus_;
    job& work_;
    size_t unknowns_;
    common_fractions found_;
};

} // namespace knightwalk::detail
