// The kinds of value that the solve engine computes with: fractions and residues here, and intervals in
// interval_algebra.hpp. Each has the same interface, so that every question is written once. Only a
// fraction may be negative. A `solver` is called with a right side and an unknown, and gives that
// unknown's value, or every one for all_states. `substitute` does the same for a system without cycles.
//
// Residues and intervals can meet a division that they cannot do. They then set `failed` and carry on with
// meaningless values; the caller falls back on fractions.
#pragma once

#include <knightwalk/engine/solve/exact_substitution.hpp>
#include <knightwalk/engine/solve/lifting.hpp>

namespace knightwalk::detail {

/// Its fractions are not in lowest terms: those from one solution share a denominator, and add cheaply.
struct exact_algebra {
    using value = ratio;

    job& work;
    const backend& math;

    static constexpr ratio from(const bigint& whole) { return {whole, 1}; }

    [[nodiscard]] constexpr ratio add(ratio a, const ratio& b) const {
        count_work(a, b);
        if (a.numerator.is_zero())
            return b;
        if (b.numerator.is_zero())
            return a;
        if (a.denominator != b.denominator)
            return {math.multiply(a.numerator, b.denominator) + math.multiply(b.numerator, a.denominator),
                    math.multiply(a.denominator, b.denominator)};
        a.numerator += b.numerator;
        return a;
    }

    [[nodiscard]] constexpr ratio subtract(const ratio& a, const ratio& b) const {
        return add(a, {-b.numerator, b.denominator});
    }

    [[nodiscard]] constexpr ratio multiply(ratio a, const ratio& b) const {
        count_work(a, b);
        scale(a.numerator, b.numerator);
        scale(a.denominator, b.denominator);
        return a;
    }

    [[nodiscard]] constexpr ratio divide(ratio a, const ratio& b) const {
        count_work(a, b);
        if (a.denominator == b.denominator) {
            a.denominator = b.numerator;
        } else {
            scale(a.numerator, b.denominator);
            scale(a.denominator, b.numerator);
        }
        return a;
    }

    constexpr void scale(bigint& whole, const bigint& factor) const {
        if (factor.size() != 1 || factor.limbs()[0] != 1 || factor.is_negative())
            whole = math.multiply(whole, factor);
    }

    /// Constant evaluation is refused as it goes, since the lengths of the values are not known beforehand.
    constexpr void count_work(const ratio& a, const ratio& b) const {
        if (work.is_compile_time())
            work.spend(solve_cost::exact_terms(3, real(a.denominator.size() * b.denominator.size())));
    }

    [[nodiscard]] constexpr buffer<ratio> substitute(const acyclic_system& system, u32 wanted) const {
        exact_substitution x(system, work);
        return wanted_unknowns<ratio>(system, wanted, [&](u32 state) { return x.take(state); });
    }

    class solver {
    public:
        constexpr solver(exact_algebra& algebra, const linear_system& system)
            : method_(system, algebra.work) {}

        /// The values of `right` have one denominator.
        constexpr buffer<ratio> operator()(const right_side<ratio>& right, u32 wanted) {
            buffer<bigint> products(right.values.size());
            for (size_t row = 0; row < products.size(); ++row)
                products[row].add_product(right.values[row].numerator, right.weights[row]);
            common_fractions x = method_.solve({right.weights, std::move(products)});
            if (!right.values.empty())
                x.denominator = x.denominator * right.values[0].denominator;
            buffer<ratio> found(wanted == all_states ? x.numerators.size() : 1);
            for (size_t index = 0; index < found.size(); ++index)
                found[index] = {std::move(x.numerators[wanted == all_states ? index : wanted]),
                                x.denominator};
            return found;
        }

    private:
        lifting method_;
    };
};

struct residue_algebra {
    using value = u64;

    job& work;
    modular ring;
    bool failed = false;

    [[nodiscard]] constexpr u64 from(const bigint& whole) const { return ring.residue_of(whole); }
    [[nodiscard]] constexpr u64 add(u64 a, u64 b) const { return ring.add(a, b); }
    [[nodiscard]] constexpr u64 subtract(u64 a, u64 b) const { return ring.subtract(a, b); }
    [[nodiscard]] constexpr u64 multiply(u64 a, u64 b) const { return ring.multiply(a, b); }

    constexpr u64 divide(u64 a, u64 b) {
        const maybe<u64> inverse = ring.inverse(b);
        failed = failed || !inverse;
        return ring.multiply(a, inverse.value_or(0));
    }

    constexpr buffer<u64> substitute(const acyclic_system& system, u32 wanted) {
        const maybe<buffer<u64>> x =
            substituted(ring, system, [&](const bigint& factor) { return from(factor); }, work);
        failed = failed || !x;
        return wanted_unknowns<u64>(system, wanted, [&](u32 state) { return x ? (*x)[state] : 0; });
    }

    class solver {
    public:
        constexpr solver(residue_algebra& algebra, const linear_system& system) : ring_(algebra.ring) {
            algebra.work.plan(sparse_lu<modular>::estimate(ring_, system));
            if (!algebra.failed)
                factors_ = sparse_lu<modular>::of(ring_, system, algebra.work);
            algebra.failed = !factors_;
        }

        constexpr buffer<u64> operator()(const right_side<u64>& right, u32 wanted) const {
            buffer<u64> x(right.weights.size());
            for (size_t row = 0; row < x.size(); ++row)
                x[row] = ring_.multiply(right.weights[row], right.values.empty() ? 1 : right.values[row]);
            if (factors_)
                x = factors_->solve(std::move(x));
            if (wanted == all_states)
                return x;
            return {&x[wanted], 1};
        }

    private:
        modular ring_;
        maybe<sparse_lu<modular>> factors_;
    };
};

} // namespace knightwalk::detail
