// Mistakes that must not compile. As it stands this file is every case's twin, and must compile.
// check.py then compiles each paragraph alone, with SLIP choosing its second argument, and looks for the
// text after "Says:" in the first lines of the diagnostic. After "Says: only" there must be no other error.
// After "Says: somewhere" it may be among the notes on each overload.
#include <knightwalk/core.hpp>

#ifndef SLIP
#define SLIP(right, wrong) right
#endif

namespace kw = knightwalk;
using namespace kw::literals;

// Says: board_side_must_be_at_least_1
static_assert(kw::knight_probability(SLIP(3, 0), 2, 0, 0) == 0.0625);

// Says: moves_must_not_be_negative
static_assert(kw::knight_probability(3, SLIP(2, -2), 0, 0) == 0.0625);

// Says: square_must_be_on_the_board
static_assert(kw::knight_fraction<3, 2, SLIP(2, 3), 0> == kw::fraction{1, 16});

// Says: too_large_for_the_compiler_ask_at_run_time
static_assert(kw::knight_probability(SLIP(10, 100), SLIP(10, 1000), 0, 0) > 0);

// Says: moves_must_be_within_the_table
static_assert(kw::knight_table<3, 2>.at(SLIP(2, 3), 0, 0) == kw::fraction{1, 16});

// Says: once board_side_must_be_at_least_1
static_assert(kw::knight_table<SLIP(1, 0), 2>.size() == 3);

// Says: only use_write_c_header_in_knightwalk_export_hpp<states_found<1000000>
static_assert(kw::knight_table<SLIP(4, 1000), SLIP(4, 1000), float>.rows() > 0);

// Says: fraction_must_not_divide_by_zero
static_assert(SLIP("1/2"_fraction, "1/0"_fraction) > kw::fraction{1, 3});

// Says: fraction_must_fit_its_width
static_assert(kw::fraction<8>(kw::fraction{1, 3} / SLIP(85, 86)) > 0);

// Says: digits<9876543210>
static_assert(kw::expect_equal<kw::fraction{2, 9876543210} / 2, kw::fraction{1, SLIP(9876543210, 2)}>);

// Says: only map_must_not_be_ragged_as<in_row<1>, with_length<1>, in_row<0>, with_length<2>
constexpr auto room = [] { return kw::walk{kw::board::from_map(SLIP("..\n..", "..\n.")), kw::king()}; };
static_assert(kw::survival_table<room, 1>.at(1, 0, 0) == kw::fraction{3, 8});

// Says: only map_has_the_unknown_character<'x', in_row<1>, in_column<2>
constexpr kw::walk maze() {
    return {kw::board::from_map(SLIP("...\n.*#", "...\n.*x")).add_link({0, 0}, {0, 1}), kw::king()};
}
constexpr auto& odds = kw::reach_table<maze, 2, float>;
constexpr kw::table_view<float> levels[] = {odds};
static_assert(odds.at(1, 0, 0) == 0.125F && levels[0].rows() == 2);

// Says: only map_has_the_unknown_character<195, in_row<0>, in_column<1>
constexpr auto yard = [] { return kw::walk{kw::board::from_map(SLIP(".o", ".\xc3")), kw::king()}; };
static_assert(kw::exit_table<yard, 1>.size() == 2);

// Says: only map_has_a_second_start<'S', in_row<0>, in_column<2>
constexpr auto lane = [] { return kw::walk{kw::board::from_map(SLIP("S..", "S.S")), kw::king()}; };
static_assert(kw::duration_table<lane>.size() == 3);

// Says: map_has_an_unknown_character
static_assert(kw::board::from_map(SLIP(".#", ".x")).add_goal({0, 0}).rows() == 1);

// Says: only use_write_c_header_in_knightwalk_export_hpp<states_found<10>
static_assert(kw::knight_table<8, SLIP(2, 1'000'000)>.size() > 0);

// Says: start_must_not_be_a_wall
static_assert(kw::survival({kw::board::from_map(".#"), kw::king()}, 0, {0, SLIP(0, 1)}) == 1);

// Says: piece_must_have_a_leap
constexpr kw::leap stand[]{{0, 0}};
static_assert(kw::survival({kw::board{1}, kw::piece{std::span{stand}.first(SLIP(1, 0))}}, 1, {0, 0}) == 1);

