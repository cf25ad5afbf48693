// A table's exact counts, a block of layers at a time, from the step engine.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/engine/step/stepper.hpp>
#include <knightwalk/table/shape.hpp>

namespace knightwalk::detail {

/// Writes `count` layers, from the one for `first_move`. `before` is the layer before that, if there is one.
constexpr void write_counts(const table_shape& shape, const u64* frozen, const u64* before, size_t first_move,
                            size_t count, u64* out) {
    const process subject = thaw(frozen);
    job work({}, "");
    stepper steps(subject, work, every_bit, max_i64, 1);
    layer& values = steps.digits();
    bigint denominator = 1;
    if (before != nullptr) {
        const size_t digits = shape.digits_after(first_move - 1);
        denominator = integer_at(before, digits);
        for (size_t index = 0; index < digits; ++index) {
            u64* const row = values.digit_row(index);
            const u64* from = before + index;
            for (size_t state = shape.first_state; state < shape.states; ++state)
                row[state] = *(from += shape.digits);
        }
    }
    for (size_t move = first_move; move < first_move + count; ++move) {
        if (move != 0) {
            steps.advance_to(steps.moves() + 1);
            denominator = denominator * subject.denominator;
        }
        for (size_t index = 0; static_cast<i64>(index) * digit_bits < denominator.bits(); ++index)
            out[index] = digit_of(denominator, index);
        const size_t stride = shape.digits;
        const buffer<u64*> rows = values.digit_rows();
        u64* const* const row = rows.data();
        const size_t digits = smaller(rows.size(), shape.digits_after(move));
        out += stride;
        for (size_t state = shape.first_state, end = shape.states; state != end; ++state, out += stride)
            for (size_t index = 0; index != digits; ++index)
                out[index] = row[index][state];
    }
}

} // namespace knightwalk::detail
