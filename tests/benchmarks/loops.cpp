// The step engine beside the textbook loops. Our times include making the walk and its chain.
#include "subjects.hpp"
#include "textbook.hpp"

#include <algorithm>
#include <cmath>

namespace benchmarks {
namespace {

template <const leap_list& Leaps>
mpq_rational textbook_on_gmp(int n, int moves, int square, const std::vector<char>& is_wall = {}) {
    const mpz_int paths = textbook<mpz_int, Leaps, true>(n, moves, is_wall)[static_cast<std::size_t>(square)];
    return mpq_rational(paths) / mpq_rational(mpz_int(1) << (3 * moves));
}

template <const leap_list& Leaps>
void exact_beside_gmp(const std::string& what, const std::function<kw::walk()>& make, int n, int moves,
                      kw::square start, const std::vector<char>& is_wall = {}) {
    kw::rational ours;
    mpq_rational theirs;
    const auto square = static_cast<int>(start.row * n + start.column);
    const auto times = best_times({[&] { ours = kw::survival<kw::rational>(make(), moves, start); },
                                   [&] { theirs = textbook_on_gmp<Leaps>(n, moves, square, is_wall); }});
    require_agreement(ours.str() == theirs.str(), what);
    print_comparison(what, "loop on GMP integers", times[0], times[1]);
}

bool is_close(double a, double b) {
    return std::abs(a - b) <= 1e-11 * b;
}

void classic_beside_other_types() {
    kw::rational ours;
    kw::rational exact;
    double plain = 0;
    const auto times = best_times({[&] { ours = kw::knight_probability<kw::rational>(25, 100, 12, 12); },
                                   [&] { exact = textbook<kw::rational, knight_leaps, false>(25, 100)[312]; },
                                   [&] { plain = textbook<double, knight_leaps, false>(25, 100)[312]; }});
    require_agreement(ours == exact && is_close(plain, static_cast<double>(ours)), "the classic question");
    print_comparison("exact, 25 x 25, 100 moves", "loop on `cpp_rational`", times[0], times[1]);
    print_comparison("exact, 25 x 25, 100 moves", "loop on `double`", times[0], times[2]);
}

void double_beside_double() {
    double ours = 0;
    double plain = 0;
    const auto times = best_times({[&] { ours = kw::knight_probability(100, 1000, 50, 50); },
                                   [&] { plain = textbook<double, knight_leaps, false>(100, 1000)[5050]; }});
    require_agreement(is_close(plain, ours), "double on 100 x 100");
    print_comparison("`double`, 100 x 100, 1,000 moves", "loop on `double`", times[0], times[1]);
}

/// The memo is a dynamic programme of its own. These are the orders of questions in which that pays.
void memo_beside_separate_questions(const std::string& what, int starts, int first_moves, int last_moves) {
    const kw::walk subject = knight_on(50);
    const auto sum_of = [&](auto chance) {
        double sum = 0;
        for (int start = 0; start < starts; ++start)
            for (int moves = first_moves; moves <= last_moves; ++moves)
                sum += chance(moves, kw::square{start / 50, start % 50});
        return sum;
    };
    double remembered = 0;
    double separate = 1;
    const auto times = best_times(
        {[&] {
             kw::survival_memo<double> memo{subject};
             remembered = sum_of([&](int moves, kw::square start) { return memo.at(moves, start); });
         },
         [&] {
             separate =
                 sum_of([&](int moves, kw::square start) { return kw::survival(subject, moves, start); });
         }});
    require_agreement(remembered == separate, what);
    print_comparison(what, "a call of `survival` for each", times[0], times[1]);
}

} // namespace

void quick_loop_rows() {
    exact_beside_gmp<knight_leaps>("exact, 25 x 25, 100 moves", [] { return knight_on(25); }, 25, 100,
                                   {12, 12});
}

void compare_with_loops() {
    print_comparison_heading();
    quick_loop_rows();
    classic_beside_other_types();
    exact_beside_gmp<knight_leaps>("exact, 100 x 100, 1,000 moves", [] { return knight_on(100); }, 100, 1000,
                                   {50, 50});
    double_beside_double();
    exact_beside_gmp<king_leaps>("exact, king, 25 x 25, 100 moves",
                                 [] { return kw::walk(kw::board(25), kw::king()); }, 25, 100, {12, 12});
    exact_beside_gmp<camel_leaps>("exact, camel, 25 x 25, 100 moves",
                                  [] { return kw::walk(kw::board(25), kw::camel()); }, 25, 100, {12, 12});
    const std::vector<char> walls = scattered_walls(25);
    exact_beside_gmp<knight_leaps>(
        "exact, 25 x 25 map with no symmetry, 100 moves", [&] { return knight_among(walls, 25); }, 25, 100,
        {0, 0}, walls);
    memo_beside_separate_questions("a memo, 50 x 50, 100 moves from each start", 2500, 100, 100);
    memo_beside_separate_questions("a memo, 50 x 50, each of 1 to 1,000 moves", 1, 1, 1000);
}

void compare_large_boards() {
    print_comparison_heading();
    kw::grid<double> alone;
    kw::grid<double> together;
    std::vector<double> plain;
    const auto times = best_times({[&] { alone = kw::survival(knight_on(1000), 1000, kw::every_square); },
                                   [&] {
                                       together = kw::survival(knight_on(1000), 1000, kw::every_square,
                                                               {.threads = kw::threads(2)});
                                   },
                                   [&] { plain = textbook<double, knight_leaps, false>(1000, 1000); }});
    require_agreement(alone == together && std::equal(plain.begin(), plain.end(), alone.begin(), is_close),
                      "every start");
    print_comparison("`double`, every start, 1,000 x 1,000, 1,000 moves", "loop on `double`", times[0],
                     times[2]);
    print_comparison("the same on two threads", "ours on one", times[1], times[0]);

    double huge = 0;
    double modest = 1;
    const auto corner = best_times({[&] { huge = kw::knight_probability(1'000'000'000, 100, 3, 2); },
                                    [&] { modest = kw::knight_probability(500, 100, 3, 2); }});
    require_agreement(huge == modest, "near a corner");
    print_comparison("`double`, n = 10^9, 100 moves, from 3,2", "ours, n = 500", corner[0], corner[1]);
}

} // namespace benchmarks
