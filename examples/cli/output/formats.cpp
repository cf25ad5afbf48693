#include "output/formats.hpp"

#include "system/streams.hpp"

namespace cli {
namespace {

// The work that exact values are worth, in operations of about a nanosecond.
constexpr std::uint64_t a_moment = 50'000'000;
constexpr std::uint64_t a_few_seconds = 5'000'000'000;

/// What the format spends on each value, as a multiple of a line of CSV.
unsigned times_printed(const request& asked) {
    // A grid and a C table go over their values twice: to measure or check them, and to write them. A picture
    // or a graph was measured at up to six lines for each value, and finding a state and its name at one.
    constexpr unsigned two_passes = 2, picture = 6;
    const output_format format = asked.output.format;
    const unsigned for_name = asked.is_list() ? 1 : 0;
    if (format == output_format::svg || format == output_format::dot)
        return picture + for_name;
    const bool is_text_grid = format == output_format::text && asked.is_grid() && !asked.chain;
    return (is_text_grid || format == output_format::c ? two_passes : 1) + for_name;
}

/// Six digits where they fit the terminal, else four.
int digits_for_grid(const kw::board& board) {
    constexpr std::size_t cell_width = 13;
    const auto width = output_screen().width;
    const bool fits = !width || (board.is_bounded() && std::cmp_less(board.columns(), *width / cell_width));
    return fits ? 6 : 4;
}

number_policy policy_for_text(const request& asked) {
    constexpr std::size_t line = 80;
    constexpr std::size_t beside = std::string_view{" = 0.00019052566298333648"}.size();
    const bool counts = asked.question.measure == measure::count;
    if (asked.is_grid() && !asked.chain)
        return {.exact_operations = a_moment,
                .longest_exact = counts ? 24U : 9U,
                .digits = digits_for_grid(asked.walk->board())};
    // A series of counts is a b-file, whose terms are given in full.
    if (counts && asked.is_series())
        return {.exact_operations = a_few_seconds, .decimal_beside_exact = false};
    return {.exact_operations = a_moment, .longest_exact = counts ? line : line - beside};
}

number_policy policy_for_format(const request& asked) {
    constexpr std::size_t longest_tooltip = 1000;
    if (asked.output.format == output_format::text)
        return policy_for_text(asked);
    if (asked.output.format == output_format::svg)
        return {.exact_operations = a_moment, .longest_exact = longest_tooltip};
    if (asked.output.format == output_format::dot)
        return {.exact_operations = a_moment, .longest_exact = 12, .digits = 6};
    return {.exact_operations = a_few_seconds, .decimal_beside_exact = false};
}

} // namespace

number_policy policy_for(const request& asked) {
    number_policy policy = policy_for_format(asked);
    policy.times_printed = times_printed(asked);
    return policy;
}

void print_answer(const request& asked, const answer& given) {
    const bool gave_way =
        asked.output.numbers == number_kind::automatic && given.numbers == number_kind::decimal;
    if (gave_way && !policy_for(asked).decimal_beside_exact)
        note("exact values would be costly, so these are decimals; --exact insists");
    switch (asked.output.format) {
    case output_format::text:
        return print_text(asked, given);
    case output_format::csv:
        return print_csv(asked, given);
    case output_format::json:
        return print_json(asked, given);
    case output_format::svg:
        if (asked.is_list())
            return print_bar_chart(asked, given);
        return asked.is_grid() ? print_heat_map(asked, given) : print_line_chart(asked, given);
    case output_format::c:
        return print_c_header(asked, given);
    case output_format::dot:
        return print_dot(asked, given);
    }
}

void print_recurrence(const request& asked, const recurrence_answer& given) {
    if (asked.output.format == output_format::json)
        print_json_recurrence(asked, given);
    else
        print_text_recurrence(given);
}

} // namespace cli
