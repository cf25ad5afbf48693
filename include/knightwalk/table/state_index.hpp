// Where a table keeps the answer for each state of a model. A state is found by its place in a box, with no
// state stored, or else in a hash table.
#pragma once

#include <knightwalk/chain/checked_state.hpp>
#include <knightwalk/question/state_map.hpp>
#include <knightwalk/table/square_index.hpp>
#include <knightwalk/table/state_box.hpp>
#include <knightwalk/table/state_list.hpp>

namespace knightwalk::detail {

/// The states of a table, and their columns. A state's number is its position in a state_map.
struct state_frame {
    size_t size = 0;
    /// The first `unlost` states have a column each, in order from `first_column`. The rest share
    /// `lost_column`.
    size_t unlost = 0;
    size_t first_column = 0;
    size_t lost_column = 0;
    size_t stored_columns = 0;
    /// Whether the states are starts. If not, they are where a walk from one start may stand.
    bool is_by_start = true;

    [[nodiscard]] constexpr size_t column_of_number(size_t number) const {
        return number < unlost ? first_column + number : lost_column;
    }
};

struct no_box {};

template <class State>
struct state_index_frame : state_frame {
    bool is_boxed = false;
    bool is_by_place = false;
    std::conditional_t<boxable_state<State>, state_box<State>, no_box> box{};
};

/// A view's pointer to a frame. Only a box has an `order`: a packed list of each state's place, by its
/// number.
template <class State>
struct any_state_frame {
    static constexpr state_index_frame<State> of_no_states{};

    const state_index_frame<State>* frame = &of_no_states;
    const u8* order = nullptr;

    constexpr const state_index_frame<State>* operator->() const { return frame; }
};

template <class State>
constexpr size_t bucket_of(const State& state, size_t buckets) {
    u64 hash = 0;
    if constexpr (state_of_words<State>)
        hash = detail::hash_of_words(detail::words_of(state));
    else
        hash = detail::hash_of(state);
    return static_cast<size_t>((hash >> 32) * buckets >> 32);
}

template <class State, class Frame = any_state_frame<State>>
struct state_index;

/// The index of a view. A view of squares is a grid, even if its table is of a model.
template <class State>
using any_index = std::conditional_t<std::same_as<State, square>, square_index<>, state_index<State>>;

/// Finds a state's column. It refers to a table's frame and data. table.hpp says what an index has.
template <class State, class Frame>
struct state_index {
    using state = State;
    using key = const checked_state<State>&;
    static constexpr bool is_grid = false;

    template <class Value>
    struct member_types {
        using key_type = State;
        using mapped_type = Value;
        using value_type = std::pair<State, Value>;
    };

    Frame frame;
    /// A box's column map, or a hash table with as many buckets as states. That is a packed list with the
    /// first state of each bucket, and then for each state the next in its bucket. Each is a number plus 1,
    /// or 0 for none.
    const u8* map;
    /// Only a hash table has these.
    state_list_view<State> states;

    [[nodiscard]] constexpr state_index view() const { return *this; }
    static constexpr state_index empty() { return {}; }

    [[nodiscard]] constexpr any_index<State> erased() const {
        if constexpr (std::same_as<Frame, any_state_frame<State>>)
            return *this;
        else if constexpr (std::same_as<State, square>)
            return Frame::stored_index::as_grid(map);
        else
            return {{frame, order()}, map, states};
    }

    [[nodiscard]] constexpr size_t size() const { return frame->size; }
    [[nodiscard]] constexpr bool contains(const State& sought) const { return find(sought) != absent; }

    /// A state that the table lacks is an error if the states are starts, and otherwise has the column 0.
    [[nodiscard]] constexpr size_t column_of(const State& sought) const {
        const size_t column = find(sought);
        if (frame->is_by_start && column == absent)
            detail::state_must_be_one_that_the_starts_reach(sought);
        return zero_if_absent(column);
    }

    [[nodiscard]] constexpr size_t unchecked_column_of(const State& sought) const {
        return zero_if_absent(find(sought));
    }

    template <class Entries>
    [[nodiscard]] constexpr std::pair<State, typename Entries::value_type>
    item(size_t number, const Entries& entries) const {
        if constexpr (boxable_state<State>)
            if (frame->is_boxed) {
                const size_t place = unpack(order(), frame->box.places() - 1, number);
                return {frame->box.state_at(place), entries(column_in_map(map, frame, place))};
            }
        return {states[number], entries(frame->column_of_number(number))};
    }

private:
    /// The order lies apart from the table, so that only a program that iterates or makes a view holds it.
    [[nodiscard]] constexpr const u8* order() const {
        if constexpr (std::same_as<Frame, any_state_frame<State>>)
            return frame.order;
        else
            return Frame::stored_index::order();
    }

    [[nodiscard]] constexpr size_t find(const State& sought) const {
        if constexpr (boxable_state<State>)
            if (frame->is_boxed) {
                const size_t place = frame->box.place_of(sought);
                return place == state_box<State>::most_places ? absent : column_in_map(map, frame, place);
            }
        const size_t count = frame->size;
        size_t link = count == 0 ? 0 : unpack(map, count, detail::bucket_of(sought, count));
        while (link != 0 && !states.has_at(link - 1, sought))
            link = unpack(map, count, count + link - 1);
        return link == 0 ? absent : frame->column_of_number(link - 1);
    }
};

} // namespace knightwalk::detail
