#include "support/rounding.hpp"

#include <algorithm>

namespace reference {

integer nearest(const rational& value) {
    const integer below = numerator(value) / denominator(value);
    const rational twice_excess = 2 * (value - rational{below});
    const bool up = twice_excess > 1 || (twice_excess == 1 && below % 2 == 1);
    return up ? below + 1 : below;
}

std::int64_t leading_power(const rational& value, int base) {
    const auto length = [&](const integer& whole) {
        return static_cast<std::int64_t>(mpz_sizeinbase(whole.backend().data(), base));
    };
    // GMP may count one digit too many, so start safely above the answer.
    std::int64_t exponent = length(numerator(value)) - length(denominator(value)) + 1;
    while (power(base, exponent) > value)
        --exponent;
    return exponent;
}

rational round_binary(const rational& value, std::int64_t precision, std::int64_t finest) {
    if (value == 0)
        return value;
    const rational unit = power(2, std::max(leading_power(value, 2) - precision + 1, finest));
    return rational{nearest(value / unit)} * unit;
}

std::string decimal_form::text() const {
    if (digits.empty())
        return "0";
    return digits.substr(0, 1) + (digits.size() > 1 ? "." : "") + digits.substr(1) + "e" +
           std::to_string(exponent);
}

decimal_form round_decimal(const rational& value, int digits) {
    if (value == 0)
        return {};
    const std::int64_t last_place = leading_power(value, 10) - digits + 1;
    const std::string rounded = nearest(value / power(10, last_place)).str();
    return {rounded.substr(0, rounded.find_last_not_of('0') + 1),
            last_place + static_cast<std::int64_t>(rounded.size()) - 1};
}

rational parse_decimal(const std::string& text) {
    const std::size_t mark = text.find('e');
    std::int64_t exponent = mark == std::string::npos ? 0 : std::stoll(text.substr(mark + 1));
    integer digits;
    bool after_point = false;
    for (const char symbol : text.substr(0, mark)) {
        if (symbol == '.') {
            after_point = true;
        } else {
            digits = digits * 10 + (symbol - '0');
            exponent -= after_point ? 1 : 0;
        }
    }
    return rational{digits} * power(10, exponent);
}

std::optional<std::uint64_t> residue_of(const rational& value, std::uint64_t modulus) {
    if (modulus == 1)
        return 0;
    const integer bottom = denominator(value);
    const integer whole_modulus{modulus};
    integer reciprocal;
    if (mpz_invert(reciprocal.backend().data(), bottom.backend().data(), whole_modulus.backend().data()) == 0)
        return std::nullopt;
    return ((numerator(value) * reciprocal % whole_modulus + whole_modulus) % whole_modulus)
        .convert_to<std::uint64_t>();
}

} // namespace reference
