// Other sparse solvers: ordinary ones in doubles, which prove nothing about their digits, and an exact one.
#pragma once

#include <string>
#include <vector>

namespace benchmarks {

/// A positive definite system, with the lower triangle of its matrix by columns, and rows rising in each.
struct symmetric_system {
    std::vector<int> first{0};
    std::vector<int> rows;
    std::vector<double> entries;
    std::vector<double> right;
};

/// Each gives the first unknown, with no refinement, in the order of approximate minimum degree. Nested
/// dissection takes longer to find than it saves on these maps.
double solve_by_eigen(const symmetric_system& system);
double solve_by_cholmod(const symmetric_system& system, bool is_supernodal);

struct timed_fraction {
    std::string text;
    double seconds = 0;
};

/// The first unknown, and the best time of SPEX's two Cholesky methods. Handing it the matrix is not timed.
timed_fraction solve_by_spex(const symmetric_system& system);

} // namespace benchmarks
