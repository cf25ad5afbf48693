// A table's exact counts, a layer at a time.
#pragma once

#include <knightwalk/table/shape.hpp>

namespace knightwalk::detail {

/// Steps one layer after another, with its denominator. The `subject` that it is given equals Frozen::steps.
template <class Frozen, table_shape Shape>
class count_stepper {
    static constexpr size_t states = Shape.states();
    static constexpr size_t most_digits = Shape.planes_of(Shape.layers() - 1);
    static constexpr size_t factors = Frozen::steps.factors;
    using layer_type = array_layer<Shape.exact_digits, states, most_digits>;

public:
    using lane = typename layer_type::lane;

    constexpr explicit count_stepper(const frozen_process& subject) : layer_(subject, 0) {}

    /// Writes the next `count` layers end to end. The first call begins with the layer for no moves.
    template <size_t Size>
    constexpr void write(const frozen_process& subject, size_t count, block<lane, Size>& out) {
        constexpr table_shape shape = Shape;
        block<typename layer_type::plane, Size / states> written;
        for (size_t at = 0; count != 0; --count, ++move_) {
            const size_t digits = shape.planes_of(move_);
            if (move_ != 0)
                advance(subject, digits, std::make_index_sequence<factors>());
            for (size_t digit = 0; digit != digits; ++digit, ++at) {
                written.items[at] = layer_.planes[digit];
                written.items[at].of[0] = denominator_.items[digit];
            }
        }
        out = std::bit_cast<block<lane, Size>>(written);
    }

private:
    template <size_t... Factor>
    constexpr void advance(const frozen_process& subject, size_t digits,
                           std::index_sequence<Factor...> /*all*/) {
        // No count ever loses a plane, so those above the highest have never been written and are 0.
        ((layer_.template multiply<Frozen, Factor>(subject), layer_.carry_up(digits)), ...);
        const block<lane, most_digits> before = denominator_;
        for (size_t step = 0; step != subject.scaling_steps; ++step) {
            const frozen_process::scaling_step by = subject.scaling[step];
            lane carry = 0;
            for (size_t digit = 0; digit != digits; ++digit, carry >>= layer_type::bits)
                denominator_.items[digit] =
                    (carry += denominator_.items[digit] * by.times + before.items[digit] * by.plus) &
                    layer_type::mask;
        }
    }

    layer_type layer_;
    block<lane, most_digits> denominator_{{1}};
    size_t move_ = 0;
};

} // namespace knightwalk::detail
