// Memory that a constant evaluation allocates cannot outlive it, so what a table keeps is copied into arrays.
#pragma once

#include <knightwalk/support/buffer.hpp>

#include <bit>
#include <utility>

namespace knightwalk::detail {

/// An array that a function can return. Indexing `items` costs constant evaluation no call.
template <class T, size_t Size>
struct block {
    T items[Size == 0 ? 1 : Size]{};
};

/// The list, which has at most `Size` items, and then zeros.
template <class T, size_t Size, class Item>
constexpr block<T, Size> to_block(const buffer<Item>& list) {
    block<T, Size> copy;
    const Item* const from = list.data();
    for (size_t index = 0, end = list.size(); index != end; ++index)
        copy.items[index] = static_cast<T>(from[index]);
    return copy;
}

template <size_t Index, class Block>
struct numbered_block {
    Block content;
};

template <class... Numbered>
struct block_row : Numbered... {};

/// The blocks end to end, with their bits read as items of type T. None may be empty. A compiler does this in
/// one step, where copying item by item could pass its limit.
template <class T, size_t... Index, class... Blocks>
constexpr auto concatenated(std::index_sequence<Index...> /*numbers*/, const Blocks&... blocks) {
    using row = block_row<numbered_block<Index, Blocks>...>;
    return std::bit_cast<block<T, sizeof(row) / sizeof(T)>>(row{{blocks}...});
}

} // namespace knightwalk::detail
