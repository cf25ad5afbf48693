// The limits that a refusal names let the request through, and it then keeps to them.
#include "internals/heap.hpp"
#include "internals/random_requests.hpp"
#include "library/refusals.hpp"

#include <cstdlib>
#include <string>

namespace internals {
namespace {

namespace kw = knightwalk;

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
    constexpr std::size_t programs_own = 100'000;
    CHECK(heap::peak_bytes_of([&] { CHECK_NOTHROW(ask(enough)); }) <= enough.max_memory + programs_own);
    return true;
}

} // namespace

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
    const kw::walk hall{kw::board{800}.add_wall({1, 3}), kw::wazir()};
    expect_enough([&](const kw::options& limits) {
        return kw::survival<kw::decimal>(hall, 5000, kw::every_square, limits);
    });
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
