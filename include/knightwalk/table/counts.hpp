// A table's exact counts, a layer at a time.
#pragma once

#include <knightwalk/table/shape.hpp>

namespace knightwalk::detail {

template <table_shape Shape>
class count_stepper {
    static constexpr size_t states = Shape.states();
    static constexpr size_t most_digits = Shape.planes_of(Shape.layers() - 1);
    using layer_type = array_layer<Shape.exact_digits, states, most_digits>;

public:
    using lane = typename layer_type::lane;

    constexpr explicit count_stepper(const frozen_process& subject) : layer_(subject, 0) {}

    /// Writes the next `count` layers end to end. The first call begins with the layer for no moves.
    template <size_t Size>
    constexpr void write(const frozen_process& subject, size_t count, lane (&out)[Size]) {
        constexpr table_shape shape = Shape;
        for (size_t at = 0; count != 0; --count, ++move_) {
            const size_t digits = shape.planes_of(move_);
            if (move_ != 0)
                advance(subject, digits);
            for (size_t digit = 0; digit != digits; ++digit, at += states) {
                const auto& plane = layer_.sides[layer_.side][digit];
                out[at] = denominator_[digit];
                for (size_t state = 1; state != states; ++state)
                    out[at + state] = plane[state];
            }
        }
    }

private:
    /// No count ever loses a plane, so those above the highest have never been written and are 0.
    constexpr void advance(const frozen_process& subject, size_t digits) {
        for (size_t factor = 0; factor != subject.factors; ++factor) {
            layer_.multiply(subject, factor);
            layer_.carry_up(digits);
            lane carry = 0;
            for (size_t digit = 0; digit != digits; ++digit, carry >>= layer_type::bits)
                denominator_[digit] =
                    (carry += denominator_[digit] * subject.scales[factor]) & layer_type::mask;
        }
    }

    layer_type layer_;
    lane denominator_[most_digits]{1};
    size_t move_ = 0;
};

} // namespace knightwalk::detail
