// What the caller will spend on writing the answers as text, where the limits are to cover that.
#pragma once

#include <knightwalk/answer/costs.hpp>
#include <knightwalk/answer/problem.hpp>

namespace knightwalk::detail {

class printing {
public:
    constexpr explicit printing(const problem& posed) : math_(posed.numbers.math()) {
        if (!posed.numbers.is_printed)
            return;
        is_exact_ = posed.numbers.takes == form::exact;
        // A state's answer is written once for each of the model's states that it stands for.
        double copies = 0;
        for (const u32 multiplicity : posed.graph.multiplicities)
            copies += multiplicity;
        values_ = length_of(posed.range.moves) * (posed.range.wanted == all_states ? copies : 1);
    }

    /// Of all the answers, one after another, if an exact one has two integers of so many limbs.
    [[nodiscard]] constexpr cost of_all(double limbs) const {
        if (values_ == 0)
            return {};
        const cost each = answer_cost::text(math_, is_exact_ ? limbs : 0);
        return {values_ * each.operations, each.bytes};
    }

private:
    const backend& math_;
    bool is_exact_ = false;
    double values_ = 0;
};

} // namespace knightwalk::detail
