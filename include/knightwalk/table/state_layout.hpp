// Builds the index of a model's tables: a box or a hash table, whichever is smaller.
//
// `States` has the type `state`, the state_frame `frame`, and `at(number)`, which gives a state.
#pragma once

#include <knightwalk/table/phase.hpp>
#include <knightwalk/table/state_index.hpp>
#include <knightwalk/table/table.hpp>

namespace knightwalk::detail {

/// The work of a phase on a state, and on each of its parts. A part costs more if the state is not a
/// state_of_words.
inline constexpr i64 work_per_state = 40, work_per_part = 15, work_per_stored_part = 60;

template <state_of_words State>
inline constexpr i64 work_per_state_of_words =
    work_per_state + work_per_part * static_cast<i64>(parts_in(State{}));

/// The phase that finds the smallest box around the states.
template <class States>
struct boxing {
    state_box<typename States::state> box;
    size_t number = 0;

    constexpr i64 resume(i64 left) {
        for (; left > 0 && number != States::frame.size;
             left -= work_per_state_of_words<typename States::state>)
            box.include(States::at(number++));
        return left;
    }
};

template <class States>
inline constexpr auto box_of = result_of<boxing<States>>.box;

/// The phase that finds each state's place in that box, and the box's column map.
template <class States>
struct placing {
    static constexpr size_t count = States::frame.size;
    static constexpr size_t places = box_of<States>.places();

    number_block<count, places - 1> order;
    number_block<places, States::frame.stored_columns + 1> map;
    size_t number = 0;

    constexpr i64 resume(i64 left) {
        for (; left > 0 && number != count;
             left -= work_per_state_of_words<typename States::state>, ++number) {
            const size_t place = box_of<States>.place_of(States::at(number));
            order.items[number] = static_cast<number_up_to<places - 1>>(place);
            map.items[place] = static_cast<number_up_to<States::frame.stored_columns + 1>>(
                States::frame.column_of_number(number) + 1);
        }
        return left;
    }
};

template <class States>
inline constexpr auto order_of = pack(result_of<placing<States>>.order);

/// The frame of a box of squares, for a view. It covers the box, and what the table lacks there is a wall.
template <class BoxIndex>
inline constexpr table_frame grid_frame = []() -> table_frame {
    const state_index_frame<square>& frame = BoxIndex::frame;
    const region covered = region::between({frame.box.lowest[0], frame.box.lowest[1]},
                                           {frame.box.highest[0], frame.box.highest[1]});
    const region plane = region::between({-max_i64, -max_i64}, {max_i64, max_i64});
    return {.board = frame.is_by_start ? covered : plane,
            .covered = covered,
            .stored_columns = frame.stored_columns,
            .is_by_start = frame.is_by_start,
            .has_walls = true,
            .is_by_place = frame.is_by_place};
}();

/// `IsByPlace` is explained at column_in_map().
template <class States, bool IsByPlace>
struct stored_box_index {
    using state = typename States::state;
    static constexpr state_index_frame<state> frame{States::frame, true, IsByPlace, box_of<States>};
    static constexpr size_t places = frame.box.places();

    std::conditional_t<IsByPlace, block<u8, divide_up<size_t>(places, 8)>,
                       packed_numbers<places, frame.stored_columns + 1>>
        map;

    [[nodiscard]] constexpr state_index<state, frame_of<stored_box_index>> view() const {
        return {{}, map.items, {}};
    }

    static constexpr const u8* order() { return order_of<States>.items; }
    static constexpr square_index<> as_grid(const u8* own_map) {
        return {&grid_frame<stored_box_index>, own_map};
    }
};

template <class States>
inline constexpr stored_box_index<States, false> box_index{pack(result_of<placing<States>>.map)};

/// The phase that finds how many bytes the states take, if they own memory.
template <class States>
struct measuring {
    static constexpr size_t count =
        std::is_trivially_destructible_v<typename States::state> ? 0 : States::frame.size;

    size_t bytes = 0;
    size_t number = 0;

