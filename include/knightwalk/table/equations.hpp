// What a table of the whole walk proves about itself: that its values satisfy the equations that define them.
// The chain's graph says which values are 0 or infinite, and the equations then have one solution. They are
// checked modulo a prime that the solver does not use, by code that shares none of the solver's.
#pragma once

#include <knightwalk/table/solution.hpp>

namespace knightwalk::detail {

enum class solution_fault { none, wrong_infinity, wrong_zero, wrong_equation, wrong_total };

class equation_checker {
public:
    constexpr equation_checker(chain graph, const state_query& asked, const frozen_solution& values)
        : graph_(std::move(graph)), asked_(asked), values_(values),
          states_(static_cast<u32>(graph_.proper_size())) {}

    /// Long-run shares depend on where the walk goes before it settles, so `stationary` needs the `visits`
    /// from the same start.
    constexpr solution_fault check(const frozen_solution* visits = nullptr) {
        // A prime that divides a denominator or a total is passed over.
        buffer<u64> visit_residues;
        while (!(take_long_rows() && take_residues(values_, asked_.asked == verb::return_time, x_) &&
                 (visits == nullptr || take_residues(*visits, false, visit_residues))))
            ring_ = modular(prime_below(ring_.modulus()));
        if (asked_.asked == verb::reach_ever)
            check_reach();
        else if (asked_.asked == verb::duration)
            check_duration();
        else if (asked_.asked == verb::visits)
            check_visits();
        else
            check_shares(visit_residues);
        return fault_;
    }

private:
    static constexpr u64 first_prime = (u64{1} << 61) - 1;

    constexpr void expect(bool holds, solution_fault otherwise) {
        if (!holds && fault_ == solution_fault::none)
            fault_ = otherwise;
    }

    /// Leaves out the solver's auxiliary states, and gives each long row its own moves, with the residues of
    /// their weights. False if a total has no inverse.
    constexpr bool take_long_rows() {
        if (graph_.long_rows.empty())
            return true;
        sparse_matrix moves;
        bool has_inverses = true;
        const long_row* row = graph_.long_rows.begin();
        for (u32 state = 0; state != states_; moves.end_row(), ++state) {
            if (row == graph_.long_rows.end() || row->state != state) {
                graph_.moves.for_row(state, [&](u32 next, u64 weight) { moves.add(next, weight); });
                continue;
            }
            u64& total = graph_.totals[state] = 0;
            for (size_t move = 0; move != row->targets.size(); ++move) {
                const u64 weight = ring_.residue_of(row->weights[move]);
                moves.add(row->targets[move], weight);
                total = ring_.add(total, weight);
            }
            has_inverses = has_inverses && total != 0;
            ++row;
        }
        graph_.moves = std::move(moves);
        graph_.goals.resize(states_);
        return has_inverses;
    }

    /// The residue of each value, or of its reciprocal, and 0 for an infinite one. False if one has none.
    constexpr bool take_residues(const frozen_solution& source, bool are_reciprocals,
                                 buffer<u64>& residues) const {
        residues = buffer<u64>(states_);
        const auto residue_of_part = [&source, prime = ring_.modulus()](size_t part) {
            u128 rest = 0;
            for (u32 limb = source.ends.items[part + 1]; limb-- != source.ends.items[part];)
                rest = (rest << 64 | source.limbs.items[limb]) % prime;
            return static_cast<u64>(rest);
        };
        u64 divisor = 1;
        maybe<u64> inverse = 1;
        for (size_t state = lost; state != states_; ++state) {
            if (source.is_infinite(state) || source.is_zero(state))
                continue;
            // Most values share their denominator with the one before.
            if (const u64 next = residue_of_part(2 * state + (are_reciprocals ? 0 : 1)); next != divisor)
                inverse = ring_.inverse(divisor = next);
            if (!inverse)
                return false;
            residues[state] =
                ring_.multiply(residue_of_part(2 * state + (are_reciprocals ? 1 : 0)), *inverse);
        }
        return true;
    }

    [[nodiscard]] constexpr bool is_end(size_t state) const {
        return state < first_model_state || graph_.goals[state] != 0;
    }

    /// Whether total * x = constant + the sum of weight * x over the state's moves.
    [[nodiscard]] constexpr bool is_mean_of_next(u32 state, u64 constant) const {
        u128 sum = constant;
        graph_.moves.add_row_product(sum, state, x_.data(),
                                     [prime = ring_.modulus()](u128& total, u64 value, u64 weight) {
                                         total += u128{value} * weight % prime;
                                     });
        return sum % ring_.modulus() == u128{x_[state]} * graph_.totals[state] % ring_.modulus();
    }

    /// A value of a question from one start, for all the model's states that the state stands for.
    [[nodiscard]] constexpr u64 mass(const buffer<u64>& values, u32 state) const {
        return asked_.is_forward() ? ring_.multiply(values[state], graph_.multiplicities[state])
                                   : values[state];
    }

