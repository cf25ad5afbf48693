// A table's exact counts, a plane at a time.
#pragma once

#include <knightwalk/table/step/digit_plane.hpp>
#include <knightwalk/table/step/joining.hpp>

namespace knightwalk::detail {

/// The shape of the counts that an exact moves_matrix gives in up to `moves` moves.
template <class Matrix>
constexpr count_shape shape_of(i64 moves) {
    const Matrix& matrix = result_of<Matrix>;
    const double bits_per_move = Matrix::is_chance ? rough_log2(Matrix::common_denominator())
                                 : Matrix::is_long ? matrix.log_of_largest_row
                                                   : rough_log2(bigint(matrix.largest_row));
    const double growth = count_shape::growth_of_a_bit * bits_per_move;
    count_shape shape{moves, Matrix::states, static_cast<u64>(growth), {128, long_digit_bits}};
    if (real(shape.growth) < growth)
        ++shape.growth;
    if (!Matrix::is_long)
        shape.digits =
            digit_format::suiting(larger(matrix.largest_row, matrix.denominator[0]), shape.added_bits() + 1);
    return shape;
}

/// The phase that steps one layer after another, and writes their planes as count_shape.hpp says.
template <class Matrix, i64 Moves>
class count_stepper {
    static constexpr const Matrix& matrix = result_of<Matrix>;
    static constexpr count_shape shape = shape_of<Matrix>(Moves);
    static constexpr size_t states = Matrix::states, places = Matrix::places;
    static constexpr int bits = shape.digits.bits;
    using lane = lane_of<shape.digits>;
    using plane = block<lane, states>;
    using operations = plane_operations<lane, bits, std::make_index_sequence<states>>;

public:
    written_rows<plane, shape.planes_before(shape.layers())> written;

    constexpr i64 resume(i64 left) {
        constexpr lane mask = (lane{1} << bits) - 1;
        constexpr size_t layers = shape.layers();
        constexpr i64 per_plane = work_per_row + i64{states + 3 * places};
        for (written.size = 0; left > 0 && move_ != layers; left -= per_plane) {
            const size_t own = move_ % kept_layers, before = (move_ + 1) % kept_layers;
            if (digit_ == planes_in_use_ && exceeds(sums_, mask))
                ++planes_in_use_;
            if (digit_ < planes_in_use_) {
                // A layer's highest plane leaves no carry for the next layer's lowest.
                if (move_ != 0) {
                    if constexpr (Matrix::is_long)
                        sums_ = operations::with_carries(long_product(before), sums_);
                    else
                        sums_ = operations::with_carries(plane_product<Matrix, lane>::of(planes_[0][digit_]),
                                                         sums_);
                }
                planes_[own][digit_] = operations::masked(sums_);
                left -= i64{places} * plane_product<Matrix, lane>::work;
            }
            denominator_sum_ = move_ == 0 ? 1 : denominator_sum_ >> bits;
            for (size_t place = 0; place != places && place <= digit_; ++place)
                denominator_sum_ += denominators_[before][digit_ - place] * matrix.denominator[place];
            written.items[written.size] = planes_[own][digit_];
            written.items[written.size++].items[0] = denominators_[own][digit_] = denominator_sum_ & mask;
            if (++digit_ == digits_) {
                digit_ = 0;
                digits_ = shape.planes_of(++move_);
            }
        }
        return left;
    }

private:
    /// With weights of one digit, a plane depends on no lower one but for its carries, and is stepped in
    /// place.
    static constexpr size_t kept_layers = Matrix::is_long ? 2 : 1, most_digits = shape.planes_of(Moves);

    /// The present plane of the product with a long matrix, as in long multiplication.
    [[nodiscard]] constexpr plane long_product(size_t before) const {
        const size_t terms = smaller(places, digit_ + 1);
        plane rows;
        for (u32 state = 0, entry = 0; state != states; ++state) {
            lane sum = 0;
            for (; entry != matrix.first[state + 1]; ++entry)
                for (size_t place = 0; place != terms; ++place)
                    sum += planes_[before][digit_ - place].items[matrix.columns[entry]] *
                           matrix.weights[entry * places + place];
            rows.items[state] = sum;
        }
        return rows;
    }

    plane planes_[kept_layers][most_digits]{};
    lane denominators_[kept_layers][most_digits]{};
    /// The latest digits, with their carries.
    plane sums_ = first_plane<lane>(matrix.initial, 1);
    lane denominator_sum_ = 0;
    /// The counts are 0 in all higher planes. With long weights, every plane counts as in use.
    size_t planes_in_use_ = Matrix::is_long ? most_digits : 1;
    size_t move_ = 0;
    /// The next plane of the layer, and how many it has.
    size_t digit_ = 0;
    size_t digits_ = 1;
};

} // namespace knightwalk::detail
