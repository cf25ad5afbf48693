#include "input/encoding.hpp"

#include "strings.hpp"

#include <utility>

namespace cli {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char32_t replacement = 0xFFFD;

char32_t byte_value(char byte) {
    return static_cast<unsigned char>(byte);
}

/// Broken UTF-16 becomes U+FFFD, so that whoever reads the text can say where the damage is.
std::u32string from_utf16(std::string_view bytes, bool big_endian) {
    const auto is_lead = [](char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; };
    const auto is_trail = [](char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; };
    const auto unit_at = [&](std::size_t i) -> char32_t {
        if (i + 1 >= bytes.size())
            return replacement;
        return byte_value(bytes[big_endian ? i : i + 1]) << 8U | byte_value(bytes[big_endian ? i + 1 : i]);
    };
    std::u32string characters;
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        const char32_t unit = unit_at(i);
        if (is_lead(unit) && is_trail(unit_at(i + 2))) {
            i += 2;
            characters += static_cast<char32_t>(0x10000 + ((unit - 0xD800) << 10U) + (unit_at(i) - 0xDC00));
        } else {
            characters += is_lead(unit) || is_trail(unit) ? replacement : unit;
        }
    }
    return characters;
}

std::u32string characters_of(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return from_utf16(bytes, bytes.front() == '\xFE');
    // With no mark, UTF-16 shows in the zero that is half of each ASCII character.
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))
        return from_utf16(bytes, bytes[0] == '\0');
    if (auto characters = from_utf8(bytes))
        return std::move(*characters);
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.remove_prefix(3);
    std::u32string latin1;
    for (const char byte : bytes)
        latin1 += byte_value(byte);
    return latin1;
}

bool is_space(char32_t c) {
    return c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x3000;
}

} // namespace

std::u32string decode_text(std::string_view bytes) {
    std::u32string text;
    char32_t previous = 0;
    for (const char32_t c : characters_of(bytes)) {
        const bool ends_crlf = c == U'\n' && previous == U'\r';
        const bool is_mark = c == byte_order_mark && text.empty();
        if (!ends_crlf && !is_mark)
            text += c == U'\r' ? U'\n' : is_space(c) ? U' ' : c;
        previous = c;
    }
    return text;
}

} // namespace cli
