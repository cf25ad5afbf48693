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
        denominator = integer_from_digits<bigint>(shape.digits, [&](size_t index) { return before[index]; });
        for (size_t state = shape.first_state; state < shape.states; ++state) {
            const u64* const column = before + (state + 1 - shape.first_state) * shape.digits;
            for (size_t index = 0; index < shape.digits; ++index)
                if (index == 0 || column[index] != 0)
                    values.digit_row(index)[state] = column[index];
        }
    }
    for (size_t move = first_move; move < first_move + count; ++move) {
        if (move != 0) {
            steps.advance_to(steps.moves() + 1);
            denominator = denominator * subject.denominator;
        }
        for (size_t position = 0; static_cast<i64>(position) < denominator.bits(); position += digit_bits)
            out[position / digit_bits] = static_cast<u64>(joined(denominator.limb(position / 64 + 1),
                                                                 denominator.limb(position / 64)) >>
                                                          static_cast<int>(position % 64)) &
                                         digit_mask;
        out += shape.digits;
        const buffer<u64*> rows = values.digit_rows();
        u64* const* const first_row = rows.begin();
        u64* const* const last_row = first_row + smaller(rows.size(), shape.digits);
        for (size_t state = shape.first_state; state < shape.states; ++state, out += shape.digits) {
            u64* to = out;
            for (u64* const* row = first_row; row != last_row; ++row)
                *to++ = (*row)[state];
        }
    }
}

} // namespace knightwalk::detail
