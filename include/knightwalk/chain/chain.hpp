// A random process as numbered states and weighted moves. It knows nothing of what the states stand for.
#pragma once

#include <knightwalk/engine/process.hpp>

namespace knightwalk::detail {

/// The one state in which every walk that is lost ends.
inline constexpr u32 lost = 1;

/// The states before this one, `nowhere` and `lost`, are in every chain and stand for none of its model's.
inline constexpr u32 first_model_state = 2;

/// The most that the weights in one row of a matrix may total. Sums of several such totals still fit a word.
inline constexpr u64 max_total_weight = 1'000'000'000'000'000'000;

/// The moves of a state whose weights total more than that.
struct long_row {
    u32 state = nowhere;
    buffer<u32> targets;
    buffer<bigint> weights;
    bigint total;
};

/// What a query says of each state. Each part is empty unless the query needs it.
struct state_labels {
    /// The set that `at` names.
    state_set marked;
    /// Values or rewards of either sign, over `denominator`.
    buffer<bigint> values;
    bigint denominator = 1;
    /// Each value's own denominator, where a common one would be long. `denominator` is then 1.
    buffer<bigint> denominators;
    /// For a variance: the reward of each move, in the order of the rows, over `move_denominator`. Empty if
    /// each move has the value of its state.
    buffer<bigint> move_rewards;
    bigint move_denominator = 1;
    /// The chance with which a quantile's walk must have ended.
    ratio level;
};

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
    /// In the order of their states. In `moves`, each such state leads only to auxiliary states, which draw
    /// its move a word at a time and take no time; see long_rows.hpp. They come after all the others.
    buffer<long_row> long_rows;
    /// For each auxiliary state, the state whose move it draws.
    buffer<u32> owners;
    state_labels labels;
    /// For a random start, the last proper state, which is none of the model's: its move draws the start.
    /// `within` does not count that move.
    u32 drawing_state = nowhere;

    [[nodiscard]] constexpr size_t size() const { return totals.size(); }

    /// The number of states before the auxiliary ones.
    [[nodiscard]] constexpr size_t proper_size() const { return totals.size() - owners.size(); }

    /// The number after the last of the model's own states.
    [[nodiscard]] constexpr size_t model_end() const {
        return drawing_state == nowhere ? proper_size() : drawing_state;
    }
};

/// Calls visit(from, next, weight) for each move between proper states, row by row, with a `bigint` weight.
template <class Visit>
constexpr void for_each_whole_move(const chain& graph, const Visit& visit) {
    const long_row* long_one = graph.long_rows.begin();
    for (u32 from = first_model_state; from < graph.proper_size(); ++from) {
        if (long_one == graph.long_rows.end() || long_one->state != from) {
            graph.moves.for_row(from, [&](u32 next, u64 weight) { visit(from, next, bigint(weight)); });
            continue;
        }
        for (size_t move = 0; move < long_one->targets.size(); ++move)
            visit(from, long_one->targets[move], long_one->weights[move]);
        ++long_one;
    }
}

} // namespace knightwalk::detail
