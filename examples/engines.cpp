// The library's engines, compiled once for the command, the examples and the tests.
#include <knightwalk/src.hpp>
