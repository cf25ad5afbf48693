// Bounds on chances, means and totals after enough moves that the walk has all but ended, or mixed. They
// come from the solve engine, whose cost does not depend on how slowly that happens.
//
// Let T be the longest mean time for which the walk stays among the states that it is sure to leave. It
// outlasts each stretch of 2 T moves with a chance of at most 1/2 (Markov's inequality), and only a walk that
// is still there keeps an answer from its limit. That settles every answer but those whose limit is 0, and
// those in a class that the walk goes round for ever. These come from the slowest mode of their class.
#pragma once

#include <knightwalk/engine/jump/gain_and_bias.hpp>
#include <knightwalk/engine/jump/slowest_mode.hpp>
#include <knightwalk/engine/solve/long_run.hpp>

namespace knightwalk::detail {

/// The chance of standing, after the moves, on a state that counts, or the mean of its value.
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
    /// For each state, if those that count have a value other than 1. The question is then not `forward`.
    const buffer<bigint>* values = nullptr;
    /// Whether the values are summed over the states from which the moves are made.
    bool is_total = false;
};

/// A template, so that only a program that needs it compiles the solver.
template <class Algebra = interval_algebra>
class long_run_jump {
public:
    /// Bounds for each wanted state. Empty if it cannot give them, or not within the budget.
    static buffer<interval> call(const long_run_question& asked, trial_budget& budget) {
        long_run_jump jump(asked, budget);
        if (jump.bound_by_limits() && jump.bound_by_modes())
            return std::move(jump.answers_);
        return {};
    }

private:
    static constexpr int iterations_per_round = 4;
    /// Inverse iteration forecasts its cost only after a few rounds. It may gain nothing for many, while a
    /// mode that is nearly as slow fades.
    static constexpr int rounds_before_forecast = 3;
    static constexpr int idle_rounds = 30;

    /// A total is a difference, of values that are seldom more than 2^12 times as large once the walk has
    /// mixed.
    static constexpr i64 bits_lost_in_a_total = 12;

    long_run_jump(const long_run_question& asked, trial_budget& budget)
        : asked_(asked), work_(budget.work), chain_(asked.chain), states_(asked.marked.size()),
          budget_(budget), bits_(asked.needed.bits + 4), closed_(closed_states(chain_.moves, chain_.classes)),
          live_(reachable(asked.forward ? chain_.moves : chain_.sources, asked.marked)), answers_(states_),
          is_settled_(states_where(
              states_, [&](size_t state) { return live_[state] == 0 || state >= chain_.proper_size(); })) {
        for (size_t state = 0; asked.values != nullptr && state < states_; ++state)
            values_.push_back(exactly((*asked.values)[state]));
    }

    [[nodiscard]] i64 sum_bits() const { return bits_ + 64; }

    [[nodiscard]] bool is_open(size_t state) const {
        return is_settled_[state] == 0 && (asked_.wanted == all_states || asked_.wanted == state);
    }

    /// Takes bounds on the state's mean after the moves, if they give its answer closely enough.
    void offer(u32 state, interval bounds) {
        if (asked_.is_total)
            bounds = subtract(total_plus_mean_[state], bounds, sum_bits());
        if (is_settled_[state] == 0 && asked_.needed.is_met_by(bounds)) {
            answers_[state] = std::move(bounds);
            is_settled_[state] = 1;
        }
    }

