#pragma once

#include <knightwalk/arithmetic/modular.hpp>
#include <knightwalk/engine/solve/costs.hpp>

namespace knightwalk::detail {

/// Hardware floats, with the interface of `modular`. They only ever guess: what they give is checked in
/// integers, so no answer depends on their rounding, or on -ffast-math.
struct hardware_floats {
    using value = double;

    struct sum {
        double total = 0;
        void add(double a, double b) { total += a * b; }
    };

    bool vectorised = avx2::available();

    [[nodiscard]] static double reduce_word(u64 word) { return real(word); }
    [[nodiscard]] static double reduce(const sum& products) { return products.total; }
    [[nodiscard]] static double subtract(double a, double b) { return a - b; }
    [[nodiscard]] static double multiply(double a, double b) { return a * b; }
    [[nodiscard]] static double term_cost() { return 0.25; }

    [[nodiscard]] static maybe<double> inverse(double pivot) {
        return pivot > 1e-280 ? maybe(1 / pivot) : nothing;
    }

    [[nodiscard]] double dot(const double* a, const double* b, size_t size) const {
        sum products;
        size_t done = 0;
#ifdef KNIGHTWALK_DETAIL_AVX2
        if (vectorised && size >= 16) {
            done = size / 16 * 16;
            products.total = avx2::dot(a, b, done);
        }
#endif
        for (; done < size; ++done)
            products.add(a[done], b[done]);
        return products.total;
    }
};

/// L U = A within the system's envelope. L is stored by rows and U by columns, so that every inner loop is a
/// dot product of two runs of memory.
template <class Ring>
class envelope_lu {
public:
    using value = typename Ring::value;

    constexpr envelope_lu() = default;

    static constexpr cost estimate(const Ring& ring, const linear_system& system) {
        return solve_cost::factoring(system, ring.term_cost());
    }

    static constexpr double solving_cost(const linear_system& system) {
        return solve_cost::substitution(system);
    }

    /// Nothing if a pivot has no inverse.
    static constexpr maybe<envelope_lu> of(const Ring& ring, const linear_system& system, job& work) {
        envelope_lu factors(ring, system);
        const double row_cost = estimate(ring, system).operations / real(larger<size_t>(system.size(), 1));
        for (size_t row = 0; row < system.size(); ++row) {
            if (!factors.eliminate(row))
                return nothing;
            work.spend(row_cost);
        }
        return factors;
    }

    [[nodiscard]] constexpr buffer<value> solve(buffer<value> x) const {
        for (size_t row = 0; row < x.size(); ++row)
            x[row] =
                ring_.subtract(x[row], ring_.dot(&lower_[begin_[row]], &x[first(row)], row - first(row)));
        buffer<typename Ring::sum> known(x.size());
        for (size_t column = x.size(); column-- > 0;) {
            const value solved = ring_.multiply(ring_.subtract(x[column], ring_.reduce(known[column])),
                                                inverse_pivots_[column]);
            x[column] = solved;
            const value* entry = &upper_[begin_[column]];
            for (auto *sum = known.data() + first(column), *const end = known.data() + column; sum != end;
                 ++sum)
                sum->add(*entry++, solved);
        }
        return x;
    }

private:
    constexpr envelope_lu(const Ring& ring, const linear_system& system)
        : ring_(ring), system_(&system), begin_(system.size()), inverse_pivots_(system.size()) {
        size_t total = 0;
        for (size_t row = 0; row < system.size(); ++row)
            begin_[row] = std::exchange(total, total + (row - first(row)));
        lower_ = buffer<value>(total + 1);
        upper_ = buffer<value>(total + 1);
        for (size_t row = 0; row < system.size(); ++row) {
            system.others.for_row(row, [&](size_t column, u64 weight) {
                value& entry = column < row ? lower_[begin_[row] + (column - first(row))]
                                            : upper_[begin_[column] + (row - first(column))];
                entry = ring.subtract(entry, ring.reduce_word(weight));
            });
        }
    }

    [[nodiscard]] constexpr size_t first(size_t row) const { return system_->envelope[row]; }

    /// Completes one row of L, the same column of U, and their pivot.
    constexpr bool eliminate(size_t row) {
        const Ring ring = ring_;
        value* const lower = &lower_[begin_[row]];
        value* const upper = &upper_[begin_[row]];
        for (size_t earlier = first(row); earlier < row; ++earlier) {
            const size_t from = larger(first(row), first(earlier));
            const size_t own = from - first(row);
            const size_t other = begin_[earlier] + (from - first(earlier));
            const size_t at = earlier - first(row);
            upper[at] = ring.subtract(upper[at], ring.dot(&lower_[other], upper + own, earlier - from));
            lower[at] =
                ring.multiply(ring.subtract(lower[at], ring.dot(lower + own, &upper_[other], earlier - from)),
                              inverse_pivots_[earlier]);
        }
        const maybe<value> inverse = ring.inverse(ring.subtract(ring.reduce_word(system_->diagonal[row]),
                                                                ring.dot(lower, upper, row - first(row))));
        inverse_pivots_[row] = inverse.value_or(0);
        return static_cast<bool>(inverse);
    }

    Ring ring_{};
    const linear_system* system_ = nullptr;
    buffer<size_t> begin_;
    buffer<value> lower_;
    buffer<value> upper_;
    buffer<value> inverse_pivots_;
};

/// rest -= A x, exactly.
constexpr void subtract_image(const linear_system& system, const buffer<bigint>& x, buffer<bigint>& rest) {
    for (size_t row = 0; row < x.size(); ++row) {
        system.others.for_row(row, [&](u32 column, u64 weight) { rest[row].add_product(x[column], weight); });
        rest[row].add_product(x[row], system.diagonal[row], true);
    }
}

} // namespace knightwalk::detail
