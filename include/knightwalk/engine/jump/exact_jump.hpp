// The jump engine in integers.
#pragma once

#include <knightwalk/engine/jump/process_recurrence.hpp>
#include <knightwalk/engine/jump/quadratic_form.hpp>

namespace knightwalk::detail {

class exact_jump {
public:
    /// It will be asked about `count` numbers of moves in a row. If the caller cannot tell how long the
    /// answers are, `per_limb` is what it will spend on each of their limbs, to be planned once that shows.
    exact_jump(const process& subject, job& work, const backend& math, u32 wanted, double count,
               const cost& per_limb)
        : subject_(subject), work_(work), ring_{math}, wanted_(wanted), count_(count), per_limb_(per_limb),
          found_(subject, work, wanted), recurrence_(found_.coefficients()) {
        divide_roots_by_denominator();
    }

    /// The answers after `moves`, which never falls from one call to the next, are value() over
    /// denominator^denominator_power().
    void advance_to(i64 moves) {
        if (moves == moves_)
            return;
        if (!has_bounded_denominator_)
            work_.require(jump_cost::denominator_power(subject_, ring_.math, moves) +
                          (moves_ < 0 ? real(moves) * rough_log2(subject_.denominator) / 64 : 0) * per_limb_);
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

    /// x^exponent modulo the recurrence. The answer will be `growth_left` times as long as its coefficients.
    buffer<bigint> remainder_of(i64 exponent, double growth_left) {
        const double order = real(recurrence_.size() - 1);
        // Coefficients that grow only as a power of the exponent never get this long: the exponent has at
        // most 64 bits, its power is below the order, and the rest is a margin for their constant factor.
        constexpr double margin_bits = 512;
        const double exponential_bits = 64 * order + 4 * real(longest_of(recurrence_)) + margin_bits;
        bool planned = false;
        const auto square = [&](const buffer<bigint>& r, int to_come) {
            const double limbs = real(longest_of(r)) / 64;
            if (64 * limbs > exponential_bits && !std::exchange(planned, true)) {
                const double last_limbs = limbs * real(u64{2} << to_come) * growth_left;
                work_.plan(jump_cost::powering(subject_, ring_.math, wanted_, count_, order, last_limbs) +
                           last_limbs * per_limb_);
            }
            work_.spend(jump_cost::doubling(ring_.math, real(r.size()), limbs));
            return squared_without_gaps(r, [&](const buffer<bigint>& dense) {
                const double terms = real(dense.size());
                if (jump_cost::packed_squaring(ring_.math, terms, limbs) <
                    jump_cost::separate_squaring(ring_.math, terms, limbs))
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

        if (jump_cost::squares_pay(ring_.math, real(used.size()), real(longest_of(used)) / 64,
                                   real(longest_of(terms)) / 64))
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
        work_.spend(real(r.size()) * (jump_cost::per_term + real(values_[0].size())));
    }

    const process& subject_;
    job& work_;
    integer_ring ring_;
    u32 wanted_;
    double count_;
    cost per_limb_;
    process_recurrence found_;
    buffer<bigint> recurrence_;
    bool has_bounded_denominator_ = false;
    i64 moves_ = -1;
    buffer<bigint> remainder_;
    buffer<bigint> values_;
};

} // namespace knightwalk::detail
