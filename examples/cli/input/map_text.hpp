// What the parts of the map reader share: the text of the file, its rows, and the lines that may stand above
// them.
#pragma once

#include "input/map_file.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cli {

/// Part of a map's text. Even if empty it points into that text, and so knows its place in the file.
using map_span = std::u32string_view;
using map_lines = std::span<const map_span>;

inline constexpr map_span blanks = U" \t";
inline constexpr map_span sheet_punctuation = U" \t,;\"";

inline bool is_among(char32_t c, map_span set) {
    return set.find(c) != map_span::npos;
}

/// The text without any of the set at either end.
map_span without(map_span set, map_span text);

inline bool is_blank(map_span line) {
    return without(blanks, line).empty();
}

/// A map's file, as far as it has been read.
struct map_source {
    map_file map;
    std::u32string text;
    map_legend legend;

    /// `place` is a part of `text`. The message begins NAME:LINE:COLUMN.
    [[noreturn]] void fail(map_span place, std::string_view problem) const;
};

/// At least one row, all of one length, of . # o * and at most one S.
std::vector<std::string> read_map_rows(const map_source& source, map_lines lines);

/// How many cells the line would have as a row; 0 if it could not be one, whatever the legend named.
std::size_t width_as_row(const map_source& source, map_span line);

/// Mostly letters, at least three different ones of which are no squares, and not begun as a row is.
bool is_title(map_span line, const map_legend& legend);

inline bool begins_with_semicolon(map_span line) {
    return without(blanks, line).starts_with(U';');
}

/// Whether the lines on top that begin with a semicolon are comments, as in Sokoban, and not rows of cells.
bool semicolons_are_comments(map_lines lines, const map_legend& legend);

struct map_size {
    std::uint64_t rows;
    std::uint64_t columns;

    friend bool operator==(const map_size&, const map_size&) = default;
};

/// A line such as "3 4" or "3x4", or "5" for a square map.
std::optional<map_size> size_on(map_span line);

/// How many lines the header of a MovingAI map has: type, height, width and map.
inline constexpr std::size_t moving_ai_lines = 4;

/// Whether the lines begin with a MovingAI header, be it whole or not.
bool begins_moving_ai(map_lines lines);

/// The size that a MovingAI header gives, if the lines begin with a whole one.
std::optional<map_size> moving_ai_size(map_lines lines);

} // namespace cli
