// What a chain's graph says: its strongly connected components, and where the walk can end up from each.
#pragma once

#include <knightwalk/table/frozen_chain.hpp>

namespace knightwalk::detail {

/// The fate of a state is a set of these bits. It is the same throughout a component.
namespace fate {

inline constexpr u8 may_win = 1;
inline constexpr u8 may_lose = 2;
inline constexpr u8 may_never_end = 4;
/// No move leads out of the component.
inline constexpr u8 closed = 8;
/// How many sets there are.
inline constexpr u8 count = 16;

} // namespace fate

/// The phase that finds the components, by Pearce's form of Tarjan's algorithm. Each comes after all those
/// that it leads to. They leave out `nowhere`.
template <class Chain>
class component_search {
    static constexpr const auto& graph = graph_of<Chain>;
    static constexpr u32 states = graph.size;

public:
    /// Component c has the states in `order` from begins[c] up to begins[c + 1].
    u32 order[states]{};
    u32 begins[states]{};
    u32 count = 0;
    block<u8, states> fates = zeros<u8, states>;
    /// For each state, a number that only those of its component share.
    block<u32, states> ranks = zeros<u32, states>;
    /// The weight of the moves from each state to itself.
    u64 loops[states]{};
    /// Whether a state has a move to itself. Such a move may go unnoticed in a component of several states.
    bool has_loops = false;
    /// Bit f is set if a component with more than one state has the fate f.
    u32 cyclic_fates = 0;

    [[nodiscard]] constexpr u32 component_of(u32 state) const { return ranks.items[state] - states; }

    /// Whether this is the first state of a closed component.
    [[nodiscard]] constexpr bool is_anchor(u32 state) const {
        return (fates.items[state] & fate::closed) != 0 && order[begins[component_of(state)]] == state;
    }

    constexpr i64 resume(i64 left) {
        constexpr i64 per_visit = 20, per_move = 5;
        for (; left > 0; left -= per_visit) {
            if (depth_ == 0) {
                // The search met the states breadth first, so this order keeps the path short.
                if (root_ == lost)
                    break;
                if (ranks.items[--root_] != 0)
                    continue;
                open(root_);
            }
            const u32 state = path_[depth_ - 1], begin = cursors_[depth_ - 1],
                      end = graph.moves.first[state + 1];
            u32 low = ranks.items[state], at = begin, next = 0;
            u8 seen = fates.items[state];
            for (u32 rank = 0; at != end && (rank = ranks.items[next = graph.moves.columns[at]]) != 0; ++at) {
                seen |= fates.items[next];
                if (rank < low)
                    low = rank;
                else if (next == state)
                    loops[state] += graph.moves.weights[at];
            }
            left -= per_move * (at - begin);
            ranks.items[state] = low;
            fates.items[state] = seen;
            cursors_[depth_ - 1] = at;
            if (at != end)
                open(next);
            else if (low != preorders_[--depth_])
                waiting_[waiting_size_++] = state;
            else
                left -= per_move * close(state);
        }
        return left;
    }

private:
    /// This bit is set in the fate of a state whose component is known. A state that takes it over from a
    /// successor therefore has a way out of its own component.
    static constexpr u8 finished = fate::count;

    constexpr void open(u32 state) {
        path_[depth_] = state;
        cursors_[depth_] = graph.moves.first[state];
        ranks.items[state] = preorders_[depth_++] = ++opened_;
    }

    /// Makes a component of the state and those that wait for it. Returns their number.
    constexpr u32 close(u32 root) {
        const u32 begin = begins[count], rank = ranks.items[root];
        u32 end = begin;
        u8 seen = fates.items[order[end++] = root];
        while (waiting_size_ != 0 && ranks.items[waiting_[waiting_size_ - 1]] >= rank)
            seen |= fates.items[order[end++] = waiting_[--waiting_size_]];
        const int own = (seen & finished) != 0 ? seen & (fate::closed - 1)
                        : graph.is_goal[root]  ? fate::closed | fate::may_win
                        : root == lost         ? fate::closed | fate::may_lose
                                               : fate::closed | fate::may_never_end;
        for (u32 at = begin; at != end; ++at) {
            fates.items[order[at]] = static_cast<u8>(own | finished);
            ranks.items[order[at]] = states + count;
        }
        has_loops = has_loops || loops[root] != 0;
        if (end - begin > 1)
            cyclic_fates |= 1U << own;
        begins[++count] = end;
        return end - begin;
    }

    u32 root_ = states;
    u32 opened_ = 0;
    /// The states on the path from the root, each with its next move and with the rank that it began with.
    u32 path_[states]{};
    u32 cursors_[states]{};
    u32 preorders_[states]{};
    u32 depth_ = 0;
    /// States that are done with, but whose component is not.
    u32 waiting_[states]{};
    u32 waiting_size_ = 0;
};

template <class Chain>
inline constexpr const component_search<Chain>& components_of = result_of<component_search<Chain>>;

/// The moves into each state, which the phase `transposing` finds, or else the moves out of it.
template <class Chain, bool AreArrivals>
inline constexpr const auto& rows_of = graph_of<Chain>.moves;

template <class Chain>
inline constexpr const auto& rows_of<Chain, true> = result_of<transposing<Chain>>.moves;

/// The phase that finds the states that the moves lead to, from those for which Seeds::has(state) holds. If
/// `GoesAgainst`, it follows the moves backwards.
template <class Chain, class Seeds, bool GoesAgainst = false>
class reaching {
    static constexpr u32 states = graph_of<Chain>.size;
    static constexpr const auto& rows = rows_of<Chain, GoesAgainst>;

public:
    block<bool, states> is_reached = zeros<bool, states>;

    [[nodiscard]] constexpr bool has_any() const { return queued_ != 0; }

    constexpr i64 resume(i64 left) {
        constexpr i64 per_state = 8, per_move = 3;
        for (; left > 0 && listed_ != states; left -= per_state, ++listed_)
            if (Seeds::has(listed_))
                is_reached.items[queue_[queued_++] = listed_] = true;
        for (; left > 0 && followed_ != queued_; ++followed_) {
            const u32 begin = rows.first[queue_[followed_]], end = rows.first[queue_[followed_] + 1];
            for (u32 at = begin; at != end; ++at)
                if (!is_reached.items[rows.columns[at]])
                    is_reached.items[queue_[queued_++] = rows.columns[at]] = true;
            left -= per_state + per_move * (end - begin);
        }
        return left;
    }

private:
    u32 queue_[states]{};
    u32 listed_ = lost;
    u32 queued_ = 0;
    u32 followed_ = 0;
};

} // namespace knightwalk::detail
