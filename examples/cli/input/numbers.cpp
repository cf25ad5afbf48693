#include "input/numbers.hpp"

#include "errors.hpp"
#include "strings.hpp"

#include <string>

namespace cli {
namespace {

/// Reads:  number = [sign] digits [. digits] [(e | ^ | **) [sign] digits [sign digits]]
class number_reader {
public:
    explicit number_reader(std::string_view text) : whole_(trimmed(text)), rest_(whole_) {}

    mpq_class read() {
        if (whole_.size() > longest_number)
            reject("{} is too long for a number", cited(whole_));
        const int sign = take_sign();
        mpq_class value = take_decimal();
        if (take("e"))
            value *= raised(10);
        else if (take("^") || take("**"))
            value = raised(value);
        else
            return finished(sign * value);
        value *= sign;
        if (!rest_.starts_with('+') && !rest_.starts_with('-') && !rest_.starts_with(' '))
            return finished(value);
        rest_ = trimmed(rest_);
        const int offset_sign = take("+") ? 1 : take("-") ? -1 : fail();
        rest_ = trimmed(rest_);
        return finished(value + offset_sign * take_integer());
    }

private:
    // These two bounds keep the work small, and admit every double.
    static constexpr std::size_t longest_number = 100;
    static constexpr long largest_exponent = 400;

    [[noreturn]] int fail() const {
        reject("{} is not a number; write one like 1000, 1_000, 1e3 or 10^3", cited(whole_));
    }

    [[nodiscard]] mpq_class finished(const mpq_class& value) const {
        if (!rest_.empty())
            fail();
        return value;
    }

    bool take(std::string_view token) {
        if (!rest_.starts_with(token))
            return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    int take_sign() { return !take("+") && take("-") ? -1 : 1; }

    [[nodiscard]] bool is_digit_at(std::size_t index) const {
        return index < rest_.size() && is_digit(rest_[index]);
    }

    std::string take_digits() {
        std::string digits;
        while (is_digit_at(0)) {
            digits += rest_.front();
            rest_.remove_prefix(1);
            if (is_digit_at(1) && (rest_.front() == '_' || rest_.front() == '\''))
                rest_.remove_prefix(1);
        }
        return digits;
    }

    mpz_class take_integer() {
        if (!is_digit_at(0))
            fail();
        return mpz_class{take_digits(), 10};
    }

    mpq_class take_decimal() {
        const std::string units = take_digits();
        const bool has_point = take(".");
        const std::string places = has_point ? take_digits() : "";
        if (has_point ? places.empty() : units.empty())
            fail();
        return mpq_class{units + places, 10} / mpq_class{"1" + std::string(places.size(), '0'), 10};
    }

    /// `base` to the power that comes next in the text.
    mpq_class raised(const mpq_class& base) {
        const bool inverse = take_sign() < 0;
        const mpz_class exponent = take_integer();
        if (exponent > largest_exponent || (inverse && base == 0))
            reject("{} is out of range", cited(whole_));
        mpq_class power = 1;
        for (long i = 0; i < exponent; ++i)
            power *= base;
        return inverse ? mpq_class{1 / power} : power;
    }

    std::string_view whole_;
    std::string_view rest_;
};

mpq_class read_number(std::string_view text) {
    return number_reader{normalised(text)}.read();
}

/// The digits of `value`. Text is the way to and from GMP that does not depend on the width of long.
std::string whole_between(const mpq_class& value, const std::string& least, const std::string& most,
                          std::string_view text) {
    if (value.get_den() != 1 || value < mpq_class{least} || value > mpq_class{most})
        reject("{} is not a whole number from {} to {}", cited(trimmed(text)), least, most);
    return value.get_str();
}

std::uint64_t positive_up_to(const mpq_class& value, std::uint64_t most, std::string_view text) {
    return std::stoull(whole_between(value, "1", std::to_string(most), text));
}

} // namespace

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
    return std::stoll(whole_between(read_number(text), std::to_string(least), std::to_string(most), text));
}

std::uint64_t parse_positive(std::string_view text, std::uint64_t most) {
    return positive_up_to(read_number(text), most, text);
}

std::uint64_t parse_bytes(std::string_view text) {
    constexpr std::string_view prefixes = "kmgt";
    const std::string plain = normalised(text);
    const std::size_t unit_start = std::min(plain.find_first_of("kmgtb"), plain.size());
    const std::string unit = plain.substr(unit_start);
    mpq_class bytes = read_number(plain.substr(0, unit_start));
    if (!unit.empty() && unit != "b" && unit != "bytes") {
        const std::size_t prefix = prefixes.find(unit.front());
        const std::string suffix = unit.substr(1);
        if (prefix == std::string_view::npos || !(suffix.empty() || suffix == "ib" || suffix == "b"))
            reject("{} is not a unit; write a size like 512MiB or 8GiB", cited(unit));
        for (std::size_t i = 0; i <= prefix; ++i)
            bytes *= suffix == "b" ? 1000 : 1024;
    }
    return positive_up_to(mpz_class{bytes}, std::numeric_limits<std::uint64_t>::max(), text);
}

mpq_class parse_fraction(std::string_view text) {
    text = trimmed(text);
    if (text.ends_with('%'))
        return read_number(text.substr(0, text.size() - 1)) / 100;
    const auto parts = split<char>(text, "/");
    const mpq_class below = parts.size() == 2 ? read_number(parts.back()) : 1;
    if (parts.size() > 2 || below <= 0)
        reject("write an integer, a decimal or a fraction with a positive denominator, like 2, 0.25 or 1/3");
    return read_number(parts.front()) / below;
}

mpq_class parse_weight(std::string_view text) {
    mpq_class weight = parse_fraction(text);
    if (weight <= 0)
        reject("the weight {} is not a positive number", cited(trimmed(text)));
    return weight;
}

} // namespace cli
