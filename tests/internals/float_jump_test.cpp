// Bounds from extrapolation and from powers, at an accuracy so low that any slip in their proof shows.
#include "internals/processes.hpp"
#include "support/catch.hpp"

namespace internals {
namespace {

detail::buffer<detail::interval> extrapolated_bounds(const detail::process& subject, detail::job& work,
                                                     const detail::accuracy& needed, detail::u32 wanted,
                                                     i64 moves) {
    return detail::extrapolation(subject, work, needed, wanted, moves, detail::new_float_stepper<>).run(1e12);
}

} // namespace

TEST_CASE("both ways of jumping in floats keep the true value within their bounds") {
    int extrapolated = 0;
    for_varied_processes([&](const detail::process& subject, detail::job& work) {
        if (subject.states() > 30 || subject.denominator.bits() > 12)
            return;
        constexpr i64 moves = 1501;
        const std::vector<oracle> expected = plainly_stepped(subject, moves);
        const oracle denominator = pow(as_oracle(subject.denominator), moves);
        detail::float_stepper_in powered(detail::long_floats(30), subject, work, {true});
        powered.advance_to(moves);
        // With no accuracy asked for, it returns its first bounds however wide.
        const auto settled = extrapolated_bounds(subject, work, {0, i64{1} << 40}, detail::all_states, moves);
        extrapolated += settled.empty() ? 0 : 1;
        for (std::size_t state = 0; state < subject.states(); ++state) {
            REQUIRE(encloses(powered.bounds(state), expected[state],
                             subject.totals.empty() ? oracle(1) : denominator));
            REQUIRE((settled.empty() || encloses(settled[state], expected[state], denominator)));
        }
    });
    CHECK(extrapolated >= 4);
}

TEST_CASE("a product in fixed point is within its bounds, with vectors and without") {
    // Two tiles a side. The entries are from 0 to all ones, so that the most is rounded away.
    constexpr std::size_t size = 70;
    const auto entry = [](std::size_t row, std::size_t column) {
        const u64 noise = detail::scramble(row * size + column);
        return column % 7 == 3 ? 0 : detail::max_u64 >> (row % 2 == 0 ? 0 : noise % 64);
    };
    for (const std::size_t rows : {std::size_t{1}, size}) {
        const auto matrix_of = [&](std::size_t height) {
            return detail::fixed_matrix<>(height, size, 2, [&](const auto& visit) {
                for (std::size_t index = 0; index < height * size; ++index)
                    visit(index / size, index % size, detail::exactly(entry(index / size, index % size)));
            });
        };
        detail::job work({}, "");
        auto left = matrix_of(rows);
        const auto right = matrix_of(size), product = left.times(right, work);
        left.is_vectorised = false;
        const auto portable = left.times(right, work);
        CHECK(product.precision() > 48);
        for (std::size_t row = 0; row < rows; row += 23) {
            for (std::size_t column = 0; column < size; ++column) {
                oracle expected;
                for (std::size_t middle = 0; middle < size; ++middle)
                    expected += oracle(entry(row, middle)) * entry(middle, column);
                const detail::interval found = product.at(row, column), other = portable.at(row, column);
                REQUIRE(encloses(found, expected));
                REQUIRE(found.high.is_zero() == (expected == 0));
                REQUIRE((found.low == other.low && found.high == other.high));
            }
        }
    }
}

TEST_CASE("powers in fixed point keep the true value within their bounds") {
    int tried = 0, narrow = 0;
    for_varied_processes([&](const detail::process& subject, detail::job& work) {
        if (subject.states() > 30 || subject.growth.bits() > 12)
            return;
        constexpr i64 moves = 1501;
        const std::vector<oracle> expected = plainly_stepped(subject, moves);
        const oracle denominator =
            subject.totals.empty() ? 1 : oracle(pow(as_oracle(subject.denominator), moves));
        detail::buffer<detail::interval> start;
        for (std::size_t state = 0; state < subject.states(); ++state)
            start.push_back(detail::exactly(subject.initial_value(state)));
        const auto bounds =
            detail::fixed_powers<>(subject, work, 0, 30, moves, 0).advance(start, moves, 1e12);
        REQUIRE(bounds.size() == subject.states());
        for (std::size_t state = 0; state < bounds.size(); ++state, ++tried) {
            REQUIRE(encloses(bounds[state], expected[state], denominator));
            narrow += is_narrow(bounds[state], 20) ? 1 : 0;
        }
    });
    CHECK(narrow > tried / 2);
}

TEST_CASE("balancing keeps powers in fixed point precise where the values are hundreds of bits apart") {
    constexpr i64 moves = 1'000'000'001, bits = 40;
    const kw::walk strip{kw::board(1, 62), kw::piece{{0, 1, 500}, {0, -1}}};
    detail::job work({}, "");
    const detail::process subject =
        pose(strip, detail::query_of(detail::verb::survival), detail::max_i64, work).steps;
    const auto bounds = detail::fixed_powers<>::answers_after(subject, work, bits, 2 * bits, moves, 1e12);
    REQUIRE(bounds.size() == subject.states());
    detail::float_stepper_in floats(detail::short_floats(), subject, work, {true});
    floats.advance_to(moves);
    const detail::interval denominator = detail::bounds_of_power(subject.denominator, moves, 100);
    for (std::size_t state = 0; state < bounds.size(); ++state) {
        REQUIRE(is_narrow(bounds[state], bits));
        REQUIRE(overlap(bounds[state], divide(floats.bounds(state), denominator, 200), 200));
    }
}

TEST_CASE("the changes of an answer that is far from its limit add up to it") {
    // The piece seldom changes its row, so after these moves it is still walking one time in nine.
    constexpr i64 moves = 2001;
    const kw::board board = kw::board::from_map("o*o*\n....");
    const kw::piece lingering{{0, 1, 400}, {0, -1, 500}, {-1, 0}};
    const kw::board ring = kw::board(board).set_wrap(kw::wrap::columns);
    for (const kw::walk& walk :
         {kw::walk{board, lingering, kw::edge::stay}, kw::walk{ring, lingering, kw::edge::legal}}) {
        using detail::verb;
        const kw::square start{1, 0};
        for (const detail::walk_query& asked :
             {detail::query_of(verb::survival), detail::query_of(verb::reach),
              detail::query_of(verb::position, start), detail::paths_query(start, {.cumulative = true})}) {
            detail::job work({}, "");
            const posed_process posed = pose(walk, asked, detail::max_i64, work);
            const detail::process& subject = posed.steps;
            const std::vector<oracle> expected = plainly_stepped(subject, moves);
            const oracle denominator = pow(as_oracle(subject.denominator), moves);
            const auto settled =
                extrapolated_bounds(subject, work, {12, detail::nothing}, posed.wanted, moves);
            CAPTURE(asked.asked, walk.edge());
            REQUIRE_FALSE(settled.empty());
            for (std::size_t state = 0; state < subject.states(); ++state)
                REQUIRE(encloses(settled[state], expected[state], denominator));
        }
    }
}

TEST_CASE("a running sum is extrapolated from the rate of its terms") {
    constexpr i64 moves = 601;
    int extrapolated = 0;
    for (u64 seed = 0; seed < 30; ++seed) {
        std::mt19937_64 random(seed);
        const tangle model(random, false);
        detail::job work({}, "");
        auto source = detail::chain_of(model, {detail::verb::total, {}, {}}, detail::max_i64, {}, work);
        set_some_values(source.graph, random);
        const detail::process subject = detail::process_for(source.graph, source.asked, work);
        const auto settled =
            extrapolated_bounds(subject, work, {12, detail::nothing}, detail::all_states, moves);
        extrapolated += settled.empty() ? 0 : 1;
        const std::vector<oracle> expected = plainly_stepped(subject, moves);
        const oracle denominator = pow(as_oracle(subject.denominator), moves);
        for (std::size_t state = 0; state < settled.size(); ++state) {
            CAPTURE(seed, state);
            REQUIRE(encloses(settled[state], expected[state], denominator));
        }
    }
    CHECK(extrapolated >= 20);
}

TEST_CASE("changes of both signs are not added up") {
    // The chance of ending on the left square falls from there and rises from the right, and is far from 1/2.
    const kw::walk walk{kw::board(1, 2), kw::piece{{0, 0, 5000}, {0, 1}, {0, -1}}, kw::edge::stay};
    const kw::square left{0, 0};
    detail::job work({}, "");
    const posed_process posed = pose(walk, {detail::verb::position, left, left}, 301, work);
    CHECK(extrapolated_bounds(posed.steps, work, {30, detail::nothing}, posed.wanted, 301).empty());
}

TEST_CASE("classes that fade faster do not keep a walk from settling") {
    // The last squares before the pit are never left backwards, and the piece lingers on them.
    constexpr i64 moves = 4001;
    kw::board track = kw::board(1, 12).add_pit({0, 11});
    track.add_link({0, 5}, {0, 0}).add_link({0, 6}, {0, 1});
    const kw::walk walk{track, kw::piece{{0, 1, 9}, {0, 2, 9}, {0, 3}, {0, 0, 4}}, kw::edge::stay};
    for (const auto& asked :
         {detail::query_of(detail::verb::survival), detail::query_of(detail::verb::position, {0, 0})}) {
        detail::job work({}, "");
        const detail::process subject = pose(walk, asked, detail::max_i64, work).steps;
        const auto settled =
            extrapolated_bounds(subject, work, {30, detail::nothing}, detail::all_states, moves);
        REQUIRE_FALSE(settled.empty());
        const std::vector<oracle> expected = plainly_stepped(subject, moves);
        for (std::size_t state = 0; state < subject.states(); ++state)
            REQUIRE(encloses(settled[state], expected[state], pow(as_oracle(subject.denominator), moves)));
    }
}

} // namespace internals
