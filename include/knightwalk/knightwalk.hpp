// Everything, with Boost.Multiprecision's number types.
#pragma once

#include <knightwalk/core.hpp>
#include <knightwalk/number/boost_floats.hpp>
#include <knightwalk/number/boost_integers.hpp>
#include <knightwalk/threads.hpp>
