// What an expert would write with FLINT and Arb, for a knight that starts in a corner.
#pragma once

#include <gmp.h>

#include <string>
#include <vector>

namespace benchmarks {

/// The board, folded by hand: for each state, the states that its legal moves lead to. State 0 is the corner.
using folded_board = std::vector<std::vector<int>>;

folded_board fold_by_hand(int n);

/// How many methods flint_paths has: three ways to square a polynomial, times two to reduce it, times two to
/// find the last term.
inline constexpr int flint_paths_methods = 3 * 2 * 2;

/// The number of paths. It is handed the recurrence a(k) = c[0] a(k - 1) + ..., which holds from `holds_from`
/// on. `moves` must be at least that.
void flint_paths(mpz_ptr result, const folded_board& board, const std::vector<mpz_srcptr>& coefficients,
                 long holds_from, long moves, int method);

/// The mean lifetime, by Dixon's lifting or else by FLINT's own choice of method.
void flint_duration(mpq_ptr result, const folded_board& board, bool by_dixon);

/// The number of paths modulo a prime, by Berlekamp-Massey and a power of x.
unsigned long flint_paths_modulo(const folded_board& board, unsigned long moves, unsigned long prime);

/// The chance of surviving, to so many digits.
std::string arb_survival(const folded_board& board, unsigned long moves, long digits);

} // namespace benchmarks
