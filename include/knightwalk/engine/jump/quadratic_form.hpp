#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail {

/// The sum of matrix[i][j] x[i] x[j], for a symmetric matrix of short entries and long values x.
/// It takes one long product for each value.
inline bigint quadratic_form(const buffer<bigint>& matrix, const bigint* x, size_t size, const backend& math,
                             job& work) {
    bigint sum;
    for (size_t i = 0; i < size; ++i) {
        sum += math.multiply(x[i], math.dot(x, matrix.data() + i * size, size));
        work.spend(math.product_cost(real(x[i].size())));
    }
    return sum;
}

/// The same with squares, which are a third cheaper than products, but with entries that grow `size` times as
/// long. It completes the square in one value after another, by Bareiss's fraction-free elimination.
inline bigint quadratic_form_by_squares(const buffer<bigint>& matrix, const bigint* x, size_t size,
                                        const backend& math, job& work, const bigint& earlier_pivot = 1) {
    if (size == 0 || matrix[0].is_zero())
        return quadratic_form(matrix, x, size, math, work);
    buffer<bigint> rest;
    for (size_t i = 1; i < size; ++i)
        for (size_t j = 1; j < size; ++j)
            rest.push_back((matrix[0] * matrix[i * size + j] - matrix[i] * matrix[j]) / earlier_pivot);
    const bigint first = math.dot(x, matrix.data(), size);
    work.spend(math.product_cost(real(first.size())));
    const bigint others = quadratic_form_by_squares(rest, x + 1, size - 1, math, work, matrix[0]);
    return math.divide(math.multiply(first, first) + others * earlier_pivot, matrix[0]).quotient;
}

} // namespace knightwalk::detail
