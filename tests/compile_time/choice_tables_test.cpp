// Tables of decisions: against published answers, against the run time, and with a corrupted action.
#include "support/catch.hpp"
#include "support/choice_models.hpp"

#include <knightwalk/core.hpp>

namespace choice_models::tables {
namespace {

namespace kw = knightwalk;

constexpr auto bold = kw::maximizing(gambler{});
constexpr auto& plan = kw::reach_ever_table<bold, float>;
static_assert(plan.at(1).value == 0.064F && plan.at(4).action == 4 && !plan.at(0).action &&
              !plan.at(8).action);
static_assert(kw::duration<kw::fraction<64>>(kw::following(gambler{}, plan), 1) == kw::fraction{39, 25});
static_assert(kw::layer_view<kw::decision<float, int>, int>(plan).at(2) == plan.at(2));

constexpr auto& in_time = kw::reach_table<bold, 4>;
static_assert(in_time.at(3, 1).value == kw::fraction{8, 125} && in_time.at(2, 1).value == 0 &&
              !in_time.at(0, 1).action);

// The sources of these figures are in choices_test.cpp.
constexpr auto& costs = kw::total_table<kw::minimizing(costly_loops)>;
static_assert(costs.at(0).value == kw::fraction{209, 6} && costs.at(5).value == kw::infinity);
constexpr auto& world = kw::total_table<kw::maximizing(four_by_three{}), double>;
static_assert(world.at({2, 0}).value == 4119.0 / 5840 && world.at({2, 0}).action == way::up);
static_assert(kw::total_table<kw::maximizing(kw::discounted(forest, {9, 10})), double>.at(0).value == 26.244);

// Each of the 16 cells has a float and two bytes, for its action and its column. The four actions are listed
// once.
constexpr auto& ice = kw::reach_ever_table<kw::maximizing(lake<4>{}), float>;
static_assert(ice.at({0, 0}).value == 14.0F / 17 && sizeof ice <= 16 * (sizeof(float) + 2) + 4);

namespace detail = kw::detail;

template <auto Make, detail::verb Asked = detail::verb::reach_ever>
using phases_of = detail::decision_phases<float, detail::table_source<Make, Asked>, detail::no_labels{}>;

using of_plan = phases_of<bold>;

/// The entries of a table, but the state with that number has that code.
template <unsigned Number, unsigned Code, class Phases = of_plan>
struct corrupted : Phases::entries {
    static constexpr std::size_t code(unsigned index) {
        return index == Number ? Code : Phases::entries::code(index);
    }
};

/// The bounds of `plan`, but the lost state is worth a little.
struct corrupted_bounds : of_plan::bounding {
    [[nodiscard]] constexpr detail::u128 value(std::size_t side, unsigned index) const {
        return index == detail::lost ? 1 : found.bounds[side][index];
    }
};

/// What the check for a table says of these entries and bounds.
template <class Entries, class Phases = of_plan, class Bounds = typename Phases::bounding>
constexpr auto fault_of =
    detail::result_of<detail::decision_check<typename Phases::listing, Bounds, Entries>>.fault;

constexpr unsigned staking(unsigned stake) {
    return 2 * (stake + 1);
}

// The lost state has the number 1, and the purses 1 and 2 have the numbers 2 and 3.
using enum kw::detail::decision_fault;
static_assert(fault_of<corrupted<3, staking(2)>> == none);
static_assert(fault_of<corrupted<3, staking(1)>> == worse_action);
static_assert(fault_of<corrupted<3, staking(0)>> == never_arrives);
static_assert(fault_of<corrupted<2, staking(2)>> == not_offered);
static_assert(fault_of<corrupted<2, 0>> == not_offered);
static_assert(fault_of<corrupted<1, staking(0)>> == wrong_end);
static_assert(fault_of<corrupted<3, staking(2) + 1>> == wrong_infinity);
static_assert(fault_of<of_plan::entries, of_plan, corrupted_bounds> == wrong_end);

// The longest game is endless, but not if all of the purse 4, which has the number 5, is staked.
using of_longest_game = phases_of<bold, detail::verb::duration>;
static_assert(fault_of<corrupted<5, staking(0) + 1, of_longest_game>, of_longest_game> == none);
static_assert(fault_of<corrupted<5, staking(4) + 1, of_longest_game>, of_longest_game> == wrong_infinity);

// The actions of the least chance give their values, but they are not the best for the greatest.
using of_least = phases_of<kw::minimizing(lecture)>;
static_assert(fault_of<of_least::entries, phases_of<kw::maximizing(lecture)>, of_least::bounding> ==
              better_choice);

/// Chances of 1/2, which is a tie for `fixed`, and weights that are longer than a word.
struct coins {
    using state = int;
    using action = std::pair<int, bool>;
    bool are_long = false;

    static constexpr void choices(state /*from*/, auto&& offer) { offer({1, false}), offer({2, true}); }
    constexpr void moves(state from, action taken, auto&& to) const {
        to(from + taken.first, 3), to(taken.second ? -1 : 0, 3);
        if (are_long)
            to(-1, {1, 9'000'000'000'000'000'001});
    }
    static constexpr bool is_goal(state at) { return at >= 3; }
    static constexpr bool is_lost(state at) { return at < 0; }
    static constexpr std::array<state, 1> starts() { return {0}; }
};

/// So many actions that their codes take two bytes. The highest bid is the likeliest to win.
struct auction {
    using state = bool;
    using action = int;

