// The order in which the states of each component are eliminated, and the entries that this fills in.
//
// The order is that of minimum degree, with the moves taken as undirected. An eliminated state becomes an
// element: the list of the states that it was joined to, which are now all joined to each other. It absorbs
// the elements that it was part of (George and Liu's quotient graph). Degrees are found lazily. Each state
// has a lower bound on its own, and a sweep looks only at those whose bound is within a threshold, which
// slowly rises.
#pragma once

#include <knightwalk/table/solve/components.hpp>

namespace knightwalk::detail {

/// The work of one product in an elimination.
inline constexpr i64 work_per_product = 4;

/// The phase that orders the closed components, or else all the others. It skips those of one state.
template <class Chain, bool AreClosed>
class ordering {
    static constexpr const auto& graph = graph_of<Chain>;
    static constexpr const auto& components = components_of<Chain>;
    static constexpr u32 states = graph.size;
    static constexpr size_t room_for_factors = within_longest_array(u64{states} * (states + 3) / 2);

public:
    /// The states of each component, at the same positions as in component_search::order.
    u32 order[states]{};
    /// The element of state s has the entries from begins[s] up to ends[s]. Its first member is `nowhere`,
    /// which stands for all that lies outside the component.
    block<u32, states> begins = zeros<u32, states>;
    block<u32, states> ends = zeros<u32, states>;
    u32 members[room_for_factors]{};
    u32 entries = 1;
    /// The entries of which a state is the member, as a linked list in the order of elimination, and the
    /// state to whose element each belongs. Entry 0 ends a list.
    block<u32, states> first_use = zeros<u32, states>;
    u32 next_use[room_for_factors]{};
    u32 owners[room_for_factors]{};
    /// A bound on the products that the elimination takes.
    i64 products = 0;

    constexpr i64 resume(i64 left) {
        for (; left > 0; left -= per_step) {
            if (swept_ != candidates_) {
                const u32 state = candidate_[swept_++];
                if (bounds_.items[state] <= threshold_)
                    left -= try_to_eliminate(state);
                if (absorbers_.items[state] == nowhere)
                    candidate_[kept_++] = state;
                if (is_past_limit(entries, longest_array) || products > most_work / work_per_product)
                    return out_of_room;
            } else if (kept_ != 0) {
                if (kept_ > candidates_ - candidates_ / slow_sweep - 1)
                    threshold_ += 1 + threshold_ / threshold_growth;
                candidates_ = kept_;
                swept_ = kept_ = 0;
            } else if (component_ != components.count) {
                left -= begin_component();
            } else {
                break;
            }
        }
        return left;
    }

private:
    static constexpr i64 per_step = 8, per_neighbour = 6, per_member = 3;
    /// If a sweep eliminates under one in `slow_sweep`, the threshold rises by one part in
    /// `threshold_growth`.
    static constexpr u32 slow_sweep = 8, threshold_growth = 8;

    /// Returns the work, as do the functions below.
    constexpr i64 begin_component() {
        const u32 begin = position_ = components.begins[component_],
                  size = components.begins[++component_] - begin;
        if (size == 1 || ((components.fates.items[components.order[begin]] & fate::closed) != 0) != AreClosed)
            return 0;
        for (u32 index = 0; index != size; ++index)
            candidate_[index] = components.order[begin + index];
        candidates_ = size;
        swept_ = 0;
        threshold_ = 1;
        return size;
    }

    constexpr i64 try_to_eliminate(u32 state) {
        members[entries] = nowhere;
        listed_ = entries + 1;
        elements_ = 0;
        seen_.items[state] = ++search_;
        i64 work = list_neighbours(graph.moves, state) + list_neighbours(rows_of<Chain, true>, state);
        const u32 degree = bounds_.items[state] = listed_ - entries - 1;
        if (degree > threshold_)
            return work;
        for (u32 index = 0; index != elements_; ++index)
            absorbers_.items[element_[index]] = state;
        absorbers_.items[state] = order[position_++] = state;
        begins.items[state] = entries;
        ends.items[state] = listed_;
        for (u32 at = entries + 1; at != listed_; ++at) {
            const u32 member = members[at], bound = bounds_.items[member];
            // It loses this neighbour, and is joined to all the others.
            bounds_.items[member] = (bound > degree ? bound : degree) - 1;
            if (const u32 last = last_use_.items[member]; last == 0)
                first_use.items[member] = at;
            else
                next_use[last] = at;
            last_use_.items[member] = at;
            owners[at] = state;
        }
        entries = listed_;
        products += i64{degree + 1} * (degree + 1);
        return work + 2 * per_neighbour * degree;
    }

    /// Adds to `members` those that the state's row joins it to, directly or through an element.
    constexpr i64 list_neighbours(const auto& rows, u32 state) {
        const u32 rank = components.ranks.items[state], search = search_, end = rows.first[state + 1];
        u32 listed = listed_, looked_at = 0;
        for (u32 at = rows.first[state]; at != end; ++at) {
            const u32 neighbour = rows.columns[at];
            if (components.ranks.items[neighbour] != rank || seen_.items[neighbour] == search)
                continue;
            u32 element = absorbers_.items[neighbour];
            if (element == nowhere) {
                seen_.items[members[listed++] = neighbour] = search;
                continue;
            }
            for (; absorbers_.items[element] != element; ++looked_at)
                element = absorbers_.items[element] = absorbers_.items[absorbers_.items[element]];
            if (seen_.items[element] != search) {
                const u32 last = ends.items[element];
                for (u32 entry = begins.items[element] + 1; entry != last; ++entry)
                    if (seen_.items[members[entry]] != search)
                        seen_.items[members[listed++] = members[entry]] = search;
                looked_at += last - begins.items[element];
                element_[elements_++] = element;
            }
            absorbers_.items[neighbour] = element;
            seen_.items[neighbour] = seen_.items[element] = search;
        }
        listed_ = listed;
        return per_step + per_neighbour * (end - rows.first[state]) + per_member * looked_at;
    }

    u32 component_ = 0;
    u32 position_ = 0;
    u32 threshold_ = 0;
    /// The component's states that were left when the sweep began. It moves those that it keeps to the front.
    u32 candidate_[states]{};
    u32 candidates_ = 0;
    u32 swept_ = 0;
    u32 kept_ = 0;
    block<u32, states> bounds_ = zeros<u32, states>;
    /// For an element, itself or a later one that has absorbed it. For any other state, `nowhere`.
    block<u32, states> absorbers_ = zeros<u32, states>;
    block<u32, states> last_use_ = zeros<u32, states>;

    // The latest search for a state's neighbours: its number, the states that it has seen, the end of its
    // list in `members`, and the elements that it went through.
    u32 search_ = 0;
    block<u32, states> seen_ = zeros<u32, states>;
    u32 listed_ = 0;
    u32 element_[states]{};
    u32 elements_ = 0;
};

} // namespace knightwalk::detail
