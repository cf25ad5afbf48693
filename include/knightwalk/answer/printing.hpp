// What the caller will spend on writing exact answers as text, where the limits are to cover that.
#pragma once

#include <knightwalk/answer/costs.hpp>
#include <knightwalk/answer/problem.hpp>

namespace knightwalk::detail {

class printing {
public:
    constexpr explicit printing(const problem& posed) : math_(posed.numbers.math()) {
        if (!posed.numbers.is_printed || posed.numbers.takes != form::exact)
            return;
        // A state's answer is written once for each of the model's states that it stands for.
        double copies = 0;
        for (const u32 multiplicity : posed.graph.multiplicities)
            copies += multiplicity;
        values_ = length_of(posed.range.moves) * (posed.range.wanted == all_states ? copies : 1);
    }

    /// Of all the answers, one after another, if each has two integers of so many limbs.
    [[nodiscard]] constexpr cost of_all(double limbs) const {
        if (values_ == 0)
            return {};
        const cost each = answer_cost::text(math_, limbs);
        return {values_ * each.operations, each.bytes};
    }

private:
    const backend& math_;
    double values_ = 0;
};

} // namespace knightwalk::detail