// Says: weight_must_be_positive
static_assert(kw::survival({kw::board{1}, kw::piece{{0, 0}, {0, 1, SLIP(1, 0)}}}, 1, {0, 0}) == 0.5);

// Says: link_must_not_end_in_a_wall
static_assert(kw::board::from_map("..#").add_link({0, 0}, {0, SLIP(1, 2)}).rows() == 1);

// Says: rider_needs_a_bounded_board
static_assert(kw::survival({kw::board::unbounded(), SLIP(kw::wazir(), kw::rook())}, 1, {0, 0}) == 1);

// Says: paths_need_whole_weights
static_assert(kw::paths({kw::board{1}, kw::piece{{0, 0, {3, SLIP(1, 2)}}}}, 2, {0, 0}) == 9);

// Says: once value_must_fit_its_number_type_but_outgrows<signed char, after_moves<3>
static_assert(kw::paths_table<kw::knight_walk<8>, SLIP(2, 400), std::int8_t>.at(2, 0, 0) == 12);

// Says: once leaving_paths_end_on_no_state
constexpr auto on_top = [](kw::square where) { return where.row == 0; };
constexpr kw::path_filter ending{.leaving = SLIP(false, true)};
static_assert(kw::paths_table<kw::knight_walk<3>, 1, int, ending, on_top>.size() == 2);

// Says: too_large_for_the_compiler_ask_at_run_time
static_assert(kw::duration({kw::board{SLIP(3, 200)}, kw::knight()}, {0, 0}).is_finite());

