// The jump engine modulo any number from 2 up.
#pragma once

#include <knightwalk/engine/jump/shortest_recurrence.hpp>
#include <knightwalk/engine/step/residue_stepper.hpp>

namespace knightwalk::detail {

/// The terms that the process gives any fixed sum of its states obey a recurrence no longer than the number
/// of states (Cayley and Hamilton). So one that holds for that many terms past its own order holds for ever.
class residue_jump {
public:
    /// `wanted` is a state, or all_states.
    residue_jump(const process& subject, job& work, const modular& ring, u32 wanted)
        : work_(work), ring_(ring), stepper_(subject, work, ring), initial_(stepper_.values()),
          wanted_(wanted) {}

    /// A vector that agrees with x(moves) at the wanted states, and still does after any further steps.
    buffer<u64> values_after(i64 moves) {
        const buffer<u64> recurrence = wanted_ == all_states ? recurrence_of_all() : recurrence_of_one();
        const auto square = [&](const buffer<u64>& r, int) {
            work_.spend(jump_cost::residue_squaring(ring_, real(r.size())));
            return squared(ring_, r);
        };
        return evaluate(power_of_x(ring_, static_cast<u64>(moves), recurrence, square), initial_);
    }

private:
    /// The shortest recurrence of the terms read(A^k start).
    template <class Read>
    buffer<u64> recurrence_of(const buffer<u64>& start, const Read& read) {
        stepper_.values() = start;
        buffer<u64> terms;
        for (size_t order = start.size();;) {
            for (; terms.size() < order + start.size(); stepper_.step())
                terms.push_back(read(stepper_.values()));
            buffer<u64> recurrence = shortest_recurrence(ring_, terms, work_);
            if (recurrence.size() <= order + 1)
                return recurrence;
            order = recurrence.size() - 1;
        }
    }

    buffer<u64> recurrence_of_one() {
        return recurrence_of(initial_, [&](const buffer<u64>& values) { return values[wanted_]; });
    }

    /// Wiedemann's method: the recurrence of a scrambled sum of the states takes away most of the vector,
    /// and the same is done to what is left, until nothing is.
    buffer<u64> recurrence_of_all() {
        const u64 one = 1;
        buffer<u64> whole(&one, 1);
        buffer<u64> mix(initial_.size());
        u64 seed = 0;
        for (buffer<u64> rest = initial_; !is_zero(rest);) {
            for (u64& share : mix)
                share = ring_.reduce_word(scramble(seed++));
            const buffer<u64> part = recurrence_of(rest, [&](const buffer<u64>& values) {
                return ring_.dot(mix.data(), values.data(), mix.size());
            });
            rest = evaluate(reversed(part), rest);
            whole = product(ring_, whole, part, whole.size() + part.size() - 1);
        }
        return whole;
    }

    static bool is_zero(const buffer<u64>& values) {
        for (const u64 value : values)
            if (value != 0)
                return false;
        return true;
    }

    /// r(A) start, by Horner's rule.
    buffer<u64> evaluate(const buffer<u64>& r, const buffer<u64>& start) {
        const modular ring = ring_;
        stepper_.values() = buffer<u64>(start.size());
        for (size_t power = r.size(); power-- > 0;) {
            stepper_.step();
            u64* const values = stepper_.values().data();
            for (size_t state = 0; state < start.size(); ++state)
                values[state] =
                    ring.add(values[state], start[state] <= 1 ? start[state] * r[power]
                                                              : ring.multiply(start[state], r[power]));
        }
        return stepper_.values();
    }

    job& work_;
    modular ring_;
    residue_stepper stepper_;
    buffer<u64> initial_;
    u32 wanted_;
};

} // namespace knightwalk::detail
