// What answers are like to handle: fractions, grids and tables, and how they print.
#include "library/answers.hpp"
#include "library/refusals.hpp"
#include "library/walks.hpp"
#include "support/knight_loop.hpp"

#include <numeric>
#include <random>
#include <ranges>

namespace testing {
namespace {

reference::integer random_integer(reference::dice& roll, std::int64_t most_bits) {
    reference::integer value;
    for (std::int64_t words = roll.between(1, most_bits / 32); words > 0; --words)
        value = (value << 32) +
                roll.pick<std::int64_t>({0, 1, 0x8000'0000, 0xFFFF'FFFF, roll.between(0, 0xFFFF'FFFF)});
    return value;
}

template <std::size_t Bits>
std::pair<kw::fraction<Bits>, exact> random_fraction(reference::dice& roll) {
    const auto top = random_integer(roll, Bits);
    const auto bottom = std::max(random_integer(roll, Bits), reference::integer{1});
    return {kw::fraction<Bits>::parse(top.str() + "/" + bottom.str()), ratio(top, bottom)};
}

constexpr kw::walk walled_cellar() {
    return {kw::board::from_map("..#.\n.o..\n...*"), kw::king(), kw::edge::legal};
}

template <class Table>
void expect_knight_table(const Table& table) {
    reference::knight_loop loop{table.rows()};
    for (std::int64_t moves = 0; moves <= table.max_moves(); ++moves) {
        loop.advance_to(moves);
        for (const auto& [row, column] : reference::knight_on(table.rows()).squares())
            expect("entry", table.at(moves, row, column), loop.chance(row, column));
    }
}

} // namespace

TEST_CASE("fractions of any width reduce, compare and convert exactly", "[property][fraction]") {
    reference::dice roll{4};
    for (std::uint64_t number = 0; number < 1500 * rounds(); ++number) {
        const auto [narrow, narrow_value] = random_fraction<64>(roll);
        const auto [wide, wide_value] = random_fraction<320>(roll);
        expect("narrow", narrow, narrow_value);
        expect("wide", wide, wide_value);
        expect("to rational", kw::rational(wide), wide_value);
        expect("to float", static_cast<float>(narrow), narrow_value);
        expect("to double", static_cast<double>(wide), wide_value);
        expect("to long double", static_cast<long double>(wide), wide_value);
        REQUIRE((narrow < wide) == (narrow_value < wide_value));
        REQUIRE((narrow == wide) == (narrow_value == wide_value));
        REQUIRE(narrow == kw::fraction<320>::parse(narrow_value.str()));
    }
}

TEST_CASE("a fraction is rounded only once among the subnormals", "[fraction][rounding]") {
    const exact just_over_half_a_unit = (power(2, 60) + 1) * power(2, -1135);
    CHECK(static_cast<double>(kw::fraction<1280>::parse(just_over_half_a_unit.str())) == 0x1p-1074);
    CHECK(static_cast<double>(kw::fraction<1280>::parse(power(2, -1075).str())) == 0);
    EXPECT_ERROR(std::range_error, (static_cast<float>(kw::fraction<320>::parse(power(2, 128).str()))),
                 "large");
}

TEST_CASE("answers print in Catch2's messages", "[printing]") {
    using Catch::Detail::stringify;
    CHECK(stringify(kw::fraction{2, 32}) == "1/16");
    CHECK(stringify(kw::fraction{0, 5}) == "0");
    CHECK(stringify(kw::knight_table<3, 2>.at(0, 0, 0)) == "1");
    CHECK(stringify(kw::square{2, -3}) == "2,-3");
    CHECK(stringify(kw::knight_probability<kw::decimal>(3, 2, 0, 0)) == "0.0625");
    CHECK(stringify(kw::knight_probability<kw::residue>(3, 2, 0, 0, {.modulus = 7})) == "4");
    CHECK(stringify(kw::duration<kw::rational>(knight_on(3), {0, 0})) == "4/3");
    CHECK(stringify(kw::duration(knight_on(3, kw::edge::stay), {0, 0})) == "inf");
}

TEST_CASE("an infinite mean cannot be mistaken for a number", "[values]") {
    const auto endless = kw::duration(knight_on(3, kw::edge::stay), {0, 0});
    STATIC_REQUIRE_FALSE(std::is_constructible_v<double, decltype(endless)>);
    CHECK_FALSE(endless.is_finite());
    CHECK(endless != 0.0);
    CHECK(endless != std::numeric_limits<double>::infinity());
    CHECK(kw::duration(knight_on(2), {0, 0}) != kw::infinity);
    EXPECT_ERROR(std::domain_error, (endless.value()), "infinite");
}

TEST_CASE("decimals compare by value and convert to the nearest double", "[values]") {
    const auto tenths = [](std::int64_t count, std::int64_t moves, int digits = 17) {
        return kw::survival<kw::decimal>(coin(count, 10), moves, {0, 0}, {.digits = digits});
    };
    CHECK(tenths(5, 2, 2) == tenths(5, 2, 30));
    CHECK(tenths(5, 2) < tenths(3, 1));
    CHECK(tenths(9, 1) < tenths(9, 0));
    CHECK(tenths(1, quintillion) < tenths(1, 400));
    CHECK(tenths(1, quintillion) > kw::knight_probability<kw::decimal>(2, 1, 0, 0));
    CHECK(static_cast<double>(tenths(3, 5)) == 0.00243);
    CHECK(static_cast<double>(tenths(1, 323)) == 1e-323);
    CHECK(static_cast<double>(tenths(1, quintillion)) == 0);
}

TEST_CASE("a grid covers the board by rows, or on a vast one the squares reached", "[values]") {
    const auto whole = kw::position(on_map("...\n#..", {{0, 1}, {1, 1, 3}}), 1, {0, 0});
    STATIC_REQUIRE(std::ranges::forward_range<decltype(whole)>);
    CHECK((whole.rows() == 2 && whole.columns() == 3 && whole.size() == 6 &&
           whole.origin() == kw::square{0, 0}));
    CHECK(listed(whole) == "0 1/4 0 0 3/4 0");

    for (const kw::board& board : {kw::board::unbounded(), kw::board{2000}}) {
        const auto part = kw::position(kw::walk{board, kw::knight()}, 1, {100, 50});
        CHECK((part.rows() == 5 && part.columns() == 5 && part.origin() == kw::square{98, 48}));
        CHECK(std::accumulate(part.begin(), part.end(), 0.0) == 1);
        CHECK(part.at(98, 49) == 0.125);
        CHECK(part.at(0, 0) == 0);
    }
    const kw::walk doomed{kw::board{1, 2'000'000}, kw::piece{{1, 0}}};
    CHECK(kw::position(doomed, 1, {0, 7}).at(0, 7) == 0);
}

TEST_CASE("every entry of a table agrees with the textbook loop", "[tables]") {
    expect_knight_table(kw::knight_table<7, 45>);
    expect_knight_table(kw::knight_table<6, 45, double>);
    expect_knight_table(kw::knight_table<4, 170, float>);
    expect_knight_table(kw::knight_table<5, 12, kw::fixed<8>>);
    expect_knight_table(kw::knight_table<5, 30, kw::fixed<64>>);
}

TEST_CASE("a table reads like a standard container", "[tables]") {
    const auto& table = kw::survival_table<walled_cellar, 6>;
    STATIC_REQUIRE(std::ranges::forward_range<decltype(table)>);
    STATIC_REQUIRE(std::ranges::forward_range<decltype(table.layer(0))>);
    CHECK((table.rows() == 3 && table.columns() == 4 && table.max_moves() == 6 && table.size() == 7));

    const auto copy = table.to_array();
    std::int64_t moves = 0;
    for (const auto& layer : table) {
        const std::string right =
            listed(kw::survival<kw::rational>(walled_cellar(), moves, kw::every_square));
        CHECK((layer.rows() == 3 && layer.columns() == 4 && layer.size() == 12));
        CHECK(listed(layer) == right);
        CHECK(listed(layer.to_array() | std::views::join) == right);
        CHECK(listed(copy.at(static_cast<std::size_t>(moves)) | std::views::join) == right);
        CHECK(layer.at(2, 1) == table.unchecked(moves++, 2, 1));
    }
    CHECK(moves == 7);
    EXPECT_ERROR(std::invalid_argument, (table.at(1, {0, 2})), "0,2", "wall");
}

TEST_CASE("a fixed-point chance of 0 never happens, 1 always does, and the rest in proportion", "[tables]") {
    for (int raw = 0; raw <= 255; ++raw) {
        int hits = 0;
        for (int random = 0; random <= 255; ++random)
            hits +=
                kw::happens(kw::fixed<8>{static_cast<std::uint8_t>(raw)}, static_cast<std::uint8_t>(random))
                    ? 1
                    : 0;
        // Out of 256 draws, the nearest that can be had to raw / 255 is within one draw.
        REQUIRE(std::abs(hits * 255 - raw * 256) < 255);
    }
}

TEST_CASE("an event is drawn from a generator's lowest bits", "[tables]") {
    // The C++ standard gives the 10,000th draw as 4123659995, which is 3803 modulo 2^16.
    const auto draws = [](std::uint16_t raw) {
        std::mt19937 generator;
        generator.discard(9999);
        return kw::happens(kw::fixed<16>{raw}, generator);
    };
    CHECK_FALSE(draws(3803));
    CHECK(draws(3804));
}

} // namespace testing
