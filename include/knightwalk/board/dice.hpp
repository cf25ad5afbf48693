#pragma once

#include <knightwalk/board/piece.hpp>

namespace knightwalk {
namespace detail {

/// A piece holds a leap for each total, so the totals are bounded to bound its memory.
inline constexpr i64 highest_dice_total = 1'000'000;

// As in mistakes.hpp, each name is the rule that was broken.

[[noreturn]] inline void dice_need_a_count_and_sides_of_at_least_1(i64 count, i64 sides) {
    reject(message() << "dice need a count and sides of at least 1, not " << count << "d" << sides);
}

[[noreturn]] inline void dice_must_total_at_most_a_million(i64 count, i64 sides) {
    reject(message() << "the dice " << count << "d" << sides
                     << " are too large: their highest total must be at most " << highest_dice_total);
}

[[noreturn]] inline void dice_must_have_fewer_than_2_to_the_63_rolls(i64 count, i64 sides) {
    reject(message() << "the dice " << count << "d" << sides
                     << " are too many: they must have fewer than 2^63 different rolls");
}

} // namespace detail

/// Moves to the right by the total of `count` fair dice, each numbered from 1 to `sides`. A total's weight is
/// the number of rolls that give it.
constexpr piece dice(std::int64_t count, std::int64_t sides) {
    if (count < 1 || sides < 1)
        detail::dice_need_a_count_and_sides_of_at_least_1(count, sides);
    if (count > detail::highest_dice_total / sides)
        detail::dice_must_total_at_most_a_million(count, sides);

    // ways[i] counts the rolls of the dice so far that pass their lowest total by i.
    const auto faces = static_cast<std::size_t>(sides);
    detail::buffer<std::int64_t> ways(1);
    ways[0] = 1;
    for (std::int64_t die = 0, rolls = 1; die < count; ++die, rolls *= sides) {
        if (rolls > detail::max_i64 / sides)
            detail::dice_must_have_fewer_than_2_to_the_63_rolls(count, sides);
        // One more die makes each entry the sum of the last `faces`, which is a difference of running sums.
        ways.resize(ways.size() + faces - 1);
        for (std::size_t i = 1; i < ways.size(); ++i)
            ways[i] += ways[i - 1];
        for (std::size_t i = ways.size() - 1; i >= faces; --i)
            ways[i] -= ways[i - faces];
    }

    detail::buffer<leap> leaps;
    for (const std::int64_t rolls : ways)
        leaps.push_back({0, count + static_cast<std::int64_t>(leaps.size()), rolls});
    return piece(std::span<const leap>(leaps.data(), leaps.size()));
}

} // namespace knightwalk
