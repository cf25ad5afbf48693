// Proven bounds as an algebra for `long_run`; see algebras.hpp.
#pragma once

#include <knightwalk/engine/solve/direct_bounds.hpp>
#include <knightwalk/engine/solve/refinement.hpp>
#include <knightwalk/engine/solve/substitution.hpp>
#include <knightwalk/support/owner.hpp>

namespace knightwalk::detail {

/// An accuracy has 40 bits to spare. The solver gives up this many of them rather than use long floats, which
/// are ten times slower.
inline constexpr i64 spare_bits_waived = 16;

/// Refinement is the faster method wherever factoring is most of the work, but it needs a system that doubles
/// can solve, and a round for every word by which an unknown is smaller than the largest. So it is tried
/// first, for as long as elimination in wide floats would take.
template <class Algebra>
class interval_solver {
public:
    interval_solver(Algebra& algebra, const linear_system& system) : system_(system), work_(algebra.work) {
        const i64 bits = algebra.needed.bits + bits_lost_in(system);
        if (bits - spare_bits_waived > short_floats::precision())
            long_ring_ = long_floats(bits);
        const cost direct = long_ring_ ? direct_bounds<long_floats>::estimate(*long_ring_, system)
                                       : direct_bounds<short_floats>::estimate({}, system);
        const cost refining = refinement<>::estimate(system, algebra.needed);
        if (work_.affords(direct))
            patience_ = direct.operations;
        if (!work_.affords(direct) || (refining.operations < direct.operations && work_.affords(refining)))
            refined_.emplace(system, work_, algebra.needed);
    }

    buffer<interval> operator()(const right_side<interval>& right, u32 wanted) {
        if (refined_)
            if (maybe<buffer<interval>> x = refined_->solve(right, wanted, patience_))
                return std::move(*x);
        refined_.reset();
        return long_ring_ ? solve_directly(long_, *long_ring_, right, wanted)
                          : solve_directly(short_, {}, right, wanted);
    }

private:
    template <class Floats>
    buffer<interval> solve_directly(owner<direct_bounds<Floats>>& method, const Floats& ring,
                                    const right_side<interval>& right, u32 wanted) {
        if (!method)
            method.emplace(ring, system_, work_);
        return method->solve(right, wanted);
    }

    const linear_system& system_;
    job& work_;
    /// Nothing if short floats are precise enough.
    maybe<long_floats> long_ring_;
    double patience_ = unlimited_operations;
    owner<refinement<>> refined_;
    owner<direct_bounds<short_floats>> short_;
    owner<direct_bounds<long_floats>> long_;
};

struct interval_algebra {
    using value = interval;
    using solver = interval_solver<interval_algebra>;

    job& work;
    accuracy needed;
    bool failed = false;

    static interval from(const bigint& whole) { return exactly(whole); }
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

    /// Nothing is subtracted, so the relative errors of the roundings add up: at most two for each move, and
    /// four more for each state. A template, so that only a program that asks for floats compiles it.
    template <std::same_as<acyclic_system> System>
    [[nodiscard]] buffer<interval> substitute(const System& system, u32 wanted) const {
        const bigint roundings =
            2 * (2 * u64{system.inputs().columns.size()} + 4 * u64{system.inside.size()});
        const i64 precision = needed.bits + roundings.bits() + 1;
        const auto solve_in = [&](const auto& ring) {
            const auto x = substituted(
                ring, system, [&](const bigint& factor) { return ring.narrowed(factor, 0); }, work);
            return wanted_unknowns<interval>(
                system, wanted, [&](u32 state) { return bounds_around(ring, (*x)[state], roundings); });
        };
        if (precision - spare_bits_waived <= short_floats::precision())
            return solve_in(short_floats{});
        return solve_in(long_floats(precision));
    }

private:
    [[nodiscard]] i64 bits() const { return needed.bits + 64; }
};

} // namespace knightwalk::detail
