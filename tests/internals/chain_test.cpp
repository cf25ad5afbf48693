// Exploring and answering know no squares, and no shortcut of a walk can make an answer wrong.
#include "awkward.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <array>

namespace internals {
namespace {

using detail::ending;
using detail::u32;

/// Ehrenfest's urns: each move flips one of so many bits, from none set. The states with as many bits set
/// share a number, so one stands for up to 12,870 others.
class urns {
public:
    using state = int;
    static constexpr int bits = 16;

    explicit urns(u64 flip_weight) : flip_weight_(flip_weight) {}

    [[nodiscard]] static bool has_one_start() { return true; }
    static void for_each_start(const auto& visit) { visit(0, ending::none); }

    void for_each_move(u32 number, const auto& visit) const {
        const auto set = static_cast<int>(number - detail::first_model_state);
        for (int bit = 0; bit < bits; ++bit)
            visit(bit < set ? set - 1 : set + 1, ending::none, flip_weight_);
    }

    static const detail::bigint* long_weights() { return nullptr; }

    static u32 number(int set) { return detail::first_model_state + static_cast<u32>(set); }

    static u32 multiplicity(u32 number) {
        u32 choices = 1;
        for (u32 chosen = 0; chosen < number - detail::first_model_state; ++chosen)
            choices = choices * (bits - chosen) / (chosen + 1);
        return choices;
    }

    [[nodiscard]] static detail::model_outline outline() { return {}; }
    static double expected_states(const detail::chain& /*partial*/, i64 /*horizon*/) { return 0; }

private:
    u64 flip_weight_;
};

template <detail::scope Scope>
detail::ratio ask_urns(detail::verb asked, u64 flip_weight, i64 moves, int set) {
    detail::job work({}, "");
    const detail::chain graph =
        detail::breadth_first_search(urns(flip_weight), {moves, asked == detail::verb::paths}, work)
            .run()
            .graph;
    const detail::state_query query{asked, {urns::number(0), true}, {}};
    const detail::problem posed{graph, query, {{moves, moves}, wanted_state(query)}, {}};
    return detail::cursor<detail::form::exact, Scope>(posed, work).at(moves, urns::number(set)).value;
}

bool equals(const detail::ratio& value, const oracle& numerator, const oracle& denominator) {
    return as_oracle(value.numerator) * denominator == numerator * as_oracle(value.denominator);
}

/// State n, from 1 to 12, has a move to each of n goals, and as much weight towards being lost.
struct fans {
    using state = int;

    static void moves(state from, auto&& to) {
        for (int goal = 1; goal <= from; ++goal)
            to(-goal);
        to(0, from);
    }
    static bool is_goal(state where) { return where < 0; }
    static bool is_lost(state where) { return where == 0; }
    static auto starts() { return std::array{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}; }
};

} // namespace

TEST_CASE("lumping compares chances, and not weights") {
    detail::job work({}, "");
    auto source = detail::chain_of(fans{}, {detail::verb::reach, {}, {}}, 1000, {}, work);
    CHECK(detail::lump::call(source.graph, source.asked, 1000, false, work).size() == 26);
    CHECK(source.graph.size() == detail::first_model_state + 2);
}

TEST_CASE("the bounds on a running sum allow for an error in each of its terms") {
    detail::job work({}, "");
    const kw::walk subject{kw::board::from_map("..#.."), kw::piece{{0, 1}, {0, -1, 4}}, kw::edge::stay};
    constexpr i64 moves = 2000;
    auto source = detail::chain_of(subject, detail::query_of(detail::verb::total), moves, {}, work);
    // The reward beyond the wall is so large that every digit of the other is dropped.
    detail::buffer<detail::bigint>& rewards = source.graph.labels.values;
    rewards.resize(source.graph.size());
    rewards[source.state_at({0, 1})] = 1;
    rewards[source.state_at({0, 4})] = detail::bigint(1) << 400;
    const detail::process steps = detail::process_for(source.graph, source.asked, work);
    const u32 sum = detail::state_in_process(source.graph, source.asked, source.state_at({0, 0}));
    detail::stepper rounded(steps, work, 20);
    rounded.advance_to(moves);
    const detail::interval bounds = rounded.bounds(sum);
    // After the first move it is on the second square with the chance 1/5.
    const oracle right = (moves - 1) * pow(oracle(5), moves - 1);
    const auto shift = static_cast<unsigned>(bounds.exponent.clamped(detail::max_i64));
    CHECK(as_oracle(bounds.low) << shift <= right);
    CHECK(as_oracle(bounds.high) << shift >= right);
}

TEST_CASE("a model that is no board is explored, folded far more than eightfold, and answered") {
    using detail::scope;
    using detail::verb;
    constexpr u64 heavy = 60'000'000'000'000'000;
    // One pattern of 8 bits is reached in 8 moves by the 8! orders of flipping them.
    CHECK(equals(ask_urns<scope::moves>(verb::position, 1, 8, 8), 40320, oracle(1) << 32));
    CHECK(equals(ask_urns<scope::moves>(verb::paths, heavy, 3, 0), pow(oracle(16 * heavy), 3), 1));
    // By symmetry every pattern has the same share, and so by Kac's lemma the return takes 2^16 moves.
    CHECK(equals(ask_urns<scope::whole_walk>(verb::stationary, heavy, detail::max_i64, 8), 1, 65536));
    CHECK(equals(ask_urns<scope::whole_walk>(verb::return_time, 1, detail::max_i64, 0), 65536, 1));
}

TEST_CASE("the weight into a folded state does not overflow in silence") {
    CHECK(detail::weight_arriving(detail::max_total_weight, 3'000'000, 2'000'000) ==
          1'500'000'000'000'000'000);
    CHECK_THROWS_AS(detail::weight_arriving(detail::max_total_weight, 1000, 1), kw::limit_error);
}

TEST_CASE("a walk that leaves its window gets the same chain") {
    const kw::walk subject{kw::board(21).add_goal({0, 0}).add_goal({20, 20}), kw::knight()};
    const kw::square start{3, 3};
    const auto explored_with_window_for = [&](i64 moves) {
        detail::job work({}, "");
        const detail::symmetries folding(subject, kw::every_square, start);
        return detail::breadth_first_search(detail::walk_model(subject, start, folding, moves), {12}, work)
            .run()
            .graph;
    };
    const detail::chain narrow = explored_with_window_for(1);
    const detail::chain wide = explored_with_window_for(12);
    CHECK(wide.size() > 100);
    CHECK(std::ranges::equal(narrow.moves.columns, wide.moves.columns));
    CHECK(std::ranges::equal(narrow.multiplicities, wide.multiplicities));
}

TEST_CASE("the shortcuts claim nothing for a rule that they do not know") {
    const kw::walk known{kw::board(8), kw::knight()};
    const kw::walk unknown{kw::board(8), kw::knight(), static_cast<kw::edge>(3)};
    CHECK(detail::symmetries(known, kw::every_square, {}).size() == 8);
    CHECK(detail::symmetries(unknown, kw::every_square, {}).size() == 1);
    CHECK(detail::is_surely_lost(known, 1'000'000, 100));
    CHECK_FALSE(detail::is_surely_lost(unknown, 1'000'000, 100));
}

TEST_CASE("reading nothing is an error") {
    const detail::maybe<int> none;
    CHECK(none.value_or(7) == 7);
    CHECK_THROWS_AS(*none, std::logic_error);
}

} // namespace internals
