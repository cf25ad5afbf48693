#include "input/map_file.hpp"

#include "errors.hpp"
#include "input/map_text.hpp"
#include "strings.hpp"

#include <algorithm>

namespace cli {
namespace {

map_lines from_first_filled(map_lines lines) {
    return {std::ranges::find_if_not(lines, is_blank), lines.end()};
}

std::size_t count_filled(map_lines lines) {
    return lines.size() - static_cast<std::size_t>(std::ranges::count_if(lines, is_blank));
}

/// Works out which lines are a header, a title or a size, and which are rows.
class map_reader {
public:
    explicit map_reader(map_source source) : source_(std::move(source)) {}

    map_file read() && {
        const std::vector<map_span> lines = split<char32_t>(source_.text, U"\n");
        const map_lines body = below_title(lines);
        if (begins_moving_ai(from_first_filled(body))) {
            read_moving_ai(from_first_filled(body));
        } else {
            read_sized(body);
            check_pits(body);
        }
        return std::move(source_.map);
    }

private:
    void read_rows(map_lines lines) {
        source_.map.rows = read_map_rows(source_, lines);
        if (last_title_ != nullptr && last_title_ + 1 == lines.data() && !is_blank(lines.front()))
            check_title(*last_title_);
    }

    [[nodiscard]] map_size size() const { return {source_.map.rows.size(), source_.map.rows.front().size()}; }

    [[nodiscard]] std::string disagreement(std::string_view origin, map_size declared) const {
        return fmt::format("the {} says {} x {}, but the map is {} x {}", origin, declared.rows,
                           declared.columns, size().rows, size().columns);
    }

    void read_moving_ai(map_lines lines) {
        const auto declared = moving_ai_size(lines);
        if (!declared)
            source_.fail(
                lines.front(),
                "a MovingAI header is the four lines 'type octile', 'height H', 'width W' and 'map'");
        source_.legend = source_.legend.with_default(U".GS", '.').with_default(U"@OTW", '#');
        read_rows(lines.subspan(moving_ai_lines));
        if (size() != *declared)
            source_.fail(lines[1], disagreement("header", *declared));
    }

    /// Takes the titles and comments on top as the map's title, and returns the lines below them.
    map_lines below_title(map_lines lines) {
        const bool has_comments = semicolons_are_comments(lines, source_.legend);
        for (map_lines rest = from_first_filled(lines); !rest.empty() && !begins_moving_ai(rest);
             rest = from_first_filled(lines)) {
            if (!is_title(rest.front(), source_.legend) &&
                !(has_comments && begins_with_semicolon(rest.front())))
                break;
            const std::string words = to_utf8(without(sheet_punctuation, rest.front()));
            source_.map.title += (source_.map.title.empty() || words.empty() ? "" : " ") + words;
            last_title_ = rest.data();
            lines = rest.subspan(1);
        }
        return lines;
    }

    /// `title` stands right above the map.
    void check_title(map_span title) const {
        if (!begins_with_semicolon(title) && width_as_row(source_, title) == size().columns)
            source_.fail(
                title,
                fmt::format(
                    "{} is as wide as the map, so it may be a title or a row; put a blank line under a "
                    "title, or name a row's letters with --legend",
                    cited(to_utf8(title))));
    }

    /// Many notations write O for an open square, so where nothing else is open it is not taken for a pit
    /// unasked.
    void check_pits(map_lines lines) const {
        if (std::ranges::any_of(source_.map.rows,
                                [](const std::string& row) { return row.find('.') != row.npos; }))
            return;
        const map_span doubtful = source_.legend.is_usual() ? U"O" : U"Oo";
        for (const map_span line : lines)
            for (const char32_t& c : line)
                if (is_among(c, doubtful) && !source_.legend.names(c))
                    source_.fail(
                        {&c, 1},
                        fmt::format("the map has no open square, so {0} may be one, or a pit; add --legend "
                                    "open={0} or --legend pit={0}",
                                    to_utf8({&c, 1})));
    }

    /// Reads rows that may have a size line above them. Where digits are squares, that line may be a row too.
    void read_sized(map_lines lines) {
        const map_lines filled = from_first_filled(lines);
        const auto declared = filled.empty() ? std::nullopt : size_on(filled.front());
        if (!declared || from_first_filled(filled.subspan(1)).empty())
            return read_rows(lines);

        const map_span line = filled.front();
        const auto is_row_text = [this](char32_t c) {
            return source_.legend.names(c) || is_among(c, sheet_punctuation);
        };
        const bool may_be_a_row = std::ranges::all_of(line, is_row_text);
        if (may_be_a_row && !has_rows_for(*declared, filled.subspan(1)))
            return read_rows(lines);
        read_rows(filled.subspan(1));
        // Files differ on which side comes first.
        const bool agrees = size() == *declared || size() == map_size{declared->columns, declared->rows};
        if (!agrees && may_be_a_row)
            return read_rows(lines);
        if (!agrees)
            source_.fail(line, disagreement("size line", *declared));
        if (may_be_a_row && width_as_row(source_, line) == size().columns)
            source_.fail(
                line, fmt::format("this line may be the map's size or its first row; put the size {}x{} in "
                                  "its place or {}x{} above it",
                                  size().rows, size().columns, size().rows + 1, size().columns));
    }

    static bool has_rows_for(map_size declared, map_lines lines) {
        const std::uint64_t count = count_filled(lines);
        return count == declared.rows || count == declared.columns;
    }

    map_source source_;
    const map_span* last_title_ = nullptr; ///< Among the lines that `read` holds.
};

} // namespace

map_file parse_map(std::string_view text, std::string name, const map_legend& legend) {
    return map_reader{{{std::move(name), {}, {}}, to_utf32(text), legend}}.read();
}

} // namespace cli
