// What the characters of a map mean.
#pragma once

#include <string>
#include <string_view>

namespace cli {

/// Gives each character that is a square the usual character of its kind: . # o * or S.
class map_legend {
public:
    /// Reads KIND=CHARACTERS. Bad text throws std::invalid_argument with the rule it breaks.
    void add(std::string_view entry);

    /// A copy in which `letters` mean `kind`, unless they already have a meaning of their own.
    [[nodiscard]] map_legend with_default(std::u32string_view letters, char kind) const;

    [[nodiscard]] bool is_usual() const { return letters_.empty(); }

    /// Whether the character has a meaning of its own, and not just its usual one.
    [[nodiscard]] bool names(char32_t letter) const { return letters_.find(letter) != std::u32string::npos; }

    /// 0 for a character that is no square.
    [[nodiscard]] char kind_of(char32_t letter) const;

private:
    std::u32string letters_;
    std::string kinds_; ///< One for each letter.
};

/// Says that the `unknown` characters are no squares, and which --legend would make them squares. `used` has
/// every character that the map's rows hold as a square.
std::string advice_on_unknown(std::u32string_view unknown, std::u32string_view used,
                              const map_legend& legend);

} // namespace cli
