// A chain as a matrix, with or without names along its top and its left side.
#include "errors.hpp"
#include "input/chains/chain_builder.hpp"
#include "input/chains/matrix_margins.hpp"
#include "input/chains/readers.hpp"
#include "input/chains/weights.hpp"
#include "strings.hpp"

#include <set>

namespace cli {
namespace {

using name_list = std::vector<std::string_view>;

name_list first_cells(std::span<const sheet_row> rows) {
    name_list cells;
    for (const sheet_row& row : rows)
        cells.push_back(row[0]);
    return cells;
}

/// Whether the cells could be the names of states that are numbered.
bool are_distinct_numbers(const name_list& cells) {
    return std::ranges::all_of(cells, is_integer) &&
           std::set(cells.begin(), cells.end()).size() == cells.size();
}

std::size_t count_shared(const name_list& some, const name_list& others) {
    const std::set known(others.begin(), others.end());
    return static_cast<std::size_t>(
        std::ranges::count_if(some, [&](std::string_view name) { return known.contains(name); }));
}

class matrix_reader {
public:
    matrix_reader(const sheet& cells, const chain_options& options)
        : cells_(cells), builder_(cells, options), rows_(matrix_in(cells, builder_)) {}

    chain read() && {
        find_names();
        check_shape();
        number_states();
        for (std::size_t i = 0; i < rows_.size(); ++i)
            for (std::size_t j = 0; j < columns_.size(); ++j)
                builder_.add_edge(sources_[i], columns_[j], rows_[i][j + (has_row_names_ ? 1 : 0)],
                                  rows_[i].line());
        return std::move(builder_).finish();
    }

private:
    /// Whether a first row and column of numbers, with an empty corner, are names. They might be weights.
    [[nodiscard]] bool are_numbers_names(const name_list& top, const name_list& left) const {
        if (top.size() < 2 || !are_distinct_numbers(top) || !are_distinct_numbers(left))
            return false;
        const auto is_whole = [](std::string_view cell) { return cell.empty() || is_digits(cell); };
        const auto has_counts = [&](const sheet_row& row) {
            return std::ranges::all_of(row.cells(), is_whole);
        };
        if (top.size() != left.size() || !writes_no_zero(rows_) || !std::ranges::all_of(rows_, has_counts))
            return true;
        const auto is_full = [](const sheet_row& row) { return row.filled() == row.size(); };
        if (count_shared(left, top) != left.size() || !std::all_of(rows_.begin() + 1, rows_.end(), is_full))
            cells_.fail(rows_.front().line(), "the first row and column may be names or weights; write a "
                                              "word such as state in the corner, or else 0");
        return true;
    }

    /// Whether the top row has words, as opposed to being weights of which one is damaged.
    static bool has_column_names(const sheet_row& top) {
        const auto is_fractional = [](std::string_view cell) {
            const auto weight = read_weight(cell);
            return weight && weight->value.get_den() != 1;
        };
        return std::ranges::any_of(top.cells(1), is_word) && std::ranges::none_of(top.cells(), is_fractional);
    }

    /// R writes the names of the columns with no cell above those of the rows.
    [[nodiscard]] bool lacks_corner(const sheet_row& top, const name_list& left) const {
        if (top.size() + 1 != rows_.back().size() || top[0].empty())
            return false;
        const name_list names = top.cells();
        return has_column_names(top) ||
               (are_distinct_numbers(names) && count_shared(left, names) == left.size());
    }

    [[nodiscard]] bool has_corner(const sheet_row& top, const name_list& left) const {
        const name_list names = top.cells(1);
        const bool has_named_rows = std::ranges::any_of(left, is_word);
        if (has_column_names(top))
            return !read_weight(top[0]) && (has_named_rows || are_distinct_numbers(left));
        if (top[0].empty())
            return (has_named_rows && are_distinct_numbers(names)) || are_numbers_names(names, left);
        return is_word(top[0]) && are_distinct_numbers(left) && are_distinct_numbers(names);
    }

