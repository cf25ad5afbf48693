// The step engine: bounds that are wrong by too little to change a rounding, and the portable kernels on a
// machine with AVX2.
#include "internals/processes.hpp"
#include "support/catch.hpp"

namespace internals {

TEST_CASE("the stepper's bounds hold at a precision so low that every drop matters") {
    for_varied_processes([](const detail::process& subject, detail::job& work) {
        for (const i64 moves : {23, 70, 161}) {
            const std::vector<oracle> expected = plainly_stepped(subject, moves);
            for (const std::size_t width : {std::size_t{1}, detail::native_width(work)}) {
                for (const i64 precision : {detail::every_bit, i64{8}, i64{24}, i64{72}, i64{120}}) {
                    detail::stepper steps(subject, work, precision, detail::max_i64, width);
                    steps.advance_to(moves);
                    for (std::size_t state = 0; state < subject.states(); ++state) {
                        CAPTURE(moves, width, precision, state);
                        const detail::interval bounds = steps.bounds(state);
                        REQUIRE(encloses(bounds, expected[state]));
                        REQUIRE(bounds.high.is_zero() == (expected[state] == 0));
                        REQUIRE((precision != detail::every_bit || bounds.is_exact()));
                    }
                }
            }
        }
    });
}

TEST_CASE("the stepper does the same work with and without vectors") {
    for_varied_processes([](const detail::process& subject, detail::job& work) {
        std::vector<std::pair<int, bigint>> outcomes;
        for (const std::size_t width : {std::size_t{1}, detail::native_width(work)}) {
            // The first report of progress comes after a fixed count of operations.
            bool has_reported = false;
            detail::job counted({.progress = [&](double) { return has_reported = true; }}, "");
            counted.spend(3.9e6);
            detail::stepper steps(subject, counted, 140, detail::max_i64, width);
            int moves = 0;
            while (!has_reported)
                steps.advance_to(++moves);
            outcomes.emplace_back(moves, steps.bounds(subject.states() - 1).high);
        }
        REQUIRE((outcomes[0] == outcomes[1]));
    });
}

TEST_CASE("floats with exponents of their own keep every value to the precision") {
    for_varied_processes([](const detail::process& subject, detail::job& work) {
        for (const i64 moves : {23, 161}) {
            const std::vector<oracle> expected = plainly_stepped(subject, moves);
            for (const i64 precision : {8, 200}) {
                const auto kept = detail::step_format{precision, detail::new_float_stepper<>}.in_floats();
                detail::rounded_stepper steps(subject, work, kept, moves);
                steps.advance_to(moves, detail::lower_bounds::none);
                const oracle denominator = kept.gives_answers(subject) ? pow(as_oracle(subject.denominator),
                                                                             static_cast<unsigned>(moves))
                                                                       : oracle(1);
                for (std::size_t state = 0; state < subject.states(); ++state) {
                    CAPTURE(moves, precision, state);
                    REQUIRE(encloses(steps.bounds(state), expected[state], denominator));
                    REQUIRE(is_narrow(steps.bounds(state), precision - 16));
                }
            }
        }
    });
}

TEST_CASE("tiles give what whole passes give") {
    const kw::walk subject{kw::board(400, 30).add_wall({7, 3}), kw::knight()};
    detail::job work({}, "");
    const detail::process steps = pose(subject, detail::query_of(detail::verb::survival), 30, work).steps;
    REQUIRE(steps.states() > 4 * detail::smallest_tile);
    const std::vector<oracle> expected = plainly_stepped(steps, 17);
    detail::stepper stepper(steps, work, detail::every_bit);
    stepper.advance_to(17);
    for (std::size_t state = 0; state < steps.states(); ++state)
        REQUIRE(as_oracle(stepper.value(state)) == expected[state]);
}

TEST_CASE("stepping in hardware doubles is within its bounds, as values drift in and out of their range") {
    for_varied_processes([](const detail::process& subject, detail::job& work) {
        constexpr i64 moves = 700;
        detail::float_stepper_in rough(detail::short_floats(), subject, work, {false, 20});
        detail::float_stepper_in precise(detail::long_floats(200), subject, work, {});
        rough.advance_to(moves);
        precise.advance_to(moves);
        for (std::size_t state = 0; state < subject.states(); ++state) {
            REQUIRE(overlap(rough.bounds(state), precise.bounds(state), 200));
            REQUIRE(is_narrow(rough.bounds(state), 20));
            REQUIRE(rough.bounds(state).high.is_zero() == precise.bounds(state).high.is_zero());
        }
    });
}

namespace {

/// Each stage is lost sooner than the one before, so the later ones fall ever farther behind. A state is a
/// stage, and the number of moves modulo `period`.
struct fading {
    using state = std::pair<int, int>;
    kw::long_weight steepest;
    int period;

    void moves(state from, auto&& to) const {
        const auto [stage, parity] = from;
        const int next = (parity + 1) % period;
        to({stage, next}, 3);
        to({stage + 1, next}, 1);
        to({stages, 0}, stage + 1 == stages ? steepest : kw::long_weight(1 + 5 * stage));
    }

    static constexpr int stages = 6;
    static bool is_lost(state where) { return where.first == stages; }
};

} // namespace

TEST_CASE("hardware doubles keep their bounds, and their speed, where values lie thousands of bits apart") {
    constexpr i64 moves = 5000;
    const kw::long_weight vast{detail::ratio{detail::bigint(1) << GENERATE(5, 450, 700)}};
    const fading model{vast, GENERATE(1, 2)};
    detail::job work({}, "");
    const auto asked = detail::query_for<detail::verb::position, fading>(fading::state{});
    auto source = detail::chain_of(model, asked, detail::max_i64, {}, work);
    source.asked.at_marked = true;
    source.graph.labels.marked = detail::states_where(source.graph.size(), [&](std::size_t state) {
        return state >= detail::first_model_state && state < source.graph.proper_size() &&
               source.model.state_of(state).second == 0;
    });
    const detail::process subject = detail::process_for(source.graph, source.asked, work, 1);
    const auto operations_of = [&](detail::float_stepper& steps) {
        const double before = work.spent();
        steps.advance_to(moves);
        return work.spent() - before;
    };
    detail::float_stepper_in rough(detail::short_floats(), subject, work, {false, 20});
    detail::float_stepper_in plain(detail::short_floats(), subject, work, {});
    const double share = operations_of(rough) / operations_of(plain);
    CHECK((share < 0.5 || !fits_words(vast)));
    for (std::size_t state = 0; state < subject.states(); ++state) {
        REQUIRE(overlap(rough.bounds(state), plain.bounds(state), 200));
        REQUIRE(is_narrow(rough.bounds(state), 20));
        REQUIRE(rough.bounds(state).high.is_zero() == plain.bounds(state).high.is_zero());
    }
}

} // namespace internals
