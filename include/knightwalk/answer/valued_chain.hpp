// A chain's values over one denominator, as the engines need them, where each has its own.
#pragma once

#include <knightwalk/answer/problem.hpp>
#include <knightwalk/chain/state_values.hpp>
#include <knightwalk/support/owner.hpp>

namespace knightwalk::detail {

/// It stands for a chain, and copies it only if its values have denominators of their own.
class valued_chain {
public:
    constexpr explicit valued_chain(const chain& source) : source_(source) {}

    [[nodiscard]] constexpr const chain& get() const { return copy_ ? *copy_ : source_; }
    [[nodiscard]] constexpr const bigint& denominator() const { return get().labels.denominator; }

    /// Whether get() has other values than the source.
    [[nodiscard]] constexpr bool is_approximate() const { return is_approximate_; }

    /// Gives get() the exact values.
    constexpr const chain& exactly(job& work) {
        if (!source_.labels.denominators.empty() && (!copy_ || is_approximate_)) {
            state_labels& labels = copied(false);
            labels.denominator = over_common_denominator(labels.values, source_.labels.denominators, work);
        }
        return get();
    }

    /// Gives it values whose sizes are too small by less than 2^-bits of themselves.
    void truncate(i64 bits) {
        const buffer<bigint>& denominators = source_.labels.denominators;
        if (denominators.empty())
            return;
        state_labels& labels = copied(true);
        i64 shift = 0;
        for (size_t state = 0; state < denominators.size(); ++state)
            shift = larger(shift, bits + 1 + denominators[state].bits() - labels.values[state].bits());
        labels.denominator = bigint(1) << shift;
        for (size_t state = 0; state < denominators.size(); ++state)
            if (bigint& value = labels.values[state]; !value.is_zero())
                value = (value << shift) / denominators[state];
    }

    /// Gives it values with the same residues, or the exact ones if some value has none.
    void reduce(const modular& ring, job& work) {
        const buffer<bigint>& denominators = source_.labels.denominators;
        if (denominators.empty())
            return;
        buffer<bigint>& values = copied(true).values;
        for (size_t state = 0; state < denominators.size(); ++state) {
            const maybe<u64> inverse = ring.inverse(ring.residue_of(denominators[state]));
            if (!inverse && !values[state].is_zero())
                return void(exactly(work));
            values[state] = ring.multiply(ring.residue_of(values[state]), inverse.value_or(0));
        }
    }

private:
    constexpr state_labels& copied(bool is_approximate) {
        copy_.emplace(source_);
        copy_->labels.denominators = {};
        is_approximate_ = is_approximate;
        return copy_->labels;
    }

    const chain& source_;
    owner<chain> copy_;
    bool is_approximate_ = false;
};

/// The same problem about another chain.
constexpr problem about(const chain& graph, const problem& posed) {
    return {graph, posed.asked, posed.range, posed.numbers, posed.is_negligible};
}

} // namespace knightwalk::detail
