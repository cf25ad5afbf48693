// The options for a chain, and the names of its states.
#include "input/chains/chain_file.hpp"
#include "input/chains/lines.hpp"
#include "input/read_request.hpp"

namespace cli {
namespace {

[[noreturn]] void reject_unknown_state(const chain& source, std::string_view text) {
    constexpr std::size_t most_listed = 6;
    std::vector<std::string_view> names;
    for (const auto& [label, states] : source.labels)
        names.emplace_back(label);
    for (state_number state = 0; state < source.states.size(); ++state)
        names.push_back(source.states[state]);
    const std::string problem = fmt::format("{} has no such state{}", printable(source.file),
                                            source.labels.empty() ? "" : " or label");
    if (const auto meant = is_digits(text) ? std::nullopt : nearest(text, names))
        reject("{}; did you mean {}?", problem, cited(*meant));
    std::vector<std::string> listed;
    for (std::size_t i = 0; i < names.size(); ++i)
        if (i < most_listed || i + 1 == names.size())
            listed.push_back((i > most_listed ? "so on to " : "") + cited(names[i]));
    const bool lacks_labels = source.labels.empty() && source.file.ends_with(".tra");
    reject("{}; it has {}{}", problem, all_of(listed),
           lacks_labels ? ", and no labels in a .lab beside it or in --labels" : "");
}

struct number_range {
    std::uint64_t first;
    std::uint64_t last;
};

std::optional<number_range> range_in(std::string_view text) {
    const auto ends = split<char>(trimmed(text), "..");
    if (ends.size() != 2 || !is_digits(ends.front()) || !is_digits(ends.back()))
        return std::nullopt;
    return number_range{*whole_number(ends.front()), *whole_number(ends.back())};
}

/// A short range or label may stand for every state, so they are all counted before any is listed.
void check_places_fit(const given_options& given, const chain& source, std::uint64_t max_memory) {
    std::uint64_t count = 0;
    for (const auto* const option : {"--start", "--goal", "--pit", "--at", "--reward", "--arrival-reward"}) {
        given.for_each(option, [&](std::string_view value) {
            const std::string_view where = trimmed(value.substr(0, value.rfind('=')));
            if (const auto label = source.labels.find(where); label != source.labels.end())
                count += label->second.size();
            else if (const auto range = range_in(where); range && range->first < range->last)
                count += std::min<std::uint64_t>(range->last - range->first, source.states.size());
        });
    }
    require_room(static_cast<double>(count), max_memory, "the states that ranges and labels name");
}

std::vector<std::string> parse_columns(std::string_view text) {
    std::vector<std::string> columns;
    for (const std::string_view column : split<char>(text, ","))
        columns.emplace_back(trimmed(column));
    const auto is_no_column = [](const std::string& column) {
        return column.empty() || whole_number(column) == 0U;
    };
    if (columns.size() < 2 || columns.size() > 3 || std::ranges::any_of(columns, is_no_column))
        reject("write FROM,TO or FROM,TO,WEIGHT, each a heading or a number from 1");
    return columns;
}

chain_options read_chain_options(const given_options& given, std::uint64_t max_memory) {
    constexpr std::array sides{named<matrix_side>{"rows", matrix_side::rows},
                               named<matrix_side>{"columns", matrix_side::columns}};
    const bool is_matrix = given.has("--matrix");
    if (given.has(is_matrix ? "--columns" : "--names"))
        reject("{}", is_matrix ? "--columns goes with --edges" : "--names goes with --matrix");
    const auto side = given.keyword("--names", sides, "side");
    return {.layout = is_matrix ? chain_layout::matrix : chain_layout::edges,
            .columns = given.read("--columns", parse_columns).value_or(std::vector<std::string>{}),
            .names = side ? std::optional{side->value} : std::nullopt,
            .undirected = given.has("--undirected"),
            .transpose = given.has("--transpose"),
            .rescale = given.has("--rescale"),
            .labels = given.verbatim("--labels"),
            .rewards = given.texts("--rewards"),
            .needs_rewards = given.question.verb == verb::total && !given.has("--reward") &&
                             !given.has("--rewards") && !given.has("--arrival-reward"),
            .wants_choices = given.has("--maximize") || given.has("--minimize"),
            .max_memory = max_memory,
            .encoding = given.encoding()};
}

} // namespace

std::vector<state_number> states_named(const chain& source, std::string_view text) {
    for (const std::string_view name : {text, trimmed(text)}) {
        if (const auto state = source.states.find(name))
            return {*state};
        if (const auto label = source.labels.find(name); label != source.labels.end())
            return label->second;
    }
    if (const auto number = state_number_in(trimmed(text)); number && !is_digits(trimmed(text)))
        return states_named(source, std::to_string(*number));
    const auto range = range_in(text);
    if (!range)
        reject_unknown_state(source, trimmed(text));
    if (range->first > range->last)
        reject("a range runs upwards; write {}..{}", range->last, range->first);
    std::vector<state_number> states;
    for (std::uint64_t offset = 0; offset <= range->last - range->first; ++offset) {
        const auto state = source.states.find(std::to_string(range->first + offset));
        if (!state)
            reject("{} has no state {}", printable(source.file), range->first + offset);
        states.push_back(*state);
    }
    return states;
}

void read_chain(request& asked) {
    const given_options& given = asked.given;
    const chain& source =
        asked.chain.emplace(load_chain(*given.verbatim(given.has("--matrix") ? "--matrix" : "--edges"),
                                       read_chain_options(given, asked.max_memory)));
    check_places_fit(given, source, asked.max_memory);
    std::vector<kw::cell>& cells = asked.state_cells;
    cells.resize(source.states.size(), kw::cell::open);
    for (const kw::cell kind : {kw::cell::pit, kw::cell::goal}) {
        given.for_each(kind == kw::cell::pit ? "--pit" : "--goal", [&](std::string_view value) {
            for (const state_number state : states_named(source, value)) {
                if (cells[state] != kw::cell::open && cells[state] != kind)
                    reject("the state {} cannot be both a pit and a goal", cited(source.states[state]));
                cells[state] = kind;
            }
        });
    }
    if (given.has("--absorbing"))
        for (state_number state = 0; state < cells.size(); ++state)
            if (cells[state] == kw::cell::open && source.is_absorbing(state))
                cells[state] = kw::cell::goal;
}

} // namespace cli
