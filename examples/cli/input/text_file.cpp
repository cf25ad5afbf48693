#include "input/text_file.hpp"

#include "errors.hpp"
#include "strings.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace cli {
namespace {

using converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

/// Null if there is no such encoding. It stops at bad bytes, where ICU's default would replace them.
converter strict_converter(const char* encoding) {
    UErrorCode status = U_ZERO_ERROR;
    converter opened{ucnv_open(encoding, &status), ucnv_close};
    ucnv_setToUCallBack(opened.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    return opened;
}

/// ICU counts in 32 bits.
std::int32_t icu_length(std::size_t length) {
    if (length >= INT32_MAX)
        refuse("a file of 2 GiB or more cannot be read");
    return static_cast<std::int32_t>(length);
}

/// The bytes as UTF-16. If some are bad, `status` says so, and the text is what came before them.
std::u16string converted(UConverter* source, std::string_view bytes, UErrorCode& status) {
    // In a few encodings, a byte may become more than one unit. ICU then returns the length that it needs.
    std::u16string text(bytes.size(), 0);
    do {
        status = U_ZERO_ERROR;
        text.resize(static_cast<std::size_t>(ucnv_toUChars(source, text.data(), icu_length(text.size()),
                                                           bytes.data(), icu_length(bytes.size()), &status)));
    } while (status == U_BUFFER_OVERFLOW_ERROR);
    return text;
}

/// Makes line ends and spaces plain, and drops byte-order marks, which joined files have inside them too.
void make_plain(std::u16string& text) {
    char16_t* output = text.data();
    char16_t previous = 0;
    for (const char16_t c : text) {
        if (c == u'\r' || (c == u'\n' && previous != u'\r'))
            *output++ = u'\n';
        else if (c != u'\n' && c != u'\uFEFF')
            *output++ = c > u'~' && u_charType(c) == U_SPACE_SEPARATOR ? u' ' : c;
        previous = c;
    }
    text.resize(static_cast<std::size_t>(output - text.data()));
}

} // namespace

std::string parse_encoding(std::string_view name) {
    std::string encoding{trimmed(name)};
    if (encoding.empty() || !strict_converter(encoding.c_str()))
        reject("there is no such encoding; write a name like windows-1252, latin1, shift_jis or utf-16le");
    return encoding;
}

std::string decode_text(std::string_view bytes, std::string_view name, const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    const char* const marked =
        ucnv_detectUnicodeSignature(bytes.data(), icu_length(bytes.size()), nullptr, &status);
    std::u16string text =
        converted(strict_converter(marked != nullptr ? marked : encoding.c_str()).get(), bytes, status);
    make_plain(text);

    // No text has a zero, but UTF-16 that is read as UTF-8 does.
    const std::size_t zero = text.find(u'\0');
    if (U_SUCCESS(status) != 0 && zero == std::u16string::npos) {
        std::string utf8;
        icu::UnicodeString{0, text.data(), icu_length(text.size())}.toUTF8String(utf8);
        std::u16string{}.swap(text); // Frees its memory before the next copy is made.
        return composed(utf8);
    }
    const auto line = std::ranges::count(std::u16string_view{text}.substr(0, zero), u'\n') + 1;
    if (marked != nullptr)
        reject("{}:{}: these bytes are not text in {}, which the file's byte-order mark declares, whatever "
               "--encoding says; mend the line, or remove the mark",
               printable(name), line, marked);
    reject("{}:{}: these bytes are not text in {}; name the file's encoding, as in --encoding {}",
           printable(name), line, printable(encoding),
           zero == std::u16string::npos ? "windows-1252" : "utf-16le");
}

std::string composed(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    std::string normal;
    icu::StringByteSink<std::string> sink{&normal, icu_length(text.size())};
    if (const auto* const form_c = icu::Normalizer2::getNFCInstance(status))
        form_c->normalizeUTF8(0, {text.data(), icu_length(text.size())}, sink, nullptr, status);
    if (U_FAILURE(status) != 0)
        throw std::runtime_error(fmt::format("cannot normalise text: {}", u_errorName(status)));
    return normal;
}

text_file read_file(const std::string& path, const file_kind& kind, std::uint64_t max_memory,
                    const std::string& encoding) {
    constexpr std::uint64_t always_allowed = 1U << 20U;
    const std::uint64_t longest = std::max(max_memory / kind.memory_per_byte, always_allowed);
    const bool is_piped = path == "-";
    const std::string name = is_piped ? "<stdin>" : path;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened{
        is_piped ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose};
    std::FILE* const stream = is_piped ? stdin : opened.get();
    std::string bytes;
    std::array<char, BUFSIZ> block{};
    while (stream != nullptr && std::feof(stream) == 0 && std::ferror(stream) == 0 && bytes.size() <= longest)
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), stream));
    if (const int cause = errno; stream == nullptr || std::ferror(stream) != 0)
        reject("cannot read the {} '{}': {}", kind.noun, printable(name),
               std::generic_category().message(cause));
    if (bytes.size() > longest)
        refuse(
            "{}: the {} is longer than the {} bytes that the memory limit allows; raise it with --max-memory",
            printable(name), kind.noun, longest);
    return {name, decode_text(bytes, name, encoding)};
}

} // namespace cli
