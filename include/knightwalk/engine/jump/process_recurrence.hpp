#pragma once

#include <knightwalk/engine/jump/shortest_recurrence.hpp>
#include <knightwalk/engine/step/stepper.hpp>

namespace knightwalk::detail {

/// A x, exactly.
inline buffer<bigint> stepped(const process& subject, buffer<bigint> x) {
    for (const factor& each : subject.factors) {
        buffer<bigint> next(x.size());
        for (size_t state = 1; state < x.size(); ++state)
            each.matrix.for_row(state,
                                [&](u32 other, u64 weight) { next[state].add_product(x[other], weight); });
        x = std::move(next);
    }
    return x;
}

/// The shortest recurrence that the wanted entries of x(k) share, and the first terms of a single entry.
/// It is proven as in residue_jump.hpp.
class process_recurrence {
public:
    /// `wanted` is a state, or all_states.
    process_recurrence(const process& subject, job& work, u32 wanted) : subject_(subject), work_(work) {
        for (u64 attempt = 0; attempt == 0 || (wanted == all_states && !annihilates_all()); ++attempt) {
            stepper steps(subject, work, every_bit);
            terms_ = buffer<bigint>(2 * subject.states());
            for (size_t move = 0; move < terms_.size(); ++move) {
                steps.advance_to(static_cast<i64>(move));
                if (wanted != all_states)
                    terms_[move] = steps.value(wanted);
                for (u64 state = 0; wanted == all_states && state < subject.states(); ++state)
                    terms_[move].add_product(steps.value(static_cast<size_t>(state)),
                                             scramble(attempt << 32 | state));
            }
            coefficients_ = shortest_recurrence(terms_, work);
        }
    }

    [[nodiscard]] const buffer<bigint>& coefficients() const { return coefficients_; }

    /// The first values of the wanted state, twice as many as there are states.
    [[nodiscard]] const buffer<bigint>& terms() const { return terms_; }

    /// r(A) x(0), by Horner's rule.
    [[nodiscard]] buffer<bigint> evaluate(const buffer<bigint>& r) const {
        buffer<bigint> x(subject_.states());
        for (size_t power = r.size(); power-- > 0;) {
            x = stepped(subject_, std::move(x));
            for (size_t state = 0; state < x.size(); ++state)
                if (subject_.initial[state] != 0)
                    x[state] += r[power] * subject_.initial_value(state);
            work_.spend(subject_.entries() * (jump_cost::per_term + real(r[power].size())));
        }
        return x;
    }

private:
    [[nodiscard]] bool annihilates_all() const { return longest_of(evaluate(reversed(coefficients_))) == 0; }

    const process& subject_;
    job& work_;
    buffer<bigint> coefficients_;
    buffer<bigint> terms_;
};

} // namespace knightwalk::detail
