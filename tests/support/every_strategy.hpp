// Small random models with choices, and their best values found by trying every strategy.
#pragma once

#include "support/exact.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <random>
#include <vector>

namespace reference::choices {

struct move {
    std::size_t next;
    rational weight, reward;
};

using row = std::vector<move>;
using strategy = std::vector<std::size_t>;
using values = std::vector<rational>;
using flags = std::vector<bool>;

/// State 0 is the goal and state 1 is lost. The actions are numbered.
struct process {
    using state = std::size_t;
    using action = std::size_t;
    static constexpr bool relative_weights = true;

    std::vector<std::vector<row>> rows;
    flags is_opponents;
    /// If so, two choices may differ by less than a double can show.
    bool has_long_weights = false;

    void choices(state from, auto&& offer) const {
        for (action each = 0; each != rows[from].size(); ++each)
            offer(each);
    }
    void moves(state from, action taken, auto&& to) const {
        for (const move& each : rows[from][taken])
            to(each.next, each.weight, each.reward);
    }
    static bool is_goal(state at) { return at == 0; }
    static bool is_lost(state at) { return at == 1; }
    [[nodiscard]] bool is_opponents_turn(state at) const { return is_opponents[at]; }
    [[nodiscard]] std::vector<state> starts() const {
        std::vector<state> all(rows.size());
        std::iota(all.begin(), all.end(), 0);
        return all;
    }

    /// With weights that total 1. A state that has not ended and has no move stays put.
    [[nodiscard]] row chances(state from, action taken) const {
        if (from < 2)
            return {};
        if (rows[from].empty() || rows[from][taken].empty())
            return {{from, 1, 0}};
        row result = rows[from][taken];
        rational total;
        for (const move& each : result)
            total += each.weight;
        for (move& each : result)
            each.weight /= total;
        return result;
    }

    [[nodiscard]] std::size_t actions(state from) const {
        return std::max<std::size_t>(rows[from].size(), 1);
    }
};

/// Few different weights and rewards make for many ties, and rows of one move for many loops.
inline process random_process(unsigned seed, bool is_game) {
    std::mt19937 generator(seed);
    const auto below = [&](std::size_t end) { return static_cast<int>(generator() % end); };
    const auto count = [&](std::size_t most) {
        return below(12) == 0 ? 0 : 1 + static_cast<std::size_t>(below(most));
    };
    const std::size_t size = 3 + count(4);
    const int least_reward = -below(3), rewards = 1 + below(4);
    const bool has_long_weights = below(6) == 0, leaks = is_game && below(2) == 0;
    process made{std::vector<std::vector<row>>(size), flags(size), has_long_weights};
    for (std::size_t from = 2; from != size; ++from) {
        made.rows[from].resize(from == 2 ? 2 : count(3));
        made.is_opponents[from] = is_game && !made.rows[from].empty() && below(2) == 0;
        for (row& moves : made.rows[from]) {
            for (std::size_t left = from == 2 ? 1 + count(2) : count(3); left != 0; --left)
                moves.push_back(
                    {static_cast<std::size_t>(below(size)),
                     has_long_weights && below(3) == 0 ? power(3, below(90) - 45)
                                                       : ratio(1 + below(3), 1 + below(2)),
                     ratio(least_reward + below(static_cast<std::size_t>(rewards)), below(5) == 0 ? 3 : 1)});
            if (leaks)
                moves.push_back({static_cast<std::size_t>(below(2)), 1, 0});
        }
    }
    // Exact values this long are not tried before longer bounds.
    if (has_long_weights && below(2) == 0)
        made.rows[2][0][0].weight += power(3, -900);
    return made;
}

/// What happens under one strategy for both players.
struct outcome {
    std::vector<row> rows;
    /// leads[s][t] says whether a walk from s can come to t, in no moves or more.
    std::vector<flags> leads;

    outcome(const process& model, const strategy& taken) : leads(taken.size(), flags(taken.size())) {
        for (std::size_t from = 0; from != taken.size(); ++from) {
            rows.push_back(model.chances(from, taken[from]));
            leads[from][from] = true;
            for (const move& each : rows.back())
                leads[from][each.next] = true;
        }
        for (std::size_t via = 0; via != rows.size(); ++via)
            for (flags& from : leads)
                for (std::size_t next = 0; from[via] && next != rows.size(); ++next)
                    from[next] = from[next] || leads[via][next];
    }

