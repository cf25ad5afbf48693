#include "strings.hpp"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

namespace cli {
namespace {

bool is_unprintable(char32_t c) {
    const bool control = c < 0x20 || (c >= 0x7F && c < 0xA0);
    const bool changes_layout = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return control || changes_layout || c == 0xFFFE || c == 0xFFFF;
}

char in_lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// The length of the longer word, less what the two have in common at their front and back, in either case.
/// One wrong, missing or extra letter gives 1, and two that are swapped give 2.
std::size_t differing_letters(std::string_view a, std::string_view b) {
    const auto same = [](char x, char y) { return in_lower_case(x) == in_lower_case(y); };
    const auto [a_rest, b_rest] = std::mismatch(a.begin(), a.end(), b.begin(), b.end(), same);
    a = {a_rest, a.end()};
    b = {b_rest, b.end()};
    const auto shared_back =
        std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend(), same).first - a.rbegin();
    return std::max(a.size(), b.size()) - static_cast<std::size_t>(shared_back);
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
    std::ranges::transform(result, result.begin(), in_lower_case);
    for (const auto& [sign, plain] : {std::pair{"×", "x"}, std::pair{"−", "-"}})
        result = joined(split<char>(result, sign), plain);
    return result;
}

std::vector<std::string_view> words_in(std::string_view text) {
    // find_first_of would make a call for each character.
    constexpr std::size_t usual_count = 4;
    const auto is_gap = [](char c) { return c == ' ' || c == '\t'; };
    std::vector<std::string_view> words;
    words.reserve(usual_count);
    for (auto rest = std::ranges::find_if_not(text, is_gap); rest != text.end();) {
        const auto end = std::find_if(rest, text.end(), is_gap);
        words.emplace_back(rest, end);
        rest = std::find_if_not(end, text.end(), is_gap);
    }
    return words;
}

bool is_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

bool is_integer(std::string_view text) {
    return is_digits(text.substr(text.starts_with('-') ? 1 : 0));
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
    if (!is_digits(text))
        return std::nullopt;
    std::uint64_t number = UINT64_MAX;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::string to_utf8(std::u32string_view characters) {
    std::string bytes(U8_MAX_LENGTH * characters.size(), '\0');
    std::size_t length = 0;
    for (const char32_t c : characters)
        U8_APPEND_UNSAFE(bytes, length, c);
    bytes.resize(length);
    return bytes;
}

std::u32string to_utf32(std::string_view text) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    std::u32string characters;
    for (std::size_t next = 0; next < text.size();) {
        UChar32 c = 0;
        U8_NEXT_OR_FFFD(bytes, next, text.size(), c);
        characters += static_cast<char32_t>(c);
    }
    return characters;
}

std::size_t length_of(std::string_view text) {
    const auto begins_a_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
    return static_cast<std::size_t>(std::ranges::count_if(text, begins_a_character));
}

std::string printable(std::string_view text) {
    return shortened(text, std::string_view::npos);
}

std::string shortened(std::string_view text, std::size_t longest) {
    if (text.size() <= longest && std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
        return std::string{text};
    std::u32string characters = to_utf32(text);
    std::ranges::replace_if(characters, is_unprintable, U'\uFFFD');
    if (characters.size() > longest)
        characters = characters.substr(0, longest - 1) + U'…';
    return to_utf8(characters);
}

std::string cited(std::string_view text, std::size_t longest) {
    return fmt::format("'{}'", shortened(text, longest));
}

std::string one_of(const std::vector<std::string_view>& names) {
    if (names.size() == 1)
        return std::string{names.front()};
    return fmt::format("{} or {}", joined(std::span{names}.first(names.size() - 1), ", "), names.back());
}

std::string all_of(const std::vector<std::string>& items) {
    if (items.size() == 1)
        return items.front();
    return fmt::format("{} and {}", joined(std::span{items}.first(items.size() - 1), ", "), items.back());
}

std::optional<std::string_view> nearest(std::string_view word, const std::vector<std::string_view>& names) {
    constexpr std::size_t shortest_abbreviation = 3;
    std::optional<std::string_view> best;
    std::size_t fewest = SIZE_MAX;
    for (const std::string_view name : names) {
        const bool abbreviates = word.size() >= shortest_abbreviation && name.starts_with(word);
        const std::size_t slips = abbreviates ? 1 : differing_letters(word, name);
        if (slips < fewest && 2 * slips <= std::max(word.size(), name.size())) {
            best = name;
            fewest = slips;
        }
    }
    return best;
}

} // namespace cli
