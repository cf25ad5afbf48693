// Slips in a model that C++ lets through, each beside its sound twin. Those that stop the compiler are in
// tests/rejects. The expected values are worked out by hand.
#include "library/refusals.hpp"

#include <knightwalk/knightwalk.hpp>

#include <tuple>

namespace testing::silent_slips {
namespace {

namespace kw = knightwalk;
using fraction = kw::fraction<128>;

/// A walk on a ring that remembers its last step, if `remembers`.
template <class State>
struct ring {
    using state = State;
    int size;
    bool remembers = true;

    void moves(const state& from, auto&& to) const {
        for (const int step : {1, size - 1})
            to(state{(from.place() + step) % size, remembers ? step : 0});
    }
};

struct by_place_alone {
    int where = 0, last = 0;
    [[nodiscard]] int place() const { return where; }
    bool operator==(const by_place_alone& other) const { return where == other.where; }
    auto operator<=>(const by_place_alone& other) const { return where <=> other.where; }
};

struct by_both {
    int where = 0, last = 0;
    [[nodiscard]] int place() const { return where; }
    auto operator<=>(const by_both&) const = default;
};

class ordered_by_place_alone {
public:
    ordered_by_place_alone() = default;
    ordered_by_place_alone(int where, int last) : where_(where), last_(last) {}
    [[nodiscard]] int place() const { return where_; }
    bool operator==(const ordered_by_place_alone&) const = default;
    auto operator<=>(const ordered_by_place_alone& other) const { return where_ <=> other.where_; }

private:
    int where_ = 0, last_ = 0;
};

/// Every member counts, but {1, 2} is {2, 1}. The pieces part only after `lead` moves.
struct unordered_pieces {
    struct state {
        int a = 0, b = 0;
        [[nodiscard]] auto key() const { return std::pair{std::min(a, b), std::max(a, b)}; }
        bool operator==(const state& other) const { return key() == other.key(); }
        auto operator<=>(const state& other) const { return key() <=> other.key(); }
    };
    int lead;

    void moves(state from, auto&& to) const {
        if (from.a < lead)
            return to({from.a + 1, from.b + 1});
        to({from.a + 1, from.b});
        to({from.a, from.b + 1});
    }
};

struct bytes {
    using state = std::uint8_t;
    int step;

