// What a table of decisions checks about itself, from the actions that it stores: that no choice is better
// than a state's value, that the stored action gives that value, and that the strategy arrives where it has
// to. The last is needed since a choice that loops for ever can tie with the best. None of it shares the
// solvers' code.
#pragma once

#include <knightwalk/table/choices/solving.hpp>

namespace knightwalk::detail {

enum class decision_fault {
    none,
    wrong_end,
    not_offered,
    better_choice,
    worse_action,
    never_arrives,
    wrong_infinity
};

/// The phase that checks the entries that the phase `Solution` has settled. `Stored` has `layers`,
/// code(index), and is_from<Solution>(index).
template <class Listing, class Solution, class Stored>
class decision_check {
    using number = typename Solution::number;
    static constexpr const auto& process = process_of<Listing>;
    static constexpr const auto& solution = result_of<Solution>;
    static constexpr bool is_whole_walk = process.asked >= verb::reach_ever;

public:
    decision_fault fault = decision_fault::none;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_state = 40, per_choice = 30, per_move = 10, slowness = is_in_words<number> ? 1 : 25;
        for (; left > 0 && index_ != Stored::layers * process.size && fault == decision_fault::none;
             ++index_) {
            const u32 state = index_ % process.size;
            left -= per_move;
            if (state == nowhere || !Stored::template is_from<Solution>(index_))
                continue;
            fault = fault_at(state);
            left -= slowness * (per_state +
                                per_choice * (process.first_choice[state + 1] - process.first_choice[state]) +
                                per_move * (process.moves.first[state + 1] - process.moves.first[state]));
        }
        return left;
    }

    /// Fails to compile unless there is no fault.
    static constexpr auto verdict() {
        constexpr decision_fault found = result_of<decision_check>.fault;
        static_assert(found != decision_fault::wrong_end,
                      "corrupt table: a wrong entry where no move is made");
        static_assert(found != decision_fault::not_offered,
                      "corrupt table: an action is not offered in its state");
        static_assert(found != decision_fault::better_choice,
                      "corrupt table: a choice is better than its state's value");
        static_assert(found != decision_fault::worse_action,
                      "corrupt table: an action does not give its state's value");
        static_assert(found != decision_fault::never_arrives,
                      "corrupt table: its strategy can go round for ever");
        static_assert(found != decision_fault::wrong_infinity,
                      "corrupt table: a value is infinite where the strategy's is not, or the reverse");
        return accepted{};
    }

private:
    [[nodiscard]] constexpr decision_fault fault_at(u32 state) const {
        const u32 first = process.first_choice[state], end = process.first_choice[state + 1];
        const size_t code = Stored::code(index_);
        if (first == end || (!is_whole_walk && index_ == state))
            return code == 0 && has_last_value(state) ? decision_fault::none : decision_fault::wrong_end;
        u32 taken = first;
        while (taken != end && result_of<Listing>.action_places[taken] != code / 2)
            ++taken;
        if (taken == end)
            return decision_fault::not_offered;
        if ((code % 2 != 0) != is_infinite(state))
            return decision_fault::wrong_infinity;
        for (u32 choice = first; choice != end; ++choice)
            if (const decision_fault own = is_infinite(state)
                                               ? fault_of_infinite(state, choice, choice == taken)
                                               : fault_of_finite(state, choice, choice == taken);
                own != decision_fault::none)
                return own;
        return decision_fault::none;
    }

    static constexpr u8 prospect_of(u32 state) {
        return is_whole_walk ? solution.record().prospects[state] : prospect::surely;
    }

    static constexpr bool is_infinite(u32 state) {
        return process.asked != verb::reach_ever && prospect_of(state) != prospect::surely;
    }

    /// Whether the bounds hold the value that the state has when no move is made.
    [[nodiscard]] constexpr bool has_last_value(u32 state) const {
        fraction_in_words own = zero_in_words;
        if (process.asked == verb::mean)
            own = process.values[state];
        else if (process.asked == verb::survival ? state != lost
                                                 : !process.has_rewards() && process.is_goal[state])
            own.numerator = 1;
        return holds(low_bound, solution.value(low_bound, index_), own) &&
               holds(high_bound, solution.value(high_bound, index_), own);
    }

