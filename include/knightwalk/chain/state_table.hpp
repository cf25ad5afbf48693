#pragma once

#include <knightwalk/chain/state_comparison.hpp>
#include <knightwalk/support/buffer.hpp>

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

    static constexpr u32 hash(const State& state) { return static_cast<u32>(detail::hash_of(state) >> 32); }

    /// The entry's index plus 1, or 0 if there is none.
    [[nodiscard]] constexpr u32 find(const State& state) const { return find(state, hash(state)); }

    [[nodiscard]] constexpr u32 find(const State& state, u32 its_hash) const {
        u32 place = shift_ == no_roots ? 0 : roots_[its_hash >> shift_];
        while (place != 0 &&
               (its_hash != nodes_[place - 1].hash || !is_same(state, state_in(entries_[place - 1]))))
            place = comes_before(state, its_hash, place) ? nodes_[place - 1].before : nodes_[place - 1].after;
        return place;
    }

    /// Adds an entry for a new state, and returns what find() will give for it.
    template <class Given = Entry>
    constexpr u32 add(Given&& entry) {
        const u32 its_hash = hash(state_in(entry));
        return add(std::forward<Given>(entry), its_hash);
    }

    /// The entry is not one of the table's own.
    template <class Given>
    constexpr u32 add(Given&& entry, u32 its_hash) {
        entries_.append(static_cast<Given&&>(entry)), nodes_.push_back({its_hash, 0, 0}), ++size_;
        if (shift_ == no_roots ||
            (size_ > (u32{1} << (32 - shift_)) / roots_per_entry && shift_ > growth_bits))
            add_roots();
        else if (u32& root = roots_[its_hash >> shift_]; root == 0)
            root = size_;
        else
            link(size_);
        return size_;
    }

    /// The most that an entry takes, with the spare room and the copy that growing needs.
    static constexpr size_t bytes_per_entry = 3 * (sizeof(Entry) + 3 * sizeof(u32)) + 10 * sizeof(u32);

private:
    /// Growing fourfold halves the time spent on linking every entry anew.
    static constexpr int growth_bits = 2;

    /// Most trees are then empty or have one entry, so a search seldom takes a branch that was not predicted.
    static constexpr size_t roots_per_entry = 2;

    /// The shift of an empty table.
    static constexpr int no_roots = 28;

    struct node {
        u32 hash;
        u32 before;
        u32 after;
    };

    static constexpr const State& state_in(const Entry& entry) {
        if constexpr (std::same_as<Entry, State>)
            return entry;
        else
            return entry.first;
    }

    [[nodiscard]] constexpr const State& state_at(u32 place) const { return state_in(entries_[place - 1]); }

    /// For two states with one hash. The trees hold only if == and <=> agree.
    static constexpr bool is_same(const State& a, const State& b) {
        return ((scalar_state<State> || has_parts<State>) && a == b) || is_same_by_both(a, b);
    }

    static constexpr bool is_same_by_both(const State& a, const State& b) {
        const bool is_equal = a == b;
        if (is_equal != std::is_eq(a <=> b))
            detail::comparison_of_states_must_tell_every_member_apart(a);
        return is_equal;
    }

    /// A tree is in the order of the hashes, and of the states where those are equal.
    [[nodiscard]] constexpr bool comes_before(const State& state, u32 its_hash, u32 place) const {
        const u32 other = nodes_[place - 1].hash;
        return its_hash == other ? state < state_at(place) : its_hash < other;
    }

    constexpr void add_roots() {
        shift_ -= growth_bits;
        roots_ = buffer<u32>(size_t{1} << (32 - shift_));
        for (u32 place = 1; place <= size_; ++place) {
            node& own = nodes_[place - 1];
            u32& root = roots_[own.hash >> shift_];
            root == 0 ? void((root = place, own.before = own.after = 0)) : link(place);
        }
    }

    /// Puts the entry as deep in its tree as its priority says, and splits what was there into its branches.
    constexpr void link(u32 place) {
        const State& state = state_at(place);
        node* const nodes = nodes_.data();
        const u32 its_hash = nodes[place - 1].hash;
        u32* slot = &roots_[its_hash >> shift_];
        while (*slot != 0 && scramble(*slot) > scramble(place))
            slot = comes_before(state, its_hash, *slot) ? &nodes[*slot - 1].before : &nodes[*slot - 1].after;
        u32 *before = &nodes[place - 1].before, *after = &nodes[place - 1].after;
        for (u32 rest = std::exchange(*slot, place); rest != 0;) {
            if (comes_before(state, its_hash, rest)) {
                *after = rest;
                rest = *(after = &nodes[rest - 1].before);
            } else {
                *before = rest;
                rest = *(before = &nodes[rest - 1].after);
            }
        }
        *before = *after = 0;
    }

    buffer<Entry> entries_;
    buffer<node> nodes_;
    buffer<u32> roots_;
    /// The highest bits of a hash choose its tree.
    int shift_ = no_roots;
    u32 size_ = 0;
};

} // namespace knightwalk::detail
