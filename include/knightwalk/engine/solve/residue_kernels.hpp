// The kernels for residues, which reduce once for many products.
//
// Clang limits the statements of a constant evaluation, whatever their length. So there, eight products and
// their reduction are one statement.
#pragma once

#include <knightwalk/arithmetic/modular.hpp>
#include <knightwalk/engine/solve/kernels.hpp>

namespace knightwalk::detail {

constexpr solve_cost::prices prices_for(const modular& ring) {
    constexpr double per_product = 1.4, dense_by_eights = 0.2, by_eights = 0.35;
    if (ring.sums_by_eights())
        return {dense_by_eights, by_eights, sizeof(u64)};
    return {ring.term_cost(), per_product, sizeof(u64)};
}

constexpr size_t panel_depth(const modular& ring) {
    return ring.sums_by_eights() ? 8 : deepest_panel;
}

constexpr void update_rows_by_eights(u64 modulus, u64* triangle, size_t size, size_t first, size_t last,
                                     const panel<u64>& pivots) {
    const size_t n = pivots.depth;
    const u64 *const *const r = pivots.rows, *const *const s = pivots.scaled;
    const u64 *const r0 = r[0], *const r1 = r[1 % n], *const r2 = r[2 % n], *const r3 = r[3 % n],
                     *const r4 = r[4 % n], *const r5 = r[5 % n], *const r6 = r[6 % n], *const r7 = r[7 % n];
    u64* row = triangle + row_origin(first, size);
    for (size_t i = first; i < last; row += size - ++i) {
        const u128 c0 = s[0][i], c1 = n > 1 ? s[1][i] : 0, c2 = n > 2 ? s[2][i] : 0, c3 = n > 3 ? s[3][i] : 0,
                   c4 = n > 4 ? s[4][i] : 0, c5 = n > 5 ? s[5][i] : 0, c6 = n > 6 ? s[6][i] : 0,
                   c7 = n > 7 ? s[7][i] : 0;
        for (size_t j = i + 1; j < size; ++j)
            row[j] = static_cast<u64>((c0 * r0[j] + row[j] + (n > 1 ? c1 * r1[j] : 0) +
                                       (n > 2 ? c2 * r2[j] + c3 * r3[j] : 0) +
                                       (n > 4 ? c4 * r4[j] + c5 * r5[j] + c6 * r6[j] + c7 * r7[j] : 0)) %
                                      modulus);
    }
}

constexpr void update_rows(const modular& ring, u64* triangle, size_t size, size_t first, size_t last,
                           const panel<u64>& pivots) {
    if (ring.sums_by_eights())
        return update_rows_by_eights(ring.modulus(), triangle, size, first, last, pivots);
    u64 factors[deepest_panel];
    for (size_t i = first; i < last; ++i) {
        u64* const row = triangle + row_origin(i, size);
        for (size_t t = 0; t < pivots.depth; ++t)
            factors[t] = pivots.scaled[t][i];
        ring.add_combination(row, i + 1, size, factors, pivots.rows, pivots.depth);
    }
}

constexpr void extend_add(const modular& ring, u64* parent, size_t parent_size, const u64* child, size_t size,
                          size_t first, const u32* place) {
    const u64 modulus = ring.modulus();
    const u64* from = child + row_origin(first, size);
    for (size_t i = first; i + 1 < size; from += size - ++i) {
        u64* const to = parent + row_origin(place[i], parent_size);
        for (size_t j = i + 1; j < size; ++j)
            to[place[j]] += to[place[j]] + from[j] >= modulus ? from[j] - modulus : from[j];
    }
}

constexpr void substitute_forwards_by_eights(u64 modulus, const factor_rows<u64>& factor, u64* x) {
    const u32* const at = factor.unknowns;
    for (size_t k = 0, size = factor.size; k < factor.pivots; k += 8) {
        const size_t depth = factor.pivots - k < 8 ? factor.pivots - k : 8, step = size - k;
        const u64 *const z = x + at[k], *r = factor.entries + (k * size - k * (k + 1) / 2) + k + 1;
        // Column j has entries in the first n of these rows. That of row t is t * step - t (t + 1) / 2 after
        // the first.
        for (size_t j = k + 1, n = 1; j < size; ++j, ++r, n += n < depth ? 1 : 0)
            x[at[j]] = static_cast<u64>(
                (u128{z[0]} * *r + x[at[j]] + (n > 1 ? u128{z[1]} * r[step - 1] : 0) +
                 (n > 2 ? u128{z[2]} * r[2 * step - 3] + (n > 3 ? u128{z[3]} * r[3 * step - 6] : 0) : 0) +
                 (n > 4 ? u128{z[4]} * r[4 * step - 10] + (n > 5 ? u128{z[5]} * r[5 * step - 15] : 0) +
                              (n > 6 ? u128{z[6]} * r[6 * step - 21] : 0) +
                              (n > 7 ? u128{z[7]} * r[7 * step - 28] : 0)
                        : 0)) %
                modulus);
    }
}

constexpr void substitute_forwards(const modular& ring, const factor_rows<u64>& factor, u64* x) {
    if (ring.sums_by_eights())
        return substitute_forwards_by_eights(ring.modulus(), factor, x);
    const u32* const at = factor.unknowns;
    for (size_t k = 0, size = factor.size; k < factor.pivots; k += ring.products_per_sum()) {
        const size_t depth = smaller(factor.pivots - k, ring.products_per_sum());
        const u64 *const known = x + at[k], *const row = factor.entries + row_origin(k, size);
        for (size_t j = k + 1; j < size; ++j) {
            u128 sum = x[at[j]];
            for (size_t t = 0, entry = j, end = smaller(j - k, depth); t < end; entry += size - k - ++t)
                sum += u128{known[t]} * row[entry];
            x[at[j]] = ring.reduce(sum);
        }
    }
}

constexpr void substitute_backwards_by_eights(u64 modulus, const factor_rows<u64>& factor, u64* x) {
    for (size_t k = factor.pivots, size = factor.size; k-- > 0;) {
        const u64* r = factor.entries + (k * size - k * (k - 1) / 2);
        const u32* at = factor.unknowns + k;
        u128 sum = 0;
        size_t n = size - k;
        for (; n > 8; n -= 8, r += 8, at += 8)
            sum = (sum + u128{r[0]} * x[at[0]] + u128{r[1]} * x[at[1]] + u128{r[2]} * x[at[2]] +
                   u128{r[3]} * x[at[3]] + u128{r[4]} * x[at[4]] + u128{r[5]} * x[at[5]] +
                   u128{r[6]} * x[at[6]] + u128{r[7]} * x[at[7]]) %
                  modulus;
        x[factor.unknowns[k]] =
            static_cast<u64>((sum + u128{r[0]} * x[at[0]] + (n > 1 ? u128{r[1]} * x[at[1]] : 0) +
                              (n > 2 ? u128{r[2]} * x[at[2]] : 0) + (n > 3 ? u128{r[3]} * x[at[3]] : 0) +
                              (n > 4 ? u128{r[4]} * x[at[4]] : 0) + (n > 5 ? u128{r[5]} * x[at[5]] : 0) +
                              (n > 6 ? u128{r[6]} * x[at[6]] : 0) + (n > 7 ? u128{r[7]} * x[at[7]] : 0)) %
                             modulus);
    }
}

constexpr void substitute_backwards(const modular& ring, const factor_rows<u64>& factor, u64* x) {
    if (ring.sums_by_eights())
        return substitute_backwards_by_eights(ring.modulus(), factor, x);
    for (size_t k = factor.pivots; k-- > 0;) {
        const u64* const row = factor.entries + row_origin(k, factor.size);
        modular::sum total;
        for (size_t j = factor.size; j > k;) {
            u128 part = 0;
            for (const size_t end = j - smaller(j - k, ring.products_per_sum()); j > end; --j)
                part += u128{row[j - 1]} * x[factor.unknowns[j - 1]];
            total.add(part);
        }
        x[factor.unknowns[k]] = ring.reduce(total);
    }
}

} // namespace knightwalk::detail