    /// Settles the states whose answer is close enough to its limit. Returns false if it passed the budget.
    bool bound_by_limits() {
        const state_set passing =
            states_where(states_, [&](size_t state) { return live_[state] != 0 && closed_[state] == 0; });
        interval remainder;
        bigint longest = 1;
        if (is_any(passing)) {
            const linear_system system(chain_, passing, flow::out, work_);
            // One solution gives T, and another the limits. With values, stopped_chain plans the second.
            const cost solution = jump_cost::long_run_solution(system.plan.size, asked_.needed.bits, true);
            if (!budget_.takes_on((values_.empty() ? 2 : 1) * solution))
                return false;
            longest = longest_time_in(system);
            remainder = {0, 1, -(bigint(asked_.moves - 1) / (longest * 2))};
        }
        if (asked_.is_total && !take_bias_as_values(longest))
            return false;
        if (!values_.empty())
            remainder = multiply(remainder, range_of(values_), sum_bits());
        const maybe<buffer<interval>> limits = asked_.forward ? limits_of_ends() : limits_of_starts();
        for (u32 state = 0; limits && state < states_; ++state) {
            if (!is_open(state) || (asked_.forward && closed_[state] != 0 && chain_.totals[state] != 0))
                continue;
            const interval& limit = (*limits)[state];
            if (closed_[state] != 0 && !asked_.forward)
                offer(state, limit);
            else
                offer(state, hull(subtract(limit, remainder, sum_bits()), add(limit, remainder, sum_bits()),
                                  sum_bits()));
        }
        return !budget_.shortfall;
    }

    /// An upper bound on T, for the system of the states that the walk is sure to leave.
    bigint longest_time_in(const linear_system& system) {
        Algebra rough{work_, {8, nothing}};
        const right_side<interval> right{
            system.for_each_unknown([&](u32 state) { return chain_.timed_weight(state); })};
        const interval longest = range_of(typename Algebra::solver(rough, system)(right, all_states));
        return (longest.high << longest.exponent.clamped(endless_shift)) + 1;
    }

    /// The classes that keep the walk for good, and in which some state counts.
    [[nodiscard]] state_set endless() const {
        return states_where(states_, [&](size_t state) { return closed_[state] != 0 && live_[state] != 0; });
    }

    /// Turns a total into a mean, as gain_and_bias.hpp describes. The bias adds up as many as `longest`
    /// rewards, so it needs more bits where the moves are fewer and most of it cancels.
    bool take_bias_as_values(const bigint& longest) {
        bits_ += bits_lost_in_a_total + larger<i64>(longest.bits() - bigint(asked_.moves).bits(), 0);
        Algebra algebra{work_, {bits_ + spare_bits_waived, nothing}};
        maybe<gain_and_bias> found = find_gain_and_bias(algebra, chain_, endless(), values_, budget_);
        if (!found)
            return false;
        values_ = std::move((*found).bias);
        total_plus_mean_ = std::move((*found).gain);
        for (size_t state = 0; state < states_; ++state)
            total_plus_mean_[state] =
                algebra.add(algebra.multiply(total_plus_mean_[state], exactly(asked_.moves)), values_[state]);
        return true;
    }

    /// The interval from 0 to the largest of the values.
    [[nodiscard]] interval range_of(const buffer<interval>& values) const {
        interval range;
        for (const interval& value : values)
            range = hull(range, value, sum_bits());
        return range;
    }

    /// The limit of the answer for each start. Nothing if the walk may go round a class whose states do not
    /// all count the same.
    maybe<buffer<interval>> limits_of_starts() {
        const state_set targets = asked_.on_arrival ? state_set() : endless();
        if (!is_any(targets))
            return buffer<interval>(states_);
        buffer<interval> of_class(values_.size());
        bool is_even = true;
        chain_.classes.for_each([&](const u32* first, const u32* last) {
            maybe<interval> range;
            for (const u32* state = first; targets[*first] != 0 && state != last; ++state)
                if (*state < chain_.proper_size())
                    range = range ? hull(*range, weight_of(*state), sum_bits()) : weight_of(*state);
            is_even = is_even && (!range || is_narrow(*range, asked_.needed.bits));
            for (const u32* state = first; range && !values_.empty() && state != last; ++state)
                of_class[*state] = *range;
        });
        if (!is_even)
            return nothing;
        Algebra algebra{work_, {bits_ + spare_bits_waived, asked_.needed.negligible}};
        if (values_.empty())
            return long_run(algebra, chain_, all_states).hitting_chance(targets).values;
        return stopped_chain(algebra, chain_, targets, budget_).value_at_stop(of_class);
    }

