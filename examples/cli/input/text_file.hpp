// Reads the files that options name, as text. ICU converts and normalises; nothing is guessed or repaired.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cli {

/// The encoding of a file that has no byte-order mark, unless --encoding names another.
inline constexpr const char* usual_encoding = "UTF-8";

/// The name, if it is that of an encoding.
std::string parse_encoding(std::string_view name);

/// The text of the file `name` as UTF-8 in Normalization Form C, with no byte-order mark. Every kind of line
/// end becomes \n, and every kind of space but the tab a plain one. A mark overrides `encoding`. Bytes that
/// are not text throw std::invalid_argument, which begins NAME:LINE.
std::string decode_text(std::string_view bytes, std::string_view name,
                        const std::string& encoding = usual_encoding);

/// The text in Normalization Form C, so that an argument equals the same word in a file. Bytes that are not
/// UTF-8 stay as they are.
std::string composed(std::string_view text);

struct text_file {
    std::string name; ///< For messages: the path, or <stdin>.
    std::string text; ///< As decode_text gives it.
};

struct file_kind {
    std::string_view noun;
    std::uint64_t memory_per_byte; ///< About what a byte of the file comes to cost.
};

/// Reads a file, or standard input for "-". It is refused if it is too long for `max_memory`.
text_file read_file(const std::string& path, const file_kind& kind, std::uint64_t max_memory,
                    const std::string& encoding);

} // namespace cli
