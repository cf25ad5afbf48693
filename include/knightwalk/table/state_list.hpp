// A model's states in a table, which may not use the heap. A state that owns no memory is kept as it is.
// Strings and vectors, and states with such parts, are kept as the numbers that they consist of.
#pragma once

#include <knightwalk/chain/state_parts.hpp>
#include <knightwalk/support/job.hpp>
#include <knightwalk/table/block.hpp>

namespace knightwalk::detail {

/// How much a list holds. Only a list of states that own memory has bytes.
struct list_size {
    size_t states = 0;
    size_t bytes = 0;
};

template <class T>
concept growing_range =
    range_state<T> && requires(T& range, typename T::value_type part) { range.push_back(part); };

[[noreturn]] inline void state_that_owns_memory_must_consist_of_integers_strings_vectors_and_plain_structs() {
    reject(message() << "a table cannot take this state apart");
}

/// GCC gives a second error for a function that can only fail, so the callers go through this one.
constexpr void require_bytes_to_hold_the_state(bool they_do) {
    if (!they_do)
        state_that_owns_memory_must_consist_of_integers_strings_vectors_and_plain_structs();
}

/// Calls take(byte) for each number of the value, with a range's length before its parts. A number has seven
/// bits in each byte, from the lowest up, and all its bytes but the last have the highest bit set.
template <class T, class Take>
constexpr void for_each_byte(const T& value, const Take& take) {
    if constexpr (scalar_state<T>) {
        u64 rest = static_cast<u64>(value);
        for (; rest >= 0x80; rest >>= 7)
            take(static_cast<u8>(rest | 0x80));
        take(static_cast<u8>(rest));
    } else if constexpr (has_parts<T>) {
        if constexpr (growing_range<T>)
            detail::for_each_byte(value.size(), take);
        detail::for_each_part(value, [&](const auto& part) { detail::for_each_byte(part, take); });
    } else {
        require_bytes_to_hold_the_state(std::is_empty_v<T>);
    }
}

/// Reads back what for_each_byte() gave, and moves `next` past it. `value` must be default-constructed.
template <class T>
constexpr void read_bytes(const u8*& next, T& value) {
    if constexpr (scalar_state<T>) {
        u64 number = 0;
        int shift = 0;
        for (; *next >= 0x80; shift += 7)
            number |= u64{*next++ & 0x7fU} << shift;
        value = static_cast<T>(number | u64{*next++} << shift);
    } else if constexpr (growing_range<T>) {
        size_t length = 0;
        detail::read_bytes(next, length);
        for (value.clear(); length != 0; --length) {
            typename T::value_type part{};
            detail::read_bytes(next, part);
            value.push_back(std::move(part));
        }
    } else if constexpr (has_parts<T>) {
        // The parts belong to `value`, so they are not constant.
        detail::for_each_part(
            value, [&]<class Part>(const Part& part) { detail::read_bytes(next, const_cast<Part&>(part)); });
    }
}

/// Reads a list of states that own no memory.
template <class State, bool = std::is_trivially_destructible_v<State>>
struct state_list_view {
    const State* states = nullptr;

    [[nodiscard]] constexpr const State& operator[](size_t index) const { return states[index]; }
    [[nodiscard]] constexpr bool has_at(size_t index, const State& state) const {
        return states[index] == state;
    }
};

/// Reads a list of states that own memory.
template <class State>
struct state_list_view<State, false> {
    const u32* begins = nullptr;
    const u8* bytes = nullptr;

    [[nodiscard]] constexpr State operator[](size_t index) const {
        const u8* next = bytes + begins[index];
        State state{};
        detail::read_bytes(next, state);
        return state;
    }

    /// No state's bytes begin with all of another's, so this reads no further than those at `index`.
    [[nodiscard]] constexpr bool has_at(size_t index, const State& state) const {
        const u8* next = bytes + begins[index];
        bool is_same = true;
        detail::for_each_byte(state, [&](u8 byte) { is_same = is_same && *next++ == byte; });
        return is_same;
    }
};

/// A list of states that own no memory.
template <class State, list_size Room, bool = std::is_trivially_destructible_v<State>>
struct state_list {
    block<State, Room.states> states;

    [[nodiscard]] constexpr state_list_view<State> view() const { return {states.items}; }

    constexpr void append(const State& state, list_size& used) { states.items[used.states++] = state; }
};

/// A list of states that own memory.
template <class State, list_size Room>
struct state_list<State, Room, false> {
    block<u32, Room.states> begins;
    block<u8, Room.bytes> bytes;

    [[nodiscard]] constexpr state_list_view<State> view() const { return {begins.items, bytes.items}; }

    constexpr void append(const State& state, list_size& used) {
        begins.items[used.states] = static_cast<u32>(used.bytes);
        detail::for_each_byte(state, [&](u8 byte) { bytes.items[used.bytes++] = byte; });
        require_bytes_to_hold_the_state(view()[used.states++] == state);
    }
};

} // namespace knightwalk::detail