    /// Whether `bound` is on its side of the amount.
    static constexpr bool holds(size_t side, const number& bound, const fraction_in_words& amount) {
        number above = bound;
        if (amount.numerator != 0) {
            number steps = solution.unit() * weight_from<number>(process, amount.numerator);
            if (amount.is_negative)
                steps = number{} - steps;
            // A product with the denominator could overflow a number in words.
            if constexpr (is_in_words<number>)
                above = bound - quotient_on(side, steps, amount.denominator);
            else
                above = bound * process.whole(amount.denominator) - steps;
        }
        return above == number{} || is_below_zero(above) == (side == low_bound);
    }

    /// The prospects of the states that the choice leads to.
    static constexpr u8 ahead_of(u32 choice) {
        u8 ahead = 0;
        for (u32 at = process.first_move[choice]; at != process.first_move[choice + 1]; ++at)
            ahead |= prospect_of(process.moves.columns[at]);
        return ahead;
    }

    /// An infinite value must be borne out by the choice that is taken, and by every choice of a player who
    /// would rather end the walk.
    static constexpr decision_fault fault_of_infinite(u32 state, u32 choice, bool is_taken) {
        const bool is_unbounded = prospect_of(state) == prospect::unbounded;
        const bool counts = is_taken || (process.seeks_arrival(state) && !is_unbounded);
        return !counts || (ahead_of(choice) & (is_unbounded ? prospect::unbounded : prospect::doubtful)) != 0
                   ? decision_fault::none
                   : decision_fault::wrong_infinity;
    }

    [[nodiscard]] constexpr decision_fault fault_of_finite(u32 state, u32 choice, bool is_taken) const {
        if constexpr (is_whole_walk) {
            const bool must_arrive = is_taken || !process.seeks_arrival(state);
            if constexpr (process.has_rewards())
                if (const u8 ahead = ahead_of(choice); ahead != prospect::surely)
                    return must_arrive || (ahead & prospect::doubtful) == 0 ? decision_fault::wrong_infinity
                                                                            : decision_fault::none;
            if (must_arrive && !comes_nearer(state, choice))
                return decision_fault::never_arrives;
        }
        const size_t hopeful = process.maximizes[state] ? high_bound : low_bound;
        if (!bounds_choice(state, choice, hopeful))
            return decision_fault::better_choice;
        return !is_taken || bounds_choice(state, choice, 1 - hopeful) ? decision_fault::none
                                                                      : decision_fault::worse_action;
    }

    /// Whether the choice has a move to a less remote state. A state that never arrives needs none, but its
    /// chance must be 0.
    static constexpr bool comes_nearer(u32 state, u32 choice) {
        if (prospect_of(state) == prospect::never)
            return solution.value(low_bound, state) == number{};
        constexpr const auto& remoteness = solution.record().remoteness;
        u32 at = process.first_move[choice];
        while (at != process.first_move[choice + 1] &&
               remoteness[process.moves.columns[at]] >= remoteness[state])
            ++at;
        return at != process.first_move[choice + 1];
    }

    /// Whether the state's bound holds for what the choice leads to.
    [[nodiscard]] constexpr bool bounds_choice(u32 state, u32 choice, size_t side) const {
        const u32 next_layer = is_whole_walk ? 0 : index_ - state - process.size;
        number rest = solution.value(side, index_) * weight_from<number>(process, process.totals[choice]);
        for (u32 at = process.first_move[choice], end = process.first_move[choice + 1]; at != end; ++at)
            rest = rest - solution.value(side, next_layer + process.moves.columns[at]) *
                              weight_from<number>(process, process.moves.weights[at]);
        return holds(side, rest, process.rewards[choice]);
    }

    u32 index_ = 0;
};

} // namespace knightwalk::detail
