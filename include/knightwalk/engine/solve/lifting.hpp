// Exact solutions by Dixon's p-adic lifting.
//
// 1. Factor the system modulo a prime p. If a pivot vanishes the prime is unlucky: take the next.
// 2. Solve for one digit of the solution in base p, take its image from the right side, divide that by p,
//    and repeat.
// 3. Now and then, look for short fractions that have these digits.
#pragma once

#include <knightwalk/arithmetic/primes.hpp>
#include <knightwalk/engine/solve/digit_lifter.hpp>

namespace knightwalk::detail {

class lifting {
public:
    constexpr lifting(const linear_system& system, job& work, u64 first_prime = largest_working_prime)
        : system_(system), work_(work), ring_(first_prime) {}

    constexpr common_fractions solve(whole_right_side right) {
        if (system_.size() == 0)
            return {};
        const digit_sizes sizes(system_, right);
        size_t enough = likely_digits(sizes);
        const bool is_trial = !work_.affords(estimate(enough, sizes)) && !work_.is_compile_time() &&
                              estimate(trial_digits, sizes).operations <
                                  trial_operations + trial_per_unknown * real(system_.size());
        work_.plan(estimate(is_trial ? trial_digits : enough, sizes));
        const sparse_lu<modular>& factored = factors();

        digit_lifter digits(system_, ring_.modulus(), sizes, std::move(right));
        const double each = sparse_lu<modular>::solving_cost(ring_, system_);
        // Constant evaluation saves its steps for one try.
        for (size_t count = 1, next_try = work_.is_compile_time() ? enough : 1;; ++count) {
            digits.add_digit(factored);
            work_.spend(each);
            if (count < next_try)
                continue;
            if (maybe<common_fractions> found = digits.as_fractions(work_))
                return std::move(*found);
            if (is_trial && count >= trial_digits)
                work_.require(estimate(enough, sizes));
            next_try = count + digits_between_tries(count, each);
            if (const size_t stop = is_trial && count < trial_digits ? trial_digits : enough; count < stop)
                next_try = smaller(next_try, stop);
            else if (!work_.is_compile_time())
                work_.plan(estimate(enough *= 2, sizes));
        }
    }

private:
    /// This many digits show whether the answer is short, and are worth finding before a request is refused.
    static constexpr size_t trial_digits = 8;
    /// They are tried on a system of any size while they cost a small multiple of building it, as they do on
    /// a strip. That settles a tie such as 1/4.
    static constexpr double trial_per_unknown = 3000;

    /// How many more digits to find before the next try, if `found` have taken `each` operations each: an
    /// eighth more, or as many as cost several tries, up to twice as many in all.
    static constexpr size_t digits_between_tries(size_t found, double each) {
        constexpr double tries = 8;
        const double as_dear = tries * schoolbook_backend.gcd_cost(real(found)) / each;
        return larger(found / 8 + 1, static_cast<size_t>(smaller(as_dear, real(found))));
    }

    constexpr const sparse_lu<modular>& factors() {
        while (!factors_ && !(factors_ = sparse_lu<modular>::of(ring_, system_, work_)))
            ring_ = modular(prime_below(ring_.modulus()));
        return *factors_;
    }

    /// Neither the determinant nor a cofactor exceeds the product of the diagonal. But components that lie
    /// side by side mostly share their factors, so at run time only those along one path count, a few times
    /// over.
    [[nodiscard]] constexpr double likely_denominator_bits() const {
        constexpr double paths_with_own_factors = 4;
        const double most = rough_log2_of_product(system_.diagonal);
        const size_t count = system_.has_inputs.size();
        if (count == 1 || work_.is_compile_time())
            return most;
        // For each unknown, the bits along the heaviest path of components that ends with its own.
        buffer<double> along(system_.size());
        double heaviest = 0;
        for (size_t done = 0; done < count; ++done) {
            const size_t component = system_.direction == flow::out ? done : count - 1 - done;
            const u32 begin = system_.component_begin(component),
                      end = system_.component_begin(component + 1);
            double bits = 0;
            for (u32 entry = system_.others.first[begin]; entry != system_.others.first[end]; ++entry)
                bits = larger(bits, along[system_.others.columns[entry]]);
            for (u32 row = begin; row != end; ++row)
                bits += bit_length(system_.diagonal[row] - 1);
            for (u32 row = begin; row != end; ++row)
                along[row] = bits;
            heaviest = larger(heaviest, bits);
        }
        return smaller(most, paths_with_own_factors * heaviest);
    }

    /// This only sets the schedule and the estimate: the reconstruction decides.
    [[nodiscard]] constexpr size_t likely_digits(const digit_sizes& sizes) const {
        constexpr i64 spare = reconstruction::spare_bits;
        const double sum_bits = likely_denominator_bits() + real(sizes.right_bits + sizes.multiplier_bits);
        const double for_denominator = sizes.is_symmetric ? sum_bits + spare : 2 * sum_bits + spare;
        const double for_numerators = sum_bits + real(sizes.row_bits + 2 * spare);
        return static_cast<size_t>(larger(for_denominator, for_numerators) / bit_length(ring_.modulus())) + 1;
    }

    [[nodiscard]] constexpr cost estimate(size_t digits, const digit_sizes& sizes) const {
        const double unknowns = real(system_.size()), of_sum = real(digits) * (sizes.is_symmetric ? 2 : 1);
        const cost solving =
            real(digits) * cost{sparse_lu<modular>::solving_cost(ring_, system_), sizeof(u64) * unknowns} +
            cost{schoolbook_backend.gcd_cost(of_sum)} + unknowns * solve_cost::numerator(of_sum / 2);
        return factors_ ? solving : solving + sparse_lu<modular>::estimate(ring_, system_);
    }

    const linear_system& system_;
    job& work_;
    modular ring_;
    maybe<sparse_lu<modular>> factors_;
};

} // namespace knightwalk::detail
