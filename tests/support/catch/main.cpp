// Catch2 2 comes without a compiled main().
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
