// The engines take a chain's values as integers over one denominator.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/chain/explorable.hpp>

namespace knightwalk::detail {

/// Puts fractions over their least common denominator, and returns that. A fraction whose numerator is 0
/// needs no denominator, and `denominators` is empty if all are 1. If the common one has over `most_limbs`,
/// it changes nothing and returns 0.
constexpr bigint over_common_denominator(buffer<bigint>& numerators, const buffer<bigint>& denominators,
                                         job& work, size_t most_limbs = ~size_t{0}) {
    bigint common = 1;
    const auto needed = [&] {
        return real(numerators.size()) * cost(workload{.integers = 2, .limbs = real(common.size())});
    };
    for (size_t index = 0; index < denominators.size(); ++index) {
        if (!numerators[index].is_zero() && !(common % denominators[index]).is_zero()) {
            common = lcm(common, denominators[index]);
            if (common.size() > most_limbs)
                return 0;
            work.require(needed());
        }
    }
    if (common == 1)
        return common;
    work.spend(needed());
    for (size_t index = 0; index < denominators.size(); ++index)
        if (!numerators[index].is_zero())
            numerators[index] = numerators[index] * (common / denominators[index]);
    return common;
}

/// The same for the labels' values. At run time they keep their own denominators if the common one is long,
/// since floats and residues can do without it.
constexpr void set_denominators(state_labels& labels, buffer<bigint> denominators, job& work) {
    constexpr size_t most_limbs = 4;
    const bigint common = over_common_denominator(labels.values, denominators, work,
                                                  work.is_compile_time() ? ~size_t{0} : most_limbs);
    if (common.is_zero())
        labels.denominators = std::move(denominators);
    else
        labels.denominator = common;
}

} // namespace knightwalk::detail
