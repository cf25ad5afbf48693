#include "input/map_rows.hpp"

#include "errors.hpp"
#include "strings.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace cli {
namespace {

constexpr char empty_cell = ' ';

enum class spacing { none, spaces, tabs, punctuation };

struct map_row {
    map_span line;
    spacing style = spacing::none;
    std::string cells;

    [[nodiscard]] bool is_empty() const { return cells.find_first_not_of(empty_cell) == std::string::npos; }
};

class row_reader {
public:
    explicit row_reader(const map_source& source) : source_(source) {
        std::erase_if(separators_, [&](char32_t c) { return source.legend.names(c); });
    }

    std::vector<std::string> read(map_lines lines) && {
        const auto filled = std::ranges::find_if_not(lines, is_blank);
        const spacing style = filled == lines.end() ? spacing::none : spacing_of(*filled);
        keeps_spaces_ = source_.legend.names(U' ') && (style == spacing::none || style == spacing::spaces);
        // Among rows with tabs, a line of just as many tabs is a row of empty cells.
        const std::vector<map_span> kept =
            without_gaps(lines, style == spacing::tabs ? tabs_in(*filled) : -1);
        check_letters(kept);
        for (const map_span line : kept)
            rows_.push_back(read_row(line));
        if (keeps_spaces_)
            end_in_walls();
        check_shape();
        check_margins();
        if (source_.has_title && rows_.front().is_empty())
            fail(rows_.front().line,
                 "this empty row may be open squares or a gap under the title; fill it with . or remove it");
        const char empty_kind = source_.legend.names(U' ') ? source_.legend.kind_of(U' ') : '.';
        std::vector<std::string> rows;
        for (map_row& row : rows_) {
            std::ranges::replace(row.cells, empty_cell, empty_kind);
            rows.push_back(std::move(row.cells));
        }
        return rows;
    }

private:
    [[noreturn]] void fail(map_span place, std::string_view problem) const {
        reject_at(source_.name, source_.text, place, problem);
    }

    static std::ptrdiff_t tabs_in(map_span line) { return std::ranges::count(line, U'\t'); }

    [[nodiscard]] std::vector<map_span> without_gaps(map_lines lines, std::ptrdiff_t row_tabs) const {
        std::vector<map_span> kept;
        const map_span* gap = nullptr;
        for (const map_span& line : lines) {
            if (keeps_spaces_ ? line.empty() : is_blank(line) && tabs_in(line) != row_tabs) {
                gap = gap == nullptr && !kept.empty() ? &line : gap;
                continue;
            }
            if (gap != nullptr)
                fail(*gap, "a blank line inside the map; remove it, or fill the row with .");
            kept.push_back(line);
        }
        if (kept.empty())
            fail(source_.text,
                 "the map has no squares; draw it with . # o * and S, or name its letters with --legend");
        return kept;
    }

    [[nodiscard]] map_span unquoted(map_span field) const {
        field = without(blanks, field);
        if (field.size() >= 2 && field.front() == U'"' && field.back() == U'"' && !source_.legend.names(U'"'))
            return without(blanks, field.substr(1, field.size() - 2));
        return field;
    }

    [[nodiscard]] spacing spacing_of(map_span line) const {
        if (keeps_spaces_)
            return spacing::none;
        if (line.find_first_of(separators_) != map_span::npos)
            return spacing::punctuation;
        const auto is_one_cell = [this](map_span field) { return unquoted(field).size() <= 1; };
        if (is_among(U'\t', line) && std::ranges::all_of(split<char32_t>(line, U"\t"), is_one_cell))
            return spacing::tabs;
        const bool has_gaps = without(blanks, line).find_first_of(blanks) != map_span::npos;
        return has_gaps ? spacing::spaces : spacing::none;
    }

    /// The text of each cell. In a sound row it is one character or none.
    [[nodiscard]] std::vector<map_span> fields_of(map_span line, spacing style) const {
        std::vector<map_span> fields;
        if (style == spacing::none) {
            for (map_span rest = keeps_spaces_ ? line : unquoted(line); !rest.empty(); rest.remove_prefix(1))
                fields.push_back(rest.substr(0, 1));
        } else if (style == spacing::spaces) {
            for (const map_span words : split<char32_t>(line, U"\t"))
                for (const map_span word : split<char32_t>(words, U" "))
                    if (!word.empty())
                        fields.push_back(unquoted(word));
        } else {
            const map_span separator =
                style == spacing::tabs ? U"\t" : line.substr(line.find_first_of(separators_), 1);
            for (const map_span field : split(line, separator))
                fields.push_back(unquoted(field));
        }
        return fields;
    }

