// The questions, their results and their options.
#include "show.hpp"

#include <knightwalk/threads.hpp>

#include <cstdint>
#include <vector>

namespace {

using exact = kw::fraction<256>;

static_assert(kw::moves_argument<int> && kw::moves_argument<kw::series> && !kw::moves_argument<double>);
static_assert(kw::start_argument<kw::square> && kw::start_argument<std::decay_t<decltype(kw::every_square)>>);
static_assert(kw::survival<exact>({kw::board{3}, kw::knight()}, 2, {0, 0}) == kw::fraction{1, 16});
static_assert(kw::exit_chance({kw::board{3}, kw::knight()}, 1, {0, 0}) == 0.75);
static_assert(kw::reach<exact>(cellar(), 1, {2, 1}) == kw::fraction{1, 8});
static_assert(kw::position(kw::knight_walk<3>(), 1, {0, 0}, {1, 2}) == 0.125);
static_assert(kw::position(kw::knight_walk<3>(), 1, {0, 0}).at(2, 1) == 0.125);
static_assert(kw::paths(kw::knight_walk<3>(), kw::series{0, 2}, kw::every_square)[2].at(0, 0) == 4);

static_assert(std::is_same_v<decltype(kw::survival(cellar(), 1, {0, 0})), double>);
static_assert(std::is_same_v<decltype(kw::paths(cellar(), 1, {0, 0})), std::uint64_t>);
static_assert(std::is_same_v<decltype(kw::reach(cellar(), kw::series{}, kw::every_square)),
                             std::vector<kw::grid<double>>>);
static_assert(std::is_same_v<decltype(kw::visits(cellar(), {0, 0})), kw::grid<kw::maybe_infinite<double>>>);
static_assert(
    std::is_same_v<decltype(kw::recurrence(cellar(), {0, 0})), kw::linear_recurrence<std::int64_t>>);
static_assert(!std::is_convertible_v<kw::maybe_infinite<double>, double>);

void show_after_moves(const kw::walk& walk) {
    SHOW(kw::survival(walk, 5, {0, 0}));
    SHOW(kw::survival(walk, 5, {0, 0}, {}));
    SHOW(kw::survival<exact>(walk, kw::series{1, 3}, kw::square{0, 1}));
    SHOW(kw::survival<exact>(walk, kw::series{.first = 1, .last = 2}, kw::every_square));
    SHOW(kw::exit_chance(walk, 3, {0, 0}));
    SHOW(kw::exit_chance<exact>(walk, 0, kw::every_square));
    SHOW(kw::reach(walk, 6, {0, 0}, {.fold = false}));
    SHOW(kw::reach<exact>(walk, 2, kw::every_square));
    SHOW(kw::position(walk, 4, {0, 0}, {2, 2}));
    SHOW(kw::position(walk, 4, {0, 0}, {0, 2}, {.fold = false}));
    SHOW(kw::position<exact>(walk, 2, kw::every_square, {1, 0}));
    SHOW(kw::position<exact>(walk, 3, {0, 0}));
    SHOW(kw::position<exact>(walk, kw::series{0, 1}, {0, 0}, {.fold = false}));
    SHOW(kw::paths(walk, 7, {0, 0}));
    SHOW(kw::paths(walk, 7, {0, 0}, {.fold = false}));
    SHOW(kw::paths(walk, 7, {0, 0}, {.at = kw::square{2, 2}}));
    SHOW(kw::paths(walk, 7, {0, 0}, {.at = kw::every_square}));
    SHOW(kw::paths(walk, 7, {0, 0}, {.leaving = true}));
    SHOW(kw::paths(walk, 7, {0, 0}, {.cumulative = true}, {.fold = false}));
    SHOW(kw::paths(walk, 7, {0, 0}, {.at = {2, 1}, .cumulative = true}));
    SHOW(kw::paths(walk, 3, kw::every_square, kw::path_filter{.leaving = true, .cumulative = true}));
    const kw::place somewhere = kw::square{1, 0};
    SHOW(kw::paths(walk, 4, {0, 0}, {.at = somewhere}));
    SHOW(kw::survival(kw::knight_walk<3>(), 9'223'372'036'854'775'807, {0, 0}));
    SHOW_THROWN(kw::survival(walk, -1, {0, 0}));
    SHOW_THROWN(kw::survival(walk, kw::series{2, 1}, {0, 0}));
    SHOW_THROWN(kw::survival(walk, 1, {0, 2}));
    SHOW_THROWN(kw::survival(walk, 1, {3, 0}));
    SHOW_THROWN(kw::paths(walk, 100, {0, 0}));
}

void show_whole_walk(const kw::walk& walk) {
    SHOW(kw::reach(walk, {0, 0}));
    SHOW(kw::reach(walk, {0, 0}, {.fold = false}));
    SHOW(kw::reach<exact>(walk, kw::every_square));
    SHOW(kw::duration<exact>({kw::board{8}, kw::knight()}, {7, 0}));
    SHOW(kw::duration<exact>(walk, kw::every_square));
    SHOW(kw::duration_variance(walk, {0, 0}));
    SHOW(kw::duration_variance<exact>(walk, kw::every_square, {.fold = false}));
    SHOW(kw::return_time({kw::board{8}, kw::knight(), kw::edge::legal}, {0, 0}));
    SHOW(kw::return_time<exact>(walk, kw::every_square));
    SHOW(kw::visits(walk, {0, 0}, {1, 0}));
    SHOW(kw::visits(walk, {0, 0}, {0, 2}));
    SHOW(kw::visits<exact>(walk, kw::every_square, {0, 0}));
    SHOW(kw::visits<exact>(walk, {0, 0}, {.fold = false}));
    SHOW(kw::stationary(walk, {0, 0}, {2, 2}));
    SHOW(kw::stationary(walk, {0, 0}, {1, 1}));
    SHOW(kw::stationary<exact>(walk, kw::every_square, {2, 2}));
    SHOW(kw::stationary<exact>({kw::board{2, 3}, kw::king(), kw::edge::legal}, {0, 0}));
    SHOW_THROWN(kw::duration({kw::board::unbounded(), kw::king()}, {0, 0}));

    const kw::maybe_infinite<double> finite = kw::duration(walk, {2, 2});
    const kw::maybe_infinite<double> endless = kw::return_time(walk, {1, 1});
    SHOW(finite.is_finite() && finite == 0.0 && finite != kw::infinity);
    SHOW(!endless.is_finite() && endless == kw::infinity && endless != 0.0);
    SHOW(kw::duration(walk, {0, 0}).value());
    SHOW_THROWN(endless.value());
}

void show_recurrences() {
    const kw::walk strip{kw::board{1, 4}, kw::piece{{0, -1}, {0, 1}}};
    for (const auto& found :
         {kw::recurrence(strip, {0, 0}), kw::recurrence(cellar(), {0, 0}, {.leaving = true}),
          kw::recurrence({kw::board{3}, kw::knight()}, {1, 1})}) {
        SHOW(found.coefficients());
        SHOW(found.holds_from());
        SHOW(found.numerator());
        SHOW(found.denominator());
        SHOW(found.growth_rate());
        SHOW(found.growth_rate<kw::decimal>({.digits = 30}));
    }
}

void show_on_demand(const kw::walk& walk) {
    kw::layer_range<exact> history = kw::layers<exact>(walk, {0, 0});
    static_assert(std::ranges::input_range<decltype(history)>);
    int moves = 0;
    for (const kw::grid<exact>& layer : history) {
        SHOW(layer);
        if (++moves == 3)
            break;
    }
    auto shares = kw::layers<double>({kw::board{3}, kw::knight()}, {0, 0});
    SHOW((*++shares.begin()).at(1, 2));

    kw::survival_memo<exact> memo{walk};
    SHOW(memo.size());
    SHOW(memo.at(4, {0, 0}));
    SHOW(memo.at(5, 2, 1));
    SHOW(memo.size() > 0);
    kw::survival_memo<double> classic{{kw::board{8}, kw::knight()}};
    SHOW(classic.at(10, 4, 5));
}

void show_grids(const kw::walk& walk) {
    const kw::grid<double> whole = kw::survival(walk, 2, kw::every_square);
    SHOW(whole.rows() == 3 && whole.columns() == 3 && whole.size() == 9);
    SHOW(whole.origin());
    SHOW(whole.at({0, 2}));
    SHOW(whole.at(1, 0));
    SHOW(whole == kw::survival(walk, 2, kw::every_square) &&
         whole != kw::survival(walk, 3, kw::every_square));
    SHOW_THROWN(whole.at(3, 0));

    const kw::grid<double> part = kw::position({kw::board{2000}, kw::wazir()}, 1, {50, 60});
    SHOW(part.origin());
    SHOW(part);
    SHOW(part.at(0, 0));
}

void show_options(const kw::walk& walk) {
    const kw::options usual;
    SHOW(usual.engine == kw::engine::automatic && usual.fold);
    SHOW(usual.digits);
    SHOW(usual.max_memory);
    SHOW(usual.max_operations);
    for (const kw::engine forced : {kw::engine::automatic, kw::engine::step, kw::engine::jump})
        SHOW(kw::survival(walk, 200, {0, 0}, {.engine = forced}));
    SHOW(kw::survival(walk, 20, {0, 0}, {.threads = kw::threads()}));
    SHOW(kw::paths<kw::residue>(walk, 20, {0, 0},
                                {.engine = kw::engine::step,
                                 .modulus = 7,
                                 .digits = 5,
                                 .max_memory = 1 << 30,
                                 .max_operations = 1'000'000'000,
                                 .fold = false,
                                 .threads = kw::threads(2),
                                 .progress = [](double /*share_done*/) { return true; }}));

    const kw::walk large{kw::board{300}, kw::knight()};
    SHOW_THROWN(kw::survival(large, 1000, kw::every_square, {.max_memory = 1000}));
    SHOW_THROWN(kw::survival(large, 1000, kw::every_square, {.max_operations = 1000}));
    SHOW_THROWN(kw::survival(large, 5000, kw::every_square, {.progress = [](double) { return false; }}));
}

} // namespace

void show_questions() {
    const kw::walk walk = cellar();
    show_after_moves(walk);
    show_whole_walk(walk);
    show_recurrences();
    show_on_demand(walk);
    show_grids(walk);
    show_options(walk);
}
