// What a table costs the compiler, in the statements of job.hpp, and so how it is cut into blocks of layers.
#pragma once

#include <knightwalk/chain/chain.hpp>
#include <knightwalk/support/job.hpp>
#include <knightwalk/table/precision.hpp>

namespace knightwalk::detail {

/// How a table is cut into evaluations, and what they take together.
struct table_plan {
    /// 0 if not even one layer fits an evaluation.
    size_t block_layers = 0;
    size_t blocks = 0;
    double statements = 0;
};

/// The figures are about twice what Clang 19 and GCC 12 were measured to take, for 64-bit and 32-bit targets.
class table_costs {
public:
    constexpr table_costs() = default;

    constexpr table_costs(const chain& source, const process& subject)
        : factors_(real(subject.factors.size())), moves_(real(source.moves.columns.size())),
          entries_(subject.entries()),
          scalings_(subject.is_plain
                        ? larger(factors_ - 1, 1.0)
                        : real(subject.denominator.bits()) / frozen_process::long_scaling_bits + 1) {
        constexpr double per_row = 3; // its loop, and its carry
        constexpr double per_group = 4;
        constexpr double per_product = 1.5;
        for (const factor& step : subject.factors) {
            const double entries = real(step.matrix.columns.size());
            const double product = per_row * real(subject.states()) +
                                   (step.grouped ? per_group * entries / group_size : per_product * entries);
            all_factors_ += product;
            if (&step.matrix == &subject.moves())
                moves_factor_ = product;
        }
    }

    [[nodiscard]] constexpr table_plan exact(const table_shape& shape) const {
        constexpr double per_carry = 1; // looking for one, after each factor
        constexpr double per_store = 1.5;
        constexpr double per_check = 6; // two checksums and two comparisons
        constexpr double per_scaling = 2.5;
        constexpr double per_checked_state = 10;
        const double states = real(shape.states());
        const double lanes = lane_cost(shape.exact_digits);
        const double stepping = lanes * (all_factors_ + states * (per_carry * factors_ + per_store));
        const double checking = lanes * states * (per_check + per_scaling * scalings_);
        const double digits = shape.added_bits() / shape.exact_digits.bits + 1;
        const double overhead =
            per_checked_state * states + per_layer + per_plane * larger(factors_, scalings_) * digits;
        return plan(shape, digits * larger(stepping, checking) + overhead,
                    digits / 2 * (stepping + checking) + overhead, per_new_lane * lanes * digits * states);
    }

    [[nodiscard]] constexpr table_plan rounded(const table_shape& shape, const entry_format& entry) const {
        constexpr double per_digit = 9; // dividing, two checksums, and finding the leading one
        constexpr double per_fixed_entry = 16;
        constexpr double per_float_entry = 32;
        if (shape.has_long_weights()) {
            const double layer = per_fixed_entry * real(shape.stored_columns);
            return plan(shape, layer, layer, 0);
        }
        const table_precision precision(shape, entry);
        const double states = real(shape.states());
        const double lanes = lane_cost(shape.rounded_digits);
        constexpr double class_over_built_in = std::is_class_v<u128> ? 4 : 1; // Rounding works in 128 bits.
        const double rounding = (entry.is_fixed ? per_fixed_entry : per_float_entry) * class_over_built_in;
        const double layer =
            real(precision.widest) * (lanes * (moves_factor_ + per_digit * states) + per_plane) +
            rounding * states + per_layer;
        return plan(shape, layer, layer, per_new_lane * lanes * real(precision.planes) * states);
    }

    /// Rounding one entry from its exact count.
    static constexpr double settling(const table_shape& shape) {
        constexpr double per_entry = 3000;
        constexpr double per_word = 100;
        return lane_cost({128, 0}) * (per_entry + per_word * shape.added_bits() / 64);
    }

    /// GCC frees nothing until a table is finished, so the whole of one is held to a limit.
    [[nodiscard]] constexpr bool allows(const table_shape& shape, const table_plan& work) const {
        constexpr double most_bytes = 4e9;
        constexpr double bytes_per_statement = 90; // GCC 12 took from 52 to 83, on eight kinds of table
        return work.blocks != 0 &&
               (work.statements * bytes_per_statement <= most_bytes || release_1_allowed(shape));
    }

private:
    static constexpr double per_layer = 150;
    static constexpr double per_plane = 40;
    static constexpr double per_new_lane = 0.5;

    /// Release 1.0 had no limit on memory, and what it built must still build. These are its three
    /// limits, with its figures.
    [[nodiscard]] constexpr bool release_1_allowed(const table_shape& shape) const {
        const double states = real(shape.stored_columns);
        const double digits = larger(shape.added_bits() / release_1_digit_bits, 1.0);
        const bool was_explored = 162 * states + 62 * moves_ <= 840'000;
        const bool was_stepped = digits * (7 * states * factors_ + entries_ / 8) <= 672'000;
        const bool was_stored = (real(shape.moves) + 1) * (states + 1) * digits <= 3e6;
        return !shape.has_long_weights() && was_explored && was_stepped && was_stored;
    }

    /// Where 128 bits are a class, each operation on them is a call.
    static constexpr double lane_cost(const digit_format& digits) {
        constexpr double class_over_built_in = 8;
        return digits.lane_bits == 128 && std::is_class_v<u128> ? class_over_built_in : 1;
    }

    /// `setup` is what making the stepper takes. It matters only where 128 bits are a class.
    static constexpr table_plan plan(const table_shape& shape, double dearest_layer, double mean_layer,
                                     double setup) {
        constexpr double most_layers = 1e9; // Their number must fit a size_t of 32 bits.
        const double layers = real(shape.moves) + 1;
        const double most = smaller(statement_budget / dearest_layer, layers);
        if (most < 1 || layers > most_layers || (std::is_class_v<u128> && setup > statement_budget))
            return {0, 0, layers * mean_layer};
        const size_t blocks = divide_up(shape.layers(), static_cast<size_t>(most));
        const size_t block_layers = divide_up(shape.layers(), blocks);
        return {block_layers, divide_up(shape.layers(), block_layers), layers * mean_layer};
    }

    double factors_ = 0;
    /// How many entries the chain's moves have, and all the factors together.
    double moves_ = 0;
    double entries_ = 0;
    /// The steps of a multiplication by the denominator.
    double scalings_ = 0;
    /// Taking one plane through all the factors, and through the moves alone.
    double all_factors_ = 0;
    double moves_factor_ = 0;
};

} // namespace knightwalk::detail
