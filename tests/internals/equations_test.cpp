// A corrupted table of the whole walk is rejected, and for the right reason.
#include "awkward.hpp"
#include "support/catch.hpp"

#include <memory>

namespace internals {
namespace {

using detail::solution_fault;
using detail::verb;

/// It has a pit, a goal, and a room with drift that cannot be left.
constexpr kw::walk grounds() {
    return {kw::board::from_map("...#...\n"
                                "o.*#...")
                .add_link({0, 2}, {0, 5}),
            kw::piece{{0, 1, 3}, {0, -1}, {1, 0, 2}, {-1, 0}}, kw::edge::legal};
}

class solved_grounds {
public:
    explicit solved_grounds(verb asked)
        : source_(chain_for(asked)),
          values_(std::make_unique<detail::frozen_solution>(source_.graph, source_.asked)) {
        if (asked == verb::stationary)
            visits_ = std::make_unique<detail::frozen_solution>(source_.graph, chain_for(verb::visits).asked);
    }

    [[nodiscard]] std::size_t states() const { return source_.graph.size(); }
    [[nodiscard]] const detail::frozen_solution& values() const { return *values_; }

    /// The verdict when change(state, value) has been applied to each value. An infinite one is 0/0.
    template <class Change>
    [[nodiscard]] solution_fault verdict(const Change& change) const {
        auto changed = std::make_unique<detail::frozen_solution>(*values_);
        std::size_t used = 0;
        for (std::size_t state = 0; state < states(); ++state) {
            detail::ratio value{values_->part<bigint>(2 * state), values_->part<bigint>(2 * state + 1)};
            change(state, value);
            for (const bigint* part : {&value.numerator, &value.denominator}) {
                for (std::size_t limb = 0; limb < part->size(); ++limb)
                    changed->limbs.items[used++] = part->limb(limb);
                changed->ends.items[2 * state + (part == &value.numerator ? 1 : 2)] =
                    static_cast<detail::u32>(used);
            }
        }
        return detail::equation_checker(source_.graph, source_.asked, *changed).check(visits_.get());
    }

    [[nodiscard]] solution_fault verdict_with(std::size_t chosen, const detail::ratio& wrong) const {
        return verdict(
            [&](std::size_t state, detail::ratio& value) { value = state == chosen ? wrong : value; });
    }

private:
    [[nodiscard]] detail::walk_chain chain_for(verb asked) const {
        detail::job work({}, "");
        const bool has_start = asked == verb::visits || asked == verb::stationary;
        return detail::chain_of(walk_,
                                detail::query_of(asked, has_start ? kw::place{0, 0} : kw::every_square),
                                detail::max_i64, {}, work);
    }

    kw::walk walk_ = grounds();
    detail::walk_chain source_;
    std::unique_ptr<detail::frozen_solution> values_;
    std::unique_ptr<detail::frozen_solution> visits_;
};

/// A question whose system is too large for one evaluation, taken through the three steps.
struct solved_in_three {
    detail::walk_chain source;
    std::unique_ptr<detail::frozen_solution> first;
    std::unique_ptr<detail::frozen_solution> last;

    solved_in_three(const kw::walk& subject, const detail::walk_query& asked, detail::job& work)
        : source(detail::chain_of(subject, asked, detail::max_i64, {}, work)),
          first(std::make_unique<detail::frozen_solution>(source.graph, source.asked)) {
        REQUIRE_FALSE(first->left.system.is_empty());
        const auto lifted = std::make_unique<detail::deferred_solution>(first->left);
        last = std::make_unique<detail::frozen_solution>(source.graph, source.asked, lifted.get());
        REQUIRE(last->left.system.is_empty());
    }

