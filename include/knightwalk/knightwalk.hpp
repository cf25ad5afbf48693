// All of core.hpp and threads.hpp, with Boost.Multiprecision's number types.
//
//     assert(kw::knight_probability<kw::rational>(3, 2, 0, 0) == kw::rational(1, 16));
#pragma once

#include <knightwalk/core.hpp>

// GCC would warn wherever a name in one of the library's templates is also one of the program's globals.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif

#include <knightwalk/number/boost_floats.hpp>
#include <knightwalk/number/boost_integers.hpp>
#include <knightwalk/number/fraction_boost.hpp>
#include <knightwalk/threads.hpp>

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
