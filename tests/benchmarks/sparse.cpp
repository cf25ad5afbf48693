// The solve engine on large systems: beside ordinary sparse solvers, and on strips, drift and dense graphs.
#include "sparse_peers.hpp"
#include "subjects.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <iostream>

namespace benchmarks {
namespace {

/// A square map with walls on 15% of its squares. The start is in the middle. If the edge is `legal`, there
/// is a goal near a corner. Both have open squares around them.
class walled_map {
public:
    walled_map(int side, kw::edge edge) : side_(side), edge_(edge), is_wall_(index_of({side, 0})) {
        std::mt19937 random(12);
        for (kw::square where; where.row < side; ++where.row)
            for (where.column = 0; where.column < side; ++where.column)
                is_wall_[index_of(where)] =
                    random() % 100 < 15 && !is_beside(where, start()) && !is_beside(where, goal);
    }

    [[nodiscard]] std::string name() const {
        return std::to_string(side_) + " x " + std::to_string(side_) +
               (edge_ == kw::edge::fall ? ", `fall`" : ", `legal`");
    }

    [[nodiscard]] kw::square start() const { return {side_ / 2, side_ / 2}; }

    [[nodiscard]] double our_duration(const kw::options& options = {.digits = 15}) const {
        return std::stod(to_string(kw::duration<kw::decimal>(walk(), start(), options).value()));
    }

    [[nodiscard]] kw::walk walk() const {
        kw::board board(side_);
        for (kw::square where; where.row < side_; ++where.row)
            for (where.column = 0; where.column < side_; ++where.column)
                if (is_wall_[index_of(where)] != 0)
                    board.add_wall(where);
        if (edge_ == kw::edge::legal)
            board.add_goal(goal);
        return {std::move(board), kw::wazir(), edge_};
    }

    /// The equations for the squares that the start can reach. The start comes first, and then the rest by
    /// rows.
    [[nodiscard]] symmetric_system equations() const {
        std::vector<kw::square> squares{start()};
        std::vector<int> unknown_of(is_wall_.size(), -1);
        unknown_of[index_of(start())] = 0;
        for (std::size_t next = 0; next < squares.size(); ++next)
            for (const kw::square to : steps_from(squares[next]))
                if (!is_goal(to) && std::exchange(unknown_of[index_of(to)], 0) != 0)
                    squares.push_back(to);
        std::sort(squares.begin() + 1, squares.end(),
                  [&](kw::square a, kw::square b) { return index_of(a) < index_of(b); });
        for (std::size_t unknown = 0; unknown < squares.size(); ++unknown)
            unknown_of[index_of(squares[unknown])] = static_cast<int>(unknown);

        symmetric_system system;
        for (const kw::square from : squares) {
            const std::vector<kw::square> steps = steps_from(from);
            system.right.push_back(edge_ == kw::edge::legal ? static_cast<double>(steps.size()) : 4);
            system.rows.push_back(unknown_of[index_of(from)]);
            system.entries.push_back(system.right.back());
            for (const kw::square to : steps) {
                if (unknown_of[index_of(to)] > unknown_of[index_of(from)]) {
                    system.rows.push_back(unknown_of[index_of(to)]);
                    system.entries.push_back(-1);
                }
            }
            system.first.push_back(static_cast<int>(system.rows.size()));
        }
        return system;
    }

private:
    static constexpr kw::square goal{1, 1};

    static bool is_beside(kw::square a, kw::square b) {
        return std::abs(a.row - b.row) <= 2 && std::abs(a.column - b.column) <= 2;
    }

    [[nodiscard]] std::size_t index_of(kw::square where) const {
        return static_cast<std::size_t>(where.row * side_ + where.column);
    }
    [[nodiscard]] bool is_goal(kw::square where) const { return edge_ == kw::edge::legal && where == goal; }

    [[nodiscard]] std::vector<kw::square> steps_from(kw::square from) const {
        std::vector<kw::square> steps;
        for (const kw::square by : {kw::square{-1, 0}, {0, -1}, {0, 1}, {1, 0}})
            if (const kw::square to{from.row + by.row, from.column + by.column};
                std::min(to.row, to.column) >= 0 && std::max(to.row, to.column) < side_ &&
                is_wall_[index_of(to)] == 0)
                steps.push_back(to);
        return steps;
    }

