// The best strategy in a subgame whose values the graph leaves open, and proven bounds on those values.
//
// Policy iteration finds the strategy. Each is evaluated by iterative refinement: the residuals are exact,
// and rough_solver guesses the corrections. None of that is trusted. The proof is in the last stage, in
// integers:
//
// - no choice of a maximizer, and no pick of a minimizer, leads to more than the upper bound of its state;
// - no choice of a minimizer, and no pick of a maximizer, leads to less than the lower bound;
// - the seekers' picks surely leave the subgame.
//
// So the bounds hold for the best value and for that of the picks alike, and tied choices need no order.
#pragma once

#include <knightwalk/decision/rough_solver.hpp>
#include <knightwalk/decision/subgame.hpp>

namespace knightwalk::detail {

/// `Room` is the subgame's. The bounds count steps, as in scaled_numbers.hpp.
template <class Number, choice_room Room>
class subgame_bounds {
    using weight = weight_type<Number>;
    using game_type = subgame<Room>;

public:
    enum class stage { improving, solving_upper, solving_lower, widening, proven, failed };

    stage now = stage::failed;
    /// The `low_bound` and the `high_bound` for each state.
    array_up_to<Number, Room.states> bounds[2]{};

    /// `known` has the two bounds for each state of the process that the subgame leads to. If `only_guesses`,
    /// the work ends with the strategy, and proves nothing.
    constexpr void start(const auto& process, game_type& game, const auto& known, const Number& unit,
                         bool only_guesses) {
        only_guesses_ = only_guesses, rounds_ = 0;
        if constexpr (is_in_words<Number>)
            ceiling_ = shifted<Number>(1, bits_of_a_product - process.total_bits);
        take_weights(process, game, known, unit);
        if (game.size == 1)
            return solve_alone(process, game);
        game.pick_to_leave([&](u32 choice) { return game.is_allowed(choice); });
        game.hasten(process);
        rough_.make_room_for(game);
        for (u32 choice = 0; choice != game.first_choice[game.size]; ++choice)
            for (u32 at = game.first_move[choice]; at != game.first_move[choice + 1]; ++at)
                rough_.chances[at] = short_quotient(Number(weights_[at]), totals_[choice], scalar_bits);
        rough_.take_picks(game);
        enter(stage::improving);
    }

    /// Takes a short step towards `proven` or `failed`, and returns its work.
    constexpr i64 step(const auto& process, game_type& game) {
        if (rough_.is_running) {
            const i64 work = rough_.iterate();
            return rough_.is_running ? work : (correct(game), work + game.pass());
        }
        passes_ = passes_of_a_step;
        now == stage::widening ? widen(game) : judge(process, game);
        return passes_ * game.pass();
    }

private:
    /// Each bound solves the strategy's equations with 2^slack_bits steps more or less for each move, so that
    /// a residual of half as many leaves its inequality true.
    static constexpr int slack_bits = 4;
    /// The error in a value is taken to be at most 2^amplification_bits times the largest residual.
    static constexpr int amplification_bits = 20;
    /// A choice that is within this many steps of the best ties with it. The margin is far above the error in
    /// a value.
    static constexpr u64 tie = u64{1} << 32;
    /// Beyond these counts, and one more round or sweep for each state, the exact solver takes over.
    static constexpr u32 spare_rounds = 100, spare_sweeps = 1000, most_stalls = 6;
    /// The most sweeps that improve() makes between two solutions.
    static constexpr u32 most_improving_sweeps = 32;
    /// What parts of the work cost, in passes over the subgame.
    static constexpr i64 passes_of_a_step = 3, passes_of_a_sweep = 2, passes_to_break_ties = 5;

    /// Fills in weights_, totals_ and constants_.
    constexpr void take_weights(const auto& process, const game_type& game, const auto& known,
                                const Number& unit) {
        const u32 choices = game.first_choice[game.size];
        make_room_in_each(game.size, bounds[low_bound], bounds[high_bound], residuals_, maximizes_);
        make_room_in_each(choices, constants_[low_bound], constants_[high_bound], totals_);
        make_room(weights_, game.first_move[choices]);
        const bool has_rewards = process.has_rewards();
        for (u32 place = 0, choice = 0, move = 0; place != game.size; ++place) {
            const u32 state = game.states[place];
            maximizes_[place] = process.maximizes[state], bounds[high_bound][place] = Number{};
            for (u32 own = process.first_choice[state]; own != process.first_choice[state + 1];
                 ++own, ++choice) {
                Number low{}, high{};
                if (has_rewards && process.rewards[own].numerator != 0)
                    low = in_steps(low_bound, process, process.rewards[own], unit),
                    high = in_steps(high_bound, process, process.rewards[own], unit);
                // A move to the state itself only delays the others, so it is left out of the total.
                weight total{};
                for (u32 at = process.first_move[own], end = process.first_move[own + 1]; at != end; ++at) {
                    const weight given = weight_from<Number>(process, process.moves.weights[at]);
                    if (move != game.first_move[choice + 1] && game.entries[move] == at)
                        total += weights_[move++] = given;
                    else if (const u32 next = process.moves.columns[at]; next != state)
                        total += given, low += known[low_bound][next] * given,
                            high += known[high_bound][next] * given;
                }
                constants_[low_bound][choice] = low, constants_[high_bound][choice] = high,
                totals_[choice] = total;
            }
        }
    }

