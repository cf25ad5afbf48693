// A table's rounded entries, a layer at a time, from a few leading digits. precision.hpp has the reasoning.
#pragma once

#include <knightwalk/table/refusals.hpp>
#include <knightwalk/table/step/array_layer.hpp>
#include <knightwalk/table/step/checks.hpp>
#include <knightwalk/table/step/joining.hpp>
#include <knightwalk/table/step/layer_rounder.hpp>

namespace knightwalk::detail {

/// The phase that steps, checks and rounds one layer after another. `Matrix` is a moves_matrix that is not
/// exact.
template <class Matrix, i64 Moves, class Entry>
class entry_stepper {
    static constexpr entry_format format = entry_format_of<Entry>;
    static constexpr table_precision precision = precision_of<Matrix>(Moves, format);
    static constexpr size_t states = Matrix::states, layers = Moves + 1;
    static constexpr bool is_chance = Matrix::is_chance, is_forward = Matrix::is_forward;

public:
    using layer_type = array_layer<precision.digits, states, precision.planes>;

    rounded_words<word_of<Entry>, states - 1, smaller(most_doubts + states, layers* states)> out;
    written_rows<block<word_of<Entry>, states - 1>, layers> written;
    table_fault fault = table_fault::none;

    constexpr i64 resume(i64 left) {
        return resume(left, [](layer_type& /*unchanged*/) {});
    }

    /// For tests: calls tamper(layer) in each move, after the sums.
    constexpr i64 resume(i64 left, const auto& tamper) {
        for (written.size = 0; left > 0 && move_ <= Moves && !out.has_overflow;) {
            const i64 work = take_step(tamper);
            left -= work;
            layer_work_ += work;
            if (++step_ != steps_in_a_move)
                continue;
            // The layers to come are taken to cost what this one did.
            work_ += layer_work_;
            if (out.doubt_count > most_doubts || work_ + (Moves - move_) * layer_work_ > most_work)
                return out_of_room;
            step_ = 0;
            layer_work_ = 0;
            if (!out.has_overflow)
                ++move_;
        }
        return left;
    }

    static constexpr auto verdict() {
        constexpr const entry_stepper& result = result_of<entry_stepper>;
        if constexpr (result.out.has_overflow)
            return outgrown<Entry, after_moves<result.move_>>{};
        else
            return assert_sound<result.fault>();
    }

private:
    using lane = typename layer_type::lane;
    static constexpr const auto& multipliers = result_of<checksum_multipliers<Matrix>>;

    static constexpr int steps_in_a_move = 4;
    static constexpr i64 per_checksum = work_on_a_plane<lane>(2 * i64{states}),
                         per_division = work_on_a_plane<lane>(5 * i64{states}),
                         per_word = format.is_fixed ? 16 : 32,
                         per_rounding = (has_native_u128 ? per_word : 4 * per_word) * i64{states};

    /// Returns the work, as do round() and divide().
    constexpr i64 take_step(const auto& tamper) {
        if (step_ == 0) {
            if (is_chance)
                choose_planes();
            foretold_ = layer_checksum(move_ == 0 ? multipliers.own : multipliers.moved, layer_);
            return layer_.planes_in_use() * per_checksum;
        }
        if (step_ == 1) {
            if (move_ == 0)
                return 0;
            layer_.template multiply<Matrix>();
            tamper(layer_);
            return layer_.planes_in_use() * plane_product<Matrix, lane>::work;
        }
        // Going forward, a value is read first, and then divided among the moves that leave its state.
        if ((step_ == 2) == is_forward)
            return round();
        return is_forward || move_ != 0 ? divide() : 0;
    }

    constexpr i64 round() {
        shortest_ = layer_rounder<format, precision.point, layer_type>::round(
            layer_, magnified_, is_exact_, out, static_cast<size_t>(move_) * (states - 1));
        written.items[written.size++] = out.words;
        return work_per_row + per_rounding;
    }

    /// Keeps the digits that the next layer needs, and drops those below them.
    constexpr void choose_planes() {
        const auto lowest_needed = [&] {
            return format.is_fixed ? 0 : larger(shortest_ - 1 - precision.relative_bits, magnified_);
        };
        // Values that decay together stay in one plane if they are shifted up. Going forward they could
        // outgrow it.
        if (!format.is_fixed && !is_forward && layer_.high == layer_.low + 1)
            if (const int lacking = static_cast<int>(layer_.low) * layer_type::bits - lowest_needed();
                lacking > 0) {
                const int shift = layer_.fill_plane(lacking);
                shortest_ += shift;
                magnified_ += shift;
            }
        const int lowest_bit = lowest_needed();
        const size_t lowest = smaller(static_cast<size_t>(lowest_bit / layer_type::bits), layer_.high - 1);
        for (size_t digit = layer_.low; is_exact_ && digit < lowest; ++digit)
            is_exact_ = !exceeds<lane>(layer_.planes[digit], 0);
        layer_.keep_from(lowest);
    }

    /// Ends a move, and checks it. Paths are not divided.
    constexpr i64 divide() {
        if (is_chance) {
            layer_.divide(result_of<Matrix>.totals, remainders_);
            is_exact_ = is_exact_ && !exceeds<lane>(remainders_, 0);
        }
        // A mean of chances is no larger than the largest of them.
        if (is_forward || !is_chance)
            layer_.carry_up(precision.planes);
        // What was rounded away is in the remainders r, so with the totals T the check is exact: m (T x' + r)
        // = (m A) x.
        const u64 checksum = layer_checksum(multipliers.times_totals, layer_) +
                             plane_checksum(multipliers.own, remainders_.items);
        if (checksum % checksum_prime != foretold_)
            fault = table_fault::wrong_checksum;
        return layer_.planes_in_use() * (per_division + per_checksum);
    }

    layer_type layer_{result_of<Matrix>.initial, precision.point};
    typename layer_type::plane remainders_;
    /// The checksum that the present move must end with.
    u64 foretold_ = 0;
    /// The length of the smallest value but 0 in the layer that was last rounded.
    int shortest_ = precision.point + 1;
    /// How far the values have been shifted up.
    int magnified_ = 0;
    i64 move_ = 0;
    /// The next step of the move.
    int step_ = 0;
    /// The work on the layers before this one, and on this one so far.
    i64 work_ = 0;
    i64 layer_work_ = 0;
    /// Whether no bit has been dropped or rounded away so far.
    bool is_exact_ = true;
};

} // namespace knightwalk::detail
