// Published answers about processes that are not boards, as constant expressions.
#include "support/catch.hpp"
#include "support/checker_models.hpp"
#include "support/models.hpp"

namespace compile_time_models {

namespace kw = knightwalk;
using exact = kw::fraction<64>;

// Knuth and Yao, "The complexity of nonuniform random number generation", 1976.
constexpr bool every_face_has_a_sixth() {
    const auto shares = kw::stationary<exact>(models::coin_die{}, 0);
    for (const auto& [where, share] : shares)
        if (share != exact{where >= 7 ? 1 : 0, 6})
            return false;
    return shares.size() == 13;
}
static_assert(every_face_has_a_sixth());
static_assert(kw::duration<exact>(models::coin_die{}, 0) == exact{11, 3});

// Cross Validated, question 544811.
static_assert(kw::reach<exact>(models::hht_before_thh{}, 1) == exact{1, 4});
// The 2014 AMC 12B, problem 22.
static_assert(kw::reach<exact>(models::frog{}, 1) == exact{63, 146});
// Cross Validated, question 139384.
static_assert(kw::duration(models::cube{}, {false, false, false}) == 10.0);
// Mathematics Stack Exchange, question 115948.
static_assert(kw::duration<exact>(models::two_pieces{{kw::board(1, 5), kw::wazir(), kw::edge::legal}},
                                  {{0, 0}, {0, 4}}) == exact{9, 2});
// ISI MStat 2018, PSB 6.
static_assert(kw::duration_given_goal<exact>(models::six_before_an_odd_roll{},
                                             models::six_before_an_odd_roll::state::rolling) == exact{3, 2});
// Report 69 on R's package markovchain.
static_assert(kw::stationary<exact>(models::three_rows{}, 0).at(1) == exact{1, 5});
static_assert(kw::stationary<exact>(models::three_rows{}, 0, 2) == exact{2, 5});
static_assert(kw::stationary<exact>(models::three_rows{}, 1, [](std::size_t row) { return row != 0; }) ==
              exact{3, 5});
// Report 233 on the same package. The answer is the last weight over the total.
constexpr double last_exit = kw::reach(models::four_exits{}, 0);
static_assert(last_exit > 1.96659171525e-56 && last_exit < 1.96659171535e-56);
static_assert(kw::reach(models::four_exits{}, 1, 0) == last_exit);
// Report 1061 on the model checker Storm.
static_assert(kw::total(models::swap_or_end{}, 0, [](int) { return -10; }) == -100.0);
// Two moves are made with the chance 9/10, and the walk has ended within 7 with the chance 1 - 0.9^7 > 1/2.
static_assert(kw::total<exact>(models::swap_or_end{}, 2, 0, [](int) { return -10; }) == -19);
static_assert(kw::mean<exact>(models::swap_or_end{}, 1, 0, [](int at) { return exact{3 - 2 * at, 7}; }) ==
              exact{8, 70});
static_assert(kw::quantile(models::swap_or_end{}, 0, {1, 2}) == 7);

// OEIS A064036.
static_assert(kw::paths(models::octant{}, kw::series{0, 6}, {0, 0, 0}) ==
              std::vector<std::uint64_t>{1, 3, 12, 51, 234, 1110, 5460});
// OEIS A151416.
static_assert(kw::paths(models::quadrant{}, kw::series{0, 8}, {0, 0}, {.at = [](const models::point2& where) {
                            return where[0] == 0;
                        }}) == std::vector<std::uint64_t>{1, 1, 2, 5, 13, 37, 109, 334, 1049});
// SPOJ, problem MBEEWALK.
static_assert(kw::paths(models::hexagons{}, 2, {0, 0}, {.at = {0, 0}}) == 6);
static_assert(kw::paths(models::hexagons{}, 4, {0, 0}, {.at = models::point2{0, 0}}) == 90);

// The Possibly Wrong blog, "Analysis of Chutes and Ladders", 2015.
static_assert(kw::reach<exact>(models::chutes_and_ladders{}, 7, 0) == exact{73, 46656});
// The Quantitative Verification Benchmark Set. Herman's ring starts with the gaps 2, 2 and 1.
static_assert(kw::reach<exact>(models::haddad_monmege{20}, 20) == exact{7, 10});
static_assert(kw::duration<exact>(models::haddad_monmege{20}, 20) == 3 * (1 << 19) - 2);
static_assert(kw::duration<exact>(models::herman{5}, 0b00011) == exact{4 * 2 * 2 * 1, 5});

TEST_CASE("a model's constant has the bits of the answer at run time") {
    int start = 0;
    CHECK(kw::reach(models::four_exits{}, start++) == last_exit);
}

} // namespace compile_time_models