    /// Takes the header off the rows, if there is one, and finds whether the rows begin with names.
    void find_names() {
        const sheet_row top = rows_.front();
        const name_list left = first_cells(std::span{rows_}.subspan(1));
        const bool has_named_rows = std::ranges::any_of(left, is_word);
        const bool heads_a_square = has_column_names(top) && !has_named_rows && top.filled() == left.size() &&
                                    top.size() == left.size();
        if (!left.empty() && lacks_corner(top, left))
            take_header(top.cells(), true);
        else if (heads_a_square)
            take_header(top.cells(), false);
        else if (!left.empty() && has_corner(top, left))
            take_header(top.cells(1), true);
        else
            has_row_names_ = is_word(top[0]) && (has_named_rows || left.empty());
    }

    void take_header(const name_list& names, bool has_row_names) {
        header_ = names;
        header_line_ = rows_.front().line();
        has_row_names_ = has_row_names;
        rows_.erase(rows_.begin());
    }

    void check_shape() const {
        const std::size_t names = has_row_names_ ? 1 : 0;
        const std::size_t width = header_.empty() ? rows_.front().size() - names : header_.size();
        for (const sheet_row& row : rows_)
            if (row.size() != width + names)
                cells_.fail(
                    row.line(),
                    fmt::format("the matrix is not square: this row has {} weights, but the {} has {}",
                                row.size() - std::min(names, row.size()),
                                header_.empty() ? "first" : "header", width));
        if (header_.empty() && rows_.size() != width)
            cells_.fail(
                rows_[std::min(width, rows_.size() - 1)].line(),
                fmt::format("the matrix is not square: it has {} rows and {} columns{}", rows_.size(), width,
                            width == 3 && rows_.size() > 4 ? "; for a list of edges, use --edges" : ""));
    }

    std::vector<state_number> states_for(const name_list& names, bool are_rows) {
        std::vector<state_number> states;
        std::set<state_number> seen;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::size_t line = are_rows ? rows_[i].line() : header_line_;
            states.push_back(builder_.state_named(names[i], line));
            if (!seen.insert(states.back()).second)
                cells_.fail(
                    line,
                    fmt::format("two {} are named {}{}", are_rows ? "rows" : "columns", cited(names[i]),
                                are_rows && header_.size() == 2 ? "; for a list of edges, use --edges" : ""));
        }
        return states;
    }

    /// R names the columns V1, V2, ... or X1, X2, ... where it names the rows 1, 2, ...
    [[nodiscard]] bool has_prefixed_columns(const name_list& left) const {
        const auto is_prefixed = [](std::string_view column, std::string_view row) {
            return (column.starts_with('V') || column.starts_with('X')) && is_digits(row) &&
                   column.substr(1) == row;
        };
        return std::ranges::equal(header_, left, is_prefixed);
    }

    void number_states() {
        const name_list left = has_row_names_ ? first_cells(rows_) : name_list{};
        if (header_.empty() && left.empty()) {
            builder_.number_states(0, rows_.size(), rows_.front().line());
            for (state_number state = 0; state < rows_.size(); ++state)
                columns_.push_back(state);
            sources_ = columns_;
        } else if (header_.empty() || has_prefixed_columns(left)) {
            columns_ = sources_ = states_for(left, true);
        } else {
            columns_ = states_for(header_, false);
            sources_ = has_row_names_ ? states_for(left, true) : columns_;
            if (left.size() > 1 && count_shared(left, header_) == 0)
                builder_.note(header_line_,
                              "no row has the name of a column, so every walk stops after one move");
            if (const std::string last = normalised(header_.back());
                last == "total" || last == "sum" || last == "all")
                builder_.note(header_line_,
                              fmt::format("{} is read as a state; if it holds totals, remove it",
                                          cited(header_.back())));
        }
    }

    const sheet& cells_;
    chain_builder builder_;
    std::vector<sheet_row> rows_;
    name_list header_; ///< The names of the columns, if they have any.
    std::size_t header_line_ = 0;
    bool has_row_names_ = false;
    std::vector<state_number> sources_; ///< The state of each row.
    std::vector<state_number> columns_;
};

} // namespace

chain read_matrix(const sheet& cells, const chain_options& options) {
    return matrix_reader{cells, options}.read();
}

} // namespace cli
