// A request that runs stays within its limits, and a hopeless one is refused before it has done much.
#include "internals/heap.hpp"
#include "internals/random_requests.hpp"
#include "library/refusals.hpp"

#include <string>

namespace internals {
namespace {

namespace kw = knightwalk;

using request_with_options = testing::function_ref<void(const kw::options&)>;

/// The arrays of the subject itself, which are not the request's.
constexpr std::size_t subjects_bytes = 20'000;
/// Progress is reported about this often.
constexpr std::uint64_t operations_per_report = 4'000'000;

/// What a request did, whether or not it was refused.
struct observed {
    std::string refusal;
    std::size_t peak_bytes = 0;
    std::uint64_t reports = 0;

    observed(request_with_options ask, kw::options limits) {
        limits.progress = [this](double) { return ++reports != 0; };
        peak_bytes = heap::peak_bytes_of(
            [&] { refusal = testing::message_of<kw::limit_error>([&] { ask(limits); }); });
    }
};

/// Under the default limits, which are ten minutes and 4 GiB.
void expect_early_refusal(const char* what, request_with_options ask) {
    constexpr std::uint64_t one_second = 1'000'000'000;
    INFO(what);
    const observed run(ask, {});
    CHECK_THAT(run.refusal, Catch::Matchers::ContainsSubstring("at least"));
    CHECK(run.reports * operations_per_report < one_second);
    CHECK(run.peak_bytes < 256 << 20);
}

} // namespace

TEST_CASE("random requests keep to the memory limit, and are let in if they have room") {
    constexpr std::uint64_t quick = 30'000'000;
    int tried = 0, refused = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        const random_request request(seed, 28);
        INFO(request.name());
        const auto ask = [&](const kw::options& limits) { request.ask(limits); };
        const observed free(ask, {.max_operations = quick});
        if (!free.refusal.empty() || free.peak_bytes < 2 * subjects_bytes)
            continue;
        ++tried;
        for (const std::size_t limit : {free.peak_bytes / 3, free.peak_bytes - subjects_bytes}) {
            const observed tight(ask, {.max_memory = limit, .max_operations = quick});
            CHECK(tight.peak_bytes <= limit + subjects_bytes);
            refused += tight.refusal.empty() ? 0 : 1;
        }
        // The caller's own numbers count too, and the watcher does not see them.
        CHECK(
            observed(ask, {.max_memory = 8 * free.peak_bytes + (4 << 20), .max_operations = quick}).refusal ==
            "");
    }
    CHECK(tried > 20);
    CHECK(refused > tried);
}

TEST_CASE("work that only shows its size on the way is stopped at the limit on operations") {
    // Each of the quantile's many questions is within the limit by itself.
    const kw::walk slow{kw::board{1, 600}, kw::piece{{0, 1}, {0, -1}}};
    const auto ask = [&](const kw::options& limits) { return kw::quantile(slow, {0, 300}, {9, 10}, limits); };
    const observed free(ask, {});
    REQUIRE(free.reports >= 8);
    const observed stopped(ask, {.max_operations = free.reports / 2 * operations_per_report});
    CHECK_THAT(stopped.refusal, Catch::Matchers::ContainsSubstring("operations"));
    CHECK(stopped.reports <= free.reports / 2);
}

TEST_CASE("a memo's pairs count towards the memory limit of each later question") {
    constexpr std::size_t limit = 1 << 20;
    std::int64_t moves = 0;
    const auto ask = [&](const kw::options& limits) {
        kw::survival_memo<kw::decimal> memo{kw::knight_walk<8>(), limits};
        for (;;)
            static_cast<void>(memo.at(moves += 10, {0, 0}));
    };
    const observed run(ask, {.max_memory = limit});
    CHECK(moves > 100);
    CHECK(run.peak_bytes <= limit + subjects_bytes);
}

