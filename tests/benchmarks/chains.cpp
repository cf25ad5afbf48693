// Ordinary chains: lists of chances with 17 digits, as a program prints them, and queues and board games.
#include "subjects.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchmarks {
namespace of_chains {
namespace {

/// A chain that is held in lists, each weight both exactly and as a double. The state `end` is lost.
class listed_chain {
public:
    using state = int;
    static constexpr bool relative_weights = true;

    int end = -1;

    /// Adds the next state's moves. Their weights become chances with 17 significant digits.
    void add_printed(const std::vector<int>& targets, const std::vector<double>& weights) {
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (std::size_t move = 0; move < targets.size(); ++move) {
            const double chance = weights[move] / total;
            const int places = 16 - static_cast<int>(std::floor(std::log10(chance)));
            const kw::integer digits = std::llround(chance * std::pow(10.0, places));
            add(targets[move], kw::rational(digits, pow(kw::integer(10), static_cast<unsigned>(places))),
                chance);
        }
        first_.push_back(targets_.size());
    }

    /// The same for whole weights.
    void add_whole(const std::vector<int>& targets, const std::vector<int>& weights) {
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (std::size_t move = 0; move < targets.size(); ++move)
            add(targets[move], weights[move], weights[move] / total);
        first_.push_back(targets_.size());
    }

    void moves(state from, auto&& to) const {
        const auto row = static_cast<std::size_t>(from);
        for (std::size_t entry = first_[row]; entry != first_[row + 1]; ++entry)
            to(targets_[entry], weights_[entry]);
    }

    [[nodiscard]] bool is_lost(state where) const { return where == end; }

    /// The plain loop: the chance of standing on state 1 after `count` moves from state 0.
    [[nodiscard]] double stepped_in_doubles(int count) const {
        std::vector<double> now(first_.size() - 1), next(now.size());
        now[1] = 1;
        for (; count > 0; --count, now.swap(next)) {
            for (std::size_t row = 0; row < now.size(); ++row) {
                double sum = 0;
                for (std::size_t entry = first_[row]; entry != first_[row + 1]; ++entry)
                    sum += chances_[entry] * now[static_cast<std::size_t>(targets_[entry])];
                next[row] = sum;
            }
        }
        return now[0];
    }

private:
    void add(int target, const kw::long_weight& weight, double chance) {
        targets_.push_back(target);
        weights_.push_back(weight);
        chances_.push_back(chance);
    }

