// A process in plain arrays. It outlives the constant evaluation that made it, and GCC indexes an array in
// half the time and a fifth of the memory that it takes to follow a pointer.
#pragma once

#include <knightwalk/engine/process.hpp>

namespace knightwalk::detail {

/// The arrays have room for more than one evaluation can fill. Compilers pay only for the part that is used.
struct frozen_process {
    static constexpr size_t most_factors = 1 << 8;
    static constexpr size_t most_rows = 1 << 15;
    static constexpr size_t most_entries = 1 << 18;

    size_t states = 0;
    size_t factors = 0;
    /// Which factor links different states.
    size_t moves_factor = 0;

    // For each factor.
    bool is_grouped[most_factors]{};

    // The factors' matrices, one below the other.
    u32 first[most_rows + 1]{};
    u32 columns[most_entries]{};
    /// Only for the factors that are not grouped.
    u64 weights[most_entries]{};

    // For each state.
    u8 initial[most_rows]{};
    /// The total weight of its moves, by which the other factors in effect divide. Not with long weights.
    u64 totals[most_rows]{};

    /// The least significant first.
    u64 denominator_limbs[most_factors]{};
    size_t denominator_size = 0;

    /// A value x is multiplied by the denominator in steps y = times y + plus x. The first ignores y.
    struct scaling_step {
        u64 times;
        u64 plus;
    };
    scaling_step scaling[2 * most_factors]{};
    size_t scaling_steps = 0;

    /// With long weights the steps are those of Horner's rule, and times + plus is at most this.
    static constexpr int long_scaling_bits = 59;
    static constexpr u64 long_scaling_gain = (u64{2} << long_scaling_bits) - 1;

    static constexpr bool has_room_for(const process& subject) {
        return subject.factors.size() <= most_factors && subject.denominator.size() <= most_factors &&
               subject.factors.size() * subject.states() <= most_rows && subject.entries() <= most_entries;
    }

    constexpr frozen_process() = default;

    /// `row_totals` are those of the chain, with 0 for a state that has no move. The `skipped` states after
    /// `nowhere` are always 0 and no move leads to them. They are left out, and the others move up.
    constexpr frozen_process(const process& subject, const buffer<u64>& row_totals, u32 skipped)
        : states(subject.states() - skipped), factors(subject.factors.size()),
          moves_factor(subject.forward ? factors - 1 : 0) {
        const u64 shared_total = factors == 1 ? subject.denominator.limb(0) : 1;
        const u8* const is_initial = subject.initial.data() + skipped;
        const u64* const total = row_totals.data() + skipped;
        const bool has_totals = factors != 1 && subject.is_plain;
        initial[nowhere] = 0;
        totals[nowhere] = 1;
        for (size_t state = 1; state != states; ++state) {
            initial[state] = is_initial[state];
            totals[state] = !has_totals || total[state] == 0 ? shared_total : total[state];
        }
        for (; denominator_size != subject.denominator.size(); ++denominator_size)
            denominator_limbs[denominator_size] = subject.denominator.limb(denominator_size);
        set_scaling(subject);
        first[0] = 0;
        for (size_t index = 0; index != factors; ++index) {
            is_grouped[index] = subject.factors[index].grouped;
            append(subject.factors[index].matrix, index, skipped);
        }
    }

private:
    constexpr void set_scaling(const process& subject) {
        if (!subject.is_plain) {
            constexpr u64 base = u64{1} << long_scaling_bits;
            for (i64 place = divide_up<i64>(subject.denominator.bits(), long_scaling_bits); place-- != 0;
                 ++scaling_steps)
                scaling[scaling_steps] = {scaling_steps == 0 ? 0 : base,
                                          (subject.denominator >> place * long_scaling_bits).limb(0) % base};
        } else if (factors == 1) {
            scaling[scaling_steps++] = {0, denominator_limbs[0]};
        } else {
            // A diagonal factor gives its whole word of the denominator to a state that has no move.
            for (size_t index = 0; index != factors; ++index)
                if (const u64 word = subject.factors[index].gain; index != moves_factor)
                    scaling[scaling_steps] =
                        scaling_steps == 0 ? scaling_step{0, word} : scaling_step{word, 0},
                    ++scaling_steps;
        }
    }

    constexpr void append(const sparse_matrix& matrix, size_t index, u32 skipped) {
        const u32* const row_end = matrix.first.data() + skipped + 1;
        const u32* const column = matrix.columns.data();
        const u64* const weight = matrix.weights.data();
        // The row of `nowhere` is written afresh, and the rest are copied from `begin` on.
        const u32 begin = row_end[0];
        const u32 padding = is_grouped[index] ? group_size : 0;
        const u32 shift = first[index * states] + padding - begin;
        for (size_t state = 0; state != states; ++state)
            first[index * states + state + 1] = row_end[state] + shift;
        for (u32 entry = begin + shift - padding; entry != begin + shift; ++entry)
            columns[entry] = nowhere;
        for (u32 entry = begin, end = row_end[states - 1]; entry != end; ++entry)
            columns[entry + shift] = column[entry] == nowhere ? nowhere : column[entry] - skipped;
        if (!is_grouped[index])
            for (u32 entry = begin, end = row_end[states - 1]; entry != end; ++entry)
                weights[entry + shift] = weight == nullptr ? 1 : weight[entry];
    }
};

} // namespace knightwalk::detail
