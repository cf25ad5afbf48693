#include "input/map_file.hpp"

#include "errors.hpp"
#include "input/encoding.hpp"
#include "strings.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <set>
#include <system_error>

namespace cli {
namespace {

using characters = std::u32string_view;

constexpr characters map_alphabet = U".#oO*S";
constexpr characters blanks = U" \t";
constexpr characters sheet_punctuation = U" \t,;\"";
constexpr char empty_cell = ' ';

bool is_among(char32_t c, characters set) {
    return set.find(c) != characters::npos;
}

/// The result, even if empty, still points into `text`, and so knows its place in the file.
characters without(characters set, characters text) {
    text.remove_prefix(std::min(text.find_first_not_of(set), text.size()));
    return text.substr(0, text.find_last_not_of(set) + 1);
}

characters unquoted(characters field) {
    field = without(blanks, field);
    if (field.size() >= 2 && field.front() == U'"' && field.back() == U'"')
        return without(blanks, field.substr(1, field.size() - 2));
    return field;
}

/// Beyond ASCII, everything counts but the main blocks of punctuation, symbols and pictures.
bool is_letter(char32_t c) {
    const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    return within(U'a', U'z') || within(U'A', U'Z') || (within(0xC0, 0x1FFF) && c != U'×' && c != U'÷') ||
           within(0x3040, 0xD7FF);
}

/// Whether the line begins as a row with a remark after it does: "S..# the entrance", or "S,,,#,the
/// entrance".
bool begins_as_a_row(characters line) {
    const auto is_row_text = [](char32_t c) {
        return is_among(c, map_alphabet) || is_among(c, sheet_punctuation);
    };
    const characters rest = without(blanks, line);
    const characters opening{rest.begin(), std::ranges::find_if_not(rest, is_row_text)};
    const auto has_any = [opening](characters set) { return opening.find_first_of(set) != characters::npos; };
    return has_any(U".") || (has_any(U"#*") && has_any(U",;\t"));
}

/// Mostly letters, at least three different ones of them from outside the map's alphabet.
bool is_title(characters line) {
    std::size_t letters = 0;
    std::size_t others = 0;
    std::set<char32_t> foreign;
    for (const char32_t c : line) {
        if (is_among(c, sheet_punctuation))
            continue;
        ++(is_letter(c) ? letters : others);
        if (is_letter(c) && !is_among(c, map_alphabet))
            foreign.insert(c >= U'A' && c <= U'Z' ? static_cast<char32_t>(c - U'A' + U'a') : c);
    }
    return letters > others && foreign.size() >= 3 && !begins_as_a_row(line);
}

enum class spacing { none, spaces, tabs, punctuation };

struct map_row {
    characters line;
    spacing style = spacing::none;
    std::string cells;

    [[nodiscard]] bool is_empty() const { return cells.find_first_not_of(empty_cell) == std::string::npos; }
};

class map_reader {
public:
    map_reader(std::string_view bytes, std::string name) : text_(decode_text(bytes)) {
        map_.name = std::move(name);
    }

    map_file read() && {
        read_rows(without_title(split<char32_t>(text_, U"\n")));
        check_shape();
        check_margins();
        if (!map_.title.empty() && rows_.front().is_empty())
            fail(rows_.front().line,
                 "this empty row may be open squares or a gap under the title; fill it with . or remove it");
        for (map_row& row : rows_) {
            std::ranges::replace(row.cells, empty_cell, '.');
            map_.rows.push_back(std::move(row.cells));
        }
        return std::move(map_);
    }

private:
    /// `place` is a part of text_.
    [[noreturn]] void fail(characters place, std::string_view problem) const {
        const characters before{text_.data(), place.data()};
        const auto line = std::ranges::count(before, U'\n') + 1;
        const std::size_t column = before.size() - (before.rfind(U'\n') + 1) + 1;
        reject("{}:{}:{}: {}", printable(map_.name), line, column, problem);
    }

    std::vector<characters> without_title(std::vector<characters> lines) {
        auto first_row = lines.begin();
        for (auto line = lines.begin(); line != lines.end(); ++line) {
            if (is_title(*line)) {
                map_.title += (map_.title.empty() ? "" : " ") + to_utf8(without(sheet_punctuation, *line));
                first_row = line + 1;
            } else if (!without(blanks, *line).empty()) {
                break;
            }
        }
        lines.erase(lines.begin(), first_row);
        return lines;
    }

    void read_rows(const std::vector<characters>& lines) {
        const auto filled =
            std::ranges::find_if(lines, [](auto line) { return !without(blanks, line).empty(); });
        if (filled == lines.end())
            fail(text_, "the map has no squares; draw it with . # o * and S");
        // Among rows with tabs, a line of just as many tabs is a row of empty cells.
        const auto tabs = [](characters line) { return std::ranges::count(line, U'\t'); };
        const auto row_tabs = spacing_of(*filled) == spacing::tabs ? tabs(*filled) : -1;
        const characters* gap = nullptr;
        for (const characters& line : lines) {
            if (without(blanks, line).empty() && tabs(line) != row_tabs) {
                gap = gap == nullptr && !rows_.empty() ? &line : gap;
                continue;
            }
            if (gap != nullptr)
                fail(*gap, "a blank line inside the map; remove it, or fill the row with .");
            rows_.push_back(read_row(line));
        }
    }

