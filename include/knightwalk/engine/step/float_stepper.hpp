// Stepping in wide floats, in which each value has an exponent of its own. A move costs the same whatever the
// weights, and many moves can be made at once by the matrix's powers of two.
#pragma once

#include <knightwalk/engine/step/rough_floats.hpp>

namespace knightwalk::detail {

/// After `moves`, the answers are the floats over this. It is 1 if the process has `totals`, since the matrix
/// is then divided by those.
inline interval divisor_of_floats(const process& subject, i64 moves, i64 bits) {
    return bounds_of_power(subject.denominator, subject.totals.empty() ? moves : 0, bits);
}

/// What its users need, whichever the floats are.
class float_stepper {
public:
    float_stepper() = default;
    float_stepper(const float_stepper&) = delete;
    float_stepper& operator=(const float_stepper&) = delete;
    virtual ~float_stepper() = default;

    /// Replaces a state's entry of x(0), before the first move.
    virtual void set(size_t state, const ratio& value) = 0;
    virtual void advance_to(i64 moves) = 0;
    /// Bounds on the state's entry of x, or on its answer if the process has `totals`.
    [[nodiscard]] virtual interval bounds(size_t state) const = 0;
};

template <class Floats>
class float_stepper_in final : public float_stepper {
    using value = typename Floats::value;

public:
    /// The values after a number of moves.
    struct layer {
        buffer<value> values;
        bigint roundings;
        i64 moves = 0;
    };

    /// `last_move` is as for `stepper`.
    float_stepper_in(const Floats& ring, const process& subject, job& work, const float_methods& allowed,
                     i64 last_move = max_i64)
        : ring_(ring), subject_(subject), work_(work), last_move_(last_move), allowed_(allowed),
          prices_(step_cost::float_prices(subject, ring.precision())),
          now_{buffer<value>(subject.states()), 0}, spare_(subject.states()) {
        for (size_t state = 0; state < subject.states(); ++state)
            if (subject.initial[state] != 0)
                set(state, {subject.initial_value(state)});
    }

    void set(size_t state, const ratio& start) override {
        value& entry = now_.values[state] = ring_.narrowed(start.numerator, 0);
        if (start.denominator != 1)
            entry = ring_.multiply(entry, *ring_.inverse(ring_.narrowed(start.denominator, 0)));
        if (start.denominator != 1 || start.numerator.bits() > ring_.precision())
            now_.roundings = 4;
    }

    void advance_to(i64 target) override {
        if (target == now_.moves)
            return;
        if (matrix_.pattern.size() == 0)
            matrix_ = matrix_in_floats(ring_, subject_);
        step_cost::matrix_prices prices = prices_;
        if (step_cost::doubles_suffice(allowed_, ring_.precision(), matrix_.longest_row, target - now_.moves))
            prices.term *= step_cost::rough_share;
        float_matrix<Floats> square;
        const float_matrix<Floats>* power = &matrix_;
        i64 stride = 1;
        for (i64 strides = target - now_.moves;
             allowed_.may_square && prices.should_square(real(power->entries.size()), strides, work_);
             strides /= 2, stride *= 2, power = &square) {
            repeat(*power, stride, strides % 2);
            square = square_of(ring_, *power, prices_.term, work_);
        }
        repeat(*power, stride, (target - now_.moves) / stride);
    }

    [[nodiscard]] interval bounds(size_t state) const override {
        return bounds_around(ring_, now_.values[state], now_.roundings);
    }

    /// It may be replaced before the first move, and later by a copy from earlier if there is no `last_move`
    /// and the process runs backwards.
    [[nodiscard]] layer& now() { return now_; }

private:
    /// Applies `times` times a power that makes `moves` moves. After each run in doubles some moves are made
    /// without them, and twice as many as last time if the run was too short to pay.
    void repeat(const float_matrix<Floats>& power, i64 moves, i64 times) {
        const bool may_be_rough =
            step_cost::doubles_suffice(allowed_, ring_.precision(), power.longest_row, times);
        for (i64 interval = 1; times != 0; interval *= 2) {
            if constexpr (std::same_as<Floats, short_floats>) {
                const i64 made = may_be_rough ? repeat_roughly(power, moves, times) : 0;
                times -= made;
                interval = made > step_cost::shortest_rough_run ? 1 : interval;
            }
            for (i64 made = 0; times != 0 && made < interval; ++made, --times)
                apply(power, moves);
        }
    }

    /// Returns how many times it could.
    i64 repeat_roughly(const float_matrix<Floats>& power, i64 moves, i64 times) {
        const double entries = real(power.entries.size());
        rough_run<Floats> run(power, now_.values);
        i64 made = 0;
        for (; made != times; ++made, now_.moves += moves) {
            const size_t active = subject_.active_states(now_.moves + moves, last_move_);
            if (!run.apply(active, work_))
                break;
            work_.spend(step_cost::rough_share * prices_.move(entries) * real(active) / prices_.states);
        }
        run.read(now_.values);
        work_.spend(prices_.move(entries));
        // Each entry is converted once for all the moves, and so is each value.
        if (made != 0)
            now_.roundings +=
                (power.roundings + rough_roundings(u64{power.longest_row} + 2)) * made + rough_roundings(1);
        return made;
    }

    void apply(const float_matrix<Floats>& power, i64 moves) {
        const size_t active = subject_.active_states(now_.moves += moves, last_move_);
        any_slab(work_, active, [&](size_t begin, size_t end) {
            for (size_t row = begin; row != end; ++row)
                spare_[row] = power.row_times(ring_, row, now_.values.data());
            return false;
        });
        now_.values.swap(spare_);
        now_.roundings += power.roundings_of_product();
        work_.spend(prices_.move(real(power.entries.size())) * real(active) / prices_.states);
    }

    Floats ring_;
    const process& subject_;
    job& work_;
    i64 last_move_;
    float_methods allowed_;
    step_cost::matrix_prices prices_;
    layer now_;
    buffer<value> spare_;
    /// Made at the first move.
    float_matrix<Floats> matrix_;
};

/// Whether the exponents of short floats are sure to last for `moves`.
inline bool short_exponents_last(const process& subject, i64 moves) {
    // No move changes a value by more than the longest weight or total, times the number of terms.
    i64 bits = 64;
    for (const bigint* const weight : subject.long_weights)
        bits = larger(bits, weight->bits());
    return moves < endless_shift / 4 / (bits + 64);
}

/// A stepper that has about `precision` bits after `horizon` moves. The caller owns it. It is a template, so
/// that only a program that names it compiles the floats.
template <class Short = short_floats, class Long = long_floats>
float_stepper* new_float_stepper(const process& subject, job& work, i64 precision,
                                 const float_methods& allowed, i64 horizon, i64 last_move) {
    const i64 bits = step_cost::float_bits(subject, precision, horizon);
    if (bits <= Short::precision() && short_exponents_last(subject, horizon))
        return new float_stepper_in<Short>({}, subject, work, allowed, last_move);
    return new float_stepper_in<Long>(Long(bits), subject, work, allowed, last_move);
}

} // namespace knightwalk::detail
