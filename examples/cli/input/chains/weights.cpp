#include "input/chains/weights.hpp"

#include "strings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace cli {
namespace {

/// Takes a sign off the text, and says whether it was a minus.
bool take_minus(std::string_view& text) {
    const bool is_negative = text.starts_with('-');
    text.remove_prefix(is_negative || text.starts_with('+') ? 1 : 0);
    return is_negative;
}

std::optional<std::int64_t> read_exponent(std::string_view text) {
    constexpr std::uint64_t largest = 400;
    const int sign = take_minus(text) ? -1 : 1;
    const auto size = whole_number(text);
    if (!size || *size > largest)
        return std::nullopt;
    return sign * static_cast<std::int64_t>(*size);
}

/// Reads a number with no sign, times 10^shift.
std::optional<written_weight> read_decimal(std::string_view text, std::int64_t shift) {
    // Digits that were printed from a double are no better than the arithmetic that made it.
    constexpr double floating_point_error = 1e-15;
    const auto letter = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char c) { return c == 'e' || c == 'E'; }) - text.begin());
    const auto exponent = letter == text.size() ? 0 : read_exponent(text.substr(letter + 1));
    const std::string_view mantissa = text.substr(0, letter);
    const std::size_t point = std::min(mantissa.find('.'), mantissa.find(','));
    const std::string_view units = mantissa.substr(0, point);
    const std::string_view places = point == std::string_view::npos ? "" : mantissa.substr(point + 1);
    const std::string digits = std::string{units}.append(places);
    if (!exponent || !is_digits(digits))
        return std::nullopt;

    std::optional<written_weight> weight{std::in_place};
    const std::int64_t tens = *exponent + shift - std::ssize(places);
    weight->value.get_num().set_str(digits, 10);
    mpz_ui_pow_ui(weight->value.get_den_mpz_t(), 10, static_cast<unsigned long>(std::abs(tens)));
    if (tens < 0) {
        weight->value.canonicalize();
        weight->rounding = std::max(std::pow(10.0, static_cast<double>(tens)) / 2, floating_point_error);
    } else {
        weight->value.get_num() *= weight->value.get_den();
        weight->value.get_den() = 1;
    }
    weight->mark = point == std::string_view::npos ? '\0' : mantissa[point];
    weight->may_be_grouped = places.size() == 3 && !units.empty() && units.size() <= 3 &&
                             units.front() != '0' && letter == text.size() && shift == 0;
    return weight;
}

std::optional<written_weight> read_unsigned(std::string_view text) {
    if (text.ends_with('%'))
        return read_decimal(trimmed(text.substr(0, text.size() - 1)), -2);
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos)
        return read_decimal(text, 0);
    const auto above = read_decimal(trimmed(text.substr(0, slash)), 0);
    const auto below = read_decimal(trimmed(text.substr(slash + 1)), 0);
    if (!above || !below || below->value == 0)
        return std::nullopt;
    return written_weight{above->value / below->value};
}

} // namespace

std::optional<written_weight> read_weight(std::string_view text) {
    text = trimmed(text);
    const bool is_negative = take_minus(text);
    std::optional<written_weight> weight = read_unsigned(text);
    if (weight && is_negative)
        weight->value = -weight->value;
    return weight;
}

std::optional<std::uint64_t> state_number_in(std::string_view name) {
    if (is_digits(name))
        return whole_number(name);
    // Within 15 digits a double is exact.
    constexpr double largest = 1e15;
    const auto number = name.find('.') == std::string_view::npos ? std::nullopt : read_decimal(name, 0);
    if (!number || number->value.get_den() != 1 || number->value > largest)
        return std::nullopt;
    return static_cast<std::uint64_t>(number->value.get_d());
}

bool is_missing_value(std::string_view text) {
    constexpr auto stand_ins = std::to_array<std::string_view>(
        {"nan", "-nan", "n/a", "<na>", "null", "#n/a", "#div/0!", "#value!", "#ref!", "#num!"});
    return std::ranges::count(stand_ins, normalised(text)) != 0;
}

bool stands_for_a_number(std::string_view text) {
    constexpr auto infinities = std::to_array<std::string_view>({"inf", "-inf", "infinity"});
    return read_weight(text) || is_missing_value(text) ||
           std::ranges::count(infinities, normalised(text)) != 0;
}

} // namespace cli
