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

/// Applies a matrix many times. Each state's value is kept over a power of two of its own, about the size
/// that it had at first, so a run lasts until the values have drifted far apart from that shape.
template <class Floats>
class rough_run {
public:
    using value = typename Floats::value;

    rough_run(const float_matrix<Floats>& matrix, const buffer<value>& values)
        : pattern_(matrix.pattern), scales_(scales_for(matrix, values)), entries_(matrix.entries.size()),
          values_(values.size()), spare_(values.size()) {
        const auto for_entries = [&](const auto& visit) {
            for (size_t row = 0; row < values.size(); ++row)
                for (u32 at = pattern_.first[row]; at != pattern_.first[row + 1]; ++at)
                    visit(at, matrix.entries[at].exponent + scales_[pattern_.columns[at]] - scales_[row]);
        };
        i64 top = entries_.empty() ? 0 : -max_i64;
        for_entries([&](u32, i64 exponent) { top = larger(top, exponent); });
        for_entries([&](u32 at, i64 exponent) {
            entries_[at] = as_double(matrix.entries[at], larger(exponent - top, -entry_range));
        });
        offset_per_move_ = top + 127;
        for (size_t state = 0; state < values.size(); ++state)
            values_[state] = as_double(values[state], 0);
    }

    /// One move for the first `active` states. It returns false, and changes nothing, if some value would be
    /// too small.
    bool apply(size_t active, job& work) {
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
        // Doubles that are not negative are in the order of their bits. Taking 1 away puts 0 last.
        u64 largest = 0, least = max_u64;
        for (size_t state = 1; state < active; ++state) {
            const auto bits = std::bit_cast<u64>(spare_[state]);
            largest = bits > largest ? bits : largest, least = bits - 1 < least ? bits - 1 : least;
        }
        const i64 top = largest == 0 ? 0 : exponent_of(std::bit_cast<double>(largest));
        const i64 shift = magnitude(top) > drift ? top : 0;
        if (exponent_of(std::bit_cast<double>(least)) - larger<i64>(shift, 0) <= -value_range)
            return false;
        const auto factor = std::bit_cast<double>(static_cast<u64>(double_bias - shift) << 52);
        for (size_t state = 1; shift != 0 && state < active; ++state)
            spare_[state] *= factor;
        values_.swap(spare_);
        offset_ += offset_per_move_ + shift;
        active_ = active;
        return true;
    }

    /// Writes the values of the states that were active in the last move.
    void read(buffer<value>& values) const {
        for (size_t state = 1; state < active_; ++state)
            values[state] = from_double(values_[state], scales_[state] + offset_);
    }

private:
    /// The largest entry is about 1, and the largest value within 2^drift of 1. No value but 0 is below
    /// 2^-value_range. An entry below 2^-entry_range is raised to that, which adds less than 2^-62 of itself
    /// to any sum that is kept. That counts as one more rounding.
    static constexpr i64 drift = 64, value_range = 420, entry_range = 580;

    /// The exponent of each value. One that is 0 has that of its next value or, if that is 0 too, the least
    /// of all.
    static buffer<i64> scales_for(const float_matrix<Floats>& matrix, const buffer<value>& values) {
        i64 least = endless_shift;
        for (const value& each : values)
            least = Floats::is_zero(each) ? least : smaller(least, each.exponent);
        buffer<i64> scales(values.size());
        for (size_t state = 0; state < values.size(); ++state) {
            const value size =
                Floats::is_zero(values[state]) ? matrix.row_times({}, state, values.data()) : values[state];
            scales[state] = Floats::is_zero(size) ? least : size.exponent;
        }
        return scales;
    }

    const sparse_matrix& pattern_;
    buffer<i64> scales_;
    buffer<double> entries_;
    buffer<double> values_;
    buffer<double> spare_;
    /// What from_double() needs for a value beside its scale, and how much a move adds to that.
    i64 offset_ = 0;
    i64 offset_per_move_ = 0;
    size_t active_ = 0;
};

} // namespace knightwalk::detail