    std::vector<std::size_t> first_{0};
    std::vector<int> targets_;
    std::vector<kw::long_weight> weights_;
    std::vector<double> chances_;
};

/// Each state moves to the next and to `degree` - 1 others at random, or to all if that is the size.
listed_chain random_chain(int size, int degree) {
    std::mt19937_64 random(688);
    listed_chain chain;
    for (int from = 0; from < size; ++from) {
        std::vector<int> targets;
        std::vector<double> weights;
        for (int move = 0; move < degree; ++move) {
            const bool is_next = move == 0 || degree == size;
            targets.push_back(is_next ? (from + 1 + move) % size
                                      : static_cast<int>(random() % static_cast<unsigned>(size)));
            weights.push_back(static_cast<double>((random() >> 11) + 1));
        }
        chain.add_printed(targets, weights);
    }
    return chain;
}

/// `batch` customers arrive, one leaves or nothing happens, with these weights.
listed_chain queue(int size, int batch, const std::vector<int>& weights) {
    listed_chain chain;
    for (int length = 0; length < size; ++length)
        chain.add_whole({std::min(length + batch, size - 1), std::max(length - 1, 0), length}, weights);
    return chain;
}

/// A die, snakes and ladders on one square in six, and an exact roll to finish.
listed_chain board_game(int size) {
    std::mt19937_64 random(688);
    std::vector<int> leads_to(static_cast<std::size_t>(size));
    for (int square = 0; square < size; ++square) {
        const int jump = square < size - 1 && random() % 6 == 0 ? static_cast<int>(random() % 81) - 40 : 0;
        leads_to[static_cast<std::size_t>(square)] =
            jump == 0 ? square : std::clamp(square + jump, 1, size - 2);
    }
    listed_chain chain;
    chain.end = size - 1;
    for (int square = 0; square < size; ++square) {
        std::vector<int> targets;
        for (int next = square + 1; next <= square + 6; ++next)
            targets.push_back(next < size ? leads_to[static_cast<std::size_t>(next)] : square);
        chain.add_whole(targets, {1, 1, 1, 1, 1, 1});
    }
    return chain;
}

kw::decimal position_after(const listed_chain& chain, std::int64_t moves,
                           kw::engine engine = kw::engine::automatic, int digits = 6) {
    return kw::position<kw::decimal>(chain, moves, 0, 1, {.engine = engine, .digits = digits});
}

void beside_doubles(const std::string& what, const listed_chain& chain, int moves) {
    double chosen = 0, stepped = 0, plain = 0;
    const auto times =
        best_times({[&] { chosen = std::stod(to_string(position_after(chain, moves))); },
                    [&] { stepped = std::stod(to_string(position_after(chain, moves, kw::engine::step))); },
                    [&] { plain = chain.stepped_in_doubles(moves); }},
                   0.3);
    require_agreement(chosen == stepped && std::abs(chosen - plain) <= 1e-5 * plain, what);
    print_comparison(what, "loop on `double`", times[0], times[2]);
    print_comparison("the same, stepping every move", "the same", times[1], times[2]);
}

void sweep(const std::string& what, const listed_chain& chain, int digits = 6) {
    usage worst{};
    int worst_power = 0;
    std::int64_t moves = 1;
    for (int power = 1; power <= 18; ++power) {
        moves *= 10;
        const usage taken = in_fresh_process([&] {
            if (chain.end < 0)
                position_after(chain, moves, kw::engine::automatic, digits);
            else
                static_cast<void>(kw::survival<kw::decimal>(chain, moves, 0, {.digits = digits}));
        });
        worst_power = taken.seconds > worst.seconds ? power : worst_power;
        worst = {std::max(worst.seconds, taken.seconds), std::max(worst.megabytes, taken.megabytes)};
    }
    print_row(
        {what, as_time(worst.seconds), "10^" + std::to_string(worst_power), as_number(worst.megabytes)});
}

void quantile_beside_one_question(const std::string& what, listed_chain chain, int end) {
    chain.end = end;
    std::int64_t moves = 0;
    double left = 0;
    const auto times = best_times(
        {[&] { moves = kw::quantile(chain, 0, {95, 100}).value(); },
         [&] { left = std::stod(to_string(kw::survival<kw::decimal>(chain, moves, 0, {.digits = 6}))); }},
        0.3);
    require_agreement(left <= 0.05 && left > 0.049, what);
    print_comparison(what, "`survival` after " + std::to_string(moves) + " moves", times[0], times[1]);
}

void at_ten_times_the_size(const std::string& what, int size, int larger_size, bool is_dense, int moves) {
    std::vector<std::string> cells{what};
    for (const int states : {size, larger_size}) {
        const listed_chain chain = random_chain(states, is_dense ? states : 4);
        const usage taken = in_fresh_process([&] { position_after(chain, moves, kw::engine::step); });
        cells.insert(cells.end(),
                     {std::to_string(states), as_time(taken.seconds), as_number(taken.megabytes)});
    }
    print_row(cells);
}

} // namespace
} // namespace of_chains

void measure_chains() {
    using namespace of_chains;
    print_comparison_heading();
    beside_doubles("dense, 1,000 states, 100 moves", random_chain(1000, 1000), 100);
    beside_doubles("sparse, 100,000 states, 1,000 moves", random_chain(100'000, 4), 1000);
    quantile_beside_one_question("95% quantile, queue with batches, 100 states", queue(100, 2, {4, 9, 7}),
                                 99);
    quantile_beside_one_question("95% quantile, fair queue, 1,000 states", queue(1000, 1, {1, 1, 0}), 999);

    print_heading({"stepping", "states", "time", "MB", "more states", "time", "MB"});
    at_ten_times_the_size("dense, 100 moves", 1000, 3162, true, 100);
    at_ten_times_the_size("sparse, 1,000 moves", 100'000, 1'000'000, false, 1000);
}

void sweep_chains() {
    using namespace of_chains;
    print_heading({"chain", "longest time", "at moves", "most MB"});
    for (const int size : {100, 1000}) {
        const std::string states = ", " + std::to_string(size) + " states";
        sweep("queue, odds of 3 to 4" + states, queue(size, 1, {3, 4, 3}));
        sweep("fair queue" + states, queue(size, 1, {3, 3, 4}));
        sweep("queue with batches" + states, queue(size, 2, {4, 9, 7}));
        sweep("dense" + states, random_chain(size, size));
        sweep("board game" + states, board_game(size));
        sweep("fair queue, 17 digits" + states, queue(size, 1, {3, 3, 4}), 17);
        sweep("queue with batches and no drift, 17 digits" + states, queue(size, 2, {1, 2, 1}), 17);
    }
}

} // namespace benchmarks
