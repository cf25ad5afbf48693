// A chain in plain arrays, as a table's search builds it row by row.
#pragma once

#include <knightwalk/chain/query.hpp>
#include <knightwalk/table/block.hpp>
#include <knightwalk/table/frozen_integers.hpp>
#include <knightwalk/table/phase.hpp>

namespace knightwalk::detail {

/// How many states and moves a frozen_chain has room for, and how many long weights of how many limbs.
struct chain_room {
    size_t states = 0;
    size_t moves = 0;
    size_t long_weights = 0;
    size_t limbs = 0;
};

/// A search is tried in the small room first.
inline constexpr chain_room small_search{5'000, 30'000, 3'000, 3};
inline constexpr chain_room large_search{125'000, longest_array, 300'000, 3};

/// Whether a search must stop. A search checks only between rows, so a fifth of the room is kept for the row
/// that passes the limit.
constexpr bool is_past_limit(size_t used, size_t room) {
    return used > room - room / 5;
}

/// The most squares that one state stands for.
inline constexpr u32 most_images = 8;

/// In place of the total of a long row. The weights of such a row are indices into `long_weights`, where its
/// total follows them.
inline constexpr u64 long_total = max_u64;

/// A sparse matrix. Row r has the entries from first[r] up to first[r + 1].
template <size_t Rows, size_t Entries>
struct frozen_rows {
    u32 first[Rows + 1]{};
    u32 columns[Entries + 1]{};
    u64 weights[Entries + 1]{};
};

/// A chain with room for `Room`. Its states are numbered as those of a `chain` are.
template <chain_room Room>
struct frozen_chain {
    static constexpr chain_room room = Room;

    state_query asked{};
    frozen_rows<Room.states, Room.moves> moves;
    u64 totals[Room.states]{};
    bool is_goal[Room.states]{};
    bool is_marked[Room.states]{};
    /// For how many more of the model's states each one stands, if the chain is folded.
    u8 images[Room.states]{};
    frozen_integers<Room.long_weights, Room.limbs> long_weights;
    /// The largest total of a row that is not long.
    u64 largest_total = 1;

    /// The states that have been met, those that have their row, and the entries so far.
    u32 size = first_model_state;
    u32 rows = first_model_state;
    u32 entries = 0;
    /// How many of the states are auxiliary ones. They come last.
    u32 auxiliaries = 0;

    [[nodiscard]] constexpr bool is_full() const {
        return is_past_limit(size - first_model_state, room.states) || is_past_limit(entries, room.moves) ||
               (long_weights.size != 0 &&
                (is_past_limit(long_weights.size, room.long_weights) ||
                 is_past_limit(long_weights.ends[long_weights.size], room.long_weights * room.limbs)));
    }

    [[nodiscard]] constexpr u32 proper_size() const { return size - auxiliaries; }

    /// 1 if the state `lost` needs no column in the table, and else 0.
    [[nodiscard]] constexpr u32 skipped() const {
        return asked.counts_losses() || asked.tallies_in_lost() || asked.is_about_whole_walk() ? 0 : 1;
    }

    /// How many answers a layer stores. Their columns count from 1, and an answer that is always 0 has none.
    [[nodiscard]] constexpr size_t stored_columns() const { return proper_size() - 1 - skipped(); }

    constexpr void add(u32 column, u64 weight) {
        moves.columns[entries] = column;
        moves.weights[entries++] = weight;
    }

    /// Ends a row, whose weights stay as they are.
    constexpr void end_row(u64 total) {
        if (total > largest_total && total != long_total)
            largest_total = total;
        totals[rows] = total;
        moves.first[++rows] = entries;
    }

    /// Ends a row whose total is at most max_total_weight. Unless the weights count paths, they are divided
    /// by what they share.
    constexpr void end_reduced_row(u64 total) {
        u64 common = asked.asked == verb::paths || total == 0 ? 1 : total;
        for (u32 at = moves.first[rows]; at != entries && common != 1; ++at)
            common = gcd(common, moves.weights[at]);
        for (u32 at = moves.first[rows]; at != entries && common != 1; ++at)
            moves.weights[at] /= common;
        end_row(total / common);
    }

    /// Ends a row and reduces it likewise. `weights` may be of any length, and replace those that were added.
    constexpr void end_reduced_row(buffer<bigint> weights) {
        bigint common = asked.asked == verb::paths ? 1 : 0;
        for (size_t move = 0; move != weights.size() && common != 1; ++move)
            common = gcd(common, weights[move]);
        bigint total;
        for (bigint& each : weights) {
            if (common != 1)
                each = each / common;
            total += each;
        }
        const bool is_long = total > max_total_weight;
        u32 at = moves.first[rows];
        for (const bigint& each : weights) {
            moves.weights[at++] = is_long ? long_weights.size : each.limb(0);
            if (is_long)
                long_weights.append(each);
        }
        if (is_long)
            long_weights.append(total);
        end_row(is_long ? long_total : total.limb(0));
    }

    /// The weight of a move from a state with a row of either kind. `stored` is what `moves` has for it.
    [[nodiscard]] constexpr bigint weight_of(u32 state, u64 stored) const {
        if (totals[state] == long_total)
            return long_weights[static_cast<size_t>(stored)];
        return stored;
    }

    [[nodiscard]] constexpr bigint total_of(u32 state) const {
        if (totals[state] == long_total)
            return long_weights[static_cast<size_t>(moves.weights[moves.first[state + 1] - 1]) + 1];
        return totals[state];
    }
};

/// The frozen_chain that the phase `Chain` leaves in its member `graph`.
template <class Chain>
inline constexpr const auto& graph_of = result_of<Chain>.graph;

/// Follows a breadth-first search from one start, to tell where the moves stop mattering.
class search_depth {
public:
    /// Whether the state that gets the next row is fewer than `horizon` moves from the start.
    constexpr bool is_next_within(i64 horizon, const auto& graph) {
        if (graph.rows == level_end_) {
            ++depth_;
            level_end_ = graph.size;
        }
        return depth_ < horizon;
    }

private:
    i64 depth_ = -1;
    u32 level_end_ = first_model_state;
};

/// The phase that finds the moves into each state of a chain. Each row has its sources in rising order.
template <class Chain>
class transposing {
    static constexpr const auto& graph = graph_of<Chain>;
    static constexpr u32 states = graph.size;
    using matrix = frozen_rows<states, graph.entries>;

public:
    matrix moves = std::bit_cast<matrix>(block<u8, sizeof(matrix)>{});

    constexpr i64 resume(i64 left) {
        constexpr i64 per_row = 6, per_entry = 4;
        constexpr u32 entries = graph.entries;
        for (; left > 0 && counted_ != entries; left -= per_entry)
            ++moves.first[graph.moves.columns[counted_++]];
        for (; left > 0 && summed_ != states; left -= per_entry, ++summed_)
            moves.first[summed_ + 1] += moves.first[summed_];
        // Each row now stands at its end, and is filled from there back to its beginning.
        while (left > 0 && unplaced_ != 0) {
            const u32 source = --unplaced_, begin = graph.moves.first[source],
                      end = graph.moves.first[source + 1];
            for (u32 at = begin; at != end; ++at) {
                const u32 place = --moves.first[graph.moves.columns[at]];
                moves.columns[place] = source;
                moves.weights[place] = graph.moves.weights[at];
            }
            left -= per_row + per_entry * (end - begin);
        }
        return left;
    }

private:
    u32 counted_ = 0;
    u32 summed_ = 0;
    u32 unplaced_ = states;
};

} // namespace knightwalk::detail
