// The text of a map: its lines, and what its characters mean.
//
//     assert(kw::board::from_map("-X", {.open = "-", .wall = "X"}).at(0, 1) == kw::cell::wall);
#pragma once

#include <knightwalk/board/mistakes.hpp>
#include <knightwalk/support/buffer.hpp>

#include <string_view>

namespace knightwalk {

/// The characters that a map in another notation uses for each kind of square, as in `{.open = "O", .wall =
/// "X"}`. A character that is not named keeps its usual meaning.
struct legend {
    std::string_view open{};
    std::string_view wall{};
    std::string_view pit{};
    std::string_view goal{};
    std::string_view start{};
};

namespace detail {

constexpr std::string_view trimmed(std::string_view text) {
    const auto is_blank = [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
    };
    while (!text.empty() && is_blank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back()))
        text.remove_suffix(1);
    return text;
}

/// The lines of `text`, without their ends, which are LF or CRLF.
constexpr buffer<std::string_view> lines_of(std::string_view text) {
    buffer<std::string_view> lines;
    size_t first = 0;
    const char* const letters = text.data();
    for (size_t end = 0, size = text.size(); end <= size; ++end)
        if (end == size || letters[end] == '\n') {
            lines.push_back(
                {letters + first, end - first - (end > first && letters[end - 1] == '\r' ? 1 : 0)});
            first = end + 1;
        }
    return lines;
}

/// Rewrites maps from a legend's notation into the usual one.
class map_translator {
public:
    constexpr explicit map_translator(const legend& key) {
        name(key.open, '.');
        name(key.wall, '#');
        name(key.pit, 'o');
        name(key.goal, '*');
        name(key.start, 'S');
        // An unnamed o becomes O, so that from_map() refuses it too if the map has no open square.
        if (usual_[index_of('o')] == 0)
            usual_[index_of('o')] = 'O';
    }

    /// Every square keeps its row and column, so that an error in the result points into the original.
    [[nodiscard]] constexpr buffer<char> translate(std::string_view map) const {
        const bool has_spaces = usual_[index_of(' ')] != 0;
        const buffer<std::string_view> lines = lines_of(map);
        const std::string_view* first = lines.begin();
        const std::string_view* last = lines.end();
        while (first != last && first->empty())
            ++first;
        while (first != last && last[-1].empty())
            --last;
        size_t width = 0;
        for (const std::string_view line : lines)
            width = larger(width, line.size());

        buffer<char> text;
        for (; first != last; ++first) {
            for (const char letter : *first)
                text.push_back(usual_[index_of(letter)] != 0 ? usual_[index_of(letter)] : letter);
            for (size_t column = first->size(); has_spaces && column < width; ++column)
                text.push_back('#');
            text.push_back('\n');
        }
        return text;
    }

private:
    static constexpr size_t index_of(char letter) { return static_cast<unsigned char>(letter); }

    constexpr void name(std::string_view letters, char usual) {
        for (const char letter : letters) {
            if (letter < ' ' || letter > '~')
                legend_must_be_printable_ascii(letter);
            char& meaning = usual_[index_of(letter)];
            if (meaning != 0 && meaning != usual)
                legend_must_give_a_character_one_meaning(letter);
            meaning = usual;
        }
    }

    /// For each byte the usual character of its kind, or 0 if the legend does not name it.
    char usual_[256]{};
};

} // namespace detail
} // namespace knightwalk
