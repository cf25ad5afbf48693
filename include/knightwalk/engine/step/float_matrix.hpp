// A process's matrix in wide floats, and its square.
//
// No entry is negative, so nothing cancels and relative errors merely add up. They are counted in roundings,
// each of which is a factor within 1 +- 2^-precision.
#pragma once

#include <knightwalk/arithmetic/wide_floats.hpp>
#include <knightwalk/engine/step/costs.hpp>

namespace knightwalk::detail {

template <class Floats>
struct float_matrix {
    using value = typename Floats::value;

    /// Where the entries are. No row has a column twice.
    sparse_matrix pattern;
    buffer<value> entries;
    /// How far any entry may be from the true one.
    bigint roundings;
    u32 longest_row = 0;

    void add(u32 column, value entry) {
        pattern.columns.push_back(column);
        entries.push_back(std::move(entry));
    }

    void end_row() {
        longest_row = larger(longest_row, static_cast<u32>(entries.size()) - pattern.first.back());
        pattern.end_row();
    }

    /// One entry of the product with the vector `x`.
    [[nodiscard]] value row_times(const Floats& ring, size_t row, const value* x) const {
        const u32 first = pattern.first[row];
        return ring.dot(entries.data() + first, x, pattern.columns.data() + first,
                        pattern.first[row + 1] - first);
    }

    /// What row_times() adds to the roundings of `x`.
    [[nodiscard]] bigint roundings_of_product() const { return roundings + (u64{longest_row} + 1); }
};

/// The weights of the moves, each over its state's total if the process has `totals`.
template <class Floats>
float_matrix<Floats> matrix_in_floats(const Floats& ring, const process& subject) {
    using value = typename Floats::value;
    const auto as_float = [&](u64 weight) {
        return subject.is_long(weight) ? ring.narrowed(subject.whole(weight), 0) : ring.reduce_word(weight);
    };
    buffer<value> inverses(subject.totals.size());
    for (size_t state = 0; state < inverses.size(); ++state)
        inverses[state] = *ring.inverse(as_float(subject.totals[state]));

    const sparse_matrix& moves = subject.moves();
    float_matrix<Floats> result;
    // For each column, the number of entries just after its latest was added.
    buffer<size_t> latest(moves.size());
    u32 most_terms = 0;
    for (u32 row = 0; row < moves.size(); ++row) {
        moves.for_row(row, [&](u32 column, u64 weight) {
            if (column == nowhere)
                return;
            value entry = as_float(weight);
            if (!inverses.empty())
                entry = ring.multiply(entry, inverses[subject.forward ? column : row]);
            if (size_t& end = latest[column]; end > result.pattern.first.back()) {
                result.entries[end - 1] = ring.add(result.entries[end - 1], entry);
            } else {
                result.add(column, std::move(entry));
                end = result.entries.size();
            }
        });
        result.end_row();
        most_terms = larger(most_terms, moves.first[row + 1] - moves.first[row]);
    }
    // The weight, the total, its inverse and their product, and then a sum for each repeated column.
    result.roundings = u64{most_terms} + 4;
    return result;
}

template <class Floats>
float_matrix<Floats> transposed(const float_matrix<Floats>& matrix) {
    sparse_matrix numbered = matrix.pattern;
    numbered.weights = buffer<u64>(matrix.entries.size());
    for (size_t entry = 0; entry < numbered.weights.size(); ++entry)
        numbered.weights[entry] = entry;
    numbered = transposed(numbered);
    float_matrix<Floats> result;
    result.entries.reserve(matrix.entries.size());
    for (size_t row = 0; row < numbered.size(); ++row) {
        numbered.for_row(row, [&](u32 column, u64 entry) {
            result.add(column, matrix.entries[static_cast<size_t>(entry)]);
        });
        result.end_row();
    }
    result.roundings = matrix.roundings;
    return result;
}

/// `per_term` is the operations that a term of a sum of products takes.
template <class Floats>
float_matrix<Floats> square_of(const Floats& ring, const float_matrix<Floats>& matrix, double per_term,
                               job& work) {
    const size_t states = matrix.pattern.size();
    const auto [first, column, no_weights] = matrix.pattern.arrays();
    const float_matrix<Floats> by_column = transposed(matrix);
    float_matrix<Floats> result;
    buffer<typename Floats::value> whole_row(states);
    for (size_t row = 0; row < states; ++row) {
        // The row's entries in the square lie between these columns.
        u32 lowest = all_states, highest = 0;
        for (u32 entry = first[row]; entry != first[row + 1]; ++entry) {
            const u32 middle = column[entry];
            whole_row[middle] = matrix.entries[entry];
            lowest = smaller(lowest, middle), highest = larger(highest, middle);
        }
        double terms = 0;
        for (u32 target = 0; target < states; ++target) {
            const u32 begin = by_column.pattern.first[target], end = by_column.pattern.first[target + 1];
            if (begin == end || by_column.pattern.columns[begin] > highest ||
                by_column.pattern.columns[end - 1] < lowest)
                continue;
            if (auto entry = by_column.row_times(ring, target, whole_row.data()); !ring.is_zero(entry))
                result.add(target, std::move(entry));
            terms += end - begin;
        }
        result.end_row();
        matrix.pattern.for_row(row, [&](u32 middle, u64) { whole_row[middle] = {}; });
        work.spend(per_term * (terms + real(states)));
    }
    result.roundings = matrix.roundings + by_column.roundings_of_product();
    return result;
}

} // namespace knightwalk::detail
