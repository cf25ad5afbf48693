// The totals of fair dice, as leaps to the right.
#pragma once

#include <knightwalk/board/move_set.hpp>

namespace knightwalk::detail {

/// A piece holds a leap for each total, so this limits its memory.
inline constexpr i64 highest_dice_total = 1'000'000;

/// Dice of one kind, such as 2d6.
struct dice_group {
    i64 count = 1;
    i64 sides = 1;
};

// As in mistakes.hpp, each name is the rule that was broken.

[[noreturn]] inline void dice_need_a_count_and_sides_of_at_least_1(i64 count, i64 sides) {
    reject(message() << "dice need a count and sides of at least 1, not " << count << "d" << sides);
}

[[noreturn]] inline void dice_must_total_at_most_a_million(i64 count, i64 sides) {
    reject(message() << "the dice " << count << "d" << sides
                     << " are too large: the highest total of a roll must be at most " << highest_dice_total);
}

[[noreturn]] inline void dice_must_have_fewer_than_2_to_the_63_rolls(i64 count, i64 sides) {
    reject(message() << "the dice " << count << "d" << sides
                     << " are too many: a piece must have fewer than 2^63 different rolls");
}

/// A leap for each total of all the groups, whose weight is the number of rolls that give it.
constexpr move_set totals_of(const buffer<dice_group>& groups) {
    // ways[i] counts the rolls of the dice so far that pass their lowest total by i.
    buffer<i64> ways(1);
    ways[0] = 1;
    i64 lowest = 0, highest = 0, rolls = 1;
    for (const auto [count, sides] : groups) {
        if (count < 1 || sides < 1)
            dice_need_a_count_and_sides_of_at_least_1(count, sides);
        if (count > (highest_dice_total - highest) / sides)
            dice_must_total_at_most_a_million(count, sides);
        lowest += count;
        highest += count * sides;
        const auto faces = static_cast<size_t>(sides);
        for (i64 die = 0; die < count && sides > 1; ++die, rolls *= sides) {
            if (rolls > max_i64 / sides)
                dice_must_have_fewer_than_2_to_the_63_rolls(count, sides);
            // One more die makes each entry the sum of the last `faces`, which is a difference of running
            // sums.
            ways.resize(ways.size() + faces - 1);
            for (size_t i = 1; i < ways.size(); ++i)
                ways[i] += ways[i - 1];
            for (size_t i = ways.size() - 1; i >= faces; --i)
                ways[i] -= ways[i - faces];
        }
    }
    leap_list leaps;
    for (i64 total = lowest; total <= highest; ++total)
        leaps.add({0, total}, ways[static_cast<size_t>(total - lowest)]);
    return std::move(leaps).over_one_denominator();
}

} // namespace knightwalk::detail
