#include "sparse_peers.hpp"

#include <Eigen/SparseCholesky>
#include <suitesparse/cholmod.h>

namespace benchmarks {

double solve_by_eigen(const symmetric_system& system) {
    const auto size = static_cast<Eigen::Index>(system.right.size());
    const Eigen::Map<const Eigen::SparseMatrix<double>> matrix(
        size, size, system.first.back(), system.first.data(), system.rows.data(), system.entries.data());
    const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors(matrix);
    const Eigen::VectorXd x = factors.solve(Eigen::Map<const Eigen::VectorXd>(system.right.data(), size));
    return x[0];
}

double solve_by_cholmod(const symmetric_system& system, bool is_supernodal) {
    cholmod_common common;
    cholmod_start(&common);
    common.nmethods = 1;
    common.method[0].ordering = CHOLMOD_AMD;
    common.supernodal = is_supernodal ? CHOLMOD_SUPERNODAL : CHOLMOD_SIMPLICIAL;

    // CHOLMOD only reads its input, but takes it without const.
    cholmod_sparse matrix{};
    matrix.nrow = matrix.ncol = system.right.size();
    matrix.nzmax = system.rows.size();
    matrix.p = const_cast<int*>(system.first.data());
    matrix.i = const_cast<int*>(system.rows.data());
    matrix.x = const_cast<double*>(system.entries.data());
    matrix.stype = -1;
    matrix.itype = CHOLMOD_INT;
    matrix.sorted = matrix.packed = 1;
    cholmod_dense right{};
    right.nrow = right.nzmax = right.d = system.right.size();
    right.ncol = 1;
    right.x = const_cast<double*>(system.right.data());
    matrix.xtype = right.xtype = CHOLMOD_REAL;
    matrix.dtype = right.dtype = CHOLMOD_DOUBLE;

    cholmod_factor* factors = cholmod_analyze(&matrix, &common);
    cholmod_factorize(&matrix, factors, &common);
    cholmod_dense* x = cholmod_solve(CHOLMOD_A, factors, &right, &common);
    const double first = x == nullptr ? 0 : *static_cast<double*>(x->x);
    cholmod_free_dense(&x, &common);
    cholmod_free_factor(&factors, &common);
    cholmod_finish(&common);
    return first;
}

} // namespace benchmarks
