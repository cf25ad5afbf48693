#include "flint_expert.hpp"
#include "textbook.hpp"

#include <algorithm>
#include <map>

#include <arb_mat.h>
#include <flint/fmpq.h>
#include <flint/fmpz_mat.h>
#include <flint/nmod_poly.h>

namespace benchmarks {

folded_board fold_by_hand(int n) {
    const auto folded = [n](int row, int column) -> std::pair<int, int> {
        return std::minmax({std::min(row, n - 1 - row), std::min(column, n - 1 - column)});
    };
    std::map<std::pair<int, int>, int> states;
    for (int row = 0; 2 * row < n; ++row)
        for (int column = row; 2 * column < n; ++column)
            states.emplace(std::pair(row, column), static_cast<int>(states.size()));
    folded_board board;
    for (const auto& [square, state] : states) {
        board.emplace_back();
        for (const auto& [down, right] : knight_leaps)
            if (const int r = square.first + down, c = square.second + right;
                r >= 0 && r < n && c >= 0 && c < n)
                board.back().push_back(states.at(folded(r, c)));
    }
    return board;
}

namespace {

slong size_of(const folded_board& board) {
    return static_cast<slong>(board.size());
}

const std::vector<int>& moves_from(const folded_board& board, slong state) {
    return board[static_cast<std::size_t>(state)];
}

} // namespace

void flint_duration(mpq_ptr result, const folded_board& board, bool by_dixon) {
    fmpz_mat_t matrix;
    fmpz_mat_t right;
    fmpz_mat_t solution;
    fmpq_t mean;
    fmpz_mat_init(matrix, size_of(board), size_of(board));
    fmpz_mat_init(right, size_of(board), 1);
    fmpz_mat_init(solution, size_of(board), 1);
    fmpq_init(mean);
    for (slong state = 0; state < size_of(board); ++state) {
        fmpz_set_si(fmpz_mat_entry(matrix, state, state), 8);
        fmpz_set_si(fmpz_mat_entry(right, state, 0), 8);
        for (const int target : moves_from(board, state))
            fmpz_sub_ui(fmpz_mat_entry(matrix, state, target), fmpz_mat_entry(matrix, state, target), 1);
    }
    (by_dixon ? fmpz_mat_solve_dixon_den : fmpz_mat_solve)(solution, fmpq_denref(mean), matrix, right);
    fmpz_set(fmpq_numref(mean), fmpz_mat_entry(solution, 0, 0));
    fmpq_canonicalise(mean);
    fmpq_get_mpq(result, mean);
    fmpq_clear(mean);
    fmpz_mat_clear(solution);
    fmpz_mat_clear(right);
    fmpz_mat_clear(matrix);
}

unsigned long flint_paths_modulo(const folded_board& board, unsigned long moves, unsigned long prime) {
    nmod_t ring;
    nmod_init(&ring, prime);
    std::vector<mp_limb_t> terms;
    std::vector<mp_limb_t> now(board.size(), 1);
    std::vector<mp_limb_t> next(board.size());
    for (; terms.size() < 2 * board.size(); now.swap(next)) {
        terms.push_back(now[0]);
        for (std::size_t state = 0; state < board.size(); ++state) {
            mp_limb_t sum = 0;
            for (const int target : board[state])
                sum = nmod_add(sum, now[static_cast<std::size_t>(target)], ring);
            next[state] = sum;
        }
    }
    nmod_berlekamp_massey_t search;
    nmod_berlekamp_massey_init(search, prime);
    nmod_berlekamp_massey_add_points(search, terms.data(), static_cast<slong>(terms.size()));
    nmod_berlekamp_massey_reduce(search);
    nmod_poly_t modulus;
    nmod_poly_t inverse;
    nmod_poly_t power;
    for (nmod_poly_struct* polynomial : {modulus, inverse, power})
        nmod_poly_init(polynomial, prime);
    nmod_poly_make_monic(modulus, nmod_berlekamp_massey_V_poly(search));
    nmod_poly_reverse(inverse, modulus, modulus->length);
    nmod_poly_inv_series(inverse, inverse, modulus->length);
    nmod_poly_powmod_x_ui_preinv(power, moves, modulus, inverse);
    mp_limb_t paths = 0;
    for (slong i = 0; i < power->length; ++i)
        paths = nmod_add(paths, nmod_mul(power->coeffs[i], terms[static_cast<std::size_t>(i)], ring), ring);
    for (nmod_poly_struct* polynomial : {modulus, inverse, power})
        nmod_poly_clear(polynomial);
    nmod_berlekamp_massey_clear(search);
    return paths;
}

std::string arb_survival(const folded_board& board, unsigned long moves, long digits) {
    const slong precision = digits * 10 / 3 + 80;
    arb_mat_t matrix;
    arb_mat_t chances;
    arb_mat_init(matrix, size_of(board), size_of(board));
    arb_mat_init(chances, size_of(board), 1);
    arb_mat_ones(chances);
    for (slong state = 0; state < size_of(board); ++state)
        for (const int target : moves_from(board, state))
            arb_add_ui(arb_mat_entry(matrix, state, target), arb_mat_entry(matrix, state, target), 1,
                       precision);
    arb_mat_scalar_mul_2exp_si(matrix, matrix, -3);
    for (; moves != 0; moves >>= 1) {
        if ((moves & 1) != 0)
            arb_mat_mul(chances, matrix, chances, precision);
        if (moves > 1)
            arb_mat_sqr(matrix, matrix, precision);
    }
    char* const printed = arb_get_str(arb_mat_entry(chances, 0, 0), digits, ARB_STR_NO_RADIUS);
    std::string text = printed;
    flint_free(printed);
    arb_mat_clear(chances);
    arb_mat_clear(matrix);
    return text;
}

} // namespace benchmarks
