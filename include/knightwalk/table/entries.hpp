// A table's rounded entries, a layer at a time, from a few leading digits. precision.hpp has the reasoning.
#pragma once

#include <knightwalk/table/checks.hpp>
#include <knightwalk/table/precision.hpp>

namespace knightwalk::detail {

/// Entries as words, and the places among them of those that only the exact counts can settle.
template <class Word, size_t Size>
struct rounded_words {
    block<Word, Size> words;
    u32 doubts[Size]{};
    size_t doubt_count = 0;
};

/// Stands in for entry_stepper where the weights are long, and leaves every entry to the exact counts.
struct doubting_stepper {
    constexpr explicit doubting_stepper(const frozen_process& /*subject*/) {}

    template <class Word, size_t Size>
    static constexpr void write(const frozen_process& /*subject*/, rounded_words<Word, Size>& out) {
        for (; out.doubt_count != Size; ++out.doubt_count)
            out.doubts[out.doubt_count] = static_cast<u32>(out.doubt_count);
    }

    static constexpr table_fault fault() { return table_fault::none; }
};

/// Rounds the values of a layer, which are held times 2^(Point + magnified).
template <entry_format Entry, int Point, class Layer>
class layer_rounder {
    static constexpr int bits = Layer::bits;
    static constexpr size_t states = sizeof(typename Layer::plane) / sizeof(typename Layer::lane);
    static constexpr bool is_fixed = Entry.is_fixed;
    static constexpr int digits = Entry.digits;
    /// The position of the first bit that does not fit.
    static constexpr int beyond = Point + Entry.greatest_exponent;

    static constexpr u64 guard_mask = (u64{1} << guard_bits) - 1;
    static constexpr u64 half = u64{1} << (guard_bits - 1);
    /// In the last guard bit: under 1 for each kind of loss, for cutting the value, and for scaling a
    /// `fixed`.
    static constexpr u64 doubt = 4;

public:
    /// Writes a word for each state but `nowhere`, from `at` on. Unless the layer `is_exact`, its values are
    /// lower bounds. Returns the length of the smallest value but 0, or 0 if that does not matter to the
    /// type.
    template <class Word, size_t Size>
    static constexpr int round(const Layer& layer, int magnified, bool is_exact,
                               rounded_words<Word, Size>& out, size_t at) {
        const auto& planes = layer.planes;
        auto& words = out.words.items;
        // The position of the smallest step.
        const int least = Point + magnified + Entry.least_exponent;
        const auto low = static_cast<int>(layer.low);
        const auto top = static_cast<int>(layer.high) - 1;
        const typename Layer::plane highest = planes[top];
        int shortest = is_fixed ? 0 : (top + 1) * bits;
        // These depend only on a value's leading digit and bit, which are often those of the value before.
        [[maybe_unused]] int leading_digit = -1;
        [[maybe_unused]] int leading_bit = 0;
        [[maybe_unused]] int length = 0;
        int last_place = least;
        int dropped = last_place - guard_bits - top * bits;
        // It has the exponent, and half the last place. It also brings all that is in doubt above that half.
        u128 bias = half + doubt;
        // A highest digit in this range has the same leading bit, and all the bits that matter.
        [[maybe_unused]] u128 least_alike = 1, most_alike = 0;
        // The value in units of the last guard bit.
        u128 raised = 0;
        for (size_t state = 1; state != states; ++state, ++at) {
            if (is_fixed ? dropped >= 0 && dropped < 128
                         : highest.of[state] >= least_alike && highest.of[state] <= most_alike) {
                raised = u128{highest.of[state]} >> dropped;
            } else {
                int digit = top;
                raised = highest.of[state];
                if constexpr (!is_fixed) {
                    while (raised == 0 && digit != low)
                        raised = planes[--digit].of[state];
                    if (digit != leading_digit || (raised >> leading_bit) != 1) {
                        if (raised == 0) {
                            words[at] = 0;
                            continue;
                        }
                        leading_digit = digit;
                        leading_bit = raised > max_u64 ? 63 + bit_length(static_cast<u64>(raised >> 64))
                                                       : bit_length(static_cast<u64>(raised)) - 1;
                        length = digit * bits + leading_bit + 1;
                        if (length < shortest)
                            shortest = length;
                        last_place = length > least + digits ? length - digits : least;
                        dropped = last_place - guard_bits - digit * bits;
                        bias = (u128{static_cast<u64>(last_place - least)} << (digits - 1 + guard_bits)) +
                               (half + doubt);
                        least_alike = u128{1} << leading_bit;
                        most_alike = digit == top && dropped >= 0 && dropped < 128 && length < beyond
                                         ? least_alike + (least_alike - 1)
                                         : 0;
                    }
                    if constexpr (Point == 0)
                        if (length >= beyond)
                            require_fit(layer, state, length);
                }
                if (dropped >= 0) {
                    raised = dropped < 128 ? raised >> dropped : 0;
                } else {
                    raised = raised << -dropped;
                    for (int shift = -dropped; shift > 0 && digit != low;)
                        raised += (shift -= bits) > 0 ? u128{planes[--digit].of[state]} << shift
                                                      : u128{planes[--digit].of[state]} >> -shift;
                }
            }
            if constexpr (is_fixed)
                words[at] =
                    static_cast<Word>(static_cast<u64>((raised += bias - (raised >> digits)) >> guard_bits));
            else
                words[at] = static_cast<Word>(static_cast<u64>((raised += bias) >> guard_bits));
            if ((raised & guard_mask) <= 2 * doubt) {
                const u64 guard = static_cast<u64>(raised) & guard_mask;
                if (is_fixed || !is_exact)
                    out.doubts[out.doubt_count++] = static_cast<u32>(at);
                else if (guard < doubt ||
                         (guard == doubt && words[at] % 2 != 0 && ends_at(layer, state, last_place - 1)))
                    --words[at]; // It is below the half after all, or on a tie, which goes to even.
            }
        }
        return shortest;
    }

private:
    /// Whether the value has no bit below this position.
    static constexpr bool ends_at(const Layer& layer, size_t state, int position) {
        for (size_t digit = layer.low; digit != layer.high; ++digit) {
            const int below = position - static_cast<int>(digit) * bits;
            const u128 value = layer.planes[digit].of[state];
            if (below > 0 && (below > bits ? value : value << (128 - below)) != 0)
                return false;
        }
        return true;
    }

