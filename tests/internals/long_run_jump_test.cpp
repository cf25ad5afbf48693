// Bounds from the long run, at an accuracy so low that any slip in their proof shows.
#include "internals/processes.hpp"
#include "support/catch.hpp"

namespace internals {
namespace {

/// Compares the first bounds that the long run gives, which are the likeliest to be wrong, and those a move
/// later. Returns whether there were any within `most_moves`.
bool check_long_run(const detail::chain& graph, const detail::state_query& asked,
                    const detail::accuracy& needed, i64 most_moves, detail::job& work) {
    const detail::process subject = detail::process_for(graph, asked, work);
    const detail::state_set marked(subject.initial.data(), graph.size());
    i64 found = 0;
    for (i64 moves = 4; found == 1 || (found == 0 && moves < most_moves);
         moves += found == 0 ? moves / 2 : 1) {
        detail::trial_budget budget{work, 1e300};
        const detail::buffer<detail::interval> bounds = detail::long_run_jump<>::call(
            {detail::as_markov_chain(graph), marked, subject.forward, asked.counts_losses(),
             detail::all_states, moves, needed, asked.has_values() ? &subject.initial_values : nullptr,
             asked.asked == detail::verb::total},
            budget);
        if (bounds.empty() && found == 0)
            continue;
        ++found;
        const std::vector<oracle> expected = plainly_stepped(subject, moves);
        const oracle denominator = pow(as_oracle(subject.denominator), static_cast<unsigned>(moves));
        for (detail::u32 state = detail::first_model_state; state < bounds.size(); ++state) {
            CAPTURE(asked.asked, moves, state);
            REQUIRE(encloses(bounds[state], expected[state_in_process(graph, asked, state)], denominator));
        }
    }
    return found != 0;
}

} // namespace

TEST_CASE("bounds from the long run hold as soon as they are given") {
    using detail::verb;
    const kw::piece drifting{{0, 1, 3}, {0, -1}};
    const kw::piece whirling{{0, 1, 3}, {0, -1}, {1, 0}, {-1, 0}};
    const kw::square start{0, 1};
    const std::vector<kw::walk> walks{
        {kw::board(1, 5), drifting},
        {kw::board(1, 4), drifting, kw::edge::stay},
        {kw::board(3, 3), kw::wazir(), kw::edge::legal},
        {kw::board::from_map("o..\n.#*"), kw::wazir(), kw::edge::legal},
        {kw::board::from_map("..#.\n.o.."), kw::king(), kw::edge::stay},
        {kw::board(1, 5).set_wrap(kw::wrap::columns), kw::piece{{0, 1}, {0, -1}}},
        {kw::board(2, 3).set_wrap(kw::wrap::columns), whirling}};
    int given = 0;
    for (const kw::walk& walk : walks) {
        for (const detail::walk_query& asked :
             {detail::query_of(verb::survival), detail::query_of(verb::reach), detail::query_of(verb::exit),
              detail::query_of(verb::position, start),
              detail::query_of(verb::position, kw::every_square, start)}) {
            detail::job work({.fold = false}, "");
            const detail::walk_chain source = detail::chain_of(walk, asked, detail::max_i64, {}, work);
            CAPTURE(&walk - walks.data());
            given += check_long_run(source.graph, source.asked, {3, detail::nothing}, 3000, work) ? 1 : 0;
        }
    }
    // Only the last walk is not reversible, which leaves it just `reach`, where nothing counts.
    CHECK(given == 6 * 5 + 1);
}

TEST_CASE("the long run bounds means and totals, and chances with long weights") {
    using detail::verb;
    constexpr u64 seeds = 150;
    const std::vector<detail::model_query<tangle>> questions{
        {verb::mean, {}, {}},
        {verb::total, {}, {}},
        {verb::survival, {}, {}},
        {verb::position, detail::model_place<int>(0), {}}};
    for (const auto& asked : questions) {
        u64 given = 0, given_if_long = 0;
        for (u64 seed = 0; seed < seeds; ++seed) {
            CAPTURE(seed);
            std::mt19937_64 random(seed);
            const tangle model(random, seed % 3 == 0);
            detail::job work({}, "");
            auto source = detail::chain_of(model, asked, detail::max_i64, {}, work);
            set_some_values(source.graph, random);
            const detail::accuracy needed{3, seed % 2 == 0 ? detail::maybe<i64>(-8) : detail::nothing};
            if (check_long_run(source.graph, source.asked, needed, 400, work))
                ++(source.graph.long_rows.empty() ? given : given_if_long);
        }
        CAPTURE(asked.asked);
        CHECK(given > seeds / 4);
        CHECK(given_if_long > 0);
    }
}

} // namespace internals
