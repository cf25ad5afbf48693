// What exploring needs of a model: its moves, and a numbering of its states.
#pragma once

#include <knightwalk/chain/chain.hpp>
#include <knightwalk/support/job.hpp>
#include <knightwalk/support/workload.hpp>

#include <concepts>

namespace knightwalk::detail {

/// Whether a walk ends on a state, and how.
enum class ending { none, goal, loss };

/// What a model can tell of its chain before it is explored. It serves the estimates: no answer depends on
/// it.
struct model_outline {
    double moves_per_state = 1;
    /// Whether the states have about as many moves as each other. If not, the first few say nothing of the
    /// rest.
    bool has_even_rows = false;
    /// Whether one state's moves could pass the limits by themselves.
    bool may_have_long_rows = false;
    /// How many of the model's states share a number, at most.
    double multiplicity = 1;
    /// About how many moves it takes to cross the states.
    double diameter = 1;
    /// With many starts: how many candidates the model goes through to list them, and about how many states
    /// the chain will have.
    double candidates = 0;
    double states = 0;
};

/// Stands in the concept for any callable that takes a state, its ending and, for a move, its weight.
struct any_visitor {
    constexpr void operator()(const auto& /*state*/, ending /*end*/, u64 /*weight*/ = 1) const {}
};

/// A model numbers its states from first_model_state up, in the order in which it is asked about them. It
/// folds the chain by giving one number to states that a symmetry of the question maps to each other.
template <class Model>
concept explorable = requires(Model model, const Model& unchanged, const typename Model::state& state,
                              u32 number, const chain& partial, i64 horizon, any_visitor visit) {
    { unchanged.has_one_start() } -> std::same_as<bool>;
    // Calls visit(state, ending) for each start.
    model.for_each_start(visit);
    // Calls visit(state, ending, weight) for each move from the numbered state, on which no walk ends.
    model.for_each_move(number, visit);
    // Null if those weights were the true ones. Otherwise each was an index into this array, plus 1.
    { unchanged.long_weights() } -> std::same_as<const bigint*>;
    // The state's number, which is the next free one if it has none yet.
    { model.number(state) } -> std::same_as<u32>;
    // How many states have that number.
    { unchanged.multiplicity(number) } -> std::same_as<u32>;
    { unchanged.outline() } -> std::same_as<model_outline>;
    // About how many states a search from one start will find within the horizon, or 0 if it cannot tell.
    { unchanged.expected_states(partial, horizon) } -> std::same_as<double>;
};

} // namespace knightwalk::detail
