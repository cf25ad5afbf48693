// What the libFuzzer targets share. Each defines check(); an exception that leaves it is a finding.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string_view>

void check(std::string_view input);

inline void require(bool holds, const char* promise) {
    if (holds)
        return;
    std::fprintf(stderr, "broken promise: %s\n", promise);
    std::abort();
}

/// What `parse` returns, unless it rejects its input.
template <class Parse>
auto if_accepted(Parse parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const std::invalid_argument& error) {
        require(*error.what() != '\0', "a rejection gives its reason");
        return std::nullopt;
    }
}

/// The line of an error that must begin NAME:LINE.
inline std::size_t line_in(const std::exception& error, std::string_view name) {
    const std::string_view text = error.what();
    require(text.starts_with(name) && text.substr(name.size()).starts_with(':'), "an error names the file");
    const std::size_t line = std::strtoul(error.what() + name.size() + 1, nullptr, 10);
    require(line >= 1, "an error names the line");
    return line;
}
