// Exact answers about a knight that starts in a corner of the chessboard, written as an OEIS b-file.
// The sequence is A377018: the number of paths that leave the board on move k.
#include <knightwalk/knightwalk.hpp>

#include <iomanip>
#include <iostream>

namespace kw = knightwalk;

int main() {
    const kw::walk knight{kw::board{8}, kw::knight()};
    const kw::square corner{0, 0};
    const kw::path_filter leaving{.leaving = true};

    std::cout << "# chance of lasting 30 moves: " << kw::survival<kw::rational>(knight, 30, corner) << '\n'
              << "# mean number of moves: " << kw::duration<kw::rational>(knight, corner) << '\n';

    const auto recurrence = kw::recurrence<kw::integer>(knight, corner, leaving);
    std::cout << "# recurrence, from k = " << recurrence.holds_from() << ':';
    for (const kw::integer& coefficient : recurrence.coefficients())
        std::cout << ' ' << coefficient;
    std::cout << "\n# growth rate: " << std::setprecision(12) << recurrence.growth_rate() << '\n';

    int moves = 0;
    for (const kw::integer& count : kw::paths<kw::integer>(knight, kw::series{1, 50}, corner, leaving))
        std::cout << ++moves << ' ' << count << '\n';
}