    /// How much more the choice leads to than its state has, by one bound, times the choice's total.
    [[nodiscard]] constexpr Number excess(const game_type& game, size_t side, u32 choice) const {
        Number sum = constants_[side][choice] - bounds[side][game.owners[choice]] * totals_[choice];
        for (u32 at = game.first_move[choice], end = game.first_move[choice + 1]; at != end; ++at)
            sum += bounds[side][game.targets[at]] * weights_[at];
        return sum;
    }

    /// The excess() by the upper bound, with its sign set so that more is better for the state's player.
    [[nodiscard]] constexpr Number gain(const game_type& game, u32 choice) const {
        if (maximizes_[game.owners[choice]])
            return excess(game, high_bound, choice);
        return Number{} - excess(game, high_bound, choice);
    }

    [[nodiscard]] constexpr bool fits([[maybe_unused]] const Number& value) const {
        if constexpr (is_in_words<Number>)
            return value + ceiling_ < ceiling_ + ceiling_;
        return true;
    }

    constexpr void enter(stage next) { now = next, sweeps_ = stalls_ = 0, is_corrected_ = false; }

    /// A subgame of one state has no equations to solve.
    constexpr void solve_alone(const auto& process, game_type& game) {
        bool has_value = false;
        for (u32 choice = 0; choice != game.first_choice[1]; ++choice) {
            if (totals_[choice] == 0 || !game.is_allowed(choice) ||
                (has_value && is_below_zero(gain(game, choice))))
                continue;
            bounds[high_bound][0] = quotient_on(high_bound, constants_[high_bound][choice], totals_[choice]);
            game.picks[0] = choice, has_value = true;
        }
        bounds[low_bound][0] = bounds[high_bound][0];
        enter(fits(bounds[high_bound][0]) && break_ties(process, game) ? stage::widening : stage::failed);
    }

    constexpr bool break_ties(const auto& process, game_type& game) {
        passes_ += passes_to_break_ties;
        return game.break_ties(process, [&](u32 choice) {
            return !is_below_zero(gain(game, choice) + Number(tie) * totals_[choice]);
        });
    }

    /// Finds the residuals of the picks' equations, and error_bits_.
    constexpr void measure(const game_type& game) {
        const size_t side = side_in_work();
        const auto slack = shifted<Number>(side == high_bound ? 1 : -1, slack_bits);
        error_bits_ = 0;
        for (u32 place = 0; place != game.size; ++place) {
            const u32 pick = game.picks[place];
            residuals_[place] = excess(game, side, pick) + slack * totals_[pick];
            error_bits_ = larger(error_bits_, quotient_bits(residuals_[place], totals_[pick]));
        }
    }

    [[nodiscard]] constexpr size_t side_in_work() const {
        return now == stage::solving_lower ? low_bound : high_bound;
    }

    /// Adds the rough solver's solution to the bounds.
    constexpr void correct(const game_type& game) {
        if (is_in_words<Number> && rough_.top_of_solution() > bits_of_a_product)
            return enter(stage::failed);
        const size_t side = side_in_work();
        for (u32 place = 0; place != game.size; ++place)
            if (!fits(bounds[side][place] += rough_.template solution<Number>(place)))
                return enter(stage::failed);
    }

    /// Lets the maximizers or the minimizers switch to choices that gain more than the residuals could
    /// explain. Returns whether any did. After the first switch, each sweep also iterates the values, until a
    /// sweep switches nothing. Without that, a gain would spread by only one move for each solution.
    constexpr bool improve(game_type& game, bool for_maximizers) {
        const auto update = [&](u32 place) {
            const u32 pick = game.picks[place];
            bounds[high_bound][place] +=
                quotient_on(high_bound, excess(game, high_bound, pick), totals_[pick]);
        };
        bool has_switched = false, goes_on = true;
        for (u32 sweep = 0; goes_on && sweep != most_improving_sweeps;
             ++sweep, passes_ += passes_of_a_sweep) {
            goes_on = false;
            for (u32 count = 0; count != game.size; ++count) {
                const u32 place = sweep % 2 != 0 ? count : game.size - 1 - count;
                if (has_switched)
                    update(place);
                for (u32 choice = game.first_choice[place];
                     maximizes_[place] == for_maximizers && choice != game.first_choice[place + 1];
                     ++choice) {
                    if (choice != game.picks[place] && surely_gains(game, choice)) {
                        game.picks[place] = choice;
                        update(place);
                        has_switched = goes_on = true;
                    }
                }
            }
        }
        return has_switched;
    }

