// Lets a sample that is written for Catch2 3 build with Catch2 2.
#pragma once

#include <catch2/catch.hpp>
