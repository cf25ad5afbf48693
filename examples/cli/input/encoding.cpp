#include "input/encoding.hpp"

#include "strings.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <system_error>

namespace cli {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

struct encoded_text {
    std::string_view bytes;
    const char* encoding; ///< Its name for iconv.
};

/// The encodings are those that the manual promises.
encoded_text identified(std::string_view bytes) {
    // With no mark, UTF-16 shows in the zero that is half of each ASCII character.
    const bool has_one_zero = bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0');
    if (bytes.starts_with("\xFF\xFE") || (has_one_zero && bytes[1] == '\0'))
        return {bytes, "UTF-16LE"};
    if (bytes.starts_with("\xFE\xFF") || has_one_zero)
        return {bytes, "UTF-16BE"};
    if (bytes.starts_with(utf8_mark))
        bytes.remove_prefix(utf8_mark.size());
    return {bytes, is_utf8(bytes) ? "UTF-8" : "ISO-8859-1"};
}

std::string in_utf8(encoded_text text) {
    if (std::string_view{text.encoding} == "UTF-8")
        return std::string{text.bytes};
    const iconv_t opened = iconv_open("UTF-8", text.encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1)
        throw std::system_error(errno, std::generic_category(),
                                std::string{"cannot decode "} + text.encoding);
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter{opened, iconv_close};

    // A byte becomes at most two, and a last broken one becomes the replacement.
    constexpr std::string_view replacement = "\uFFFD";
    std::string converted(2 * text.bytes.size() + replacement.size(), '\0');
    char* input = const_cast<char*>(text.bytes.data()); // iconv only reads it.
    char* output = converted.data();
    std::size_t unread = text.bytes.size();
    std::size_t room = converted.size();
    while (unread != 0 && iconv(opened, &input, &unread, &output, &room) == static_cast<std::size_t>(-1)) {
        // Only UTF-16 can be broken here. A bad unit becomes U+FFFD, so that a message can point at it.
        const std::size_t skipped = std::min(unread, sizeof(char16_t));
        input += skipped;
        unread -= skipped;
        output += replacement.copy(output, room);
        room -= replacement.size();
    }
    converted.resize(converted.size() - room);
    return converted;
}

/// The length of the space outside ASCII with which the text begins, or 0.
std::size_t wide_space_length(std::string_view text) {
    if (text.starts_with("\u00A0"))
        return 2;
    const std::string_view first = text.substr(0, 3);
    return (first >= "\u2000" && first <= "\u200A") || first == "\u202F" || first == "\u3000" ? 3 : 0;
}

} // namespace

std::string decode_text(std::string_view bytes) {
    std::string text = in_utf8(identified(bytes));
    std::string_view rest = text;
    while (rest.starts_with(utf8_mark))
        rest.remove_prefix(utf8_mark.size());
    // Nothing grows, so the text is rewritten in place.
    char* output = text.data();
    while (!rest.empty()) {
        const char first = rest.front();
        const std::size_t space = static_cast<unsigned char>(first) < 0x80 ? 0 : wide_space_length(rest);
        rest.remove_prefix(space != 0 ? space : first == '\r' && rest.starts_with("\r\n") ? 2 : 1);
        *output++ = space != 0 ? ' ' : first == '\r' ? '\n' : first;
    }
    text.resize(static_cast<std::size_t>(output - text.data()));
    return text;
}

} // namespace cli
