// Chains as people have them, each within a budget of operations that a worse method would pass.
#include "library/answers.hpp"
#include "library/refusals.hpp"

#include <random>

namespace testing {
namespace ordinary {
namespace {

constexpr std::int64_t very_many = 1'000'000'000'000'000'000;

struct listed_move {
    int next;
    kw::rational weight;
};

struct listed {
    using state = int;
    static constexpr bool relative_weights = true;

    std::vector<std::vector<listed_move>> rows;
    int pit = -1;

    void moves(state from, auto&& to) const {
        for (const listed_move& move : rows[static_cast<std::size_t>(from)])
            to(move.next, move.weight);
    }

    [[nodiscard]] bool is_lost(state where) const { return where == pit; }

    /// The chance of each state after `count` moves from state 0, by the definition and to 50 digits.
    [[nodiscard]] std::vector<mp::mpf_float_50> stepped(int count) const {
        using real = mp::mpf_float_50;
        std::vector<std::vector<real>> chances;
        for (const auto& row : rows) {
            kw::rational total;
            for (const listed_move& move : row)
                total += move.weight;
            chances.emplace_back();
            for (const listed_move& move : row)
                chances.back().emplace_back(mp::mpq_rational(kw::rational(move.weight / total).str()));
        }
        std::vector<real> now(rows.size());
        for (now[0] = 1; count > 0; --count) {
            std::vector<real> next(now.size());
            for (std::size_t from = 0; from < rows.size(); ++from)
                for (std::size_t move = 0; move < rows[from].size(); ++move)
                    next[static_cast<std::size_t>(rows[from][move].next)] += now[from] * chances[from][move];
            now = std::move(next);
        }
        return now;
    }
};

/// Weights of 17 digits, with 17 to 20 decimal places.
listed printed(int size, int degree) {
    std::mt19937_64 random(7);
    listed chain;
    for (int from = 0; from < size; ++from) {
        chain.rows.emplace_back();
        for (int move = 0; move < degree; ++move) {
            const kw::integer scale = pow(kw::integer(10), 17 + static_cast<unsigned>(random() % 4));
            chain.rows.back().push_back(
                {(from + move * move + 1) % size, kw::rational(random() % (very_many / 10) + 1, scale)});
        }
    }
    return chain;
}

listed queue(int size, int up, int down, int stay) {
    listed chain;
    for (int length = 0; length < size; ++length)
        chain.rows.push_back(
            {{std::min(length + 1, size - 1), up}, {std::max(length - 1, 0), down}, {length, stay}});
    return chain;
}

/// 210 coins are tossed, and then the walk is lost.
struct triangle {
    using state = std::pair<int, int>;

    static void moves(state from, auto&& to) {
        to({from.first + 1, from.second});
        to({from.first, from.second + 1});
    }

