// Long integers in plain arrays, so that they outlive the evaluation that found them.
#pragma once

#include <knightwalk/arithmetic/integer.hpp>

namespace knightwalk::detail {

/// The longest array of a table. Clang refuses one that is longer than its step limit.
inline constexpr size_t longest_array = 1'000'000;

constexpr size_t within_longest_array(u64 length) {
    return static_cast<size_t>(smaller<u64>(length, longest_array));
}

/// A list with room for `Count` integers of `Limbs` limbs each. Number i has the limbs from ends[i] up to
/// ends[i + 1].
template <u64 Count, u64 Limbs>
struct frozen_integers {
    u32 ends[within_longest_array(Count + 1)]{};
    u64 limbs[within_longest_array(Count * Limbs + 1)]{};
    bool is_negative[within_longest_array(Count + 1)]{};
    u32 size = 0;
    /// The most limbs that one of them has.
    u32 longest = 1;

    /// Makes the value the only one.
    constexpr void assign(const bigint& value) {
        size = 0;
        append(value);
    }

    constexpr void append(const bigint& value) {
        is_negative[size] = value.is_negative();
        u32 end = ends[size];
        for (const u64 *from = value.limbs(), *const last = from + value.size(); from != last; ++from)
            limbs[end++] = *from;
        end_number(end);
    }

    /// Appends the number whose limbs have been written up to `end`.
    constexpr void end_number(u32 end) {
        longest = larger(longest, end - ends[size]);
        ends[++size] = end;
    }

    [[nodiscard]] constexpr bigint operator[](size_t index) const {
        if (is_negative[index])
            return -absolute(index);
        return absolute(index);
    }

    [[nodiscard]] constexpr bigint absolute(size_t index) const {
        return bigint::filled(ends[index + 1] - ends[index], [&](u64* to) {
            for (u32 at = ends[index], end = ends[index + 1]; at != end; ++at)
                *to++ = limbs[at];
        });
    }
};

} // namespace knightwalk::detail
