// What will be spent on exact answers once a cursor has given them: on reducing the fraction that each is a
// part of, and on writing them as text, where the limits are to cover that.
#pragma once

#include <knightwalk/answer/costs.hpp>
#include <knightwalk/answer/problem.hpp>

namespace knightwalk::detail {

class finishing {
public:
    constexpr explicit finishing(const problem& posed) : math_(posed.numbers.math()) {
        if (posed.numbers.is_reduced_again)
            reduced_ = posed.range.count(posed.graph.size());
        if (posed.numbers.times_printed == 0 || posed.numbers.takes != form::exact)
            return;
        // A state's answer is written once for each of the model's states that it stands for.
        double copies = 0;
        for (const u32 multiplicity : posed.graph.multiplicities)
            copies += multiplicity;
        printed_ = posed.numbers.times_printed * length_of(posed.range.moves) *
                   (posed.range.wanted == all_states ? copies : 1);
    }

    /// Of all the answers, one after another, if each has two integers of so many limbs.
    [[nodiscard]] constexpr cost of_all(double limbs) const {
        cost total;
        // The difference of two fractions is twice as long as either.
        if (reduced_ != 0)
            total.operations = reduced_ * answer_cost::reduction(math_, 2 * limbs).operations;
        if (printed_ == 0)
            return total;
        const cost each = answer_cost::text(math_, limbs);
        return total + cost{printed_ * each.operations, each.bytes};
    }

private:
    const backend& math_;
    double reduced_ = 0;
    double printed_ = 0;
};

} // namespace knightwalk::detail
