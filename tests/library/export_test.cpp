// write_c_header and c_header. The command's tests compile such headers, in C and in C++.
#include "../../examples/risk.hpp"
#include "support/catch.hpp"

#include <knightwalk/export.hpp>

#include <iomanip>
#include <map>
#include <sstream>

namespace testing::exports {

namespace kw = knightwalk;
using Catch::Matchers::ContainsSubstring;

std::string header_of(const auto&... arguments) {
    std::ostringstream out;
    kw::write_c_header(out, "odds", arguments...);
    return out.str();
}

/// From the array's type to its last brace.
std::string array_of(const auto&... arguments) {
    const std::string header = header_of(arguments...);
    const std::size_t begin = header.find("static const ") + std::string_view("static const ").size();
    return header.substr(begin, header.rfind(';') - begin);
}

/// A fair walk between a pit at -2 and a goal at 2.
struct fair_walk {
    using state = int;

    static constexpr void moves(int from, auto&& to) {
        to(from - 1);
        to(from + 1);
    }
    static constexpr bool is_goal(int where) { return where == 2; }
    static constexpr bool is_lost(int where) { return where == -2; }
    static constexpr std::array<int, 1> starts() { return {0}; }
};

TEST_CASE("an export has an index for each part of a state, from its lowest value") {
    const std::string made_by = " * Made by knightwalk " + std::string(kw::version) + ".\n";
    CHECK(header_of(kw::reach<float>(fair_walk{}, kw::every_state)) ==
          "/* Look up odds[part_0 + 2].\n" + made_by + R"( */
#ifndef KNIGHTWALK_odds_H
#define KNIGHTWALK_odds_H

#define ODDS_FIRST_PART_0 (-2)
#define ODDS_LAST_PART_0 2

#if defined(__cplusplus) && (__cplusplus >= 201103L || defined(_MSVC_LANG))
constexpr
#endif
static const float odds[5] = {0.0f, 0.25f, 0.5f, 0.75f, 1.0f};

#endif
)");
    // One die beats another 15 times in 36, and 255 * 15 / 36 is 106.25. No battle ends with no army at all.
    CHECK(array_of(kw::reach<kw::fixed<8>>(risk{1}, kw::every_state)) ==
          "uint8_t odds[2][2] = {\n    {0u, 0u},\n    {255u, 106u},\n}");

    enum class stance : char { low = 4, high };
    const std::map<std::pair<stance, bool>, std::int64_t> counts{{{stance::low, true}, INT64_MIN},
                                                                 {{stance::high, false}, -7}};
    CHECK(array_of(counts) ==
          "int64_t odds[2][2] = {\n    {0, (-9223372036854775807 - 1)},\n    {-7, 0},\n}");
}

TEST_CASE("a long row of an export is broken into lines") {
    CHECK_THAT(array_of(std::map<int, int>{{0, 1}, {15, 2}, {16, 3}}), ContainsSubstring("0, 2,\n 3}"));
}

TEST_CASE("an export of a series spans all its layers") {
    CHECK(array_of(kw::position(fair_walk{}, kw::series{0, 1}, 0)) ==
          "double odds[2][3] = {\n    {0.0, 1.0, 0.0},\n    {0.5, 0.0, 0.5},\n}");

    const kw::walk line{kw::board::unbounded(), kw::piece{{0, 1}}};
    const auto layers = kw::position(line, kw::series{1, 2}, {7, -1});
    CHECK(array_of(layers) == "double odds[2][1][3] = {\n    {\n        {0.0, 1.0, 0.0},\n    },\n"
                              "    {\n        {0.0, 0.0, 1.0},\n    },\n}");
    CHECK_THAT(header_of(layers), ContainsSubstring("odds[layer][row - 7][column + 1]") &&
                                      ContainsSubstring("#define ODDS_LAYERS 2\n#define ODDS_ROWS 1\n"));
}

TEST_CASE("a table exports as the same answers at run time do") {
    CHECK(header_of(kw::reach_ever_table<risk{2}, float>) ==
          header_of(kw::reach<float>(risk{2}, kw::every_state)));
    CHECK(header_of(kw::knight_table<3, 2, double>) ==
          header_of(kw::survival(kw::knight_walk<3>(), kw::series{0, 2}, kw::every_square)));
}

TEST_CASE("an export has infinity and missing answers only as floats") {
    const kw::walk split{kw::board::from_map(".#.*"), kw::wazir(), kw::edge::legal};
    const auto moves = kw::duration<float>(split, kw::every_square);
    CHECK(array_of(moves) == "float odds[1][4] = {\n    {INFINITY, 0.0f, 1.0f, 0.0f},\n}");
    CHECK_THAT(header_of(moves), ContainsSubstring("#include <math.h>"));
    CHECK(array_of(std::map<int, std::optional<double>>{{0, {}}, {2, 1e300}}) ==
          "double odds[3] = {NAN, 0.0, 1.0000000000000001e+300}");

    std::ostringstream out;
    const std::map<int, kw::maybe_infinite<int>> quantiles{{0, {}}, {1, kw::infinity}};
    CHECK_THROWS_AS(kw::write_c_header(out, "odds", quantiles), kw::number_range_error);
    CHECK(out.str().empty());

    // In C++, <math.h> would also declare this name.
    kw::write_c_header(out, "rand", moves);
    CHECK_THAT(out.str(), ContainsSubstring("#define INFINITY (__builtin_inff())"));
}

template <class... Arguments>
concept exportable =
    requires(std::ostream& out, Arguments... arguments) { kw::write_c_header(out, "", arguments...); };

TEST_CASE("other states are exported by a function for their indices") {
    const auto length = [](const std::string& word) { return word.size(); };
    using words = std::map<std::string, int>;
    static_assert(!exportable<words> && exportable<words, decltype(length)> &&
                  !exportable<kw::grid<kw::decimal>>);

    CHECK(array_of(words{{"a", 1}, {"b", 1}, {"abc", 3}}, length) == "int32_t odds[3] = {1, 0, 3}");
    CHECK_THROWS_WITH(header_of(words{{"a", 1}, {"b", 2}}, length),
                      ContainsSubstring("the state \"b\" must not have the indices"));
}

TEST_CASE("what cannot be an array is refused") {
    CHECK_THROWS_WITH(header_of(std::map<int, int>{}), ContainsSubstring("nothing to export"));
    CHECK_THROWS_WITH(header_of(std::vector<kw::grid<float>>{}), ContainsSubstring("nothing to export"));
    CHECK_THROWS_WITH(header_of(std::map<int, int>{{0, 1}, {1 << 24, 1}}),
                      ContainsSubstring("2 answers would need an array of at least 16777217"));
    CHECK_THROWS_AS(header_of(std::vector<std::map<int, int>>{{{0, 1}}, {{1 << 23, 1}}}), kw::limit_error);
    CHECK_THROWS_AS(header_of(std::map<std::int64_t, int>{{INT64_MIN, 1}, {INT64_MAX, 1}}), kw::limit_error);
    for (const char* const name : {"", "8x8", "x; int y", "class", "logf", "_x", "a__b", "size_t"})
        CHECK_THROWS_WITH(kw::c_header(name), ContainsSubstring('"' + std::string(name) + '"'));
    CHECK_THROWS_AS(kw::c_header("lo").add_array("g", [](std::size_t) { return 0; }), kw::input_error);
    CHECK_THROWS_WITH(kw::c_header("a").add_strings("b", {""}).add_array("b", [](std::size_t) { return 0; }),
                      ContainsSubstring("already has an array ab"));
    constexpr kw::c_axis rows{kw::c_axis::kind::row, 0, 2};
    CHECK_THROWS_WITH(kw::c_header("a", {rows, rows}), ContainsSubstring("one meaning"));
}

TEST_CASE("an export ignores its stream's format, and reports its failure") {
    struct grouping : std::numpunct<char> {
        [[nodiscard]] std::string do_grouping() const override { return "\1"; }
        [[nodiscard]] char do_decimal_point() const override { return ','; }
    };
    const std::map<int, double> answers{{1000, 1234.5}};
    std::ostringstream out;
    out.imbue(std::locale(out.getloc(), new grouping));
    kw::write_c_header(out << std::hex << std::setw(1000), "odds", answers);
    CHECK(out.str() == header_of(answers));

    std::ostream nowhere(nullptr);
    CHECK_THROWS_WITH(kw::write_c_header(nowhere, "odds", answers),
                      ContainsSubstring("could not be written"));
}

TEST_CASE("a header holds several arrays, and its texts stay texts") {
    std::ostringstream out;
    kw::c_header("plan", {{kw::c_axis::kind::state, 0, 1}})
        .add_array("", [](std::size_t) { return 0.5F; })
        .add_array("_actions", [](std::size_t) { return std::int8_t{-1}; })
        .add_strings("_names", {"\"\n\\"})
        .set_title("*/ ?")
        .set_command({"make", "a b", "*/"})
        .write(out);
    for (const char* const part :
         {R"(/* \052/ \077.)", R"( *     make 'a b' $'\052/')", R"(    "\042\012\134",)",
          "#include <stdint.h>", "float plan[1] = {\n    0.5f,\n};",
          "int8_t plan_actions[1] = {\n    -1,\n};"})
        CHECK_THAT(out.str(), ContainsSubstring(part));
}

/// From 0, either action wins half the time, and from 2 only the first is offered.
template <class Action>
struct one_toss {
    using state = int;
    using action = Action;
    Action first, second;

