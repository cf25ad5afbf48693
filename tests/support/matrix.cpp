#include "support/matrix.hpp"

#include <utility>

namespace reference {

std::size_t state_of(const setup& plan, kw::square where) {
    const bool lost = plan.at(where) == kw::cell::pit;
    return static_cast<std::size_t>(lost ? plan.rows * plan.columns
                                         : where.row * plan.columns + where.column);
}

matrix<rational> transitions(const setup& plan, measure by) {
    const auto lost = static_cast<std::size_t>(plan.rows * plan.columns);
    matrix<rational> worth(lost + 1, std::vector<rational>(lost + 1));
    worth[lost][lost] = 1;
    for (const kw::square from : plan.starts())
        if (plan.at(from) != kw::cell::pit)
            for (const step& next : steps_from(plan, from, by))
                worth[state_of(plan, from)][next.to ? state_of(plan, *next.to) : lost] += next.worth;
    return worth;
}

// Gauss-Jordan elimination.
matrix<rational> inverse(matrix<rational> original) {
    const std::size_t size = original.size();
    for (std::size_t row = 0; row < size; ++row) {
        original[row].resize(2 * size);
        original[row][size + row] = 1;
    }
    for (std::size_t column = 0; column < size; ++column) {
        std::size_t pivot_row = column;
        while (original.at(pivot_row)[column] == 0)
            ++pivot_row;
        std::swap(original[column], original[pivot_row]);
        const rational pivot = original[column][column];
        for (rational& entry : original[column])
            entry /= pivot;
        for (std::size_t row = 0; row < size; ++row) {
            const rational factor = original[row][column];
            if (row == column || factor == 0)
                continue;
            for (std::size_t j = column; j < 2 * size; ++j)
                if (original[column][j] != 0)
                    original[row][j] -= factor * original[column][j];
        }
    }
    for (auto& row : original)
        row.erase(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(size));
    return original;
}

} // namespace reference
