// A table's rounded entries, a layer at a time, from a few leading digits. precision.hpp has the reasoning.
#pragma once

#include <knightwalk/table/checks.hpp>
#include <knightwalk/table/layer_rounder.hpp>

namespace knightwalk::detail {

/// Stands in for entry_stepper where the weights are long, and leaves every entry to the exact counts.
struct doubting_stepper {
    constexpr explicit doubting_stepper(const frozen_process& /*subject*/) {}

    template <class Word, size_t Size>
    static constexpr void write(const frozen_process& /*subject*/, rounded_words<Word, Size>& out) {
        for (; out.doubt_count != Size; ++out.doubt_count)
            out.doubts[out.doubt_count] = static_cast<u32>(out.doubt_count);
    }

    static constexpr table_fault fault() { return table_fault::none; }
    static constexpr i64 overflowing_moves() { return 0; }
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
        for (size_t at = 0; at != Size && overflowing_moves_ == 0; at += states - 1, ++move_) {
            if (is_chance)
                choose_planes();
            checker_.foretell(layer_, move_ != 0);
            if (move_ != 0) {
                layer_.template multiply<Frozen, moves_factor>(subject);
                tamper(layer_);
            }
            // Going forward, a value is read first, and then divided among the moves that leave its state.
            if (is_forward)
                shortest_ = rounder::round(layer_, magnified_, is_exact_, out, at);
            if (is_forward || move_ != 0)
                divide();
            if (!is_forward)
                shortest_ = rounder::round(layer_, magnified_, is_exact_, out, at);
            if (out.has_overflow)
                overflowing_moves_ = move_;
        }
    }

    [[nodiscard]] constexpr table_fault fault() const { return fault_; }

    /// After how many moves a count first outgrew the entry type, which ends the stepping, or else 0.
    [[nodiscard]] constexpr i64 overflowing_moves() const { return overflowing_moves_; }

private:
    /// Keeps the digits that the next layer needs, and drops those below them.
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
                shortest_ += shift;
                magnified_ += shift;
            }
        const int lowest_bit = lowest_needed();
        const size_t lowest = smaller(static_cast<size_t>(lowest_bit / layer_type::bits), layer_.high - 1);
        for (size_t digit = layer_.low; is_exact_ && digit < lowest; ++digit)
            is_exact_ = !layer_type::exceeds(layer_.planes[digit], 0);
        layer_.keep_from(lowest);
    }

    /// Ends a move, and checks it. Paths are not divided.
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
    /// The length of the smallest value but 0 in the layer that was last rounded.
    int shortest_ = precision.point + 1;
    /// How far the values have been shifted up.
    int magnified_ = 0;
    i64 move_ = 0;
    i64 overflowing_moves_ = 0;
    /// Whether nothing has been lost so far.
    bool is_exact_ = true;
    table_fault fault_ = table_fault::none;
};

} // namespace knightwalk::detail
