// Values that are one of a few names.
#pragma once

#include "errors.hpp"
#include "strings.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace cli {

template <class Value>
struct named {
    std::string_view name;
    Value value;
};

/// The entry whose member `name` is `text`, in either case. `kind` is what they name, for the message.
template <class Entry, std::size_t Count>
Entry parse_keyword(std::string_view text, const std::array<Entry, Count>& entries, std::string_view kind) {
    const std::string word = normalised(text);
    std::vector<std::string_view> names;
    for (const Entry& entry : entries) {
        if (entry.name == word)
            return entry;
        names.push_back(entry.name);
    }
    const auto meant = nearest(word, names);
    reject("unknown {} {}; {}", kind, cited(trimmed(text)),
           meant ? fmt::format("did you mean {}?", *meant) : "choose " + one_of(names));
}

} // namespace cli
