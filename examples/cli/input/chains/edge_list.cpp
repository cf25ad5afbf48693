// A chain as one `from to [weight]` a line.
#include "input/chains/edge_columns.hpp"
#include "input/chains/readers.hpp"

#include <tuple>

namespace cli {
namespace {

/// Drops the empty rows, and the columns on the left that are empty in every row.
void drop_margins(std::vector<sheet_row>& rows) {
    std::erase_if(rows, std::mem_fn(&sheet_row::is_empty));
    std::size_t margin = SIZE_MAX;
    for (const sheet_row& row : rows) {
        std::size_t empty = 0;
        while (empty < margin && row[empty].empty())
            ++empty;
        margin = empty;
    }
    for (sheet_row& row : rows)
        row = row.columns(margin, row.size());
}

/// The value of a key in one of Python's dictionaries, or nothing. NumPy wraps it, as in np.float64(0.5).
std::string_view attribute_in(std::string_view dictionary, std::string_view key) {
    const auto parts = split<char>(dictionary, fmt::format("'{}':", key));
    const std::string_view value = parts.size() == 2 ? parts[1].substr(0, parts[1].find_first_of(",})")) : "";
    return trimmed(value.substr(value.find('(') + 1));
}

std::string_view weight_in(const sheet_row& row, const edge_columns& columns) {
    const std::string_view cell = row[*columns.weight];
    if (!is_dictionary(cell))
        return cell;
    return attribute_in(cell, columns.attribute.empty() ? "weight" : columns.attribute);
}

/// Whether the edges have weights: a column is named for them, or else some edge has one. If none has, no
/// other attribute may stand where they would.
bool has_weights(std::span<const sheet_row> rows, const edge_columns& columns) {
    const auto has_one = [&](const sheet_row& row) { return !weight_in(row, columns).empty(); };
    if (!columns.is_usual_order || std::ranges::any_of(rows, has_one))
        return columns.weight.has_value();
    for (const sheet_row& row : rows)
        if (row[*columns.weight].starts_with("{'"))
            row.line().fail("no edge has the attribute 'weight'; name the one that is the weight with "
                            "--columns 1,2,NAME, or add --columns 1,2 if there is none");
    return false;
}

void check_row(const sheet_row& row, const edge_columns& columns, char separator) {
    if (!row.columns(columns.count, row.size()).is_empty())
        row.line().fail("this line has more than {} cells; put a cell with {} in quotes, or choose among the "
                        "columns with --columns",
                        columns.count, separator == blank_separator ? "spaces" : "the separator");
    if (row[columns.from].empty() || row[columns.to].empty())
        row.line().fail("a state is missing; an edge is: from to, or: from to weight");
    if (columns.action && row[*columns.action].empty())
        row.line().fail("the action is missing");
    if (columns.weight && weight_in(row, columns).empty())
        row.line().fail(
            "the weight is missing; write it, or add --columns {},{} to give each edge the weight 1",
            columns.from + 1, columns.to + 1);
}

/// If all states are whole numbers, it gives them to the builder in rising order, and returns true.
bool add_numbered_states(std::span<const sheet_row> rows, const edge_columns& columns,
                         chain_builder& builder) {
    name_table names;
    std::vector<std::tuple<std::uint64_t, std::uint32_t, const sheet_row*>>
        found; // With a name and its first row.
    for (const sheet_row& row : rows) {
        for (const std::string_view name : {row[columns.from], row[columns.to]}) {
            if (names.add(name) != found.size())
                continue;
            const auto number = state_number_in(name);
            if (!number)
                return false;
            found.emplace_back(*number, names.size() - 1, &row);
        }
    }
    std::ranges::sort(found);
    for (const auto& [number, name, row] : found)
        builder.state_named(plain_name(names[name]), row->line());
    return true;
}

/// Among names that are numbers, NA and the like stand for a state that is not known.
void check_none_is_missing(std::span<const sheet_row> rows, const edge_columns& columns) {
    const auto has_word = [&](const sheet_row& row) {
        return is_word(row[columns.from]) || is_word(row[columns.to]);
    };
    if (std::ranges::any_of(rows, has_word))
        return;
    for (const sheet_row& row : rows)
        for (const std::string_view name : {row[columns.from], row[columns.to]})
            if (is_missing_value(name))
                row.line().fail(
                    "{} stands where the number of a state should; remove the line, or rename the state",
                    cited(name));
}

} // namespace

weights_are read_edge_list(sheet& cells, chain_builder& builder) {
    drop_margins(cells.rows);
    const file_line top = cells.rows.front().line();
    edge_columns columns = take_header(cells, builder.options());
    if (columns.has_unread_actions)
        builder.note_unread_actions();
    if (!has_weights(cells.rows, columns))
        columns.weight.reset();
    for (const sheet_row& row : cells.rows)
        check_row(row, columns, cells.separator);
    std::vector<std::size_t> rewards = builder.choose_rewards(columns.reward_names, top);
    for (std::size_t& chosen : rewards)
        chosen = columns.rewards[chosen];

    const bool are_numbered = add_numbered_states(cells.rows, columns, builder);
    if (!are_numbered)
        check_none_is_missing(cells.rows, columns);
    // In a loop of their own, the cache misses of these look-ups overlap.
    std::vector<state_number> ends;
    for (const sheet_row& row : cells.rows)
        for (const std::string_view name : {row[columns.from], row[columns.to]})
            ends.push_back(builder.state_named(are_numbered ? plain_name(name) : name, row.line()));
    for (auto end = ends.begin(); const sheet_row& row : cells.rows) {
        builder.add_edge(
            {.from = *end++,
             .to = *end++,
             .weight = columns.weight ? weight_in(row, columns) : "1",
             .reward = rewards.empty() ? 0 : builder.add_reward(row.cells(), rewards, row.line()),
             .is_undirected = columns.type && normalised(row[*columns.type]) == "undirected",
             .action = columns.action ? row[*columns.action] : ""},
            row.line());
    }
    return columns.weight && columns.has_chances ? weights_are::chances : weights_are::counts_if_whole;
}

} // namespace cli
