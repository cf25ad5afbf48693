#pragma once

#include <knightwalk/board/square.hpp>
#include <knightwalk/support/buffer.hpp>

namespace knightwalk::detail {

/// A number for each square of a window, 0 unless set. Only the squares that are set cost memory: it is a
/// hash table until a plain array of the window would be about as small.
class square_map {
public:
    constexpr square_map() = default;
    constexpr explicit square_map(const region& window) : window_(window) {}

    [[nodiscard]] constexpr const region& window() const { return window_; }

    /// 0 outside the window.
    [[nodiscard]] constexpr u32 get(square where) const {
        const u64 row = static_cast<u64>(where.row) - static_cast<u64>(window_.origin.row),
                  column = static_cast<u64>(where.column) - static_cast<u64>(window_.origin.column);
        return !dense_ ? (used_slots_ == 0 ? 0 : slots_[slot_of(where)].value)
               : row < window_.rows && column < window_.columns
                   ? cells_[static_cast<size_t>(row * window_.columns + column)]
                   : 0;
    }

    /// Does nothing outside the window. `value` is not 0.
    constexpr void set(square where, u32 value) {
        if (!window_.contains(where))
            return;
        if (!dense_ && 2 * used_slots_ >= slots_.size())
            rebuild(larger(growth * slots_.size(), least_capacity));
        if (dense_) {
            cells_[window_.number_of(where)] = value;
            return;
        }
        slot& found = slots_[slot_of(where)];
        used_slots_ += found.value == 0 ? 1 : 0;
        found = {where, value};
    }

    /// Makes an empty map a plain array at once, when most of its squares will be set.
    constexpr void make_dense() { rebuild(~size_t{0}); }

private:
    /// The capacities are powers of 2.
    static constexpr size_t least_capacity = 256;
    static constexpr size_t growth = 4;
    /// The map becomes an array once that has at most this many squares for each slot of the hash table. At
    /// six the two would take the same memory, but the array is faster.
    static constexpr double squares_per_slot = 16;

    struct slot {
        square where;
        u32 value = 0;
    };

    [[nodiscard]] constexpr size_t slot_of(square where) const {
        const size_t mask = slots_.size() - 1;
        auto index = static_cast<size_t>(scramble(where));
        while (slots_[index & mask].value != 0 && slots_[index & mask].where != where)
            ++index;
        return index & mask;
    }

    constexpr void rebuild(size_t capacity) {
        const buffer<slot> old = std::move(slots_);
        dense_ = window_.area() <= squares_per_slot * real(capacity);
        if (dense_)
            cells_ = buffer<u32>(static_cast<size_t>(window_.rows * window_.columns));
        else
            slots_ = buffer<slot>(capacity);
        used_slots_ = 0;
        for (const slot& kept : old)
            if (kept.value != 0)
                set(kept.where, kept.value);
    }

    region window_;
    buffer<u32> cells_;
    buffer<slot> slots_;
    size_t used_slots_ = 0;
    bool dense_ = false;
};

} // namespace knightwalk::detail
