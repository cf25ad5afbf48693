// The entries of a table of the whole walk. Solving, checking and each batch of entries are an evaluation of
// their own, so that each has the compiler's whole step limit.
#pragma once

#include <knightwalk/number/maybe_infinite.hpp>
#include <knightwalk/table/equations.hpp>
#include <knightwalk/table/frozen_chain.hpp>
#include <knightwalk/table/stage.hpp>

namespace knightwalk::detail {

/// The source's query, with this verb in place of its own.
template <class Source>
constexpr state_query query_with(verb asked) {
    state_query changed = result_of<Source>.graph.asked;
    changed.asked = asked;
    return changed;
}

// The three stages of deferring_algebra.hpp. Most tables need only the first.

template <class Source, verb Asked>
struct solving {
    static constexpr frozen_solution run() {
        return {result_of<Source>.graph.thawed(), query_with<Source>(Asked)};
    }
};

template <class Source, verb Asked>
struct lifting_alone {
    static constexpr deferred_solution run() {
        return deferred_solution(result_of<solving<Source, Asked>>.left);
    }
};

template <class Source, verb Asked>
struct solving_again {
    static constexpr frozen_solution run() {
        return {result_of<Source>.graph.thawed(), query_with<Source>(Asked),
                &result_of<lifting_alone<Source, Asked>>};
    }
};

template <class Source, verb Asked>
constexpr auto last_stage() {
    if constexpr (!succeeds<solving<Source, Asked>>)
        return solving<Source, Asked>();
    else if constexpr (result_of<solving<Source, Asked>>.left.system.is_empty())
        return solving<Source, Asked>();
    else if constexpr (!succeeds<lifting_alone<Source, Asked>>)
        return lifting_alone<Source, Asked>();
    else
        return solving_again<Source, Asked>();
}

/// The stage that has the answers, or else the one that fails.
template <class Source, verb Asked>
using solution_stage = decltype(last_stage<Source, Asked>());

/// The question whose answers the check of this one needs.
constexpr verb witness_for(verb asked) {
    return asked == verb::stationary ? verb::visits : asked;
}

template <class Source, verb Asked>
struct checked_solution {
    static constexpr size_t count = result_of<Source>.graph.stored_columns();
    static constexpr const frozen_solution& values = result_of<solution_stage<Source, Asked>>;

    static constexpr solution_fault fault = [] {
        const frozen_solution* witness = nullptr;
        if constexpr (witness_for(Asked) != Asked)
            witness = &checked_solution<Source, witness_for(Asked)>::values;
        return equation_checker(result_of<Source>.graph.thawed(), query_with<Source>(Asked), values)
            .check(witness);
    }();

    static_assert(is_solution<fault>());
};

/// `Value` is `Number` or maybe_infinite<Number>.
template <class Number, class Value>
constexpr Value entry_of(const frozen_solution& values, size_t state) {
    using traits = number_traits<Number>;
    if constexpr (!std::same_as<Value, Number>)
        if (values.is_infinite(state))
            return infinity;
    const ratio value{values.part<bigint>(2 * state), values.part<bigint>(2 * state + 1)};
    if constexpr (traits::takes == form::exact)
        return Value(traits::make(value, {}));
    else
        return Value(traits::make(round_exact(value, traits::format_for({})), {}));
}

template <class Solved, class Number, class Value>
struct solved_entries {
    static constexpr size_t count = Solved::count;
    static constexpr size_t batch_size = smaller(
        count, static_cast<size_t>(larger(statement_budget / answer_cost::fraction_rounding_statements(
                                                                 real(Solved::values.longest) / 64),
                                          1.0)));

    template <size_t Index>
    static constexpr auto batch = [] {
        block<Value, batch_size> entries;
        for (size_t at = 0, state = lost + Index * batch_size; at != batch_size && state <= count;
             ++at, ++state)
            entries.items[at] = entry_of<Number, Value>(Solved::values, state);
        return entries;
    }();

    template <size_t... Index>
    static constexpr block<Value, count> joined(std::index_sequence<Index...> /*batches*/) {
        const Value* const batches[]{batch<Index>.items...};
        block<Value, count> all;
        for (size_t at = 0; at != count; ++at)
            all.items[at] = batches[at / batch_size][at % batch_size];
        return all;
    }

    static constexpr block<Value, count> all() {
        return joined(std::make_index_sequence<divide_up(count, batch_size)>());
    }
};

} // namespace knightwalk::detail
