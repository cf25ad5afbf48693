// Every number type gives what it should make of the exact value.
#include "library/answers.hpp"
#include "library/refusals.hpp"
#include "library/walks.hpp"
#include "support/history.hpp"

namespace testing {
namespace {

/// A random walk's exact answers, ready to be held against any type.
struct typed_trial {
    const trial& t;
    std::int64_t moves;
    kw::options options;
    reference::layer after = reference::chances(t.plan, t.start, moves).back();
    reference::long_run ever{t.plan};

    template <class T>
    void expect_chances() const {
        INFO("type " << typeid(T).name());
        expect("survival", kw::survival<T>(t.walk, moves, t.start, options), after.total(), options);
        expect("position", kw::position<T>(t.walk, moves, t.start, t.at, options), after.at(t.at), options);
        expect("reach", kw::reach<T>(t.walk, t.start, options), ever.reach(t.start), options);
    }

    template <class... T>
    void expect_chances_and_means() const {
        (expect_chances<T>(), ...);
        (expect("duration", kw::duration<T>(t.walk, t.start, options), ever.duration(t.start), options), ...);
    }
};

/// There are 2^k paths of k moves.
kw::walk doubling() {
    return {kw::board{1}, kw::piece{{0, 0, 2}}};
}

template <class T>
void expect_largest_power_of_two(int exponent) {
    expect("the largest power", kw::paths<T>(doubling(), exponent, {0, 0}), power(2, exponent));
    EXPECT_ERROR(std::range_error, (kw::paths<T>(doubling(), exponent + 1, {0, 0})), "large");
    EXPECT_ERROR(std::range_error, (kw::paths<T>(doubling(), quintillion, {0, 0})), "large");
}

} // namespace

TEST_CASE("every number type agrees with the exact value", "[property][numbers]") {
    for_random_walks(200, 4, [](trial& t) {
        const typed_trial asked{
            t,
            t.roll.between(0, 40),
            {.engine = t.roll.pick({kw::engine::automatic, kw::engine::step, kw::engine::jump}),
             .modulus = mersenne_prime,
             .digits = static_cast<int>(t.roll.between(1, 70))}};
        CAPTURE(asked.moves, asked.options.engine, asked.options.digits);
        mp::mpfr_float::default_precision(static_cast<unsigned>(t.roll.between(5, 120)));
        asked.expect_chances_and_means<float, double, long double, kw::decimal, kw::residue, kw::rational,
                                       mp::cpp_bin_float_50, mp::cpp_dec_float_50, mp::mpfr_float>();
        asked.expect_chances<kw::fixed<8>>();
        asked.expect_chances<kw::fixed<16>>();
        asked.expect_chances<kw::fixed<32>>();
        asked.expect_chances<kw::fixed<64>>();
        if (msb(denominator(asked.after.total())) < 512)
            expect("fraction", kw::survival<kw::fraction<512>>(t.walk, asked.moves, t.start),
                   asked.after.total());
    });
}

TEST_CASE("counts of paths round like any other number", "[numbers]") {
    const auto counts = reference::path_counts(reference::knight_on(8), {0, 0}, 45);
    for (std::int64_t moves = 0; moves <= 45; ++moves) {
        const exact right = counts[static_cast<std::size_t>(moves)].total();
        expect("float", kw::paths<float>(knight_on(8), moves, {0, 0}), right);
        expect("double", kw::paths<double>(knight_on(8), moves, {0, 0}), right);
        expect("decimal", kw::paths<kw::decimal>(knight_on(8), moves, {0, 0}), right);
        if (right < power(2, 64))
            expect("default", kw::paths(knight_on(8), moves, {0, 0}), right);
    }
}

TEST_CASE("a value too large for its type is a range error", "[numbers]") {
    // 5000 log2(10) is 16609.6.
    EXPECT_ERROR(kw::number_range_error,
                 static_cast<double>(kw::decimal(kw::integer(pow(kw::integer(10), 5000)), 3)),
                 "about 2^16609");
    expect_largest_power_of_two<std::uint8_t>(7);
    expect_largest_power_of_two<std::int32_t>(30);
    expect_largest_power_of_two<std::int64_t>(62);
    expect_largest_power_of_two<std::uint64_t>(63);
    expect_largest_power_of_two<float>(127);
    expect_largest_power_of_two<double>(1023);

    // 1 + 2 + ... + 2^k is 2^(k+1) - 1: the largest integer, but a double that rounds up to infinity.
    expect("all ones", kw::paths(doubling(), 63, {0, 0}, {.cumulative = true}), power(2, 64) - 1);
    EXPECT_ERROR(std::range_error, (kw::paths<double>(doubling(), 1023, {0, 0}, {.cumulative = true})),
                 "large");
    EXPECT_ERROR(std::range_error, (kw::paths<mp::cpp_bin_float_50>(doubling(), quintillion, {0, 0})),
                 "large");
}

TEST_CASE("only the count that was asked for has to fit", "[numbers]") {
    // Paths that linger in column 0 abound, but exactly one of each length stays in the sealed room.
    const auto walk = on_map("..#.", kw::piece{{0, -1}, {0, 0}, {0, 1}}, kw::edge::legal);
    CHECK(kw::paths(walk, 500, {0, 3}) == 1);
    CHECK(kw::paths(walk, 500, {0, 0}, {.at = {0, 3}}) == 0);
    CHECK(kw::paths(knight_on(8), 501, {0, 0}, {.at = {0, 0}}) == 0);
}

TEST_CASE("a fraction must fit only once it is in lowest terms", "[numbers]") {
    CHECK(kw::survival<kw::fraction<64>>(knight_on(8, kw::edge::stay), 100, {0, 0}) == kw::fraction{1, 1});
    expect("63 bits", kw::survival<kw::fraction<64>>(coin(1, 2), 63, {0, 0}), power(2, -63));
    EXPECT_ERROR(std::range_error, (kw::survival<kw::fraction<64>>(coin(1, 2), 64, {0, 0})), "fraction");
}

TEST_CASE("only the built-in floats underflow to 0", "[numbers]") {
    expect("float", kw::knight_probability<float>(8, quintillion, 0, 0), 0);
    expect("double", kw::knight_probability<double>(8, largest, 0, 0), 0);
    expect("long double", kw::knight_probability<long double>(25, quintillion, 0, 0), 0);
    EXPECT_ERROR(std::range_error, (kw::knight_probability<mp::cpp_bin_float_50>(8, quintillion, 0, 0)),
                 "small");
    EXPECT_ERROR(std::range_error, (kw::knight_probability<mp::cpp_dec_float_50>(8, quintillion, 0, 0)),
                 "small");
    EXPECT_ERROR(std::range_error, (kw::knight_probability<mp::mpfr_float>(8, quintillion, 0, 0)), "small");
    expect("a true 0", kw::knight_probability<mp::cpp_bin_float_50>(2, quintillion, 0, 0), 0);
}

TEST_CASE("a multiprecision type is used right to the ends of its range", "[numbers]") {
    using binary = mp::cpp_bin_float_50;
    const std::int64_t halvings = -std::int64_t{ilogb(std::numeric_limits<binary>::min())};
    CHECK((kw::survival<binary>(coin(1, 2), halvings, {0, 0}) == std::numeric_limits<binary>::min()));
    EXPECT_ERROR(std::range_error, (kw::survival<binary>(coin(1, 2), halvings + 1, {0, 0})), "small");
    const std::int64_t doublings = ilogb(std::numeric_limits<binary>::max());
    CHECK(ilogb(kw::paths<binary>(doubling(), doublings, {0, 0})) == doublings);
    EXPECT_ERROR(std::range_error, (kw::paths<binary>(doubling(), doublings + 1, {0, 0})), "large");

    const std::int64_t mpfr_halvings = 1 - mpfr_get_emin();
    const auto smallest = kw::survival<mp::mpfr_float>(coin(1, 2), mpfr_halvings, {0, 0});
    CHECK(mpfr_cmp_ui_2exp(smallest.backend().data(), 1, -mpfr_halvings) == 0);
    EXPECT_ERROR(std::range_error, (kw::survival<mp::mpfr_float>(coin(1, 2), mpfr_halvings + 1, {0, 0})),
                 "small");

    using tens = mp::cpp_dec_float_50;
    const std::int64_t tenths = -std::int64_t{std::numeric_limits<tens>::min_exponent10};
    CHECK(kw::survival<tens>(coin(1, 10), tenths, {0, 0}).backend().order() == -tenths);
    EXPECT_ERROR(std::range_error, (kw::survival<tens>(coin(1, 10), tenths + 1, {0, 0})), "small");
}

TEST_CASE("thousands of digits are all right", "[numbers]") {
    const kw::options options{.digits = 3000};
    const reference::setup plan{.rows = 4,
                                .columns = 5,
                                .marks = {{{1, 1}, kw::cell::pit}},
                                .leapers = {{1, 2}},
                                .edge = kw::edge::legal};
    expect("duration", kw::duration<kw::decimal>(to_walk(plan), {0, 0}, options),
           reference::long_run{plan}.duration({0, 0}), options);
    expect("step", kw::survival<kw::decimal>(to_walk(plan), 90, {0, 0}, options),
           reference::chances(plan, {0, 0}, 90).back().total(), options);
    expect(
        "jump",
        kw::survival<kw::decimal>(coin(6, 7), 50'000, {0, 0}, {.engine = kw::engine::jump, .digits = 3000}),
        power(6, 50'000) / power(7, 50'000), options);
}

TEST_CASE("a decimal's exponent never wraps", "[numbers]") {
    CHECK(to_string(kw::survival<kw::decimal>(coin(1, 10), quintillion, {0, 0})) == "1e-1000000000000000000");
    EXPECT_ERROR(std::range_error, (kw::survival<kw::decimal>(coin(1, quintillion), largest, {0, 0})),
                 "exponent");
    const kw::walk teeming{kw::board{1}, kw::piece{{0, 0, quintillion}}};
    EXPECT_ERROR(std::range_error, (kw::paths<kw::decimal>(teeming, largest, {0, 0})), "exponent");
}

TEST_CASE("a narrow exponent range limits the answer and not the way to it", "[numbers]") {
    using narrow = mp::number<mp::cpp_bin_float<200, mp::digit_base_2, void, std::int16_t, -126, 127>>;
    CHECK(kw::knight_probability<narrow>(3, 2, 0, 0) == narrow(0.0625));
    CHECK(kw::duration<narrow>(kw::knight_walk<3>(), {0, 0}).value() == narrow(4) / 3);
    EXPECT_ERROR(std::range_error, kw::knight_probability<narrow>(3, 64, 0, 0), "too small");

    const mpfr_exp_t lowest = mpfr_get_emin(), highest = mpfr_get_emax();
    mpfr_set_emin(-8);
    mpfr_set_emax(8);
    const auto sixteenth = kw::knight_probability<mp::mpfr_float_100>(3, 2, 0, 0);
    const auto four_thirds = kw::duration<mp::mpfr_float_100>(kw::knight_walk<3>(), {0, 0}).value();
    EXPECT_ERROR(std::range_error, kw::knight_probability<mp::mpfr_float_100>(3, 5, 0, 0), "too small");
    EXPECT_ERROR(std::range_error, kw::paths<mp::mpfr_float_100>(kw::knight_walk<3>(), 8, {0, 0}),
                 "too large");
    mpfr_set_emin(lowest);
    mpfr_set_emax(highest);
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

#ifdef __SIZEOF_FLOAT128__
static_assert(!kw::chance_type<__float128>, "numeric_limits may know nothing of it");
#endif

} // namespace testing
