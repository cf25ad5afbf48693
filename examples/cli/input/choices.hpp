// Values that are one of a few names.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace cli {

/// The index of `text` among the names, in either case. `kind` is what they name, for the message.
std::size_t index_of_choice(std::string_view text, const std::vector<std::string_view>& names,
                            std::string_view kind);

template <class Value>
struct named {
    std::string_view name;
    Value value;
};

/// The choice whose member `name` is `text`.
template <class Choice, std::size_t Count>
Choice parse_choice(std::string_view text, const std::array<Choice, Count>& choices, std::string_view kind) {
    std::vector<std::string_view> names(Count);
    std::ranges::transform(choices, names.begin(), &Choice::name);
    return choices.at(index_of_choice(text, names, kind));
}

} // namespace cli