    static spacing spacing_of(characters line) {
        if (line.find_first_of(U",;") != characters::npos)
            return spacing::punctuation;
        const auto is_one_cell = [](characters field) { return unquoted(field).size() <= 1; };
        if (is_among(U'\t', line) && std::ranges::all_of(split<char32_t>(line, U"\t"), is_one_cell))
            return spacing::tabs;
        const bool has_gaps = without(blanks, line).find_first_of(blanks) != characters::npos;
        return has_gaps ? spacing::spaces : spacing::none;
    }

    map_row read_row(characters line) {
        map_row row{line, spacing_of(line), {}};
        if (row.style == spacing::none) {
            for (characters rest = unquoted(line); !rest.empty(); rest.remove_prefix(1))
                row.cells += read_cell(rest.substr(0, 1));
        } else if (row.style == spacing::spaces) {
            for (const characters words : split<char32_t>(line, U"\t"))
                for (const characters word : split<char32_t>(words, U" "))
                    if (!word.empty())
                        row.cells += read_cell(unquoted(word));
        } else {
            const characters separator =
                row.style == spacing::tabs ? U"\t" : line.substr(line.find_first_of(U",;"), 1);
            for (const characters field : split(line, separator))
                row.cells += read_cell(unquoted(field));
        }
        if (row.cells.empty())
            row.cells = empty_cell;
        return row;
    }

    char read_cell(characters field) {
        if (field.empty())
            return empty_cell;
        if (const auto bad = field.find_first_not_of(map_alphabet); bad != characters::npos)
            fail(field.substr(bad),
                 fmt::format(
                     "{} (U+{:04X}) is not a square; use . (open), # (wall), o (pit), * (goal) or S (start)",
                     cited(to_utf8(field.substr(bad, 1))), static_cast<std::uint32_t>(field[bad])));
        if (field.size() > 1)
            fail(field, fmt::format("{} is several squares in a row whose cells are separated; separate all "
                                    "or none, and write an open square as .",
                                    cited(to_utf8(field))));
        if (field == U"S" && std::exchange(has_start_, true))
            fail(field, "a second S; a map has at most one start");
        return field == U"O" ? 'o' : static_cast<char>(field.front());
    }

    void check_shape() const {
        const map_row& first = rows_.front();
        for (const map_row& row : rows_) {
            if (row.cells.size() != first.cells.size()) {
                const bool points_at_extra =
                    row.style == spacing::none && row.cells.size() > first.cells.size();
                const characters squares = unquoted(row.line);
                fail(squares.substr(points_at_extra ? first.cells.size() : squares.size()),
                     fmt::format("the map is ragged: this row's width is {} and the first row's is {}",
                                 row.cells.size(), first.cells.size()));
            }
            if ((row.style == spacing::none) != (first.style == spacing::none))
                fail(row.line, "only one of this row and the first has separated cells; write all rows "
                               "alike, with . for an open square");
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

    std::u32string text_;
    map_file map_;
    std::vector<map_row> rows_;
    bool has_start_ = false;
};

[[noreturn]] void reject_unreadable(std::string_view name) {
    const std::string reason = std::generic_category().message(errno);
    reject("cannot read the map '{}': {}", printable(name), reason);
}

std::string read_bytes(std::FILE* file, std::string_view name, std::uint64_t max_memory) {
    // A square costs a few hundred bytes once a question is asked about it.
    constexpr std::uint64_t memory_per_byte = 256;
    constexpr std::uint64_t always_allowed = 1U << 20U;
    const std::uint64_t longest = std::max(max_memory / memory_per_byte, always_allowed);
    std::string bytes;
    std::array<char, BUFSIZ> block{};
    while (std::feof(file) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file);
        if (std::ferror(file) != 0)
            reject_unreadable(name);
        bytes.append(block.data(), count);
        if (bytes.size() > longest)
            throw past_limit(
                fmt::format("{}: the map is longer than the {} bytes that the memory limit allows; "
                            "raise it with --max-memory, or use --board and --wall",
                            printable(name), longest));
    }
    return bytes;
}

} // namespace

map_file parse_map(std::string_view bytes, std::string name) {
    return map_reader{bytes, std::move(name)}.read();
}

map_file load_map(const std::string& path, std::uint64_t max_memory) {
    if (path == "-")
        return parse_map(read_bytes(stdin, "<stdin>", max_memory), "<stdin>");
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(path.c_str(), "rb"), std::fclose};
    if (!file)
        reject_unreadable(path);
    return parse_map(read_bytes(file.get(), path, max_memory), path);
}

} // namespace cli
