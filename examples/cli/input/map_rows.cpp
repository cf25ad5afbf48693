// The rows of a map, with or without separators between their cells.
#include "input/map_text.hpp"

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

bool may_be_a_cell(map_span field) {
    return field.size() <= 1 || is_tile_number(field);
}

class row_reader {
public:
    explicit row_reader(const map_source& source) : source_(source) {
        std::erase_if(separators_, [&](char32_t c) { return source.legend.names(c); });
    }

    std::vector<std::string> read(map_lines lines) && {
        const auto filled = std::ranges::find_if_not(lines, is_blank);
        const spacing style = filled == lines.end() ? spacing::none : adopt_spacing(*filled);
        // Among rows with tabs, a line of just as many tabs is a row of empty cells.
        const std::vector<map_span> kept =
            without_gaps(lines, style == spacing::tabs ? tabs_in(*filled) : -1);
        has_tiles_ = std::ranges::any_of(kept, [this](map_span line) { return shows_tiles(line); });
        if (has_tiles_)
            check_tiles(kept);
        else
            check_letters(kept);
        for (const map_span line : kept)
            rows_.push_back(read_row(line));
        if (keeps_spaces_)
            end_in_walls();
        check_shape();
        check_margins();
        if (!source_.map.title.empty() && rows_.front().is_empty())
            source_.fail(
                rows_.front().line,
                "this empty row may be open squares or a gap under the title; fill it with . or remove it");
        const char empty_kind = source_.legend.names(U' ') ? source_.legend.kind_of(U' ') : '.';
        std::vector<std::string> rows;
        for (map_row& row : rows_) {
            std::ranges::replace(row.cells, empty_cell, empty_kind);
            rows.push_back(std::move(row.cells));
        }
        return rows;
    }

    std::size_t width_of(map_span line) && {
        adopt_spacing(line);
        const std::vector<map_span> fields = fields_of(line, spacing_of(line));
        return std::ranges::all_of(fields, may_be_a_cell) ? fields.size() : 0;
    }

private:
    /// The first row decides whether a space that the legend names is a square, or pads the cells.
    spacing adopt_spacing(map_span first_row) {
        const spacing style = spacing_of(first_row);
        keeps_spaces_ = source_.legend.names(U' ') && (style == spacing::none || style == spacing::spaces);
        return style;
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
                source_.fail(*gap, "a blank line inside the map; remove it, or fill the row with .");
            kept.push_back(line);
        }
        if (kept.empty())
            source_.fail(
                source_.text,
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
        const auto is_one_cell = [this](map_span field) { return may_be_a_cell(unquoted(field)); };
        if (is_among(U'\t', line) && std::ranges::all_of(split<char32_t>(line, U"\t"), is_one_cell))
            return spacing::tabs;
        const bool has_gaps = without(blanks, line).find_first_of(blanks) != map_span::npos;
        return has_gaps ? spacing::spaces : spacing::none;
    }

    /// The text of each cell. In a sound row it is one character, a tile number or nothing.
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

    /// Whether the line is numbers with separators between them, and not all of them are single digits.
    [[nodiscard]] bool shows_tiles(map_span line) const {
        const spacing style = spacing_of(line);
        if (style == spacing::none)
            return false;
        const std::vector<map_span> fields = fields_of(line, style);
        return std::ranges::all_of(fields, may_be_a_cell) &&
               std::ranges::any_of(fields, [](map_span field) { return field.size() > 1; });
    }

    /// Reports all the unknown tiles at once, at the place of the first.
    void check_tiles(map_lines lines) const {
        std::set<map_span> seen;
        std::vector<map_span> unknown;
        for (const map_span line : lines)
            for (const map_span field : fields_of(line, spacing_of(line)))
                if (is_tile_number(field) && source_.legend.kind_of_tile(field) == 0 &&
                    seen.insert(field).second)
                    unknown.push_back(field);
        if (!unknown.empty())
            source_.fail(unknown.front(), advice_on_tiles(unknown));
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
            source_.fail(
                first, advice_on_unknown(unknown, std::u32string{used.begin(), used.end()}, source_.legend));
    }

    map_row read_row(map_span line) {
        map_row row{line, spacing_of(line), {}};
        std::vector<map_span> fields = fields_of(line, row.style);
        // Within a .tmx file, Tiled ends each row but the last with a comma.
        if (has_tiles_ && !fields.empty() && fields.back().empty())
            fields.pop_back();
        for (const map_span field : fields)
            row.cells += read_cell(field, row.style);
        if (row.cells.empty())
            row.cells = empty_cell;
        return row;
    }

