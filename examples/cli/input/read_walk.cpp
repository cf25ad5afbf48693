// The options for the board, the piece and the edge rule.
#include "for_library.hpp"
#include "input/read_request.hpp"

#include <utility>

namespace cli {
namespace {

constexpr auto edge_rules = std::to_array<named<kw::edge>>(
    {{"fall", kw::edge::fall}, {"stay", kw::edge::stay}, {"legal", kw::edge::legal}});

constexpr auto wrappings = std::to_array<named<kw::wrap>>(
    {{"rows", kw::wrap::rows}, {"columns", kw::wrap::columns}, {"both", kw::wrap::both}});

constexpr auto link_rules =
    std::to_array<named<kw::links>>({{"once", kw::links::once}, {"follow", kw::links::follow}});

kw::board read_bare_board(const given_options& given, description& described, std::uint64_t max_memory) {
    constexpr std::int64_t chessboard = 8;
    if (const auto path = given.verbatim("--map")) {
        map_legend legend;
        given.for_each("--legend", [&](std::string_view entry) { legend.add(entry); });
        const text_file file = read_file(*path, {.noun = "map", .memory_per_byte = memory_per_place},
                                         max_memory, given.encoding());
        described.map = parse_map(file.text, file.name, legend);
        return kw::board::from_map(joined(described.map->rows, "\n"));
    }
    if (given.has("--legend"))
        reject("--legend means nothing without --map");
    return given.read("--board", parse_board).value_or(kw::board{given.integer("N", 1).value_or(chessboard)});
}

kw::board read_board(const given_options& given, description& described, std::uint64_t max_memory) {
    kw::board board = read_bare_board(given, described, max_memory);
    double in_ranges = 0;
    const auto for_each_square = [&](const region& range, const auto& visit) {
        in_ranges += range.is_single() ? 0 : range.area();
        require_room(in_ranges, max_memory, "the squares that ranges mark");
        range.for_each_square(visit);
    };
    const auto mark_all = [&](std::string_view option, kw::board& (kw::board::*mark)(kw::square)) {
        std::vector<kw::square> marked;
        given.for_each(option, [&](std::string_view value) {
            for_each_square(parse_squares(value, board), [&](kw::square square) {
                (board.*mark)(square);
                marked.push_back(square);
            });
        });
        return marked;
    };
    described.walls = mark_all("--wall", &kw::board::add_wall);
    described.pits = mark_all("--pit", &kw::board::add_pit);
    described.goals = mark_all("--goal", &kw::board::add_goal);
    given.for_each("--link", [&](std::string_view value) {
        const link_range links = parse_link(value, board);
        for_each_square(links.from, [&](kw::square from) {
            board.add_link(from, links.to);
            described.links.push_back({from, links.to});
        });
    });
    if (const auto rule = given.keyword("--links", link_rules, "rule for links")) {
        if (described.links.empty())
            reject("--links means nothing without --link");
        board.set_links(rule->value);
        described.link_rule = rule->name;
    }
    if (const auto wrap = given.keyword("--wrap", wrappings, "wrapping")) {
        board.set_wrap(wrap->value);
        described.wrap = wrap->name;
    }
    return board;
}

/// What the weights are divided by to be taken in proportion: their total if all are below 1, or else 1.
mpq_class scale_of(const std::vector<weighted_leap>& leaps) {
    mpq_class total;
    for (const weighted_leap& leap : leaps) {
        if (leap.weight >= 1)
            return 1;
        total += leap.weight;
    }
    return total;
}

kw::piece read_piece(const given_options& given, description& described) {
    given.for_each("--leap", [&](std::string_view value) { described.leaps.push_back(parse_leap(value)); });
    if (described.leaps.empty()) {
        if (given.has("--rescale"))
            reject("--rescale means nothing without --leap, --edges or --matrix");
        described.piece = normalised(given.verbatim("--piece").value_or("knight"));
        return given.read("--piece", parse_piece).value_or(kw::knight());
    }
    const mpq_class scale = given.has("--rescale") ? scale_of(described.leaps) : 1;
    std::vector<kw::long_weight_leap> leaps;
    for (const auto& [rows, columns, weight] : described.leaps)
        leaps.push_back({rows, columns, for_library(weight / scale)});
    const kw::piece piece{std::span<const kw::long_weight_leap>{leaps}};
    // Chances are checked by a walk, and on a bare square nothing else can be wrong.
    return with_advice("add --leap 0,0:CHANCE for staying put, or --rescale to take them in proportion",
                       [&] { return kw::walk{kw::board{1}, piece}.piece(); });
}

} // namespace

void read_walk(request& asked) {
    const auto edge = asked.given.keyword("--edge", edge_rules, "edge rule").value_or(edge_rules.front());
    asked.described.edge = edge.name;
    kw::piece piece = read_piece(asked.given, asked.described);
    kw::board board = read_board(asked.given, asked.described, asked.max_memory);
    asked.walk = with_advice("say whether a piece goes on, with --links follow, or stays, with --links once",
                             [&] { return kw::walk{std::move(board), std::move(piece), edge.value}; });
}

} // namespace cli
