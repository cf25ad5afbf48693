// The jump engine in integers.
#pragma once

#include <knightwalk/engine/graph.hpp>
#include <knightwalk/engine/jump/process_recurrence.hpp>
#include <knightwalk/engine/jump/quadratic_form.hpp>

namespace knightwalk::detail {

class exact_jump {
public:
    /// It will be asked about `count` numbers of moves in a row.
    exact_jump(const process& subject, job& work, const backend& math, u32 wanted, double count)
        : subject_(subject), work_(work), ring_{math}, wanted_(wanted), count_(count),
          found_(subject, work, wanted), recurrence_(found_.coefficients()) {
        divide_roots_by_denominator();
    }

    /// The most that it can cost. The true size of the answer shows only once the recurrence is known.
    static cost estimate(const process& subject, const backend& math, u32 wanted, i64 moves, double count) {
        const cost finding = process_recurrence::estimate(subject, wanted);
        const cost powering = powering_cost(subject, math, wanted, count, real(subject.states()),
                                            real(moves) * rough_log2(subject.growth) / 64);
        // The zero coefficients of a periodic chain are skipped. For a few moves that is not worth finding
        // out.
        const bool is_long = real(moves) > 4 * real(subject.states());
        const i64 period = is_long ? common_period(subject.moves(), components(subject.moves()), 2) : 1;
        return {finding.operations + powering.operations / (period == 2 ? 3 : 1),
                finding.bytes + powering.bytes};
    }

    /// The answers after `moves`, which never falls from one call to the next, are value() over
    /// denominator^denominator_power().
    void advance_to(i64 moves) {
        if (moves == moves_)
            return;
        if (!has_bounded_denominator_)
            work_.require(denominator_cost(moves));
        if (wanted_ != all_states && count_ == 1 && !has_bounded_denominator_) {
            values_ = buffer<bigint>(1);
            values_[0] = single_term(moves);
        } else {
            remainder_ = moves_ >= 0 && moves == moves_ + 1
                             ? reduced(ring_, times_x(std::move(remainder_)), recurrence_)
                             : remainder_of(moves, 1);
            evaluate();
        }
        moves_ = moves;
    }

    [[nodiscard]] const bigint& value(u32 state) const { return values_[wanted_ == all_states ? state : 0]; }

    [[nodiscard]] i64 denominator_power() const {
        return has_bounded_denominator_ ? static_cast<i64>(recurrence_.size()) : moves_;
    }

private:
    static double separate_squaring_cost(const backend& math, double order, double limbs) {
        return order * (order + 1) / 2 * math.product_cost(limbs);
    }

    static double packed_squaring_cost(const backend& math, double order, double limbs) {
        return 0.7 * math.product_cost(2 * order * (limbs + 1)) + 100 * order;
    }

    /// Of one squaring and reduction, from coefficients of so many limbs.
    static double doubling_cost(const backend& math, double order, double limbs) {
        return smaller(separate_squaring_cost(math, order, limbs), packed_squaring_cost(math, order, limbs)) +
               order * order * (20 + 2 * limbs * math.limb_cost * (1 + order / 50));
    }

    /// For answers of so many limbs.
    static cost powering_cost(const process& subject, const backend& math, u32 wanted, double count,
                              double order, double limbs) {
        const bool is_single = wanted != all_states && count == 1;
        const double by_terms = order * (20 + limbs * math.limb_cost * (1 + order / 30));
        double operations = is_single              ? order * (math.product_cost(limbs / 2) + by_terms / 2)
                            : wanted != all_states ? count * 2 * by_terms
                                                   : count * order * subject.entries() * (15 + limbs);
        for (double size = limbs / (is_single ? 4 : 2); size > order / 64; size /= 2)
            operations += doubling_cost(math, order, size);
        const double held = wanted == all_states ? 2 * real(subject.states()) : 0;
        return {operations, 8 * limbs * (order * (is_single ? 6 : 12) + held) + order * order * (60 + order)};
    }

    [[nodiscard]] cost denominator_cost(i64 moves) const {
        const double limbs = real(moves) * rough_log2(subject_.denominator) / 64;
        const bool is_shift = subject_.denominator.bits() == subject_.denominator.trailing_zeros() + 1;
        return {is_shift ? limbs : ring_.math.product_cost(limbs), 32 * limbs};
    }

