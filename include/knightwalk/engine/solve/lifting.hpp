// Exact solutions by Dixon's p-adic lifting.
//
// 1. Factor the system modulo a prime p. If a pivot vanishes the prime is unlucky: take the next.
// 2. Solve for one digit of the solution in base p, take its image from the right side, divide that by p,
//    and repeat.
// 3. Now and then, look for small fractions that have these digits. Accept them only if they satisfy the
//    equations exactly.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/arithmetic/primes.hpp>
#include <knightwalk/engine/solve/sparse_lu.hpp>

namespace knightwalk::detail {

struct common_fractions {
    buffer<bigint> numerators;
    bigint denominator = 1;
};

/// The q for which q * residue is, modulo `modulus`, positive and below 2^bits: Euclid's algorithm, stopped
/// half way. 0 if there is none.
constexpr bigint small_denominator(bigint residue, bigint modulus, i64 bits) {
    bigint cofactor = 1;
    bigint earlier = 0;
    while (residue.bits() > bits) {
        auto [quotient, remainder] = divide(modulus, residue);
        modulus = std::exchange(residue, std::move(remainder));
        earlier = std::exchange(cofactor, earlier - quotient * cofactor);
    }
    if (cofactor.is_negative())
        return 0;
    return cofactor;
}

class lifting {
public:
    constexpr lifting(const linear_system& system, job& work, const backend& math,
                      u64 prime_ceiling = working_prime_ceiling)
        : system_(system), work_(work), math_(math), ring_(prime_ceiling) {}

    /// No entry of `right` is negative.
    constexpr common_fractions solve(const buffer<bigint>& right) {
        // Neither the determinant nor a cofactor exceeds the product of the diagonal. That only sets the
        // schedule: the check decides.
        double bound = real(longest_of(right) + bit_length(right.size()));
        for (const u64 entry : system_.diagonal)
            bound += rough_log2(entry);
        const auto enough = static_cast<size_t>(2 * bound / 61) + 2;
        const bool is_trial = !work_.affords(estimate(enough)) &&
                              estimate(trial_digits).operations <
                                  trial_operations + solve_cost::trial_per_unknown * real(system_.size());
        work_.plan(estimate(is_trial ? trial_digits : enough));
        while (!factors_) {
            ring_ = modular(prime_below(ring_.modulus()));
            factors_ = sparse_lu<modular>::of(ring_, system_, work_);
        }

        buffer<bigint> rest = right;
        buffer<bigint> solution(right.size());
        bigint modulus = 1;
        for (size_t digits = 1, attempt_at = 2;; ++digits) {
            lift(rest, solution, modulus);
            if (digits < attempt_at)
                continue;
            if (auto found = as_fractions(solution, modulus); found && satisfies(*found, right))
                return std::move(*found);
            if (is_trial && digits >= trial_digits)
                work_.require(estimate(enough));
            attempt_at = digits < enough ? smaller(2 * digits, enough) : 2 * digits;
        }
    }

private:
    static constexpr size_t trial_digits = 8;

    [[nodiscard]] constexpr double digit_cost(double digits_so_far) const {
        return sparse_lu<modular>::solving_cost(ring_, system_).operations +
               solve_cost::lifting_digit(system_.plan.size, digits_so_far);
    }

    [[nodiscard]] constexpr cost estimate(size_t digits) const {
        const cost factoring = sparse_lu<modular>::estimate(modular(working_prime_ceiling), system_);
        const double length = real(digits);
        const cost fractions = solve_cost::reconstruction(system_.plan.size, length, math_);
        return {.operations = factoring.operations + length * digit_cost(length / 2) + fractions.operations,
                .bytes = factoring.bytes + fractions.bytes};
    }

    constexpr void lift(buffer<bigint>& rest, buffer<bigint>& solution, bigint& modulus) {
        const buffer<u64> digit = factors_->solve(residues_of(ring_, rest));
        digit_.resize(digit.size());
        for (size_t row = 0; row < digit.size(); ++row) {
            solution[row].add_product(modulus, digit[row]);
            digit_[row].assign(digit[row]);
        }
        subtract_image(system_, digit_, rest);
        for (bigint& entry : rest)
            entry.divide_by(ring_.modulus());
        modulus = modulus * ring_.modulus();
        work_.spend(digit_cost(real(modulus.size())));
    }

    /// The entries share most of their denominator, so few of them need Euclid's algorithm.
    [[nodiscard]] constexpr maybe<common_fractions> as_fractions(const buffer<bigint>& solution,
                                                                 const bigint& modulus) const {
        const i64 bits = (modulus.bits() - 2) / 2;
        common_fractions found;
        for (const bigint& residue : solution) {
            bigint numerator = math_.divide(math_.multiply(residue, found.denominator), modulus).remainder;
            if (numerator.bits() > bits) {
                const bigint missing = small_denominator(numerator, modulus, bits);
                found.denominator = found.denominator * missing;
                if (missing.is_zero() || found.denominator.bits() > bits)
                    return nothing;
                numerator = numerator * missing % modulus;
                for (bigint& earlier : found.numerators)
                    earlier = math_.multiply(earlier, missing);
            }
            found.numerators.push_back(std::move(numerator));
            work_.spend(2 * math_.product_cost(real(modulus.size())));
        }
        return found;
    }

    [[nodiscard]] constexpr bool satisfies(const common_fractions& x, buffer<bigint> right) const {
        for (bigint& entry : right)
            entry = math_.multiply(entry, x.denominator);
        subtract_image(system_, x.numerators, right);
        return longest_of(right) == 0;
    }

    const linear_system& system_;
    job& work_;
    const backend& math_;
    modular ring_;
    maybe<sparse_lu<modular>> factors_;
    buffer<bigint> digit_;
};

} // namespace knightwalk::detail
