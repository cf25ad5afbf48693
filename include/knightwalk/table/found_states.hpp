// The states that a table's search has met, in a hash table of plain arrays.
#pragma once

#include <knightwalk/table/frozen_chain.hpp>
#include <knightwalk/table/state_box.hpp>
#include <knightwalk/table/state_list.hpp>

namespace knightwalk::detail {

/// Keeps states as their words, end to end. Clang could not make an array of as many tuples within its step
/// limit, since it calls the constructor of each.
template <class State, size_t Room>
class word_store {
    static constexpr size_t width = count_words<State>();

public:
    using key = decltype(detail::words_of(State{}));

    static constexpr bool is_full() { return false; }
    static constexpr key key_of(const State& state) { return detail::words_of(state); }
    static constexpr u64 hash(const key& words) { return hash_of_words(words); }

    [[nodiscard]] constexpr bool has_at(size_t index, const key& words) const {
        size_t axis = 0;
        while (words_[index * width + axis] == words.items[axis] && ++axis != width) {
        }
        return axis == width;
    }

    constexpr void set(size_t index, const key& words) {
        for (size_t axis = 0; axis != width; ++axis)
            words_[index * width + axis] = words.items[axis];
    }

    [[nodiscard]] constexpr State operator[](size_t index) const {
        if constexpr (is_array_of_ints<State>()) {
            return [&]<size_t... Axis>(std::index_sequence<Axis...>) {
                return std::bit_cast<State>(key{{words_[index * width + Axis]...}});
            }(std::make_index_sequence<width>());
        } else {
            State state{};
            size_t at = index * width;
            detail::set_words(state, [&] { return words_[at++]; });
            return state;
        }
    }

private:
    std::remove_extent_t<decltype(key::items)> words_[Room * width]{};
};

/// Keeps the states that a word_store cannot, and has the same members.
template <class State, size_t Room>
class list_store {
    static constexpr size_t bytes_per_state = 24,
                            room_for_bytes = within_longest_array(bytes_per_state * Room);

public:
    [[nodiscard]] constexpr bool is_full() const { return is_past_limit(used_.bytes, room_for_bytes); }
    static constexpr const State& key_of(const State& state) { return state; }
    static constexpr u64 hash(const State& state) { return detail::hash_of(state); }

    /// The bytes are quicker to compare than the states. If they leave out a part, two states can share them,
    /// and the second then goes to set(), which refuses it.
    [[nodiscard]] constexpr bool has_at(size_t index, const State& state) const {
        return states_.view().has_at(index, state) &&
               (std::is_trivially_destructible_v<State> || (*this)[index] == state);
    }

    constexpr void set(size_t /*next index*/, const State& state) { states_.append(state, used_); }
    [[nodiscard]] constexpr decltype(auto) operator[](size_t index) const { return states_.view()[index]; }

private:
    state_list<State, list_size{Room, room_for_bytes}> states_;
    list_size used_;
};

template <class State, size_t Room>
concept fits_word_store = boxable_state<State> && count_words<State>() * Room <= longest_array;

/// A set of at most `Room` states. They have places, which count from 1 in the order in which they were
/// added.
template <class State, size_t Room>
class found_states {
public:
    u32 size = 0;

    [[nodiscard]] constexpr bool is_full() const { return is_past_limit(size, Room) || store_.is_full(); }

    /// The place of the state. If it is not there, it is added.
    constexpr u32 place_of(const State& state) {
        const auto& key = store_.key_of(state);
        const u64 bucket = store_.hash(key) >> (64 - bucket_bits);
        u32 place = first_[bucket];
        while (place != 0 && !store_.has_at(place - 1, key))
            place = next_[place];
        if (place != 0)
            return place;
        store_.set(size++, key);
        next_[size] = first_[bucket];
        return first_[bucket] = size;
    }

    /// The place of the state, or 0 if it is not there.
    [[nodiscard]] constexpr u32 find(const State& state) const {
        const auto& key = store_.key_of(state);
        u32 place = first_[store_.hash(key) >> (64 - bucket_bits)];
        while (place != 0 && !store_.has_at(place - 1, key))
            place = next_[place];
        return place;
    }

    [[nodiscard]] constexpr decltype(auto) operator[](u32 place) const { return store_[place - 1]; }

private:
    /// There is a bucket for every two to four places.
    static constexpr int bucket_bits = bit_length(Room) - 2;

    std::conditional_t<fits_word_store<State, Room>, word_store<State, Room>, list_store<State, Room>> store_;
    /// The first place in each bucket, and for each place the next.
    u32 first_[size_t{1} << bucket_bits]{};
    u32 next_[Room]{};
};

} // namespace knightwalk::detail
