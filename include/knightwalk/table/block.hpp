// Memory that a constant evaluation allocates cannot outlive it, so a table is made in plain arrays.
#pragma once

#include <knightwalk/support/buffer.hpp>

#include <bit>
#include <utility>

namespace knightwalk::detail {

/// An array that a function can return. Indexing `items` costs constant evaluation no call. Compilers pay
/// only for the part that is written, so it can have room to spare.
template <class T, size_t Size>
struct block {
    T items[Size == 0 ? 1 : Size]{};
};

/// The initial value for a block that is written out of order. GCC keeps the items that have been written in
/// a sorted list, where inserting is slow. This value has every item in that list already.
template <class T, size_t Size>
inline constexpr auto zeros = std::bit_cast<block<T, Size>>(block<u8, sizeof(block<T, Size>)>{});

} // namespace knightwalk::detail
