#include "input/read_request.hpp"

#include "errors.hpp"
#include "input/given_options.hpp"
#include "input/option_list.hpp"
#include "input/read_walk.hpp"
#include "strings.hpp"
#include "system/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace cli {
namespace {

constexpr auto formats = std::to_array<named<output_format>>({{"text", output_format::text},
                                                              {"csv", output_format::csv},
                                                              {"json", output_format::json},
                                                              {"svg", output_format::svg},
                                                              {"c", output_format::c}});

constexpr auto element_types = std::to_array<element_type>({
    {"float", "float", number_kind::float32},
    {"double", "double", number_kind::float64},
    {"fixed8", "uint8_t", number_kind::fixed8, UINT8_MAX},
    {"fixed16", "uint16_t", number_kind::fixed16, UINT16_MAX},
    {"fixed32", "uint32_t", number_kind::fixed32, UINT32_MAX},
    {"fixed64", "uint64_t", number_kind::fixed64, UINT64_MAX},
    {"uint8", "uint8_t", number_kind::integer, UINT8_MAX},
    {"uint16", "uint16_t", number_kind::integer, UINT16_MAX},
    {"uint32", "uint32_t", number_kind::integer, UINT32_MAX},
    {"uint64", "uint64_t", number_kind::integer, UINT64_MAX},
    {"int8", "int8_t", number_kind::integer, INT8_MAX},
    {"int16", "int16_t", number_kind::integer, INT16_MAX},
    {"int32", "int32_t", number_kind::integer, INT32_MAX},
    {"int64", "int64_t", number_kind::integer, INT64_MAX},
});

void check_rivals(const given_options& given) {
    for (const auto& rivals : rival_options) {
        std::vector<std::string_view> present{rivals.begin(), rivals.end()};
        std::erase_if(present, [&](std::string_view name) { return !given.has(name); });
        if (present.size() > 1)
            reject("{} conflicts with {}; give only one of them", present[0], present[1]);
    }
}

limits read_limits(const given_options& given) {
    constexpr std::int64_t most_threads = 1024;
    limits result;
    result.memory = given.read("--max-memory", parse_bytes).value_or(std::min(result.memory, memory_cap()));
    result.operations =
        given.read("--max-operations", [](std::string_view value) { return parse_positive(value); })
            .value_or(result.operations);
    result.threads = static_cast<unsigned>(given.integer("--threads", 1, most_threads).value_or(0));
    return result;
}

element_type parse_element_type(std::string_view name, const question& asked) {
    if (name.ends_with("_t"))
        name.remove_suffix(2);
    const element_type type = parse_choice(name, element_types, "type");
    if (type.kind == number_kind::integer && asked.measure != measure::count)
        reject("only paths are whole numbers; choose float or double{}",
               asked.measure == measure::chance ? ", or fixed8, fixed16, fixed32 or fixed64" : "");
    if (type.name.starts_with("fixed") && asked.measure != measure::chance)
        reject("fixed point holds only chances, and {} gives none", asked.name);
    return type;
}

output_choices read_output(const given_options& given, const question& asked) {
    constexpr std::uint64_t largest_modulus = std::uint64_t{1} << 63U;
    const auto format = given.choice("--format", formats, "format").value_or(formats.front());
    for (const auto& [option, needed] : {std::pair{"--title", "svg"}, {"--name", "c"}, {"--type", "c"}})
        if (given.has(option) && format.name != needed)
            reject("{} means nothing without --format {}", option, needed);

    output_choices output;
    output.format = format.value;
    output.title = given.verbatim("--title").value_or("");
    if (given.has("--exact"))
        output.numbers = number_kind::exact;
    if (const auto digits = given.integer("--digits", 1, std::numeric_limits<int>::max())) {
        output.numbers = number_kind::decimal;
        output.digits = static_cast<int>(*digits);
    }
    if (const auto modulus = given.read(
            "--mod", [](std::string_view value) { return parse_positive(value, largest_modulus); })) {
        output.numbers = number_kind::residue;
        output.modulus = *modulus;
    }

    if (asked.verb == verb::recurrence && format.name != "text" && format.name != "json")
        reject("--format {} means nothing for recurrence; choose text or json", format.name);
    if (output.format == output_format::svg && output.numbers == number_kind::residue)
        reject("--mod conflicts with --format svg: a residue has no size to draw");
    if (output.format == output_format::c) {
        if (output.numbers != number_kind::automatic)
            reject("--exact, --digits and --mod conflict with --format c; choose the numbers with --type");
        const auto parse_type = [&](std::string_view name) { return parse_element_type(name, asked); };
        output.element = given.read("--type", parse_type)
                             .value_or(parse_type(asked.verb == verb::paths ? "uint64" : "double"));
        output.numbers = output.element.kind;
        output.name =
            given.read("--name", parse_identifier).value_or(fmt::format("knightwalk_{}", asked.name));
    }
    return output;
}

std::optional<kw::square> read_start(const given_options& given, const kw::board& board) {
    if (given.has("ROW"))
        return kw::square{*given.integer("ROW", 0, board.rows() - 1),
                          *given.integer("COLUMN", 0, board.columns() - 1)};
    if (!given.has("--start"))
        return board.marked_start();
    if (normalised(*given.verbatim("--start")) == "all")
        return std::nullopt;
    return given.read("--start", [&](std::string_view value) { return parse_square(value, board); });
}

std::optional<move_counts> read_moves(const given_options& given, const question& asked) {
    const auto moves = given.read(given.has("K") ? "K" : "--moves", parse_moves);
    if (!moves && asked.moves == takes_moves::always)
        reject("{} needs --moves: one count, like 30, or a series, like 0..30", asked.name);
    return moves;
}

/// What is asked must have an answer of a shape that the format can hold.
void check_shape(const request& asked) {
    const std::string_view name = asked.question.name;
    if (!asked.start && !asked.walk.board().is_bounded())
        reject("the unbounded board needs one start, like --start 0,0");
    if (!asked.start && asked.question.verb == verb::recurrence)
        reject("recurrence needs one start, like --start 0,0");
    if (!asked.start && asked.question.is_per_square && !asked.at)
        reject("{} answers for one --start on every square, or for every start --at one square; give one of "
               "them",
               name);
    if (asked.output.format == output_format::svg && asked.is_grid() == asked.is_series())
        reject("--format svg draws a grid or a series, but this answer is {}",
               asked.is_grid() ? "a series of grids; ask for one count of moves or one square"
                               : "one number; ask for --start all or a series like --moves 0..30");
}

} // namespace

request read_request(const command_line& line) {
    const given_options given{line};
    check_rivals(given);
    const limits allowed = read_limits(given);
    const output_choices output = read_output(given, line.question);
    const auto moves = read_moves(given, line.question);
    description described;
    kw::walk walk = read_walk(given, described, allowed.memory);
    const auto start = read_start(given, walk.board());
    const auto at =
        given.read("--at", [&](std::string_view value) { return parse_square(value, walk.board()); });
    request asked{.arguments = line.arguments,
                  .question = line.question,
                  .walk = std::move(walk),
                  .described = std::move(described),
                  .start = start,
                  .at = at,
                  .moves = moves,
                  .leaving = given.has("--leaving"),
                  .cumulative = given.has("--cumulative"),
                  .variance = given.has("--variance"),
                  .output = output,
                  .limits = allowed};
    check_shape(asked);
    return asked;
}

} // namespace cli
