// Answers about the whole walk, from the solve engine.
#pragma once

#include <knightwalk/answer/ties.hpp>
#include <knightwalk/engine/solve/interval_algebra.hpp>
#include <knightwalk/engine/solve/long_run.hpp>

namespace knightwalk::detail {

constexpr markov_chain as_markov_chain(const chain& source) {
    return {source.moves, source.totals, source.multiplicities,
            source.owners.empty() ? nullptr : &source.owners};
}

/// A template, so that only the algebras that a program asks for are compiled.
template <form Form>
class solve_cursor {
public:
    constexpr solve_cursor(const problem& posed, job& work)
        : source_(posed.graph), query_(posed.asked), work_(work), wanted_(posed.range.wanted) {
        if constexpr (Form == form::exact)
            answers_ = exact(posed);
        else if constexpr (Form == form::nearest)
            answers_ = rounded_to(posed.numbers.target, posed.numbers.math());
        else
            answers_ = residues(posed);
        work_.wording().tie_advice = nullptr;
    }

    /// Each state is read once.
    constexpr answer<Form> at(i64 /*moves*/, u32 state) {
        return {std::move(answers_[state]), answers_.infinite[state - answers_.first] != 0};
    }

private:
    [[nodiscard]] constexpr long_run_answers<ratio> exact(const problem& posed) const {
        const backend& math = posed.numbers.math();
        exact_algebra algebra{work_, math};
        long_run_answers<ratio> answers = evaluate(algebra);
        const double each = math.gcd_cost(longest_limbs(answers));
        work_.plan(cost{real(answers.values.size()) * each} +
                   answer_cost::after_the_cursor(posed, longest_limbs(answers)));
        return *converted<ratio>(answers, [&](const ratio& value) {
            work_.spend(each);
            return maybe(lowest_terms(value, math));
        });
    }

    [[nodiscard]] constexpr long_run_answers<u64> residues(const problem& posed) const {
        const modular ring(posed.numbers.modulus);
        residue_algebra algebra{work_, ring};
        if (long_run_answers<u64> answers = evaluate(algebra); !algebra.failed)
            return answers;
        return *converted<u64>(exact(posed),
                               [&](const ratio& value) { return maybe(residue_of(ring, value)); });
    }

    static constexpr double longest_limbs(const long_run_answers<ratio>& answers) {
        size_t limbs = 0;
        for (const ratio& value : answers.values)
            limbs = larger(limbs, value.denominator.size());
        return real(limbs);
    }

    /// Bounds settle it unless a value is on a tie, or very near one. Constant evaluation rounds the exact
    /// value.
    [[nodiscard]] constexpr long_run_answers<rounded> rounded_to(const format& target,
                                                                 const backend& math) const {
        work_.spend(cost{answer_cost::rounding(target) * (wanted_ == all_states ? real(source_.size()) : 1)});
        // The variance is a difference of nearly equal values, and needs more bits.
        constexpr i64 widening_after_a_doubt = 4, bits_lost_in_a_variance = 64;
        for (const i64 widening : {i64{1}, widening_after_a_doubt}) {
            if (work_.is_compile_time())
                break;
            interval_algebra algebra{work_, target.needed()};
            algebra.needed.bits = algebra.needed.bits * widening +
                                  (query_.asked == verb::variance ? bits_lost_in_a_variance : 0);
            const long_run_answers<interval> bounds = evaluate(algebra);
            if (algebra.failed)
                break;
            const auto round = [&](const interval& value) {
                maybe<rounded> nearest = round_bounds({value}, target);
                if (nearest || !is_near_tie(value, target))
                    return nearest;
                work_.wording().tie_advice = advice_on_a_tie(target);
                return with_extra_digit({value}, target,
                                        solve_cost::usual_exact_solution(real(source_.size())), work_);
            };
            if (auto answers = converted<rounded>(bounds, round))
                return std::move(*answers);
        }
        exact_algebra algebra{work_, math};
        return *converted<rounded>(evaluate(algebra),
                                   [&](const ratio& value) { return maybe(round_exact(value, target)); });
    }

    template <class Algebra>
    [[nodiscard]] constexpr long_run_answers<typename Algebra::value> evaluate(Algebra& algebra) const {
        long_run_answers<typename Algebra::value> answers = by_state(algebra);
        for (size_t state = 0; query_.is_forward() && state < source_.size(); ++state)
            if (const u32 copies = source_.multiplicities[state]; copies != 1)
                answers.values[state] =
                    algebra.divide(std::move(answers.values[state]), algebra.from(copies));
        for (u32 state = answers.first; state < smaller(answers.end(), first_model_state); ++state) {
            answers[state] = algebra.from(0);
            answers.infinite[state - answers.first] =
                query_.asked == verb::duration_given_goal ||
                        (state == lost && query_.asked == verb::return_time)
                    ? 1
                    : 0;
        }
        for (auto state = static_cast<u32>(source_.proper_size()); state < answers.end(); ++state)
            answers[state] = algebra.from(0);
        return answers;
    }

    template <class Algebra>
    [[nodiscard]] constexpr long_run_answers<typename Algebra::value> by_state(Algebra& algebra) const {
        markov_chain moves = as_markov_chain(source_);
        // Drawing a start takes no time, but it can add to the variance of a total.
        moves.untimed = query_.has_values() ? all_states : source_.drawing_state;
        long_run engine(algebra, moves, wanted_);
        const state_set ends = ends_of(source_);
        const auto targets = [&](bool with_ends) {
            return states_where(source_.size(), [&](size_t state) {
                return is_at(source_, query_, static_cast<u32>(state)) && (with_ends || ends[state] == 0);
            });
        };
        switch (query_.asked) {
        case verb::reach_ever:
            return engine.hitting_chance(query_.counts_losses() ? ends : source_.goals);
        case verb::duration:
        case verb::variance:
            return engine.duration(ends, query_.asked == verb::variance);
        case verb::return_time:
            return engine.return_time();
        case verb::visits:
            if (query_.is_forward())
                return engine.visits_from(query_.start.where, ends);
            return engine.total(targets(false));
        case verb::stationary:
            if (query_.is_forward())
                return engine.shares_from(query_.start.where);
            return engine.shares_of(targets(true));
        case verb::outcomes:
            return engine.shares_from(query_.start.where, &source_.goals);
        case verb::total_ever: {
            const buffer<bigint> rewards = values_for(source_, query_);
            return engine.total(
                states_where(rewards.size(), [&](size_t state) { return !rewards[state].is_zero(); }),
                rewards);
        }
        case verb::duration_given_goal:
            return engine.duration_given(source_.goals);
        default:
            fail<std::logic_error>(message()
                                   << "a fault in knightwalk: the solver does not know this question");
        }
    }

    /// Nothing if `convert` gives nothing for some state.
    template <class To, class From, class Convert>
    [[nodiscard]] constexpr maybe<long_run_answers<To>> converted(const long_run_answers<From>& given,
                                                                  const Convert& convert) const {
        long_run_answers<To> result(given.first, given.values.size());
        result.infinite = given.infinite;
        for (size_t index = 0; index < given.values.size(); ++index) {
            if (given.infinite[index] != 0)
                continue;
            maybe<To> value = convert(given.values[index]);
            if (!value)
                return nothing;
            result.values[index] = std::move(*value);
        }
        return result;
    }

    const chain& source_;
    state_query query_;
    job& work_;
    u32 wanted_;
    long_run_answers<value_in<Form>> answers_;
};

} // namespace knightwalk::detail
