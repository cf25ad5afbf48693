// A table's rounded entries are made as unsigned words, which have the entries' bits.
#pragma once

#include <knightwalk/number/fixed.hpp>

namespace knightwalk::detail {

/// How an entry's bits are read as an unsigned word. The words are in the same order as the entries.
struct entry_format {
    bool is_fixed = false;
    /// The bits of the significand.
    int digits = 0;
    /// The exponent of the smallest step, or for `fixed` just below it.
    int least_exponent = 0;
    /// Every value that fits is below 2 to this power.
    int greatest_exponent = 0;
    bool is_integer = false;
};

template <class Entry>
inline constexpr entry_format entry_format_of = [] {
    using limits = std::numeric_limits<Entry>;
    if constexpr (std::floating_point<Entry>)
        return entry_format{false, limits::digits, least_exponent_of<Entry>, limits::max_exponent};
    else if constexpr (std::integral<Entry>)
        return entry_format{false, limits::digits, 0, limits::digits, true};
    else
        return entry_format{true, 8 * sizeof(Entry), -8 * int{sizeof(Entry)}, 1};
}();

template <class Entry>
using word_of =
    std::conditional_t<(sizeof(Entry) <= 2), std::conditional_t<sizeof(Entry) == 1, u8, std::uint16_t>,
                       std::conditional_t<sizeof(Entry) == 4, u32, u64>>;

template <class Word>
inline constexpr Word sign_bit = Word{1} << (8 * sizeof(Word) - 1);

/// The word for the negative of a float. As at run time, 0 has no sign.
template <class Word>
constexpr Word with_sign(Word magnitude) {
    return magnitude == 0 ? magnitude : static_cast<Word>(magnitude | sign_bit<Word>);
}

/// The word for an exact value, as the run time rounds it.
template <class Entry>
constexpr word_of<Entry> word_for(const ratio& value) {
    using traits = number_traits<Entry>;
    if (value.numerator.is_negative())
        return with_sign(word_for<Entry>({-value.numerator, value.denominator}));
    return std::bit_cast<word_of<Entry>>(traits::make(round_exact(value, traits::format_for({})), {}));
}

/// The work of word_for(), for a value whose parts have `limbs` limbs.
constexpr i64 work_of_word_for(size_t limbs) {
    constexpr i64 per_value = 3000, per_limb = 100;
    return per_value + per_limb * static_cast<i64>(limbs);
}

} // namespace knightwalk::detail
