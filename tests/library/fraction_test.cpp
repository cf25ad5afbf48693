// Arithmetic on fractions and residues, against Boost's.
#include "library/refusals.hpp"
#include "support/random_walks.hpp"

#include <boost/multiprecision/gmp.hpp>
#include <knightwalk/knightwalk.hpp>

#include <cmath>
#include <limits>
#include <numeric>

namespace testing::fractions {

namespace kw = knightwalk;
using kw::fraction;
using kw::integer;
using kw::rational;

/// Of up to `bits` bits. Limbs of all zeros and all ones are common, since carries go wrong there.
integer draw_magnitude(reference::dice& roll, std::size_t bits) {
    integer value;
    for (std::size_t filled = 0; filled < bits; filled += 32) {
        const std::int64_t any = roll.between(0, 0xffffffff);
        value = (value << 32) + roll.pick<std::int64_t>({0, 1, 0xffffffff, any, any, any});
    }
    const auto most = static_cast<std::int64_t>(bits);
    return value % (integer(1) << (roll.one_in(2) ? most : roll.between(0, most)));
}

template <std::size_t Bits>
struct sample {
    fraction<Bits> own;
    rational boost;

    /// The numerator and the denominator often share a long factor.
    explicit sample(reference::dice& roll) {
        const auto shared = static_cast<std::size_t>(roll.one_in(2) ? 0 : roll.between(1, Bits - 1));
        const integer factor = std::max(draw_magnitude(roll, shared), integer(1));
        const integer top = draw_magnitude(roll, Bits - shared) * factor * roll.pick({-1, 1});
        const integer bottom = std::max(draw_magnitude(roll, Bits - shared), integer(1)) * factor;
        own = fraction<Bits>::parse(top.str() + "/" + bottom.str());
        boost = rational(top) / rational(bottom);
    }
};

template <std::size_t Bits>
void require_same(const fraction<Bits>& actual, const rational& expected) {
    REQUIRE(to_string(actual) == expected.str());
}

template <class A, class B>
void check_operators(const A& a, const B& b, const rational& x, const rational& y) {
    INFO(x << " and " << y);
    require_same(a + b, x + y);
    require_same(a - b, x - y);
    require_same(a * b, x * y);
    if (y != 0)
        require_same(a / b, x / y);
    REQUIRE((a <=> b) == (x.compare(y) <=> 0));
    REQUIRE((a == b) == (x == y));
}

/// `store` must leave `expected` in its target if that fits, and otherwise throw and leave it alone.
template <std::size_t Bits, class Store>
void check_storing(fraction<Bits> target, const rational& expected, const Store& store) {
    const fraction<Bits> before = target;
    if ((abs(numerator(expected)) >> Bits) == 0 && (denominator(expected) >> Bits) == 0) {
        store(target);
        require_same(target, expected);
    } else {
        REQUIRE_THROWS_AS(store(target), std::range_error);
        REQUIRE(target == before);
    }
}

TEST_CASE("the operators of fractions agree with cpp_rational's", "[property][fraction]") {
    reference::dice roll{11};
    for (int round = 0; round < 1000; ++round) {
        const sample<64> a(roll);
        const sample<64> b(roll);
        const sample<319> c(roll);
        const sample<319> d(roll);
        const auto whole = roll.pick<std::int64_t>({0, 1, -1, INT64_MIN, INT64_MAX, roll.between(-999, 999)});
        const auto natural = static_cast<std::uint64_t>(whole);
        check_operators(a.own, b.own, a.boost, b.boost);
        check_operators(a.own, c.own, a.boost, c.boost);
        check_operators(c.own, d.own, c.boost, d.boost);
        check_operators(c.own, c.own, c.boost, c.boost);
        check_operators(a.own, whole, a.boost, whole);
        check_operators(natural, c.own, natural, c.boost);
        require_same(-c.own, -c.boost);
        require_same(abs(c.own), abs(c.boost));
        REQUIRE(integer(c.own.numerator()) == numerator(c.boost));
        REQUIRE(integer(c.own.denominator()) == denominator(c.boost));
        REQUIRE(rational(c.own) == c.boost);

        check_storing(a.own, c.boost, [&](auto& target) { target = c.own; });
        check_storing(c.own, c.boost + a.boost, [&](auto& target) { target += a.own; });
        check_storing(c.own, 0, [&](auto& target) { target -= +target; });
        check_storing(c.own, c.boost * d.boost, [&](auto& target) { target *= d.own; });
        if (b.boost != 0)
            check_storing(a.own, a.boost / b.boost, [&](auto& target) { target /= b.own; });
    }
}

TEMPLATE_TEST_CASE("a fraction compares exactly with a float", "[property][fraction]", float, double,
                   long double) {
    using limits = std::numeric_limits<TestType>;
    reference::dice roll{12};
    for (int round = 0; round < 300; ++round) {
        // The value is not 0, and lies within the normal range of a float.
        const sample<120> drawn(roll);
        if (drawn.boost == 0)
            continue;
        const auto nearest = static_cast<TestType>(drawn.own);
        for (const TestType other : {nearest, -nearest, std::nextafter(nearest, limits::max()),
                                     std::nextafter(nearest, limits::lowest()), nearest * 64, nearest / 64}) {
            int exponent = 0;
            const integer significand(std::ldexp(std::frexp(std::abs(other), &exponent), limits::digits));
            const rational exact = rational(significand << (300 + exponent - limits::digits)) /
                                   rational(integer(other < 0 ? -1 : 1) * (integer(1) << 300));
            REQUIRE((drawn.own <=> other) == (drawn.boost.compare(exact) <=> 0));
            REQUIRE((other == drawn.own) == (drawn.boost == exact));
        }
        REQUIRE(drawn.own > std::nextafter(nearest, limits::lowest()));
        REQUIRE(drawn.own < std::nextafter(nearest, limits::max()));
        REQUIRE(drawn.own < limits::infinity());
        REQUIRE(drawn.own > -limits::infinity());
        REQUIRE((drawn.own <=> limits::quiet_NaN()) == std::partial_ordering::unordered);
    }
}

TEST_CASE("a fraction can equal a subnormal", "[fraction]") {
    const auto least = fraction<1100>::parse("1/" + integer(integer(1) << 1074).str());
    CHECK(least == 0x1p-1074);
    CHECK(least * -3 == -0x3p-1074);
    CHECK(least / 2 < 0x1p-1074);
}

TEST_CASE("a decimal is read whenever its value fits", "[fraction]") {
    // 2^-63 is 5^63 / 10^63.
    const std::string digits = integer(pow(integer(5), 63)).str();
    const std::string text = "-0." + std::string(63 - digits.size(), '0') + digits + std::string(500, '0');
    CHECK(fraction<64>::parse(text) == fraction{1, INT64_MIN});
    EXPECT_ERROR(std::range_error, (fraction<63>::parse(text)), "63 bits");
    EXPECT_ERROR(std::range_error, (fraction<64>::parse(text + "1")), "64 bits");
}

TEST_CASE("casts to integers and division are checked", "[errors][fraction]") {
    CHECK(static_cast<std::int8_t>(fraction{-256, 2}) == -128);
    CHECK(static_cast<std::uint64_t>(fraction{UINT64_MAX}) == UINT64_MAX);
    EXPECT_ERROR(std::range_error, (static_cast<std::int8_t>(fraction{128})), "128", "8 bits");
    EXPECT_ERROR(std::range_error, (static_cast<std::int8_t>(fraction{-129})), "-129");
    EXPECT_ERROR(std::range_error, (static_cast<unsigned>(fraction{-1})), "-1", "unsigned");
    EXPECT_ERROR(std::range_error, (static_cast<std::uint64_t>(fraction{UINT64_MAX} + 1)),
                 "18446744073709551616");
    EXPECT_ERROR(std::range_error, (static_cast<int>(fraction{-6, 4})), "whole", "-3/2");
    EXPECT_ERROR(std::range_error, (integer(fraction{1, 2})), "whole", "1/2");
    EXPECT_ERROR(std::range_error, (boost::multiprecision::uint128_t(fraction{-2})), "-2", "unsigned");
    EXPECT_ERROR(std::invalid_argument, (fraction{1, 2} / 0), "division by zero");
    EXPECT_ERROR(std::invalid_argument, (0 / fraction{0, 5}), "division by zero");
    EXPECT_ERROR(std::invalid_argument, (fraction{1, 2} / integer(0)), "division by zero");
    EXPECT_ERROR(std::invalid_argument, (integer(1) / fraction{0}), "division by zero");
}

TEMPLATE_TEST_CASE("fractions mix with Boost's rationals", "[fraction]", rational,
                   boost::multiprecision::mpq_rational) {
    const fraction third{-2, 6};
    const TestType half = fraction{1, 2};
    CHECK(TestType(half + third).str() == "1/6");
    CHECK(TestType(third - half).str() == "-5/6");
    CHECK(TestType(third * third * half).str() == "1/18");
    CHECK(TestType(half * half / third).str() == "-3/4");
    CHECK(TestType(third / TestType(half)).str() == "-2/3");
    CHECK((third < half && half != third && half * half == fraction{1, 4} && third + 1 > half));
    TestType total;
    total = third;
    total += third;
    total *= third + 1;
    total -= third;
    total /= third;
    CHECK(total.str() == "1/3");
}

TEST_CASE("fractions mix with Boost's integers", "[fraction]") {
    const fraction third{-2, 6};
    const integer six = 6;
    CHECK((third + six).str() + " " + (six + third).str() == "17/3 17/3");
    CHECK((third - six).str() + " " + (six - third).str() == "-19/3 19/3");
    CHECK((third * (six + six)).str() + " " + (six * third).str() == "-4 -2");
    CHECK((third / six).str() + " " + (six / third).str() == "-1/18 -18");
    CHECK((fraction{0} / six).str() == "0");
    CHECK((third < six && six == third * -18 && -six < third));
    CHECK(static_cast<boost::multiprecision::mpz_int>(third * 6) == -2);
}

TEST_CASE("the operators of residues agree with cpp_int's", "[property][residue]") {
    reference::dice roll{13};
    for (int round = 0; round < 2000; ++round) {
        const std::uint64_t any = 1 + static_cast<std::uint64_t>(draw_magnitude(roll, 63));
        const auto modulus = roll.pick<std::uint64_t>({1, 2, 12, 998'244'353, std::uint64_t{1} << 63, any});
        const auto x = static_cast<std::uint64_t>(draw_magnitude(roll, 64));
        const auto y = static_cast<std::int64_t>(static_cast<std::uint64_t>(draw_magnitude(roll, 64)));
        const auto reduced = [&](const integer& whole) {
            return static_cast<std::uint64_t>(integer((whole % modulus + modulus) % modulus));
        };
        const kw::residue a{x, modulus};
        const kw::residue b{y, modulus};
        INFO(x << " and " << y << " modulo " << modulus);
        REQUIRE((a + b).value() == reduced(integer(x) + y));
        REQUIRE((a - y).value() == reduced(integer(x) - y));
        REQUIRE((x * b).value() == reduced(integer(x) * y));
        REQUIRE((-b).value() == reduced(-integer(y)));
        if (gcd(integer(reduced(y)), integer(modulus)) == 1)
            REQUIRE(reduced(integer((a / b).value()) * y) == reduced(x));
        else
            REQUIRE_THROWS_AS(a / b, std::invalid_argument);
        kw::residue changed = a;
        REQUIRE((((changed += b) *= y) -= a) == (a + b) * y - a);
    }
}

TEST_CASE("a grid of residues adds up, walls and all", "[residue]") {
    const kw::walk walk{kw::board::from_map("..#\n..."), kw::king(), kw::edge::legal};
    const auto chances = kw::position<kw::residue>(walk, 5, {0, 0}, {.modulus = 101});
    CHECK(std::accumulate(chances.begin(), chances.end(), kw::residue{}) == kw::residue{1, 101});
}

TEST_CASE("bad arithmetic on residues", "[errors][residue]") {
    const kw::residue four{4, 6};
    EXPECT_ERROR(std::invalid_argument, (four + kw::residue{1, 7}), "same modulus", "6", "7");
    EXPECT_ERROR(std::invalid_argument, (four * kw::residue{0, 1}), "same modulus");
    EXPECT_ERROR(std::invalid_argument, (1 / four), "4", "6", "factor 2");
    EXPECT_ERROR(std::invalid_argument, (four / 6), "zero");
    EXPECT_ERROR(std::invalid_argument, (1 / kw::residue{}), "zero");
    EXPECT_ERROR(std::invalid_argument, (kw::residue{} + 1), "no modulus");
    EXPECT_ERROR(std::invalid_argument, (kw::residue{1, 0}), "modulus", "0");
    EXPECT_ERROR(std::invalid_argument, (kw::residue{1, -7}), "modulus", "-7");
}

} // namespace testing::fractions
