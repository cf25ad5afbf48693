// A chain as one `from to [weight]` a line, perhaps below a title and a header.
#include "errors.hpp"
#include "input/chains/chain_builder.hpp"
#include "input/chains/readers.hpp"
#include "input/chains/weights.hpp"
#include "strings.hpp"

namespace cli {
namespace {

enum class heading { other, from, to, weight, ignored, rate, choice };

/// What a column's name says that it holds. "From state" and "from_id" count as "from".
heading heading_of(std::string_view cell) {
    constexpr std::pair<heading, std::string_view> vocabulary[]{
        {heading::from, "from source src origin tail current node1 state1"},
        {heading::to, "to target dst dest destination head next node2 state2"},
        {heading::weight, "weight weights count counts probability prob chance frequency freq value"},
        {heading::ignored, "id index key label type"},
        {heading::rate, "rate rates"},
        {heading::choice, "action choice"}};
    std::string name = normalised(cell);
    for (const std::string_view suffix : {"id", "state", "node"})
        if (name.size() > suffix.size() && name.ends_with(suffix))
            name.erase(name.find_last_not_of(" _.-", name.size() - suffix.size() - 1) + 1);
    for (const auto& [kind, words] : vocabulary)
        if (std::ranges::count(split<char>(words, " "), name) != 0)
            return kind;
    return cell.empty() ? heading::ignored : heading::other;
}

/// A weight, even a damaged one, as opposed to a word.
bool is_weight_like(std::string_view cell) {
    return cell.find_first_of("0123456789.-+?") == 0 || cell == "NA" || stands_for_a_number(cell);
}

struct edge_columns {
    std::size_t from = 0;
    std::size_t to = 1;
    std::optional<std::size_t> weight = 2;
    std::size_t count = 3;
};

class edge_reader {
public:
    edge_reader(const sheet& cells, const chain_options& options)
        : cells_(cells), builder_(cells, options), is_undirected_(options.undirected), rows_(cells.rows()) {
        std::erase_if(rows_, std::mem_fn(&sheet_row::is_empty));
        drop_margin();
    }

    chain read() && {
        std::span<const sheet_row> edges = rows_;
        const bool has_header = take_header(edges);
        if (!has_header)
            take_titles(edges);
        const auto has_weight = [this](const sheet_row& row) { return !row[*columns_.weight].empty(); };
        if (columns_.weight && std::ranges::none_of(edges, has_weight))
            columns_.weight.reset();
        for (const sheet_row& row : edges)
            read_edge(row, has_header);
        if (!has_header && edges.size() > 2)
            note_doubtful_first(edges);
        builder_.sort_numbered_states();
        return std::move(builder_).finish();
    }

private:
    /// Drops columns on the left that are empty in every row.
    void drop_margin() {
        std::size_t margin = SIZE_MAX;
        for (const sheet_row& row : rows_) {
            std::size_t empty = 0;
            while (empty < margin && row[empty].empty())
                ++empty;
            margin = empty;
        }
        for (sheet_row& row : rows_)
            row = row.columns(margin, row.size());
    }

    /// Whether the first row's states occur in none of the others.
    static bool first_stands_apart(std::span<const sheet_row> rows) {
        const auto is_first = [&](std::string_view name) {
            return !name.empty() && (name == rows[0][0] || name == rows[0][1]);
        };
        return std::ranges::none_of(
            rows.subspan(1), [&](const sheet_row& row) { return is_first(row[0]) || is_first(row[1]); });
    }

    /// The first column with this heading.
    static std::optional<std::size_t> column_of(const sheet_row& header, heading kind) {
        for (std::size_t column = 0; column < header.size(); ++column)
            if (heading_of(header[column]) == kind)
                return column;
        return std::nullopt;
    }

    static bool has_number(const sheet_row& row) { return std::ranges::any_of(row.cells(), is_weight_like); }

    /// Whether the first row names the two ends of an edge. A title may have both words too, and so may an
    /// edge between two states of those names.
    static bool begins_with_header(std::span<const sheet_row> rows) {
        const sheet_row& row = rows.front();
        const bool fits_next = rows.size() == 1 || rows[1].size() + 1 >= row.filled();
        return column_of(row, heading::from) && column_of(row, heading::to) && fits_next &&
               !has_number(row) && (row.filled() > 2 || first_stands_apart(rows));
    }

    /// R numbers the rows in a first column that has no heading.
    static bool has_row_numbers(const sheet_row& header, std::span<const sheet_row> rows) {
        const auto is_longer = [&](const sheet_row& row) { return row.filled() == header.size() + 1; };
        return !rows.empty() && rows.front()[0] == "1" && rows.back()[0] == std::to_string(rows.size()) &&
               std::ranges::all_of(rows, is_longer);
    }

    /// Takes such a header, and the titles above it.
    bool take_header(std::span<const sheet_row>& rows) {
        const std::size_t top = std::min(rows.size(), most_top_rows);
        std::size_t titles = 0;
        while (titles < top && !begins_with_header(rows.subspan(titles)))
            ++titles;
        if (titles == top)
            return false;
        const sheet_row header = rows[titles];
        for (; titles != 0; --titles, rows = rows.subspan(1)) {
            if (rows.front().filled() == header.filled() && !first_stands_apart(rows))
                cells_.fail(header.line(), "this looks like a header, but there are edges above it");
            builder_.skip_title(rows.front());
        }
        rows = rows.subspan(1);
        const std::size_t shift = has_row_numbers(header, rows) ? 1 : 0;
        const auto weight = weight_column(header);
        columns_ = {*column_of(header, heading::from) + shift, *column_of(header, heading::to) + shift,
                    weight ? std::optional{*weight + shift} : std::nullopt, header.size() + shift};
        note_undirected(header, rows);
        return true;
    }

