// Quantiles in constant evaluation, where the step engine's digits would cost too many steps.
#pragma once

#include <knightwalk/chain/chain.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail {

/// Steps the chance of still being on a marked state in one word, rounding down, so that after k moves the
/// true chance is at most k units more. It calls found(state, moves) for each of the `open` states whose
/// chance is seen to fall to `left` within `most_moves`, and leaves the others in `open`. The chain has no
/// long row.
template <class Found>
constexpr void scan_in_words(const chain& graph, const ratio& left, i64 most_moves, buffer<u32>& open,
                             const Found& found, job& work) {
    constexpr int bits = 62;
    constexpr double per_state = 4, per_open_state = 6;
    const u64 bound = ((left.numerator << bits) / left.denominator).limb(0);
    const auto states = static_cast<u32>(graph.size());
    const auto [first, next, weight] = graph.moves.arrays();
    const u64* const total = graph.totals.data();
    buffer<u64> layers(2 * size_t{states});
    u64 *before = layers.data(), *after = before + states;
    for (u32 state = 0; state < states; ++state)
        after[state] = u64{graph.labels.marked[state]} << bits;

    buffer<u32> in_doubt;
    for (i64 moves = 1; moves <= most_moves && !open.empty(); ++moves) {
        work.spend(per_state * states + first[states] + per_open_state * real(open.size()));
        std::swap(before, after);
        u128 sum = 0;
        for (u32 state = 0; state < states;
             after[state] = total[state] == 0 ? before[state] : static_cast<u64>(sum / total[state]), sum = 0,
                 ++state)
            for (u32 entry = first[state]; entry != first[state + 1]; ++entry)
                sum += u128{before[next[entry]]} * (weight == nullptr ? 1 : weight[entry]);
        size_t kept = 0;
        for (const u32 state : open)
            if (after[state] > bound)
                open[kept++] = state;
            else if (after[state] + static_cast<u64>(moves) <= bound)
                found(state, moves);
            else
                in_doubt.push_back(state);
        open.resize(kept);
    }
    for (const u32 state : in_doubt)
        open.push_back(state);
}

} // namespace knightwalk::detail
