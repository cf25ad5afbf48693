#include "input/read_request.hpp"

#include "input/option_list.hpp"
#include "system/memory.hpp"

#include <algorithm>
#include <utility>

namespace cli {
namespace {

void check_rivals(const given_options& given) {
    for (const auto& rivals : rival_options) {
        std::vector<std::string_view> present{rivals.begin(), rivals.end()};
        std::erase_if(present, [&](std::string_view name) { return !given.has(name); });
        if (present.size() > 1)
            reject("{} conflicts with {}; give only one of them", present[0], present[1]);
    }
}

void read_limits(const given_options& given, request& asked) {
    constexpr std::int64_t most_threads = 1024;
    const kw::options usual;
    asked.max_memory =
        given.read("--max-memory", parse_bytes).value_or(std::min(usual.max_memory, memory_cap()));
    asked.max_operations =
        given.read("--max-operations", [](std::string_view value) { return parse_positive(value); })
            .value_or(usual.max_operations);
    asked.threads = static_cast<unsigned>(given.integer("--threads", 1, most_threads).value_or(0));
}

/// Reads a walk or a chain, and refuses the options of the other.
void read_subject(const given_options& given, request& asked) {
    const bool is_chain = given.has("--edges") || given.has("--matrix");
    for (const option_spec& spec : option_list) {
        const bool suits_both = spec.name == "--goal" || spec.name == "--pit" || spec.name == "--rescale";
        if (given.has(spec.name) && spec.group == (is_chain ? "Walk" : "Chain") && !suits_both)
            reject("{} means nothing {}", spec.name,
                   is_chain ? "for a chain; it goes with a board" : "without --edges or --matrix");
    }
    if (given.has("--encoding") && !is_chain && !given.has("--map") && !given.has("--config"))
        reject("--encoding means nothing without a file to read");
    if (is_chain)
        read_chain(asked);
    else
        read_walk(asked);
}

void add_places(place_set& places, std::string_view text, const request& asked) {
    if (asked.chain) {
        std::vector<kw::square> squares;
        for (const state_number state : states_named(*asked.chain, text))
            squares.push_back(square_of(state));
        return places.add(squares, std::string{text});
    }
    const kw::board& board = asked.walk->board();
    const region range = parse_squares(text, board);
    if (!board.contains(range.origin) && board.is_bounded())
        reject("{} is off the board, which is {} x {}", name_of(range), board.rows(), board.columns());
    places.add(range, name_of(range));
}

/// WHERE or WHERE=WEIGHT. A state's own name may have a = in it.
place_values::entry parse_start(std::string_view text, const request& asked) {
    const bool is_a_name = asked.chain && (asked.chain->states.find(trimmed(text)) ||
                                           asked.chain->labels.contains(trimmed(text)));
    const std::size_t sign = is_a_name ? std::string_view::npos : text.rfind('=');
    place_values::entry start{{}, sign == std::string_view::npos ? 1 : parse_weight(text.substr(sign + 1))};
    add_places(start.where, text.substr(0, sign), asked);
    if (!start.where.any_of([&](kw::square square) { return asked.cell_at(square) != kw::cell::wall; }))
        reject("{}", asked.chain ? "no state has this label" : "a piece cannot start on a wall");
    return start;
}

/// The start that the first form, a map's S or the label init gives.
std::optional<kw::square> implied_start(const given_options& given, const request& asked) {
    if (asked.chain) {
        const auto init = asked.chain->labels.find("init");
        const bool has_one = init != asked.chain->labels.end() && init->second.size() == 1;
        return has_one ? std::optional{square_of(init->second.front())} : std::nullopt;
    }
    const kw::board& board = asked.walk->board();
    if (!given.has("ROW"))
        return board.marked_start();
    return kw::square{*given.integer("ROW", 0, board.rows() - 1),
                      *given.integer("COLUMN", 0, board.columns() - 1)};
}

void read_starts(const given_options& given, request& asked) {
    if (const auto square = given.has("--start") ? std::nullopt : implied_start(given, asked)) {
        place_values::entry start{{}, 1};
        start.where.add(region{*square}, "");
        asked.starts.add(std::move(start));
    }
    bool has_all = false;
    given.for_each("--start", [&](std::string_view text) {
        if (normalised(text) == "all" && !(asked.chain && asked.chain->states.find(text)))
            has_all = true;
        else
            asked.starts.add(parse_start(text, asked));
        if (has_all && !asked.starts.empty())
            reject("all gives an answer for each start, and goes with no other --start");
    });
    double squares = 0;
    for (const auto& [where, weight] : asked.starts.entries()) {
        for (const region& range : where.ranges())
            squares += range.area();
        asked.is_start_random = asked.is_start_random || asked.start || !where.single() || weight != 1;
        asked.start = where.ranges().empty() ? *where.squares().begin() : where.ranges().front().origin;
    }
    require_room(squares, asked.max_memory, "the squares of --start");
}

place_values read_rewards(const given_options& given, std::string_view option, const request& asked) {
    place_values rewards;
    given.for_each(option, [&](std::string_view text) {
        const std::size_t sign = text.rfind('=');
        if (sign == std::string_view::npos)
            reject("a reward is WHERE=VALUE, like 0,3=5 or rain=-1/2");
        place_values::entry added{{}, parse_fraction(text.substr(sign + 1))};
        add_places(added.where, text.substr(0, sign), asked);
        rewards.add(std::move(added));
    });
    return rewards;
}

std::optional<mpq_class> read_chance(const given_options& given, std::string_view option) {
    return given.read(option, [&](std::string_view text) {
        mpq_class chance = parse_fraction(text);
        if (chance < 0 || chance > 1)
            reject("a {} is a chance from 0 to 1, like 0.95 or 95%", option.substr(2));
        return chance;
    });
}

std::optional<move_counts> read_moves(const given_options& given, const question& asked) {
    const auto moves = given.read(given.has("K") ? "K" : "--moves", parse_moves);
    if (!moves && asked.moves == takes_moves::always)
        reject("{} needs --moves: one count, like 30, or a series, like 0..30", asked.name);
    return moves;
}

} // namespace

request read_request(const given_options& given) {
    check_rivals(given);
    request asked;
    asked.given = given;
    asked.question = given.question;
    read_limits(given, asked);
    read_output(asked);
    asked.moves = read_moves(given, asked.question);
    asked.level = read_chance(given, "--level");
    if (asked.question.verb == verb::quantile && !asked.level)
        reject("quantile needs --level: a chance, like 0.95");
    asked.discount = read_chance(given, "--discount");
    if (given.has("--maximize") || given.has("--minimize"))
        asked.aim = given.has("--maximize") ? aim::maximize : aim::minimize;
    asked.leaving = given.has("--leaving");
    asked.cumulative = given.has("--cumulative");
    asked.variance = given.has("--variance");
    asked.given_goal =
        given.keyword("--given", std::array{named<bool>{"goal", true}}, "condition").has_value();
    read_subject(given, asked);
    read_starts(given, asked);
    if (given.has("--at"))
        asked.at.emplace();
    given.for_each("--at", [&](std::string_view text) { add_places(*asked.at, text, asked); });
    asked.rewards = read_rewards(given, "--reward", asked);
    asked.arrival_rewards = read_rewards(given, "--arrival-reward", asked);
    // A graph has an answer on each state, so in place of one number it shows every start's.
    if (asked.output.format == output_format::dot && !asked.is_grid()) {
        asked.start.reset();
        asked.is_start_random = false;
    }
    check_request(asked);
    return asked;
}

} // namespace cli
