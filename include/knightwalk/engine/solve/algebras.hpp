// The three kinds of value that the solve engine computes with: fractions, residues and intervals. Each has
// the same interface, so that every question is written once. No value is negative.
//
// Residues and intervals can meet a division that they cannot do. They then set `failed` and carry on with
// meaningless values; the caller falls back on fractions.
#pragma once

#include <knightwalk/engine/solve/lifting.hpp>
#include <knightwalk/engine/solve/refinement.hpp>

namespace knightwalk::detail {

/// Its fractions are not in lowest terms: those from one solution share a denominator, and add cheaply.
struct exact_algebra {
    using value = ratio;

    job& work;
    const backend& math;

    static constexpr ratio from(u64 whole) { return {whole, 1}; }

    [[nodiscard]] constexpr ratio add(const ratio& a, const ratio& b) const {
        if (a.numerator.is_zero())
            return b;
        if (b.numerator.is_zero())
            return a;
        if (a.denominator == b.denominator)
            return {a.numerator + b.numerator, a.denominator};
        return {math.multiply(a.numerator, b.denominator) + math.multiply(b.numerator, a.denominator),
                math.multiply(a.denominator, b.denominator)};
    }

    [[nodiscard]] constexpr ratio subtract(const ratio& a, const ratio& b) const {
        return add(a, {-b.numerator, b.denominator});
    }

    [[nodiscard]] constexpr ratio multiply(const ratio& a, const ratio& b) const {
        return {math.multiply(a.numerator, b.numerator), math.multiply(a.denominator, b.denominator)};
    }

    [[nodiscard]] constexpr ratio divide(const ratio& a, const ratio& b) const {
        if (a.denominator == b.denominator)
            return {a.numerator, b.numerator};
        return multiply(a, {b.denominator, b.numerator});
    }

    class solver {
    public:
        constexpr solver(exact_algebra& algebra, const linear_system& system)
            : method_(system, algebra.work, algebra.math) {}

        /// The entries of `right` that are not 0 have one denominator.
        constexpr buffer<ratio> operator()(buffer<ratio> right) {
            buffer<bigint> numerators(right.size());
            bigint denominator = 1;
            for (size_t row = 0; row < right.size(); ++row) {
                numerators[row] = right[row].numerator;
                if (!numerators[row].is_zero())
                    denominator = right[row].denominator;
            }
            common_fractions x = method_.solve(numerators);
            denominator = denominator * x.denominator;
            for (size_t row = 0; row < right.size(); ++row)
                right[row] = {std::move(x.numerators[row]), denominator};
            return right;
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

    [[nodiscard]] constexpr u64 from(u64 whole) const { return ring.reduce_word(whole); }
    [[nodiscard]] constexpr u64 add(u64 a, u64 b) const { return ring.add(a, b); }
    [[nodiscard]] constexpr u64 subtract(u64 a, u64 b) const { return ring.subtract(a, b); }
    [[nodiscard]] constexpr u64 multiply(u64 a, u64 b) const { return ring.multiply(a, b); }

    constexpr u64 divide(u64 a, u64 b) {
        const maybe<u64> inverse = ring.inverse(b);
        failed = failed || !inverse;
        return ring.multiply(a, inverse.value_or(0));
    }

    class solver {
    public:
        constexpr solver(residue_algebra& algebra, const linear_system& system) {
            algebra.work.plan(envelope_lu<modular>::estimate(algebra.ring, system));
            if (!algebra.failed)
                factors_ = envelope_lu<modular>::of(algebra.ring, system, algebra.work);
            algebra.failed = !factors_;
        }

        constexpr buffer<u64> operator()(const buffer<u64>& right) const {
            if (!factors_)
                return right;
            return factors_->solve(right);
        }

    private:
        maybe<envelope_lu<modular>> factors_;
    };
};

struct interval_algebra {
    using value = interval;

    job& work;
    accuracy needed;
    bool failed = false;

    static interval from(u64 whole) { return exactly(whole); }
    [[nodiscard]] interval add(const interval& a, const interval& b) const {
        return detail::add(a, b, bits());
    }
    [[nodiscard]] interval subtract(const interval& a, const interval& b) const {
        return detail::subtract(a, b, bits());
    }
    [[nodiscard]] interval multiply(const interval& a, const interval& b) const {
        return detail::multiply(a, b, bits());
    }

    interval divide(const interval& a, const interval& b) {
        failed = failed || b.low.is_zero();
        return failed ? a : detail::divide(a, b, bits());
    }

    class solver {
    public:
        solver(interval_algebra& algebra, const linear_system& system)
            : failed_(algebra.failed), method_(system, algebra.work, algebra.needed) {}

        buffer<interval> operator()(const buffer<interval>& right) {
            maybe<buffer<interval>> x = failed_ ? nothing : method_.solve(right);
            failed_ = !x;
            if (failed_)
                return right;
            return std::move(*x);
        }

    private:
        bool& failed_;
        refinement method_;
    };

private:
    [[nodiscard]] i64 bits() const { return needed.bits + 64; }
};

} // namespace knightwalk::detail
