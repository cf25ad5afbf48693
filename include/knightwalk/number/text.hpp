#pragma once

#include <knightwalk/arithmetic/integer.hpp>

#include <iosfwd>
#include <string>

namespace knightwalk::detail {

/// The magnitude, in decimal.
template <class Storage>
std::string digits_of(basic_integer<Storage> value) {
    std::string text(20 * value.size() + 19, '0');
    for (size_t end = text.size(); !value.is_zero(); end -= 19) {
        size_t at = end;
        for (u64 chunk = value.divide_by(10'000'000'000'000'000'000U); chunk != 0; chunk /= 10)
            text[--at] = static_cast<char>('0' + chunk % 10);
    }
    return text.substr(smaller(text.find_first_not_of('0'), text.size() - 1));
}

/// A base that lets a type with to_string() be written to a stream, without including <ostream>.
template <class Derived>
struct printable {
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                        const Derived& value) {
        return out << to_string(value);
    }
};

} // namespace knightwalk::detail
