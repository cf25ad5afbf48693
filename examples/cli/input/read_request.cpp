#include "input/read_request.hpp"

#include "errors.hpp"
#include "strings.hpp"
#include "system/memory.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

namespace cli {
namespace {

constexpr auto edge_rules = std::to_array<named<kw::edge>>(
    {{"fall", kw::edge::fall}, {"stay", kw::edge::stay}, {"legal", kw::edge::legal}});

constexpr auto wrappings = std::to_array<named<kw::wrap>>(
    {{"rows", kw::wrap::rows}, {"columns", kw::wrap::columns}, {"both", kw::wrap::both}});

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

/// The options of a command line. An error in reading one names the option and its value.
class given_options {
public:
    explicit given_options(const command_line& line) : line_(&line) {}

    [[nodiscard]] bool has(std::string_view name) const { return line_->options.contains(name); }

    template <class Parse>
    auto read_all(std::string_view name, Parse parse) const {
        std::vector<std::invoke_result_t<Parse, std::string_view>> values;
        if (!has(name))
            return values;
        for (const std::string& value : line_->options.find(name)->second) {
            try {
                values.push_back(parse(value));
            } catch (const std::invalid_argument& error) {
                reject("{} {}: {}", name, cited(value), error.what());
            }
        }
        return values;
    }

    template <class Parse>
    auto read(std::string_view name, Parse parse) const {
        auto values = read_all(name, parse);
        return values.empty() ? std::nullopt : std::optional{std::move(values.front())};
    }

    [[nodiscard]] std::optional<std::string> verbatim(std::string_view name) const {
        return read(name, [](std::string_view value) { return std::string{value}; });
    }

    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t least,
                                                      std::int64_t most = INT64_MAX) const {
        return read(name, [=](std::string_view value) { return parse_integer(value, least, most); });
    }

    [[nodiscard]] std::optional<kw::square> square(std::string_view name, const kw::board& board) const {
        return read(name, [&](std::string_view value) { return parse_square(value, board); });
    }

    template <class Choices>
    auto choice(std::string_view name, const Choices& choices, std::string_view kind) const {
        return read(name, [&](std::string_view value) { return parse_choice(value, choices, kind); });
    }

    void allow_one_of(std::initializer_list<std::string_view> names) const {
        std::vector<std::string_view> present{names};
        std::erase_if(present, [this](std::string_view name) { return !has(name); });
        if (present.size() > 1)
            reject("{} conflicts with {}; give only one of them", present[0], present[1]);
    }

private:
    const command_line* line_;
};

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
    given.allow_one_of({"--exact", "--digits", "--mod"});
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

kw::board read_bare_board(const given_options& given, description& described, std::uint64_t max_memory) {
    constexpr std::int64_t chessboard = 8;
    given.allow_one_of({"--board", "--map"});
    if (const auto path = given.verbatim("--map")) {
        described.map = load_map(*path, max_memory);
        return kw::board::from_map(fmt::to_string(fmt::join(described.map->rows, "\n")));
    }
    return given.read("--board", parse_board).value_or(kw::board{given.integer("N", 1).value_or(chessboard)});
}

kw::board read_board(const given_options& given, description& described, std::uint64_t max_memory) {
    kw::board board = read_bare_board(given, described, max_memory);
    const auto mark_all = [&](std::string_view option, auto mark) {
        return given.read_all(option, [&](std::string_view value) {
            const kw::square square = parse_square(value, board);
            mark(square);
            return square;
        });
    };
    described.walls = mark_all("--wall", [&](kw::square square) { board.add_wall(square); });
    described.pits = mark_all("--pit", [&](kw::square square) { board.add_pit(square); });
    described.goals = mark_all("--goal", [&](kw::square square) { board.add_goal(square); });
    described.links = given.read_all("--link", [&](std::string_view value) {
        const board_link link = parse_link(value, board);
        board.add_link(link.from, link.to);
        return link;
    });
    if (const auto wrap = given.choice("--wrap", wrappings, "wrapping")) {
        board.set_wrap(wrap->value);
        described.wrap = wrap->name;
    }
    return board;
}

kw::piece read_piece(const given_options& given, description& described) {
    given.allow_one_of({"--piece", "--leap"});
    described.leaps = given.read_all("--leap", parse_leap);
    if (described.leaps.empty()) {
        described.piece = normalised(given.verbatim("--piece").value_or("knight"));
        return given.read("--piece", parse_piece).value_or(kw::knight());
    }
    std::vector<kw::leap> leaps;
    for (const auto& [rows, columns, weight] : described.leaps)
        leaps.push_back({rows, columns, {weight.numerator, weight.denominator}});
    return kw::piece{std::span<const kw::leap>{leaps}};
}

kw::walk read_walk(const given_options& given, description& described, std::uint64_t max_memory) {
    const auto edge = given.choice("--edge", edge_rules, "edge rule").value_or(edge_rules.front());
    described.edge = edge.name;
    kw::piece piece = read_piece(given, described);
    return {read_board(given, described, max_memory), std::move(piece), edge.value};
}

std::optional<kw::square> read_start(const given_options& given, const kw::board& board) {
    if (given.has("ROW"))
        return kw::square{*given.integer("ROW", 0, board.rows() - 1),
                          *given.integer("COLUMN", 0, board.columns() - 1)};
    if (!given.has("--start"))
        return board.marked_start();
    if (normalised(*given.verbatim("--start")) == "all")
        return std::nullopt;
    return given.square("--start", board);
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
    given.allow_one_of({"--at", "--leaving"});
    const limits allowed = read_limits(given);
    const output_choices output = read_output(given, line.question);
    const auto moves = read_moves(given, line.question);
    description described;
    kw::walk walk = read_walk(given, described, allowed.memory);
    const auto start = read_start(given, walk.board());
    const auto at = given.square("--at", walk.board());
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
