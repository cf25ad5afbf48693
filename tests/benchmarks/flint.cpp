// The jump and solve engines beside FLINT and Arb. These get the board folded and, for exact paths, the
// recurrence found, free of charge; our times include everything.
#include "flint_expert.hpp"
#include "subjects.hpp"

#include <algorithm>
#include <iostream>

namespace benchmarks {

#ifdef HAVE_FLINT
namespace {

void exact_paths(int n, std::int64_t moves, const std::string& what, double patience = 0.5) {
    const folded_board board = fold_by_hand(n);
    const auto found = kw::recurrence<mpz_int>(knight_on(n), {0, 0});
    std::vector<mpz_srcptr> coefficients;
    for (const mpz_int& coefficient : found.coefficients())
        coefficients.push_back(coefficient.backend().data());
    mpz_int ours;
    kw::integer ours_in_boost;
    std::vector<mpz_int> theirs(flint_paths_methods);
    std::vector<work> contenders{
        [&] { ours = kw::paths<mpz_int>(knight_on(n), moves, {0, 0}); },
        [&] { ours_in_boost = kw::paths<kw::integer>(knight_on(n), moves, {0, 0}); }};
    for (int method = 0; method < flint_paths_methods; ++method) {
        contenders.emplace_back([&, method] {
            flint_paths(theirs[static_cast<std::size_t>(method)].backend().data(), board, coefficients,
                        found.holds_from(), moves, method);
        });
    }
    const auto times = best_times(contenders, patience);
    require_agreement(mpz_int(ours_in_boost) == ours && theirs == std::vector(theirs.size(), ours), what);
    const double fastest = *std::min_element(times.begin() + 2, times.end());
    print_comparison(what, "FLINT, power of the recurrence", times[0], fastest);
    print_comparison("the same in `cpp_int`", "the same", times[1], fastest);
}

void exact_duration(int n, const std::string& what, double patience = 1) {
    const folded_board board = fold_by_hand(n);
    mpq_rational ours;
    kw::rational ours_in_boost;
    mpq_rational theirs;
    const auto times =
        best_times({[&] { ours = kw::duration<mpq_rational>(knight_on(n), {0, 0}).value(); },
                    [&] { ours_in_boost = kw::duration<kw::rational>(knight_on(n), {0, 0}).value(); },
                    [&] { flint_duration(theirs.backend().data(), board, true); },
                    [&] { flint_duration(theirs.backend().data(), board, false); }},
                   patience);
    require_agreement(ours == theirs && ours_in_boost.str() == theirs.str(), what);
    print_comparison(what, "FLINT's solver", times[0], std::min(times[2], times[3]));
    print_comparison("the same in `cpp_rational`", "the same", times[1], std::min(times[2], times[3]));
}

void fifty_digits() {
    const folded_board board = fold_by_hand(25);
    std::string ours;
    std::string theirs;
    const auto times = best_times(
        {[&] {
             ours = to_string(kw::survival<kw::decimal>(knight_on(25), quintillion, {0, 0}, {.digits = 50}));
         },
         [&] { theirs = arb_survival(board, quintillion, 50); }});
    require_agreement(ours == theirs, "50 digits");
    print_comparison("50 digits, 25 x 25, 10^18 moves", "Arb's matrix power", times[0], times[1]);
}

void residues() {
    const folded_board board = fold_by_hand(48);
    const auto modulo = [](std::uint64_t modulus) {
        return kw::paths<kw::residue>(knight_on(48), quintillion, {0, 0}, {.modulus = modulus}).value();
    };
    constexpr std::uint64_t prime = 998'244'353;
    std::uint64_t ours = 0;
    std::uint64_t composite = 0;
    std::uint64_t power_of_two = 0;
    std::uint64_t theirs = 0;
    const auto times = best_times({[&] { ours = modulo(prime); }, [&] { composite = modulo(1'000'007); },
                                   [&] { power_of_two = modulo(std::uint64_t{1} << 32); },
                                   [&] { theirs = flint_paths_modulo(board, quintillion, prime); }});
    require_agreement(ours == theirs && composite % 34483 == flint_paths_modulo(board, quintillion, 34483) &&
                          power_of_two % 2 == flint_paths_modulo(board, quintillion, 2),
                      "residues");
    print_comparison("modulo 998244353, 48 x 48, 10^18 moves", "FLINT, power of the recurrence", times[0],
                     times[3]);
    print_comparison("the same modulo 1000007", "the same, for the prime", times[1], times[3]);
    print_comparison("the same modulo 2^32", "the same, for the prime", times[2], times[3]);
}

} // namespace

void quick_flint_rows() {
    constexpr double patience = 0.02;
    exact_paths(8, 1'001, "exact `paths`, 8 x 8, 1,001 moves", patience);
    exact_paths(9, 1'003, "exact `paths`, 9 x 9, 1,003 moves", patience);
    exact_paths(9, 1'000, "exact `paths`, 9 x 9, 1,000 moves", patience);
    exact_duration(12, "exact `duration`, 12 x 12", patience);
}

void compare_with_flint() {
    print_comparison_heading();
    exact_paths(8, 1'000'000, "exact `paths`, 8 x 8, 10^6 moves");
    exact_paths(25, 10'000, "exact `paths`, 25 x 25, 10^4 moves");
    exact_paths(25, 100'000, "exact `paths`, 25 x 25, 10^5 moves");
    exact_duration(50, "exact `duration`, 50 x 50");
    exact_duration(100, "exact `duration`, 100 x 100");
    fifty_digits();
    residues();
}
#else
void compare_with_flint() {
    std::cout << "\nSkipped: the comparison with FLINT needs libflint-dev and libflint-arb-dev.\n";
}

void quick_flint_rows() {
    compare_with_flint();
}
#endif

} // namespace benchmarks
