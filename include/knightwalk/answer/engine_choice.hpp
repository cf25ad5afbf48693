// Which engine answers a question about a number of moves.
#pragma once

#include <knightwalk/answer/from_long_run.hpp>
#include <knightwalk/engine/jump/extrapolation.hpp>
#include <knightwalk/engine/jump/fixed_powers.hpp>
#include <knightwalk/engine/jump/interval_stepper.hpp>

namespace knightwalk::detail {

/// Whether to jump: as the caller says, or if that is within the limits and stepping is not, or is cheaper.
/// Constant evaluation always steps.
template <class JumpCost>
constexpr bool should_jump(const job& work, const cost& stepping, const JumpCost& estimate_jump) {
    if (work.is_compile_time() || work.settings().engine != engine::automatic)
        return !work.is_compile_time() && work.settings().engine == engine::jump;
    const cost jumping = estimate_jump();
    return work.affords(stepping) == work.affords(jumping) ? jumping.operations < stepping.operations
                                                           : work.affords(jumping);
}

/// How floats get to their first number of moves. Stepping and powers of the matrix in floats are sure to
/// work. Three ways are often far cheaper, but only trying shows whether they work. They are tried in this
/// order, and each is given up once it has spent a share of what the later ones would cost:
/// 1. the long run, from the solve engine;
/// 2. extrapolation;
/// 3. powers of the matrix in fixed point.
///
/// The classic question has use only for stepping and extrapolation, and does not compile the rest.
template <bool IsClassic>
class float_choice {
public:
    /// The problem's range is in terms of the process. `rough_bits` is as in `float_methods`.
    float_choice(const problem& posed, const process& subject, const accuracy& needed,
                 const step_format& stepping, i64 rough_bits, job& work)
        : posed_(posed), subject_(subject), work_(work), moves_(posed.range.moves.first),
          needed_{needed.bits - bits_not_worth_settling(posed.range.count(subject.states())),
                  needed.negligible},
          sure_(stepping), sure_cost_(stepping.estimate(subject, posed.range.moves.last)),
          carrying_on_(interval_stepper::estimate(subject, needed.bits, length_of(posed.range.moves) - 1)) {
        if constexpr (!IsClassic) {
            const step_format rough = stepping.in_floats({false, rough_bits});
            const cost roughly = rough.estimate(subject, moves_);
            if (moves_ == posed.range.moves.last && roughly.operations < sure_cost_.operations)
                sure_ = rough, sure_cost_ = roughly;
            const step_format powers = stepping.in_floats({true, rough_bits});
            const cost powering =
                powers.estimate(subject, moves_) +
                cost{stepping.in_floats().estimate(subject, posed.range.moves.last - moves_).operations};
            if (should_jump(work, sure_cost_, [&] { return powering; }))
                sure_ = powers, sure_cost_ = powering;
        }
    }

    /// The cheaper of the two sure ways, and its cost.
    [[nodiscard]] const step_format& sure_way() const { return sure_; }
    [[nodiscard]] const cost& sure_cost() const { return sure_cost_; }

    /// Bounds on the answers after the first number of moves. Empty if the sure way is to be taken.
    buffer<interval> try_to_jump() {
        if (work_.settings().engine == engine::step)
            return {};
        if constexpr (IsClassic) {
            return try_settling(sure_cost_, 0);
        } else {
            const maybe<cost> powering = fixed_point_cost(needed_.bits);
            buffer<interval> answers = powering ? try_settling(*powering, share_before_fixed_point)
                                                : try_settling(sure_cost_, share_on_the_chance_of_drift);
            // A second try has more digits, for values that are farther apart.
            const double deadline = work_.spent() + sure_cost_.operations;
            for (const i64 bits : {needed_.bits, needed_.bits + bits_for_a_second_try})
                if (answers.empty() && work_.spent() < deadline)
                    answers = try_fixed_point(bits);
            return answers;
        }
    }

private:
    /// The shares of the other way's cost that a try may waste.
    static constexpr double share_if_likely = 0.6, share_on_the_chance_of_drift = 0.25;
    /// Powers in fixed point gain by drift themselves, so less is staked on it before them.
    static constexpr double share_before_fixed_point = 0.06;
    static constexpr double drifting_moves_per_diameter = 8;
    static constexpr double budget_growth = 4;
    /// What the long run may take for each state, on the chance that drift has ended the walk.
    static constexpr double early_trial_per_state = 20'000;
    static constexpr i64 bits_for_a_second_try = 58;

