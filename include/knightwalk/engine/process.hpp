// What the step and jump engines compute: x(k) = A x(k - 1), in integers. The answer for a state after k
// moves is its entry of x(k) over denominator^k.
#pragma once

#include <knightwalk/arithmetic/integer.hpp>
#include <knightwalk/engine/sparse_matrix.hpp>
#include <knightwalk/support/errors.hpp>

namespace knightwalk::detail {

/// The state whose value is always 0.
inline constexpr u32 nowhere = 0;

/// Entries are added up this many at a time, in one statement or one run of vector additions.
inline constexpr u32 group_size = 8;

[[noreturn]] inline void weights_into_one_state_must_total_below_2_to_the_64() {
    message why;
    why << "the weights of the moves into one state total 2^64 or more";
    fail<limit_error>(why.advise() << "use smaller weights");
}

/// A matrix in the form that the engines multiply by.
struct factor {
    /// Adding repeated entries is quicker than multiplying, unless there are over this many times as many.
    static constexpr u64 most_growth = 4;

    sparse_matrix matrix;
    /// The largest total of a row, and at least 1.
    u64 gain = 1;
    /// The farthest that an entry lies from the diagonal, `nowhere` aside.
    u32 band = 0;
    /// Whether every weight is 1 and each row is a whole number of groups, one at least.
    bool grouped = false;

    constexpr factor() = default;

    /// Groups the matrix unless that would make it much larger: a weight w becomes w entries, and `nowhere`
    /// fills each row's last group.
    constexpr explicit factor(sparse_matrix given) {
        const auto rows = static_cast<u32>(given.size());
        const auto [first, column, weight] = given.arrays();
        u128 all_weights = 0;
        u64 padded_entries = 0;
        for (u32 row = 0; row != rows; ++row) {
            u128 total = 0;
            for (u32 at = first[row]; at != first[row + 1]; total += weight == nullptr ? 1 : weight[at], ++at)
                if (const u32 distance = column[at] > row ? column[at] - row : row - column[at];
                    distance > band)
                    band = distance;
            if (total > max_u64)
                weights_into_one_state_must_total_below_2_to_the_64();
            const auto sum = static_cast<u64>(total);
            gain = sum > gain ? sum : gain, all_weights += total, padded_entries += in_whole_groups(sum);
        }
        constexpr u64 most_entries = 4'000'000'000; // they are numbered in 32 bits
        grouped = is_worth_grouping(gain, all_weights, given.columns.size()) && padded_entries < most_entries;
        if (!grouped) {
            matrix = std::move(given);
            return;
        }
        static_assert(nowhere == 0, "a new buffer is padded already");
        matrix = {buffer<u32>(given.first.size()), buffer<u32>(static_cast<size_t>(padded_entries)), {}};
        u32* const begin = matrix.first.data();
        u32* const entries = matrix.columns.data();
        for (u32 row = 0; row != rows; ++row) {
            u32 end = begin[row];
            for (u32 at = first[row]; at != first[row + 1]; ++at)
                for (u64 copies = weight == nullptr ? 1 : weight[at]; copies != 0; --copies)
                    entries[end++] = column[at];
            begin[row + 1] = begin[row] + static_cast<u32>(in_whole_groups(end - begin[row]));
        }
    }

    /// For a matrix whose `entries` total `all_weights`, and whose rows total at most `largest_row`.
    static constexpr bool is_worth_grouping(u64 largest_row, u128 all_weights, u64 entries) {
        constexpr u64 gain_that_fills_a_lane = 1U << 15;
        return largest_row < gain_that_fills_a_lane && all_weights <= most_growth * entries;
    }

    /// The length of a row with `entries` entries once it is padded.
    static constexpr u64 in_whole_groups(u64 entries) {
        return entries == 0 ? group_size : (entries + group_size - 1) / group_size * group_size;
    }
};

struct process {

