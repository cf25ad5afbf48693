// Answers for a person to read. A grid has a file of its own.
#include "output/caption.hpp"
#include "output/formats.hpp"
#include "system/streams.hpp"

#include <algorithm>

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

/// A line for each state of a chain.
void print_text_list(const request& asked, const answer& given, std::size_t layer) {
    // One long name does not push every value away.
    constexpr std::size_t widest_column = 40;
    const name_table& states = asked.chain->states;
    std::size_t width = 0;
    for (state_number state = 0; state < states.size(); ++state)
        width = std::max(width, std::min(length_of(states[state]), widest_column));
    for (state_number state = 0; state < states.size(); ++state) {
        if (!asked.lists(square_of(state)))
            continue;
        const std::string roles = roles_of(asked, square_of(state));
        const value found = given.at(layer, square_of(state));
        const std::string action = printable(action_of(asked, found));
        emit("{:<{}}  {}{}{}\n", printable(states[state]), width, found.reading(),
             action.empty() ? "" : "  -> " + action, roles.empty() ? "" : "  (" + roles + ')');
    }
}

} // namespace

void print_text(const request& asked, const answer& given) {
    for (std::size_t layer = 0; layer < given.layers; ++layer) {
        if (asked.is_grid() && asked.is_series())
            emit("{}{}:\n", layer == 0 ? "" : "\n", moves_in_words(asked.moves_at(layer)));
        if (asked.is_list())
            print_text_list(asked, given, layer);
        else if (asked.is_grid())
            print_text_grid(asked, given, layer);
        else if (asked.is_series())
            emit("{} {}\n", asked.moves_at(layer), given.at(layer, *asked.start).reading());
        else
            emit("{}\n", given.at(layer, *asked.start).reading());
    }
}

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
