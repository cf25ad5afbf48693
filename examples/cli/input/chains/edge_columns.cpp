#include "input/chains/edge_columns.hpp"

#include <algorithm>
#include <span>

namespace cli {
namespace {

enum class heading { unknown, unnamed, from, state, to, weight, rate, reward, choice, type, ignored };

/// What a column's name says that it holds. "From state" and "from_id" count as "from".
heading heading_of(std::string_view cell) {
    constexpr std::pair<heading, std::string_view> vocabulary[]{
        {heading::from, "from source src origin current node1 state1"},
        {heading::state, "state"},
        {heading::to, "to target dst dest destination next node2 state2"},
        {heading::weight, "weight weights count counts frequency freq value p"},
        {heading::reward, "reward rewards cost costs"},
        {heading::choice, "action choice"},
        {heading::type, "type"},
        {heading::ignored, "id index key label"}};
    if (cell.empty() || cell.starts_with("Unnamed: "))
        return heading::unnamed;
    if (mentions(cell, "rate rates"))
        return heading::rate;
    std::string name = normalised(cell);
    for (const std::string_view suffix : {"id", "state", "node"})
        if (name.size() > suffix.size() && name.ends_with(suffix))
            name.erase(name.find_last_not_of(" _.-", name.size() - suffix.size() - 1) + 1);
    for (const auto& [kind, words] : vocabulary)
        if (std::ranges::count(words_in(words), name) != 0)
            return kind;
    return mentions_chances(cell) ? heading::weight : heading::unknown;
}

/// Whether the cell is -> or the like, in any direction.
bool is_arrow(std::string_view cell) {
    return cell == "→" || (cell.size() > 1 && cell.find_first_not_of("<-=>") == std::string_view::npos);
}

/// Whether the cell could be the seconds or the milliseconds from 1970 to a day between 2001 and 2033.
bool is_unix_time(std::string_view cell) {
    return (cell.size() == 10 || cell.size() == 13) && cell.front() == '1' && is_digits(cell);
}

class header_reader {
public:
    header_reader(sheet& cells, const chain_options& options)
        : cells_(cells), chosen_(options.columns), rows_(cells.rows), wants_choices_(options.wants_choices) {}

    edge_columns read() && {
        if (!find_header())
            skip_titles();
        if (chosen_.empty() || wants_choices_)
            columns_.action = column_of(heading::choice, "actions");
        if (!chosen_.empty())
            take_chosen_columns();
        else if (!headings_.empty())
            take_usual_headings();
        else
            take_usual_order();
        for (std::size_t column = 0; column < headings_.size(); ++column)
            take_extra(column);
        cells_.rows.erase(cells_.rows.begin(), cells_.rows.end() - std::ssize(rows_));
        return columns_;
    }

private:
    /// Whether the cells of the first row in these columns are no states of any other row.
    [[nodiscard]] bool stands_apart(std::size_t one = 0, std::size_t other = 1) const {
        const auto is_first = [&](std::string_view name) {
            return !name.empty() && (name == rows_[0][one] || name == rows_[0][other]);
        };
        return std::ranges::none_of(rows_.subspan(1), [&](const sheet_row& row) {
            return is_first(row[columns_.from]) || is_first(row[columns_.to]);
        });
    }

    /// R numbers the rows in a first column that has no heading.
    static bool has_row_numbers(const sheet_row& header, std::span<const sheet_row> rows) {
        const auto is_longer = [&](const sheet_row& row) { return row.filled() == header.size() + 1; };
        return !rows.empty() && rows.front()[0] == "1" && rows.back()[0] == std::to_string(rows.size()) &&
               std::ranges::all_of(rows, is_longer);
    }

    [[nodiscard]] bool has_chosen_ends(const sheet_row& row) const {
        const auto has = [&](const std::string& name) {
            const auto is_name = [&](std::string_view cell) { return normalised(cell) == normalised(name); };
            return is_digits(name) || std::ranges::any_of(row.cells(), is_name);
        };
        return !std::ranges::all_of(chosen_, is_digits) && std::ranges::all_of(chosen_, has);
    }

    static bool has_usual_ends(const sheet_row& row) {
        const std::vector<std::string_view> cells = row.cells();
        return std::ranges::none_of(cells, is_number) &&
               (std::ranges::count(cells, heading::from, heading_of) != 0 ||
                std::ranges::count(cells, heading::state, heading_of) != 0) &&
               std::ranges::count(cells, heading::to, heading_of) != 0;
    }

    /// A title may have the words of a header, and so may an edge between two states of those names.
    [[nodiscard]] bool is_header(std::size_t index) const {
        const sheet_row& row = rows_[index];
        if (index + 1 < rows_.size() && rows_[index + 1].size() + 1 < row.filled())
            return false;
        return has_chosen_ends(row) ||
               (has_usual_ends(row) && (row.filled() > 2 || index > 0 || stands_apart()));
    }

