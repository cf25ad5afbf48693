// States that consist of integers, enums and bools are points in a box, with an axis for each part.
#pragma once

#include <knightwalk/chain/state_parts.hpp>
#include <knightwalk/table/block.hpp>

namespace knightwalk::detail {

template <class T>
concept word_state = scalar_state<T> && sizeof(T) <= sizeof(u64);

/// Every value of it has the same number of parts.
template <class T>
concept has_fixed_parts = std::is_array_v<T> || tuple_state<T> || (struct_state<T> && !range_state<T>);

/// Calls visit(part) for each integer, enum and bool in the value, in order. Returns whether those are all of
/// it.
template <class T, class Visit>
constexpr bool for_each_word(const T& value, const Visit& visit) {
    bool is_all = word_state<T> || has_fixed_parts<T>;
    if constexpr (word_state<T>)
        visit(value);
    else if constexpr (has_fixed_parts<T>)
        detail::for_each_part(value, [&]<class Part>(const Part& part) {
            if constexpr (word_state<Part>)
                visit(part);
            else
                is_all = detail::for_each_word(part, visit) && is_all;
        });
    return is_all;
}

/// How many integers, enums and bools the state has, or 0 if it has any other part.
template <class State>
constexpr size_t count_words() {
    size_t count = 0;
    return detail::for_each_word(State{}, [&](auto) { ++count; }) ? count : 0;
}

template <class State>
concept state_of_words = std::bool_constant<count_words<State>() != 0>::value;

/// Whether the value is an int, or an array or a plain struct of nothing else, so that its bytes are its
/// parts.
template <class T>
constexpr bool is_array_of_ints() {
    bool are_ints = std::same_as<T, int>;
    if constexpr (std::has_unique_object_representations_v<T> && (range_state<T> || !tuple_state<T>) &&
                  has_fixed_parts<T>) {
        are_ints = sizeof(T) == count_words<T>() * sizeof(int);
        detail::for_each_part(
            T{}, [&]<class Part>(const Part&) { are_ints = are_ints && std::same_as<Part, int>; });
    }
    return are_ints;
}

/// The parts of a state, in order.
template <state_of_words State>
constexpr auto words_of(const State& state) {
    // Most states are such arrays, and a compiler copies one more cheaply than it visits the parts: that
    // would make Risk's table 1.3 times as dear.
    if constexpr (is_array_of_ints<State>()) {
        return std::bit_cast<block<int, count_words<State>()>>(state);
    } else {
        block<i64, count_words<State>()> words;
        size_t count = 0;
        detail::for_each_word(state, [&](auto part) { words.items[count++] = static_cast<i64>(part); });
        return words;
    }
}

/// The hash of what words_of() gives. The highest bits are the best mixed.
template <class Word, size_t Count>
constexpr u64 hash_of_words(const block<Word, Count>& words) {
    u64 sum = 0;
    for (size_t axis = 0; axis != Count; ++axis)
        sum = ((sum ^ sum >> 32) + static_cast<u64>(words.items[axis])) * golden_ratio_of_2_to_the_64;
    return sum;
}

/// Sets each part of the state to next(), in order.
template <class State, class Next>
constexpr void set_words(State& state, const Next& next) {
    // The parts belong to `state`, so they are not constant.
    detail::for_each_word(
        state, [&]<class Part>(const Part& part) { const_cast<Part&>(part) = static_cast<Part>(next()); });
}

/// Whether set_words() works for the state. It cannot set a part that is only seen as a copy, as a bit-field
/// is.
template <class State>
constexpr bool can_set_words() {
    State state{};
    bool is_set = true;
    for (i64 value = 0; value != 2; ++value) {
        detail::set_words(state, [&] { return value; });
        detail::for_each_word(state, [&](auto part) { is_set = is_set && static_cast<i64>(part) == value; });
    }
    return is_set;
}

/// A state that can be made again from its place in a box.
template <class State>
concept boxable_state = state_of_words<State> && std::bool_constant<can_set_words<State>()>::value;

/// The smallest box that holds some states. Its places count by rows: the last part changes fastest.
template <class State>
struct state_box {
    static constexpr size_t axes = count_words<State>();
    /// What places() gives for any box that has more.
    static constexpr size_t most_places = size_t{1} << 30;

    i64 lowest[axes]{};
    i64 highest[axes]{};
    bool is_empty = true;

    constexpr void include(const State& state) {
        const auto words = detail::words_of(state);
        for (size_t axis = 0; axis != axes; ++axis) {
            const i64 word = words.items[axis];
            if (is_empty || word < lowest[axis])
                lowest[axis] = word;
            if (is_empty || word > highest[axis])
                highest[axis] = word;
        }
        is_empty = false;
    }

    [[nodiscard]] constexpr size_t extent(size_t axis) const {
        const u64 last = static_cast<u64>(highest[axis]) - static_cast<u64>(lowest[axis]);
        return last < most_places ? static_cast<size_t>(last) + 1 : most_places;
    }

    [[nodiscard]] constexpr size_t places() const {
        u64 count = 1;
        for (size_t axis = 0; axis != axes; ++axis)
            count = smaller<u64>(count * extent(axis), most_places);
        return static_cast<size_t>(count);
    }

    /// The state's place, or `most_places` if it is outside the box.
    [[nodiscard]] constexpr size_t place_of(const State& state) const {
        const auto words = detail::words_of(state);
        u64 place = 0;
        for (size_t axis = 0; axis != axes; ++axis) {
            const u64 offset = static_cast<u64>(words.items[axis]) - static_cast<u64>(lowest[axis]);
            const u64 last = static_cast<u64>(highest[axis]) - static_cast<u64>(lowest[axis]);
            if (offset > last)
                return most_places;
            place = place * (last + 1) + offset;
        }
        return static_cast<size_t>(place);
    }

    [[nodiscard]] constexpr State state_at(size_t place) const {
        State state{};
        size_t axis = 0;
        size_t stride = places();
        detail::set_words(state, [&] {
            stride /= extent(axis);
            const size_t offset = place / stride;
            place %= stride;
            return lowest[axis++] + static_cast<i64>(offset);
        });
        return state;
    }
};

} // namespace knightwalk::detail