    /// If every root of the recurrence is a multiple of the denominator, the answers themselves obey an
    /// integer recurrence. They then stay short for any number of moves, as 1/2 or 0 for ever does.
    void divide_roots_by_denominator() {
        if (subject_.denominator == 1)
            return;
        buffer<bigint> divided = recurrence_;
        bigint divisor = 1;
        for (bigint& coefficient : divided) {
            auto [quotient, remainder] = divide(coefficient, divisor);
            if (!remainder.is_zero())
                return;
            coefficient = std::move(quotient);
            divisor = divisor * subject_.denominator;
        }
        recurrence_ = std::move(divided);
        has_bounded_denominator_ = true;
    }

    /// x^exponent, on the way to an answer `growth_left` times as long as its coefficients.
    buffer<bigint> remainder_of(i64 exponent, double growth_left) {
        const double order = real(recurrence_.size() - 1);
        // Coefficients that grow only as a power of the exponent never get this long.
        const double exponential_bits = 64 * order + 4 * real(longest_of(recurrence_)) + 512;
        bool planned = false;
        const auto square = [&](const buffer<bigint>& r, int to_come) {
            const double limbs = real(longest_of(r)) / 64;
            if (64 * limbs > exponential_bits && !std::exchange(planned, true))
                work_.plan(powering_cost(subject_, ring_.math, wanted_, count_, order,
                                         limbs * real(u64{2} << to_come) * growth_left));
            work_.spend(doubling_cost(ring_.math, real(r.size()), limbs));
            return squared_without_gaps(r, [&](const buffer<bigint>& dense) {
                const double terms = real(dense.size());
                if (packed_squaring_cost(ring_.math, terms, limbs) <
                    separate_squaring_cost(ring_.math, terms, limbs))
                    return squared_as_one_integer(ring_.math, dense);
                return squared(ring_, dense);
            });
        };
        return power_of_x(ring_, static_cast<u64>(exponent), recurrence_, square);
    }

    /// With r = x^(k / 2), the term is the sum of r[i] r[j] a(i + j + k % 2). That takes one large product
    /// for each coefficient, and spares the last and largest squaring.
    bigint single_term(i64 moves) {
        buffer<bigint> r = remainder_of(moves / 2, 2);
        buffer<size_t> powers;
        buffer<bigint> used;
        for (size_t power = 0; power < r.size(); ++power) {
            if (!r[power].is_zero()) {
                powers.push_back(power);
                used.push_back(std::move(r[power]));
            }
        }
        buffer<bigint> terms;
        for (const size_t i : powers)
            for (const size_t j : powers)
                terms.push_back(found_.terms()[i + j + static_cast<size_t>(moves % 2)]);

        const double order = real(used.size());
        const double limbs = real(longest_of(used)) / 64;
        const double longer_entries = order * real(longest_of(terms)) / 64 + 4;
        const double elimination = order * longer_entries * (limbs + order * (longer_entries + 100));
        if (elimination * ring_.math.limb_cost < ring_.math.product_cost(limbs) / 3)
            return quadratic_form_by_squares(terms, used.data(), used.size(), ring_.math, work_);
        return quadratic_form(terms, used.data(), used.size(), ring_.math, work_);
    }

    void evaluate() {
        buffer<bigint> r = remainder_;
        for (size_t i = 0; has_bounded_denominator_ && i < r.size(); ++i)
            r[i] = r[i] * power(subject_.denominator, recurrence_.size() - i);
        if (wanted_ == all_states) {
            values_ = found_.evaluate(r);
            return;
        }
        values_ = buffer<bigint>(1);
        values_[0] = ring_.dot(r.data(), found_.terms().data(), r.size());
        work_.spend(real(r.size() * (values_[0].size() + 20)));
    }

    const process& subject_;
    job& work_;
    integer_ring ring_;
    u32 wanted_;
    double count_;
    process_recurrence found_;
    buffer<bigint> recurrence_;
    bool has_bounded_denominator_ = false;
    i64 moves_ = -1;
    buffer<bigint> remainder_;
    buffer<bigint> values_;
};

} // namespace knightwalk::detail