    void moves(state from, auto&& to) const { to(from + step); }
    static bool is_goal(state where) { return where >= 250; }
};

/// It wraps around on purpose, and says that it is never lost.
struct cast_bytes : bytes {
    void moves(state from, auto&& to) const { to(static_cast<state>(from + step)); }
    static bool is_lost(state /*where*/) { return false; }
};

struct powers {
    using state = int;
    static void moves(state from, auto&& to) { to(from * 100'000LL); }
};

struct byte_pairs {
    using state = std::pair<std::uint8_t, std::tuple<std::string, short>>;

    static void moves(const state& from, auto&& to) {
        to({from.first + 100, {"a", std::get<1>(from.second) * 1000}});
    }
};

struct countdown {
    using state = std::size_t;

    static void moves(state from, auto&& to) {
        to(from + 1, 2 - from);
        to(0, {5U - static_cast<unsigned>(from), 1U});
    }
};

/// From 0 to 1, 2, ... with the given weights. State 1 is the goal.
template <bool IsRelative>
struct spinner {
    using state = int;
    static constexpr bool relative_weights = IsRelative;
    std::vector<kw::rational> weights;

    void moves(state from, auto&& to) const {
        for (state next = 0; from == 0 && next < std::ssize(weights); ++next)
            to(next + 1, weights[static_cast<std::size_t>(next)]);
    }
    static bool is_goal(state where) { return where == 1; }
};

struct unset_count {
    struct state {
        std::vector<int> seen;
        int count;
        auto operator<=>(const state&) const = default;
    };

    static constexpr void moves(const state& from, auto&& to) { to({from.seen, (from.count + 1) % 3}); }
};

struct with_a_label {
    struct label {
        constexpr explicit label(int given) : number(given) {}
        int number;
        auto operator<=>(const label&) const = default;
    };
    struct state {
        int where = 0;
        label name{0};
        auto operator<=>(const state&) const = default;
    };

    static constexpr void moves(const state& from, auto&& to) {
        to({(from.where + 1) % 2, label{(from.name.number + 1) % 3}});
    }
};

class private_loss {
    static bool is_lost(int where) { return where <= 0; }

public:
    using state = int;
    static void moves(state from, auto&& to) { to(from + (is_lost(from) ? 0 : 1)); }
};

struct counting_pair {
    using state = std::pair<int, int>;
    static constexpr void moves(state from, auto&& to) { to({from.second, from.first + 1}); }
};

static_assert(kw::position(counting_pair{}, 1, {1, 2}).at(std::pair{2, 2}) == 1);

} // namespace

TEST_CASE("a comparison that takes different states for one is an error", "[slips]") {
    EXPECT_ERROR(std::invalid_argument, kw::return_time(ring<by_place_alone>{3}, {}), "<=>", "{0, 0}");
    EXPECT_ERROR(std::invalid_argument, kw::return_time(ring<ordered_by_place_alone>{5}, {}), "<=>");
    EXPECT_ERROR(std::invalid_argument, kw::position(unordered_pieces{0}, 2, {}), "<=>", "{0, 1}");
    EXPECT_ERROR(std::invalid_argument, kw::position(unordered_pieces{1000}, 1100, {}), "<=>");
    CHECK(kw::return_time(ring<by_both>{3, false}, {}) == 3.0);
    CHECK(kw::return_time(ring<by_both>{3}, {0, 1}) == 6.0);
    CHECK(kw::return_time(ring<ordered_by_place_alone>{5, false}, {}) == 5.0);
}

TEST_CASE("a state that does not fit its type is an error", "[slips]") {
    EXPECT_ERROR(std::invalid_argument, kw::duration(bytes{100}, 0), "300", "range");
    EXPECT_ERROR(std::invalid_argument, kw::duration(bytes{-1}, 0), "-1", "range");
    CHECK(kw::duration(bytes{50}, 0) == 5.0);
    EXPECT_ERROR(std::invalid_argument, kw::position(powers{}, 2, 1), "10000000000");
    CHECK(kw::position(powers{}, 1, 1, 100'000) == 1);

    EXPECT_ERROR(std::invalid_argument, kw::position(byte_pairs{}, 3, {}), "300");
    EXPECT_ERROR(std::invalid_argument, kw::position(byte_pairs{}, 2, {0, {"", 1}}), "1000000");
    EXPECT_ERROR(std::invalid_argument, kw::position(byte_pairs{}, 0, std::pair{256, std::tuple{"", 0}}),
                 "256");
    const auto pairs = kw::position(byte_pairs{}, 1, {0, {"", 1}});
    CHECK(pairs.at({100, {"a", 1000}}) == 1);
    EXPECT_ERROR(std::invalid_argument, pairs.at({356, {"a", 1000}}), "356");

    const auto after_one = kw::position(bytes{100}, 1, 0);
    CHECK(after_one.at(100) == 1);
    EXPECT_ERROR(std::invalid_argument, after_one.at(356), "356");
    EXPECT_ERROR(std::invalid_argument, after_one.contains(356), "356");
    EXPECT_ERROR(std::invalid_argument, kw::position(bytes{100}, 1, 0, 356), "356");
    EXPECT_ERROR(std::invalid_argument, kw::paths(bytes{100}, 1, 0, {.at = 356}), "356");
}

TEST_CASE("an unsigned weight or value that has wrapped around is an error", "[slips]") {
    EXPECT_ERROR(std::invalid_argument, kw::position(countdown{}, 1, 3), "state 3", "weight",
                 "18446744073709551615", "-1");
    CHECK(kw::position<fraction>(countdown{}, 1, 1, 2) == fraction{1, 5});
    const auto left = [](std::size_t from) { return 1 - from; };
    EXPECT_ERROR(std::invalid_argument, kw::mean(countdown{}, 1, 1, left), "state 2", "value", "-1");
    CHECK(kw::mean<fraction>(countdown{}, 1, 0, left) == fraction{5, 7});
    const auto narrow = [](std::size_t from) { return 1U - static_cast<unsigned>(from); };
    EXPECT_ERROR(std::invalid_argument, kw::total(countdown{}, 1, 2, narrow), "reward", "4294967295");
    const auto widened = [&](std::size_t from) { return std::int64_t{narrow(from)}; };
    CHECK(kw::total(countdown{}, 1, 2, widened) == 4294967295.0);
    STATIC_REQUIRE(kw::detail::braced_fraction{2U - 3U, 6U}.numerator == -1);
}

TEST_CASE("weights that are all below 1 must total 1", "[slips]") {
    using kw::rational;
    const auto chance = [](std::vector<rational> weights) {
        return kw::reach<rational>(spinner<false>{std::move(weights)}, 0);
    };
    EXPECT_ERROR(std::invalid_argument, chance({rational(1, 6)}), "state 0", "1/6", "relative_weights");
    EXPECT_ERROR(std::invalid_argument, chance({rational(3, 10), rational(6, 10)}), "9/10");
    EXPECT_ERROR(std::invalid_argument, chance({rational(6, 10), rational(6, 10)}), "6/5");
    CHECK(chance({rational(3, 10), rational(7, 10)}) == rational(3, 10));
    CHECK(chance({rational(1, 2), 1}) == rational(1, 3));
    CHECK(chance({0, 0}) == 0);
    CHECK(kw::reach<rational>(spinner<true>{{rational(3, 10), rational(6, 10)}}, 0) == rational(1, 3));

    // The same on both sides of 10^-9, in words and in longer numbers.
    for (const rational& dust : {rational(0), rational(1, pow(kw::integer(10), 40))}) {
        const rational half(1, 2), gap = rational(1, 1'000'000'000) - dust;
        CHECK(chance({half, half - gap}) == half / (1 - gap));
        EXPECT_ERROR(std::invalid_argument, chance({half, half - 2 * gap}), "0.999999998");
    }
}

TEST_CASE("a reward that is paid only on goals is an error", "[slips]") {
    const auto prize = [](std::uint8_t where) { return where == 250 ? 10 : 0; };
    EXPECT_ERROR(std::invalid_argument, kw::total(bytes{50}, 0, prize), "state 250", "goal", "reach");
    EXPECT_ERROR(std::invalid_argument, kw::total(bytes{50}, 5, 0, prize), "state 250");
    CHECK(kw::mean(bytes{50}, 5, 0, prize) == 10);
    CHECK(kw::total(bytes{50}, 0, [](std::uint8_t) { return 10; }) == 50.0);
    CHECK(kw::total(bytes{50}, 250, [](std::uint8_t) { return 10; }) == 0.0);
    CHECK(kw::total(bytes{50}, 0, [](std::uint8_t) { return 0; }) == 0.0);
}

TEST_CASE("a question that could only give 0 or ignore its modulus is an error", "[slips]") {
    STATIC_REQUIRE_FALSE(kw::model<private_loss>);
    EXPECT_ERROR(std::invalid_argument, kw::paths(bytes{1}, 1, 0, {.leaving = true}), "is_lost");
    const kw::walk walk{kw::board{8}, kw::knight()};
    EXPECT_ERROR(std::invalid_argument, kw::paths(walk, 10, {0, 0}, {.modulus = 1000}), "1000",
                 "kw::residue");
    EXPECT_ERROR(std::invalid_argument, kw::recurrence(walk, {0, 0}, {.modulus = 7}), "kw::residue");
    CHECK(kw::paths<kw::residue>(walk, 10, {0, 0}, {.modulus = 1000}) == kw::paths(walk, 10, {0, 0}) % 1000);
}

TEST_CASE("a cast, or an is_lost that returns false, says that it was meant", "[slips]") {
    // 23 * 100 is the first multiple of 100 that is 250 or more modulo 256. No multiple of 8 is.
    CHECK(kw::duration(cast_bytes{{100}}, 0) == 23.0);
    CHECK(kw::duration(cast_bytes{{8}}, 0) == kw::infinity);
    CHECK(kw::survival(cast_bytes{{100}}, 30, 0) == 1);
    CHECK(kw::exit_chance(cast_bytes{{100}}, 23, 0) == 0);
    CHECK(kw::paths(cast_bytes{{100}}, 23, 0, {.leaving = true}) == 0);
}

TEST_CASE("a value may be a Boost number that names its type", "[slips]") {
    STATIC_REQUIRE(kw::detail::lazy_expression<decltype(pow(kw::integer(2), 2U))>);
    const auto power = [](int exponent) -> kw::rational {
        return pow(kw::integer(2), static_cast<unsigned>(exponent));
    };
    CHECK(kw::mean<fraction>(spinner<false>{{1, 1}}, 1, 0, power) == 3);
}

TEST_CASE("a state may have members that only it can initialise", "[slips]") {
    STATIC_REQUIRE(kw::return_time(unset_count{}, {{1, 2}, 0}) == 3.0);
    STATIC_REQUIRE(kw::return_time(with_a_label{}, {}) == 6.0);
}

} // namespace testing::silent_slips
