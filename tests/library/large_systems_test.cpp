// Questions about the whole walk on long strips, with drift and on dense graphs. The benchmarks ask the same
// of boards that are ten to a thousand times as large.
#include "library/answers.hpp"
#include "library/refusals.hpp"
#include "library/walks.hpp"

#include <knightwalk/threads.hpp>

namespace testing {
namespace {

constexpr kw::options six_digits{.digits = 6};

/// Twice as likely to go up or left as down or right, and it stays put at a side.
kw::walk drifting_on(const kw::board& board) {
    return {board, kw::piece{{0, 1}, {0, -1, 2}, {1, 0}, {-1, 0, 2}}, kw::edge::stay};
}

} // namespace

TEST_CASE("a balanced walk is not charged for a solve", "[solve][limits]") {
    // A return takes the number of all moves over that from the square. A knight has 8 (n - 1) (n - 2) moves
    // on a board of side n, and a wazir that may stay has 5 n^2 - 4 n.
    constexpr std::int64_t n = 200;
    constexpr kw::options tight{.max_memory = 12'000'000, .max_operations = 50'000'000};
    expect("return", kw::return_time<kw::rational>(knight_on(n, kw::edge::legal), {5, 7}, tight),
           (n - 1) * (n - 2));
    const kw::walk lazy{kw::board{n}, kw::piece{{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}}, kw::edge::legal};
    expect("stationary", kw::stationary<kw::rational>(lazy, {0, 0}, {0, 3}, tight),
           ratio(4, 5 * n * n - 4 * n));
    EXPECT_ERROR(kw::limit_error,
                 (kw::duration(knight_on(n), {5, 7}, {.max_memory = tight.max_memory, .fold = false})),
                 "memory");
}

TEST_CASE("a biased gambler's chances span thousands of decades", "[solve][rounding]") {
    constexpr std::int64_t target = 50'000;
    const kw::walk walk = gambler(target, 19, 18);
    for (const std::int64_t stake : {target - 10, std::int64_t{10}})
        for (const kw::options& options : {six_digits, kw::options{.digits = 50}})
            expect("reach", kw::reach<kw::decimal>(walk, {0, stake}, options),
                   (power(19, stake) - power(18, stake)) * power(18, target - stake) /
                       (power(19, target) - power(18, target)),
                   options);
    CHECK(text_of(kw::reach<kw::decimal>(walk, {0, target - 10}, six_digits)) == "5.82357e-1");
}

TEST_CASE("a tie on a long strip is settled by its short fraction", "[solve][rounding]") {
    // The limit is far below what fractions as long as the determinant's bound would take.
    const kw::options options{.digits = 1, .max_memory = 100'000'000};
    CHECK(text_of(kw::reach<kw::decimal>(gambler(40'000, 1, 1), {0, 10'000}, options)) == "2e-1");
    CHECK(text_of(kw::reach<kw::decimal>(gambler(40'000, 1, 1), {0, 30'000}, options)) == "8e-1");
}

TEST_CASE("the shares of a walk with drift take as little from either end", "[solve][limits]") {
    // By detailed balance, each column has a third of the share of the one before.
    constexpr std::int64_t length = 10'000;
    const kw::walk strip{kw::board{1, length}, kw::piece{{0, 1}, {0, -1, 3}}, kw::edge::stay};
    const kw::options options{.digits = 8, .max_operations = 200'000'000};
    for (const std::int64_t start : {std::int64_t{0}, length - 1}) {
        const auto shares = kw::stationary<kw::decimal>(strip, {0, start}, options);
        for (const std::int64_t column : {std::int64_t{0}, std::int64_t{1000}, length - 1}) {
            const exact share = 2 * power(3, length - 1 - column) / (power(3, length) - 1);
            expect("one square", kw::stationary<kw::decimal>(strip, {0, start}, {0, column}, options), share,
                   options);
            expect("every square", shares.at(0, column), share, options);
        }
    }
}

TEST_CASE("a walk against the drift keeps its digits on a plane", "[solve][rounding]") {
    const auto uphill = [](std::int64_t side) {
        return drifting_on(kw::board{side, side + 1}.add_goal({side - 1, side}));
    };
    // Release 1.0 rounded this from the exact fraction.
    CHECK(text_of(kw::duration<kw::decimal>(uphill(100), {0, 0}, six_digits).value()) == "6.77064e60");
    const exact right{kw::duration<mp::mpq_rational>(uphill(30), {0, 0}).value()};
    expect("double", kw::duration(uphill(30), {0, 0}), right);
    expect("100 digits", kw::duration<mp::cpp_bin_float_100>(uphill(30), {0, 0}), right);
    expect("variance", kw::duration_variance(uphill(30), {0, 0}),
           exact{kw::duration_variance<mp::mpq_rational>(uphill(30), {0, 0}).value()});
}

TEST_CASE("a queen's dense system has the same answers on any number of threads", "[solve]") {
    const kw::walk walk{kw::board{20}.add_goal({3, 7}), kw::queen()};
    const exact right{kw::duration<mp::mpq_rational>(walk, {19, 0}).value()};
    for (const int count : {1, 3}) {
        const kw::options options{.modulus = prime, .threads = kw::threads(count)};
        expect("double", kw::duration(walk, {19, 0}, options), right);
        expect("residue", kw::duration<kw::residue>(walk, {19, 0}, options), right, options);
    }
}

} // namespace testing