    static bool is_lost(state where) { return where.first + where.second == 210; }
};

bool is_within(const kw::decimal& found, const mp::mpf_float_50& right, int digits) {
    return abs(mp::mpf_float_50(to_string(found)) - right) <=
           right * 5.001 * pow(mp::mpf_float_50(10), -digits);
}

} // namespace

TEST_CASE("floats cost moves times edges, whatever the weights", "[engines]") {
    for (const auto& [size, degree] : {std::pair{60, 60}, {500, 3}}) {
        const listed chain = printed(size, degree);
        const auto right = chain.stepped(30);
        for (const int digits : {6, 17, 40}) {
            CAPTURE(size, digits);
            const kw::options brief{.digits = digits, .max_memory = 8 << 20, .max_operations = 30'000'000};
            const auto all = kw::position<kw::decimal>(chain, 30, 0, brief);
            for (int state = 0; state < size; ++state)
                REQUIRE(is_within(all.at(state), right[static_cast<std::size_t>(state)], digits));
            CHECK(kw::position<kw::decimal>(chain, 30, 0, 45, brief) == all.at(45));
        }
    }
}

TEST_CASE("long weights give the same answers from every float engine, and in a series", "[engines]") {
    listed chain = printed(12, 3);
    const auto right = chain.stepped(3002);
    for (const kw::engine engine : {kw::engine::automatic, kw::engine::step, kw::engine::jump}) {
        const auto run = kw::position<kw::decimal>(chain, kw::series{3000, 3002}, 0, {.engine = engine});
        CHECK(is_within(run[2].at(5), right[5], 17));
    }
}

TEST_CASE("a queue has no valley between few moves and many", "[engines]") {
    // In balance, each length is 3/4 as likely as the last.
    const listed drifting = queue(1000, 3, 4, 3);
    for (std::int64_t moves = 1'000'000; moves <= 1'000'000'000; moves *= 10)
        CHECK(kw::position(drifting, moves, 0, 1, {.max_operations = 100'000'000}) == 0.1875);

    // By the cosine waves of a fair queue.
    constexpr int size = 200;
    constexpr std::int64_t moves = 100'000;
    const double pi = std::acos(-1.0);
    double right = 1.0 / size;
    for (int wave = 1; wave < size; ++wave)
        right += 2.0 / size * std::pow(std::cos(pi * wave / (2 * size)), 2) *
                 std::pow(0.4 + 0.6 * std::cos(pi * wave / size), moves);
    const kw::options brief{.digits = 6, .max_operations = 150'000'000};
    CHECK(is_within(kw::position<kw::decimal>(queue(size, 3, 3, 4), moves, 0, 0, brief), right, 6));
}

TEST_CASE("a walk without drift has no valley at a double's digits", "[engines]") {
    // On a ring, it goes two forwards or one back, with odds of 1 to 2. That cannot be reversed. Its modes
    // are the powers of a root of unity, and the two slowest are all that is left of them.
    constexpr int size = 191;
    listed ring;
    for (int from = 0; from < size; ++from)
        ring.rows.push_back({{(from + 2) % size, 1}, {(from + size - 1) % size, 2}, {from, 97}});
    using real = mp::mpfr_float_50;
    const real angle = 2 * acos(real(-1)) / size;
    const real along = (cos(2 * angle) + 2 * cos(angle) + 97) / 100,
               across = (sin(2 * angle) - 2 * sin(angle)) / 100;
    for (const std::int64_t moves : {std::int64_t{500'000}, very_many}) {
        const auto run = kw::position<kw::decimal>(ring, kw::series{moves, moves + 1}, 0, 0,
                                                   {.max_operations = 600'000'000});
        for (const std::int64_t later : {0, 1}) {
            const real mode = pow(along * along + across * across, real(moves + later) / 2) *
                              cos(atan(across / along) * (moves + later));
            CHECK(is_within(run[static_cast<std::size_t>(later)],
                            mp::mpf_float_50(real((1 + 2 * mode) / size).str()), 17));
        }
    }
}

TEST_CASE("a residue pays for no common denominator", "[engines][residue]") {
    constexpr std::uint64_t modulus = 1'000'000'007;
    constexpr int size = 300, moves = 20;
    const listed chain = printed(size, 3);
    const auto inverse = [&](const kw::integer& value) {
        return kw::integer(powm(value, modulus - 2, kw::integer(modulus)));
    };
    std::vector<std::vector<kw::integer>> chances;
    for (const auto& row : chain.rows) {
        chances.emplace_back();
        for (const listed_move& move : row) {
            const kw::rational chance = move.weight / (row[0].weight + row[1].weight + row[2].weight);
            chances.back().emplace_back(numerator(chance) * inverse(denominator(chance)));
        }
    }
    std::vector<kw::integer> now(size);
    now[0] = 1;
    for (int move = 0; move < moves; ++move) {
        std::vector<kw::integer> next(size);
        for (std::size_t from = 0; from < size; ++from)
            for (std::size_t way = 0; way < 3; ++way)
                next[static_cast<std::size_t>(chain.rows[from][way].next)] +=
                    now[from] * chances[from][way] % modulus;
        now = std::move(next);
    }
    for (const kw::engine engine : {kw::engine::step, kw::engine::jump}) {
        const kw::options brief{
            .engine = engine, .modulus = modulus, .max_memory = 2 << 20, .max_operations = 50'000'000};
        CHECK(kw::position<kw::residue>(chain, moves, 0, 50, brief).value() == now[50] % modulus);
        CHECK(kw::position<kw::residue>(chain, moves, 0, brief).at(51).value() == now[51] % modulus);
    }
}

TEST_CASE("values with many denominators pay for no common one", "[engines][residue]") {
    // The walk goes round a ring, so its total is the alternating sum of 1 / (10^9 + k).
    constexpr int size = 3000, moves = 40;
    listed ring;
    for (int from = 0; from < size; ++from)
        ring.rows.push_back({{(from + 1) % size, 1}});
    const auto value = [](int where) -> kw::rational { return {1 - 2 * (where % 2), 1'000'000'000 + where}; };
    exact right = 0;
    for (int where = 0; where < moves; ++where)
        right += ratio(1 - 2 * (where % 2), 1'000'000'000 + where);
    const kw::options brief{.modulus = 998'244'353, .max_memory = 10 << 20};
    // Whole laps bring every state into the chain.
    expect("a mean", kw::mean(ring, size + 1, 0, value, brief), ratio(-1, 1'000'000'001));
    expect("its residue", kw::mean<kw::residue>(ring, size + 1, 0, value, brief), ratio(-1, 1'000'000'001),
           brief);
    expect("a total", kw::total(ring, moves, 0, value, brief), right);
    expect("its residue", kw::total<kw::residue>(ring, moves, 0, value, brief), right, brief);
    expect("exactly", kw::total<kw::rational>(ring, moves, 0, value, brief), right);
    ring.pit = moves;
    expect("the whole walk", kw::total(ring, 0, value, brief).value(), right);
    expect("its residue", kw::total<kw::residue>(ring, 0, value, brief).value(), right, brief);
    expect("its variance", kw::total_variance(ring, 0, value, brief).value(), 0);
}

TEST_CASE("a quantile costs about as much as one question", "[engines]") {
    listed fair = queue(200, 1, 1, 0);
    fair.pit = 199;
    const std::int64_t moves = kw::quantile(fair, 0, {95, 100}, {.max_operations = 400'000'000}).value();
    // Mirrored at its first state, it is a strip of 398 states with the start in the middle.
    const double pi = std::acos(-1.0), angle = pi / 399;
    const double slowest = 2.0 / 399 * std::cos(angle / 2) / std::tan(angle / 2);
    CHECK(moves == std::llround(std::ceil(std::log(0.05 / slowest) / std::log(std::cos(angle)))));
}

TEST_CASE("the quantiles of every start are those of each", "[engines]") {
    const kw::walk strip{kw::board{1, 60}.add_goal({0, 59}), kw::piece{{0, 1}, {0, -1}, {0, 0}},
                         kw::edge::stay};
    const auto all = kw::quantile(strip, kw::every_square, {9, 10});
    for (const std::int64_t column : {0, 1, 30, 45, 58}) {
        const std::int64_t moves = all.at(0, column).value();
        const auto around =
            kw::reach(strip, kw::series{moves - 1, moves}, {0, column}, {.engine = kw::engine::step});
        CHECK((around[0] < 0.9 && around[1] >= 0.9));
    }
}

TEST_CASE("a chain without cycles has ended after its longest path", "[engines]") {
    constexpr int size = 3000;
    listed chain;
    for (int from = 0; from < size; ++from)
        chain.rows.push_back({{std::min(from + 1, size), 1 + from % 3}, {std::min(from + 40, size), 2}});
    chain.rows.emplace_back();
    const kw::options brief{.modulus = 1'000'000'007, .max_operations = 500'000'000};
    CHECK(kw::position(chain, very_many, 0, size, brief) == 1);
    CHECK(kw::position<kw::residue>(chain, very_many, 0, size, brief).value() == 1);
    chain.pit = size;
    CHECK(kw::survival<kw::decimal>(chain, very_many, 0, brief) == kw::survival<kw::decimal>(chain, 1, size));

    // Every move is to the next state, so the last one is made on the third.
    listed line{{{{1, 1}}, {{2, 1}}, {{3, 1}}, {}}, 3};
    const auto exits = kw::exit_chance(line, kw::series{0, 300}, 0);
    CHECK((exits[3] == 1 && exits[4] == 0 && exits[300] == 0));
    // Staying for good goes on collecting a reward.
    line.pit = -1;
    CHECK(kw::total(line, 1000, 0, [](int where) { return where; }) == 1 + 2 + 3 * 997);

    // An exact answer is not refused for the length that it would have had.
    CHECK(kw::survival<kw::rational>(triangle{}, very_many, {0, 0}) == 0);
}

TEST_CASE("signs, residues and ties work on long rows", "[engines]") {
    const listed two{{{{0, 1}, {1, very_many}}, {{0, 1}, {1, 2}}}};
    const auto value = [](int where) { return where == 0 ? 1 : -3; };
    const kw::options modular{.modulus = 1'000'000'007};
    const auto first = kw::position<kw::residue>(two, 1'000'000'000, 0, 0, modular).value();
    CHECK(kw::mean<kw::residue>(two, 1'000'000'000, 0, value, modular).value() ==
          (4 * first + modular.modulus - 3) % modular.modulus);

    // The chance of ending on state 1 rises to 3/4, a tie at one digit.
    const listed quick{{{{0, very_many + 1}, {1, 3 * very_many}, {2, very_many}}, {}, {}}};
    CHECK(to_string(kw::position<kw::decimal>(quick, very_many, 0, 1, {.digits = 1})) == "0.7");
}

TEST_CASE("long rows round rightly on a tie, and nearer to one than doubles can tell",
          "[engines][rounding]") {
    const kw::integer scale = pow(kw::integer(10), 20);
    // Only the first move can lose the walk, and `kept` of its weight of 10^31 does not.
    const auto survival = [&](const kw::integer& kept, std::int64_t moves) {
        const listed chain{{{{1, kept - 1}, {2, 1}, {3, scale * 100'000'000'000 - kept}},
                            {{1, scale + 1}, {2, 3}},
                            {{1, 1}}},
                           3};
        return to_string(kw::survival<kw::decimal>(chain, moves, 0, {.digits = 10}));
    };
    const kw::integer tie = 12'345'678'915 * scale, hair = scale / 1'000'000;
    CHECK(survival(tie, 1) == "0.1234567892");
    CHECK(survival(tie + 10 * scale, 1) == "0.1234567892");
    CHECK(survival(tie + hair, 150) == "0.1234567892");
    CHECK(survival(tie - hair, 150) == "0.1234567891");
}

TEST_CASE("a total that creeps up on a tie is rounded from its side", "[engines]") {
    // A fair gambler with 1 of 4 stands there 3/2 times in all.
    const listed gambler{{{}, {{0, 1}, {2, 1}}, {{1, 1}, {3, 1}}, {{2, 1}, {4, 1}}, {}}};
    for (const int sign : {1, -1}) {
        const auto reward = [sign](int where) { return where == 1 ? sign : 0; };
        CHECK(to_string(kw::total<kw::decimal>(gambler, very_many, 1, reward, {.digits = 1})) ==
              (sign == 1 ? "1" : "-1"));
    }
}

TEST_CASE("a row of many denominators is refused before they are brought together", "[limits]") {
    listed hub{{{}, {}}};
    for (std::int64_t move = 0; move < 3000; ++move)
        hub.rows[0].push_back({1, kw::rational(1, very_many + move)});
    int reports = 0;
    const kw::options modest{.max_memory = 8 << 20, .progress = [&](double) { return ++reports != 0; }};
    EXPECT_ERROR(kw::limit_error, kw::position(hub, 1, 0, 1, modest), "memory");
    CHECK(reports == 0);
}

TEST_CASE("a refusal names gains and losses that cancel, and advises only what applies", "[limits]") {
    const listed coin{{{{0, 2}, {1, 1}}, {{0, 1}, {1, 2}}}};
    EXPECT_ERROR(kw::limit_error,
                 kw::mean<kw::decimal>(coin, very_many, 0, [](int where) { return 1 - 2 * where; }),
                 "cancel");

    const listed wide = printed(60, 60);
    const std::string one_move = message_of<kw::limit_error>(
        [&] { static_cast<void>(kw::survival(wide, 1, 0, {.max_memory = 2000})); });
    CHECK_THAT(one_move, Catch::Matchers::ContainsSubstring("ask for fewer states, or raise"));
    EXPECT_ERROR(kw::limit_error,
                 kw::survival(kw::knight_walk<8>(), 9, kw::every_square, {.max_memory = 200}), "fewer moves",
                 "one start");
}

} // namespace ordinary
} // namespace testing