    [[nodiscard]] constexpr bool surely_gains(const game_type& game, u32 choice) const {
        if (totals_[choice] == 0 || !game.is_allowed(choice))
            return false;
        const Number own = gain(game, choice);
        return !is_below_zero(own) && quotient_bits(own, totals_[choice]) > error_bits_ + amplification_bits;
    }

    /// Decides what follows a correction. The maximizers switch only once the minimizers have their best
    /// reply (Hoffman and Karp), since a game can cycle if both switch at once.
    constexpr void judge(const auto& process, game_type& game) {
        const i64 earlier_bits = error_bits_;
        measure(game);
        if (now == stage::improving && is_corrected_ && (improve(game, false) || improve(game, true))) {
            // Only the exact solver can tell that a strategy which never leaves gains without bound.
            if (++rounds_ > spare_rounds + game.size ||
                (process.asked == verb::total_ever && !game.do_picks_leave()))
                return enter(stage::failed);
            rough_.take_picks(game);
            enter(stage::improving);
            measure(game);
        } else if (error_bits_ < slack_bits && (is_corrected_ || now != stage::improving)) {
            return end_stage(process, game);
        } else if (is_corrected_ && error_bits_ >= earlier_bits && ++stalls_ > most_stalls) {
            return enter(stage::failed);
        }
        is_corrected_ = true;
        rough_.start(error_bits_, [&](u32 place, i64 shift) {
            return short_quotient(residuals_[place], totals_[game.picks[place]], shift);
        });
    }

    /// Goes on to the next stage, once the residuals are small enough.
    constexpr void end_stage(const auto& process, game_type& game) {
        if (now == stage::solving_lower) {
            // A sum that is exactly 0, as along a free route, can only be rounded if both bounds are 0.
            for (u32 place = 0; process.asked == verb::total_ever && place != game.size; ++place)
                if (is_below_zero(bounds[low_bound][place]) && !is_below_zero(bounds[high_bound][place]))
                    bounds[low_bound][place] = bounds[high_bound][place] = Number{};
            return enter(stage::widening);
        }
        for (u32 place = 0; place != game.size; ++place)
            bounds[low_bound][place] = bounds[high_bound][place];
        if (now == stage::solving_upper)
            enter(stage::solving_lower);
        else if (only_guesses_)
            enter(stage::proven);
        else if (break_ties(process, game))
            rough_.take_picks(game), enter(stage::solving_upper);
        else
            enter(stage::failed);
    }

    /// One sweep, which moves each bound out as far as its inequalities need. If no choices tie, the first
    /// sweep moves nothing and is the last.
    constexpr void widen(const game_type& game) {
        bool has_moved = false;
        for (u32 choice = 0, choices = game.first_choice[game.size]; choice != choices; ++choice) {
            const u32 place = game.owners[choice];
            for (size_t side = low_bound; side <= high_bound && game.is_allowed(choice); ++side) {
                if (choice != game.picks[place] && maximizes_[place] != (side == high_bound))
                    continue;
                const Number beyond = excess(game, side, choice);
                if (beyond == Number{} || is_below_zero(beyond) == (side == high_bound))
                    continue;
                if (totals_[choice] == 0 ||
                    !fits(bounds[side][place] += quotient_on(side, beyond, totals_[choice])))
                    return enter(stage::failed);
                has_moved = true;
            }
        }
        if (!has_moved || ++sweeps_ > spare_sweeps + game.size)
            enter(has_moved ? stage::failed : stage::proven);
    }

    bool only_guesses_ = false;
    /// A bound in words must be smaller than this in size.
    Number ceiling_{};
    array_up_to<bool, Room.states> maximizes_{};
    array_up_to<weight, Room.moves> weights_{};
    array_up_to<weight, Room.choices> totals_{};
    /// For each choice, bounds on its reward plus weight times value over the moves that leave the subgame.
    array_up_to<Number, Room.choices> constants_[2]{};

    rough_solver<Room> rough_;
    array_up_to<Number, Room.states> residuals_{};
    /// Each residual, over its total, is below 2^error_bits_ steps in size.
    i64 error_bits_ = 0;
    /// Whether this strategy has had a correction in this stage.
    bool is_corrected_ = false;
    /// How many passes over the subgame the latest step has made.
    i64 passes_ = 0;
    u32 rounds_ = 0, sweeps_ = 0, stalls_ = 0;
};

} // namespace knightwalk::detail
