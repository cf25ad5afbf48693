// The shortest linear recurrence of a run of terms: modulo a prime power, modulo any number, and exactly.
// Recurrences have the form that polynomial.hpp gives.
#pragma once

#include <knightwalk/engine/jump/costs.hpp>
#include <knightwalk/engine/jump/polynomial.hpp>

namespace knightwalk::detail {

/// The Berlekamp-Massey algorithm, extended to a power of a prime p as Reeds and Sloane did.
///
/// 1. Keep one candidate for each power of p, which begins with that power. The first is the answer.
/// 2. When a candidate fails on a term, cancel its error with a shifted candidate that failed earlier by a
///    divisor of that error. Of those, take the one that makes the result shortest.
/// 3. Remember each failure, if it is the best yet for its error's power of p.
class recurrence_search {
public:
    recurrence_search(u64 prime, u64 prime_power) : prime_(prime), ring_(prime_power) {
        for (u64 leading = 1; leading != prime_power; leading *= prime)
            candidates_.push_back(buffer<u64>(&leading, 1));
        failures_.resize(candidates_.size());
    }

    buffer<u64> run(const buffer<u64>& terms, job& work) {
        buffer<u64> falling = reversed(terms);
        for (u64& term : falling)
            term = ring_.reduce_word(term);
        for (size_t index = 0; index < terms.size(); ++index) {
            buffer<failure> fresh(failures_.size());
            for (buffer<u64>& candidate : candidates_) {
                if (candidate.size() > index + 1)
                    continue;
                const u64 error = ring_.dot(candidate.data(), falling.end() - 1 - index, candidate.size());
                if (error != 0)
                    mend(candidate, index, error, fresh);
            }
            for (size_t level = 0; level < fresh.size(); ++level)
                if (fresh[level].lead > failures_[level].lead)
                    failures_[level] = std::move(fresh[level]);
            work.spend(jump_cost::per_candidate_coefficient *
                       real(candidates_.size() * candidates_[0].size()));
        }
        return candidates_[0];
    }

private:
    struct failure {
        buffer<u64> candidate;
        size_t index = 0;
        /// The inverse of its error without the factors p.
        u64 inverse_unit = 0;
        /// How far past its own length it held, plus 1. Mending with it gives the length index + 1 - lead.
        size_t lead = 0;
    };

    void mend(buffer<u64>& candidate, size_t index, u64 error, buffer<failure>& fresh) const {
        size_t level = 0;
        const failure* best = failures_.data();
        u64 multiple = error;
        u64 unit = error;
        while (unit % prime_ == 0) {
            unit /= prime_;
            if (failures_[++level].lead > best->lead) {
                best = &failures_[level];
                multiple = unit;
            }
        }
        const size_t lead = index + 2 - candidate.size();
        if (lead > larger(fresh[level].lead, best->lead))
            fresh[level] = {candidate, index, *ring_.inverse(unit), lead};

        candidate.resize(larger(candidate.size(), index + 2 - best->lead));
        if (best->lead == 0)
            return;
        const modular ring = ring_;
        const u64 factor = ring.subtract(0, ring.multiply(multiple, best->inverse_unit));
        u64* to = candidate.data() + (index - best->index);
        for (const u64 coefficient : best->candidate) {
            *to = ring.reduce(u128{factor} * coefficient + *to);
            ++to;
        }
    }

    u64 prime_;
    modular ring_;
    buffer<buffer<u64>> candidates_;
    buffer<failure> failures_;
};

/// Joins the recurrences modulo each prime power of the modulus, which is at least 2.
inline buffer<u64> shortest_recurrence(const modular& ring, const buffer<u64>& terms, job& work) {
    buffer<u64> whole;
    for (u64 rest = ring.modulus(); rest != 1;) {
        const u64 prime = prime_factor(rest);
        u64 prime_power = 1;
        for (; rest % prime == 0; rest /= prime)
            prime_power *= prime;
        const buffer<u64> part = recurrence_search(prime, prime_power).run(terms, work);
        // 1 modulo this prime power and 0 modulo the others.
        const u64 others = ring.modulus() / prime_power;
        const u64 selector = others * *modular(prime_power).inverse(others % prime_power);
        whole.resize(larger(whole.size(), part.size()));
        for (size_t i = 0; i < part.size(); ++i)
            whole[i] = ring.add(whole[i], ring.multiply(selector, part[i]));
    }
    return whole;
}

inline bool holds_for(const modular& ring, const buffer<u64>& recurrence, const buffer<u64>& terms) {
    const buffer<u64> rising = reversed(recurrence);
    for (size_t first = 0; first + rising.size() <= terms.size(); ++first)
        if (ring.dot(rising.data(), terms.data() + first, rising.size()) != 0)
            return false;
    return true;
}

/// The shortest recurrence of terms that obey some integer recurrence of at most half their number.
///
/// The coefficients are pieced together from several primes; a prime that gives a shorter recurrence is
/// unlucky and passed over. No bound on the coefficients is assumed. The result is returned only once it
/// holds modulo primes whose product exceeds any error that it could have on the exact terms, so it has none.
inline buffer<bigint> shortest_recurrence(const buffer<bigint>& terms, job& work,
                                          u64 prime_ceiling = working_prime_ceiling) {
    const i64 term_bits = longest_of(terms) + bit_length(terms.size());
    buffer<bigint> recurrence;
    bigint pieced = 1;
    i64 proven_bits = 0;
    for (u64 prime = prime_ceiling; proven_bits <= term_bits + longest_of(recurrence);) {
        prime = prime_below(prime);
        const modular ring(prime);
        const buffer<u64> residues = residues_of(ring, terms);
        work.spend(real(terms.size()) * (real(term_bits) / 64 + real(recurrence.size())));
        if (!recurrence.empty() && holds_for(ring, residues_of(ring, recurrence), residues)) {
            proven_bits += bit_length(prime) - 1;
            continue;
        }
        const buffer<u64> found = recurrence_search(prime, prime).run(residues, work);
        if (found.size() < recurrence.size())
            continue;
        if (found.size() > recurrence.size()) {
            recurrence = buffer<bigint>(found.size());
            pieced = 1;
        }
        const u64 inverse = *ring.inverse(ring.residue_of(pieced));
        for (size_t i = 0; i < found.size(); ++i) {
            const u64 digit = ring.multiply(ring.subtract(found[i], ring.residue_of(recurrence[i])), inverse);
            recurrence[i].add_product(pieced, smaller(digit, prime - digit), digit > prime - digit);
        }
        pieced = pieced * prime;
        proven_bits = pieced.bits() - 1;
    }
    return recurrence;
}

} // namespace knightwalk::detail
