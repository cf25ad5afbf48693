#pragma once

#include <knightwalk/support/buffer.hpp>

namespace knightwalk::detail {

/// Stands for a state where an engine is to answer for all of them.
inline constexpr u32 all_states = ~u32{0};

/// One flag for each state.
using state_set = buffer<u8>;

/// A square matrix of whole weights, built row by row. Entries with the same column add up.
struct sparse_matrix {
    /// Row r has the entries from first[r] up to first[r + 1].
    buffer<u32> first = buffer<u32>(1);
    buffer<u32> columns;
    /// Empty while every weight is 1.
    buffer<u64> weights;

    [[nodiscard]] constexpr size_t size() const { return first.size() - 1; }
    [[nodiscard]] constexpr u64 weight(size_t entry) const { return weights.empty() ? 1 : weights[entry]; }

    /// For a loop over every entry: in constant evaluation, indexing a buffer is a call.
    struct raw_arrays {
        const u32* first;
        const u32* columns;
        /// Null while every weight is 1.
        const u64* weights;
    };

    [[nodiscard]] constexpr raw_arrays arrays() const {
        return {first.data(), columns.data(), weights.empty() ? nullptr : weights.data()};
    }

    constexpr void add(u32 column, u64 weight = 1) {
        weights.empty() ? (weight == 1 ? void() : begin_weights(weight)) : weights.push_back(weight),
            columns.push_back(column);
    }

    /// Gives the entries so far the weight 1, and adds the first other weight.
    constexpr void begin_weights(u64 weight) {
        while (weights.size() < columns.size())
            weights.push_back(1);
        weights.push_back(weight);
    }

    constexpr void end_row() { first.push_back(static_cast<u32>(columns.size())); }

    /// Calls visit(column, weight) for each entry of the row.
    template <class Visit>
    constexpr void for_row(size_t row, const Visit& visit) const {
        const u32 *const bounds = &first[row], *const column = columns.data();
        const u64* const weight = weights.empty() ? nullptr : weights.data();
        for (u32 entry = bounds[0], end = bounds[1]; entry != end; ++entry)
            visit(column[entry], weight == nullptr ? 1 : weight[entry]);
    }
};

/// Each row of the result has its columns in rising order.
constexpr sparse_matrix transposed(const sparse_matrix& matrix) {
    sparse_matrix result{buffer<u32>(matrix.first.size()), buffer<u32>(matrix.columns.size(), unset),
                         buffer<u64>(matrix.weights.size(), unset)};
    const auto [first, column, weight] = matrix.arrays();
    u32* const next = result.first.data();
    u32* const new_column = result.columns.data();
    u64* const new_weight = result.weights.data();
    const size_t rows = matrix.size();
    for (u32 entry = 0; entry != first[rows]; ++entry)
        ++next[column[entry]];
    for (size_t row = 0; row < rows; ++row)
        next[row + 1] += next[row];
    // Each row now stands at its end, and is filled from there back to its beginning.
    for (size_t row = rows; row-- > 0;)
        for (u32 entry = first[row]; entry != first[row + 1]; ++entry)
            new_column[--next[column[entry]]] = static_cast<u32>(row),
            weight == nullptr ? void() : void(new_weight[next[column[entry]]] = weight[entry]);
    return result;
}

} // namespace knightwalk::detail
