// A corrupted table of the whole walk is rejected, and for the right reason; and its arithmetic keeps its
// bounds.
#include "awkward.hpp"
#include "support/catch.hpp"

namespace internals::equations {
namespace {

using detail::by_bounds;
using detail::by_lifting;
using detail::packed_floats;
using detail::result_of;
using detail::table_fault;
using detail::u128;
using detail::u32;
using detail::verb;

/// It has a pit, a goal, and a room with drift that cannot be left.
constexpr kw::walk grounds() {
    return {kw::board::from_map("...#...\n"
                                "o.*#...")
                .add_link({0, 2}, {0, 5}),
            kw::piece{{0, 1, 3}, {0, -1}, {1, 0, 2}, {-1, 0}}, kw::edge::legal};
}

constexpr kw::walk ruin() {
    return {kw::board::from_map("o....*"), kw::piece{{0, 1, 2}, {0, -1}}};
}

using from_everywhere = detail::search_for<detail::table_source<grounds, verb::duration>>;
using from_a_corner =
    detail::search_for<detail::table_source<grounds, verb::visits, detail::max_i64, kw::square{0, 0}>>;
using reach = detail::reach_system<from_everywhere>;
using duration = detail::duration_system<detail::search_for<detail::table_source<ruin, verb::duration>>>;
using departures = detail::departure_system<from_a_corner>;
using equilibrium = detail::equilibrium_system<from_a_corner>;

template <class System>
constexpr table_fault first_fault(const auto& values) {
    for (u32 state = detail::lost; state != System::graph.size; ++state)
        if (const table_fault fault = detail::equations_of<System>::fault_at(values, state);
            fault != table_fault::none)
            return fault;
    return table_fault::none;
}

/// The verdict when each value x of a solution by bounds is replaced by change(state, x).
template <class System>
constexpr table_fault verdict(const auto& change) {
    using solution = by_bounds::solution<System>;
    static_assert(detail::all_finish<solution>());
    u128 x[System::graph.size]{};
    for (u32 state = detail::lost; state != System::graph.size; ++state)
        x[state] = change(state, solution::at(state));
    return first_fault<System>(detail::leading_bits<System::graph.size>{x});
}

template <class System>
constexpr bool catches_each_wrong_value() {
    static_assert(detail::all_finish<by_lifting::solution<System>>());
    bool catches = verdict<System>([](u32, u128 x) { return x; }) == table_fault::none;
    for (u32 chosen = detail::lost; chosen != System::graph.size; ++chosen) {
        // That is less than the last place of a double.
        const auto nudged = [&](u32 state, u128 x) {
            return state != chosen ? x : x == 0 ? packed_floats::from(1) : x + (u128{1} << 53);
        };
        auto exact = by_lifting::solution<System>::values();
        exact.numerators.items[chosen] += 1;
        catches = catches && verdict<System>(nudged) != table_fault::none &&
                  first_fault<System>(exact) != table_fault::none;
    }
    return catches;
}

static_assert(catches_each_wrong_value<reach>());
static_assert(catches_each_wrong_value<duration>());
static_assert(catches_each_wrong_value<departures>());
static_assert(catches_each_wrong_value<equilibrium>());

// These satisfy every equation but the goal's, and every one but the pit's.
constexpr auto doubled = [](u32, u128 x) { return packed_floats::add(x, x); };
static_assert(verdict<reach>(doubled) == table_fault::wrong_equation);
static_assert(verdict<reach>([](u32, u128) { return packed_floats::from(1); }) == table_fault::wrong_zero);
static_assert(verdict<equilibrium>([](u32, u128) { return u128{0}; }) == table_fault::wrong_zero);

/// The chain of a walk that always ends. Its system is made to deny that at the end of this file.
using misjudged = detail::search_for<detail::table_source<kw::knight_walk<1>, verb::duration>>;

/// Whether the word for numerator / denominator passes the check of the entries, and its neighbours do not.
template <class Entry>
constexpr bool tells_the_nearest(u64 numerator, u64 denominator, int halvings = 0) {
    const u128 value = packed_floats::divide(packed_floats::from(numerator), denominator) -
                       (u128{static_cast<u64>(halvings)} << packed_floats::digits);
    const u64 word = detail::word_for<Entry>({numerator, bigint(denominator) << halvings});
    const auto passes = detail::is_nearest<detail::entry_format_of<Entry>>;
    return passes(word, value) && !passes(word + 1, value) && !passes(word - 1, value);
}

static_assert(tells_the_nearest<double>(1, 3) && tells_the_nearest<double>(1000, 7));
static_assert(tells_the_nearest<float>(2, 7) && tells_the_nearest<float>(2, 7, 140));
static_assert(tells_the_nearest<kw::fixed<8>>(2, 7) && tells_the_nearest<kw::fixed<64>>(2, 7));

/// The phase, when it is made to stop after every step.
template <class Phase>
constexpr Phase in_single_steps() {
    Phase phase;
    while (phase.resume(1) <= 0) {
    }
    return phase;
}

template <class Phase>
constexpr bool goes_on_where_it_stopped(const auto& list_in) {
    const Phase stepped = in_single_steps<Phase>();
    for (std::size_t index = 0; index != reach::graph.size; ++index)
        if (list_in(stepped)[index] != list_in(result_of<Phase>)[index])
            return false;
    return true;
}

static_assert(goes_on_where_it_stopped<from_everywhere>([](auto& phase) {
    return phase.graph.moves.columns;
}));
static_assert(goes_on_where_it_stopped<detail::component_search<from_everywhere>>([](auto& phase) {
    return phase.order;
}));
static_assert(goes_on_where_it_stopped<detail::ordering_for<reach>>([](auto& phase) { return phase.order; }));
static_assert(goes_on_where_it_stopped<detail::factoring_for<reach, packed_floats>>([](auto& phase) {
    return phase.inverse_pivots.items;
}));
static_assert(goes_on_where_it_stopped<by_bounds::solution<reach>::solver>([](auto& phase) {
    return phase.x.items;
}));
static_assert(goes_on_where_it_stopped<by_lifting::solution<reach>::solver>([](auto& phase) {
    return phase.numerators.limbs;
}));

/// The first prime divides the total of its last state or, if the first two form a cycle, their second pivot.
struct unlucky {
    using state = int;
    bool has_cycle;

