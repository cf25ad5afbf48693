// From the leading digits of a layer's values to the bits of a table's entries.
#pragma once

#include <knightwalk/table/step/precision.hpp>

namespace knightwalk::detail {

/// The most entries of a table that can be rounded from the exact counts.
inline constexpr size_t most_doubts = most_work / work_of_word_for(0);

/// A layer's entries as words, and the places in the whole table of those that only the exact counts can
/// settle.
template <class Word, size_t Width, size_t Doubts = Width>
struct rounded_words {
    block<Word, Width> words;
    u32 doubts[Doubts]{};
    size_t doubt_count = 0;
    /// Whether a count has outgrown the entry type. The words from there on are not written.
    bool has_overflow = false;
};

/// Rounds the values of a layer, which are held times 2^(Point + magnified). The usual work on a value makes
/// no call, since compilers charge dearly for each.
template <entry_format Entry, int Point, class Layer>
class layer_rounder {
    static constexpr int bits = Layer::bits;
    static constexpr size_t states = sizeof(typename Layer::plane) / sizeof(typename Layer::lane);
    static constexpr bool is_fixed = Entry.is_fixed;
    static constexpr bool is_count = Point == 0;
    static constexpr int digits = Entry.digits;
    /// The position of the first bit that does not fit.
    static constexpr int beyond = Point + Entry.greatest_exponent;

    static constexpr u64 guard_mask = (u64{1} << guard_bits) - 1;
    static constexpr u64 half = u64{1} << (guard_bits - 1);
    /// The most that a value is off, in units of the last guard bit. Each of the two kinds of loss adds under
    /// 1, and so do cutting the value and scaling a `fixed`.
    static constexpr u64 doubt = 4;

public:
    /// Writes a word for each state but `nowhere`, and the first of them is at `first` in the table. Unless
    /// the layer `is_exact`, its values are lower bounds. Returns the length of the smallest value but 0, or
    /// 0 if that does not matter to the type.
    template <class Word, size_t Width, size_t Doubts>
    static constexpr int round(const Layer& layer, int magnified, bool is_exact,
                               rounded_words<Word, Width, Doubts>& out, size_t first) {
        const auto& planes = layer.planes;
        auto& words = out.words.items;
        // The position of the smallest step.
        const int least = Point + magnified + Entry.least_exponent;
        const auto low = static_cast<int>(layer.low);
        const auto top = static_cast<int>(layer.high) - 1;
        const typename Layer::plane highest = planes[top];
        int shortest = is_fixed ? 0 : (top + 1) * bits;
        // These depend only on a value's leading digit and bit, which are often those of the value before.
        [[maybe_unused]] int leading_digit = -1;
        [[maybe_unused]] int leading_bit = 0;
        [[maybe_unused]] int length = 0;
        int last_place = least;
        int dropped = last_place - guard_bits - top * bits;
        // Adding this sets the exponent and rounds to nearest. It lifts every value in doubt past the tie.
        u128 bias = half + doubt;
        // A highest digit in this range has the same leading bit, and all the bits that matter.
        [[maybe_unused]] u128 least_alike = 1, most_alike = 0;
        // The value in units of the last guard bit.
        u128 raised = 0;
        for (size_t state = 1, at = 0; state != states; ++state, ++at) {
            if (is_fixed ? dropped >= 0 && dropped < 128
                         : highest.items[state] >= least_alike && highest.items[state] <= most_alike) {
                raised = u128{highest.items[state]} >> dropped;
            } else {
                int digit = top;
                raised = highest.items[state];
                if constexpr (!is_fixed) {
                    while (raised == 0 && digit != low)
                        raised = planes[--digit].items[state];
                    if (digit != leading_digit || (raised >> leading_bit) != 1) {
                        if (raised == 0) {
                            words[at] = 0;
                            continue;
                        }
                        leading_digit = digit;
                        leading_bit = raised > max_u64 ? 63 + bit_length(static_cast<u64>(raised >> 64))
                                                       : bit_length(static_cast<u64>(raised)) - 1;
                        length = digit * bits + leading_bit + 1;
                        if (length < shortest)
                            shortest = length;
                        last_place = length > least + digits ? length - digits : least;
                        dropped = last_place - guard_bits - digit * bits;
                        bias = (u128{static_cast<u64>(last_place - least)} << (digits - 1 + guard_bits)) +
                               (half + doubt);
                        least_alike = u128{1} << leading_bit;
                        most_alike = digit == top && dropped >= 0 && dropped < 128 && length < beyond
                                         ? least_alike + (least_alike - 1)
                                         : 0;
                    }
                    if constexpr (is_count)
                        if (length >= beyond && overflows(layer, state, length)) {
                            out.has_overflow = true;
                            break;
                        }
                }
                if (dropped >= 0) {
                    raised = dropped < 128 ? raised >> dropped : 0;
                } else {
                    raised = raised << -dropped;
                    for (int shift = -dropped; shift > 0 && digit != low;)
                        raised += (shift -= bits) > 0 ? u128{planes[--digit].items[state]} << shift
                                                      : u128{planes[--digit].items[state]} >> -shift;
                }
            }
            if constexpr (is_fixed)
                words[at] =
                    static_cast<Word>(static_cast<u64>((raised += bias - (raised >> digits)) >> guard_bits));
            else
                words[at] = static_cast<Word>(static_cast<u64>((raised += bias) >> guard_bits));
            if ((raised & guard_mask) <= 2 * doubt) {
                const u64 guard = static_cast<u64>(raised) & guard_mask;
                if (is_fixed || !is_exact)
                    out.doubts[out.doubt_count++] = static_cast<u32>(first + at);
                else if (guard < doubt ||
                         (guard == doubt && words[at] % 2 != 0 && ends_at(layer, state, last_place - 1)))
                    --words[at]; // It is below the half after all, or on a tie, which goes to even.
            }
        }
        return shortest;
    }

private:
    /// Whether the value has no bit below this position.
    static constexpr bool ends_at(const Layer& layer, size_t state, int position) {
        for (size_t digit = layer.low; digit != layer.high; ++digit) {
            const int below = position - static_cast<int>(digit) * bits;
            const u128 value = layer.planes[digit].items[state];
            if (below > 0 && (below > bits ? value : value << (128 - below)) != 0)
                return false;
        }
        return true;
    }

    /// Whether a count is too large for the type. Its `length` is at least the most bits that the type
    /// allows.
    static constexpr bool overflows(const Layer& layer, size_t state, int length) {
        if (length > beyond || Entry.is_integer)
            return length > beyond;
        // A float overflows from halfway above the largest, where every bit down to that half is set.
        for (int bit = length - 1; bit >= length - digits - 1; --bit)
            if ((static_cast<u64>(layer.planes[bit / bits].items[state] >> bit % bits) & 1) == 0)
                return false;
        return true;
    }
};

} // namespace knightwalk::detail
