// The digits of a solution in base p, from the lowest up.
#pragma once

#include <knightwalk/engine/solve/reconstruction.hpp>
#include <knightwalk/engine/solve/sparse_lu.hpp>

namespace knightwalk::detail {

/// A right side in whole numbers that are not negative: `words`, or `long_values` if there are any.
struct whole_right_side {
    const buffer<u64>& words;
    buffer<bigint> long_values{};
};

/// The bits of the longest word.
template <class Word>
constexpr i64 longest_word(const buffer<Word>& words) {
    u64 any = 0;
    for (const Word *word = words.begin(), *const end = words.end(); word != end; ++word)
        any |= *word;
    return bit_length(any);
}

/// The sum of multiplier_of(row) * x[row], from the digits so far.
template <class Multiplier>
constexpr bigint weighted_sum(const p_adic_solution& x, const Multiplier& multiplier_of) {
    buffer<u64> multipliers(x.digits[0].size());
    u64* const times = multipliers.data();
    for (size_t row = 0, size = multipliers.size(); row != size; ++row)
        times[row] = multiplier_of(row);
    return x.weighted_sum(times, 0, multipliers.size());
}

/// The lengths that lifting has to allow for.
struct digit_sizes {
    /// A scrambled multiplier has up to this many bits.
    static constexpr int scrambled_bits = 12;

    /// The magnitudes in a row of the matrix total less than 2^row_bits, and the right side is below
    /// 2^right_bits.
    i64 row_bits;
    i64 right_bits;
    /// Whether the matrix is symmetric once its rows are scaled, and its numbers short enough to make use of
    /// that.
    bool is_symmetric;
    /// The length of the total of the multipliers in the sum that gives the denominator.
    i64 multiplier_bits;

    constexpr digit_sizes(const linear_system& system, const whole_right_side& right)
        : row_bits(larger(longest_word(system.diagonal), longest_word(system.others.weights)) +
                   bit_length(system.others.columns.size() + 1)),
          right_bits(right.long_values.empty() ? longest_word(right.words) : longest_of(right.long_values)) {
        const i64 scale_total_bits = longest_word(system.scale) + bit_length(system.size());
        is_symmetric = system.is_reversible && !is_any(system.has_inputs) &&
                       (system.scale.empty() || system.direction == flow::out) && right.long_values.empty() &&
                       scale_total_bits + larger(row_bits, right_bits) < 62;
        multiplier_bits =
            is_symmetric ? scale_total_bits + right_bits : scrambled_bits + bit_length(system.size());
    }
};

class digit_lifter {
public:
    constexpr digit_lifter(const linear_system& system, u64 prime, const digit_sizes& sizes,
                           whole_right_side right)
        : system_(system), words_(right.words), is_symmetric_(sizes.is_symmetric),
          bias_((max_u64 / 4 / prime + 1) * prime), inverse_prime_(prime), rest_(system.size()),
          unread_(std::move(right.long_values)), found_{prime, {}, sizes.row_bits, sizes.right_bits} {
        // Newton's iteration doubles the bits that are right, and an odd number is its own inverse modulo 8.
        for (int bits = 3; bits < 128; bits *= 2)
            inverse_prime_ = inverse_prime_ * (u128{2} - inverse_prime_ * prime);
        const u64* const word = unread_.empty() ? words_.data() : nullptr;
        u128* const rest = rest_.data();
        for (size_t row = 0, size = rest_.size(); row != size; ++row)
            rest[row] = u128{bias_} + (word == nullptr ? 0 : word[row]);
    }

    /// Solves for one digit, takes its image from the right side, and divides that by the prime.
    constexpr void add_digit(const sparse_lu<modular>& factors) {
        const size_t size = system_.size();
        const u64 prime = found_.prime;
        u128* const rest = rest_.data();
        for (size_t row = 0; row != unread_.size(); ++row)
            rest[row] += unread_[row].divide_by(prime);
        buffer<u64> residues(size);
        u64* const residue = residues.data();
        for (size_t row = 0; row != size; ++row)
            residue[row] = static_cast<u64>(rest[row] % prime);
        found_.digits.push_back(factors.solve(std::move(residues)));
        take_image(found_.digits.back().data());
        modulus_ = modulus_ * prime;
    }

