// The method of exact model checkers: the strongly connected components in order, on GMP's rationals.
#pragma once

#include <boost/multiprecision/gmp.hpp>

#include <cstdint>
#include <vector>

namespace benchmarks {

/// The states that a walk goes on from have moves, and the others none.
struct explicit_chain {
    std::vector<std::uint32_t> first{0};
    std::vector<std::uint32_t> targets;
    std::vector<std::uint64_t> weights;
    std::vector<char> is_goal;
};

enum class quantity { chance_of_goal, moves_to_end };

/// The ways to solve one component.
enum class component_method { sparse_elimination, flint };

/// The quantity for every state. The walk must be sure to end.
std::vector<boost::multiprecision::mpq_rational> solve_exactly(const explicit_chain& chain, quantity asked,
                                                               component_method method);

/// The chance of a goal from state 0, by one sweep in doubles. The chain must have no cycle.
double sweep(const explicit_chain& chain);

} // namespace benchmarks
