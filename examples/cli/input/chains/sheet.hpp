// A text file as rows of cells.
#pragma once

#include "name_table.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// Stands for any run of spaces and tabs.
inline constexpr char blank_separator = ' ';

/// Titles and a header are looked for in no more rows than this.
inline constexpr std::size_t most_top_rows = 10;

/// A tab, a semicolon, a comma or blank_separator: whichever the text's first lines use.
char separator_in(std::string_view text);

class sheet_row {
public:
    sheet_row(const string_list& cells, std::size_t first, std::size_t size, std::size_t line)
        : cells_(&cells), first_(first), size_(size), line_(line) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t line() const { return line_; }

    /// Empty past the end of the row.
    [[nodiscard]] std::string_view operator[](std::size_t column) const {
        return column < size_ ? (*cells_)[first_ + column] : std::string_view{};
    }

    /// The cells from a column on.
    [[nodiscard]] std::vector<std::string_view> cells(std::size_t first = 0) const;

    [[nodiscard]] bool is_empty() const { return filled() == 0; }

    /// How many cells are not empty.
    [[nodiscard]] std::size_t filled() const;

    /// Those cells, with spaces between them.
    [[nodiscard]] std::string text() const;

    /// The columns from `first` up to `end`, as far as the row has them.
    [[nodiscard]] sheet_row columns(std::size_t first, std::size_t end) const;

private:
    const string_list* cells_;
    std::size_t first_;
    std::size_t size_;
    std::size_t line_;
};

struct text_on_line {
    std::size_t line;
    std::string text;
};

/// Blank lines and comments, which begin with #, % or //, are no rows. Rows point into the sheet.
class sheet {
public:
    /// The text is as decode_text gives it.
    sheet(std::string_view text, std::string name, char separator);
    sheet(const sheet&) = delete;
    sheet& operator=(const sheet&) = delete;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] char separator() const { return separator_; }
    [[nodiscard]] const std::vector<sheet_row>& rows() const { return rows_; }
    [[nodiscard]] const std::vector<text_on_line>& comments() const { return comments_; }

    /// "NAME:LINE: remark".
    [[nodiscard]] std::string about(std::size_t line, std::string_view remark) const;

    /// Throws that as a std::invalid_argument.
    [[noreturn]] void fail(std::size_t line, std::string_view problem) const;

private:
    std::string name_;
    char separator_;
    string_list cells_;
    std::vector<sheet_row> rows_;
    std::vector<text_on_line> comments_;
};

} // namespace cli
