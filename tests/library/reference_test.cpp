// The reference is itself held against brute force, the hardware and the C library.
#include "library/answers.hpp"
#include "library/walks.hpp"
#include "support/history.hpp"
#include "support/knight_loop.hpp"
#include "support/recurrence.hpp"

#include <cstdlib>

namespace testing {

TEST_CASE("the reference's loop agrees with following every path", "[reference]") {
    for_random_walks(60, 3, [](trial& t) {
        for (const auto by : {reference::measure::chance, reference::measure::paths}) {
            const auto looped = reference::stepper{t.plan, by}.run(t.start, 3).back();
            const auto followed = reference::enumerate(t.plan, by, t.start, 3).back();
            REQUIRE((looped.standing == followed.standing && looped.just_lost == followed.just_lost));
        }
    });
    CHECK(reference::knight_loop{6}.advance_to(9).chance(1, 2) ==
          reference::chances(reference::knight_on(6), {1, 2}, 9).back().total());
}

TEST_CASE("the reference rounds as strtod does", "[reference]") {
    for (const char* text : {"0.1", "9007199254740993", "9007199254740995", "9007199254740993.0000001",
                             "1e23", "2.4703282292062327e-324", "2.4703282292062328e-324",
                             "2.2250738585072011e-308", "7e-46", "7.1e-46", "16777217", "3e-4951"}) {
        const exact value = reference::parse_decimal(text);
        expect(text, std::strtof(text, nullptr), value);
        expect(text, std::strtod(text, nullptr), value);
        expect(text, std::strtold(text, nullptr), value);
    }
    CHECK(reference::round_decimal(ratio(1, 8), 2).text() == "1.2e-1");
    CHECK(reference::round_decimal(ratio(3, 8), 2).text() == "3.8e-1");
    CHECK(reference::round_decimal(ratio(1999, 2), 3).text() == "1e3");
}

TEST_CASE("the reference finds Fibonacci's recurrence behind a false start", "[reference]") {
    const auto found = reference::shortest_recurrence({7, 1, 1, 2, 3, 5, 8, 13, 21, 34});
    CHECK((found.denominator == reference::polynomial{1, -1, -1}));
    CHECK((found.numerator == reference::polynomial{7, -6, -7}));
    CHECK(found.holds_from == 3);
    CHECK(reference::bounds_growth(found.denominator, ratio(16181, 10000)));
    CHECK_FALSE(reference::bounds_growth(found.denominator, ratio(16180, 10000)));
}

} // namespace testing
