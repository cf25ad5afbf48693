// The library's reader of fractions, against GMP's.
#include "fuzz.hpp"

#include <gmpxx.h>
#include <knightwalk/core.hpp>

#include <algorithm>
#include <regex>
#include <string>

namespace {

/// The numerator and the denominator as they are written, unless the text is no fraction.
std::optional<mpq_class> read_with_gmp(const std::string& text) {
    static const std::regex quotient{"([-+]?)([0-9]+)/(0*[1-9][0-9]*)"};
    static const std::regex decimal{"([-+]?)(?=\\.?[0-9])([0-9]*)(?:\\.([0-9]*?)0*)?"};
    std::smatch parts;
    mpq_class value;
    if (std::regex_match(text, parts, quotient)) {
        value.get_num() = mpz_class{parts.str(2), 10};
        value.get_den() = mpz_class{parts.str(3), 10};
    } else if (std::regex_match(text, parts, decimal)) {
        value.get_num() = mpz_class{"0" + parts.str(2) + parts.str(3), 10};
        value.get_den() = mpz_class{"1" + std::string(parts.str(3).size(), '0'), 10};
    } else {
        return std::nullopt;
    }
    value.get_num() *= parts.str(1) == "-" ? -1 : 1;
    return value;
}

std::size_t width_of(const mpq_class& value) {
    return std::max(mpz_sizeinbase(value.get_num_mpz_t(), 2), mpz_sizeinbase(value.get_den_mpz_t(), 2));
}

template <std::size_t Bits>
void check_width(std::string_view input, const std::optional<mpq_class>& written) {
    std::optional<mpq_class> expected = written;
    if (expected)
        expected->canonicalize();
    try {
        const auto fraction = if_accepted([&] { return knightwalk::fraction<Bits>::parse(input); });
        require(fraction.has_value() == expected.has_value(), "just the texts of the grammar are read");
        if (fraction)
            require(to_string(*fraction) == expected->get_str(), "the value is GMP's, in lowest terms");
    } catch (const std::range_error&) {
        if (!expected) {
            require(input.size() > Bits, "only a long text is too wide before it is found wrong");
            return;
        }
        const bool is_overlong = input.find('/') != input.npos && width_of(*written) > 4 * Bits;
        require(width_of(*expected) > Bits || is_overlong, "a value that fits is read");
    }
}

} // namespace

void check(std::string_view input) {
    const auto written = read_with_gmp(std::string{input});
    check_width<8>(input, written);
    check_width<64>(input, written);
    check_width<300>(input, written);
}