    /// Takes a header in the usual or the chosen words, with the titles above it.
    bool find_header() {
        for (std::size_t index = 0; index < std::min(rows_.size(), most_top_rows); ++index) {
            if (!is_header(index))
                continue;
            const sheet_row header = rows_[index];
            for (; index != 0; --index, rows_ = rows_.subspan(1))
                if (rows_.front().filled() == header.filled() && !stands_apart())
                    header.line().fail("this looks like a header, but there are edges above it");
            rows_ = rows_.subspan(1);
            set_header(header);
            return true;
        }
        const std::optional<sheet_row>& comment = cells_.top_comment;
        if (comment && comment->size() == rows_.front().size() &&
            (has_chosen_ends(*comment) || has_usual_ends(comment->columns(0, 2))))
            set_header(*comment);
        return !headings_.empty();
    }

    void set_header(const sheet_row& header) {
        line_ = header.line();
        headings_ = header.cells();
        if (has_row_numbers(header, rows_))
            headings_.insert(headings_.begin(), "");
        columns_.count = headings_.size();
    }

    /// Whether the first row has a word in a column where the last has a number.
    [[nodiscard]] bool has_word_for_number() const {
        for (std::size_t column = 0; column < rows_.back().size(); ++column)
            if (is_word(rows_.front()[column]) && is_number(rows_.back()[column]))
                return true;
        return false;
    }

    /// A title has another width than the edges, and names none of their states. With columns chosen by
    /// number, a header in any words goes too, if it shows itself.
    [[nodiscard]] bool begins_with_title() const {
        const sheet_row& row = rows_.front();
        const std::size_t width = row.filled();
        const std::size_t usual = rows_.back().filled();
        if (width == 1 || !chosen_.empty())
            return (width == 1 || has_word_for_number()) && stands_apart(columns_.from, columns_.to);
        const bool is_an_edge = (is_number(row[0]) && is_number(row[1])) || (width == 3 && is_number(row[2]));
        // An edge from a name with a space in it has too many cells, but ends in a state and its weight.
        return width != usual && !is_an_edge && !is_arrow(row[1]) &&
               !has_row_numbers(row, rows_.subspan(1)) && stands_apart() &&
               stands_apart(width - 1, usual > 2 ? width - 2 : width - 1);
    }

    void skip_titles() {
        // Headings that were not found are an error about the first line.
        if (!chosen_.empty() && !(is_digits(chosen_[0]) && is_digits(chosen_[1])))
            return;
        if (!chosen_.empty())
            columns_ = {.from = chosen_column(chosen_[0]), .to = chosen_column(chosen_[1])};
        for (std::size_t taken = 0; taken < most_top_rows && rows_.size() > 1 && begins_with_title(); ++taken)
            rows_ = rows_.subspan(1);
        line_ = rows_.front().line();
    }

    [[nodiscard]] std::size_t chosen_column(const std::string& name) const {
        if (const auto number = whole_number(name)) {
            if (std::ranges::none_of(rows_, [&](const sheet_row& row) { return row.size() >= *number; }))
                line_.fail("--columns names column {}, but no line has as many", *number);
            return *number - 1;
        }
        const auto count = std::ranges::count(headings_, normalised(name), normalised);
        if (count != 1)
            line_.fail("--columns names {}, but {} that heading", cited(name),
                       count == 0 ? "no column has" : "several columns have");
        return static_cast<std::size_t>(std::ranges::find(headings_, normalised(name), normalised) -
                                        headings_.begin());
    }

    void take_chosen_columns() {
        columns_.from = chosen_column(chosen_[0]);
        columns_.to = chosen_column(chosen_[1]);
        if (chosen_.size() == 3 && !rows_.empty() && is_dictionary(rows_.front()[2]) &&
            !is_digits(chosen_[2])) {
            columns_.weight = 2;
            columns_.attribute = chosen_[2];
        } else if (chosen_.size() == 3) {
            columns_.weight = chosen_column(chosen_[2]);
        }
        if (columns_.from == columns_.to || columns_.weight == columns_.from ||
            columns_.weight == columns_.to)
            line_.fail("--columns names one column twice");
    }

    /// The one column with this heading, if there is one.
    [[nodiscard]] std::optional<std::size_t> column_of(heading kind, std::string_view contents) const {
        std::optional<std::size_t> found;
        for (std::size_t column = 0; column < headings_.size(); ++column) {
            if (heading_of(headings_[column]) != kind)
                continue;
            if (found)
                line_.fail("the {} may be in the column {} or {}; choose with --columns FROM,TO,WEIGHT",
                           contents, cited(headings_[*found]), cited(headings_[column]));
            found = column;
        }
        return found;
    }

    void take_usual_headings() {
        // Beside a column `from`, a column `state` is more likely to describe the edge.
        const std::optional<std::size_t> from = column_of(heading::from, "sources");
        columns_.from = from ? *from : *column_of(heading::state, "sources");
        columns_.to = *column_of(heading::to, "targets");
        columns_.weight = column_of(heading::weight, "weights");
        if (!columns_.weight)
            check_none_are_weights();
    }