    char read_cell(map_span field, spacing style) {
        if (field.empty())
            return empty_cell;
        const bool is_tile = has_tiles_ && is_tile_number(field);
        if (field.size() > 1 && !is_tile)
            source_.fail(field,
                         fmt::format("{} is several squares in a row whose cells are separated; separate all "
                                     "or none, and write an open square as .{}",
                                     cited(to_utf8(field)),
                                     style == spacing::spaces ? " or add --legend 'open= '" : ""));
        const char kind =
            is_tile ? source_.legend.kind_of_tile(field) : source_.legend.kind_of(field.front());
        if (kind == 0)
            source_.fail(field, advice_on_unknown(field, field, source_.legend));
        if (kind == 'S' && std::exchange(has_start_, true))
            source_.fail(field,
                         fmt::format("a second {}; a map has at most one start", printable(to_utf8(field))));
        return kind;
    }

    void end_in_walls() {
        const auto length = [](const map_row& row) { return row.cells.size(); };
        const auto longest = std::ranges::max_element(rows_, {}, length);
        const std::size_t width = length(*longest);
        // The limit on a file's length would not bound the memory of one long row among many short ones.
        constexpr std::size_t always_allowed = 1U << 24U;
        if (width > std::max(always_allowed, 4 * source_.text.size()) / rows_.size())
            source_.fail(longest->line, "this row is far longer than the others; fill them to its width");
        if (source_.legend.kind_of(U' ') != '#')
            check_short_rows(width);
        for (map_row& row : rows_)
            row.cells.resize(width, '#');
    }

    /// Editors drop trailing spaces. So unless walls close every row, the gap after a short one may be
    /// spaces, which matters if an open square touches it.
    void check_short_rows(std::size_t width) const {
        const auto ends_in_a_wall = [this](const map_row& row) {
            const map_span squares = without(U" ", row.line);
            return !squares.empty() && source_.legend.kind_of(squares.back()) == '#';
        };
        if (std::ranges::all_of(rows_, ends_in_a_wall))
            return;
        const auto is_open_from = [this](std::size_t row, std::size_t column) {
            return row < rows_.size() && rows_[row].cells.find_first_of(".S", column) != std::string::npos;
        };
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const std::size_t end = rows_[i].cells.size();
            if (end < width &&
                (is_open_from(i, end - 1) || is_open_from(i - 1, end) || is_open_from(i + 1, end)))
                source_.fail(rows_[i].line.substr(end),
                             "this short row may end in walls, or in spaces that were trimmed; "
                             "fill it to the map's width with # or with spaces");
        }
    }

    void check_shape() const {
        const map_row& first = rows_.front();
        for (const map_row& row : rows_) {
            if (row.cells.size() != first.cells.size()) {
                const bool points_at_extra =
                    row.style == spacing::none && row.cells.size() > first.cells.size();
                const map_span squares = unquoted(row.line);
                source_.fail(
                    squares.substr(points_at_extra ? first.cells.size() : squares.size()),
                    fmt::format("the map is ragged: this row's width is {} and the first row's is {}{}",
                                row.cells.size(), first.cells.size(),
                                row.style == spacing::spaces || first.style == spacing::spaces
                                    ? "; if spaces are open squares, add --legend 'open= '"
                                    : ""));
            }
            if ((row.style == spacing::none) != (first.style == spacing::none))
                source_.fail(row.line,
                             "only one of this row and the first has separated cells; write all rows "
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
                source_.fail(
                    row.line.substr(row.cells.front() == empty_cell ? 0 : row.line.size()),
                    "the empty cells along this side may be open squares or a margin; fill them with . or "
                    "remove them");
    }

    const map_source& source_;
    std::u32string separators_ = U",;";
    bool keeps_spaces_ = false; ///< Whether a space is a square, so that no row is trimmed or split.
    bool has_tiles_ = false;    ///< Whether a cell of digits is one tile number.
    std::vector<map_row> rows_;
    bool has_start_ = false;
};

} // namespace

std::vector<std::string> read_map_rows(const map_source& source, map_lines lines) {
    return row_reader{source}.read(lines);
}

std::size_t width_as_row(const map_source& source, map_span line) {
    return row_reader{source}.width_of(line);
}

} // namespace cli