    /// Nothing if there are too few digits so far.
    [[nodiscard]] constexpr maybe<common_fractions> as_fractions(job& work) const {
        if (is_symmetric_)
            return reconstruction(found_, modulus_, work).run(quadratic_sum());
        const auto scrambled = [](size_t row) {
            return (scramble(row) >> (64 - digit_sizes::scrambled_bits)) | 1;
        };
        return reconstruction(found_, modulus_, work).run({weighted_sum(found_, scrambled), modulus_});
    }

private:
    /// A row has fewer than 2^32 weights, each below 2^64.
    static constexpr int most_rest_bits = 97;

    /// rest = (rest - A digit) / p. The division is exact, so it is a product with the inverse, and it does
    /// no harm that the sums before it wrap around.
    constexpr void take_image(const u64* digit) {
        const u32 *const first = system_.others.first.data(), *const column = system_.others.columns.data();
        const u64 *const diagonal = system_.diagonal.data(), *const weight =
                                                                 system_.others.weights.empty()
                                                                     ? nullptr
                                                                     : system_.others.weights.data();
        u128* const rest = rest_.data();
        const u128 inverse = inverse_prime_, bias = bias_;
        u128 any = 0, sum = 0;
        for (size_t row = 0, size = system_.size(), entry = 0; row != size; ++row) {
            for (sum = rest[row] - bias - u128{digit[row]} * diagonal[row]; entry != first[row + 1]; ++entry)
                sum += weight == nullptr ? u128{digit[column[entry]]}
                                         : u128{digit[column[entry]]} * weight[entry];
            any = any | (rest[row] = sum * inverse + bias);
        }
        // A digit that did not solve its equations would leave a quotient of about 128 bits.
        if ((any >> most_rest_bits) != 0)
            fail<std::logic_error>(message() << "a fault in knightwalk: a solution modulo a prime is wrong");
    }

    /// The sum of s b x, where s scales the rows to a symmetric matrix, to twice as many digits as x has.
    /// With y the digits so far, P their modulus and r the rest, x = y + P A^-1 r. By symmetry, the sum of s
    /// b A^-1 r is that of s r x, which is needed only modulo P.
    [[nodiscard]] constexpr congruence quadratic_sum() const {
        const u32* const scale = system_.scale.empty() ? nullptr : system_.scale.data();
        const u64* const word = words_.data();
        const u128* const rest = rest_.data();
        const auto scaled = [scale](size_t row, u128 value) {
            return static_cast<u64>(value) * (scale == nullptr ? 1 : scale[row]);
        };
        const u128 bias = bias_;
        const bigint of_right = weighted_sum(found_, [&](size_t row) { return scaled(row, word[row]); });
        const bigint above = weighted_sum(
            found_, [&](size_t row) { return rest[row] > bias ? scaled(row, rest[row] - bias) : 0; });
        const bigint below = weighted_sum(
            found_, [&](size_t row) { return rest[row] < bias ? scaled(row, bias - rest[row]) : 0; });
        return {of_right + (above + modulus_ - below % modulus_) * modulus_, modulus_ * modulus_};
    }

    const linear_system& system_;
    const buffer<u64>& words_;
    bool is_symmetric_;
    /// A multiple of the prime that is above any diagonal entry. Adding it keeps `rest_` from being negative.
    u64 bias_;
    /// The inverse of the prime modulo 2^128.
    u128 inverse_prime_;
    /// What the digits so far leave of the right side, over their modulus, plus the bias.
    buffer<u128> rest_;
    /// Long values of the right side, which join `rest_` a digit at a time.
    buffer<bigint> unread_;
    p_adic_solution found_;
    bigint modulus_ = 1;
};

} // namespace knightwalk::detail