    /// What one move brings to each state, from so much on each. A state without moves keeps what it has.
    [[nodiscard]] constexpr buffer<u64> after_a_move(const buffer<u64>& values) const {
        buffer<u64> arrived(states_);
        u64* const to = arrived.data();
        const u64 prime = ring_.modulus();
        u64 total = 1;
        u64 inverse = 1;
        for (u32 state = lost; state != states_; ++state) {
            if (graph_.totals[state] == 0) {
                to[state] = ring_.add(to[state], mass(values, state));
                continue;
            }
            if (graph_.totals[state] != total)
                inverse = *ring_.inverse(total = graph_.totals[state]);
            graph_.moves.for_row(state, [to, prime, each = ring_.multiply(mass(values, state), inverse)](
                                            u32 next, u64 weight) {
                to[next] = static_cast<u64>((u128{each} * weight + to[next]) % prime);
            });
        }
        return arrived;
    }

    constexpr void check_reach() {
        const state_set hopeful = reachable(transposed(graph_.moves), graph_.goals);
        for (u32 state = lost; state != states_; ++state) {
            expect(!values_.is_infinite(state), solution_fault::wrong_infinity);
            expect(values_.is_zero(state) == (hopeful[state] == 0), solution_fault::wrong_zero);
            expect(graph_.goals[state] != 0 ? x_[state] == 1 : is_mean_of_next(state, 0),
                   solution_fault::wrong_equation);
        }
    }

    constexpr void check_duration() {
        const sparse_matrix sources = transposed(graph_.moves);
        const state_set ends = states_where(states_, [&](size_t state) { return is_end(state); });
        const state_set endless = reachable(sources, complement(reachable(sources, ends)));
        for (u32 state = lost; state != states_; ++state) {
            expect(values_.is_infinite(state) == (endless[state] != 0), solution_fault::wrong_infinity);
            expect(values_.is_zero(state) == (ends[state] != 0), solution_fault::wrong_zero);
            expect(endless[state] != 0 || is_mean_of_next(state, graph_.totals[state]),
                   solution_fault::wrong_equation);
        }
    }

    /// The chain has only the states that the start leads to.
    constexpr void check_visits() {
        const state_set recurrent = closed_states(graph_.moves, components(graph_.moves));
        const buffer<u64> arrived = after_a_move(x_);
        for (u32 state = lost; state != states_; ++state) {
            expect(values_.is_infinite(state) == (recurrent[state] != 0 && !is_end(state)),
                   solution_fault::wrong_infinity);
            expect(values_.is_zero(state) == is_end(state), solution_fault::wrong_zero);
            expect(recurrent[state] != 0 ||
                       mass(x_, state) == ring_.add(arrived[state], state == asked_.start.where ? 1 : 0),
                   solution_fault::wrong_equation);
        }
    }

    /// A move leaves the shares as they are, and those of a recurrent class total the chance of coming to it.
    /// By Kac's lemma, a return time is the reciprocal of the state's share when that chance is 1.
    constexpr void check_shares(const buffer<u64>& visits) {
        const bool is_return = asked_.asked == verb::return_time;
        const components classes(graph_.moves);
        const state_set recurrent = closed_states(graph_.moves, classes);
        const buffer<u64> arrived = after_a_move(x_);
        buffer<u64> entered(states_);
        if (!is_return) {
            entered = after_a_move(visits);
            entered[asked_.start.where] = ring_.add(entered[asked_.start.where], 1);
        }
        // For each class, its shares less what enters it.
        buffer<u64> surplus(classes.count);
        for (u32 state = lost; state != states_; ++state) {
            const bool has_share = recurrent[state] != 0 && state != lost;
            expect(values_.is_infinite(state) == (is_return && !has_share), solution_fault::wrong_infinity);
            expect(values_.is_zero(state) == (!is_return && !has_share), solution_fault::wrong_zero);
            expect(mass(x_, state) == arrived[state], solution_fault::wrong_equation);
            u64& sum = surplus[classes.class_of[state]];
            sum = ring_.add(sum, ring_.subtract(mass(x_, state), entered[state]));
        }
        for (u32 state = first_model_state; state != states_; ++state)
            expect(recurrent[state] == 0 || surplus[classes.class_of[state]] == (is_return ? 1 : 0),
                   solution_fault::wrong_total);
    }

    chain graph_;
    state_query asked_;
    const frozen_solution& values_;
    u32 states_;
    modular ring_{first_prime};
    buffer<u64> x_;
    solution_fault fault_ = solution_fault::none;
};

/// Fails to compile unless there is no fault.
template <solution_fault Fault>
constexpr bool is_solution() {
    static_assert(Fault != solution_fault::wrong_infinity,
                  "corrupt table: a value is infinite where the walk's is not, or the reverse");
    static_assert(Fault != solution_fault::wrong_zero,
                  "corrupt table: a value is 0 where the walk's is not, or the reverse");
    static_assert(Fault != solution_fault::wrong_equation,
                  "corrupt table: its values do not satisfy their equations");
    static_assert(Fault != solution_fault::wrong_total,
                  "corrupt table: the shares of a class have the wrong total");
    return Fault == solution_fault::none;
}

} // namespace knightwalk::detail