// Says: only value_must_fit_its_number_type_but_outgrows<float>
constexpr auto uphill = [] {
    return kw::walk{kw::board::from_map(".....*"), kw::piece{{0, 1}, {0, -1, SLIP(2, 1'000'000'000)}},
                    kw::edge::stay};
};
static_assert(kw::duration_table<uphill, float>.size() > 0);

// Says: only total_must_have_a_limit_and_must_not_fall_without_bound
constexpr auto cage = [] { return kw::walk{kw::board{1, 2}, kw::piece{{0, -1}, {0, 1}}, kw::edge::stay}; };
constexpr auto by_side = [](kw::square where) { return where.column == 0 ? -2 : SLIP(3, 2); };
static_assert(kw::total_table<cage, float, by_side>.size() == 2);

// Says: once total_needs_a_reward_on_some_move_or_a_reward_function
struct errand {
    using state = bool;
    static constexpr void moves(state /*from*/, auto&& to) { SLIP(to(true, 1, 4), to(true, 1)); }
    static constexpr bool is_goal(state is_done) { return is_done; }
    static constexpr auto starts() { return std::array{false}; }
};
static_assert(kw::total_table<errand{}>.at(false) == 4);

// Says: its values do not satisfy their equations
constexpr auto pair = [] { return kw::walk{kw::board::from_map("..*"), kw::wazir()}; };
using equations = kw::detail::duration_system<
    kw::detail::search_for<kw::detail::table_source<pair, kw::detail::verb::duration>>>;
struct corrupted : kw::detail::by_lifting::solution<equations> {
    static constexpr auto values() {
        auto changed = solution::values();
        changed.numerators.items[kw::detail::first_model_state] += SLIP(0, 1);
        return changed;
    }
};
static_assert(kw::detail::all_finish<corrupted, kw::detail::equation_check<equations, corrupted>>());

// Says: corrupt table: an independent route gives another checksum
using lone_knight = kw::detail::exact_counts<
    kw::detail::search_for<kw::detail::table_source<kw::knight_walk<1>, kw::detail::verb::exit, 1>>, 1>;
static_assert(kw::detail::all_finish<kw::detail::matrix_making<lone_knight::matrix::chain, true>>());
// Each layer has the denominator, and the counts for a knight that has left and for one on the square.
template <>
constexpr kw::detail::block<std::uint64_t, 6> kw::detail::joined_items<std::uint64_t, lone_knight::stepper>{
    {1, 1, 0, 8, 0, SLIP(8, 7)}};
static_assert(kw::exit_table<kw::knight_walk<1>, 1>.size() == 2);

// Says: corrupt table: an entry is not the nearest to its value
constexpr auto hop = [] { return kw::walk{kw::board::from_map(".*"), kw::wazir()}; };
using hop_chain = kw::detail::search_for<kw::detail::table_source<hop, kw::detail::verb::reach_ever>>;
using hop_rounding = kw::detail::bounds_rounding<
    kw::detail::answers_to<kw::detail::verb::reach_ever, hop_chain, kw::detail::by_bounds>, float, 4>;
template <>
constexpr hop_rounding kw::detail::result_of<hop_rounding> = [] {
    hop_rounding changed;
    changed.resume(usual_share);
    changed.words[first_model_state] += SLIP(0, 1);
    return changed;
}();
static_assert(kw::reach_ever_table<hop, float>.size() == 2);

// Says: once weight_of_a_move_must_not_be_negative
struct faces {
    using state = int;
    static constexpr void moves(state seen, auto&& to) { to(1, SLIP(1, -1) + seen); }
    static constexpr bool is_goal(state seen) { return seen == 1; }
    static constexpr auto starts() { return std::array{0}; }
};
static_assert(kw::duration_table<faces{}>.at(0) == 1);

// Says: only table_is_too_large_for_the_compiler_use_write_c_header_in_knightwalk_export_hpp<states_found<31>
struct counter {
    using state = int;
    static constexpr void moves(state count, auto&& to) { to(count + 1), to(0); }
    static constexpr bool is_lost(state count) { return count == 30; }
    static constexpr auto starts() { return std::array{0}; }
};
static_assert(kw::survival_table<counter{}, SLIP(1, 1'000'000), float>.at(0, 0) == 1);

// Says: state_must_be_one_that_the_starts_reach
struct idle {
    using state = int;
    static constexpr void moves(state /*from*/, auto&& /*to*/) {}
    static constexpr auto starts() { return std::array{0}; }
};
static_assert(kw::paths_table<idle{}, 1>.at(0, SLIP(0, 1)) == 1);

// Says: once state_that_owns_memory_must_consist_of_integers_strings_vectors_and_plain_structs
struct purse {
    class coin {
        int worth_ = 1;

    public:
        auto operator<=>(const coin&) const = default;
    };
    using state = std::vector<SLIP(int, coin)>;
    static constexpr void moves(const state& /*from*/, auto&& to) { to(state{state::value_type()}); }
};
constexpr purse::state empty_purse() {
    return {};
}
static_assert(kw::position_table<purse{}, 1, empty_purse>.size() == 2);

// Says: once state_that_owns_memory_must_consist_of_integers_strings_vectors_and_plain_structs
struct hand {
    // It looks like a range, but that hides a member, so it does not come back from its bytes as it was.
    struct state {
        std::vector<int> cards;
        int stake = 0;
        [[nodiscard]] constexpr auto begin() const { return cards.begin(); }
        [[nodiscard]] constexpr auto end() const { return cards.end(); }
        auto operator<=>(const state&) const = default;
    };
    static constexpr void moves(const state& /*from*/, auto&& to) { to({{}, SLIP(0, 5)}); }
    static constexpr auto starts() { return std::array<state, 1>{}; }
};
static_assert(kw::paths_table<hand{}, 1>.size() == 2);

// Says: survival and exit_chance need a const member is_lost
struct fair_walk {
    using state = int;
    static constexpr void moves(state from, auto&& to) { to(from - 1), to(from + 1); }
    static constexpr bool SLIP(is_lost, is_dead)(state where) { return where <= 0; }
};
static_assert(kw::survival(fair_walk{}, 1, 1) == 0.5);

// Says: a question about the end of the walk needs a const member is_goal(state) or is_lost(state)
struct tosses {
    using state = int;
    static constexpr void moves(state heads, auto&& to) { to(heads), to(heads + 1); }
    static constexpr bool SLIP(is_goal, is_done)(state heads) { return heads == 1; }
    static constexpr auto starts() { return std::array{0}; }
};
static_assert(kw::duration_table<tosses{}>.at(0) == 2);

// Says: a state must not be a float
struct swapped {
    using state = int;
    static constexpr void moves(state from, auto&& to) { to(SLIP(1, 0.5), from + 1); }
};
static_assert(kw::position(swapped{}, 1, 0, 1) == 1);

// Says: once state_must_fit_the_state_type
struct hundreds {
    using state = std::uint8_t;
    static constexpr void moves(state from, auto&& to) { to(from + 100); }
};
static_assert(kw::position_table<hundreds{}, SLIP(2, 3), 0>.at(2, 200) == 1);

// Says: once chances_from_a_state_must_total_1
struct lone_six {
    using state = int;
    static constexpr void moves(state from, auto&& to) { to(6, {1, 6}), to(from, {SLIP(5, 0), 6}); }
};
static_assert(kw::position_table<lone_six{}, 1, 0>.at(1, 6) == kw::fraction{1, 6});

// Says: once comparison_of_states_must_tell_every_member_apart
struct with_memory {
    struct state {
        int where = 0, last = 0;
        constexpr bool operator==(const state& other) const {
            return where == other.where && SLIP(last == other.last, true);
        }
        auto operator<=>(const state&) const = default;
    };
    static constexpr void moves(state from, auto&& to) { to({(from.where + 1) % 3, from.where}); }
    static constexpr auto starts() { return std::array{state{0, 2}}; }
};
static_assert(kw::return_table<with_memory{}>.at({0, 2}) == 3);

// Says: must not be a Boost expression
struct lazy_power {
    using SLIP(other_type, tag_type) = void;
    using result_type = int;
};
template <>
struct kw::detail::exact_value<lazy_power> {
    static constexpr ratio of(lazy_power /*given*/) { return {8}; }
};
static_assert(kw::mean(kw::knight_walk<3>(), 0, {0, 0}, [](kw::square) { return lazy_power{}; }) == 8);

// Says: somewhere model_with_choices_must_first_be_given_to_maximizing_minimizing_or_following
struct fork_in_the_road {
    using state = int;
    using action = int;
    static constexpr void choices(state, auto&& offer) { offer(1), offer(2); }
    static constexpr void moves(state, action next, auto&& to) { to(next); }
    static constexpr bool is_goal(state at) { return at == 2; }
};
using road_taken = decltype(kw::reach(SLIP(kw::maximizing(fork_in_the_road{}), fork_in_the_road{}), 0));

// Says: somewhere this_question_has_no_best_strategy_so_ask_it_of_following_a_strategy
struct one_road {
    using state = int;
    using action = int;
    static constexpr void choices(state, auto&& offer) { offer(1); }
    static constexpr void moves(state, action next, auto&& to) { to(next); }
};
using whereabouts = decltype(kw::position(
    SLIP(kw::following(one_road{}, [](int) { return 1; }), kw::maximizing(one_road{})), 1, 0));

// Says: once greatest_total_needs_a_strategy_that_surely_ends
struct treadmill {
    using state = int;
    using action = int;
    static constexpr void choices(state, auto&& offer) { offer(SLIP(1, 0)); }
    static constexpr void moves(state, action next, auto&& to) { to(next, 1, 5); }
    static constexpr bool is_goal(state at) { return at == 1; }
    static constexpr auto starts() { return std::array{0}; }
};
static_assert(kw::total_table<kw::maximizing(treadmill{}), float>.at(0).action.has_value());

// Says: a best total over the whole walk needs is_goal
struct toll_road {
    using state = int;
    using action = int;
    static constexpr void choices(state at, auto&& offer) { at == 0 ? offer(1) : void(); }
    static constexpr void moves(state, action next, auto&& to) { to(next, 1, 9); }
    static constexpr bool SLIP(is_goal, is_there)(state at) { return at == 1; }
};
static_assert(kw::total(kw::minimizing(toll_road{}), 0).action.has_value());

// Says: somewhere turns_must_be_told_by_a_public_const_member_is_opponents_turn_that_takes_a_state
struct duel {
    using state = int;
    using action = int;
    static constexpr void choices(state, auto&& offer) { offer(1); }
    static constexpr void moves(state, action next, auto&& to) { to(next); }
    static constexpr bool SLIP(is_opponents_turn, is_opponent_turn)(state at) { return at == 1; }
};
static_assert(kw::choice_model<duel>);

// Says: a discount is a chance, so paths cannot count it
static_assert(kw::SLIP(survival, paths)(kw::discounted(kw::knight_walk<3>(), {1, 2}), 0, {0, 0}) == 1);