    constexpr i64 resume(i64 left) {
        for (; left > 0 && number != count; left -= work_per_state)
            detail::for_each_byte(States::at(number++), [&](u8) {
                ++bytes;
                left -= work_per_part;
            });
        return left;
    }
};

template <class States>
using stored_states =
    state_list<typename States::state, list_size{States::frame.size, result_of<measuring<States>>.bytes}>;

/// The phase that stores the states, and links them as state_index::map describes.
template <class States>
struct hashing {
    static constexpr size_t count = States::frame.size;

    stored_states<States> states;
    list_size used;
    number_block<2 * count, count> links;

    constexpr i64 resume(i64 left) {
        while (left > 0 && used.states != count) {
            const size_t number = used.states;
            const auto& state = States::at(number);
            states.append(state, used);
            auto& first = links.items[detail::bucket_of(state, count)];
            links.items[count + number] = first;
            first = static_cast<number_up_to<count>>(number + 1);
            if constexpr (state_of_words<typename States::state>)
                left -= work_per_state_of_words<typename States::state>;
            else
                left -= work_per_state + work_per_stored_part * static_cast<i64>(detail::parts_in(state));
        }
        return left;
    }
};

/// The most places in the box of a few scattered squares.
inline constexpr size_t largest_grid = size_t{1} << 18;

template <class States>
struct stored_hash_index {
    using state = typename States::state;
    static constexpr state_index_frame<state> frame{States::frame};

    stored_states<States> states;
    packed_numbers<2 * frame.size, frame.size> links;

    [[nodiscard]] constexpr state_index<state, frame_of<stored_hash_index>> view() const {
        return {{}, links.items, states.view()};
    }

    static constexpr const u8* order() { return nullptr; }

    /// A grid needs a box, which only a program that makes a view holds.
    static constexpr square_index<> as_grid(const u8* /*own_map*/) {
        static_assert(box_of<States>.places() <= largest_grid,
                      "a view of squares is a grid, and the squares of this table lie too far apart for one");
        return box_index<States>.view().erased();
    }
};

template <class States>
constexpr bool is_smaller_in_a_box() {
    constexpr state_frame frame = States::frame;
    if constexpr (boxable_state<typename States::state>) {
        constexpr size_t places = box_of<States>.places();
        return u64{places} * bytes_to_hold(frame.stored_columns + 1) <=
               frame.size * (sizeof(typename States::state) + 2 * bytes_to_hold(frame.size));
    } else {
        return false;
    }
}

template <class States>
struct hash_layout {
    static constexpr stored_hash_index<States> index{result_of<hashing<States>>.states,
                                                     pack(result_of<hashing<States>>.links)};
};

/// The most places to which one evaluation can move entries.
inline constexpr size_t most_entries_in_places = 100'000;

template <class States>
struct box_layout {
    using by_column = stored_box_index<States, false>;
    using by_place = stored_box_index<States, true>;
    static constexpr size_t places = by_place::places;

    static constexpr const by_column& index = box_index<States>;

    /// Makes a table of one layer whose entries stand at their places in the box, so that it needs no
    /// columns. It can be called only if such a table is the smaller.
    template <class Value, size_t Columns>
        requires(places <= most_entries_in_places &&
                 places * sizeof(Value) + sizeof(by_place) < Columns * sizeof(Value) + sizeof(by_column))
    static constexpr auto in_places(const block<Value, Columns>& entries) {
        layer_reader<stored_layer<Value, places>, by_place> table{};
        const auto* const map = result_of<placing<States>>.map.items;
        for (size_t place = 0; place != places; ++place)
            if (const size_t column_plus_1 = map[place]; column_plus_1 != 0) {
                table.index.map.items[place / 8] |= static_cast<u8>(1U << place % 8);
                if (column_plus_1 != 1)
                    table.entries.stored.items[place] = entries.items[column_plus_1 - 2];
            }
        return table;
    }
};

template <class States>
struct state_layout
    : std::conditional_t<is_smaller_in_a_box<States>(), box_layout<States>, hash_layout<States>> {};

} // namespace knightwalk::detail