    /// For a count that has at least as many bits as the type allows.
    static constexpr void require_fit(const Layer& layer, size_t state, int length) {
        // A float overflows from halfway above the largest, where every bit down to that half is set.
        bool overflows = length > beyond || !Entry.is_integer;
        for (int bit = length - 1; overflows && length == beyond && bit >= length - digits - 1; --bit)
            overflows = (static_cast<u64>(layer.planes[bit / bits].of[state] >> bit % bits) & 1) != 0;
        if (overflows && Entry.is_integer)
            value_must_fit_its_number_type(length, "this integer type", "knightwalk::exact");
        if (overflows)
            value_must_fit_its_number_type(length, "this floating-point type", "knightwalk::exact");
    }
};

/// Steps, checks and rounds one layer after another. The `subject` that it is given equals Frozen::steps.
template <class Frozen, table_shape Shape, entry_format Entry>
class entry_stepper {
    static constexpr table_precision precision{Shape, Entry};
    static constexpr size_t states = Shape.states();
    static constexpr size_t moves_factor = Frozen::steps.moves_factor;
    static constexpr bool is_chance = Shape.is_chance;
    static constexpr bool is_forward = Shape.is_forward;

public:
    using layer_type = array_layer<Shape.rounded_digits, states, precision.planes>;

    constexpr explicit entry_stepper(const frozen_process& subject)
        : layer_(subject, precision.point), checker_(subject) {
        for (size_t state = 0; state != states; ++state)
            totals_.of[state] = subject.totals[state];
    }

    /// Fills `out` with the next layers. The first call begins with the layer for no moves.
    template <class Word, size_t Size>
    constexpr void write(const frozen_process& subject, rounded_words<Word, Size>& out) {
        write(subject, out, [](layer_type& /*unchanged*/) {});
    }

    /// For tests: calls tamper(layer) in each move, after the sums.
    template <class Word, size_t Size, class Tamper>
    constexpr void write(const frozen_process& subject, rounded_words<Word, Size>& out,
                         const Tamper& tamper) {
        using rounder = layer_rounder<Entry, precision.point, layer_type>;
        for (size_t at = 0; at != Size; at += states - 1, has_begun_ = true) {
            if (is_chance)
                choose_planes();
            checker_.foretell(layer_, has_begun_);
            if (has_begun_) {
                layer_.template multiply<Frozen, moves_factor>(subject);
                tamper(layer_);
            }
            // Going forward, a value is divided among the moves that leave its state, and so after it is
            // read.
            if (is_forward)
                shortest_ = rounder::round(layer_, magnified_, is_exact_, out, at);
            if (is_forward || has_begun_)
                divide();
            if (!is_forward)
                shortest_ = rounder::round(layer_, magnified_, is_exact_, out, at);
        }
    }

    [[nodiscard]] constexpr table_fault fault() const { return fault_; }

private:
    constexpr void choose_planes() {
        const auto lowest_needed = [&] {
            return Entry.is_fixed ? 0 : larger(shortest_ - 1 - precision.relative_bits, magnified_);
        };
        // Values that decay together stay in one plane if they are shifted up. Going forward they could
        // outgrow it.
        if (!Entry.is_fixed && !is_forward && layer_.high == layer_.low + 1)
            if (const int lacking = static_cast<int>(layer_.low) * layer_type::bits - lowest_needed();
                lacking > 0) {
                const int shift = layer_.fill_plane(lacking);
                shortest_ += shift, magnified_ += shift;
            }
        const int lowest_bit = lowest_needed();
        const size_t lowest = smaller(static_cast<size_t>(lowest_bit / layer_type::bits), layer_.high - 1);
        for (size_t digit = layer_.low; is_exact_ && digit < lowest; ++digit)
            is_exact_ = !layer_type::exceeds(layer_.planes[digit], 0);
        layer_.keep_from(lowest);
    }

    constexpr void divide() {
        if (is_chance) {
            layer_.divide(totals_, remainders_);
            is_exact_ = is_exact_ && !layer_type::exceeds(remainders_, 0);
        }
        // A mean of chances is no larger than the largest of them.
        if (is_forward || !is_chance)
            layer_.carry_up(precision.planes);
        if (!checker_.confirms(layer_, remainders_))
            fault_ = table_fault::wrong_checksum;
    }

    layer_type layer_;
    typename layer_type::plane totals_;
    typename layer_type::plane remainders_;
    quotient_checker<Shape.rounded_digits, states> checker_;
    int shortest_ = precision.point + 1;
    /// How far the values have been shifted up.
    int magnified_ = 0;
    bool has_begun_ = false;
    /// Whether nothing has been lost so far.
    bool is_exact_ = true;
    table_fault fault_ = table_fault::none;
};

} // namespace knightwalk::detail
