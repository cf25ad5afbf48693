// Threads inside the library and around it. This file needs no Boost, so that it is cheap to sanitise.
#include "support/catch.hpp"

#include <knightwalk/core.hpp>
#include <knightwalk/threads.hpp>

#include <atomic>
#include <cstdint>
#include <future>
#include <memory>
#include <new>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace kw = knightwalk;

namespace {

constexpr std::int64_t side = 230;
constexpr std::int64_t moves = 24;

/// The wall spoils every symmetry, which leaves enough states to be worth sharing out.
kw::walk large_walk(kw::edge edge = kw::edge::fall) {
    return {kw::board{side}.add_wall({3, 1}), kw::knight(), edge};
}

std::atomic<std::size_t> tasks_on_other_threads = 0;

/// The library's own team, with a count of the tasks that did not run on the caller's thread.
class watched_team final : public kw::detail::team {
public:
    explicit watched_team(unsigned count) : team_(kw::threads(count).make_team(count)) {}

    void run(task work, const void* context, std::size_t count) override {
        const auto watched = [&, caller = std::this_thread::get_id()](std::size_t number) {
            if (std::this_thread::get_id() != caller)
                tasks_on_other_threads.fetch_add(1, std::memory_order_relaxed);
            work(context, number);
        };
        using watcher = decltype(watched);
        team_->run([](const void* shared, std::size_t number) { (*static_cast<watcher*>(shared))(number); },
                   &watched, count);
    }

private:
    std::unique_ptr<kw::detail::team> team_;
};

/// Options for so many threads, which count in tasks_on_other_threads from 0.
kw::options watched_threads(unsigned count) {
    tasks_on_other_threads = 0;
    return {.threads = {count, [](unsigned most) -> kw::detail::team* { return new watched_team(most); }}};
}

template <class T>
std::vector<T> entries(const kw::grid<T>& grid) {
    return {grid.begin(), grid.end()};
}

/// The large walk's numbers of paths by the textbook loop. Twenty moves fit in 64 bits.
std::vector<std::uint64_t> paths_by_loop(int last_move) {
    const auto index = [](std::int64_t row, std::int64_t column) {
        return static_cast<std::size_t>(row * side + column);
    };
    std::vector<std::uint64_t> counts(side * side, 1);
    for (int move = 0; move < last_move; ++move) {
        counts[index(3, 1)] = 0;
        std::vector<std::uint64_t> next(counts.size());
        for (std::int64_t row = 0; row < side; ++row)
            for (std::int64_t column = 0; column < side; ++column)
                for (const auto& [down, right] : {std::pair{1, 2}, {2, 1}, {1, -2}, {2, -1}})
                    if (row + down < side && column + right >= 0 && column + right < side) {
                        next[index(row, column)] += counts[index(row + down, column + right)];
                        next[index(row + down, column + right)] += counts[index(row, column)];
                    }
        counts = next;
    }
    counts[index(3, 1)] = 0;
    return counts;
}

std::string one_answer_from_each_engine(const kw::walk& walk, std::int64_t variant) {
    const kw::options modular{.modulus = 1'000'000'007 + 2 * static_cast<std::uint64_t>(variant % 2)};
    std::ostringstream text;
    text << std::hexfloat << kw::survival(walk, 50 + variant, {0, 0}) << ' '
         << kw::survival<kw::residue>(walk, 1'000'000'000'000 + variant, {0, 0}, modular) << ' '
         << kw::survival<kw::decimal>(walk, 1'000'000'000'000 + variant, {0, 0}) << ' '
         << kw::duration(walk, {variant, 0}) << ' ' << kw::knight_table<4, 8>.at(variant, 0, 0);
    return text.str();
}

} // namespace

TEST_CASE("threads count the same paths as the textbook loop", "[threads]") {
    CHECK((entries(kw::paths(large_walk(), 20, kw::every_square, watched_threads(3))) == paths_by_loop(20)));
    CHECK(tasks_on_other_threads > 0);
}

TEST_CASE("results do not depend on the number of threads", "[threads]") {
    const auto check = [](const auto& ask) {
        const auto alone = ask(watched_threads(1));
        CHECK(tasks_on_other_threads == 0);
        for (const unsigned count : {2U, 7U}) {
            CHECK((ask(watched_threads(count)) == alone));
            CHECK(tasks_on_other_threads > 0);
        }
        CHECK((ask({.threads = kw::threads()}) == alone));
    };
    SECTION("rounded") {
        check([](const kw::options& options) {
            return kw::survival(large_walk(), moves, kw::every_square, options);
        });
    }
    SECTION("exact, in more than one word") {
        check([](const kw::options& options) {
            return kw::paths<kw::fraction<128>>(large_walk(kw::edge::legal), moves, kw::every_square,
                                                options);
        });
    }
    // A queen's system is nearly dense, so its fronts are large enough to share.
    const kw::walk dense{kw::board{20}.add_goal({3, 7}), kw::queen()};
    SECTION("solved in floats") {
        check([&](const kw::options& options) { return kw::duration(dense, {19, 0}, options); });
    }
    SECTION("solved in residues") {
        check([&](kw::options options) {
            options.modulus = 1'000'000'007;
            return kw::duration<kw::residue>(dense, {19, 0}, options);
        });
    }
}

TEST_CASE("threads round each answer as the textbook loop's count would be", "[threads]") {
    // A conversion from an integer rounds once, and dividing by 8^20 is exact.
    std::vector<float> expected;
    for (const std::uint64_t count : paths_by_loop(20))
        expected.push_back(static_cast<float>(count) / 0x1p60F);
    CHECK((entries(kw::survival<float>(large_walk(), 20, kw::every_square, watched_threads(3))) == expected));
    CHECK(tasks_on_other_threads > 0);
}

TEST_CASE("what a task throws on any thread reaches the caller", "[threads]") {
    kw::detail::job work({.threads = kw::threads(3)}, "");
    for (std::size_t failing = 0; failing < 3; ++failing) {
        const auto task = [&](std::size_t number) {
            if (number == failing)
                throw std::bad_alloc();
        };
        CHECK_THROWS_AS(work.share_out(3, 3, task), std::bad_alloc);
    }
    CHECK_NOTHROW(work.share_out(3, 3, [](std::size_t) {}));
}

TEST_CASE("threaded work reports on the calling thread and stops when told", "[threads]") {
    std::vector<std::thread::id> reporters;
    kw::options options = watched_threads(4);
    int reports_beside_threads = 0;
    options.progress = [&](double) {
        reporters.push_back(std::this_thread::get_id());
        return tasks_on_other_threads == 0 || ++reports_beside_threads < 3;
    };
    CHECK_THROWS_AS(kw::survival(large_walk(), 5000, kw::every_square, options), kw::cancelled);
    CHECK((reporters == std::vector(reporters.size(), std::this_thread::get_id())));
    CHECK(reports_beside_threads == 3);
}

TEST_CASE("several threads may ask about one walk at once", "[threads]") {
    const kw::walk shared{kw::board{9}.add_pit({2, 5}), kw::knight()};
    std::vector<std::future<std::string>> askers;
    for (std::int64_t variant = 0; variant < 6; ++variant)
        askers.push_back(
            std::async(std::launch::async, one_answer_from_each_engine, std::cref(shared), variant));
    std::int64_t variant = 0;
    for (auto& asker : askers) {
        const std::string concurrent = asker.get();
        CHECK(concurrent == one_answer_from_each_engine(shared, variant++));
    }
}

TEST_CASE("several threads may share one set of threaded options", "[threads]") {
    const kw::options options = watched_threads(2);
    const auto ask = [&] { return entries(kw::paths(large_walk(), 8, kw::every_square, options)); };
    auto other = std::async(std::launch::async, ask);
    const auto own = ask();
    CHECK((own == paths_by_loop(8) && own == other.get()));
    CHECK(tasks_on_other_threads > 0);
}

#ifdef CPU_COUNT
TEST_CASE("the default number of threads is that of the cores which the program may use", "[threads]") {
    // Affinity belongs to a thread, so this one's is left alone.
    const auto confined = [] {
        cpu_set_t one{};
        CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
        return sched_setaffinity(0, sizeof one, &one) == 0 ? kw::threads().count : 0;
    };
    CHECK(std::async(std::launch::async, confined).get() == 1);
}
#endif
