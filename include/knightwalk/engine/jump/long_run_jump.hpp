// Bounds on chances after so many moves that the walk has all but ended, or mixed. They come from the solve
// engine, whose cost does not depend on how slowly that happens.
//
// Let T be the longest mean time for which the walk stays among the states that it is sure to leave. It
// outlasts each stretch of 2 T moves with a chance of at most 1/2 (Markov's inequality), and only a walk that
// is still there keeps an answer from its limit. That settles every answer but those whose limit is 0, and
// those in a class that the walk goes round for ever. These come from the slowest mode of their class.
#pragma once

#include <knightwalk/engine/jump/costs.hpp>
#include <knightwalk/engine/jump/slowest_mode.hpp>
#include <knightwalk/engine/solve/long_run.hpp>

namespace knightwalk::detail {

/// The chance of standing, after the moves, on a state that counts.
struct long_run_question {
    markov_chain chain;
    /// The states that count, or the one start if it is `forward`.
    const state_set& marked;
    /// Whether there is an answer for each state to end on, and not for each start.
    bool forward;
    /// Whether a marked state counts only at the move that arrives there. It then has no moves.
    bool on_arrival;
    /// A state, or all_states.
    u32 wanted;
    /// At least 2.
    i64 moves;
    accuracy needed;
};

/// When it is to be given up.
struct long_run_budget {
    double operations = 0;
    /// Whether passing the limits is to refuse the request, since no other engine is within them.
    bool is_last_resort = false;
};

struct long_run_bounds {
    /// Bounds for each wanted state, or empty.
    buffer<interval> answers;
    /// If it was given up only for its cost, about the operations that it takes.
    maybe<double> operations;
};

/// A template, so that only a program that needs it compiles the solver.
template <class Algebra = interval_algebra>
class long_run_jump {
public:
    static long_run_bounds call(const long_run_question& asked, const long_run_budget& budget, job& work) {
        long_run_jump jump(asked, budget, work);
        if (jump.bound_by_limits() && jump.bound_by_modes())
            return {std::move(jump.answers_), nothing};
        return {{}, jump.shortfall_};
    }

private:
    static constexpr int iterations_per_round = 4;
    /// The first rounds say too little of the rest, and may gain nothing while a rival mode fades.
    static constexpr int rounds_before_forecast = 3;
    static constexpr int idle_rounds = 30;

    long_run_jump(const long_run_question& asked, const long_run_budget& budget, job& work)
        : asked_(asked), budget_(budget), work_(work), chain_(asked.chain), states_(asked.marked.size()),
          closed_(closed_states(chain_.moves, chain_.classes)),
          live_(reachable(asked.forward ? chain_.moves : chain_.sources, asked.marked)), answers_(states_),
          is_settled_(complement(live_)) {}

    [[nodiscard]] bool is_open(size_t state) const {
        return is_settled_[state] == 0 && (asked_.wanted == all_states || asked_.wanted == state);
    }

    void offer(u32 state, interval bounds) {
        if (is_settled_[state] == 0 && asked_.needed.is_met_by(bounds)) {
            answers_[state] = std::move(bounds);
            is_settled_[state] = 1;
        }
    }

    bool is_within_budget(double operations) {
        if (planned_ + operations > budget_.operations)
            shortfall_ = planned_ + operations;
        work_.expect(shortfall_ ? 0 : operations);
        return !shortfall_;
    }

    /// Plans the work, unless it is too much.
    bool takes_on(cost work) {
        work.bytes += jump_cost::long_run_bytes(real(states_), asked_.needed.bits);
        if (!is_within_budget(work.operations) || !(budget_.is_last_resort || work_.affords(work)))
            return false;
        work_.plan(work);
        planned_ += work.operations;
        return true;
    }

