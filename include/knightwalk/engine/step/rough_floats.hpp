// Stepping in hardware doubles in place of short floats, where a few digits are enough.
//
// Nothing is subtracted, and no product is let near underflow or overflow. So each operation errs by less
// than 2^-52 of its result, in any order of summing and any mode of rounding, and -ffast-math does no harm.
#pragma once

#include <knightwalk/engine/step/float_matrix.hpp>
#include <knightwalk/engine/step/slabs.hpp>

namespace knightwalk::detail {

/// The roundings of short floats that `count` operations on doubles amount to.
inline bigint rough_roundings(const bigint& count) {
    return count << (short_floats::precision() - 52);
}

inline constexpr i64 double_bias = 1023;

/// The exponent of a double that is not negative.
inline i64 exponent_of(double value) {
    return static_cast<i64>(std::bit_cast<u64>(value) >> 52) - double_bias;
}

/// The float's leading bits, with this exponent in place of its own.
inline double as_double(const short_floats::value& value, i64 exponent) {
    return std::bit_cast<double>(
        value.high == 0 ? 0 : static_cast<u64>(double_bias + exponent) << 52 | value.high << 1 >> 12);
}

/// The float whose significand is that of `value`, and whose exponent is `offset` more.
inline short_floats::value from_double(double value, i64 offset) {
    const auto bits = std::bit_cast<u64>(value);
    if (bits == 0)
        return {};
    return {0, bits << 11 | u64{1} << 63, exponent_of(value) + offset};
}

/// Applies a matrix many times to values that share one exponent.
template <class Floats>
class rough_run {
public:
    using value = typename Floats::value;

    rough_run(const float_matrix<Floats>& matrix, const buffer<value>& values)
        : pattern_(matrix.pattern), spare_(values.size()) {
        entry_offset_ = convert(matrix.entries, entries_, entry_range);
        offset_ = convert(values, values_, value_range);
    }

    /// False once some value is too far below the largest.
    [[nodiscard]] bool can_go_on() const { return is_in_range_; }

    /// One move for the first `active` states.
    void apply(size_t active, job& work) {
        const u32 *const first = pattern_.first.data(), *const column = pattern_.columns.data();
        any_slab(work, active,
                 [&, entry = entries_.data(), from = values_.data(), to = spare_.data()](size_t begin,
                                                                                         size_t end) {
                     for (size_t row = begin; row != end; ++row) {
                         double sum = 0;
                         for (u32 at = first[row]; at != first[row + 1]; ++at)
                             sum += entry[at] * from[column[at]];
                         to[row] = sum;
                     }
                     return false;
                 });
        values_.swap(spare_);
        offset_ += entry_offset_ + 127;
        rescale(active_ = active);
    }

    /// Writes the values of the states that were active in the last move.
    void read(buffer<value>& values) const {
        for (size_t state = 1; state < active_; ++state)
            values[state] = from_double(values_[state], offset_);
    }

private:
    /// No entry is below 2^-entry_range, and no value is beyond 2^value_range or its inverse.
    static constexpr i64 entry_range = 300, value_range = 700;

    /// Scales the largest to 1. Returns its exponent, or 0 if all are 0.
    i64 convert(const buffer<value>& floats, buffer<double>& doubles, i64 range) {
        i64 top = -endless_shift;
        for (const value& each : floats)
            top = larger(top, each.exponent);
        doubles = buffer<double>(floats.size());
        for (size_t index = 0; is_in_range_ && index < floats.size(); ++index) {
            is_in_range_ = Floats::is_zero(floats[index]) || top - floats[index].exponent < range;
            doubles[index] = as_double(floats[index], larger(floats[index].exponent - top, -range));
        }
        return top == -endless_shift ? 0 : top;
    }

    /// Brings the largest value back to 1 once it has drifted, and looks at the smallest.
    void rescale(size_t active) {
        constexpr i64 drift = 100;
        // Doubles that are not negative are in the order of their bits. Taking 1 away puts 0 last.
        u64 largest = 0, least = max_u64;
        for (size_t state = 1; state < active; ++state) {
            const auto bits = std::bit_cast<u64>(values_[state]);
            largest = bits > largest ? bits : largest, least = bits - 1 < least ? bits - 1 : least;
        }
        if (largest == 0)
            return;
        const i64 top = exponent_of(std::bit_cast<double>(largest));
        const i64 shift = magnitude(top) > drift ? top : 0;
        is_in_range_ = exponent_of(std::bit_cast<double>(least)) - shift > -value_range;
        if (shift == 0 || !is_in_range_)
            return;
        const auto factor = std::bit_cast<double>(static_cast<u64>(double_bias - shift) << 52);
        for (size_t state = 1; state < active; ++state)
            values_[state] *= factor;
        offset_ += shift;
    }

    const sparse_matrix& pattern_;
    buffer<double> entries_;
    buffer<double> values_;
    buffer<double> spare_;
    /// What from_double() needs for an entry, and for a value.
    i64 entry_offset_ = 0;
    i64 offset_ = 0;
    size_t active_ = 0;
    bool is_in_range_ = true;
};

} // namespace knightwalk::detail
