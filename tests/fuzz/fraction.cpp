// The library's reader of fractions, against GMP's.
#include "fuzz.hpp"

#include <gmpxx.h>
#include <knightwalk/core.hpp>

#include <string>

namespace {

template <std::size_t Bits>
void check_width(std::string_view input) {
    try {
        if (const auto fraction = if_accepted([&] { return knightwalk::fraction<Bits>::parse(input); })) {
            mpq_class expected{std::string{input}, 10};
            expected.canonicalize();
            require(to_string(*fraction) == expected.get_str(), "the value is GMP's, in lowest terms");
        }
    } catch (const std::range_error&) {
        require(input.size() > Bits * 3 / 10, "only a long fraction is too wide");
    }
}

} // namespace

void check(std::string_view input) {
    check_width<64>(input);
    check_width<300>(input);
}
