// Bad input is refused with a message that names the value and the rule.
#include "library/answers.hpp"
#include "library/refusals.hpp"
#include "library/walks.hpp"

#define EXPECT_BAD(...) EXPECT_ERROR(std::invalid_argument, __VA_ARGS__)

namespace testing {

constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();

TEST_CASE("bad arguments to the classic question", "[errors]") {
    EXPECT_BAD((kw::knight_probability(0, 2, 0, 0)), "0", "at least");
    EXPECT_BAD((kw::knightProbability(-7, 2, 0, 0)), "-7", "at least");
    EXPECT_BAD((kw::knight_probability(3, -1, 0, 0)), "-1", "moves", "negative");
    EXPECT_BAD((kw::knight_probability<kw::rational>(3, least, 0, 0)), "-9223372036854775808", "moves");
    EXPECT_BAD((kw::knight_probability(3, std::uint64_t{1} << 63, 0, 0)), "9223372036854775808", "moves");
    EXPECT_BAD((kw::knight_probability(~std::uint64_t{0}, 2, 0, 0)), "18446744073709551615", "side");
    EXPECT_BAD((kw::knight_probability(3, 2, ~std::uint64_t{0}, 0)), "18446744073709551615", "row");
    EXPECT_BAD((kw::knight_probability(3, 2, 0, ~std::uint64_t{0})), "18446744073709551615", "column");
    EXPECT_BAD((kw::knight_probability(3, 2, 3, 0)), "3,0", "board");
    EXPECT_BAD((kw::knight_probability(3, 0, 0, -1)), "0,-1", "board");
    EXPECT_BAD((kw::knight_probability(3, 2, least, largest)), "-9223372036854775808,9223372036854775807");
}

TEST_CASE("bad boards", "[errors]") {
    EXPECT_BAD((kw::board{4, -2}), "-2", "at least");
    EXPECT_BAD((kw::board{4}.add_wall({4, 1})), "4,1", "board");
    EXPECT_BAD((kw::board{4}.add_pit({-1, 1})), "-1,1", "board");
    EXPECT_BAD((kw::board{4}.add_goal({1, 9})), "1,9", "board");
    EXPECT_BAD((kw::board{4}.add_wall({1, 2}).add_goal({1, 2})), "1,2");
    EXPECT_BAD((kw::board{4}.at({4, 4})), "4,4", "board");
    EXPECT_BAD((kw::walk{kw::board::unbounded().set_wrap(kw::wrap::rows), kw::king()}), "unbounded", "wrap");
    EXPECT_BAD((kw::board::unbounded().add_wall({quintillion + 1, 0})), "1000000000000000001,0");
}

TEST_CASE("bad maps", "[errors]") {
    EXPECT_BAD((kw::board::from_map("")), "map");
    EXPECT_BAD((kw::board::from_map(" \n\r\n")), "map");
    EXPECT_BAD((kw::board::from_map("...\n..\n...")), "2", "3", "row");
    EXPECT_BAD((kw::board::from_map("...\n\n...")), "row");
    EXPECT_BAD((kw::board::from_map("...\n.x.")), "x", "map");
    EXPECT_BAD((kw::board::from_map(". .")), "map");
    EXPECT_BAD((kw::board::from_map(std::string_view{".\0.", 3})), "map");
    EXPECT_BAD((kw::board::from_map("S.S")), "start");
}

TEST_CASE("bad links, whichever of the link and the mark comes first", "[errors]") {
    const auto walk_on = [](const kw::board& board) { return kw::walk{board, kw::king()}; };
    const auto linked = [] { return kw::board{4}.add_link({0, 1}, {2, 3}); };
    EXPECT_BAD((walk_on(linked().add_link({0, 1}, {3, 3}))), "0,1", "link");
    EXPECT_BAD((walk_on(linked().add_link({0, 2}, {4, 3}))), "4,3", "board");
    EXPECT_BAD((walk_on(linked().add_link({0, 7}, {1, 3}))), "0,7", "board");
    EXPECT_BAD((walk_on(linked().add_wall({2, 3}))), "2,3", "link", "wall");
    EXPECT_BAD((walk_on(kw::board::from_map(".#").add_link({0, 0}, {0, 1}))), "0,1", "link", "wall");
    EXPECT_BAD((walk_on(linked().add_wall({0, 1}))), "0,1", "link");
    EXPECT_BAD((walk_on(linked().add_pit({0, 1}))), "0,1", "link");
    EXPECT_BAD((walk_on(linked().add_goal({0, 1}))), "0,1", "link");
    for (const char* map : {".#", ".o", ".*"})
        EXPECT_BAD((walk_on(kw::board::from_map(map).add_link({0, 1}, {0, 0}))), "0,1", "link");
}

TEST_CASE("bad pieces", "[errors]") {
    const auto walk_of = [](const kw::piece& piece) { return kw::walk{kw::board{4}, piece}; };
    EXPECT_BAD((walk_of(kw::piece{std::span<const kw::leap>{}})), "leap");
    EXPECT_BAD((walk_of({{0, 1, 0}})), "0", "weight", "positive");
    EXPECT_BAD((walk_of({{0, 1, 5}, {0, 1, -3}})), "-3", "weight", "positive");
    EXPECT_BAD((walk_of({{0, 1, {1, 0}}})), "1/0", "weight");
    EXPECT_BAD((walk_of({{0, 1, least}})), "weight", "positive");
    EXPECT_BAD((walk_of({{2'147'483'648, 0}})), "2147483648", "leap");
    EXPECT_BAD((walk_of(kw::leaper(1, least))), "-9223372036854775808", "leap");
    EXPECT_BAD((walk_of(kw::king() + kw::piece{{0, 1, 2}})), "0,1", "weight");
}

TEST_CASE("questions that the unbounded board cannot answer", "[errors]") {
    const kw::walk plane{kw::board::unbounded(), kw::knight()};
    EXPECT_BAD((kw::walk{kw::board::unbounded(), kw::rook()}), "unbounded", "rider");
    EXPECT_BAD((kw::survival(plane, 1, kw::every_square)), "unbounded", "start");
    EXPECT_BAD((kw::survival(plane, 1, {least, 0})), "-9223372036854775808,0");
    EXPECT_BAD((kw::reach(plane, {0, 0})), "unbounded");
    EXPECT_BAD((kw::duration(plane, {0, 0})), "unbounded");
    EXPECT_BAD((kw::duration_variance(plane, {0, 0})), "unbounded");
    EXPECT_BAD((kw::return_time(plane, {0, 0})), "unbounded");
    EXPECT_BAD((kw::visits(plane, {0, 0})), "unbounded");
    EXPECT_BAD((kw::stationary(plane, {0, 0})), "unbounded");
    EXPECT_BAD((kw::recurrence<kw::integer>(plane, {0, 0})), "unbounded");
}

TEST_CASE("every question refuses a bad start", "[errors]") {
    const kw::walk walk = on_map(".#\n.*", kw::king());
    const auto expect_bad_start = [&](kw::square start, const char* value, const char* rule) {
        EXPECT_BAD((kw::survival(walk, 0, start)), value, rule);
        EXPECT_BAD((kw::exit_chance(walk, 1, start)), value, rule);
        EXPECT_BAD((kw::reach(walk, 1, start)), value, rule);
        EXPECT_BAD((kw::position(walk, 1, start)), value, rule);
        EXPECT_BAD((kw::paths(walk, 1, start)), value, rule);
        EXPECT_BAD((kw::reach(walk, start)), value, rule);
        EXPECT_BAD((kw::duration(walk, start)), value, rule);
        EXPECT_BAD((kw::duration_variance(walk, start)), value, rule);
        EXPECT_BAD((kw::return_time(walk, start)), value, rule);
        EXPECT_BAD((kw::visits(walk, start)), value, rule);
        EXPECT_BAD((kw::stationary(walk, start)), value, rule);
        EXPECT_BAD((kw::recurrence<kw::integer>(walk, start)), value, rule);
        EXPECT_BAD((kw::layers<double>(walk, start)), value, rule);
        EXPECT_BAD((kw::survival_memo<double>{walk}.at(1, start)), value, rule);
    };
    expect_bad_start({0, 1}, "0,1", "wall");
    expect_bad_start({2, 0}, "2,0", "board");
}

TEST_CASE("bad moves, squares and filters", "[errors]") {
    const kw::walk walk = knight_on(4);
    EXPECT_BAD((kw::survival(walk, kw::series{-2, 3}, {0, 0})), "-2", "moves");
    EXPECT_BAD((kw::survival(walk, kw::series{5, 3}, {0, 0})), "5", "3", "series");
    EXPECT_BAD((kw::survival_memo<double>{walk}.at(-4, {0, 0})), "-4", "moves");
    EXPECT_BAD((kw::position(walk, 1, {0, 0}, {0, 4})), "0,4", "board");
    EXPECT_BAD((kw::visits(walk, {0, 0}, {0, 4})), "0,4", "board");
    EXPECT_BAD((kw::stationary(walk, kw::every_square, {0, 4})), "0,4", "board");
    EXPECT_BAD((kw::paths(walk, 1, {0, 0}, {.at = {0, 4}})), "0,4", "board");
    EXPECT_BAD((kw::paths(walk, 1, {0, 0}, {.at = {0, 1}, .leaving = true})), "leav", "{0, 1}");
    EXPECT_BAD((kw::paths(on_map(".", {{0, 0, {1, 2}}}), 1, {0, 0})), "weight", "whole");
    EXPECT_BAD((kw::recurrence<kw::integer>(on_map(".", {{0, 0, {1, 2}}}), {0, 0})), "weight", "whole");
}

TEST_CASE("bad options", "[errors]") {
    EXPECT_BAD((kw::knight_probability<kw::residue>(3, 2, 0, 0)), "modulus", "0");
    EXPECT_BAD((kw::knight_probability<kw::residue>(3, 2, 0, 0, {.modulus = largest_modulus + 1})), "modulus",
               "9223372036854775809");
    EXPECT_BAD((kw::duration<kw::residue>(knight_on(3, kw::edge::stay), {0, 0})), "modulus");
    EXPECT_BAD((kw::knight_probability<kw::decimal>(3, 2, 0, 0, {.digits = 0})), "digits", "0");
    EXPECT_BAD((kw::duration<kw::decimal>(knight_on(3), {0, 0}, {.digits = -5})), "digits", "-5");
    EXPECT_BAD((kw::duration<kw::decimal>(knight_on(3), {0, 0}, {.digits = 2'147'483'647})), "digits",
               "2147483647");
}

TEST_CASE("bad fractions", "[errors]") {
    EXPECT_BAD((kw::fraction{1, 0}), "denominator");
    for (const char* text : {"", "/", "1/", "/2", "1/0", "1/2/3", "1/-2", "--1", "-", ".", "1.2.3", "0.5/2",
                             "1/2.0", "1e3", "1 /2", "one"})
        EXPECT_BAD((kw::fraction<64>::parse(text)), "fraction");
    EXPECT_ERROR(std::range_error, (kw::fraction<64>::parse("1/18446744073709551616")), "64");
}

TEST_CASE("bad indices", "[errors]") {
    const auto& table = kw::knight_table<3, 2>;
    EXPECT_BAD((table.at(3, 0, 0)), "3", "moves");
    EXPECT_BAD((table.at(-1, 0, 0)), "-1", "moves");
    EXPECT_BAD((table.at(2, 0, 3)), "0,3", "board");
    EXPECT_BAD((table.layer(3)), "3", "moves");
    EXPECT_BAD((table.layer(2).at(-1, 0)), "-1,0", "board");
    EXPECT_BAD((kw::position(knight_on(3), 1, {0, 0}).at(3, 0)), "3,0", "board");
}

} // namespace testing
