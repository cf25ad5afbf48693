// Solutions to any accuracy, with proven bounds, by iterative refinement.
//
// Hardware floats guess a correction, and the residual is kept exactly in integers. The inverse of the
// system has no negative entry, so a vector y with A y >= 1 turns the residual into a bound on the error:
// |x - guess| <= y * (the largest residual).
#pragma once

#include <knightwalk/arithmetic/interval.hpp>
#include <knightwalk/engine/solve/envelope_lu.hpp>

namespace knightwalk::detail {

class refinement {
public:
    refinement(const linear_system& system, job& work, const accuracy& needed)
        : system_(system), work_(work), needed_(needed) {
        cost total = envelope_lu<hardware_floats>::estimate({}, system);
        total.operations += (3 + real(needed.bits) / 30) * round_cost(needed.bits / 2);
        total.bytes += real(system.size()) * (600 + real(needed.bits));
        work.plan(total);
        factors_ = envelope_lu<hardware_floats>::of({}, system, work);

        // A y = 2^scale - residual, so once the residual is below half of that, A (2 y / 2^scale) >= 1.
        ceiling_ = {buffer<bigint>(system.size()), buffer<bigint>(system.size()), 1};
        for (bigint& entry : ceiling_.residual)
            entry = 2;
        while (factors_ && longest_of(ceiling_.residual) >= ceiling_.scale)
            if (!improve(ceiling_))
                factors_ = nothing;
    }

    /// Nothing if the system is too ill-conditioned for hardware floats. No entry of the solution is 0.
    maybe<buffer<interval>> solve(const buffer<interval>& right) {
        if (!factors_)
            return nothing;
        i64 exponent = 0;
        for (const interval& entry : right)
            exponent = smaller(exponent, entry.exponent.clamped(endless_shift));
        guess x{buffer<bigint>(right.size()), buffer<bigint>(right.size()), -exponent};
        bigint doubt;
        for (size_t row = 0; row < right.size(); ++row) {
            const interval entry = rescaled(right[row], exponent);
            x.residual[row] = entry.low;
            doubt = larger(doubt, entry.high - entry.low);
        }
        while (!is_accurate(x))
            if (!improve(x))
                return nothing;

        const bigint largest = (bigint(1) << longest_of(x.residual)) - 1 + (doubt << (x.scale + exponent));
        buffer<interval> bounds(right.size());
        for (size_t row = 0; row < right.size(); ++row) {
            const bigint error = shift_down_rounding_up(largest * ceiling_.values[row], ceiling_.scale - 1);
            bounds[row] = {larger<bigint>(x.values[row] - error, 0), x.values[row] + error, -x.scale};
        }
        return bounds;
    }

private:
    /// A values + residual = b * 2^scale.
    struct guess {
        buffer<bigint> values;
        buffer<bigint> residual;
        i64 scale = 0;
    };

    /// A double as significand * 2^exponent, read from its bits. Subnormals count as 0.
    struct parts {
        explicit parts(double value) {
            const auto bits = std::bit_cast<u64>(value);
            exponent = static_cast<i64>(bits >> 52 & 0x7ff) - 1075;
            significand = exponent == -1075 ? 0 : static_cast<i64>((bits & max_u64 >> 12) | u64{1} << 52);
            significand = bits >> 63 != 0 ? -significand : significand;
        }

        static constexpr i64 not_finite = 0x7ff - 1075;
        i64 significand;
        i64 exponent;
    };

    [[nodiscard]] double round_cost(i64 bits) const {
        return envelope_lu<hardware_floats>::solving_cost(system_) / 2 +
               15 * real(system_.others.columns.size()) + real(system_.size()) * (300 + real(bits) / 16);
    }

    [[nodiscard]] bool is_accurate(const guess& x) const {
        const i64 residual_bits = longest_of(x.residual);
        for (size_t row = 0; residual_bits != 0 && row < x.values.size(); ++row) {
            const i64 error_bits =
                larger<i64>(residual_bits + ceiling_.values[row].bits() - ceiling_.scale + 1, 0);
            const bool is_relatively_small = error_bits + needed_.bits + 3 < x.values[row].bits();
            if (!is_relatively_small &&
                !(needed_.negligible && error_bits - x.scale + needed_.bits < *needed_.negligible))
                return false;
        }
        return true;
    }

    /// One round. Returns whether the residual shrank as it should.
    bool improve(guess& x) {
        const i64 residual_bits = longest_of(x.residual);
        buffer<double> leading(x.residual.size());
        for (size_t row = 0; row < leading.size(); ++row)
            leading[row] = real((x.residual[row] << (60 - residual_bits)).clamped(max_i64));
        const buffer<double> correction = factors_->solve(std::move(leading));

        i64 top = -1075;
        for (const double entry : correction)
            top = larger(top, parts(entry).exponent);
        if (top == parts::not_finite)
            return false;
        // The largest correction gets 60 bits, and the guess as many more fractional bits as that takes.
        const i64 finer = larger<i64>(7 - (top + residual_bits - 60), 0);
        buffer<bigint> change(correction.size());
        for (size_t row = 0; row < change.size(); ++row) {
            const parts entry(correction[row]);
            change[row] = bigint(entry.significand) << (entry.exponent + residual_bits - 60 + finer);
            x.values[row] = (x.values[row] << finer) + change[row];
            x.residual[row] = x.residual[row] << finer;
        }
        x.scale += finer;
        subtract_image(system_, change, x.residual);
        work_.spend(round_cost(x.scale));
        work_.require({.bytes = real(system_.size()) * real(x.scale) / 2});
        const i64 left = longest_of(x.residual);
        return left == 0 || left + 4 <= residual_bits + finer;
    }

    const linear_system& system_;
    job& work_;
    accuracy needed_;
    maybe<envelope_lu<hardware_floats>> factors_;
    /// Twice its values, over 2^scale, are a vector y with A y >= 1.
    guess ceiling_;
};

} // namespace knightwalk::detail