    /// Returns false if it gave up.
    bool bound_by_limits() {
        const state_set passing =
            states_where(states_, [&](size_t state) { return live_[state] != 0 && closed_[state] == 0; });
        interval remainder;
        if (is_any(passing)) {
            const linear_system system(chain_, passing, flow::out, work_);
            // One solution gives T, and another the limits.
            if (!takes_on(2 * jump_cost::long_run_solution(system.plan.size, asked_.needed.bits, true)))
                return false;
            remainder = chance_of_lasting(system);
        }
        const maybe<buffer<interval>> limits = asked_.forward ? limits_of_ends() : limits_of_starts();
        const i64 precision = asked_.needed.bits + 64;
        for (u32 state = 0; limits && state < states_; ++state) {
            if (!is_open(state) || (asked_.forward && closed_[state] != 0 && chain_.totals[state] != 0))
                continue;
            const interval& limit = (*limits)[state];
            if (closed_[state] != 0 && !asked_.forward)
                offer(state, limit);
            else
                offer(state, hull(subtract(limit, remainder, precision), add(limit, remainder, precision),
                                  precision));
        }
        return true;
    }

    /// From 0 to a bound on the chance that a walk is still in the system before the last move.
    interval chance_of_lasting(const linear_system& system) {
        Algebra rough{work_, {8, nothing}};
        const right_side<interval> right{
            system.for_each_unknown([&](u32 state) { return chain_.totals[state]; })};
        bigint longest = 1;
        for (const interval& time : typename Algebra::solver(rough, system)(right, all_states))
            longest = larger(longest, (time.high << time.exponent.clamped(128)) + 1);
        return {0, 1, -(bigint(asked_.moves - 1) / (longest * 2))};
    }

    /// Nothing if the walk may go round a class in which only some states count.
    maybe<buffer<interval>> limits_of_starts() {
        if (asked_.on_arrival)
            return buffer<interval>(states_);
        const state_set targets =
            states_where(states_, [&](size_t state) { return closed_[state] != 0 && live_[state] != 0; });
        for (size_t state = 0; state < states_; ++state)
            if (targets[state] != 0 && asked_.marked[state] == 0)
                return nothing;
        Algebra algebra{work_, {asked_.needed.bits + 4, asked_.needed.negligible}};
        return long_run(algebra, chain_, all_states).hitting_chance(targets).values;
    }

    /// Those of the states that are passed through, which are 0, and of the states that have no moves.
    maybe<buffer<interval>> limits_of_ends() {
        u32 start = 0;
        while (asked_.marked[start] == 0)
            ++start;
        buffer<interval> limits(states_);
        if (closed_[start] != 0) {
            limits[start] = exactly(1);
            return limits;
        }
        Algebra algebra{work_, {asked_.needed.bits + 4, asked_.needed.negligible}};
        const buffer<interval> visits =
            long_run(algebra, chain_, all_states).visits_from(start, closed_).values;
        for (u32 state = 0; state < states_; ++state) {
            if (chain_.totals[state] != 0)
                continue;
            chain_.sources.for_row(state, [&](u32 source, u64 weight) {
                const interval share = algebra.divide(exactly(weight), exactly(chain_.totals[source]));
                limits[state] = algebra.add(limits[state], algebra.multiply(visits[source], share));
            });
        }
        return limits;
    }

    /// Returns whether every wanted state is settled.
    bool bound_by_modes() {
        bool is_going_well = true;
        chain_.classes.for_each([&](const u32* first, const u32* last) {
            const auto has_open = [&] {
                for (const u32* state = first; state != last; ++state)
                    if (is_open(*state))
                        return true;
                return false;
            };
            if (!is_going_well || !has_open())
                return;
            if (!stands_alone(first, last))
                is_going_well = false;
            else if (last - first == 1 && !has_loop(*first))
                offer(*first, {});
            else
                is_going_well = bound_by_mode(first, last) && !has_open();
        });
        return is_going_well;
    }

    [[nodiscard]] bool has_loop(u32 state) const {
        bool found = false;
        chain_.moves.for_row(state, [&](u32 next, u64) { found = found || next == state; });
        return found;
    }

    /// Whether a class has moves, and its answers depend on none outside it.
    [[nodiscard]] bool stands_alone(const u32* first, const u32* last) const {
        const buffer<u32>& class_of = chain_.classes.class_of;
        bool has_others = false;
        for (const u32* state = first; state != last; ++state)
            (asked_.forward ? chain_.sources : chain_.moves).for_row(*state, [&](u32 other, u64) {
                has_others = has_others || (class_of[other] != class_of[*state] && live_[other] != 0 &&
                                            !(asked_.on_arrival && asked_.marked[other] != 0));
            });
        return !has_others && chain_.totals[*first] != 0;
    }

