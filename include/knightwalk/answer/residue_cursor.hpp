// Answers about a number of moves, modulo a number.
#pragma once

#include <knightwalk/answer/exact_cursor.hpp>
#include <knightwalk/engine/jump/residue_jump.hpp>

namespace knightwalk::detail {

/// The entries of x(k) modulo a number from 2 up, from the step or the jump engine.
class residue_counts {
public:
    constexpr residue_counts(const process& subject, job& work, const modular& ring,
                             const answer_range& range)
        : subject_(subject), last_move_(range.last_move()), stepper_(subject, work, ring) {
        const route chosen = route_for(subject, work, ring, range);
        work.plan(chosen.price);
        if (chosen.jumps)
            jump(work, ring, range);
    }

    static cost estimate(const process& subject, const job& work, const modular& ring,
                         const answer_range& range) {
        return route_for(subject, work, ring, range).price;
    }

    constexpr u64 at(i64 moves, u32 state) {
        while (moves_ < moves)
            stepper_.step(subject_.active_states(++moves_, last_move_));
        return stepper_.values()[state];
    }

private:
    struct route {
        bool jumps;
        cost price;
    };

    static constexpr route route_for(const process& subject, const job& work, const modular& ring,
                                     const answer_range& range) {
        const auto steps = [&](double moves) {
            return step_cost::residue_stepping(subject, ring.modulus(), moves);
        };
        const cost stepping = steps(real(range.moves.last) * subject.active_share(range.moves.last));
        const auto estimate_jump = [&] {
            cost total = jump_cost::residues(subject, ring, range.wanted, range.moves.first);
            total.operations += steps(length_of(range.moves)).operations;
            return total;
        };
        const bool jumps = should_jump(work, stepping, estimate_jump);
        return {jumps, jumps ? estimate_jump() : stepping};
    }

    void jump(job& work, const modular& ring, const answer_range& range) {
        moves_ = range.moves.first;
        stepper_.values() = residue_jump(subject_, work, ring, range.wanted).values_after(moves_);
    }

    const process& subject_;
    i64 last_move_;
    residue_stepper stepper_;
    i64 moves_ = 0;
};

/// Rejects answers that are shown, without finding them, to have no residue. A prime that divides the
/// denominator of a move divides that of k moves at least k times. If it divides the count fewer times, as
/// the count modulo a power of the prime can show, it stays in the answer's denominator.
inline void reject_if_plainly_without_residue(const process& subject, job& work, const modular& ring,
                                              const answer_range& range) {
    // A lazy range may never be read to its end.
    const i64 moves = range.is_kept ? range.moves.last : range.moves.first;
    // The count has the prime fewer than 63 times, so after this many moves the denominator keeps it 63
    // times, which is as often as any modulus has it. For fewer moves the exact answer is quick.
    constexpr i64 least_moves = 126;
    // With values, not every state of the process is an answer.
    if (moves < least_moves || (range.wanted == all_states && !subject.initial_values.empty()))
        return;
    const answer_range probed{{moves, moves}, range.wanted};
    const auto first = static_cast<u32>(range.wanted == all_states ? 0 : range.wanted);
    const auto end = static_cast<u32>(range.wanted == all_states ? subject.states() : first + 1);
    for (u64 shared = gcd(ring.residue_of(subject.denominator), ring.modulus()); shared != 1;) {
        const u64 prime = prime_factor(shared);
        u64 in_modulus = 1;
        while (ring.modulus() / in_modulus % prime == 0)
            in_modulus *= prime;
        shared /= gcd(shared, in_modulus);
        // The jump's cost rises with the power, and a low one usually shows it.
        for (const u64 ceiling : {u64{1} << 8, u64{1} << 63}) {
            u64 prime_power = prime;
            while (prime_power <= ceiling / prime)
                prime_power *= prime;
            const modular probe(prime_power);
            if (!work.affords(residue_counts::estimate(subject, work, probe, probed)))
                break;
            residue_counts counts(subject, work, probe, probed);
            for (u32 state = first; state != end; ++state)
                if (counts.at(moves, state) != 0)
                    denominator_must_have_an_inverse(ring.modulus(), in_modulus);
        }
    }
}

/// Whether the total weight of each state's moves has an inverse.
constexpr bool totals_have_inverses(const chain& graph, u64 modulus) {
    for (size_t state = 0; state < graph.proper_size(); ++state)
        if (graph.totals[state] != 0 && gcd(graph.totals[state], modulus) != 1)
            return false;
    for (const long_row& row : graph.long_rows)
        if (gcd(row.total, bigint(modulus)) != 1)
            return false;
    return true;
}

class residue_cursor {
public:
    constexpr residue_cursor(problem posed, const process& subject, job& work)
        : ring_(posed.numbers.modulus),
          inverse_denominator_(ring_.inverse(ring_.residue_of(subject.denominator))) {
        if (ring_.modulus() == 1)
            return;
        if (inverse_denominator_) {
            counts_.emplace(subject, work, ring_, posed.range);
            return;
        }
        if (!work.is_compile_time())
            reject_if_plainly_without_residue(subject, work, ring_, posed.range);
        // The factors that stand in the way may cancel, but only the exact answer can tell.
        posed.range.is_kept = false;
        exact_.emplace(posed, subject, work);
    }

    constexpr u64 at(i64 moves, u32 state) {
        if (!counts_)
            return exact_ ? residue_of(ring_, exact_->at(moves, state)) : 0;
        if (const i64 passed = moves - std::exchange(moves_, moves); passed != 0)
            scale_ = ring_.multiply(scale_, ring_.power(*inverse_denominator_, static_cast<u64>(passed)));
        return ring_.multiply(counts_->at(moves, state), scale_);
    }

private:
    modular ring_;
    maybe<u64> inverse_denominator_;
    owner<residue_counts> counts_;
    owner<exact_cursor> exact_;
    i64 moves_ = 0;
    /// The inverse of the denominator to the power moves_.
    u64 scale_ = 1;
};

} // namespace knightwalk::detail