    std::optional<std::size_t> weight_column(const sheet_row& header) {
        if (column_of(header, heading::choice))
            cells_.fail(header.line(),
                        "a column of actions means a model with choices; only a Markov chain can be read");
        std::vector<std::size_t> weights;
        std::vector<std::size_t> others;
        for (std::size_t column = 0; column < header.size(); ++column)
            if (const heading kind = heading_of(header[column]);
                kind == heading::weight || kind == heading::other)
                (kind == heading::weight ? weights : others).push_back(column);
        if (weights.empty() && column_of(header, heading::rate))
            cells_.fail(header.line(), "a column of rates means a model in continuous time; if they are "
                                       "counts or chances, name the column weight");
        const std::vector<std::size_t>& candidates = weights.empty() ? others : weights;
        if (candidates.size() > 1)
            cells_.fail(
                header.line(),
                fmt::format(
                    "the weights may be in the column {} or {}; keep one, or name only one of them weight",
                    cited(header[candidates[0]]), cited(header[candidates[1]])));
        return candidates.empty() ? std::nullopt : std::optional{candidates.front()};
    }

    /// Gephi has a column that says whether each edge is directed.
    void note_undirected(const sheet_row& header, std::span<const sheet_row> rows) {
        for (std::size_t column = 0; column < header.size() && !rows.empty() && !is_undirected_; ++column)
            if (normalised(header[column]) == "type" && normalised(rows.front()[column]) == "undirected")
                builder_.note(
                    rows.front().line(),
                    "the file calls this edge undirected, but it goes one way unless you add --undirected");
    }

    /// Takes titles, and headers in other words: rows that are unlike the edges, and that name the weights or
    /// share no state with them.
    void take_titles(std::span<const sheet_row>& rows) {
        for (std::size_t taken = 0; taken < most_top_rows && rows.size() > 1;
             ++taken, rows = rows.subspan(1)) {
            const sheet_row& row = rows.front();
            const sheet_row& last = rows.back();
            const bool is_weighted = is_weight_like(last[2]);
            const bool has_words_for_numbers =
                is_digits(last[0]) && is_digits(last[1]) && !has_number(row.columns(0, 2));
            const bool is_unlike =
                row.filled() == 1 || (row.filled() > 3 && last.filled() <= 3) ||
                (!is_weight_like(row[2]) && (is_weighted || !row[2].empty() || has_words_for_numbers));
            if (!is_unlike || (heading_of(row[2]) != heading::weight && !first_stands_apart(rows)))
                return;
            if (row.filled() == 3 && is_weighted)
                weight_column(row.columns(2, 3));
            builder_.note(row.line(),
                          fmt::format("skipped the {} {}", row.filled() == last.filled() ? "header" : "title",
                                      cited(row.text())));
        }
    }

    void read_edge(const sheet_row& row, bool has_header) {
        if (row.size() > columns_.count && row.columns(columns_.count, row.size()).filled() != 0)
            cells_.fail(row.line(),
                        fmt::format("this line has more than {} cells; {}", columns_.count,
                                    cells_.separator() == blank_separator ? "put a name with spaces in quotes"
                                    : cells_.separator() == ','
                                        ? "put a name or a weight that has a comma in quotes"
                                        : "an edge is: from to weight"));
        if (row[columns_.from].empty() || row[columns_.to].empty())
            cells_.fail(row.line(), "a state is missing; an edge is: from to, or: from to weight");
        const bool lacks_weight = columns_.weight && row.size() <= *columns_.weight;
        if (lacks_weight && has_header)
            cells_.fail(row.line(), "the weight is missing");
        if (lacks_weight && !std::exchange(has_noted_lack_, true))
            builder_.note(row.line(), "this edge has no weight, though others have; it counts 1");
        const state_number from = builder_.state_named(row[columns_.from], row.line());
        const state_number to = builder_.state_named(row[columns_.to], row.line());
        builder_.add_edge(from, to, columns_.weight && !lacks_weight ? row[*columns_.weight] : "1",
                          row.line());
    }

    void note_doubtful_first(std::span<const sheet_row> edges) {
        const sheet_row& first = edges.front();
        const bool may_be_a_size =
            !columns_.weight && whole_number(first[0]) > 1U && whole_number(first[1]) == edges.size() - 1;
        if (may_be_a_size || (!is_digits(first[0]) && first[0] != first[1] && first_stands_apart(edges)))
            builder_.note(first.line(), fmt::format("{} is read as an edge; if it is {}, put # before it",
                                                    cited(first.text()),
                                                    may_be_a_size ? "a size line" : "a title or a header"));
    }

    const sheet& cells_;
    chain_builder builder_;
    bool is_undirected_;
    std::vector<sheet_row> rows_;
    edge_columns columns_;
    bool has_noted_lack_ = false;
};

} // namespace

chain read_edge_list(const sheet& cells, const chain_options& options) {
    return edge_reader{cells, options}.read();
}

} // namespace cli