    [[nodiscard]] bool all_reached(std::size_t from, const auto& holds) const {
        for (std::size_t next = 0; next != rows.size(); ++next)
            if (leads[from][next] && !holds(next))
                return false;
        return true;
    }

    [[nodiscard]] bool surely_ends(std::size_t from) const {
        return all_reached(from, [&](std::size_t next) { return leads[next][0] || leads[next][1]; });
    }

    /// The mean sum of paid(move) until the walk leaves `inside`, by Gauss-Jordan elimination.
    [[nodiscard]] values sums(const auto& inside, const auto& paid) const {
        const std::size_t size = rows.size();
        std::vector<values> system(size, values(size + 1));
        for (std::size_t from = 0; from != size; ++from) {
            system[from][from] = 1;
            for (const move& each : inside(from) ? rows[from] : row{})
                system[from][each.next] -= each.weight, system[from][size] += each.weight * paid(each);
        }
        for (std::size_t pivot = 0; pivot != size; ++pivot)
            for (std::size_t other = 0; other != size; ++other)
                if (const rational factor = system[other][pivot] / system[pivot][pivot];
                    other != pivot && factor != 0)
                    for (std::size_t column = 0; column <= size; ++column)
                        system[other][column] -= factor * system[pivot][column];
        values result;
        for (std::size_t from = 0; from != size; ++from)
            result.push_back(system[from][size] / system[from][from]);
        return result;
    }

    [[nodiscard]] values reach() const {
        values result = sums([&](std::size_t from) -> bool { return leads[from][0]; },
                             [](const move& each) { return rational(each.next == 0 ? 1 : 0); });
        result[0] = 1;
        return result;
    }

    /// It means nothing where the walk may never end.
    [[nodiscard]] values total(bool counts_moves) const {
        return sums([&](std::size_t from) { return surely_ends(from); },
                    [&](const move& each) { return counts_moves ? rational(1) : each.reward; });
    }

    /// Whether the walk can come to a state that it always returns to, with a mean gain of that sign in
    /// between.
    [[nodiscard]] bool can_gain_for_ever(std::size_t from, int sign) const {
        return !all_reached(from, [&](std::size_t home) {
            if (home < 2 || !all_reached(home, [&](std::size_t next) -> bool { return leads[next][home]; }))
                return true;
            const values away = sums([&](std::size_t next) { return next != home && leads[home][next]; },
                                     [](const move& each) { return each.reward; });
            rational gain;
            for (const move& each : rows[home])
                gain += each.weight * (each.reward + away[each.next]);
            return gain * sign <= 0;
        });
    }
};

inline std::vector<strategy> every_strategy(const process& model) {
    std::vector<strategy> all{{}};
    for (std::size_t from = 0; from != model.rows.size(); ++from) {
        std::vector<strategy> longer;
        for (const strategy& begun : all)
            for (std::size_t taken = 0; taken != model.actions(from); ++taken)
                longer.push_back(begun), longer.back().push_back(taken);
        all = std::move(longer);
    }
    return all;
}

/// The best over the player's strategies of the worst over the opponent's. scores[i] is for all[i], and the
/// player wants it great.
inline rational maximin(const process& model, const std::vector<strategy>& all, const values& scores) {
    std::vector<std::pair<strategy, rational>> worst;
    for (std::size_t index = 0; index != all.size(); ++index) {
        strategy own = all[index];
        for (std::size_t from = 0; from != own.size(); ++from)
            own[from] *= model.is_opponents[from] ? 0U : 1U;
        const auto known = std::ranges::find(worst, own, &std::pair<strategy, rational>::first);
        if (known == worst.end())
            worst.emplace_back(own, scores[index]);
        else
            known->second = std::min(known->second, scores[index]);
    }
    return std::ranges::max(worst, {}, &std::pair<strategy, rational>::second).second;
}

} // namespace reference::choices
