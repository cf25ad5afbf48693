// The step engine: each layer from the one before, in integers.
#pragma once

#include <knightwalk/arithmetic/interval.hpp>
#include <knightwalk/engine/step/costs.hpp>
#include <knightwalk/engine/step/layer.hpp>

namespace knightwalk::detail {

/// The states whose values need a lower bound. An upper one may show that a value rounds to 0.
enum class lower_bounds { none, some, all };

/// Steps a process exactly, or keeps only the leading digits and a proven bound on what it dropped.
///
/// Dropping rounds up and no weight is negative, so the values are upper bounds, and 0 is exact. From below,
/// true value >= (value - slack) * (1 - losses * 2^-precision). Each drop adds to the absolute `slack`.
/// Whenever that is under 2^-precision of every value but 0, it is traded for one relative loss: relative
/// errors pass through the moves unchanged, however far the values then decay.
class stepper {
public:
    /// With a `last_move`, only the answer for the process's start is kept up, and only until then.
    constexpr stepper(const process& subject, job& work, i64 precision, i64 last_move = max_i64)
        : stepper(subject, work, precision, last_move, native_width(work)) {}

    constexpr stepper(const process& subject, job& work, i64 precision, i64 last_move, size_t width)
        : subject_(subject), work_(work), layer_(subject.states(), width, work), precision_(precision),
          capacity_(precision == every_bit ? ~size_t{0} : in_whole_vectors(digits_for(precision))),
          last_move_(last_move), digit_cost_(step_cost::one_digit(subject)) {
        u64* const lowest = layer_.digit_row(0);
        for (size_t state = 0; state < subject.states(); ++state)
            lowest[state * width] = subject.initial[state];
        for (size_t state = 0; state < subject.initial_values.size(); ++state)
            layer_.set(state, subject.initial_values[state]);
    }

    /// It stops once it is unlikely to have the lower bounds that are `needed`. Returns whether it went all
    /// the way.
    constexpr bool advance_to(i64 target, lower_bounds needed = lower_bounds::none) {
        const factor& first = subject_.factors[0];
        const bool adds_only = subject_.factors.size() == 1 && first.grouped;
        while (moves_ < target) {
            if (needed != lower_bounds::none && has_lost(needed))
                return false;
            const size_t times = adds_only ? layer::run_length(first, target - moves_) : 1;
            const size_t active_at_first = subject_.active_states(moves_ + 1, last_move_);
            moves_ += static_cast<i64>(times);
            const size_t active = subject_.active_states(moves_, last_move_);
            for (const factor& step : subject_.factors)
                layer_.apply(step, times, larger(active_at_first, active));
            layer_.carry(active);
            if (layer_.digits() > capacity_)
                truncate(active);
            work_.spend(real(times) * (step_cost::per_move + real(counted_digits()) * digit_cost_ *
                                                                 real(active) / real(subject_.states())));
        }
        update_slack();
        return true;
    }

    /// The state's entry of x. For an exact stepper.
    [[nodiscard]] constexpr bigint value(size_t state) const { return layer_.value(state); }

    /// Bounds on the state's entry of x.
    [[nodiscard]] constexpr interval bounds(size_t state) const {
        bigint high = layer_.value(state);
        bigint low;
        if (!slack_is_useless_ && high > slack_)
            low = high - slack_;
        if (losses_ != 0)
            low -= shift_down_rounding_up(low * losses_, precision_);
        return {std::move(low), std::move(high), dropped_bits_};
    }

    /// The values themselves, for loading others before the first move.
    [[nodiscard]] constexpr layer& digits() { return layer_; }

private:
    /// At run time digits are kept and counted as if there were AVX2. So the bounds, and with them the work
    /// that a request takes, are the same on every machine.
    [[nodiscard]] constexpr size_t in_whole_vectors(size_t digits) const {
        return work_.is_compile_time() ? digits : divide_up(digits, vector_width) * vector_width;
    }

    [[nodiscard]] constexpr size_t counted_digits() const { return in_whole_vectors(layer_.digits()); }

    /// Values that are still too far apart once the walk has spread over its states seldom come together.
    [[nodiscard]] constexpr bool has_lost(lower_bounds needed) const {
        constexpr double least_moves = 256;
        const double moves_to_spread = least_moves + subject_.diameter * subject_.diameter;
        return slack_is_useless_ || (needed == lower_bounds::all && !slack_.is_zero() &&
                                     real(moves_ - last_without_slack_) > moves_to_spread);
    }

    /// Brings the slack up to the current move.
    constexpr void update_slack() {
        const i64 elapsed = moves_ - std::exchange(slack_move_, moves_);
        if (slack_.is_zero() || elapsed == 0 || slack_is_useless_)
            return;
        slack_is_useless_ = real(slack_.bits()) + real(elapsed) * real(subject_.growth.bits() - 1) >
                            real(digit_bits) * real(counted_digits()) + 64;
        if (!slack_is_useless_)
            slack_ = slack_ * power(subject_.growth, static_cast<u64>(elapsed));
    }

    constexpr void truncate(size_t active) {
        update_slack();
        if (slack_.is_zero())
            last_without_slack_ = moves_;
        const auto [dropped_digits, is_exact] = layer_.truncate(capacity_, active);
        const i64 bits = static_cast<i64>(dropped_digits) * digit_bits;
        dropped_bits_ += bits;
        slack_ = shift_down_rounding_up(slack_, bits) + (is_exact ? 0 : subject_.spread);
        if (!slack_.is_zero() && !slack_is_useless_ &&
            layer_.is_zero_or_at_least(slack_.bits() + precision_, active)) {
            slack_ = 0;
            ++losses_;
        }
    }

    const process& subject_;
    job& work_;
    layer layer_;
    i64 precision_;
    size_t capacity_;
    i64 last_move_;
    double digit_cost_;
    i64 moves_ = 0;
    i64 dropped_bits_ = 0;
    bigint slack_;
    i64 slack_move_ = 0;
    i64 last_without_slack_ = 0;
    /// Set once the slack has outgrown the values. The lower bounds are then 0.
    bool slack_is_useless_ = false;
    u64 losses_ = 0;
};

} // namespace knightwalk::detail