    bool bound_by_mode(const u32* first, const u32* last) {
        const i64 bits = asked_.needed.bits + 4;
        const i64 precision = slowest_mode::precision_for(bits, asked_.moves);
        const cost measuring = jump_cost::mode_measurement(real(states_), real(chain_.moves.columns.size()),
                                                           real(last - first), precision);
        // A class that is left needs inverse iteration, which takes about one such pass for each bit.
        if (!is_within_budget(closed_[*first] != 0 ? 0 : real(bits) * measuring.operations) ||
            !takes_on(4 * measuring))
            return false;
        work_.spend(4 * measuring.operations);
        slowest_mode mode(chain_, first, last, bits, asked_.moves - (asked_.on_arrival ? 1 : 0));
        if (!mode.find_scales() || (mode.measure() > 0 && !iterate(mode, *first, precision, measuring)) ||
            !mode.has_mixed())
            return false;

        // The answers are products of a part that is each state's own and a part that is its side's.
        interval sides[2];
        for (const u32* state = first; state != last; ++state) {
            interval& side = sides[asked_.forward ? mode.last_side_from(*state) : mode.side_of(*state)];
            if (const interval counted = weight_of(*state, precision); !counted.high.is_zero())
                side = add(side,
                           multiply(counted, asked_.forward ? mode.from(*state) : mode.to(*state), precision),
                           precision);
        }
        for (interval& side : sides)
            side = multiply(side, mode.common(), precision);
        for (const u32* state = first; state != last; ++state)
            offer(*state, asked_.forward
                              ? multiply(mode.to(*state), sides[mode.side_of(*state)], precision)
                              : multiply(mode.from(*state), sides[mode.last_side_from(*state)], precision));
        return true;
    }

    /// How much a state of a class counts. An arrival is counted a move early, by its chance.
    [[nodiscard]] interval weight_of(u32 state, i64 precision) const {
        if (!asked_.on_arrival)
            return exactly(asked_.marked[state]);
        u64 arriving = 0;
        chain_.moves.for_row(state, [&](u32 next, u64 weight) { arriving += asked_.marked[next] * weight; });
        return divide(exactly(arriving), exactly(chain_.totals[state]), precision);
    }

    /// Inverse iteration in the class of `member`. Returns whether the rates came to agree.
    bool iterate(slowest_mode& mode, u32 member, i64 precision, const cost& measuring) {
        const buffer<u32>& class_of = chain_.classes.class_of;
        const linear_system system(
            chain_, states_where(states_, [&](size_t state) { return class_of[state] == class_of[member]; }),
            flow::out, work_);
        if (!takes_on(jump_cost::long_run_solution(system.plan.size, precision, true)))
            return false;
        Algebra algebra{work_, {precision, nothing}};
        typename Algebra::solver solver(algebra, system);
        const cost solution = jump_cost::long_run_solution(system.plan.size, precision, false);
        const cost round{iterations_per_round * solution.operations + 2 * measuring.operations,
                         solution.bytes};
        i64 first = 0, least = max_i64;
        for (int rounds = 1, last_gain = 1; rounds <= 2 * last_gain + idle_rounds && takes_on(round);
             ++rounds) {
            for (int iteration = 0; iteration < iterations_per_round; ++iteration)
                mode.improve(solver, system);
            work_.spend(2 * measuring.operations);
            const i64 missing = mode.measure();
            if (missing <= 0)
                return true;
            if (missing < least) {
                least = missing;
                last_gain = rounds;
            }
            // By now the shape is near enough to show whether the moves can be enough.
            first = rounds == 1 ? missing : first;
            if (rounds == 1 && !mode.has_mixed())
                return false;
            const double rounds_to_come = real(rounds) * real(least) / real(first - least + 1);
            if (rounds > rounds_before_forecast && !is_within_budget(rounds_to_come * round.operations))
                return false;
            mode.accelerate();
        }
        return false;
    }

    const long_run_question& asked_;
    long_run_budget budget_;
    job& work_;
    classified_chain chain_;
    size_t states_;
    state_set closed_;
    /// The states whose answer can be other than 0.
    state_set live_;
    buffer<interval> answers_;
    state_set is_settled_;
    double planned_ = 0;
    maybe<double> shortfall_;
};

} // namespace knightwalk::detail
