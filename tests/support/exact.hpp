// The numbers in which the tests work out their own answers.
#pragma once

#include <boost/multiprecision/gmp.hpp>

#include <cstdint>

namespace reference {

using integer = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;
using rational =
    boost::multiprecision::number<boost::multiprecision::gmp_rational, boost::multiprecision::et_off>;

inline rational ratio(const integer& top, const integer& bottom) {
    return rational{top} / rational{bottom};
}

/// `base` to any power, negative ones included.
inline rational power(const integer& base, std::int64_t exponent) {
    const integer size = pow(base, static_cast<unsigned>(exponent < 0 ? -exponent : exponent));
    return exponent < 0 ? ratio(1, size) : rational{size};
}

} // namespace reference
