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

} // namespace cli
