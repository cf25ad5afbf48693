// A piece's moves with whole weights, and how they are made from the caller's leaps.
#pragma once

#include <knightwalk/board/mistakes.hpp>
#include <knightwalk/chain/chain.hpp>
#include <knightwalk/chain/whole_weights.hpp>

namespace knightwalk::detail {

struct weighted_offset {
    square offset;
    u64 weight = 0;
};

/// Offsets with whole weights, sorted by offset.
class offset_set {
public:
    [[nodiscard]] constexpr const weighted_offset* begin() const { return entries_.begin(); }
    [[nodiscard]] constexpr const weighted_offset* end() const { return entries_.end(); }
    [[nodiscard]] constexpr size_t size() const { return entries_.size(); }

    /// 0 for an offset that is not in the set.
    [[nodiscard]] constexpr u64 weight_of(square offset) const {
        const size_t rank = rank_of(offset);
        return rank < size() && entries_[rank].offset == offset ? entries_[rank].weight : 0;
    }

    constexpr void set(square offset, u64 weight) {
        const size_t rank = rank_of(offset);
        if (rank == size() || entries_[rank].offset != offset) {
            entries_.push_back({});
            for (size_t i = size() - 1; i > rank; --i)
                entries_[i] = entries_[i - 1];
        }
        entries_[rank] = {offset, weight};
    }

    /// Gives each offset the weight change(its weight).
    template <class Change>
    constexpr void change_weights(const Change& change) {
        for (weighted_offset& entry : entries_)
            entry.weight = change(entry.weight);
    }

private:
    [[nodiscard]] constexpr size_t rank_of(square offset) const {
        size_t low = 0;
        for (size_t high = size(); low < high;) {
            const size_t middle = (low + high) / 2;
            if (entries_[middle].offset < offset)
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    buffer<weighted_offset> entries_;
};

/// A piece's moves, as the rules read them. A leap's true weight is its whole weight over `denominator`,
/// so a move along a ray has the whole weight `denominator`.
struct move_set {
    offset_set leaps;
    offset_set rays;
    u64 denominator = 1;

    /// The whole weights, if they are too long for a row of a chain. Each leap's weight, and `denominator`,
    /// is then an index into this list, plus 1.
    buffer<bigint> long_weights{};

    /// The whole weight for `word`, which is the weight of one of `leaps`, or `denominator`.
    [[nodiscard]] constexpr bigint whole(u64 word) const {
        if (long_weights.empty())
            return word;
        return long_weights[static_cast<size_t>(word - 1)];
    }

    /// Weights that are all below 1 are chances, and must total 1.
    constexpr void require_chances_to_total_1() const {
        if (rays.size() != 0 || (denominator == 1 && long_weights.empty()))
            return;
        weight_total total;
        for (const weighted_offset& leap : leaps)
            total.add({whole(leap.weight), whole(denominator)});
        if (total.is_stray())
            chances_of_a_piece_must_total_1(total.value);
    }

    [[nodiscard]] constexpr long_weight true_weight(u64 word) const {
        if (long_weights.empty())
            return {static_cast<i64>(word), static_cast<i64>(denominator)};
        return long_weight(ratio{whole(word), whole(denominator)});
    }
};

/// Collects leaps with their true weights.
class leap_list {
public:
    /// The weight of the leap by `offset`, or null if there is none.
    [[nodiscard]] constexpr long_weight* find(square offset) {
        const u64 place = moves_.leaps.weight_of(offset);
        return place == 0 ? nullptr : &weights_[static_cast<size_t>(place - 1)];
    }

    constexpr void add(square offset, const long_weight& given) {
        weights_.push_back(given);
        moves_.leaps.set(offset, weights_.size());
    }

    constexpr void add_ray(square offset) { moves_.rays.set(offset, 1); }

    constexpr move_set over_one_denominator() && {
        whole_weights wholes;
        for (const long_weight& each : weights_)
            wholes.add(each);
        u128 total = 0;
        for (const u64 word : wholes.words())
            total += word;
        if (wholes.is_long() || total > max_total_weight || wholes.word_denominator() > max_total_weight) {
            const bigint common = wholes.denominator();
            moves_.long_weights = wholes.numerators(common);
            moves_.long_weights.push_back(common);
            moves_.denominator = moves_.long_weights.size();
        } else {
            moves_.leaps.change_weights(
                [&](u64 place) { return wholes.words()[static_cast<size_t>(place - 1)]; });
            moves_.denominator = wholes.word_denominator();
        }
        return std::move(moves_);
    }

private:
    /// Each leap's weight is its index in weights_, plus 1.
    move_set moves_;
    buffer<long_weight> weights_;
};

constexpr square checked_offset(square offset) {
    constexpr u64 longest = (u64{1} << 31) - 1;
    if (magnitude(offset.row) > longest || magnitude(offset.column) > longest)
        leap_must_be_shorter_than_2_to_the_31(offset);
    return offset;
}

/// From a range of `leap` or of `long_weight_leap`.
template <class Leaps>
constexpr move_set move_set_of(const Leaps& leaps) {
    if (leaps.size() == 0)
        piece_must_have_a_leap();
    leap_list list;
    for (const auto& given : leaps) {
        const square offset = checked_offset({given.rows, given.columns});
        const long_weight own = given.weight;
        if (own == 0)
            weight_must_be_positive(offset);
        if (long_weight* const earlier = list.find(offset))
            *earlier = *earlier + own;
        else
            list.add(offset, own);
    }
    return std::move(list).over_one_denominator();
}

/// The distinct offsets among (a, b) and (b, a) with either sign.
constexpr offset_set all_directions(i64 a, i64 b) {
    checked_offset({a, b});
    offset_set offsets;
    for (const i64 x : {a, -a}) {
        for (const i64 y : {b, -b}) {
            offsets.set({x, y}, 1);
            offsets.set({y, x}, 1);
        }
    }
    return offsets;
}

} // namespace knightwalk::detail
