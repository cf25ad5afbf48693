// Where a table keeps the answer for each state of a model.
#pragma once

#include <knightwalk/question/state_map.hpp>
#include <knightwalk/table/state_list.hpp>

namespace knightwalk::detail {

/// The states of a table, and their columns. These count from 1, and an answer that is always 0 has column 0.
struct state_frame {
    list_size size;
    /// So many states have a column each, in order from `first_column`. The rest are lost, and share one.
    size_t unlost = 0;
    size_t first_column = 0;
    size_t lost_column = 0;
    size_t stored_columns = 0;
    /// Whether the states are starts. If not, they are where a walk from one start may stand.
    bool is_by_start = true;
};

/// A hash table with chaining. A state's place is its index in the list plus 1, and 0 stands for none.
template <class State, state_frame Frame>
struct state_index {
    static constexpr size_t size = Frame.size.states;
    using place = std::conditional_t<(size <= 0xff), u8, std::uint16_t>;

    state_list<State, Frame.size> states;
    /// The first place in each bucket, and for each state the next place in its own.
    block<place, size> heads;
    block<place, size> links;

    /// For the states with which the list begins.
    static constexpr state_index of(const state_list<State, largest_state_list>& list) {
        state_index made;
        made.states.assign(list);
        for (size_t number = 0; number != size; ++number) {
            place& head = made.heads.items[bucket_of(made.states[number])];
            made.links.items[number] = std::exchange(head, static_cast<place>(number + 1));
        }
        return made;
    }

    static constexpr size_t bucket_of(const State& state) {
        return static_cast<size_t>((detail::hash_of(state) >> 32) * size >> 32);
    }

    [[nodiscard]] constexpr size_t find(const State& state) const {
        size_t found = heads.items[bucket_of(state)];
        while (found != 0 && !states.has_at(found - 1, state))
            found = links.items[found - 1];
        return found;
    }

    static constexpr size_t column_at(size_t found) {
        return found == 0 ? 0 : found <= Frame.unlost ? Frame.first_column + found - 1 : Frame.lost_column;
    }

    /// From one start, a state that is not there has the column 0. As a start it is an error.
    [[nodiscard]] constexpr size_t column_of(const State& state) const {
        const size_t found = find(state);
        if constexpr (Frame.is_by_start)
            if (found == 0)
                detail::state_must_be_one_that_the_starts_reach(state);
        return column_at(found);
    }
};

} // namespace knightwalk::detail
