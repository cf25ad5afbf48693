#pragma once

#include <knightwalk/board/mistakes.hpp>
#include <knightwalk/chain/chain.hpp>

#include <concepts>
#include <initializer_list>
#include <span>

namespace knightwalk {

/// How often a leap is drawn, relative to the others: a positive fraction.
class weight {
public:
    constexpr weight(std::int64_t numerator = 1, std::int64_t denominator = 1) {
        if (numerator < 1 || denominator < 1)
            detail::weight_must_be_positive(numerator, denominator);
        const auto common = static_cast<std::int64_t>(
            detail::gcd(detail::magnitude(numerator), detail::magnitude(denominator)));
        numerator_ = numerator / common;
        denominator_ = denominator / common;
    }

    /// 0.1 is not a tenth in binary. Write {1, 10}.
    template <std::floating_point Inexact>
    weight(Inexact) = delete;

    [[nodiscard]] constexpr std::int64_t numerator() const { return numerator_; }
    [[nodiscard]] constexpr std::int64_t denominator() const { return denominator_; }

private:
    std::int64_t numerator_ = 1;
    std::int64_t denominator_ = 1;
};

/// A move by so many rows down and columns to the right.
struct leap {
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    knightwalk::weight weight{};
};

namespace detail {

struct weighted_offset {
    square offset;
    u64 weight = 0;
};

/// Offsets with whole weights, in order.
class offset_set {
public:
    [[nodiscard]] constexpr const weighted_offset* begin() const { return entries_.begin(); }
    [[nodiscard]] constexpr const weighted_offset* end() const { return entries_.end(); }
    [[nodiscard]] constexpr size_t size() const { return entries_.size(); }

    /// 0 for an offset that it lacks.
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

    constexpr void divide_weights(u64 divisor) {
        for (weighted_offset& entry : entries_)
            entry.weight /= divisor;
    }

private:
    [[nodiscard]] constexpr size_t rank_of(square offset) const {
        size_t low = 0;
        for (size_t high = size(); low < high;) {
            const size_t middle = (low + high) / 2;
            if (precedes(entries_[middle].offset, offset))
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

    constexpr void widen_denominator(u64 other) {
        denominator = checked_weight(u128{denominator / gcd(denominator, other)} * other);
    }

    /// Cancels what the weights share with the denominator, and checks their total.
    constexpr void settle() {
        u64 common = denominator;
        u128 total = 0;
        for (const weighted_offset& leap : leaps) {
            common = gcd(leap.weight, common);
            total += leap.weight;
        }
        checked_weight(total / common);
        leaps.divide_weights(common);
        denominator /= common;
    }
};

constexpr square checked_offset(square offset) {
    if (magnitude(offset.row) > 0x7fffffff || magnitude(offset.column) > 0x7fffffff)
        leap_must_be_shorter_than_2_to_the_31(offset);
    return offset;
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

} // namespace detail

/// The moves that are drawn from: leaps with weights, and a rider's rays.
class piece {
public:
    /// A leap that is given twice adds its weights.
    constexpr explicit piece(std::span<const leap> leaps) {
        if (leaps.empty())
            detail::piece_must_have_a_leap();
        for (const leap& given : leaps)
            moves_.widen_denominator(detail::magnitude(given.weight.denominator()));
        for (const leap& given : leaps) {
            const square offset = detail::checked_offset({given.rows, given.columns});
            const detail::u64 scale = moves_.denominator / detail::magnitude(given.weight.denominator());
            const detail::u128 whole = detail::u128{detail::magnitude(given.weight.numerator())} * scale;
            moves_.leaps.set(offset, detail::checked_weight(whole + moves_.leaps.weight_of(offset)));
        }
        moves_.settle();
    }

    constexpr piece(std::initializer_list<leap> leaps)
        : piece(std::span<const leap>(leaps.begin(), leaps.size())) {}

    /// For the library's own use.
    constexpr explicit piece(detail::move_set moves) : moves_(std::move(moves)) {}
    friend constexpr const detail::move_set& moves_of(const piece& owner) { return owner.moves_; }

    /// The union: a move that both have is one move.
    friend constexpr piece operator+(const piece& a, const piece& b) {
        detail::move_set both;
        both.denominator = a.moves_.denominator;
        both.widen_denominator(b.moves_.denominator);
        for (const detail::move_set* part : {&a.moves_, &b.moves_}) {
            for (const auto& [offset, whole] : part->leaps) {
                const detail::u64 scaled =
                    detail::checked_weight(detail::u128{whole} * (both.denominator / part->denominator));
                const detail::u64 earlier = both.leaps.weight_of(offset);
                if (earlier != 0 && earlier != scaled)
                    detail::compound_must_agree_on_each_weight(offset);
                both.leaps.set(offset, scaled);
            }
            for (const detail::weighted_offset& ray : part->rays)
                both.rays.set(ray.offset, 1);
        }
        both.settle();
        return piece(std::move(both));
    }

private:
    detail::move_set moves_;
};

namespace detail {

constexpr piece rider(i64 a, i64 b) {
    return piece(move_set{.leaps = {}, .rays = all_directions(a, b)});
}

} // namespace detail

/// Leaps a squares one way and b the other, in every direction.
constexpr piece leaper(std::int64_t a, std::int64_t b) {
    return piece(detail::move_set{.leaps = detail::all_directions(a, b), .rays = {}});
}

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
