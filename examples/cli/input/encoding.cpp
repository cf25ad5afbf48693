#include "input/encoding.hpp"

#include "strings.hpp"

#include <iconv.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <system_error>

namespace cli {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char32_t replacement = 0xFFFD;

struct encoded_text {
    std::string_view bytes;
    const char* encoding; ///< Its name for iconv.
};

/// The encodings are those that the manual promises for maps.
encoded_text identified(std::string_view bytes) {
    // With no mark, UTF-16 shows in the zero that is half of each ASCII character.
    const bool has_one_zero = bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0');
    if (bytes.starts_with("\xFF\xFE") || (has_one_zero && bytes[1] == '\0'))
        return {bytes, "UTF-16LE"};
    if (bytes.starts_with("\xFE\xFF") || has_one_zero)
        return {bytes, "UTF-16BE"};
    constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
    if (bytes.starts_with(utf8_mark))
        bytes.remove_prefix(utf8_mark.size());
    return {bytes, is_utf8(bytes) ? "UTF-8" : "ISO-8859-1"};
}

std::u32string characters_of(encoded_text text) {
    constexpr const char* utf32 = std::endian::native == std::endian::big ? "UTF-32BE" : "UTF-32LE";
    const iconv_t opened = iconv_open(utf32, text.encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1)
        throw std::system_error(errno, std::generic_category(),
                                std::string{"cannot decode "} + text.encoding);
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter{opened, iconv_close};

    std::u32string characters(text.bytes.size(), replacement);
    char* input = const_cast<char*>(text.bytes.data()); // iconv only reads it.
    char* output = reinterpret_cast<char*>(characters.data());
    std::size_t unread = text.bytes.size();
    std::size_t room = characters.size() * sizeof(char32_t);
    while (unread != 0 && iconv(opened, &input, &unread, &output, &room) == static_cast<std::size_t>(-1)) {
        // Only UTF-16 can be broken here. A bad unit is left as U+FFFD, so that a message can point at it.
        const std::size_t skipped = std::min(unread, sizeof(char16_t));
        input += skipped;
        unread -= skipped;
        output += sizeof(char32_t);
        room -= sizeof(char32_t);
    }
    characters.resize(characters.size() - room / sizeof(char32_t));
    return characters;
}

bool is_space(char32_t c) {
    return c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x3000;
}

} // namespace

std::u32string decode_text(std::string_view bytes) {
    std::u32string text;
    char32_t previous = 0;
    for (const char32_t c : characters_of(identified(bytes))) {
        const bool ends_crlf = c == U'\n' && previous == U'\r';
        const bool is_mark = c == byte_order_mark && text.empty();
        if (!ends_crlf && !is_mark)
            text += c == U'\r' ? U'\n' : is_space(c) ? U' ' : c;
        previous = c;
    }
    return text;
}

} // namespace cli
