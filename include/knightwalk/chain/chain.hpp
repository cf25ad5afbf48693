// A random process as numbered states and weighted moves. It knows nothing of what the states stand for.
#pragma once

#include <knightwalk/engine/process.hpp>

namespace knightwalk::detail {

/// The one state in which every walk that is lost ends.
inline constexpr u32 lost = 1;

/// The states before this one, `nowhere` and `lost`, are in every chain and stand for none of its model's.
inline constexpr u32 first_model_state = 2;

/// The most that the weights of one state's moves may total. Sums of several such totals still fit a word.
inline constexpr u64 max_total_weight = 1'000'000'000'000'000'000;

[[noreturn]] inline void weights_must_total_at_most_10_to_the_18() {
    reject(message()
           << "the weights are too large or too fine: their common denominator, and their total over it, "
              "must each be at most 10^18");
}

constexpr u64 checked_weight(u128 weight) {
    if (weight > max_total_weight)
        weights_must_total_at_most_10_to_the_18();
    return static_cast<u64>(weight);
}

struct chain {
    /// A state's row is empty if it is a goal, has no move, or is too far away for its moves to matter.
    sparse_matrix moves;
    /// The total weight of each row.
    buffer<u64> totals;
    state_set goals;
    /// How many of the model's states each state stands for. It is 1 unless the chain is folded.
    buffer<u32> multiplicities;
    /// within[d] states, the first ones, are at most d moves from the start. Empty if there are many starts.
    buffer<u32> within;
    /// About how many moves it takes to cross the states. For estimates.
    double diameter = 1;

    [[nodiscard]] constexpr size_t size() const { return totals.size(); }
};

} // namespace knightwalk::detail
