// Long integers in plain arrays, so that they outlive the evaluation that found them.
#pragma once

#include <knightwalk/arithmetic/integer.hpp>
#include <knightwalk/support/cost.hpp>
#include <knightwalk/table/block.hpp>

namespace knightwalk::detail {

/// Integers that are not negative. Number i has the limbs from ends[i] up to ends[i + 1].
struct frozen_integers {
    frozen_list<u32> ends;
    frozen_list<u64> limbs;

    /// What copying an integer costs apart from its limbs, and what each limb adds.
    static constexpr cost per_integer{.statements = 20};
    static constexpr cost per_limb{.statements = 1.5};

    constexpr frozen_integers() { ends.append(0); }

    constexpr void append(const bigint& value) {
        for (const u64 *from = value.limbs(), *const end = from + value.size(); from != end; ++from)
            limbs.items[limbs.size++] = *from;
        ends.items[ends.size++] = static_cast<u32>(limbs.size);
    }

    template <class Integer>
    [[nodiscard]] constexpr Integer part(size_t index) const {
        return {limbs.items + ends.items[index], ends.items[index + 1] - ends.items[index]};
    }
};

} // namespace knightwalk::detail