TEST_CASE("a lazy range does not count the layers that it has given up") {
    auto layers = kw::layers<kw::rational>(kw::knight_walk<8>(), {0, 0}, {.max_memory = 200'000});
    auto layer = layers.begin();
    for (int move = 0; move < 1500; ++move, ++layer)
        REQUIRE(layer->at(0, move % 2) >= 0);
}

#define EXPECT_EARLY_REFUSAL(...)                                                                            \
    expect_early_refusal(#__VA_ARGS__, [&](const kw::options& limits) { static_cast<void>(__VA_ARGS__); })

TEST_CASE("a hopeless request is refused within a second's work") {
    using exact = boost::multiprecision::mpq_rational;
    constexpr std::int64_t many = 1'000'000'000'000'000'000;
    const kw::square corner{0, 0};
    const kw::walk chessboard = kw::knight_walk<8>();
    const kw::walk vast{kw::board{1'000'000'000}, kw::knight()};
    const kw::walk hall{kw::board{3000}.add_wall({1, 3}), kw::king()};
    const kw::walk room{kw::board{300}.add_wall({1, 3}), kw::king()};
    const kw::walk plane{kw::board::unbounded(), kw::knight()};

    // Too many states or moves to explore.
    EXPECT_EARLY_REFUSAL(kw::survival(vast, 1, kw::every_square, limits));
    EXPECT_EARLY_REFUSAL(kw::duration(vast, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::position(plane, many, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::survival(kw::walk{vast.board(), kw::queen()}, 2, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::survival_memo<double>(plane, limits).at(100'000, corner));
    // Too much for each engine.
    EXPECT_EARLY_REFUSAL(kw::survival<exact>(hall, 1'000'000, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::survival<exact>(room, 1'000'000, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::survival<exact>(chessboard, many, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::total<exact>(chessboard, many, corner, reward{}, limits));
    EXPECT_EARLY_REFUSAL(kw::duration<exact>(room, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::recurrence<kw::integer>(room, corner, {}, limits));
    // The states fit, but their system cannot.
    EXPECT_EARLY_REFUSAL(kw::duration<exact>(hall, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::visits<exact>(kw::walk{kw::board{5000}, kw::knight()}, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::duration(kw::walk{kw::board{9000}, kw::knight()}, corner, limits));
    // Too many answers.
    EXPECT_EARLY_REFUSAL(kw::survival(chessboard, kw::series{0, many}, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::survival<exact>(chessboard, kw::series{0, 1'000'000}, corner, limits));
    EXPECT_EARLY_REFUSAL(kw::survival_memo<double>(chessboard, limits).at(many, corner));
}

TEST_CASE("a large board whose system is cheap is not refused as a grid's is") {
    using exact = boost::multiprecision::mpq_rational;
    constexpr std::int64_t side = 600, start = 9;
    // The rows alone decide: a fair walk on a line takes the product of its distances from the two ends.
    constexpr std::int64_t on_a_line = (start + 1) * (side - start);
    const kw::options limits{.max_memory = 400 << 20};
    const kw::piece upright{{1, 0}, {-1, 0}};
    CHECK(kw::duration<exact>({kw::board{side}, upright}, kw::every_square, limits).at(start, 5).value() ==
          on_a_line);
    const kw::walk shut_in{kw::board{30'000}.add_pit({0, 1}).add_pit({1, 0}), kw::wazir()};
    CHECK(kw::duration<exact>(shut_in, {0, 0}, limits).value() == 1);
    const kw::walk endless{kw::board{2 * side}, kw::wazir(), kw::edge::legal};
    CHECK_FALSE(kw::duration<exact>(endless, {0, 0}, limits).is_finite());
}

TEST_CASE("printing counts towards the limits only if the caller says so") {
    const auto ask = [](unsigned times_printed) {
        return kw::survival<boost::multiprecision::mpq_rational>(
            kw::knight_walk<8>(), 10'000, {0, 0},
            {.max_operations = 20'000'000, .times_printed = times_printed});
    };
    CHECK(ask(0) == ask(1));
    EXPECT_ERROR(kw::limit_error, ask(1000), "operations");
}

TEST_CASE("a refusal says how far the search of endless states has come") {
    EXPECT_ERROR(kw::limit_error,
                 (kw::duration<kw::decimal>(striding{std::int64_t{1} << 60}, 1, {.max_memory = 1 << 20})),
                 "endless", "at least");
}

} // namespace internals
