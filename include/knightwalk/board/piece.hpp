// How a piece moves.
//
//     const kw::piece drifter{{0, 1, 3}, {0, -1}}; // right three times in four, else left
//     assert(kw::survival({kw::board{1, 2}, drifter}, 1, {0, 0}) == 0.75);
#pragma once

#include <knightwalk/board/dice.hpp>

#include <initializer_list>
#include <span>

namespace knightwalk {

/// A move `rows` down and `columns` to the right, each below 2^31 in size. The weight must be positive.
struct leap {
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    knightwalk::weight weight{};
};

/// A `leap` whose weight may have any size, as a `fraction` or a `rational` may.
struct long_weight_leap {
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    long_weight weight{};
};

/// How a piece moves: by leaps with weights, along a rider's rays, or both.
class piece {
public:
    /// The list must not be empty. A leap that is given twice adds its weights. If all the weights are below
    /// 1 they are chances, and a walk needs them to total 1.
    constexpr explicit piece(std::span<const leap> leaps) : moves_(detail::move_set_of(leaps)) {}
    constexpr piece(std::initializer_list<leap> leaps) : moves_(detail::move_set_of(leaps)) {}

    // The same with long weights. These are templates so that a list that suits both kinds is of plain leaps.
    template <class = void>
    constexpr explicit piece(std::span<const long_weight_leap> leaps) : moves_(detail::move_set_of(leaps)) {}
    template <class = void>
    constexpr piece(std::initializer_list<long_weight_leap> leaps) : moves_(detail::move_set_of(leaps)) {}

    /// For the library's own use.
    constexpr explicit piece(detail::move_set moves) : moves_(std::move(moves)) {}
    constexpr explicit piece(detail::buffer<detail::dice_group> rolled)
        : moves_(detail::totals_of(rolled)), dice_(std::move(rolled)) {}
    friend constexpr const detail::move_set& moves_of(const piece& owner) { return owner.moves_; }

    /// The union: a leap that both have is one move, and must have the same weight in both. If both are dice,
    /// the result is their total. Dice may share no leap with any other piece.
    friend constexpr piece operator+(const piece& a, const piece& b) {
        if (!a.dice_.empty() && !b.dice_.empty()) {
            detail::buffer<detail::dice_group> rolled = a.dice_;
            for (const detail::dice_group& group : b.dice_)
                rolled.push_back(group);
            return piece(std::move(rolled));
        }
        detail::leap_list both;
        for (const detail::move_set* part : {&a.moves_, &b.moves_}) {
            for (const auto& [offset, word] : part->leaps) {
                if (const long_weight* const earlier = both.find(offset); earlier == nullptr)
                    both.add(offset, part->true_weight(word));
                else if (!a.dice_.empty() || !b.dice_.empty())
                    detail::dice_add_up_only_with_other_dice(offset);
                else if (*earlier != part->true_weight(word))
                    detail::compound_must_agree_on_each_weight(offset);
            }
            for (const detail::weighted_offset& ray : part->rays)
                both.add_ray(ray.offset);
        }
        return piece(std::move(both).over_one_denominator());
    }

private:
    detail::move_set moves_;
    /// Empty unless the moves are the totals of dice.
    detail::buffer<detail::dice_group> dice_;
};

namespace detail {

constexpr piece rider(i64 a, i64 b) {
    return piece(move_set{.leaps = {}, .rays = all_directions(a, b)});
}

} // namespace detail

/// Leaps `a` squares along one axis and `b` along the other, in every direction. Each leap has the weight 1.
constexpr piece leaper(std::int64_t a, std::int64_t b) {
    return piece(detail::move_set{.leaps = detail::all_directions(a, b), .rays = {}});
}

/// Moves to the right by the total of `count` fair dice, each numbered from 1 to `sides`. A total's weight is
/// the number of rolls that give it. 2d6 + 3 is `dice(2, 6) + dice(3, 1)`.
constexpr piece dice(std::int64_t count, std::int64_t sides) {
    const detail::dice_group group{count, sides};
    return piece(detail::buffer<detail::dice_group>(&group, 1));
}

// The pieces of chess and fairy chess. The last four are riders: they repeat a leap until something blocks
// it.
// clang-format off
constexpr piece wazir()      { return leaper(0, 1); }
constexpr piece ferz()       { return leaper(1, 1); }
constexpr piece knight()     { return leaper(1, 2); }
constexpr piece camel()      { return leaper(1, 3); }
constexpr piece zebra()      { return leaper(2, 3); }
constexpr piece giraffe()    { return leaper(1, 4); }
constexpr piece king()       { return wazir() + ferz(); }
constexpr piece rook()       { return detail::rider(0, 1); }
constexpr piece bishop()     { return detail::rider(1, 1); }
constexpr piece nightrider() { return detail::rider(1, 2); }
constexpr piece queen()      { return rook() + bishop(); }
// clang-format on

} // namespace knightwalk