    /// An accuracy has bits to spare, so that a rounding is seldom in doubt. A jump pays for each bit, so it
    /// keeps only enough of them to make a doubt unlikely among this number of `answers`.
    static i64 bits_not_worth_settling(double answers) {
        constexpr i64 least_spare_bits = 12;
        constexpr double most_answers = 60'000;
        return format::spare_bits - least_spare_bits -
               bit_length(static_cast<u64>(smaller(answers, most_answers)));
    }

    /// Nothing unless powers in fixed point are worth trying. They seldom work where no class has a good part
    /// of the states, as the values then drift ever farther apart, so such a try does not put off a refusal.
    [[nodiscard]] maybe<cost> fixed_point_cost(i64 bits) const {
        constexpr size_t most_states_per_member = 4;
        const cost powering = fixed_powers<>::estimate(subject_, bits, moves_) + carrying_on_;
        if (powering.operations > share_if_likely * sure_cost_.operations || !work_.affords(powering) ||
            (!work_.affords(sure_cost_) &&
             components(subject_.moves()).largest_size() < subject_.states() / most_states_per_member))
            return nothing;
        return powering;
    }

    buffer<interval> try_fixed_point(i64 bits) {
        const maybe<cost> powering = fixed_point_cost(bits);
        if (!powering)
            return {};
        work_.plan(*powering);
        buffer<interval> answers =
            fixed_powers<>::answers_after(subject_, work_, needed_.bits, bits, moves_, sure_cost_.operations);
        for (u32 state = 0; state < answers.size(); ++state)
            if ((posed_.range.wanted == all_states || posed_.range.wanted == state) &&
                !needed_.is_met_by(answers[state]))
                return {};
        return answers;
    }

    /// Tries the long run and extrapolation, which need the walk to settle. `rival` is what it costs without
    /// them.
    buffer<interval> try_settling(const cost& rival, double share_for_drift) {
        const double expected = extrapolation::expected_moves(subject_, needed_, moves_);
        const cost settling = extrapolating(expected);
        const bool is_forced = IsClassic && work_.settings().engine == engine::jump;
        const bool is_likely =
            real(moves_) > 2 * expected && (is_forced || settling.operations < rival.operations);
        const double most = is_forced ? unlimited_operations : rival.operations;
        if constexpr (!IsClassic)
            if (buffer<interval> answers =
                    try_long_run(is_likely ? settling : rival, is_likely ? most : 0, expected);
                !answers.empty())
                return answers;
        if (is_likely)
            return extrapolate(settling, share_if_likely * most);
        // With drift, a walk settles after a few times its diameter, and not its square.
        const cost least = extrapolating(drifting_moves_per_diameter * subject_.diameter);
        const double budget = work_.affords(rival) ? share_for_drift * most : trial_operations;
        if (!IsClassic && most > trial_operations && least.operations < budget && work_.affords(least))
            return extrapolate(least, budget);
        return {};
    }

    [[nodiscard]] cost extrapolating(double settling_moves) const {
        return extrapolation::estimate(subject_, needed_, moves_, settling_moves, sure_.new_floats) +
               carrying_on_;
    }

    buffer<interval> extrapolate(const cost& estimate, double budget) {
        work_.plan(estimate);
        return extrapolation(subject_, work_, needed_, posed_.range.wanted, moves_, sure_.new_floats)
            .run(budget);
    }

    /// `next` is the cost of the way that would be taken next. While the long run falls short of a budget
    /// below `most_in_turns`, it takes turns with extrapolation, and their budgets grow.
    buffer<interval> try_long_run(const cost& next, double most_in_turns, double settling_moves) {
        const double worth = next.operations - carrying_on_.operations;
        // Before a walk can have spread over its states, only drift can have ended it.
        const bool is_early = real(moves_) < settling_moves / 2;
        const bool is_last_resort = !is_early && !work_.affords(next);
        double operations = is_early
                                ? smaller(share_on_the_chance_of_drift / 2 * worth,
                                          trial_operations + early_trial_per_state * real(subject_.states()))
                            : is_last_resort ? worth
                                             : share_if_likely * worth;
        for (;;) {
            trial_budget budget{work_, operations, is_last_resort};
            buffer<interval> answers = from_long_run(posed_, subject_, needed_, budget);
            if (!answers.empty() || !budget.shortfall || *budget.shortfall >= most_in_turns)
                return answers;
            if (answers = extrapolate(next, share_if_likely * *budget.shortfall); !answers.empty())
                return answers;
            operations = budget_growth * *budget.shortfall;
        }
    }

    const problem& posed_;
    const process& subject_;
    job& work_;
    i64 moves_;
    accuracy needed_;
    step_format sure_;
    cost sure_cost_;
    /// What the rest of a series takes after a jump.
    cost carrying_on_;
};

} // namespace knightwalk::detail
