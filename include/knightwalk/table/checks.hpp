// What every table proves about itself when it is built. None of it shares code with the step engine.
#pragma once

#include <knightwalk/table/shape.hpp>

namespace knightwalk::detail {

enum class table_fault { none, wrong_beginning, wrong_denominator, above_one, wrong_trend, wrong_checksum };

/// How an answer may change from one move to the next.
enum class trend { any, never_rises, never_falls };

constexpr trend trend_of(const walk_query& asked) {
    if (asked.asked == verb::survival)
        return trend::never_rises;
    return asked.asked == verb::reach || asked.cumulative ? trend::never_falls : trend::any;
}

/// Checks layers of counts, each against the one before.
///
/// A layer's checksum is the sum of its counts, each times a scrambled multiplier, modulo a prime. The counts
/// come from running the recurrence one way, as A x. The checksum is also reached the other way, by running
/// it forwards from the multipliers m: m (A x) = (m A) x, which needs only the layer before.
class count_checker {
public:
    constexpr count_checker(const table_shape& shape, const u64* frozen)
        : shape_(shape), subject_(thaw(frozen)), multipliers_(shape.states) {
        for (bigint rest = subject_.denominator; !rest.is_zero(); rest = rest >> digit_bits)
            denominator_digits_.push_back(rest.limb(0) & digit_mask);
        for (size_t state = shape.first_state; state < shape.states; ++state)
            multipliers_[state] = scramble(state) % (prime - 1) + 1;
        moved_multipliers_ = multipliers_;
        for (size_t index = subject_.factors.size(); index-- > 0;)
            moved_multipliers_ = moved_forwards(moved_multipliers_, subject_.factors[index].matrix);
    }

    /// Checks `count` layers, from the one for `move`. `before` is the layer before them, if there is one.
    constexpr table_fault check(const u64* before, const u64* layers, size_t move, size_t count) {
        if (before == nullptr && !begins_rightly(layers))
            return table_fault::wrong_beginning;
        if (before != nullptr)
            read(before, nullptr, move - 1);
        for (; count > 0; --count, ++move, before = layers, layers += shape_.layer_words()) {
            const u64 foretold = next_checksum_;
            if (before != nullptr && change_since(layers, before, move) != 0)
                return table_fault::wrong_denominator;
            if (const table_fault fault = read(layers, before, move); fault != table_fault::none)
                return fault;
            if (before != nullptr && checksum_ != foretold)
                return table_fault::wrong_checksum;
        }
        return table_fault::none;
    }

private:
    static constexpr u64 prime = (u64{1} << 47) - 115;
    static constexpr u64 digit_radix = digit_mask + 1;

    static constexpr u64 reduced(u128 wide) { return static_cast<u64>(wide - wide / prime * prime); }

    static constexpr buffer<u64> moved_forwards(const buffer<u64>& shares, const sparse_matrix& matrix) {
        buffer<u64> moved(shares.size());
        u64* const to = moved.data();
        for (size_t state = 0; state < shares.size(); ++state)
            matrix.for_row(state, [to, share = shares[state]](u32 column, u64 weight) {
                to[column] = (to[column] + (weight == 1 ? share : reduced(u128{share} * weight))) % prime;
            });
        return moved;
    }

    /// With no moves the denominator is 1, and each count is 0 or 1; for survival, 1.
    constexpr bool begins_rightly(const u64* layer) const {
        for (size_t column = 0; column <= shape_.stored_states(); ++column) {
            const bool is_one = column == 0 || shape_.asked.asked == verb::survival ||
                                subject_.initial[shape_.first_state + column - 1] != 0;
            if (layer[column * shape_.digits] != (is_one ? 1 : 0))
                return false;
        }
        return true;
    }

    /// Has the sign of a column less the denominator times the same column a move earlier.
    constexpr i64 change_since(const u64* now, const u64* earlier, size_t move) const {
        const size_t digits = shape_.digits_after(move);
        const size_t earlier_digits = shape_.digits_after(move - 1);
        const u64* const scale = denominator_digits_.data();
        const size_t scale_digits = denominator_digits_.size();
        i64 change = 0;
        u128 product = 0;
        for (size_t index = 0, end = larger(digits, earlier_digits + scale_digits); index != end;
             ++index, product = product >> digit_bits) {
            for (size_t at = 0; at != scale_digits && at <= index; ++at)
                product += u128{index - at < earlier_digits ? earlier[index - at] : 0} * scale[at];
            if (const i64 difference = static_cast<i64>(index < digits ? now[index] : 0) -
                                       static_cast<i64>(static_cast<u64>(product) & digit_mask))
                change = difference;
        }
        return change;
    }

    /// Finds the layer's checksum and the next one's, and checks its range and trend. This is the hot loop,
    /// so it makes no call and reads each digit once, from the most significant down.
    constexpr table_fault read(const u64* layer, const u64* before, size_t move) {
        const trend expected = before == nullptr ? trend::any : trend_of(shape_.asked);
        const bool is_chance = shape_.asked.asked != verb::paths;
        const bool has_trend = expected != trend::any;
        const bool is_quick = subject_.denominator < quick_denominator;
        const auto scale = static_cast<i64>(has_trend && is_quick ? subject_.denominator.limb(0) : 0);
        const size_t stride = shape_.digits;
        const size_t digits = shape_.digits_after(move);
        const size_t earlier_digits = move == 0 ? 0 : shape_.digits_after(move - 1);
        const u64* multiplier = multipliers_.data() + shape_.first_state;
        const u64* moved_multiplier = moved_multipliers_.data() + shape_.first_state;
        u128 sum = 0;
        u128 next_sum = 0;
        for (size_t column = stride, end = shape_.layer_words(); column != end; column += stride) {
            u64 rest = 0;
            // Each is a difference so far, and is left alone once the digits to come cannot change its sign.
            i64 over_one = is_chance ? 0 : -1;
            i64 change = 0;
            for (size_t index = digits; index-- != 0;) {
                const auto digit = static_cast<i64>(layer[column + index]);
                rest = (rest * (digit_radix % prime) + static_cast<u64>(digit)) % prime;
                if (over_one == 0)
                    over_one = digit - static_cast<i64>(layer[index]);
                if (change >= 0 && change < scale)
                    change = change * i64{digit_radix} + digit -
                             (index < earlier_digits ? scale * static_cast<i64>(before[column + index]) : 0);
            }
            if (over_one > 0)
                return table_fault::above_one;
            if (has_trend && !is_quick)
                change = change_since(layer + column, before + column, move);
            if (expected == trend::never_rises ? change > 0 : change < 0)
                return table_fault::wrong_trend;
            sum += u128{rest} * *multiplier++;
            next_sum += u128{rest} * *moved_multiplier++;
        }
        checksum_ = reduced(sum);
        next_checksum_ = reduced(next_sum);
        return table_fault::none;
    }

    table_shape shape_;
    process subject_;
    buffer<u64> denominator_digits_;
    buffer<u64> multipliers_;
    buffer<u64> moved_multipliers_;
    u64 checksum_ = 0;
    u64 next_checksum_ = 0;
};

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
