// The inner loops of elimination and substitution, for any ring. residue_kernels.hpp and hardware_floats.hpp
// overload them. Rows are those of packed triangles, and are indexed by column from their origin.
#pragma once

#include <knightwalk/engine/solve/elimination_plan.hpp>

namespace knightwalk::detail {

/// The most pivots that are applied together. Of 32, 64 and 128, a queen's dense system was fastest at this.
inline constexpr size_t deepest_panel = 64;

/// Eliminating pivot t adds scaled[t][i] * rows[t][j] to the entry in row i and column j.
template <class Value>
struct panel {
    const Value* const* rows;
    const Value* const* scaled;
    size_t depth;
};

/// One front's rows of a factor. Each has the inverse of its pivot on the diagonal.
template <class Value>
struct factor_rows {
    const Value* entries;
    const u32* unknowns;
    size_t pivots;
    size_t size;
};

template <class Ring>
constexpr size_t panel_depth(const Ring& /*ring*/) {
    return deepest_panel;
}

/// Applies the pivots to the rows from `first` up to `last` of a triangle, right of the diagonal.
template <class Ring, class Value>
constexpr void update_rows(const Ring& ring, Value* triangle, size_t size, size_t first, size_t last,
                           const panel<Value>& pivots) {
    for (size_t i = first; i < last; ++i) {
        Value* const row = triangle + row_origin(i, size);
        for (size_t t = 0; t < pivots.depth; ++t) {
            const Value factor = pivots.scaled[t][i];
            if (ring.is_zero(factor))
                continue;
            const Value* const pivot_row = pivots.rows[t];
            for (size_t j = i + 1; j < size; ++j)
                row[j] = ring.add(row[j], ring.multiply(factor, pivot_row[j]));
        }
    }
}

/// to[j] = from[j] * factor.
template <class Ring, class Value>
constexpr void scale_row(const Ring& ring, Value* to, Value* from, size_t count, const Value& factor) {
    for (size_t j = 0; j < count; ++j)
        to[j] = ring.multiply(from[j], factor);
}

/// Adds the rows from `first` on of a child's triangle to its parent's, where its unknown j has place[j].
template <class Ring, class Value>
constexpr void extend_add(const Ring& ring, Value* parent, size_t parent_size, const Value* child,
                          size_t size, size_t first, const u32* place) {
    for (size_t i = first; i + 1 < size; ++i) {
        Value* const to = parent + row_origin(place[i], parent_size);
        const Value* const from = child + row_origin(i, size);
        for (size_t j = i + 1; j < size; ++j)
            to[place[j]] = ring.add(to[place[j]], from[j]);
    }
}

/// Passes each pivot's part of the right side on to the later unknowns.
template <class Ring, class Value>
constexpr void substitute_forwards(const Ring& ring, const factor_rows<Value>& factor, Value* x) {
    const u32* const at = factor.unknowns;
    for (size_t k = 0; k < factor.pivots; ++k) {
        const Value* const row = factor.entries + row_origin(k, factor.size);
        const Value known = x[at[k]];
        for (size_t j = k + 1; j < factor.size; ++j)
            x[at[j]] = ring.add(x[at[j]], ring.multiply(known, row[j]));
    }
}

/// Solves for the pivots, given the later unknowns.
template <class Ring, class Value>
constexpr void substitute_backwards(const Ring& ring, const factor_rows<Value>& factor, Value* x) {
    const u32* const at = factor.unknowns;
    for (size_t k = factor.pivots; k-- > 0;) {
        const Value* const row = factor.entries + row_origin(k, factor.size);
        // Two sums, so that one addition need not wait for the last.
        Value sum{};
        Value other_sum{};
        size_t j = factor.size;
        for (; j >= k + 2; j -= 2) {
            sum = ring.add(sum, ring.multiply(row[j - 1], x[at[j - 1]]));
            other_sum = ring.add(other_sum, ring.multiply(row[j - 2], x[at[j - 2]]));
        }
        if (j > k)
            sum = ring.add(sum, ring.multiply(row[k], x[at[k]]));
        x[at[k]] = ring.add(sum, other_sum);
    }
}

} // namespace knightwalk::detail
