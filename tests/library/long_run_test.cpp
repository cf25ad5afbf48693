// The "ever" and "on average" questions.
#include "library/answers.hpp"
#include "library/refusals.hpp"
#include "library/walks.hpp"

namespace testing {
namespace {

template <class T>
void expect_long_run(const trial& t, const reference::long_run& right, const kw::options& options) {
    CAPTURE(options.fold, options.digits);
    const auto& [roll, plan, walk, start, at] = t;
    expect("reach", kw::reach<T>(walk, start, options), right.reach(start), options);
    expect("duration", kw::duration<T>(walk, start, options), right.duration(start), options);
    expect("variance", kw::duration_variance<T>(walk, start, options), right.duration_variance(start),
           options);
    expect("return", kw::return_time<T>(walk, start, options), right.return_time(start), options);
    expect("visits at", kw::visits<T>(walk, start, at, options), right.visits(start, at), options);
    expect("stationary at", kw::stationary<T>(walk, start, at, options), right.stationary(start, at),
           options);
}

template <class T>
void expect_long_run_grids(const trial& t, const reference::long_run& right, const kw::options& options) {
    CAPTURE(options.fold, options.digits);
    const auto reach = kw::reach<T>(t.walk, kw::every_square, options);
    const auto duration = kw::duration<T>(t.walk, kw::every_square, options);
    const auto variance = kw::duration_variance<T>(t.walk, kw::every_square, options);
    const auto return_time = kw::return_time<T>(t.walk, kw::every_square, options);
    const auto visits_at = kw::visits<T>(t.walk, kw::every_square, t.at, options);
    const auto share_at = kw::stationary<T>(t.walk, kw::every_square, t.at, options);
    const auto visits = kw::visits<T>(t.walk, t.start, options);
    const auto shares = kw::stationary<T>(t.walk, t.start, options);
    for (const kw::square where : t.plan.squares()) {
        INFO("square " << where);
        const auto unless_wall = [&](const mean& value) {
            return t.plan.at(where) == kw::cell::wall ? 0 : value;
        };
        expect("reach", reach.at(where), unless_wall(right.reach(where)), options);
        expect("duration", duration.at(where), unless_wall(right.duration(where)), options);
        expect("variance", variance.at(where), unless_wall(right.duration_variance(where)), options);
        expect("return", return_time.at(where), unless_wall(right.return_time(where)), options);
        expect("visits at", visits_at.at(where), unless_wall(right.visits(where, t.at)), options);
        expect("stationary at", share_at.at(where), unless_wall(right.stationary(where, t.at)), options);
        expect("visits", visits.at(where), right.visits(t.start, where), options);
        expect("stationary", shares.at(where), right.stationary(t.start, where), options);
    }
}

/// The chance that a gambler with `stake` reaches `target`, when a loss is `odds` times as likely as a win.
exact chance_to_win(std::int64_t stake, std::int64_t target, std::int64_t odds) {
    return (power(odds, stake) - 1) / (power(odds, target) - 1);
}

} // namespace

TEST_CASE("long-run answers from one start match the reference, folded and unfolded", "[property][solve]") {
    for_random_walks(1500, 4, [](trial& t) {
        const reference::long_run right{t.plan};
        expect_long_run<mp::mpq_rational>(t, right, {});
        expect_long_run<mp::mpq_rational>(t, right, {.fold = false});
        expect_long_run<double>(t, right, {});
    });
}

TEST_CASE("long-run answers on every square match the reference", "[property][solve]") {
    for_random_walks(200, 5, [](trial& t) {
        const reference::long_run right{t.plan};
        const kw::options options{
            .modulus = mersenne_prime, .digits = t.roll.pick({1, 2, 3, 60}), .fold = !t.roll.one_in(3)};
        expect_long_run_grids<mp::mpq_rational>(t, right, options);
        expect_long_run_grids<kw::decimal>(t, right, options);
        expect_long_run_grids<kw::residue>(t, right, options);
    });
}

TEST_CASE("durations on a large map satisfy their defining equations", "[solve]") {
    reference::dice roll{2};
    reference::setup plan{.rows = 14, .columns = 21, .leapers = {{1, 2}}, .edge = kw::edge::legal};
    for (int marks = 0; marks < 20; ++marks)
        plan.marks[roll.pick(plan.squares())] = marks % 4 == 0 ? kw::cell::pit : kw::cell::wall;
    plan.links[plan.starts().front()] = plan.starts().back();
    const kw::walk walk = to_walk(plan);

    const auto times = kw::duration<mp::mpq_rational>(walk, kw::every_square);
    const auto rounded = kw::duration<double>(walk, kw::every_square);
    const auto residues = kw::duration<kw::residue>(walk, kw::every_square, {.modulus = prime});
    for (const kw::square start : plan.starts()) {
        exact right;
        if (plan.at(start) == kw::cell::open)
            for (const auto& [to, chance] : steps_from(plan, start, reference::measure::chance))
                right += chance * (1 + (to ? exact{times.at(*to).value()} : exact{}));
        expect("exact", times.at(start), right);
        expect("double", rounded.at(start), right);
        expect("residue", residues.at(start), right, {.modulus = prime});
    }
}

TEST_CASE("a fair gambler follows the closed forms, ties and all", "[solve][rounding]") {
    constexpr std::int64_t target = 400;
    const kw::walk walk = gambler(target, 1, 1);
    const kw::options two_digits{.digits = 2};
    const auto wins = kw::reach<kw::decimal>(walk, kw::every_square, two_digits);
    const auto times = kw::duration<kw::decimal>(walk, kw::every_square, two_digits);
    const auto variances = kw::duration_variance<float>(walk, kw::every_square);
    for (std::int64_t stake = 0; stake <= target; ++stake) {
        CAPTURE(stake);
        const std::int64_t rest = target - stake;
        expect("reach", wins.at(0, stake), ratio(stake, target), two_digits);
        expect("duration", times.at(0, stake), stake * rest, two_digits);
        expect("variance", variances.at(0, stake),
               ratio(stake * rest * (stake * stake + rest * rest - 2), 3));
    }
}

TEST_CASE("a hitting probability is neither negative nor flushed to 0, however small", "[solve][rounding]") {
    constexpr std::int64_t target = 120;
    const auto wins = kw::reach(gambler(target, 1000, 1), kw::every_square);
    for (std::int64_t stake = 0; stake <= target; ++stake)
        expect("double", wins.at(0, stake), chance_to_win(stake, target, 1000));
    expect("decimal", kw::reach<kw::decimal>(gambler(target, 1000, 1), {0, 1}),
           chance_to_win(1, target, 1000));
}

TEST_CASE("a nearly singular system keeps every digit", "[solve][rounding]") {
    // The piece is pushed away from the goal: crossing from column i takes 5 + 4 * (the time from i - 1).
    const auto uphill = [](std::int64_t length) {
        return kw::walk{kw::board{1, length + 1}.add_goal({0, length}), kw::piece{{0, -1, 4}, {0, 1}},
                        kw::edge::stay};
    };
    exact crossing;
    exact total;
    for (int column = 0; column < 200; ++column)
        total += crossing = 5 + 4 * crossing;
    expect("exact", kw::duration<kw::rational>(uphill(200), {0, 0}), total);
    expect("double", kw::duration<double>(uphill(200), {0, 0}), total);
    expect("100 digits", kw::duration<mp::cpp_bin_float_100>(uphill(200), {0, 0}), total);
    EXPECT_ERROR(std::range_error, (kw::duration<float>(uphill(200), {0, 0})), "large");

    const kw::walk nearly_immortal = coin(quintillion - 1, quintillion);
    expect("duration", kw::duration(nearly_immortal, {0, 0}), quintillion);
    expect("variance", kw::duration_variance(nearly_immortal, {0, 0}),
           exact{quintillion} * (quintillion - 1));
}

TEST_CASE("a determinant that is a multiple of a well-known prime does no harm", "[solve]") {
    for (const std::int64_t unlucky : {65'537LL, 998'244'353LL, 1'000'000'007LL, 2'147'483'647LL,
                                       4'294'967'291LL, 1'125'899'906'842'597LL, 576'460'752'303'423'433LL}) {
        CAPTURE(unlucky);
        expect("exact", kw::duration<kw::rational>(coin(1, unlucky + 1), {0, 0}),
               ratio(unlucky + 1, unlucky));
        // Here the first pivot vanishes modulo the prime, though the answer has a residue.
        const reference::setup plan{
            .rows = 1, .columns = 4, .leaps = {{0, -1, 2}, {0, 1, unlucky - 2}, {0, 0}}};
        const kw::options options{.modulus = static_cast<std::uint64_t>(unlucky)};
        expect("residue", kw::duration<kw::residue>(to_walk(plan), {0, 0}, options),
               reference::long_run{plan}.duration({0, 0}), options);
    }
}

} // namespace testing
