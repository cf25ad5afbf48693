#include "support/recurrence.hpp"

#include <algorithm>
#include <cstddef>

namespace reference {
namespace {

polynomial trimmed(polynomial terms) {
    while (!terms.empty() && terms.back() == 0)
        terms.pop_back();
    return terms;
}

rational product_term(const polynomial& left, const polynomial& right, std::size_t degree) {
    rational sum;
    for (std::size_t i = 0; i < left.size() && i <= degree; ++i)
        sum += left[i] * right[degree - i];
    return sum;
}

} // namespace

generating_function shortest_recurrence(const std::vector<rational>& terms) {
    polynomial current{1};
    polynomial fallback{1}; // Scaled and shifted so that subtracting it cancels a discrepancy of 1.
    std::size_t length = 0;
    for (std::size_t k = 0; k < terms.size(); ++k) {
        fallback.insert(fallback.begin(), 0);
        const rational discrepancy = product_term(current, terms, k);
        if (discrepancy == 0)
            continue;
        const polynomial before = current;
        current.resize(std::max(current.size(), fallback.size()));
        for (std::size_t i = 0; i < fallback.size(); ++i)
            current[i] -= discrepancy * fallback[i];
        if (2 * length <= k) {
            length = k + 1 - length;
            fallback = before;
            for (rational& coefficient : fallback)
                coefficient /= discrepancy;
        }
    }
    polynomial top;
    for (std::size_t k = 0; k < length; ++k)
        top.push_back(product_term(current, terms, k));
    return {trimmed(top), trimmed(current), static_cast<std::int64_t>(length)};
}

// The growth rate is a root of the characteristic polynomial, and no root lies to its right (Pringsheim).
// So x is at or past it just when no Taylor coefficient at x is negative.
bool bounds_growth(const polynomial& denominator, const rational& x) {
    polynomial falling_powers = denominator;
    for (std::size_t end = falling_powers.size(); end > 1; --end)
        for (std::size_t i = 1; i < end; ++i)
            falling_powers[i] += x * falling_powers[i - 1];
    return std::all_of(falling_powers.begin(), falling_powers.end(),
                       [](const rational& coefficient) { return coefficient >= 0; });
}

} // namespace reference