    /// With no column of weights, any other column of numbers might be meant as that.
    void check_none_are_weights() const {
        std::vector<bool> has_number(headings_.size());
        for (const sheet_row& row : rows_)
            for (std::size_t column = 0; column < std::min(row.size(), headings_.size()); ++column)
                has_number[column] = has_number[column] || is_number(row[column]);
        for (std::size_t column = 0; column < headings_.size(); ++column) {
            const heading kind = heading_of(headings_[column]);
            if (kind == heading::rate)
                line_.fail("a column of rates means a model in continuous time; if they are counts or "
                           "chances, add --columns {},{},{}",
                           columns_.from + 1, columns_.to + 1, column + 1);
            if (has_number[column] && column != columns_.from &&
                (kind == heading::unknown || kind == heading::state ||
                 (kind == heading::reward && !columns_.action) || (kind == heading::unnamed && column > 0)))
                line_.fail("the column {0} may be the weights or not; add --columns {1},{2},{3} if it is, or "
                           "--columns {1},{2} if each edge has the weight 1",
                           cited(headings_[column]), columns_.from + 1, columns_.to + 1, column + 1);
        }
    }

    void take_extra(std::size_t column) {
        const heading kind = heading_of(headings_[column]);
        if (column == columns_.weight) {
            columns_.has_chances = mentions_chances(headings_[column]);
        } else if (column == columns_.from || column == columns_.to) {
            return;
        } else if (kind == heading::choice) {
            columns_.has_unread_actions = !columns_.action;
        } else if (kind == heading::type) {
            columns_.type = column;
        } else if (kind == heading::reward) {
            columns_.rewards.push_back(column);
            columns_.reward_names.push_back(headings_[column]);
        }
    }

    void take_usual_order() {
        const sheet_row& first = rows_.front();
        const auto has_that_arrow = [&](const sheet_row& row) {
            return row[1] == first[1] && row.size() > 2;
        };
        if (is_arrow(first[1]) && std::ranges::all_of(rows_, has_that_arrow)) {
            if (first[1] != "→" && (first[1].starts_with('<') || !first[1].ends_with('>')))
                line_.fail("{} is not a state; choose the columns with --columns 1,3 or 3,1, and add "
                           "--undirected if the edges go both ways",
                           cited(first[1]));
            columns_.to = 2;
        }
        columns_.weight = columns_.to + 1;
        columns_.count = columns_.to + 2;
        columns_.is_usual_order = true;
        check_first_is_an_edge();
    }

    void check_first_is_an_edge() const {
        const sheet_row& first = rows_.front();
        const std::string_view weight = first[*columns_.weight];
        const std::string numbers =
            fmt::format("1,{}{}", columns_.to + 1, weight.empty() ? "" : fmt::format(",{}", columns_.to + 2));
        if (may_be_size_line())
            line_.fail(
                "{} may be a size line or an edge; put # before it, or add --columns {} if it is an edge",
                cited(first.text()), numbers);
        const auto has_time = [&](const sheet_row& row) { return is_unix_time(row[*columns_.weight]); };
        if (std::ranges::all_of(rows_, has_time))
            line_.fail("the last column may be times or weights; add --columns 1,{} for times, or --columns "
                       "{} for weights",
                       columns_.to + 1, numbers);
        const bool has_numbers = is_number(first[0]) && is_number(first[columns_.to]);
        const bool is_alone = rows_.size() > 1 && !has_numbers && first[0] != first[columns_.to] &&
                              stands_apart(0, columns_.to);
        if (is_alone || (is_word(weight) && heading_of(weight) != heading::unknown))
            line_.fail(
                "{} may be a title, a header or an edge; put # before a title, name a header's columns "
                "with --columns FROM,TO[,WEIGHT], or add --columns {} for an edge",
                cited(first.text()), numbers);
    }

    /// Whether the first row could be `states edges`, or `states states edges`.
    [[nodiscard]] bool may_be_size_line() const {
        const sheet_row& first = rows_.front();
        const auto states = whole_number(first[0]);
        const auto fits = [&](const sheet_row& row) {
            return is_digits(row[0]) && whole_number(row[0]) <= states && whole_number(row[1]) <= states;
        };
        return rows_.size() > 2 && states > 1U && (first[2].empty() || first[0] == first[1]) &&
               whole_number(first[first[2].empty() ? 1 : 2]) == rows_.size() - 1 &&
               std::ranges::all_of(rows_.subspan(1), fits);
    }

    sheet& cells_;
    const std::vector<std::string>& chosen_;
    std::span<const sheet_row> rows_;       ///< Those that have not been taken off the top.
    file_line line_ = rows_.front().line(); ///< Of the header, or else of the first edge.
    std::vector<std::string_view> headings_;
    bool wants_choices_;
    edge_columns columns_;
};

} // namespace

edge_columns take_header(sheet& cells, const chain_options& options) {
    return header_reader{cells, options}.read();
}

} // namespace cli
