// Exact paths with FLINT, using every trick that the jump engine has. It skips the zero coefficients of a
// periodic recurrence, and puts a quadratic form in place of the last and largest squaring.
#include "flint_expert.hpp"

#include <array>
#include <bit>
#include <numeric>

#include <flint/fmpz_poly.h>
#include <flint/fmpz_vec.h>

namespace benchmarks {
namespace {

/// An array of FLINT's integers, at first all 0.
class integers {
public:
    explicit integers(slong size) : size_(size), items_(_fmpz_vec_init(size)) {}
    integers(const integers&) = delete;
    integers& operator=(const integers&) = delete;
    ~integers() { _fmpz_vec_clear(items_, size_); }

    operator fmpz*() const { return items_; }

private:
    slong size_;
    fmpz* items_;
};

/// The numbers of paths after first, first + stride, ... moves.
void step_for_terms(fmpz* terms, slong count, const folded_board& board, slong first, slong stride) {
    const auto states = static_cast<slong>(board.size());
    const integers layers(2 * states);
    fmpz* now = layers;
    fmpz* next = layers + states;
    for (slong state = 0; state < states; ++state)
        fmpz_one(now + state);
    for (slong move = 0, found = 0; found < count; ++move, std::swap(now, next)) {
        if (move == first + found * stride)
            fmpz_set(terms + found++, now);
        _fmpz_vec_zero(next, states);
        for (slong state = 0; state < states; ++state)
            for (const int target : board[static_cast<std::size_t>(state)])
                fmpz_add(next + state, next + state, now + target);
    }
}

/// The sum of matrix[i][j] x[i] x[j], with one long product for each x. Rows are `pitch` entries apart.
void form_by_products(fmpz_t sum, const fmpz* matrix, slong pitch, const fmpz* x, slong size) {
    const integers row(1);
    fmpz_zero(sum);
    for (slong i = 0; i < size; ++i) {
        _fmpz_vec_dot(row, matrix + i * pitch, x, size);
        fmpz_addmul(sum, row, x + i);
    }
}

/// The same with long squares, by completing the square with Bareiss's elimination.
void form_by_squares(fmpz_t sum, const fmpz* matrix, slong pitch, const fmpz* x, slong size,
                     const fmpz_t earlier_pivot) {
    if (fmpz_is_zero(matrix) != 0)
        return form_by_products(sum, matrix, pitch, x, size);
    if (size == 1) {
        fmpz_mul(sum, x, x);
        return fmpz_mul(sum, sum, matrix);
    }
    const slong left = size - 1;
    const integers rest(left * left);
    for (slong i = 1; i < size; ++i) {
        for (slong j = 1; j < size; ++j) {
            fmpz* const entry = rest + (i - 1) * left + (j - 1);
            fmpz_fmms(entry, matrix, matrix + i * pitch + j, matrix + i, matrix + j);
            fmpz_divexact(entry, entry, earlier_pivot);
        }
    }
    form_by_squares(sum, rest, left, x + 1, left, matrix);
    const integers first(1);
    _fmpz_vec_dot(first, matrix, x, size);
    fmpz_mul(first, first, first);
    fmpz_addmul(first, sum, earlier_pivot);
    fmpz_divexact(sum, first, matrix);
}

} // namespace

void flint_paths(mpz_ptr result, const folded_board& board, const std::vector<mpz_srcptr>& coefficients,
                 long holds_from, long moves, int method) {
    const std::array squarings{fmpz_poly_sqr, fmpz_poly_sqr_classical, fmpz_poly_sqr_KS};
    const auto square = squarings.at(static_cast<std::size_t>(method / 4));
    const auto reduce = (method & 2) != 0 ? fmpz_poly_rem_basecase : fmpz_poly_rem;
    const bool by_squares = (method & 1) != 0;

    // The terms that lie a stride apart obey the recurrence without its zeros. The answer is term `index`.
    const auto lags = static_cast<slong>(coefficients.size());
    const auto at_lag = [&](slong lag) { return coefficients[static_cast<std::size_t>(lag - 1)]; };
    slong stride = lags;
    for (slong lag = 1; lag < lags; ++lag)
        stride = mpz_sgn(at_lag(lag)) == 0 ? stride : std::gcd(stride, lag);
    const slong order = lags / stride;
    const slong index = (moves - (holds_from - lags)) / stride;

    const integers number(1);
    fmpz_poly_t modulus;
    fmpz_poly_t power;
    fmpz_poly_init(modulus);
    fmpz_poly_init(power);
    fmpz_poly_set_coeff_si(modulus, order, 1);
    for (slong lag = 1; lag <= order; ++lag) {
        fmpz_set_mpz(number, at_lag(lag * stride));
        fmpz_neg(number, number);
        fmpz_poly_set_coeff_fmpz(modulus, order - lag, number);
    }
    fmpz_poly_one(power);
    for (slong bit = static_cast<slong>(std::bit_width(static_cast<ulong>(index))) - 1; bit >= 1; --bit) {
        square(power, power);
        fmpz_poly_shift_left(power, power, index >> bit & 1);
        reduce(power, power, modulus);
    }

    // With r = x^(index / 2), the answer is the sum of r[i] r[j] terms[i + j + index % 2].
    const integers terms(2 * order);
    step_for_terms(terms, 2 * order, board, moves - index * stride, stride);
    const integers one(1);
    fmpz_one(one);
    if (by_squares)
        form_by_squares(number, terms + index % 2, 1, power->coeffs, power->length, one);
    else
        form_by_products(number, terms + index % 2, 1, power->coeffs, power->length);
    fmpz_get_mpz(result, number);
    fmpz_poly_clear(power);
    fmpz_poly_clear(modulus);
}

} // namespace benchmarks
