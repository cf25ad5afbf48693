// Verifying a sampler: the compiler goes through every sequence of random bits, however long.
#include <knightwalk/core.hpp>

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

namespace kw = knightwalk;
using fraction = kw::fraction<64>;

// The code under test turns three random bits into a face of a die, or into 0 to draw again.
constexpr int by_rejection(int bits) {
    return bits < 6 ? bits + 1 : 0;
}

constexpr int by_modulo(int bits) {
    return bits % 6 + 1;
}

struct sampler {
    using state = int; // the face, once there is one
    int (*face_for)(int bits);

    constexpr void moves(state /*none_yet*/, auto&& to) const {
        for (int bits = 0; bits < 8; ++bits)
            to(face_for(bits));
    }
    static constexpr bool is_goal(state face) { return face != 0; }
};

constexpr bool is_uniform(const sampler& die) {
    const auto ends = kw::stationary<fraction>(die, 0);
    for (int face = 1; face <= 6; ++face)
        if (ends.at(face) != fraction{1, 6})
            return false;
    return true;
}

TEST_CASE("the rejection sampler is uniform, or this file does not compile") {
    STATIC_REQUIRE(is_uniform({by_rejection}));
    STATIC_REQUIRE(kw::duration<fraction>(sampler{by_rejection}, 0) == fraction{8, 6});
}

TEST_CASE("its twin with modulo bias is caught") {
    STATIC_REQUIRE_FALSE(is_uniform({by_modulo}));
    STATIC_REQUIRE(kw::stationary<fraction>(sampler{by_modulo}, 0, 1) == fraction{2, 8});
}