    static constexpr void choices(state /*has_won*/, auto&& offer) {
        for (int bid = 1; bid != 150; ++bid)
            offer(bid);
    }
    static constexpr void moves(state /*has_won*/, action bid, auto&& to) { to(true, bid), to(false, 149); }
    static constexpr bool is_goal(state has_won) { return has_won; }
    static constexpr std::array<state, 1> starts() { return {false}; }
};

constexpr auto& bids = kw::reach_table<kw::maximizing(auction{}), 2, float>;
static_assert(bids.at(1, false) == kw::decision<float, int>{0.5F, 149} &&
              bids.at(2, false) == kw::decision<float, int>{0.75F, 149});

void check_layer(const auto& layer, const auto& expected) {
    REQUIRE(layer.size() == expected.size());
    auto next = expected.begin();
    for (const auto& [state, entry] : layer) {
        CHECK((state == next->first && entry.value == next->second.value &&
               entry.action == next->second.action));
        ++next;
    }
}

void check_layers(const auto& table, const auto& expected) {
    REQUIRE(table.size() == expected.size());
    for (std::size_t moves = 0; moves != expected.size(); ++moves)
        check_layer(table.layer(static_cast<std::int64_t>(moves)), expected[moves]);
}

TEST_CASE("tables of decisions have the values and the actions of the run time") {
    using exact = kw::fraction<512>;
    using byte = kw::fixed<8>;
    constexpr auto all = kw::every_state;
    constexpr auto skater = kw::maximizing(lake<4>{});
    constexpr auto tosser = kw::minimizing(coins{});
    constexpr auto long_tosser = kw::maximizing(coins{true});
    constexpr auto worth = [](int purse) { return kw::fraction{3 - purse, 7}; };
    constexpr auto fee = [](int at) { return at - 2; };

    check_layer(ice, kw::reach<float>(skater, all));
    check_layer(costs, kw::total<exact>(kw::minimizing(costly_loops), all));
    check_layer(world, kw::total<double>(kw::maximizing(four_by_three{}), all));
    check_layer(kw::reach_ever_table<kw::maximizing(pig{5}), double>, kw::reach(kw::maximizing(pig{5}), all));
    check_layer(kw::duration_table<bold, double>, kw::duration(bold, all));
    check_layer(kw::total_table<tosser, double, fee>, kw::total(tosser, all, fee));
    check_layer(kw::reach_ever_table<long_tosser, double>, kw::reach(long_tosser, all));
    check_layer(kw::total_table<long_tosser, double, fee>, kw::total(long_tosser, all, fee));
    // These exact layers take more than one evaluation.
    check_layers(kw::reach_table<skater, 10>, kw::reach<exact>(skater, kw::series{0, 10}, all));
    check_layers(kw::mean_table<bold, 1, worth>, kw::mean<exact>(bold, kw::series{0, 1}, all, worth));
    check_layers(in_time, kw::reach<exact>(bold, kw::series{0, 4}, all));
    check_layers(kw::table_view(kw::survival_table<skater, 10, float>),
                 kw::survival<float>(skater, kw::series{0, 10}, all));
    check_layers(kw::reach_table<tosser, 3, byte>, kw::reach<byte>(tosser, kw::series{0, 3}, all));
    check_layers(kw::mean_table<bold, 3, worth, double>, kw::mean(bold, kw::series{0, 3}, all, worth));
}

/// Each step up has a chance near 2^-30, and a little more with care. So the gaps between the two actions run
/// from far above the margin of a tie to far below it.
struct cliff {
    using state = int;
    using action = bool;
    static constexpr int top = 7;

    static constexpr void choices(state /*height*/, auto&& offer) { offer(false), offer(true); }
    static constexpr void moves(state height, action with_care, auto&& to) {
        to(height + 1, with_care ? 2 : 1), to(height - 1, 1 << 30);
    }
    static constexpr bool is_goal(state height) { return height == top; }
    static constexpr bool is_lost(state height) { return height < 0; }
    static constexpr std::array<state, 1> starts() { return {0}; }
};

/// A bit for each height at which the decisions take care.
constexpr unsigned careful_heights(const auto& decisions) {
    unsigned heights = 0;
    for (int height = 0; height != cliff::top; ++height)
        heights |= *decisions.at(height).action ? 1U << height : 0U;
    return heights;
}

template <class T>
unsigned careful_heights_everywhere() {
    constexpr auto climber = kw::maximizing(cliff{});
    constexpr unsigned as_a_constant = careful_heights(kw::reach<T>(climber, kw::every_state));
    static_assert(careful_heights(kw::reach_ever_table<climber, T>) == as_a_constant);
    const auto& at_run_time = climber;
    CHECK(careful_heights(kw::reach<T>(at_run_time, kw::every_state)) == as_a_constant);
    check_layers(kw::reach_table<climber, cliff::top, T>,
                 kw::reach<T>(climber, kw::series{0, cliff::top}, kw::every_state));
    return as_a_constant;
}

TEST_CASE("near ties fall alike at run time, in a constant and in a table") {
    // Bytes cannot show what care gains, so low down it ties with the first action.
    const unsigned for_bytes = careful_heights_everywhere<kw::fixed<8>>();
    CHECK((for_bytes % 2 == 0 && for_bytes >> (cliff::top - 1) == 1));
    CHECK(careful_heights_everywhere<float>() == (1U << cliff::top) - 1);
}

TEST_CASE("a table's bounds are those of the run time, to the last bit") {
    using phases = phases_of<kw::maximizing(lake<4>{})>;
    const auto& process = detail::process_of<phases::listing>;
    const auto parts = detail::ordered_components::of(process);
    detail::bounded_optimum<detail::u128> found;
    for (found.start(process, phases::bounding::precision, false); found.finished != parts.count;)
        found.step(process, parts);
    for (unsigned state = 0; state != process.size; ++state)
        for (const std::size_t side : {detail::low_bound, detail::high_bound})
            CHECK((found.bounds[side][state] == detail::result_of<phases::bounding>.value(side, state)));
}

} // namespace
} // namespace choice_models::tables
