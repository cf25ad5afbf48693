// A 128-bit unsigned integer: the compiler's where it has one.
#pragma once

#include <knightwalk/support/basics.hpp>

#include <bit>
#include <compare>
#include <concepts>

namespace knightwalk::detail {

/// Behaves as `unsigned __int128` does, for the operators that the library uses.
class portable_u128 {
public:
    constexpr portable_u128(u64 low = 0) : low_(low) {}

    template <std::signed_integral Signed>
    constexpr portable_u128(Signed value) : high_(value < 0 ? ~u64{0} : 0), low_(static_cast<u64>(value)) {}

    constexpr explicit operator u64() const { return low_; }

    friend constexpr auto operator<=>(const portable_u128&, const portable_u128&) = default;

    friend constexpr portable_u128 operator+(portable_u128 a, portable_u128 b) {
        const u64 low = a.low_ + b.low_;
        return {a.high_ + b.high_ + (low < a.low_ ? 1 : 0), low};
    }

    friend constexpr portable_u128 operator-(portable_u128 a, portable_u128 b) {
        return {a.high_ - b.high_ - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_};
    }

    friend constexpr portable_u128 operator*(portable_u128 a, portable_u128 b) {
        constexpr u64 half = 0xffffffff;
        const u64 lowest = (a.low_ & half) * (b.low_ & half);
        const u64 left = (a.low_ >> 32) * (b.low_ & half) + (lowest >> 32);
        const u64 right = (a.low_ & half) * (b.low_ >> 32) + (left & half);
        const u64 carried = (a.low_ >> 32) * (b.low_ >> 32) + (left >> 32) + (right >> 32);
        return {carried + a.high_ * b.low_ + a.low_ * b.high_, a.low_ * b.low_};
    }

    friend constexpr portable_u128 operator/(portable_u128 a, u64 divisor) {
        return {a.high_ / divisor, divide_two_words(a.high_ % divisor, a.low_, divisor)};
    }

    friend constexpr u64 operator%(portable_u128 a, u64 divisor) {
        return a.low_ - divide_two_words(a.high_ % divisor, a.low_, divisor) * divisor;
    }

    friend constexpr portable_u128 operator&(portable_u128 a, portable_u128 b) {
        return {a.high_ & b.high_, a.low_ & b.low_};
    }

    friend constexpr portable_u128 operator|(portable_u128 a, portable_u128 b) {
        return {a.high_ | b.high_, a.low_ | b.low_};
    }

    friend constexpr portable_u128 operator<<(portable_u128 a, int bits) {
        if (bits >= 64)
            return {a.low_ << (bits - 64), 0};
        return bits == 0 ? a : portable_u128{a.high_ << bits | a.low_ >> (64 - bits), a.low_ << bits};
    }

    friend constexpr portable_u128 operator>>(portable_u128 a, int bits) {
        if (bits >= 64)
            return a.high_ >> (bits - 64);
        return bits == 0 ? a : portable_u128{a.high_ >> bits, a.low_ >> bits | a.high_ << (64 - bits)};
    }

    constexpr portable_u128& operator+=(portable_u128 other) { return *this = *this + other; }
    constexpr portable_u128& operator&=(portable_u128 other) { return *this = *this & other; }
    constexpr portable_u128& operator/=(u64 divisor) { return *this = *this / divisor; }
    constexpr portable_u128& operator>>=(int bits) { return *this = *this >> bits; }

private:
    constexpr portable_u128(u64 high, u64 low) : high_(high), low_(low) {}

    /// Long division in halves of a word, as in Knuth's algorithm D. `high` is below the divisor.
    static constexpr u64 divide_two_words(u64 high, u64 low, u64 divisor) {
        constexpr u64 half = 0xffffffff;
        if (divisor <= half)
            return (high << 32 | low >> 32) / divisor << 32 |
                   ((high << 32 | low >> 32) % divisor << 32 | (low & half)) / divisor;
        const int shift = std::countl_zero(divisor);
        u64 rest = shift == 0 ? high : high << shift | low >> (64 - shift);
        u64 quotient = 0;
        low <<= shift, divisor <<= shift;
        for (int step = 0; step != 2; ++step, low <<= 32) {
            // The divisor's leading half gives a guess that is never too small, and at most 2 too large.
            u64 guess = rest / (divisor >> 32);
            for (u64 left = rest % (divisor >> 32);
                 left <= half && (guess > half || guess * (divisor & half) > (left << 32 | low >> 32));
                 left += divisor >> 32)
                --guess;
            rest = (rest << 32 | low >> 32) - guess * divisor, quotient = quotient << 32 | guess;
        }
        return quotient;
    }

    u64 high_ = 0;
    u64 low_;
};

// clang-cl has the type, but Microsoft's runtime lacks the functions that divide it.
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER)
__extension__ using u128 = unsigned __int128;
inline constexpr bool has_native_u128 = true;
#else
using u128 = portable_u128;
inline constexpr bool has_native_u128 = false;
#endif

constexpr u64 high_half(u128 value) {
    return static_cast<u64>(value >> 64);
}

constexpr u128 joined(u64 high, u64 low) {
    return u128{high} << 64 | low;
}

} // namespace knightwalk::detail
