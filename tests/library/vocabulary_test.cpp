// The library's values work with the standard library's containers and algorithms, and with odd types of
// Boost's.
#include "library/answers.hpp"
#include "library/refusals.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <set>
#include <sstream>
#include <unordered_set>

namespace testing::vocabulary {

TEST_CASE("squares order, hash and add", "[values]") {
    const std::set<kw::square> ordered{{1, 0}, {0, 5}, {0, -1}, {0, 5}};
    CHECK(std::ranges::equal(ordered, std::vector<kw::square>{{0, -1}, {0, 5}, {1, 0}}));
    std::unordered_set<std::size_t> hashes;
    for (std::int64_t place = 0; place < 400; ++place)
        hashes.insert(std::hash<kw::square>{}({place / 20, place % 20}));
    CHECK(hashes.size() == 400);
    kw::square where{3, 4};
    CHECK((where += kw::square{1, -2}) == kw::square{4, 2});
    CHECK((where -= kw::square{5, -2}) == kw::square{-1, 4});
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    CHECK(kw::square{most, -1} - kw::square{0, most} == kw::square{most, -most - 1});
    EXPECT_ERROR(std::invalid_argument, (kw::square{most, 0} + kw::square{1, 0}), "9223372036854775807 + 1");
    EXPECT_ERROR(std::invalid_argument, (kw::square{0, -2} - kw::square{0, most}),
                 "-2 - 9223372036854775807");
}

TEST_CASE("fractions hash by value", "[values]") {
    const auto hash = [](const auto& value) {
        return std::hash<std::remove_cvref_t<decltype(value)>>{}(value);
    };
    CHECK(hash(kw::fraction{2, 6}) == hash(kw::fraction<300>{1, 3}));
    CHECK(hash(kw::fraction{1, 2} - kw::fraction{1, 6}) == hash(kw::fraction{1, 3}));
    CHECK(std::set{hash(kw::fraction{1, 3}), hash(kw::fraction{-1, 3}), hash(kw::fraction{3}),
                   hash(kw::fraction{1, 2})}
              .size() == 4);
    CHECK(std::unordered_set<kw::fraction<64>>{{1, 2}, {2, 4}, {0, 3}, {0, -5}}.size() == 2);
}

TEST_CASE("a mean that may be infinite has an order and a fallback", "[values]") {
    using finite_or_not = kw::maybe_infinite<kw::rational>;
    const finite_or_not one(1), two(2), endless(kw::infinity);
    STATIC_REQUIRE(std::totally_ordered<finite_or_not>);
    CHECK((one < two && two < endless && !(endless < endless) && endless >= endless && two >= two));
    CHECK((one < 2 && 0 < one && one <= 1 && endless > 1'000'000 && one < kw::infinity &&
           endless >= kw::infinity));
    CHECK(std::ranges::max({two, endless, one}) == kw::infinity);
    CHECK((two.value_or(7) == 2 && endless.value_or(7) == 7));
    CHECK((kw::maybe_infinite<double>(1) <=> std::nan("")) == std::partial_ordering::unordered);
}

TEST_CASE("means of different number types compare by value, infinite ones too", "[values]") {
    using narrow = kw::maybe_infinite<kw::fraction<64>>;
    using wide = kw::maybe_infinite<double>;
    constexpr std::array<narrow, 3> lefts{narrow(1), narrow(2), kw::infinity};
    constexpr std::array<wide, 3> rights{wide(1), wide(2), kw::infinity};
    for (std::size_t left = 0; left < lefts.size(); ++left) {
        for (std::size_t right = 0; right < rights.size(); ++right) {
            CAPTURE(left, right);
            CHECK((lefts[left] == rights[right]) == (left == right));
            CHECK(((lefts[left] <=> rights[right]) == (left <=> right)));
            CHECK(((rights[right] <=> lefts[left]) == (right <=> left)));
        }
    }
}

TEST_CASE("fixed and decimal convert with one rounding", "[values]") {
    for (const std::uint64_t raw : {0ULL, 1ULL, 0x5555'5555'5555'5555ULL, 0x8000'0000'0000'0400ULL, ~0ULL}) {
        expect("fixed<64>", static_cast<double>(kw::fixed<64>{raw}), ratio(raw, ~std::uint64_t{0}));
        expect("fixed<8>", static_cast<float>(kw::fixed<8>{static_cast<std::uint8_t>(raw)}),
               ratio(raw % 256, 255));
    }
    CHECK(to_string(kw::decimal(kw::fraction{-2, 3}, 4)) == "-0.6667");
    CHECK(to_string(kw::decimal(125, 2)) == "1.2e+02");
    CHECK(to_string(kw::decimal(ratio(1, 8) + power(10, -40), 2)) == "0.13");
    CHECK(kw::decimal(kw::rational(0), 5).is_zero());
    EXPECT_ERROR(std::invalid_argument, kw::decimal(1, 0), "digits", "0");
}

TEST_CASE("a grid prints, and has a subscript", "[values]") {
    const auto counts = kw::paths({kw::board{2, 3}, kw::wazir()}, 1, kw::every_square);
    std::ostringstream text;
    text << counts << '|' << std::setw(2) << counts << '|';
    CHECK(text.str() == "2 3 2\n2 3 2| 2  3  2\n 2  3  2|");
    CHECK(counts[{1, 1}] == 3);
    EXPECT_ERROR(std::invalid_argument, (counts[{2, 0}]), "off the board");
}

TEST_CASE("a narrow exponent range limits the answer and not the way to it", "[numbers]") {
    using narrow = mp::number<mp::cpp_bin_float<200, mp::digit_base_2, void, std::int16_t, -126, 127>>;
    CHECK(kw::knight_probability<narrow>(3, 2, 0, 0) == narrow(0.0625));
    CHECK(kw::duration<narrow>(kw::knight_walk<3>(), {0, 0}).value() == narrow(4) / 3);
    EXPECT_ERROR(std::range_error, kw::knight_probability<narrow>(3, 64, 0, 0), "too small");

    const mpfr_exp_t least = mpfr_get_emin(), most = mpfr_get_emax();
    mpfr_set_emin(-8);
    mpfr_set_emax(8);
    const auto sixteenth = kw::knight_probability<mp::mpfr_float_100>(3, 2, 0, 0);
    const auto four_thirds = kw::duration<mp::mpfr_float_100>(kw::knight_walk<3>(), {0, 0}).value();
    EXPECT_ERROR(std::range_error, kw::knight_probability<mp::mpfr_float_100>(3, 5, 0, 0), "too small");
    EXPECT_ERROR(std::range_error, kw::paths<mp::mpfr_float_100>(kw::knight_walk<3>(), 8, {0, 0}),
                 "too large");
    mpfr_set_emin(least);
    mpfr_set_emax(most);
    CHECK(sixteenth == 0.0625);
    CHECK(four_thirds == mp::mpfr_float_100(4) / 3);
}

TEST_CASE("a fraction that stalls the gcd of Boost 1.75 to 1.77 is reduced", "[numbers]") {
    // The gambler's ruin, with the odds r of a step back, from 11 of 16.
    const kw::walk strip{kw::board{1, 16}.add_goal({0, 15}),
                         kw::piece{{0, 1, 100'000'000'000'000'000}, {0, -1, 6}}};
    const exact r = 6 * power(10, -17);
    const auto below_one = [&](unsigned steps) {
        return 1 - ratio(pow(numerator(r), steps), pow(denominator(r), steps));
    };
    expect("reach", kw::reach<kw::rational>(strip, {0, 10}), below_one(11) / below_one(16));
}

} // namespace testing::vocabulary
