#include "output/formats.hpp"
#include "strings.hpp"
#include "system/streams.hpp"

#include <fmt/format.h>

namespace cli {
namespace {

/// "3 a - b", from the coefficients and from what `unit(i)` says that each multiplies.
template <class Unit>
std::string sum_of(const std::vector<std::string>& coefficients, Unit unit) {
    std::string sum;
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
        const bool negative = coefficients[i].starts_with('-');
        const std::string size = coefficients[i].substr(negative ? 1 : 0);
        if (size == "0")
            continue;
        if (sum.empty())
            sum = negative ? "-" : "";
        else
            sum += negative ? " - " : " + ";
        const std::string factor = unit(i);
        sum += factor.empty() ? size : size == "1" ? factor : fmt::format("{}*{}", size, factor);
    }
    return sum.empty() ? "0" : sum;
}

std::string polynomial(const std::vector<std::string>& coefficients) {
    return sum_of(coefficients, [](std::size_t power) {
        return power == 0 ? "" : power == 1 ? "x" : fmt::format("x^{}", power);
    });
}

} // namespace

void print_text_recurrence(const recurrence_answer& given) {
    const auto earlier_term = [](std::size_t i) { return fmt::format("a(k-{})", i + 1); };
    emit("a(k) = {} for k >= {}\n", sum_of(given.coefficients, earlier_term), given.holds_from);
    emit("order: {}\n", given.coefficients.size());
    if (!given.coefficients.empty())
        emit("coefficients: {}\n", joined(given.coefficients, ", "));
    emit("generating function: ({}) / ({})\n", polynomial(given.numerator), polynomial(given.denominator));
    if (!given.growth_rate.empty())
        emit("growth rate: {}\n", given.growth_rate);
}

} // namespace cli
