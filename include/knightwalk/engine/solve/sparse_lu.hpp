// The factors of a sparse system, and solutions from them, in any ring.
#pragma once

#include <knightwalk/engine/solve/frontal_elimination.hpp>

namespace knightwalk::detail {

/// The factors of a system, which must outlive them.
template <class Ring>
class sparse_lu {
public:
    using value = typename Ring::value;

    constexpr sparse_lu() = default;

    /// The cost of `of`.
    static constexpr cost estimate(const Ring& ring, const linear_system& system) {
        return solve_cost::factoring(prices_for(ring), system.plan.size);
    }

    /// The operations of `solve`.
    static constexpr double solving_cost(const Ring& ring, const linear_system& system) {
        return solve_cost::solution(prices_for(ring), system.plan.size);
    }

    /// Nothing if a pivot has no inverse.
    static constexpr maybe<sparse_lu> of(const Ring& ring, const linear_system& system, job& work) {
        sparse_lu result;
        result.ring_ = ring;
        result.system_ = &system;
        result.factors_ =
            buffer<value>(static_cast<size_t>(system.plan.size.entries * system.plan.size.factors));
        if (!frontal_elimination<Ring>(ring, system, result.factors_.data(), work).run())
            return nothing;
        return result;
    }

    [[nodiscard]] constexpr buffer<value> solve(buffer<value> right) const {
        const size_t count = system_->has_inputs.size();
        for (size_t done = 0; done < count; ++done)
            solve_component(system_->direction == flow::out ? done : count - 1 - done, right.data());
        return right;
    }

private:
    constexpr void solve_component(size_t component, value* x) const {
        const elimination_plan& plan = system_->plan;
        const front* const first = plan.fronts.data() + plan.component_fronts[component];
        const front* const last = plan.fronts.data() + plan.component_fronts[component + 1];
        const u32 begin = first->first, end = last[-1].first + last[-1].pivots;
        const bool is_outward = system_->direction == flow::out;
        if (system_->has_inputs[component] != 0)
            add_inputs(begin, end, x);
        if (is_outward)
            rescale(begin, end, x);

        // The weights out of each pivot come first, and those into it second.
        const value* const second = factors_.data() + (system_->is_reversible ? 0 : factors_.size() / 2);
        const value* const lower = is_outward ? second : factors_.data();
        const value* const upper = is_outward ? factors_.data() : second;
        const u32* const unknowns = plan.unknowns.data();
        const front* at = first;
        for (; at != last; ++at)
            substitute_forwards(
                ring_, factor_rows<value>{lower + at->entries, unknowns + at->unknowns, at->pivots, at->size},
                x);
        while (at != first) {
            --at;
            substitute_backwards(
                ring_, factor_rows<value>{upper + at->entries, unknowns + at->unknowns, at->pivots, at->size},
                x);
        }
        if (!is_outward)
            rescale(begin, end, x);
    }

    /// Moves the unknowns of other components, which are solved, to the right side.
    constexpr void add_inputs(u32 begin, u32 end, value* x) const {
        const auto [first, column, weight] = system_->others.arrays();
        for (u32 row = begin; row < end; ++row)
            for (u32 entry = first[row]; entry != first[row + 1]; ++entry)
                if (column[entry] < begin || column[entry] >= end)
                    x[row] = ring_.add(
                        x[row], ring_.multiply(ring_.reduce_word(weight == nullptr ? 1 : weight[entry]),
                                               x[column[entry]]));
    }

    /// The factors are those of the system with each state's moves scaled.
    constexpr void rescale(u32 begin, u32 end, value* x) const {
        if (const u32* const scale = system_->scale.data(); scale != nullptr)
            for (u32 row = begin; row < end; ++row)
                x[row] = ring_.multiply(x[row], ring_.reduce_word(scale[row]));
    }

    Ring ring_{};
    const linear_system* system_ = nullptr;
    buffer<value> factors_;
};

} // namespace knightwalk::detail
