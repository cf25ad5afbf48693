// A factored system in one plain array, so that one evaluation can hand it to the next.
#pragma once

#include <knightwalk/engine/solve/linear_system.hpp>
#include <knightwalk/table/block.hpp>

namespace knightwalk::detail {

/// A system with its right side, and its factors modulo a prime.
struct factored_system {
    linear_system system;
    buffer<u64> right;
    u64 prime = 0;
    buffer<u64> factors;
};

class frozen_system {
    /// Naming every member stops it compiling when one is added.
    template <class Visit>
    static constexpr void for_each_list(auto& system, auto& right, auto& factors, const Visit& visit) {
        [[maybe_unused]] auto& [direction, use, plan, diagonal, others, mirror, leaving, has_inputs,
                                is_reversible, scale] = system;
        [[maybe_unused]] auto& [states, unknown_of, fronts, unknowns, component_fronts, size] = plan;
        for (auto* list : {&states, &unknown_of, &unknowns, &component_fronts, &scale, &others.first,
                           &others.columns, &mirror.first, &mirror.columns})
            visit(*list);
        for (auto* list : {&diagonal, &leaving, &right, &factors, &others.weights, &mirror.weights})
            visit(*list);
        visit(has_inputs);
    }

public:
    [[nodiscard]] constexpr bool is_empty() const { return words_.size == 0; }

    /// Freezing it, or thawing it.
    static constexpr cost copying_cost(const linear_system& system) {
        constexpr double statements_per_word = 1.2, words_per_unknown = 16, words_per_move = 2;
        const elimination_size& size = system.plan.size;
        return {.statements = statements_per_word *
                              (words_per_unknown * real(system.plan.unknown_of.size()) +
                               size.factors * (words_per_move * size.moves + size.entries) + size.listed)};
    }

    constexpr void assign(const linear_system& system, const buffer<u64>& right, u64 prime,
                          const buffer<u64>& factors) {
        prime_ = prime;
        direction_ = system.direction;
        is_reversible_ = system.is_reversible;
        size_ = system.plan.size;
        for_each_list(system, right, factors, [&](const auto& list) {
            words_.append(list.size());
            for (auto *item = list.begin(), *const end = list.end(); item != end; ++item)
                words_.items[words_.size++] = *item;
        });
        for (const auto& [first, pivots, size, children, unknowns, entries] : system.plan.fronts)
            for (const u64 word :
                 {u64{first}, u64{pivots}, u64{size}, u64{children}, u64{unknowns}, u64{entries}})
                words_.append(word);
    }

    [[nodiscard]] constexpr factored_system thawed() const {
        factored_system made;
        made.prime = prime_;
        made.system.direction = direction_;
        made.system.is_reversible = is_reversible_;
        made.system.plan.size = size_;
        const u64* next = words_.items;
        for_each_list(made.system, made.right, made.factors, [&]<class T>(buffer<T>& list) {
            list = buffer<T>(static_cast<size_t>(*next++));
            for (T *item = list.begin(), *const end = list.end(); item != end; ++item)
                *item = static_cast<T>(*next++);
        });
        const auto take = [&] { return static_cast<u32>(*next++); };
        while (next != words_.items + words_.size)
            made.system.plan.fronts.push_back({take(), take(), take(), take(), take(), take()});
        return made;
    }

private:
    u64 prime_ = 0;
    flow direction_ = flow::out;
    bool is_reversible_ = false;
    elimination_size size_;
    /// Each list after its length, and then the fronts.
    frozen_list<u64> words_;
};

} // namespace knightwalk::detail
