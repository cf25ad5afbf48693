// SPEX, SuiteSparse's exact solver. Debian 12 lacks it, so this file is empty unless the build has found it.
#ifdef HAVE_SPEX
#include "harness.hpp"
#include "sparse_peers.hpp"

#include <gmp.h>
#include <mpfr.h>

extern "C" {
#include <SPEX.h>
}

namespace benchmarks {
namespace {

void require_ok(SPEX_info status) {
    require_agreement(status == SPEX_OK, "a call of SPEX");
}

/// In whole numbers and by columns, with both triangles.
SPEX_matrix matrix_of(const symmetric_system& system) {
    const auto size = static_cast<std::int64_t>(system.right.size());
    SPEX_matrix listed = nullptr;
    require_ok(SPEX_matrix_allocate(&listed, SPEX_TRIPLET, SPEX_INT64, size, size,
                                    2 * static_cast<std::int64_t>(system.rows.size()), false, true, nullptr));
    const auto add = [&](std::int64_t row, std::int64_t column, double entry) {
        listed->i[listed->nz] = row;
        listed->j[listed->nz] = column;
        listed->x.int64[listed->nz++] = static_cast<std::int64_t>(entry);
    };
    for (std::size_t column = 0, entry = 0; column < system.right.size(); ++column) {
        for (const auto own = static_cast<std::int64_t>(column);
             entry < static_cast<std::size_t>(system.first[column + 1]); ++entry) {
            add(system.rows[entry], own, system.entries[entry]);
            if (system.rows[entry] != own)
                add(own, system.rows[entry], system.entries[entry]);
        }
    }
    SPEX_matrix matrix = nullptr;
    require_ok(SPEX_matrix_copy(&matrix, SPEX_CSC, SPEX_MPZ, listed, nullptr));
    SPEX_matrix_free(&listed, nullptr);
    return matrix;
}

} // namespace

timed_fraction solve_by_spex(const symmetric_system& system) {
    require_ok(SPEX_initialize());
    SPEX_matrix matrix = matrix_of(system);
    SPEX_matrix right = nullptr;
    require_ok(
        SPEX_matrix_allocate(&right, SPEX_DENSE, SPEX_MPZ, matrix->n, 1, matrix->n, false, true, nullptr));
    for (std::size_t row = 0; row < system.right.size(); ++row)
        mpz_set_d(right->x.mpz[row], system.right[row]);
    SPEX_options options = nullptr;
    require_ok(SPEX_create_default_options(&options));

    timed_fraction found;
    const auto method = [&](SPEX_factorization_algorithm algorithm) {
        return [&, algorithm] {
            options->algo = algorithm;
            SPEX_matrix x = nullptr;
            require_ok(SPEX_cholesky_backslash(&x, SPEX_MPQ, matrix, right, options));
            found.text.resize(mpz_sizeinbase(mpq_numref(x->x.mpq[0]), 10) +
                              mpz_sizeinbase(mpq_denref(x->x.mpq[0]), 10) + 3);
            found.text = std::string(mpq_get_str(found.text.data(), 10, x->x.mpq[0]));
            SPEX_matrix_free(&x, nullptr);
        };
    };
    const std::vector<double> times = best_times({method(SPEX_CHOL_UP), method(SPEX_CHOL_LEFT)});
    found.seconds = times[0] < times[1] ? times[0] : times[1];

    SPEX_free(options);
    SPEX_matrix_free(&right, nullptr);
    SPEX_matrix_free(&matrix, nullptr);
    require_ok(SPEX_finalize());
    // SPEX leaves GMP with its own allocator, which no longer works.
    mp_set_memory_functions(nullptr, nullptr, nullptr);
    return found;
}

} // namespace benchmarks
#endif
