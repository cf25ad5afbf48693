// Doubles as a ring for elimination, with its dense kernel in AVX2. They only ever guess: what they give is
// checked in integers, so no answer depends on their rounding, or on -ffast-math.
#pragma once

#include <knightwalk/arithmetic/avx2.hpp>
#include <knightwalk/engine/solve/kernels.hpp>
#include <knightwalk/support/maybe.hpp>

namespace knightwalk::detail {

struct hardware_floats {
    using value = double;

    bool vectorised = avx2::available_with_fma();

    [[nodiscard]] static double reduce_word(u64 word) { return real(word); }
    [[nodiscard]] static bool is_zero(double a) { return !(a > 0); }
    [[nodiscard]] static double add(double a, double b) { return a + b; }
    [[nodiscard]] static double multiply(double a, double b) { return a * b; }

    /// Weights are at least 1, so a pivot this small means that the system is far too ill-conditioned.
    [[nodiscard]] static maybe<double> inverse(double pivot) {
        constexpr double least_pivot = 1e-30;
        return pivot > least_pivot ? maybe(1 / pivot) : nothing;
    }
};

constexpr solve_cost::prices prices_for(const hardware_floats& /*ring*/) {
    return solve_cost::double_prices;
}

/// Also drops the weights that are too small to matter. Their products would be subnormal, which is slow.
inline void scale_row(const hardware_floats& /*ring*/, double* to, double* from, size_t count,
                      const double& factor) {
    constexpr double least_weight = 1e-120;
    const double inverse = factor;
    for (size_t j = 0; j < count; ++j) {
        from[j] = from[j] > least_weight ? from[j] : 0;
        to[j] = from[j] * inverse;
    }
}

#ifdef KNIGHTWALK_DETAIL_AVX2

namespace avx2 {

/// A strip of the panel fits a level 2 cache of 256 KiB.
inline constexpr size_t strip_columns = 32 * tile_columns;

/// Row i of the triangle, from the pivots' rows where they lie.
[[gnu::target("avx2,fma")]] inline void update_row(double* row, size_t i, size_t size,
                                                   const panel<double>& pivots) {
    size_t j = i + 1;
    for (; j + 16 <= size; j += 16) {
        doubles sums[4]{};
        for (size_t t = 0; t < pivots.depth; ++t) {
#pragma GCC unroll 4
            for (size_t part = 0; part < 4; ++part)
                add_product(sums[part], pivots.scaled[t][i], load<doubles>(pivots.rows[t] + j + 4 * part));
        }
#pragma GCC unroll 4
        for (size_t part = 0; part < 4; ++part)
            add_to(row + j + 4 * part, sums[part]);
    }
    for (; j + 4 <= size; j += 4) {
        doubles sum{};
        for (size_t t = 0; t < pivots.depth; ++t)
            add_product(sum, pivots.scaled[t][i], load<doubles>(pivots.rows[t] + j));
        add_to(row + j, sum);
    }
    for (; j < size; ++j) {
        double sum = 0;
        for (size_t t = 0; t < pivots.depth; ++t)
            sum += pivots.scaled[t][i] * pivots.rows[t][j];
        row[j] += sum;
    }
}

/// Up to `tile_rows` rows from `first` on, in the columns from `begin` up to `end`, which `strip` holds.
inline void update_tiles(double* triangle, size_t size, size_t first, size_t rows, size_t begin, size_t end,
                         const panel<double>& pivots, const double* strip) {
    double left[deepest_panel * tile_rows];
    double* to[tile_rows];
    for (size_t i = 0; i < tile_rows; ++i) {
        to[i] = triangle + row_origin(first + smaller(i, rows - 1), size);
        for (size_t t = 0; t < pivots.depth; ++t)
            left[t * tile_rows + i] = i < rows ? pivots.scaled[t][first + i] : 0;
    }
    const size_t skipped = first < begin ? 0 : (first + 1 - begin) / tile_columns * tile_columns;
    for (size_t column = begin + skipped; column < end; column += tile_columns) {
        const double* const right = strip + (column - begin) * pivots.depth;
        if (column >= first + rows && column + tile_columns <= end) {
            update_tile(to, column, left, right, pivots.depth);
            continue;
        }
        // The tile crosses the diagonal or the last column.
        double tile[tile_rows][tile_columns]{};
        double* const into[] = {tile[0], tile[1], tile[2], tile[3]};
        update_tile(into, 0, left, right, pivots.depth);
        for (size_t i = 0; i < rows; ++i)
            for (size_t j = larger(column, first + i + 1); j < smaller(column + tile_columns, end); ++j)
                to[i][j] += tile[i][j - column];
    }
}

/// Copies the pivots' rows, a strip at a time, into the order in which the tiles read them.
inline void update_by_strips(double* triangle, size_t size, size_t first, size_t last,
                             const panel<double>& pivots) {
    buffer<double> strip(smaller(strip_columns, size - first + tile_columns) * pivots.depth);
    for (size_t begin = first + 1; begin < size; begin += strip_columns) {
        const size_t end = smaller(begin + strip_columns, size);
        double* to = strip.data();
        for (size_t column = begin; column < end; column += tile_columns) {
            for (size_t t = 0; t < pivots.depth; ++t, to += tile_columns) {
                if (column + tile_columns <= end)
                    __builtin_memcpy(to, pivots.rows[t] + column, tile_columns * sizeof(double));
                else
                    __builtin_memcpy(to, pivots.rows[t] + column, (end - column) * sizeof(double));
            }
        }
        for (size_t row = first; row < last && row + 1 < end; row += tile_rows)
            update_tiles(triangle, size, row, smaller(tile_rows, last - row), begin, end, pivots,
                         strip.data());
    }
}

} // namespace avx2

inline void update_rows(const hardware_floats& ring, double* triangle, size_t size, size_t first, size_t last,
                        const panel<double>& pivots) {
    if (!ring.vectorised) {
        update_rows<hardware_floats, double>(ring, triangle, size, first, last, pivots);
    } else if (last - first >= 2 * avx2::tile_columns && pivots.depth >= avx2::tile_rows) {
        avx2::update_by_strips(triangle, size, first, last, pivots);
    } else {
        for (size_t i = first; i < last; ++i)
            avx2::update_row(triangle + row_origin(i, size), i, size, pivots);
    }
}

#endif

} // namespace knightwalk::detail