    [[nodiscard]] solution_fault verdict(const detail::frozen_solution* visits = nullptr) const {
        return detail::equation_checker(source.graph, source.asked, *last).check(visits);
    }
};

} // namespace

TEST_CASE("any one wrong value in a table of the whole walk is caught") {
    for (const verb asked :
         {verb::reach_ever, verb::duration, verb::return_time, verb::visits, verb::stationary}) {
        const solved_grounds solved(asked);
        const detail::frozen_solution& values = solved.values();
        REQUIRE(solved.verdict([](std::size_t, detail::ratio&) {}) == solution_fault::none);
        for (std::size_t state = detail::lost; state < solved.states(); ++state) {
            CAPTURE(asked, state);
            if (values.is_infinite(state)) {
                CHECK(solved.verdict_with(state, {5, 1}) != solution_fault::none);
                continue;
            }
            const detail::ratio right{values.part<bigint>(2 * state), values.part<bigint>(2 * state + 1)};
            CHECK(solved.verdict_with(state, {right.numerator + 1, right.denominator}) !=
                  solution_fault::none);
            CHECK(solved.verdict_with(state, {0, 0}) != solution_fault::none);
        }
    }
}

TEST_CASE("values that satisfy each equation, but not the conditions beside them, are caught") {
    const auto doubled = [](std::size_t, detail::ratio& value) { value.numerator = value.numerator * 2; };
    CHECK(solved_grounds(verb::stationary).verdict(doubled) == solution_fault::wrong_total);
    CHECK(solved_grounds(verb::return_time).verdict(doubled) == solution_fault::wrong_total);
    CHECK(solved_grounds(verb::reach_ever).verdict(doubled) == solution_fault::wrong_equation);
    CHECK(solved_grounds(verb::reach_ever).verdict([](std::size_t, detail::ratio& value) {
        value = {1, 1};
    }) == solution_fault::wrong_zero);
    CHECK(solved_grounds(verb::duration).verdict([](std::size_t, detail::ratio& value) { value = {0, 0}; }) ==
          solution_fault::wrong_infinity);
}

TEST_CASE("shares that have the right total, but that a move would change, are caught") {
    // The last two states are in the room.
    const solved_grounds solved(verb::stationary);
    const std::size_t last = solved.states() - 1;
    const auto swapped = [&](std::size_t state, detail::ratio& value) {
        const std::size_t from = state == last ? last - 1 : state == last - 1 ? last : state;
        value = {solved.values().part<bigint>(2 * from), solved.values().part<bigint>(2 * from + 1)};
    };
    CHECK(solved.verdict(swapped) == solution_fault::wrong_equation);
}

TEST_CASE("a prime that divides a denominator is passed over by the check") {
    constexpr u64 prime = (u64{1} << 61) - 1;
    CHECK(solved_grounds(verb::visits).verdict([&](std::size_t, detail::ratio& value) {
        value = {value.numerator * prime, value.denominator * prime};
    }) == solution_fault::none);
}

TEST_CASE("a system that is too large for one evaluation is solved in three") {
    const kw::walk rounds{kw::board{17}.add_wall({1, 2}), kw::knight()};
    detail::job work({}, "");
    CHECK(solved_in_three(rounds, detail::query_of(verb::duration), work).verdict() == solution_fault::none);
}

TEST_CASE("so is one with drift whose values flow in, and that comes after a small one") {
    // From the hall the walk comes to the goal, or to a loop in the top row that it cannot leave.
    kw::board house{19, 17};
    for (i64 column = 0; column != house.columns(); ++column)
        house.add_wall({1, column});
    house.add_link({0, 4}, {0, 0}).add_link({5, 5}, {0, 0}).add_goal({9, 9});
    const kw::walk drifter{house, kw::piece{{0, 1, 2}, {0, -1}, {1, 0}, {-1, 0}}, kw::edge::stay};
    detail::job work({}, "");
    const solved_in_three visits(drifter, detail::query_of(verb::visits, {2, 0}), work);
    const solved_in_three shares(drifter, detail::query_of(verb::stationary, {2, 0}), work);
    CHECK(shares.first->left.number == 1);
    CHECK(visits.verdict() == solution_fault::none);
    CHECK(shares.verdict(visits.last.get()) == solution_fault::none);
}

} // namespace internals