    int side_;
    kw::edge edge_;
    std::vector<char> is_wall_;
};

#ifdef HAVE_SPARSE_PEERS

void compare_on_map(int side, kw::edge edge) {
    const walled_map map(side, edge);
    const symmetric_system system = map.equations();
    const std::function<double()> contenders[] = {
        [&] { return map.our_duration(); }, [&] { return solve_by_eigen(system); },
        [&] { return solve_by_cholmod(system, true); }, [&] { return solve_by_cholmod(system, false); }};
    const std::string what = map.name();
    std::vector<double> best(std::size(contenders), 1e300);
    double ours = 0;
    for (int round = 0; round < (side < 300 ? 9 : 3); ++round) {
        for (std::size_t index = 0; index < best.size(); ++index) {
            const std::clock_t begin = std::clock();
            const double answer = contenders[index]();
            best[index] = std::min(best[index], static_cast<double>(std::clock() - begin) / CLOCKS_PER_SEC);
            ours = index == 0 ? answer : ours;
            require_agreement(std::abs(answer - ours) < 1e-7 * ours, what);
        }
    }
    const double cholmod = std::min(best[2], best[3]);
    print_row({what, as_time(best[0]), as_time(best[1]), as_time(cholmod),
               as_ratio(std::min(best[1], cholmod) / best[0])});
}

void compare_on_maps(std::initializer_list<int> sides) {
    print_heading({"map", "ours", "Eigen", "CHOLMOD", "ratio to the faster"});
    for (const int side : sides)
        for (const kw::edge edge : {kw::edge::fall, kw::edge::legal})
            compare_on_map(side, edge);
}

#else

void compare_on_maps(std::initializer_list<int> /*sides*/) {
    std::cout << "\nEigen and CHOLMOD were not found, so their rows are left out.\n";
}

#endif

/// `answer(size)` is `expected` at the usual size, and is run at a second size with ten times the states.
void grow_system(const std::string& what, std::int64_t usual, std::int64_t tenfold,
                 const std::string& expected, const std::function<std::string(std::int64_t)>& answer) {
    const usage small =
        in_fresh_process([&] { require_agreement(answer(usual) == expected || expected.empty(), what); });
    const usage large = in_fresh_process([&] { answer(tenfold); });
    print_row({what, std::to_string(usual), as_time(small.seconds), as_number(small.megabytes),
               std::to_string(tenfold), as_time(large.seconds), as_number(large.megabytes)});
}

kw::walk ruin(std::int64_t target, std::int64_t left, std::int64_t right) {
    return {kw::board(1, target + 1).add_pit({0, 0}).add_goal({0, target}),
            kw::piece{{0, -1, left}, {0, 1, right}}};
}

} // namespace

void quick_sparse_rows() {
    compare_on_maps({40});
}

void compare_with_sparse_solvers() {
    compare_on_maps({200, 500, 1000});
}

void compare_with_spex() {
#ifdef HAVE_SPEX
    print_heading({"map", "ours", "SPEX", "ratio"});
    for (const int side : {30, 60}) {
        for (const kw::edge edge : {kw::edge::fall, kw::edge::legal}) {
            const walled_map map(side, edge);
            const timed_fraction theirs = solve_by_spex(map.equations());
            mpq_rational ours;
            const double seconds =
                best_times({[&] { ours = kw::duration<mpq_rational>(map.walk(), map.start()).value(); }})[0];
            require_agreement(ours.str() == theirs.text, map.name());
            print_row(
                {map.name(), as_time(seconds), as_time(theirs.seconds), as_ratio(theirs.seconds / seconds)});
        }
    }
#else
    std::cout << "\nSPEX was not found, so its rows are left out.\n";
#endif
}

void measure_large_systems() {
    const auto digits = [](int count) {
        return kw::options{.digits = count, .max_memory = std::uint64_t{12} << 30};
    };
    print_heading({"work", "n", "time", "MB", "larger n", "time", "MB"});
    grow_system("`duration`, wazir, n x n map, `legal`, 15 digits", 1000, 3162, "", [&](std::int64_t n) {
        return std::to_string(walled_map(static_cast<int>(n), kw::edge::legal).our_duration(digits(15)));
    });
    grow_system("exact `return_time`, knight, n x n", 1000, 3162, "997002", [&](std::int64_t n) {
        return kw::return_time<kw::rational>({kw::board(n), kw::knight(), kw::edge::legal}, {5, 7}, digits(6))
            .value()
            .str();
    });
    grow_system("exact `stationary`, wazir that may stay, n x n", 1000, 3162, "1/1249000",
                [&](std::int64_t n) {
                    const kw::piece lazy{{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}};
                    return kw::stationary<kw::rational>({kw::board(n), lazy, kw::edge::legal}, {0, 0}, {0, 3},
                                                        digits(6))
                        .str();
                });
    grow_system("`reach`, strip of n, odds of 18 to 19", 1'000'000, 10'000'000, "0.582357",
                [&](std::int64_t n) {
                    return to_string(kw::reach<kw::decimal>(ruin(n, 19, 18), {0, n - 10}, digits(6)));
                });
    grow_system("`reach`, fair strip of n, on a tie at one digit", 1'000'000, 10'000'000, "0.2",
                [&](std::int64_t n) {
                    return to_string(kw::reach<kw::decimal>(ruin(n, 1, 1), {0, n / 4}, digits(1)));
                });
    for (const bool is_from_last : {false, true}) {
        const std::string what =
            is_from_last ? "the same from the other end" : "`stationary`, strip of n, odds of 1 to 2";
        grow_system(what, 100'000, 1'000'000, "0.5", [&](std::int64_t n) {
            const kw::walk walk{kw::board(1, n), kw::piece{{0, 1}, {0, -1, 2}}, kw::edge::stay};
            return to_string(
                kw::stationary<kw::decimal>(walk, {0, is_from_last ? n - 1 : 0}, {0, 0}, digits(6)));
        });
    }
    grow_system("`duration` against the drift, n x (n + 1)", 100, 316, "6.77064e+60", [&](std::int64_t n) {
        const kw::walk walk{kw::board(n, n + 1).add_goal({n - 1, n}),
                            kw::piece{{0, 1}, {0, -1, 2}, {1, 0}, {-1, 0, 2}}, kw::edge::stay};
        return to_string(kw::duration<kw::decimal>(walk, {0, 0}, digits(6)).value());
    });
    grow_system("`duration`, queen, n x n; twice the states", 70, 99, "5308.26", [&](std::int64_t n) {
        return to_string(
            kw::duration<kw::decimal>({kw::board(n).add_goal({3, 7}), kw::queen()}, {n - 1, 0}, digits(6))
                .value());
    });
}

} // namespace benchmarks