    /// Reports all the unknown characters at once, at the place of the first.
    void check_letters(map_lines lines) const {
        std::set<char32_t> used;
        std::u32string unknown;
        map_span first;
        for (const map_span line : lines) {
            const spacing style = spacing_of(line);
            for (const map_span field : fields_of(line, style)) {
                // Spaces between runs of squares are probably squares themselves.
                if (style == spacing::spaces && field.size() > 1)
                    used.insert(U' ');
                for (const char32_t& c : field) {
                    if ((c == U' ' && !keeps_spaces_) || !used.insert(c).second ||
                        source_.legend.kind_of(c) != 0)
                        continue;
                    first = unknown.empty() ? map_span{&c, 1} : first;
                    unknown += c;
                }
            }
        }
        if (!unknown.empty())
            fail(first, advice_on_unknown(unknown, std::u32string{used.begin(), used.end()}, source_.legend));
    }

    map_row read_row(map_span line) {
        map_row row{line, spacing_of(line), {}};
        for (const map_span field : fields_of(line, row.style))
            row.cells += read_cell(field, row.style);
        if (row.cells.empty())
            row.cells = empty_cell;
        return row;
    }

    char read_cell(map_span field, spacing style) {
        if (field.empty())
            return empty_cell;
        if (field.size() > 1)
            fail(field, fmt::format("{} is several squares in a row whose cells are separated; separate all "
                                    "or none, and write an open square as .{}",
                                    cited(to_utf8(field)),
                                    style == spacing::spaces ? " or add --legend 'open= '" : ""));
        const char kind = source_.legend.kind_of(field.front());
        if (kind == 'S' && std::exchange(has_start_, true))
            fail(field, fmt::format("a second {}; a map has at most one start", printable(to_utf8(field))));
        return kind;
    }

    void end_in_walls() {
        const auto length = [](const map_row& row) { return row.cells.size(); };
        const auto longest = std::ranges::max_element(rows_, {}, length);
        const std::size_t width = length(*longest);
        // The limit on a file's length would not bound the memory of one long row among many short ones.
        constexpr std::size_t always_allowed = 1U << 24U;
        if (width > std::max(always_allowed, 4 * source_.text.size()) / rows_.size())
            fail(longest->line, "this row is far longer than the others; fill them to its width");
        for (map_row& row : rows_)
            row.cells.resize(width, '#');
    }

    void check_shape() const {
        const map_row& first = rows_.front();
        for (const map_row& row : rows_) {
            if (row.cells.size() != first.cells.size()) {
                const bool points_at_extra =
                    row.style == spacing::none && row.cells.size() > first.cells.size();
                const map_span squares = unquoted(row.line);
                fail(squares.substr(points_at_extra ? first.cells.size() : squares.size()),
                     fmt::format("the map is ragged: this row's width is {} and the first row's is {}{}",
                                 row.cells.size(), first.cells.size(),
                                 row.style == spacing::spaces || first.style == spacing::spaces
                                     ? "; if spaces are open squares, add --legend 'open= '"
                                     : ""));
            }
            if ((row.style == spacing::none) != (first.style == spacing::none))
                fail(row.line, "only one of this row and the first has separated cells; write all rows "
                               "alike, with . for an open square or with --legend 'open= '");
        }
    }

    /// Where open squares are written as dots, cells that are empty only along whole sides may be a margin.
    void check_margins() const {
        std::size_t left = std::string::npos;
        std::size_t right = 0;
        std::size_t top = std::string::npos;
        std::size_t bottom = 0;
        std::size_t filled = 0;
        bool has_dots = false;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const std::string& cells = rows_[i].cells;
            if (rows_[i].is_empty())
                continue;
            left = std::min(left, cells.find_first_not_of(empty_cell));
            right = std::max(right, cells.find_last_not_of(empty_cell) + 1);
            top = std::min(top, i);
            bottom = i + 1;
            filled += cells.size() - static_cast<std::size_t>(std::ranges::count(cells, empty_cell));
            has_dots = has_dots || cells.find('.') != std::string::npos;
        }
        if (!has_dots || filled != (bottom - top) * (right - left))
            return;
        for (const map_row& row : rows_)
            if (row.cells.find(empty_cell) != std::string::npos)
                fail(row.line.substr(row.cells.front() == empty_cell ? 0 : row.line.size()),
                     "the empty cells along this side may be open squares or a margin; fill them with . or "
                     "remove them");
    }

    const map_source& source_;
    std::u32string separators_ = U",;";
    bool keeps_spaces_ = false; ///< Whether a space is a square, so that no row is trimmed or split.
    std::vector<map_row> rows_;
    bool has_start_ = false;
};

} // namespace

std::vector<std::string> read_map_rows(const map_source& source, map_lines lines) {
    return row_reader{source}.read(lines);
}

} // namespace cli
