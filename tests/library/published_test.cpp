// Figures that others published, and figures from other programs.
#include "library/answers.hpp"
#include "library/walks.hpp"

#include <fstream>
#include <sstream>

namespace testing {
namespace {

using texts = std::vector<std::string>;

struct published_row {
    std::string source;
    std::string arguments;
    std::string comparison;
    std::string expected;
};

std::vector<published_row> rows_from(const std::string& source) {
    std::vector<published_row> rows;
    std::ifstream file{KNIGHTWALK_PUBLISHED_VALUES};
    for (std::string line; std::getline(file, line);) {
        std::istringstream fields{line};
        published_row row;
        for (std::string* field : {&row.source, &row.arguments, &row.comparison, &row.expected})
            std::getline(fields, *field, '\t');
        if (row.source == source)
            rows.push_back(row);
    }
    REQUIRE_FALSE(rows.empty());
    return rows;
}

void expect_published(const std::string& source, const texts& answers) {
    texts values;
    for (const auto& row : rows_from(source)) {
        std::istringstream terms{row.expected};
        for (std::string term; std::getline(terms, term, ',');)
            values.push_back(term);
    }
    INFO(source);
    CHECK(listed(answers) == listed(values));
}

/// A published double may be an ulp or two off; anything else is rounded to its last digit.
void expect_close(const published_row& row, const exact& answer) {
    const exact given = reference::parse_decimal(row.expected);
    const std::size_t point = row.expected.find('.');
    const auto places = point == std::string::npos ? 0 : static_cast<int>(row.expected.size() - point - 1);
    const exact allowed = row.comparison == "double" ? given * power(10, -14) : power(10, -places) / 2;
    INFO(row.source << ": " << row.arguments);
    CHECK(abs(answer - given) <= allowed);
}

std::string count_modulo(std::uint64_t modulus, const kw::walk& walk, std::int64_t moves, kw::square start,
                         const kw::path_filter& filter) {
    return std::to_string(kw::paths<kw::residue>(walk, moves, start, filter, {.modulus = modulus}).value());
}

texts corner_paths(const kw::piece& piece, kw::series moves, const kw::path_filter& filter) {
    return {listed(kw::paths<kw::integer>(kw::walk{kw::board{8}, piece}, moves, {0, 0}, filter))};
}

texts corner_lifetimes(const kw::piece& piece) {
    texts lifetimes;
    for (int side = 1; side <= 10; ++side)
        lifetimes.push_back(text_of(kw::duration<kw::rational>(kw::walk{kw::board{side}, piece}, {0, 0})));
    return lifetimes;
}

} // namespace

TEST_CASE("published answers to the classic question", "[published]") {
    for (const char* source : {"LeetCode 688", "TopCoder ChessKnight"}) {
        for (const auto& row : rows_from(source)) {
            std::int64_t side = 0;
            std::int64_t moves = 0;
            kw::square start{};
            std::istringstream{row.arguments} >> side >> moves >> start.row >> start.column;
            expect_close(row, value_of(kw::knightProbability(side, moves, start.row, start.column)));
        }
    }
}

TEST_CASE("published counts of paths", "[published]") {
    expect_published("OEIS A025599", corner_paths(kw::knight(), {0, 22}, {}));
    expect_published("OEIS A025600", corner_paths(kw::knight(), {0, 31}, {.at = {0, 0}}));
    expect_published("OEIS A025594", corner_paths(kw::bishop(), {0, 21}, {.at = {7, 7}}));
    expect_published("OEIS A377018", corner_paths(kw::knight(), {1, 24}, {.leaving = true}));
    expect_published("OEIS A378902", corner_paths(kw::king(), {1, 15}, {.leaving = true}));

    const kw::walk plane{kw::board::unbounded(), kw::knight()};
    texts round_trips;
    for (int moves = 0; moves <= 28; moves += 2)
        round_trips.push_back(text_of(kw::paths<kw::integer>(plane, moves, {0, 0}, {.at = {0, 0}})));
    expect_published("OEIS A254129", round_trips);
}

TEST_CASE("published residues", "[published]") {
    const kw::path_filter out{.leaving = true, .cumulative = true};
    expect_published("LeetCode 576",
                     {count_modulo(prime, {kw::board{1, 3}, kw::wazir()}, 3, {0, 1}, out),
                      count_modulo(prime, {kw::board{8, 7}, kw::wazir()}, 16, {1, 5}, out),
                      count_modulo(prime, {kw::board{8, 50}, kw::wazir()}, 23, {5, 26}, out)});

    const kw::walk strip{kw::board{1, 2'147'483'647}, kw::piece{{0, -1}, {0, 0}, {0, 1}}};
    texts homecomings;
    for (const int moves : {200, 500, 1000})
        homecomings.push_back(count_modulo(prime, strip, moves, {0, 0}, {.at = {0, 0}}));
    expect_published("LeetCode 1269", homecomings);

    texts totals;
    for (const int moves : {1, 2, 6})
        totals.push_back(count_modulo(4'294'967'296, knight_on(8), moves, {0, 0}, {.cumulative = true}));
    expect_published("VNOI Knight Paths", totals);

    texts exits;
    for (const auto& piece : {kw::wazir(), kw::piece{{0, -1}, {-1, 0, 2}, {0, 1}, {1, 0, 2}}}) {
        const auto time =
            kw::duration<kw::residue>(on_map("#.#\n...\n#.#", piece), {1, 1}, {.modulus = prime});
        exits.push_back(std::to_string(time.value().value()));
    }
    expect_published("Codeforces 963E", exits);
}

TEST_CASE("published means", "[published]") {
    expect_published("OEIS A376736, A376737", corner_lifetimes(kw::knight()));
    expect_published("OEIS A376606", corner_lifetimes(kw::wazir()));
    expect_published("Red Hot Pawn forum",
                     {text_of(kw::return_time<kw::rational>(knight_on(8, kw::edge::legal), {0, 0}))});
    const kw::walk queen{kw::board{8}, kw::queen(), kw::edge::legal};
    expect_published("Mathematics Stack Exchange 1959948",
                     {text_of(kw::return_time<kw::rational>(queen, {0, 0}))});
    const auto gridworld = on_map("*...\n....\n....\n...*", kw::wazir(), kw::edge::stay);
    expect_published("Sutton and Barto gridworld",
                     {listed(kw::duration<kw::rational>(gridworld, kw::every_square))});

    const kw::piece die{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}};
    const kw::walk race{kw::board{1, 100}.add_goal({0, 99}), die, kw::edge::stay};
    expect_close(rows_from("Codeforces 1245E").front(), value_of(kw::duration(race, {0, 0}).value()));
}

TEST_CASE("published chances of reaching a goal", "[published]") {
    const kw::walk frog{kw::board::from_map("*.*\n...\n*.*").set_wrap(kw::wrap::both), kw::wazir()};
    expect_published("2021 AMC 12A problem 23", {text_of(kw::reach<kw::rational>(frog, 4, {1, 1}))});
    std::int64_t column = 0;
    for (const auto& row : rows_from("rksmusings.com, Markov chain"))
        expect_close(row, value_of(kw::reach(gambler(4, 1, 2), {0, ++column})));
}

TEST_CASE("the knight dials 136006598 numbers (LeetCode 935)", "[published]") {
    const auto keypad = on_map("...\n...\n...\n#.#", kw::knight());
    std::uint64_t total = 0;
    for (const kw::residue count : kw::paths<kw::residue>(keypad, 3130, kw::every_square, {.modulus = prime}))
        total += count.value();
    CHECK(total % prime == 136'006'598);
}

TEST_CASE("textbook visits and shares", "[published]") {
    const auto visits = kw::visits(on_map("*...*", kw::piece{{0, -1}, {0, 1, 2}}), {0, 1});
    CHECK(visits.at(0, 1) == 1.4);
    CHECK(visits.at(0, 2) == 1.2);
    CHECK(visits.at(0, 3) == 0.8);
    expect("corner", kw::stationary<kw::rational>(knight_on(8, kw::edge::legal), {3, 3}, {0, 0}),
           ratio(1, 168));
}

TEST_CASE("figures from FLINT and Arb", "[published]") {
    const auto count = kw::paths<mp::mpz_int>(knight_on(8), 1'000'000, {0, 0});
    CHECK(mpz_sizeinbase(count.backend().data(), 2) == 2'587'522);
    CHECK(mpz_fdiv_ui(count.backend().data(), prime) == 860'071'804);
    CHECK(count_modulo(prime, knight_on(8), 1'000'000, {0, 0}, {}) == "860071804");

    CHECK(kw::knight_probability<kw::residue>(8, quintillion, 0, 0, {.modulus = 998'244'353}) == 512'962'954);
    CHECK(to_string(kw::knight_probability<kw::decimal>(8, quintillion, 0, 0, {.digits = 39})) ==
          "6.05333710268103315514609383879498868597e-124167782575974980");

    const exact lifetime{text_of(kw::duration<mp::mpq_rational>(knight_on(25), {0, 0}))};
    CHECK(msb(numerator(lifetime)) + 1 == 221);
    CHECK(reference::round_decimal(lifetime, 15).text() == "2.90399819778747e0");
}

} // namespace testing