    /// A is their product, and they are applied in order: the moves, and diagonal matrices that bring rows
    /// with different totals to the common denominator; or, if some weight is long, a matrix for each digit.
    /// So no entry is wider than a word, though the denominator may be. Floats and residues can divide by
    /// `totals` instead, so a process for them may have no factors, and the denominator 1.
    buffer<factor> factors;
    bigint denominator = 1;
    /// The weights of the moves, if no one factor has them.
    sparse_matrix links;
    /// What the weights of the moves from each state are over. Empty if that is `denominator`.
    buffer<u64> totals;
    /// The weights and totals from first_long_word on. They belong to the chain.
    buffer<const bigint*> long_weights;
    /// The states where x(0) is not 0.
    state_set initial;
    /// x(0), unless it is 1 at all of those.
    buffer<bigint> initial_values;
    /// Whether it has just its chain's states, and x(0) is 0 or 1.
    bool is_plain = true;
    /// The states whose answer never falls, because the walk stays there for good.
    state_set resting;
    /// The `sums` states from `first_sum` on are running sums, of the values of one other state each.
    size_t first_sum = 0;
    size_t sums = 0;
    /// within[d] states, the first ones, are at most d moves from the start. Empty if there are many starts.
    buffer<u32> within;
    /// Whether x is where a walk from the start may be. If not, x is the answer for each start.
    bool forward = false;
    /// Whether x(k) over denominator^k is the same for every k.
    bool constant = false;
    /// No entry of A^k x exceeds spread * growth^k times the largest entry of x.
    bigint growth = 1;
    u64 spread = 1;
    /// About how many moves it takes to cross the states. For estimates.
    double diameter = 1;

    [[nodiscard]] constexpr size_t states() const { return initial.size(); }

    [[nodiscard]] constexpr bigint initial_value(size_t state) const {
        if (state < initial_values.size())
            return initial_values[state];
        return initial[state];
    }

    [[nodiscard]] constexpr bool has_factors() const { return !factors.empty(); }
    [[nodiscard]] constexpr bool is_long(u64 weight) const {
        return weight >= first_long_word && !long_weights.empty();
    }

    /// The value of a weight of moves(), or of an entry of `totals`.
    [[nodiscard]] constexpr bigint whole(u64 weight) const {
        if (is_long(weight))
            return *long_weights[static_cast<size_t>(weight - first_long_word)];
        return weight;
    }

    [[nodiscard]] constexpr bigint total_of(size_t state) const {
        if (totals.empty())
            return denominator;
        return whole(totals[state]);
    }

    [[nodiscard]] constexpr double entries_of_moves() const { return real(moves().columns.size()); }

    /// The matrix that links different states.
    [[nodiscard]] constexpr const sparse_matrix& moves() const {
        return links.size() != 0 ? links : (forward ? factors.back() : factors[0]).matrix;
    }

    /// The entries of all the factors, or of the moves if there are none.
    [[nodiscard]] constexpr double entries() const {
        double total = has_factors() ? 0 : entries_of_moves();
        for (const factor& each : factors)
            total += real(each.matrix.columns.size());
        return total;
    }

    /// How many states, the first ones, matter after `move`, if only the start's answer is wanted and only up
    /// to `last_move`. Going forward the others are still 0, whatever the last move.
    [[nodiscard]] constexpr size_t active_states(i64 move, i64 last_move) const {
        const auto distance = static_cast<u64>(forward ? move : last_move - move);
        return distance < within.size() ? within[static_cast<size_t>(distance)] : states();
    }

    /// The share of the states that is active, on average up to `last_move`.
    [[nodiscard]] constexpr double active_share(i64 last_move) const {
        double skipped = 0;
        for (size_t distance = 0; distance < within.size() && static_cast<i64>(distance) < last_move;
             ++distance)
            skipped += real(states() - within[distance]);
        return 1 - skipped / (real(states()) * (real(last_move) + 1));
    }
};

} // namespace knightwalk::detail
