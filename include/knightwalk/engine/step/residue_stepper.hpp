// The step engine modulo a number.
#pragma once

#include <knightwalk/arithmetic/modular.hpp>
#include <knightwalk/engine/step/costs.hpp>

namespace knightwalk::detail {

/// If the process has no factors, its totals have inverses in the ring, and the values are the answers.
class residue_stepper {
public:
    constexpr residue_stepper(const process& subject, job& work, const modular& ring)
        : subject_(subject), work_(work), ring_(ring), values_(subject.states()), spare_(subject.states()) {
        for (size_t state = 0; state < values_.size(); ++state)
            values_[state] = ring.reduce_word(subject.initial[state]);
        for (size_t state = 0; state < subject.initial_values.size(); ++state)
            values_[state] = ring.residue_of(subject.initial_values[state]);
        if (!subject.has_factors())
            find_chances();
    }

    [[nodiscard]] constexpr buffer<u64>& values() { return values_; }

    /// One move for the first `active` states.
    constexpr void step(size_t active) {
        for (const factor& each : subject_.factors) {
            if (sums_fit_a_word(each, ring_.modulus()))
                add(each.matrix, active);
            else
                multiply(each.matrix, active);
            values_.swap(spare_);
        }
        if (!subject_.has_factors())
            apply_chances(active);
        work_.spend(move_cost_ * real(active) / real(values_.size()));
    }

    constexpr void step() { step(values_.size()); }

private:
    constexpr void add(const sparse_matrix& matrix, size_t active) {
        add_groups(matrix, values_.data(), spare_.data(), 1, active);
        const modular ring = ring_;
        for (u64 *sum = spare_.data() + 1, *const end = spare_.data() + active; sum != end; ++sum)
            *sum = ring.reduce_word(*sum);
    }

    constexpr void multiply(const sparse_matrix& matrix, size_t active) {
        const u64* const from = values_.data();
        for (size_t state = 1; state < active; ++state) {
            u128 sum = 0;
            matrix.for_row(state, [&](u32 column, u64 weight) { sum += u128{from[column]} * weight; });
            spare_[state] = ring_.reduce(sum);
        }
    }

    void find_chances() {
        buffer<u64> inverses(subject_.totals.size());
        for (size_t state = 0; state < inverses.size(); ++state)
            inverses[state] = *ring_.inverse(ring_.residue_of(subject_.total_of(state)));
        chances_.reserve(subject_.links.columns.size());
        for (size_t row = 0; row < subject_.links.size(); ++row)
            subject_.links.for_row(row, [&](u32 column, u64 weight) {
                chances_.push_back(
                    ring_.multiply(ring_.residue_of(subject_.whole(weight)),
                                   inverses.empty() ? 1 : inverses[subject_.forward ? column : row]));
            });
    }

    void apply_chances(size_t active) {
        const u32 *const first = subject_.links.first.data(), *const column = subject_.links.columns.data();
        for (size_t state = 1; state < active; ++state) {
            modular::sum sum;
            for (u32 entry = first[state]; entry != first[state + 1]; ++entry)
                sum.add(chances_[entry], values_[column[entry]]);
            spare_[state] = ring_.reduce(sum);
        }
        values_.swap(spare_);
    }

    const process& subject_;
    job& work_;
    modular ring_;
    buffer<u64> values_;
    buffer<u64> spare_;
    /// For a process without factors, each weight of its links over its total.
    buffer<u64> chances_;
    double move_cost_ = step_cost::residue_stepping(subject_, ring_.modulus(), 1).operations;
};

} // namespace knightwalk::detail
