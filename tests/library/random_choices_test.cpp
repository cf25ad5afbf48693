// Best play in small random models and games, against trying every strategy.
#include "library/refusals.hpp"
#include "support/every_strategy.hpp"
#include "support/rounding.hpp"

#include <knightwalk/knightwalk.hpp>

namespace reference::choices::trials {
namespace {

namespace kw = knightwalk;

constexpr unsigned seeds = 400;
constexpr std::uint64_t prime = 1'000'000'007;

double nearest_double(const rational& value) {
    const auto size = reference::round_binary(abs(value), 53, -1074).convert_to<double>();
    return value < 0 ? -size : size;
}

/// The other two states are the goal and the lost one.
kw::random_start<std::size_t> mostly_from_2() {
    return {{2, 3}, {1, 1}, {0, 1}};
}

/// A quarter of the models maximize and a quarter minimize, and the others are games.
struct trial {
    explicit trial(unsigned seed)
        : model(random_process(seed, seed % 4 >= 2)), sign(seed % 2 == 0 ? 1 : -1),
          aimed(sign > 0 ? kw::maximizing(model) : kw::minimizing(model)), all(every_strategy(model)) {
        for (const strategy& each : all)
            outcomes.emplace_back(model, each);
    }

    [[nodiscard]] std::size_t size() const { return model.rows.size(); }

    /// scores[strategy][state] are the values.
    [[nodiscard]] rational best_of(const std::vector<values>& scores, std::size_t from) const {
        values signed_scores;
        for (const values& each : scores)
            signed_scores.push_back(each[from] * sign);
        return maximin(model, all, signed_scores) * sign;
    }

    /// Also checks that there is an action just where something is offered.
    [[nodiscard]] strategy strategy_in(const auto& decisions) const {
        strategy taken;
        for (std::size_t from = 0; from != size(); ++from) {
            REQUIRE(decisions.at(from).action.has_value() == !model.rows[from].empty());
            taken.push_back(decisions.at(from).action.value_or(0));
        }
        return taken;
    }

    /// Whether the walk from the state can come to a choice of the opponent's.
    [[nodiscard]] bool is_game_from(std::size_t from) const {
        return std::ranges::any_of(outcomes, [&](const outcome& each) {
            return !each.all_reached(from, [&](std::size_t next) { return !model.is_opponents[next]; });
        });
    }

