#include "input/choices.hpp"

#include "errors.hpp"
#include "strings.hpp"

namespace cli {

std::size_t index_of_choice(std::string_view text, const std::vector<std::string_view>& names,
                            std::string_view kind) {
    const std::string word = normalised(text);
    const auto found = std::ranges::find(names, word);
    if (found != names.end())
        return static_cast<std::size_t>(found - names.begin());
    const auto meant = nearest(word, names);
    reject("unknown {} {}; {}", kind, cited(trimmed(text)),
           meant ? fmt::format("did you mean {}?", *meant) : "choose " + one_of(names));
}

} // namespace cli