    void choices(int from, auto&& offer) const { offer(from == 2 ? first : second), offer(first); }
    static void moves(int from, const Action& /*taken*/, auto&& to) { to(1), to(from + 2); }
    static bool is_goal(int where) { return where == 1; }
    static bool is_lost(int where) { return where == 4; }
    static std::array<int, 1> starts() { return {0}; }
};

template <class Action>
std::string decisions_with(Action first, Action second) {
    return header_of(kw::reach<float>(kw::maximizing(one_toss<Action>{first, second}), kw::every_state));
}

TEST_CASE("decisions are exported as their values and their actions") {
    CHECK_THAT(decisions_with(7, 127),
               ContainsSubstring("float odds[5] = {0.75f, 1.0f, 0.5f, 0.0f, 0.0f};") &&
                   ContainsSubstring(" int8_t odds_actions[5] = {127, -1, 7, -1, -1};"));
    CHECK_THAT(decisions_with(-128, 0),
               ContainsSubstring(" int16_t odds_actions[5] = {0, -129, -128, -129, -129};"));
    CHECK_THAT(decisions_with(std::pair{1, true}, std::pair{-2, false}),
               ContainsSubstring("odds_actions_0[5] = {-2, -3, 1, -3, -3};") &&
                   ContainsSubstring("odds_actions_1[5] = {0, -1, 1, -1, -1};"));
    CHECK_THAT(decisions_with<std::string>("walk", "run"),
               ContainsSubstring("odds_actions[5] = {0, -1, 1, -1, -1};") &&
                   ContainsSubstring("odds_action_names[2]"));
    CHECK_THROWS_WITH(decisions_with<std::uint64_t>(1, UINT64_MAX),
                      ContainsSubstring("18446744073709551615"));
    CHECK_THROWS_WITH(decisions_with<std::int64_t>(1, INT64_MIN), ContainsSubstring("above -2^63"));
}

} // namespace testing::exports
