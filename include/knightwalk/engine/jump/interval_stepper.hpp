// Carries a series on from the bounds that a jump has given.
#pragma once

#include <knightwalk/engine/step/float_stepper.hpp>
#include <knightwalk/support/owner.hpp>

namespace knightwalk::detail {

/// It steps the lower bounds and the upper ones apart, in long floats.
class interval_stepper {
public:
    /// `answers` are those after `moves`.
    interval_stepper(const process& subject, job& work, i64 bits, i64 moves, buffer<interval> answers)
        : subject_(subject), work_(work), precision_(bits + spare_bits), first_(moves),
          answers_(std::move(answers)) {}

    static constexpr cost estimate(const process& subject, i64 bits, double moves) {
        return {2 * moves *
                step_cost::float_prices(subject, bits + spare_bits).move(subject.entries_of_moves())};
    }

    /// A template, so that only a program that calls it compiles the floats.
    template <class Floats = long_floats>
    void advance_to(i64 moves) {
        if (moves == first_)
            return;
        if (!low_) {
            start(low_, Floats(precision_), &interval::low);
            start(high_, Floats(precision_), &interval::high);
        }
        low_->advance_to(moves);
        high_->advance_to(moves);
        divisor_ = divisor_of_floats(subject_, moves - first_, precision_);
    }

    [[nodiscard]] enclosure answer(u32 state) const {
        if (!low_)
            return {answers_[state]};
        return {hull(low_->bounds(state), high_->bounds(state), precision_), divisor_};
    }

private:
    /// These bits absorb the roundings of the longest series.
    static constexpr i64 spare_bits = 40;

    template <class Floats>
    void start(owner<float_stepper>& steps, const Floats& ring, bigint interval::* end) const {
        auto* const fresh = new float_stepper_in<Floats>(ring, subject_, work_, {});
        steps = owner<float_stepper>(fresh);
        auto& now = fresh->now();
        for (size_t state = 0; state < answers_.size(); ++state)
            now.values[state] = ring.narrowed(answers_[state].*end, answers_[state].exponent);
        now.roundings = 1;
        now.moves = first_;
    }

    const process& subject_;
    job& work_;
    i64 precision_;
    i64 first_;
    buffer<interval> answers_;
    owner<float_stepper> low_;
    owner<float_stepper> high_;
    interval divisor_;
};

} // namespace knightwalk::detail
