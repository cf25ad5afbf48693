// The limits that a refusal names let the request through, and it then keeps to them.
#include "internals/heap.hpp"
#include "internals/random_requests.hpp"
#include "library/refusals.hpp"

#include <cstdlib>
#include <string>

namespace internals {
namespace {

namespace kw = knightwalk;

constexpr std::size_t programs_own = 100'000;

/// Raises each limit that the refusal names to its figure.
kw::options raised(kw::options limits, const std::string& refusal) {
    for (std::size_t at = 0; (at = refusal.find("about ", at)) != std::string::npos; ++at) {
        char* after = nullptr;
        const double figure = std::strtod(&refusal[at + 6], &after);
        const std::string_view unit = after;
        const auto of = [&](double size) {
            return static_cast<std::uint64_t>(std::min(figure * size, 1e19));
        };
        if (unit.starts_with(" operations"))
            limits.max_operations = of(1);
        else if (figure != 0)
            limits.max_memory = of(unit.starts_with(" GiB") ? 0x1p30 : unit.starts_with(" MiB") ? 0x1p20 : 1);
    }
    return limits;
}

/// Returns false if the limits that it asks for are over `most_operations`, and so were not tried.
bool expect_true_limits(testing::function_ref<void(const kw::options&)> ask, const kw::options& low,
                        std::uint64_t most_operations) {
    const std::string refusal = testing::message_of<kw::limit_error>([&] { ask(low); });
    const kw::options enough = raised(low, refusal);
    if (enough.max_operations > most_operations)
        return false;
    INFO(refusal);
    CHECK(heap::peak_bytes_of([&] { CHECK_NOTHROW(ask(enough)); }) <= enough.max_memory + programs_own);
    return true;
}

/// A refusal's figure has some room to spare, which could hide memory that is not counted. This leaves none.
void expect_refusal_below_its_peak(testing::function_ref<void(const kw::options&)> ask) {
    const std::size_t peak = heap::peak_bytes_of([&] { ask({}); });
    REQUIRE(peak > 2 * programs_own);
    CHECK_THROWS_AS(ask({.max_memory = peak - programs_own}), kw::limit_error);
}

} // namespace

TEST_CASE("a chain's moves are counted with their spare room, weights and groups") {
    // Buffers double, so some of these sides leave one nearly half empty.
    for (const int side : {24, 26, 28, 30, 33, 36, 41}) {
        const kw::board plain = kw::board{side}.add_wall({1, 3});
        for (const kw::board& ground : {plain, kw::board{plain}.add_goal({5, 7})}) {
            const kw::walk rook{ground, kw::rook()};
            INFO("side " << side);
            expect_refusal_below_its_peak([&](const kw::options& limits) {
                return kw::survival<kw::decimal>(rook, 4, kw::square{0, 0}, limits);
            });
            expect_refusal_below_its_peak([&](const kw::options& limits) {
                return kw::position<kw::decimal>(rook, 4, {0, 0}, limits);
            });
        }
    }
}

TEST_CASE("random requests keep to the limits that their refusals name") {
    int tried = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        const random_request request(seed, 28);
        INFO(request.name());
        const auto ask = [&](const kw::options& limits) { request.ask(limits); };
        tried += expect_true_limits(ask, {.max_memory = 20'000, .max_operations = 1000}, 20'000'000) ? 1 : 0;
    }
    CHECK(tried > 60);
}

TEST_CASE("an early estimate is enough") {
    using boost::multiprecision::mpq_rational;
    const auto expect_enough = [](const auto& ask) {
        const kw::options low{.max_memory = 20'000, .max_operations = 1000};
        EXPECT_ERROR(kw::limit_error, ask(low), "early estimate");
        // Progress is a share of the engine's plan, so it leaves 0 only once that has been let in.
        const auto begin = [&](kw::options limits) {
            limits.progress = [&](double share) {
                return share == 0 || limits.max_operations == low.max_operations;
            };
            static_cast<void>(testing::message_of<kw::cancelled>([&] { ask(limits); }));
        };
        CHECK(expect_true_limits(begin, low, ~std::uint64_t{0}));
    };
    const kw::walk room{kw::board{70}.add_wall({1, 3}), kw::king()};
    expect_enough(
        [&](const kw::options& limits) { return kw::duration<mpq_rational>(room, {0, 0}, limits); });
    expect_enough([&](const kw::options& limits) {
        return kw::total<kw::decimal>(room, 100'000, kw::square{0, 0}, reward{}, limits);
    });
    // Riders and long leaps fill in more than a king.
    for (const kw::walk& dense : {kw::walk{kw::board{90}.add_goal({1, 3}), kw::rook()},
                                  kw::walk{kw::board{380}, kw::leaper(2, 13)}}) {
        expect_enough([&](kw::options limits) {
            limits.modulus = 1'000'000'007;
            return kw::duration<kw::residue>(dense, {30, 20}, limits);
        });
    }
    // The totals of a rider's moves differ widely, which makes the denominator long.
    const kw::walk riding{kw::board{140}.add_wall({1, 3}), kw::queen(), kw::edge::legal};
    expect_enough([&](const kw::options& limits) {
        return kw::mean<mpq_rational>(riding, 45, kw::square{0, 0}, reward{}, limits);
    });
    const kw::walk hall{kw::board{800}.add_wall({1, 3}), kw::wazir()};
    expect_enough([&](const kw::options& limits) {
        return kw::survival<kw::decimal>(hall, 5000, kw::every_square, limits);
    });
    // These have too many answers for the refusal to wait until the engine has been chosen. The late
    // doubles are all 0, and need no moves.
    const kw::walk small{kw::board{5}.add_wall({1, 3}), kw::king()};
    for (const std::int64_t first : {std::int64_t{0}, std::int64_t{1'000'000'000'000}}) {
        const kw::series moves{first, first + 1'000'000};
        expect_enough([&](const kw::options& limits) {
            return kw::survival<kw::decimal>(small, moves, kw::square{0, 0}, limits);
        });
        expect_enough([&](const kw::options& limits) {
            return kw::exit_chance<kw::decimal>(striding{64, 7, 2}, moves, 1, limits);
        });
        expect_enough([&](const kw::options& limits) {
            return kw::survival<double>(small, moves, kw::every_square, limits);
        });
    }
}

TEST_CASE("an exact jump is counted by the length of its weights") {
    // The recurrence has the same order, but its coefficients and the answer are each five times as long.
    const auto operations_for = [](std::int64_t heavy) {
        const kw::walk drifting{kw::board{16}.add_wall({1, 3}),
                                kw::piece{{0, 1, heavy}, {1, 0}, {-1, 0}, {0, -1}, {1, 1}}};
        const kw::options low{.engine = kw::engine::jump, .max_operations = 1000};
        const auto ask = [&] {
            return kw::survival<boost::multiprecision::mpq_rational>(drifting, 100'000, {8, 8}, low);
        };
        return raised(low, testing::message_of<kw::limit_error>(ask)).max_operations;
    };
    CHECK(operations_for(32'764) > 12 * operations_for(4));
}

TEST_CASE("a memo's figures are enough") {
    for (const kw::piece& piece : {kw::knight(), kw::king()}) {
        const auto ask = [&](const kw::options& limits) {
            return kw::survival_memo<kw::decimal>({kw::board{12}, piece}, limits).at(300, {0, 0});
        };
        const kw::options low{.max_memory = 200'000, .max_operations = 1000};
        EXPECT_ERROR(kw::limit_error, ask(low), "about", "memory", "operations");
        CHECK(expect_true_limits(ask, low, ~std::uint64_t{0}));
    }
    kw::survival_memo<kw::decimal> plane({kw::board::unbounded(), kw::knight()}, {.max_memory = 1 << 20});
    EXPECT_ERROR(kw::limit_error, plane.at(1000, {0, 0}), "at least");
    CHECK(static_cast<double>(plane.at(2, {0, 0})) == 1);
}

TEST_CASE("where the states may be endless, a refusal does not say that its figure is enough") {
    EXPECT_ERROR(kw::limit_error,
                 (kw::duration<kw::decimal>(striding{std::int64_t{1} << 60}, 1, {.max_memory = 1 << 20})),
                 "endless", "at least");
}

} // namespace internals
