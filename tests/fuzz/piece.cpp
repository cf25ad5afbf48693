// The values of --piece and --leap.
#include "fuzz.hpp"
#include "input/values.hpp"

#include <numeric>

void check(std::string_view input) {
    if (if_accepted([&] { return cli::parse_piece(input); })) {
        const std::string twice = std::string{input} + '+' + std::string{input};
        require(if_accepted([&] { return cli::parse_piece(twice); }).has_value(),
                "a piece joins with itself");
    }
    if (const auto leap = if_accepted([&] { return cli::parse_leap(input); })) {
        const auto [above, below] = leap->weight;
        require(above > 0 && below > 0 && std::gcd(above, below) == 1,
                "a weight is positive, in lowest terms");
        if_accepted([&] { return kw::piece{{leap->rows, leap->columns, {above, below}}, {0, 1, {1, 3}}}; });
    }
}
