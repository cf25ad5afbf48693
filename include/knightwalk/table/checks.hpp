// What every table proves about itself when it is built. None of it shares code with the step engine.
#pragma once

#include <knightwalk/table/shape.hpp>

namespace knightwalk::detail {

enum class table_fault { none, wrong_beginning, wrong_denominator, above_one, wrong_trend, wrong_checksum };

/// How an answer may change from one move to the next.
enum class trend { any, never_rises, never_falls };

constexpr trend trend_of(const query& asked) {
    if (asked.asked == verb::survival)
        return trend::never_rises;
    return asked.asked == verb::reach || asked.cumulative ? trend::never_falls : trend::any;
}

/// The checksum of a layer is the sum of its counts, each times a scrambled multiplier, modulo a prime.
/// The table's counts come from applying A to x(0), k times. The checksum is found the other way round, from
/// applying A's transpose to the multipliers.
class count_checker {
public:
    /// `carried` has a word for each state. It holds the transposed recurrence from one block to the next.
    constexpr count_checker(const table_shape& shape, const u64* frozen, u64* carried)
        : shape_(shape), subject_(thaw(frozen)), carried_(carried), multipliers_(shape.states),
          next_(shape.states) {
        for (size_t state = shape.first_state; state < shape.states; ++state)
            multipliers_[state] = scramble(state) % 0x7fff + 1;
        for (bigint rest = subject_.denominator; !rest.is_zero(); rest = rest >> digit_bits)
            denominator_.push_back(rest.limb(0) & digit_mask);
    }

    /// Checks the next layer. `before` is the one before it, or null for the first.
    constexpr table_fault check(const u64* layer, const u64* before) {
        if (before == nullptr && !begin(layer))
            return table_fault::wrong_beginning;
        const size_t digits = shape_.digits;
        if (before != nullptr) {
            step_transposed();
            if (compare_with_scaled(layer, before) != 0)
                return table_fault::wrong_denominator;
        }
        const trend expected = before == nullptr ? trend::any : trend_of(shape_.asked);
        const int forbidden = expected == trend::never_rises ? 1 : -1;
        const bool is_chance = shape_.asked.asked != verb::paths;
        const u64* const multipliers = multipliers_.data();
        const u8* const initial = subject_.initial.data();
        u64 found = 0;
        u64 wanted = 0;
        const u64* column = layer + digits;
        for (size_t state = shape_.first_state; state < shape_.states; ++state, column += digits) {
            u64 rest = 0;
            int order = 0;
            for (const u64 *digit = column + digits, *limit = layer + digits; digit != column;)
                rest = (rest * digit_radix + *--digit) % prime, --limit,
                order = order != 0 || *digit == *limit ? order
                        : *digit > *limit              ? 1
                                                       : -1;
            if (is_chance && order > 0)
                return table_fault::above_one;
            if (expected != trend::any && compare_with_scaled(column, before + (column - layer)) == forbidden)
                return table_fault::wrong_trend;
            found = (found + rest * multipliers[state]) % prime;
            wanted = (wanted + carried_[state] * initial[state]) % prime;
        }
        return found == wanted ? table_fault::none : table_fault::wrong_checksum;
    }

private:
    static constexpr u64 prime = (u64{1} << 47) - 115;
    static constexpr u64 digit_radix = (digit_mask + 1) % prime;

    /// With no moves the denominator is 1, and each count is 0 or 1; for survival, 1.
    constexpr bool begin(const u64* layer) {
        for (size_t state = 0; state < shape_.states; ++state)
            carried_[state] = multipliers_[state];
        for (size_t column = 0; column <= shape_.stored_states(); ++column) {
            const bool is_one = column == 0 || shape_.asked.asked == verb::survival ||
                                subject_.initial[shape_.first_state + column - 1] != 0;
            for (size_t index = 0; index < shape_.digits; ++index)
                if (*layer++ != (index == 0 && is_one ? 1 : 0))
                    return false;
        }
        return true;
    }

