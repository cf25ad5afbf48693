#include "input/legend.hpp"

#include "errors.hpp"
#include "input/keywords.hpp"
#include "strings.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace cli {
namespace {

struct square_kind {
    std::string_view name;
    char usual;
    std::u32string_view customary; ///< What other notations write for it. These only serve suggestions.
};

constexpr auto square_kinds = std::to_array<square_kind>({{"open", '.', U" 0O_·"},
                                                          {"wall", '#', U"XxWT@1%+-|█■"},
                                                          {"pit", 'o', U"H~"},
                                                          {"goal", '*', U"BEGeg$"},
                                                          {"start", 'S', U"APs"}});

/// How many unknown characters or tiles a message lists.
constexpr std::size_t most_unknown_listed = 40;

std::string legend_option(std::string_view kind, std::u32string_view letters) {
    const std::string text = printable(to_utf8(letters));
    const auto is_plain = [](char32_t c) {
        return (c >= U'0' && c <= U'9') || (c >= U'@' && c <= U'Z') || (c >= U'a' && c <= U'z');
    };
    if (std::ranges::all_of(letters, is_plain))
        return fmt::format("--legend {}={}", kind, text);
    return fmt::format("--legend '{}={}'", kind, joined(split<char>(text, "'"), R"('\'')"));
}

std::string suggested_options(std::u32string letters) {
    std::vector<std::string> options;
    for (const square_kind& kind : square_kinds) {
        std::u32string alike;
        std::erase_if(letters, [&](char32_t c) {
            const bool is_customary = kind.customary.find(c) != std::u32string_view::npos;
            alike.append(is_customary ? 1 : 0, c);
            return is_customary;
        });
        if (!alike.empty())
            options.push_back(legend_option(kind.name, alike));
    }
    if (!letters.empty())
        options.push_back(legend_option("KIND", letters));
    return joined(options, " ");
}

} // namespace

void map_legend::add(std::string_view entry) {
    const std::size_t sign = entry.find('=');
    if (sign == std::string_view::npos || sign + 1 == entry.size())
        reject("a legend is KIND=CHARACTERS, like wall=X or 'open= '");
    const char kind = parse_keyword(entry.substr(0, sign), square_kinds, "kind of square").usual;
    const std::string_view text = entry.substr(sign + 1);
    if (printable(text) != text)
        reject("a legend may name only printable characters and the space");
    const std::u32string letters = to_utf32(text);
    if (kind == 'S' && text.find(' ') != std::string_view::npos)
        reject("the space cannot mark the start");
    const auto items = split<char32_t>(letters, U",");
    if (std::ranges::all_of(items, is_tile_number)) {
        for (const std::u32string_view number : items)
            add_tile(number, kind, items.size() == 1);
        return;
    }
    if (items.size() > 1 && std::ranges::all_of(items, [](auto item) { return item.size() == 1; }))
        reject("write the characters without commas between them, like wall=XT");
    add_letters(letters, kind);
}

void map_legend::add_letters(std::u32string_view letters, char kind) {
    for (const char32_t letter : letters) {
        if (names(letter) && kind_of(letter) != kind)
            reject("{} already has another meaning in the legend", cited(to_utf8({&letter, 1})));
        letters_ += letter;
        kinds_ += kind;
    }
}

void map_legend::add_tile(std::u32string_view number, char kind, bool may_be_characters) {
    if (tiles_.emplace(number, kind).first->second != kind)
        reject("{} already has another meaning in the legend", cited(to_utf8(number)));
    // Tiles of two kinds may share a digit, which then means nothing as a character.
    const char as_character = may_be_characters ? kind : '\0';
    for (const char32_t digit : number) {
        if (const std::size_t index = letters_.find(digit); index != letters_.npos && kinds_[index] != kind)
            kinds_[index] = '\0';
        letters_ += digit;
        kinds_ += as_character;
    }
}

map_legend map_legend::with_default(std::u32string_view letters, char kind) const {
    map_legend wider = *this;
    wider.letters_ += letters;
    wider.kinds_.append(letters.size(), kind);
    return wider;
}

char map_legend::kind_of_tile(std::u32string_view number) const {
    const auto found = tiles_.find(number);
    return found == tiles_.end() ? '\0' : found->second;
}

char map_legend::kind_of(char32_t letter) const {
    if (const char kind = kind_of_tile({&letter, 1}); kind != 0)
        return kind;
    if (const std::size_t index = letters_.find(letter); index != std::u32string::npos)
        return kinds_[index];
    if (letter == U'O')
        return 'o';
    return std::u32string_view{U".#o*S"}.find(letter) == std::u32string_view::npos
               ? '\0'
               : static_cast<char>(letter);
}

bool is_tile_number(std::u32string_view text) {
    text.remove_prefix(text.starts_with(U'-') ? 1 : 0);
    return !text.empty() && text.find_first_not_of(U"0123456789") == text.npos;
}

std::string advice_on_tiles(const std::vector<std::u32string_view>& unknown) {
    std::vector<std::string> listed;
    for (std::size_t i = 0; i < std::min(unknown.size(), most_unknown_listed); ++i)
        listed.push_back(to_utf8(unknown[i]));
    return fmt::format(
        "the map has tile numbers that the legend does not name. Say which are open, a wall, a pit, "
        "a goal or the start, as in: --legend KIND={}",
        joined(listed, ","));
}

std::string advice_on_unknown(std::u32string_view unknown, std::u32string_view used,
                              const map_legend& legend) {
    std::u32string to_name{unknown.substr(0, most_unknown_listed)};
    std::vector<std::string> listed;
    for (const char32_t c : to_name)
        listed.push_back(
            cited(to_utf8({&c, 1})) +
            (c > U' ' && c <= U'~' ? "" : fmt::format(" (U+{:04X})", static_cast<std::uint32_t>(c))));
    if (unknown.size() > most_unknown_listed)
        listed.emplace_back("others");
    std::string advice =
        fmt::format("{} {}; a map has . (open), # (wall), o (pit), * (goal) and S (start)", all_of(listed),
                    listed.size() == 1 ? "is not a square" : "are not squares");

    const auto has_usual = [&](char32_t c) { return used.find(c) != used.npos && !legend.names(c); };
    if (has_usual(U'O'))
        advice += ". O would be taken as a pit";
    if (has_usual(U'S'))
        advice += ". S would be taken as the start";
    const bool has_open = std::ranges::any_of(used, [&](char32_t c) { return legend.kind_of(c) == '.'; });
    if (has_usual(U' '))
        to_name += U' ';
    else if (has_usual(U'O') && !has_open)
        to_name += U'O';
    return fmt::format("{}. Say what the characters mean, as in: {}", advice, suggested_options(to_name));
}

} // namespace cli
