// Lists of unsigned numbers in as few bytes as they need. A view reads every width through one pointer type.
#pragma once

#include <knightwalk/table/block.hpp>

namespace knightwalk::detail {

/// The bytes that each number takes in a list whose numbers are at most `largest`.
constexpr size_t bytes_to_hold(size_t largest) {
    return largest <= 0xff ? 1 : largest <= 0xffff ? 2 : 4;
}

template <size_t Largest>
using number_up_to = std::conditional_t<bytes_to_hold(Largest) == 1, u8,
                                        std::conditional_t<bytes_to_hold(Largest) == 2, std::uint16_t, u32>>;

/// A list of `Count` numbers of at most `Largest`, while it is being filled.
template <size_t Count, size_t Largest>
using number_block = block<number_up_to<Largest>, Count>;

/// The same list when it is finished.
template <size_t Count, size_t Largest>
using packed_numbers = block<u8, sizeof(number_block<Count, Largest>)>;

template <class Number, size_t Count>
constexpr auto pack(const block<Number, Count>& numbers) {
    return std::bit_cast<block<u8, sizeof numbers>>(numbers);
}

/// The number at `index` of a packed list whose numbers are at most `largest`.
constexpr size_t unpack(const u8* list, size_t largest, size_t index) {
    const u8* const at = list + index * bytes_to_hold(largest);
    if (bytes_to_hold(largest) == 1)
        return at[0];
    if (bytes_to_hold(largest) == 2)
        return std::bit_cast<std::uint16_t>(block<u8, 2>{{at[0], at[1]}});
    return std::bit_cast<u32>(block<u8, 4>{{at[0], at[1], at[2], at[3]}});
}

} // namespace knightwalk::detail