    /// The limit of the chance of standing on each state. It is valid for the states that are passed through,
    /// where it is 0, and for those that have no moves.
    maybe<buffer<interval>> limits_of_ends() {
        u32 start = 0;
        while (asked_.marked[start] == 0)
            ++start;
        buffer<interval> limits(states_);
        if (closed_[start] != 0) {
            limits[start] = exactly(1);
            return limits;
        }
        Algebra algebra{work_, {bits_ + spare_bits_waived, asked_.needed.negligible}};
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

    /// Settles the rest by the slowest mode of their class, and returns whether it could. It cannot with
    /// auxiliary states, since a mode would count their steps as moves.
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
                is_going_well = chain_.owners == nullptr && bound_by_mode(first, last) && !has_open();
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
        const i64 precision = slowest_mode::precision_for(bits_, asked_.moves);
        const cost measuring{jump_cost::interval_pass(real(last - first), precision).operations};
        // A class that is left needs inverse iteration, which takes about one such pass for each bit.
        if (!budget_.allows(closed_[*first] != 0 ? 0 : real(bits_) * measuring.operations) ||
            !budget_.takes_on(4 * measuring))
            return false;
        work_.spend(4 * measuring.operations);
        slowest_mode mode(chain_, first, last, bits_, asked_.moves - (asked_.on_arrival ? 1 : 0));
        if (!mode.find_scales() || (mode.measure() > 0 && !iterate(mode, *first, precision, measuring)) ||
            !mode.has_mixed())
            return false;

        // The answers are products of a part that is each state's own and a part that is its side's.
        interval sides[2];
        for (const u32* state = first; state != last; ++state) {
            interval& side = sides[asked_.forward ? mode.last_side_from(*state) : mode.side_of(*state)];
            if (const interval counted = weight_of(*state); !counted.high.is_zero())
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
    [[nodiscard]] interval weight_of(u32 state) const {
        if (!values_.empty())
            return values_[state];
        if (!asked_.on_arrival)
            return exactly(asked_.marked[state]);
        u64 arriving = 0;
        chain_.moves.for_row(state, [&](u32 next, u64 weight) { arriving += asked_.marked[next] * weight; });
        return divide(exactly(arriving), exactly(chain_.totals[state]), sum_bits());
    }

    /// Inverse iteration in the class of `member`. Returns whether the rates came to agree.
    bool iterate(slowest_mode& mode, u32 member, i64 precision, const cost& measuring) {
        const buffer<u32>& class_of = chain_.classes.class_of;
        const linear_system system(
            chain_, states_where(states_, [&](size_t state) { return class_of[state] == class_of[member]; }),
            flow::out, work_);
        if (!budget_.takes_on(jump_cost::long_run_solution(system.plan.size, precision, true)))
            return false;
        Algebra algebra{work_, {precision, nothing}};
        typename Algebra::solver solver(algebra, system);
        const cost solution = jump_cost::long_run_solution(system.plan.size, precision, false);
        const cost round{iterations_per_round * solution.operations + 2 * measuring.operations,
                         solution.bytes};
        i64 first = 0, least = max_i64;
        for (int rounds = 1, last_gain = 1; rounds <= 2 * last_gain + idle_rounds && budget_.takes_on(round);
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
            if (rounds > rounds_before_forecast && !budget_.allows(rounds_to_come * round.operations))
                return false;
            mode.accelerate();
        }
        return false;
    }

    const long_run_question& asked_;
    job& work_;
    classified_chain chain_;
    size_t states_;
    trial_budget& budget_;
    /// To how many bits the parts of an answer are found.
    i64 bits_;
    state_set closed_;
    /// The states whose answer can be other than 0.
    state_set live_;
    buffer<interval> answers_;
    state_set is_settled_;
    /// The values whose mean is sought. Empty if they are 1 on the marked states and 0 elsewhere.
    buffer<interval> values_;
    /// For a total, K G + H.
    buffer<interval> total_plus_mean_;
};

} // namespace knightwalk::detail