    constexpr void moves(state from, auto&& to) const {
        constexpr auto prime = static_cast<i64>(detail::first_table_prime);
        to(has_cycle ? 1 - from : 3, has_cycle ? (prime - 1) / 2 : prime - 1);
        to(2, 1);
    }
    static constexpr bool is_goal(state at) { return at >= 2; }
    static constexpr std::array<state, 1> starts() { return {0}; }
};

template <unlucky Model>
constexpr u64 prime_for = by_lifting::solution<
    detail::duration_system<detail::search_for<detail::table_source<Model, verb::duration>>>>::prime;

static_assert(detail::is_prime(detail::first_table_prime));
static_assert(kw::duration_table<unlucky{false}>.at(0) == 1);
static_assert(kw::duration_table<unlucky{true}>.at(0) == (detail::first_table_prime + 1) / 2);
static_assert(prime_for<unlucky{false}> < detail::first_table_prime &&
              prime_for<unlucky{true}> < detail::first_table_prime);

reference::rational value_of(u128 packed) {
    const u128 significand = packed & packed_floats::significand_mask;
    const oracle whole = (oracle(detail::high_half(significand)) << 64) + static_cast<u64>(significand);
    const int exponent = packed == 0 ? 0 : packed_floats::exponent_of(packed) - packed_floats::unit_exponent;
    return exponent < 0 ? reference::rational(whole, oracle(1) << -exponent)
                        : reference::rational(whole << exponent);
}

void require_within(u128 found, const reference::rational& right, int roundings = 1) {
    REQUIRE(value_of(found) <= right + right / (oracle(1) << packed_floats::accurate_bits));
    REQUIRE(value_of(found) >= right - right * roundings / (oracle(1) << packed_floats::accurate_bits));
    REQUIRE((found == 0 || (found >> (packed_floats::digits - 1) & 1) == 1));
}

} // namespace

TEST_CASE("each operation on packed floats is within its bound") {
    std::mt19937_64 random(23);
    const auto draw = [&]() -> u128 {
        const u128 significand =
            detail::joined(awkward_word(random), awkward_word(random)) & packed_floats::significand_mask;
        const u64 spread = u64{2} << random() % 9;
        const u64 exponent = packed_floats::exponent_of_one + random() % spread - spread / 2;
        return random() % 8 == 0 ? 0 : significand | u128{2 * exponent + 1} << (packed_floats::digits - 1);
    };
    for (int round = 0; round < 3000; ++round) {
        const u128 a = draw(), b = draw(), c = draw();
        const u64 word = awkward_word(random) | 1;
        require_within(packed_floats::add(a, b), value_of(a) + value_of(b));
        require_within(packed_floats::multiply(a, b), value_of(a) * value_of(b));
        require_within(packed_floats::divide(a, word), value_of(a) / word);
        if (a != 0)
            require_within(packed_floats::inverse(a), 1 / value_of(a));

        u128 x[]{a, b};
        const u128 values[]{c, draw()};
        const detail::frozen_rows<1, 2> rows{{0, 2}, {0, 1}, {word % 1000 + 1, word}};
        require_within(packed_floats::weighted_sum(word % 3, x, rows, 0),
                       word % 3 + value_of(a) * rows.weights[0] + value_of(b) * rows.weights[1], 3);
        require_within(packed_floats::dot(c, x, rows.columns, values, 0, 2),
                       value_of(c) + value_of(a) * value_of(c) + value_of(b) * value_of(values[1]), 3);
        packed_floats::add_multiple(x, b, rows.columns, values, 0, 1);
        require_within(x[0], value_of(a) + value_of(b) * value_of(c));
    }
}

} // namespace internals::equations

template <>
constexpr bool
knightwalk::detail::duration_system<internals::equations::misjudged>::is_infinite(u32 /*state*/) {
    return true;
}

namespace internals::equations {

static_assert(first_fault<detail::duration_system<misjudged>>(detail::leading_bits<3>{{}}) ==
              table_fault::wrong_infinity);

} // namespace internals::equations