    /// The sign of now - denominator * earlier.
    [[nodiscard]] constexpr int compare_with_scaled(const u64* now, const u64* earlier) const {
        const u64* const factors = denominator_.data();
        const size_t size = denominator_.size();
        int order = 0;
        u128 scaled = 0;
        for (size_t index = 0, end = shape_.digits; index != end; ++index, scaled = scaled >> digit_bits) {
            for (size_t part = 0; part != size && part <= index; ++part)
                scaled += u128{earlier[index - part]} * factors[part];
            if (const u64 digit = static_cast<u64>(scaled) & digit_mask; digit != now[index])
                order = now[index] > digit ? 1 : -1;
        }
        return scaled != 0 ? -1 : order;
    }

    constexpr void step_transposed() {
        u64* const next = next_.data();
        for (size_t index = subject_.factors.size(); index-- > 0;) {
            const sparse_matrix& matrix = subject_.factors[index].matrix;
            const u32* column = matrix.columns.data();
            const u64* weight = matrix.weights.data();
            const u32* row_end = matrix.first.data();
            for (const u64 *share = carried_, *const last = carried_ + shape_.states; share != last;
                 ++share) {
                const u32* const stop = matrix.columns.data() + *++row_end;
                if (weight == nullptr)
                    while (column != stop)
                        next[*column++] += *share;
                else
                    for (; column != stop; ++column, ++weight)
                        next[*column] += reduced(u128{*share} * *weight);
            }
            for (size_t state = 0; state < shape_.states; ++state)
                carried_[state] = next[state] % prime, next[state] = 0;
        }
    }

    static constexpr u64 reduced(u128 wide) { return static_cast<u64>(wide - wide / prime * prime); }

    const table_shape& shape_;
    process subject_;
    u64* carried_;
    buffer<u64> multipliers_;
    buffer<u64> next_;
    /// One move's, in digits.
    buffer<u64> denominator_;
};

/// Checks `count` layers. `before` is the layer before them, if there is one.
constexpr table_fault check_counts(const table_shape& shape, const u64* frozen, const u64* before,
                                   const u64* layers, size_t count, u64* carried) {
    count_checker checker(shape, frozen, carried);
    for (; count > 0; --count, before = layers, layers += shape.layer_words())
        if (const table_fault fault = checker.check(layers, before); fault != table_fault::none)
            return fault;
    return table_fault::none;
}

/// The same for entries that were rounded from checked counts. `one` is the largest entry allowed.
template <class Entry>
constexpr table_fault check_entries(const table_shape& shape, const Entry* before, const Entry* layers,
                                    size_t count, const Entry& one) {
    const trend expected = trend_of(shape.asked);
    const size_t states = shape.stored_states();
    for (; count > 0; --count, before = layers, layers += states) {
        for (size_t state = 0; state < states; ++state) {
            const Entry& entry = layers[state];
            if (!(entry >= Entry() && entry <= one))
                return table_fault::above_one;
            if (before == nullptr && expected == trend::never_rises && entry != one)
                return table_fault::wrong_beginning;
            if (before != nullptr && expected != trend::any &&
                (expected == trend::never_rises ? entry > before[state] : entry < before[state]))
                return table_fault::wrong_trend;
        }
    }
    return table_fault::none;
}

/// Fails to compile unless there is no fault.
template <table_fault Fault>
constexpr bool is_sound() {
    static_assert(Fault != table_fault::wrong_beginning,
                  "corrupt table: it does not begin as it must with no moves");
    static_assert(Fault != table_fault::wrong_denominator,
                  "corrupt table: a layer has the wrong denominator");
    static_assert(Fault != table_fault::above_one, "corrupt table: a chance is not between 0 and 1");
    static_assert(Fault != table_fault::wrong_trend,
                  "corrupt table: an answer rises or falls where it never can");
    static_assert(Fault != table_fault::wrong_checksum,
                  "corrupt table: an independent route gives another checksum");
    return Fault == table_fault::none;
}

} // namespace knightwalk::detail
