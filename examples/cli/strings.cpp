#include "strings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

// Packagers put utfcpp's header in either place.
#if __has_include(<utf8cpp/utf8.h>)
#include <utf8cpp/utf8.h>
#else
#include <utf8.h>
#endif

#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

namespace cli {
namespace {

bool is_unprintable(char32_t c) {
    const bool control = c < 0x20 || (c >= 0x7F && c < 0xA0);
    const bool changes_layout = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return control || changes_layout || c == 0xFFFE || c == 0xFFFF;
}

/// How many letters must be added, dropped, changed or swapped to turn one word into the other.
std::size_t slips_between(std::string_view a, std::string_view b) {
    std::vector slips(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            slips[i][j] = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1, slips[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                slips[i][j] = std::min(slips[i][j], slips[i - 2][j - 2] + 1);
        }
    }
    return slips.back().back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view white_space = " \t\r\n";
    const auto first = text.find_first_not_of(white_space);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(white_space) + 1 - first);
}

std::string normalised(std::string_view text) {
    std::string result{trimmed(text)};
    for (char& c : result)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    for (const auto& [sign, plain] : {std::pair{"×", "x"}, std::pair{"−", "-"}})
        result = fmt::to_string(fmt::join(split<char>(result, sign), plain));
    return result;
}

bool is_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
    if (!is_digits(text))
        return std::nullopt;
    std::uint64_t number = UINT64_MAX;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

bool is_utf8(std::string_view bytes) {
    return utf8::is_valid(bytes.begin(), bytes.end());
}

std::string to_utf8(std::u32string_view characters) {
    std::string bytes;
    utf8::utf32to8(characters.begin(), characters.end(), std::back_inserter(bytes));
    return bytes;
}

std::u32string to_utf32(std::string_view text) {
    std::u32string characters;
    utf8::utf8to32(text.begin(), text.end(), std::back_inserter(characters));
    return characters;
}

std::string printable(std::string_view text) {
    return shortened(text, std::string_view::npos);
}

std::string shortened(std::string_view text, std::size_t longest) {
    // The space ends a sequence that was cut off, on which older versions of utfcpp would throw.
    const std::string padded = std::string{text} + ' ';
    std::string valid;
    utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid));
    valid.pop_back();

    std::u32string characters = to_utf32(valid);
    std::ranges::replace_if(characters, is_unprintable, U'\uFFFD');
    if (characters.size() > longest)
        characters = characters.substr(0, longest - 1) + U'…';
    return to_utf8(characters);
}

std::string cited(std::string_view text) {
    constexpr std::size_t longest = 60;
    return fmt::format("'{}'", shortened(text, longest));
}

std::string one_of(const std::vector<std::string_view>& names) {
    if (names.size() == 1)
        return std::string{names.front()};
    return fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string all_of(const std::vector<std::string>& items) {
    if (items.size() == 1)
        return items.front();
    return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::optional<std::string_view> nearest(std::string_view word, const std::vector<std::string_view>& names) {
    constexpr std::size_t longest_word = 32;
    constexpr std::size_t shortest_abbreviation = 3;
    word = word.substr(0, longest_word);
    const auto distance = [word](std::string_view name) {
        const bool abbreviates = word.size() >= shortest_abbreviation && name.starts_with(word);
        return abbreviates ? 1 : slips_between(word, name);
    };
    const std::string_view best = std::ranges::min(names, {}, distance);
    if (distance(best) > (std::max(word.size(), best.size()) + 1) / 3)
        return std::nullopt;
    return best;
}

} // namespace cli
