// Whether the cost estimates pick the faster engine, and how each engine's time and memory grow.
#include "subjects.hpp"

namespace benchmarks {
namespace {

/// Raises the moves from where stepping wins to where jumping does, and reports the worst choice on the way.
template <class T, class Start>
void worst_choice(const std::string& what, const kw::walk& subject, Start start, kw::options settings) {
    double worst = 0;
    std::int64_t worst_moves = 0;
    std::int64_t moves = 30;
    for (bool jumping_wins = false; !jumping_wins; moves *= 2) {
        std::vector<decltype(kw::survival<T>(subject, moves, start))> answers(3);
        std::vector<work> contenders;
        for (const kw::engine engine : {kw::engine::automatic, kw::engine::step, kw::engine::jump}) {
            contenders.emplace_back([&, engine] {
                settings.engine = engine;
                answers[static_cast<std::size_t>(engine)] = kw::survival<T>(subject, moves, start, settings);
            });
        }
        const auto times = best_times(contenders, 0.05);
        require_agreement(answers[0] == answers[1] && answers[1] == answers[2], what);
        if (const double loss = times[0] / std::min(times[1], times[2]); loss > worst) {
            worst = loss;
            worst_moves = moves;
        }
        jumping_wins = times[1] > 3 * times[2];
    }
    print_row({what, "30 to " + std::to_string(moves / 2), as_number(worst), std::to_string(worst_moves)});
}

void grow(const std::string& what, const std::string& usual, const std::string& larger,
          const std::function<void(int)>& ask) {
    const usage small = in_fresh_process([&] { ask(1); });
    const usage large = in_fresh_process([&] { ask(10); });
    print_row({what, usual, as_time(small.seconds), as_number(small.megabytes), larger,
               as_time(large.seconds), as_number(large.megabytes)});
}

/// A maze with one way between any two squares, dug depth first from 1,1. The side is odd.
kw::board maze(std::int64_t side) {
    std::vector<std::string> rows(static_cast<std::size_t>(side),
                                  std::string(static_cast<std::size_t>(side), '#'));
    const auto at = [&](std::int64_t row, std::int64_t column) -> char& {
        return rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
    };
    std::mt19937 random(688);
    for (std::vector<kw::square> path{{1, 1}}; !path.empty();) {
        const auto [row, column] = path.back();
        at(row, column) = '.';
        std::vector<kw::square> undug;
        for (const kw::square next :
             {kw::square{row + 2, column}, {row - 2, column}, {row, column + 2}, {row, column - 2}})
            if (std::min(next.row, next.column) > 0 && std::max(next.row, next.column) < side &&
                at(next.row, next.column) == '#')
                undug.push_back(next);
        if (undug.empty()) {
            path.pop_back();
            continue;
        }
        path.push_back(undug[random() % undug.size()]);
        at((row + path.back().row) / 2, (column + path.back().column) / 2) = '.';
    }
    std::string map;
    for (const std::string& row : rows)
        map += row + '\n';
    return kw::board::from_map(map);
}

template <class T>
void discard(const T& /*answer*/) {}

double megabytes_for(const work& task) {
    return in_fresh_process(task).megabytes;
}

} // namespace

void compare_engines() {
    print_heading({"work", "moves tried", "worst time over the best engine's", "at moves"});
    const kw::square corner{0, 0};
    const kw::walk map = knight_among(scattered_walls(12), 12);
    const kw::walk legal(kw::board(12).add_pit({5, 5}), kw::knight(), kw::edge::legal);
    worst_choice<mpq_rational>("exact, GMP, 8 x 8", knight_on(8), corner, {});
    worst_choice<mpq_rational>("exact, GMP, 25 x 25", knight_on(25), corner, {});
    worst_choice<mpq_rational>("exact, GMP, 12 x 12 map", map, corner, {});
    worst_choice<mpq_rational>("exact, GMP, every start, 12 x 12", knight_on(12), kw::every_square, {});
    worst_choice<mpq_rational>("exact, GMP, `legal` with a pit, 12 x 12", legal, corner, {});
    worst_choice<kw::rational>("exact, Boost, 16 x 16", knight_on(16), corner, {});
    worst_choice<kw::residue>("modulo 998244353, 8 x 8", knight_on(8), corner, {.modulus = 998'244'353});
    worst_choice<kw::residue>("modulo 998244353, 48 x 48", knight_on(48), corner, {.modulus = 998'244'353});
    worst_choice<kw::residue>("modulo 3^39, every start, 25 x 25", knight_on(25), kw::every_square,
                              {.modulus = 4'052'555'153'018'976'267});
    worst_choice<kw::decimal>("17 digits, 8 x 8", knight_on(8), corner, {});
    worst_choice<kw::decimal>("50 digits, 25 x 25", knight_on(25), corner, {.digits = 50});
    worst_choice<kw::decimal>("17 digits, `legal` with a pit, 12 x 12", legal, corner, {});

    const kw::walk with_goal(kw::board(12).add_pit({10, 1}).add_goal({4, 7}), kw::knight(), kw::edge::legal);
    worst_choice<kw::decimal>("17 digits, the same with a goal", with_goal, corner, {});
    kw::board rooms = kw::board(12).add_pit({11, 11});
    for (std::int64_t row = 1; row < 12; ++row)
        rooms.add_wall({row, 6});
    worst_choice<kw::decimal>("17 digits, wazir, two rooms and a door, 12 x 12",
                              {rooms, kw::wazir(), kw::edge::legal}, corner, {});
    const kw::walk one_way(kw::board(12).add_goal({4, 7}), kw::piece{{0, 1}, {0, 0, 5}, {1, 0}, {-1, 0}});
    worst_choice<kw::decimal>("17 digits, every start, no move to the left, 12 x 12", one_way,
                              kw::every_square, {});
}

void measure_growth() {
    print_heading({"work", "usual size", "time", "MB", "ten times", "time", "MB"});
    const kw::square corner{0, 0};
    grow("step, exact, 25 x 25", "100 moves", "1,000 moves", [&](int scale) {
        discard(kw::survival<mpq_rational>(knight_on(25), 100 * scale, corner, {.engine = kw::engine::step}));
    });
    grow("step, `double`, 100 x 100", "1,000 moves", "10,000 moves", [&](int scale) {
        discard(kw::survival(knight_on(100), 1000 * scale, corner, {.engine = kw::engine::step}));
    });
    grow("step, `double`, every start, 100 moves", "300 x 300", "3,000 x 3,000",
         [&](int scale) { discard(kw::survival(knight_on(300 * scale), 100, kw::every_square)); });
    const kw::piece fair{{0, 1}, {0, -1}};
    grow("step, 6 digits, odds of 2 to 1 on 1 x 2,000", "10^5 moves", "10^6 moves", [&](int scale) {
        const kw::walk drifting{kw::board(1, 2000), kw::piece{{0, 1, 2}, {0, -1}}};
        discard(kw::survival<kw::decimal>(drifting, 100'000 * scale, corner, {.digits = 6}));
    });
    grow("step, 6 digits, `position` on an endless line", "8,000 moves", "80,000 moves", [&](int scale) {
        discard(
            kw::position<kw::decimal>({kw::board::unbounded(), fair}, 8000 * scale, corner, {.digits = 6}));
    });
    grow("jump, exact, 8 x 8", "10^6 moves", "10^7 moves",
         [&](int scale) { discard(kw::survival<mpq_rational>(knight_on(8), 1'000'000 * scale, corner)); });
    grow("jump, residue, 10^18 moves", "25 x 25", "250 x 250", [&](int scale) {
        discard(
            kw::survival<kw::residue>(knight_on(25 * scale), quintillion, corner, {.modulus = 998'244'353}));
    });
    grow("jump, 50 digits, 10^18 moves", "25 x 25", "250 x 250", [&](int scale) {
        discard(kw::survival<kw::decimal>(knight_on(25 * scale), quintillion, corner, {.digits = 50}));
    });
    grow("jump, 6 digits, 1,000 n^2 moves on 1 x n", "n = 1,000", "n = 10,000", [&](int scale) {
        const std::int64_t n = 1000 * scale;
        discard(kw::survival<kw::decimal>({kw::board(1, n), fair}, 1000 * n * n, corner, {.digits = 6}));
    });
    grow("jump, `double`, `reach` in a maze, 10^18 moves", "101 x 101", "1,001 x 1,001", [&](int scale) {
        const std::int64_t last = 100 * scale - 1;
        discard(kw::reach({maze(last + 2).add_goal({last, last}), kw::wazir(), kw::edge::legal}, quintillion,
                          {1, 1}));
    });
    grow("jump, 6 digits, a maze with a pit, 10^18 moves", "21 x 21", "201 x 201", [&](int scale) {
        const std::int64_t last = 20 * scale - 1;
        const kw::walk wandering{maze(last + 2).add_pit({last, last}), kw::wazir(), kw::edge::legal};
        discard(kw::survival<kw::decimal>(wandering, quintillion, {1, 1}, {.digits = 6}));
    });
    grow("solve, exact `duration`", "25 x 25", "250 x 250",
         [&](int scale) { discard(kw::duration<mpq_rational>(knight_on(25 * scale), corner)); });
    grow("solve, `double` `duration`, map with no symmetry", "20 x 20", "200 x 200", [&](int scale) {
        discard(kw::duration(knight_among(scattered_walls(20 * scale), 20 * scale), corner));
    });
}

void measure_memory() {
    print_heading({"work", "peak MB, whole process"});
    print_row({"nothing", as_number(megabytes_for([] {}))});
    print_row({"exact, 100 x 100, 1,000 moves", as_number(megabytes_for([] {
                   discard(kw::knight_probability<kw::rational>(100, 1000, 50, 50));
               }))});
    print_row({"`double`, every start, 1,000 x 1,000, 1,000 moves", as_number(megabytes_for([] {
                   discard(kw::survival(knight_on(1000), 1000, kw::every_square));
               }))});
}

} // namespace benchmarks
