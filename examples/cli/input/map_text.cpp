#include "input/map_text.hpp"

#include "errors.hpp"
#include "strings.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <set>

namespace cli {
namespace {

/// Whether the line begins as a row with a remark after it does: "S..# the entrance", or "S,,,#,the
/// entrance".
bool begins_as_a_row(map_span line, const map_legend& legend) {
    const auto opening_in = [rest = without(blanks, line)](const map_legend& key) {
        const auto is_row_text = [&](char32_t c) {
            return key.kind_of(c) != 0 || is_among(c, sheet_punctuation);
        };
        return map_span{rest.begin(), std::ranges::find_if_not(rest, is_row_text)};
    };
    const auto has_any = [opening = opening_in({})](map_span set) {
        return opening.find_first_of(set) != map_span::npos;
    };
    // A word may well begin with one or two of a legend's letters.
    const auto is_named = [&](char32_t c) { return legend.names(c) && c != U' '; };
    return has_any(U".") || (has_any(U"#*") && has_any(U",;\t")) ||
           std::ranges::count_if(opening_in(legend), is_named) > 2;
}

/// What follows the keyword on a line such as "height 4".
std::optional<std::string> after_keyword(map_span line, std::string_view keyword) {
    const std::string text = normalised(to_utf8(without(sheet_punctuation, line)));
    if (!text.starts_with(keyword))
        return std::nullopt;
    return std::string{trimmed(std::string_view{text}.substr(keyword.size()))};
}

} // namespace

map_span without(map_span set, map_span text) {
    text.remove_prefix(std::min(text.find_first_not_of(set), text.size()));
    return text.substr(0, text.find_last_not_of(set) + 1);
}

void map_source::fail(map_span place, std::string_view problem) const {
    const map_span before{text.data(), place.data()};
    const auto line = std::ranges::count(before, U'\n') + 1;
    const std::size_t column = before.size() - (before.rfind(U'\n') + 1) + 1;
    reject("{}:{}:{}: {}", printable(map.name), line, column, problem);
}

bool is_title(map_span line, const map_legend& legend) {
    std::size_t letters = 0;
    std::size_t others = 0;
    std::set<char32_t> foreign;
    for (const char32_t c : line) {
        if (is_among(c, sheet_punctuation))
            continue;
        const bool is_letter = u_isUAlphabetic(static_cast<UChar32>(c)) != 0;
        ++(is_letter ? letters : others);
        if (is_letter && legend.kind_of(c) == 0)
            foreign.insert(c >= U'A' && c <= U'Z' ? static_cast<char32_t>(c - U'A' + U'a') : c);
    }
    return letters > others && foreign.size() >= 3 && !begins_as_a_row(line, legend);
}

bool semicolons_are_comments(map_lines lines, const map_legend& legend) {
    const auto row = std::ranges::find_if(lines, [&](map_span line) {
        return !is_blank(line) && !begins_with_semicolon(line) && !is_title(line, legend);
    });
    return !legend.names(U';') && row != lines.end() && row->find_first_of(U",;") == map_span::npos;
}

std::optional<map_size> size_on(map_span line) {
    constexpr map_span between = U" \t,;\"xX×";
    line = without(sheet_punctuation, line);
    const std::size_t gap = line.find_first_of(between);
    const auto rows = whole_number(to_utf8(line.substr(0, gap)));
    const auto columns =
        gap == map_span::npos ? rows : whole_number(to_utf8(without(between, line.substr(gap))));
    if (!rows || !columns)
        return std::nullopt;
    return map_size{*rows, *columns};
}

bool begins_moving_ai(map_lines lines) {
    return !lines.empty() && (after_keyword(lines.front(), "type") == "octile" || moving_ai_size(lines));
}

std::optional<map_size> moving_ai_size(map_lines lines) {
    if (lines.size() < moving_ai_lines || !after_keyword(lines[0], "type") ||
        after_keyword(lines[3], "map") != "")
        return std::nullopt;
    const auto side = [&](std::string_view keyword) {
        return whole_number(
            after_keyword(lines[1], keyword).value_or(after_keyword(lines[2], keyword).value_or("")));
    };
    const auto rows = side("height");
    const auto columns = side("width");
    if (!rows || !columns)
        return std::nullopt;
    return map_size{*rows, *columns};
}

} // namespace cli
