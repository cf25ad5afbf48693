#pragma once

#include <knightwalk/chain/state_parts.hpp>
#include <knightwalk/support/buffer.hpp>

#include <compare>

namespace knightwalk::detail {

/// Entries in the order in which they were added, to be found by their state. An entry is a state, or a pair
/// that begins with one.
///
/// It is a hash table whose buckets are search trees, so a state that hashes poorly or not at all still takes
/// logarithmic time. Each tree is a treap, balanced by the scrambled places of its entries.
template <class State, class Entry = State>
class state_table {
public:
    [[nodiscard]] constexpr const buffer<Entry>& entries() const { return entries_; }

    /// The entry's index plus 1, or 0 if there is none.
    [[nodiscard]] constexpr u32 find(const State& state) const {
        u32 place = roots_.empty() ? 0 : roots_[static_cast<size_t>(detail::hash_of(state) >> shift_)];
        while (place != 0) {
            const std::weak_ordering order = state <=> state_at(place);
            if (std::is_eq(order))
                break;
            place = std::is_lt(order) ? branches_[place - 1].before : branches_[place - 1].after;
        }
        return place;
    }

    /// Adds an entry for a new state, and returns what find() will give for it.
    constexpr u32 add(Entry entry) {
        entries_.push_back(std::move(entry));
        branches_.push_back({});
        const auto added = static_cast<u32>(entries_.size());
        u32 first_unlinked = added;
        if (added > roots_.size()) {
            shift_ -= growth_bits;
            roots_ = buffer<u32>(size_t{1} << (64 - shift_));
            first_unlinked = 1;
        }
        for (u32 place = first_unlinked; place <= added; ++place)
            link(place);
        return added;
    }

    /// The most that an entry takes, with the spare room and the copy that growing needs.
    static constexpr size_t bytes_per_entry = 3 * (sizeof(Entry) + 2 * sizeof(u32)) + 5 * sizeof(u32);

private:
    /// Growing fourfold halves the time spent on linking every entry anew.
    static constexpr int growth_bits = 2;

    struct branch {
        u32 before = 0;
        u32 after = 0;
    };

    [[nodiscard]] constexpr const State& state_at(u32 place) const {
        if constexpr (std::same_as<Entry, State>)
            return entries_[place - 1];
        else
            return entries_[place - 1].first;
    }

    /// Puts the entry as deep in its tree as its priority says, and splits what was there into its branches.
    constexpr void link(u32 place) {
        const State& state = state_at(place);
        u32* slot = &roots_[static_cast<size_t>(detail::hash_of(state) >> shift_)];
        while (*slot != 0 && scramble(*slot) > scramble(place))
            slot = state < state_at(*slot) ? &branches_[*slot - 1].before : &branches_[*slot - 1].after;
        u32 *before = &branches_[place - 1].before, *after = &branches_[place - 1].after;
        for (u32 rest = std::exchange(*slot, place); rest != 0;) {
            if (state < state_at(rest)) {
                *after = rest;
                rest = *(after = &branches_[rest - 1].before);
            } else {
                *before = rest;
                rest = *(before = &branches_[rest - 1].after);
            }
        }
        *before = *after = 0;
    }

    buffer<Entry> entries_;
    buffer<branch> branches_;
    buffer<u32> roots_;
    /// The highest bits of a hash choose its tree.
    int shift_ = 60;
};

} // namespace knightwalk::detail
