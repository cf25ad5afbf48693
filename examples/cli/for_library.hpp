#pragma once

#include <boost/multiprecision/gmp.hpp>
#include <gmpxx.h>
#include <knightwalk/compiled.hpp>
#include <knightwalk/knightwalk.hpp>

namespace cli {

/// The library takes GMP's numbers in Boost's wrapping, which the readers do without.
inline boost::multiprecision::mpq_rational for_library(const mpq_class& number) {
    return {number.get_mpq_t()};
}

inline knightwalk::long_weight weight_for_library(const mpq_class& weight) {
    if (weight.get_num().fits_slong_p() && weight.get_den().fits_slong_p())
        return {weight.get_num().get_si(), weight.get_den().get_si()};
    return for_library(weight);
}

} // namespace cli
