// The library's reader of fractions, against GMP's.
#include "fuzz.hpp"

#include <gmpxx.h>
#include <knightwalk/core.hpp>

#include <string>

namespace {

template <std::size_t Bits>
void check_width(std::string_view input) {
    const auto fraction = if_accepted([&]() -> std::optional<knightwalk::fraction<Bits>> {
                              try {
                                  return knightwalk::fraction<Bits>::parse(input);
                              } catch (const std::range_error&) {
                                  return std::nullopt;
                              }
                          }).value_or(std::nullopt);
    if (!fraction)
        return;
    std::string digits{input};
    std::erase(digits, '\'');
    mpq_class expected{digits, 10};
    expected.canonicalize();
    require(fraction->to_string() == expected.get_str(), "the value is GMP's, in lowest terms");
}

} // namespace

void check(std::string_view input) {
    check_width<64>(input);
    check_width<300>(input);
}