    process model;
    int sign;
    decltype(kw::maximizing(process{})) aimed;
    std::vector<strategy> all;
    std::vector<outcome> outcomes;
};

TEST_CASE("the best chance of ever reaching a goal is that of the best strategy") {
    for (unsigned seed = 0; seed != seeds; ++seed) {
        CAPTURE(seed);
        const trial t(seed);
        std::vector<values> scores;
        for (const outcome& each : t.outcomes)
            scores.push_back(each.reach());
        const auto exact = kw::reach<rational>(t.aimed, kw::every_state);
        const auto rounded = kw::reach<double>(t.aimed, kw::every_state);
        const auto bytes = kw::reach<kw::fixed<8>>(t.aimed, kw::every_state);
        const strategy taken = t.strategy_in(exact);
        const values followed = outcome(t.model, t.strategy_in(rounded)).reach();
        REQUIRE((t.model.has_long_weights || t.strategy_in(rounded) == taken));
        for (std::size_t from = 0; from != t.size(); ++from) {
            const rational best = t.best_of(scores, from);
            REQUIRE(exact.at(from).value == best);
            REQUIRE(rounded.at(from).value == nearest_double(best));
            REQUIRE(nearest_double(followed[from]) == nearest_double(best));
            REQUIRE(bytes.at(from).value.raw == reference::nearest(best * 255));
            REQUIRE(kw::reach<rational>(t.aimed, from) == exact.at(from));
            // Each player's part of the strategy holds the value against every reply.
            for (std::size_t index = 0; index != t.all.size(); ++index) {
                bool keeps[2] = {true, true};
                for (std::size_t at = 0; at != t.size(); ++at)
                    keeps[t.model.is_opponents[at] ? 1 : 0] &= t.all[index][at] == taken[at];
                const rational lead = (scores[index][from] - best) * t.sign;
                REQUIRE(((!keeps[0] || lead >= 0) && (!keeps[1] || lead <= 0)));
            }
        }
        REQUIRE(kw::reach<rational>(t.aimed, mostly_from_2()).value == (3 * exact.at(2).value + 1) / 5);
        REQUIRE(kw::reach<kw::residue>(t.aimed, 2, {.modulus = prime}).value.value() ==
                reference::residue_of(exact.at(2).value, prime));
    }
}

/// What the best sum from a state is, if it is no number.
enum class oddity { none, infinite, endless_game, no_ending, falls };

oddity oddity_of(const trial& t, std::size_t from, bool counts_moves) {
    const auto can_end = [&](std::size_t at) {
        return std::ranges::any_of(t.outcomes, [&](const outcome& each) { return each.surely_ends(at); });
    };
    const bool must_end =
        std::ranges::all_of(t.outcomes, [&](const outcome& each) { return each.surely_ends(from); });
    if (t.is_game_from(from))
        return must_end ? oddity::none : oddity::endless_game;
    if (counts_moves)
        return (t.sign > 0 ? must_end : can_end(from)) ? oddity::none : oddity::infinite;
    if (!can_end(from))
        return t.sign > 0 ? oddity::no_ending : oddity::infinite;
    for (const outcome& each : t.outcomes)
        if (each.all_reached(from, can_end) && each.can_gain_for_ever(from, t.sign))
            return t.sign > 0 ? oddity::infinite : oddity::falls;
    return oddity::none;
}

template <class T>
auto best_sum(const trial& t, const auto& from, bool counts_moves) {
    return counts_moves ? kw::duration<T>(t.aimed, from) : kw::total<T>(t.aimed, from);
}

/// Asks about each state apart, so the actions must also fit together.
void check_sums(const trial& t, bool counts_moves) {
    std::vector<values> scores;
    for (const outcome& each : t.outcomes) {
        scores.push_back(each.total(counts_moves));
        for (std::size_t from = 0; from != t.size(); ++from)
            if (!each.surely_ends(from))
                scores.back()[from] = reference::power(10, 400) * -t.sign;
    }
    strategy exact_actions(t.size()), rounded_actions(t.size());
    std::vector<oddity> oddities;
    for (std::size_t from = 0; from != t.size(); ++from) {
        CAPTURE(from);
        const oddity odd = oddities.emplace_back(oddity_of(t, from, counts_moves));
        // Where no move can be made, none has a reward.
        if (!counts_moves && std::ranges::all_of(t.model.rows[from], &row::empty))
            continue;
        if (odd == oddity::endless_game) {
            EXPECT_ERROR(kw::input_error, best_sum<double>(t, from, counts_moves), "whatever both do");
        } else if (odd == oddity::no_ending || odd == oddity::falls) {
            EXPECT_ERROR(std::domain_error, best_sum<double>(t, from, counts_moves),
                         odd == oddity::falls ? "falls without bound" : "no strategy surely ends");
        } else {
            const auto exact = best_sum<rational>(t, from, counts_moves);
            const auto rounded = best_sum<double>(t, from, counts_moves);
            exact_actions[from] = exact.action.value_or(0),
            rounded_actions[from] = rounded.action.value_or(0);
            if (odd == oddity::infinite) {
                REQUIRE((exact.value == kw::infinity && rounded.value == kw::infinity));
            } else {
                REQUIRE(exact.value == t.best_of(scores, from));
                REQUIRE(rounded.value == nearest_double(t.best_of(scores, from)));
            }
            if (from == 2) {
                const auto drawn = best_sum<rational>(t, mostly_from_2(), counts_moves);
                REQUIRE((odd == oddity::infinite ? drawn.value == kw::infinity
                                                 : drawn.value == rational(exact.value.value() * 3 / 5)));
            }
        }
    }
    REQUIRE((t.model.has_long_weights || rounded_actions == exact_actions));
    const outcome exact(t.model, exact_actions), rounded(t.model, rounded_actions);
    for (std::size_t from = 0; from != t.size(); ++from) {
        CAPTURE(from);
        if (oddities[from] == oddity::none) {
            REQUIRE((exact.surely_ends(from) && rounded.surely_ends(from)));
            REQUIRE(exact.total(counts_moves)[from] == t.best_of(scores, from));
            REQUIRE(nearest_double(rounded.total(counts_moves)[from]) ==
                    nearest_double(t.best_of(scores, from)));
        } else if (oddities[from] == oddity::infinite && t.sign > 0 &&
                   exact.all_reached(from,
                                     [&](std::size_t at) { return oddities[at] != oddity::endless_game; })) {
            REQUIRE((counts_moves ? !exact.surely_ends(from) : exact.can_gain_for_ever(from, 1)));
        }
    }
}

TEST_CASE("the best duration and total are those of the best strategy that counts") {
    for (unsigned seed = 0; seed != seeds; ++seed) {
        CAPTURE(seed);
        const trial t(seed);
        check_sums(t, true);
        check_sums(t, false);
    }
}

/// ask(T{}, moves, start) is to agree with the plain recursion from `last`, with the first of the best
/// actions.
void check_by_moves(const trial& t, values last, bool is_paid, const auto& ask) {
    constexpr std::int64_t most = 4;
    const auto exact = ask(rational{}, kw::series{0, most}, kw::every_state);
    const auto rounded = ask(double{}, kw::series{0, most}, kw::every_state);
    for (std::size_t moves = 0; moves <= most; ++moves) {
        values next = last;
        for (std::size_t from = 0; from != t.size(); ++from) {
            std::optional<std::size_t> chosen;
            for (std::size_t taken = 0; moves != 0 && from >= 2 && taken != t.model.actions(from); ++taken) {
                rational sum;
                for (const move& each : t.model.chances(from, taken))
                    sum += each.weight * (last[each.next] + (is_paid ? each.reward : rational{}));
                if (taken == 0 || (sum - next[from]) * (t.model.is_opponents[from] ? -t.sign : t.sign) > 0)
                    next[from] = sum, chosen = taken;
            }
            CAPTURE(moves, from);
            REQUIRE(exact[moves].at(from).value == next[from]);
            REQUIRE(exact[moves].at(from).action == (t.model.rows[from].empty() ? std::nullopt : chosen));
            REQUIRE(rounded[moves].at(from).value == nearest_double(next[from]));
            REQUIRE(
                (t.model.has_long_weights || rounded[moves].at(from).action == exact[moves].at(from).action));
        }
        last = next;
        REQUIRE(ask(rational{}, moves, std::size_t{2}) == exact[moves].at(2));
        const auto drawn = ask(rational{}, moves, mostly_from_2());
        REQUIRE((drawn.value == (3 * last[2] + last[1] + last[0]) / 5 && !drawn.action));
    }
}

TEST_CASE("the best answers for a number of moves follow the recursion") {
    for (unsigned seed = 0; seed != seeds / 4; ++seed) {
        CAPTURE(seed);
        const trial t(seed);
        const auto worth = [](std::size_t at) {
            return reference::ratio(static_cast<int>(at * at % 5) - 2, 3);
        };
        values goal(t.size()), unlost(t.size(), 1), worths;
        for (std::size_t at = 0; at != t.size(); ++at)
            worths.push_back(worth(at));
        goal[0] = 1, unlost[1] = worths[1] = 0;
        check_by_moves(t, goal, false, [&]<class T>(T, auto moves, auto start) {
            return kw::reach<T>(t.aimed, moves, start);
        });
        check_by_moves(t, unlost, false, [&]<class T>(T, auto moves, auto start) {
            return kw::survival<T>(t.aimed, moves, start);
        });
        check_by_moves(t, worths, false, [&]<class T>(T, auto moves, auto start) {
            return kw::mean<T>(t.aimed, moves, start, worth);
        });
        check_by_moves(t, values(t.size()), true, [&]<class T>(T, auto moves, auto start) {
            return kw::total<T>(t.aimed, moves, start);
        });
    }
}

TEST_CASE("a discount is a chance of being lost after each move") {
    for (unsigned seed = 0; seed != seeds / 4; ++seed) {
        CAPTURE(seed);
        const trial t(seed);
        std::vector<values> scores;
        for (outcome each : t.outcomes) {
            for (row& moves : each.rows)
                for (move& one : moves)
                    one.weight *= reference::ratio(9, 10), one.reward *= reference::ratio(10, 9);
            scores.push_back(
                each.sums([](std::size_t) { return true; }, [](const move& one) { return one.reward; }));
        }
        const auto model = kw::discounted(t.model, {9, 10});
        const auto plan =
            kw::total<rational>(t.sign > 0 ? kw::maximizing(model) : kw::minimizing(model), kw::every_state);
        for (std::size_t from = 0; from != t.size(); ++from)
            REQUIRE(plan.at(from).value == t.best_of(scores, from));
        REQUIRE(kw::total<rational>(kw::following(model, plan), kw::every_state).at(2) == plan.at(2).value);
    }
}

} // namespace
} // namespace reference::choices::trials
