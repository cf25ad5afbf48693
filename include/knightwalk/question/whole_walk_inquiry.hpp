// The path from a question about the whole walk, through the solve engine, to answers in the caller's type.
#pragma once

#include <knightwalk/number/maybe_infinite.hpp>
#include <knightwalk/question/inquiry.hpp>

namespace knightwalk::detail {

enum class whole_walk_verb { reach, duration, variance, return_time, visits, stationary };

struct whole_walk_query {
    whole_walk_verb asked = whole_walk_verb::reach;
    place start = every_square;
    place at = every_square;

    /// Whether it asks about every square, from one start.
    [[nodiscard]] bool is_forward() const { return asked >= whole_walk_verb::visits && !at.is_single; }
};

/// A template, so that only the algebras that a program asks for are compiled.
template <form Form>
class whole_walk_problem {
public:
    whole_walk_problem(const walk& subject, const whole_walk_query& asked, job& work)
        : ground_(terrain_of(subject.board())), query_(asked), work_(work), source_(chain_for(subject)),
          graph_(as_markov_chain(source_)),
          wanted_(asked.start.is_single && !asked.is_forward() ? start() : all_states) {}

    /// A state, or all_states.
    [[nodiscard]] u32 wanted() const { return wanted_; }

    [[nodiscard]] grid_layout layout() const {
        return lay_out(ground_, source_, query_.start, max_i64, work_,
                       [&](square where) { return source_.atlas.state_at(ground_, where); });
    }

    /// Only the wanted states' answers have a meaning.
    template <number T>
    [[nodiscard]] auto answers_for() const {
        if constexpr (Form == form::exact)
            return exact(number_traits<T>::math);
        else if constexpr (Form == form::nearest)
            return rounded_to(number_traits<T>::format_for(work_.settings()), number_traits<T>::math);
        else
            return residues(ring_for(work_.settings()));
    }

private:
    [[nodiscard]] long_run_answers<ratio> exact(const backend& math) const {
        exact_algebra algebra{work_, math};
        long_run_answers<ratio> answers = evaluate(algebra);
        const double limbs = real(answers.values.back().denominator.size());
        const double each = 8 * math.product_cost(limbs) + 400 * limbs;
        work_.plan({.operations = each * (wanted_ == all_states ? real(answers.values.size()) : 1)});
        return *converted<ratio>(answers, [&](const ratio& value) {
            work_.spend(each);
            return maybe(lowest_terms(value, math));
        });
    }

    [[nodiscard]] long_run_answers<u64> residues(const modular& ring) const {
        residue_algebra algebra{work_, ring};
        if (long_run_answers<u64> answers = evaluate(algebra); !algebra.failed)
            return answers;
        return *converted<u64>(exact(schoolbook_backend),
                               [&](const ratio& value) { return maybe(residue_of(ring, value)); });
    }

    /// Bounds settle it unless a value is on a tie, or the system is too ill-conditioned for them.
    [[nodiscard]] long_run_answers<rounded> rounded_to(const format& target, const backend& math) const {
        work_.require({.operations = target.rounding_cost() *
                                     (wanted_ == all_states ? real(source_.atlas.size()) : 1)});
        for (const i64 widening : {1, 4}) {
            interval_algebra algebra{work_, target.needed()};
            // The variance is a difference of nearly equal values.
            algebra.needed.bits =
                algebra.needed.bits * widening + (query_.asked == whole_walk_verb::variance ? 64 : 0);
            const long_run_answers<interval> bounds = evaluate(algebra);
            if (algebra.failed)
                break;
            if (auto answers = converted<rounded>(
                    bounds, [&](const interval& value) { return round_bounds({value}, target); }))
                return std::move(*answers);
        }
        exact_algebra algebra{work_, math};
        return *converted<rounded>(evaluate(algebra),
                                   [&](const ratio& value) { return maybe(round_exact(value, target)); });
    }

    [[nodiscard]] chain chain_for(const walk& subject) const {
        if (!ground_.bounded)
            unbounded_board_needs_a_number_of_moves();
        if (query_.at.is_single)
            ground_.require_on_board("the square", query_.at.where);
        // A return is to the start itself and not to an image of it.
        const bool returns = query_.asked == whole_walk_verb::return_time;
        return build_chain(subject,
                           {.start = query_.start,
                            .fixed = returns || query_.is_forward() ? query_.start : query_.at,
                            .fold = work_.settings().fold && (!returns || query_.start.is_single),
                            .needs = {.solves = true}},
                           work_);
    }

    [[nodiscard]] u32 start() const { return source_.atlas.state_at(ground_, query_.start.where); }
    [[nodiscard]] bool is_wanted(size_t state) const { return wanted_ == all_states || wanted_ == state; }

    template <class Algebra>
    [[nodiscard]] long_run_answers<typename Algebra::value> evaluate(Algebra& algebra) const {
        const explorer& atlas = source_.atlas;
        long_run_answers<typename Algebra::value> answers = by_state(algebra);
        for (size_t state = 0; query_.is_forward() && state < atlas.size(); ++state)
            answers.values[state] =
                algebra.divide(answers.values[state], algebra.from(atlas.multiplicity[state]));
        answers.values[nowhere] = answers.values[lost] = algebra.from(0);
        answers.infinite[nowhere] = 0;
        answers.infinite[lost] = query_.asked == whole_walk_verb::return_time ? 1 : 0;
        return answers;
    }

    template <class Algebra>
    [[nodiscard]] long_run_answers<typename Algebra::value> by_state(Algebra& algebra) const {
        const explorer& atlas = source_.atlas;
        long_run engine(algebra, graph_, atlas.multiplicity);
        const state_set ends = states_where(atlas.size(), [&](size_t state) {
            return state < first_square_state || atlas.goals[state] != 0;
        });
        const u32 target = query_.at.is_single ? atlas.state_at(ground_, query_.at.where) : nowhere;
        switch (query_.asked) {
        case whole_walk_verb::reach:
            return engine.hitting_chance(atlas.goals);
        case whole_walk_verb::duration:
        case whole_walk_verb::variance:
            return engine.duration(ends, query_.asked == whole_walk_verb::variance);
        case whole_walk_verb::return_time:
            return engine.return_time(
                states_where(atlas.size(), [&](size_t state) { return is_wanted(state); }));
        case whole_walk_verb::visits:
            if (query_.is_forward() || ends[target] == 0)
                return query_.is_forward() ? engine.visits_from(start(), ends) : engine.visits_to(target);
            break;
        case whole_walk_verb::stationary:
            if (query_.is_forward() || target >= first_square_state)
                return query_.is_forward() ? engine.shares_from(start()) : engine.shares_of(target);
            break;
        }
        return long_run_answers<typename Algebra::value>(atlas.size());
    }

    /// Nothing if `convert` gives nothing for a wanted state.
    template <class To, class From, class Convert>
    [[nodiscard]] maybe<long_run_answers<To>> converted(const long_run_answers<From>& given,
                                                        const Convert& convert) const {
        long_run_answers<To> result(given.values.size());
        result.infinite = given.infinite;
        for (size_t state = 0; state < given.values.size(); ++state) {
            if (!is_wanted(state) || given.infinite[state] != 0)
                continue;
            maybe<To> value = convert(given.values[state]);
            if (!value)
                return nothing;
            result.values[state] = std::move(*value);
        }
        return result;
    }

    const terrain& ground_;
    whole_walk_query query_;
    job& work_;
    chain source_;
    markov_chain graph_;
    u32 wanted_;
};

/// `Value` is T or maybe_infinite<T>, and `Result` is that or a grid of it.
template <number T, class Value, class Result>
Result ask_of_whole_walk(const walk& subject, const whole_walk_query& asked, const options& settings) {
    using traits = number_traits<T>;
    job work(settings, traits::takes == form::exact
                           ? "ask for digits or a residue in place of the exact value, or for a smaller board"
                           : "ask about a smaller board");
    const whole_walk_problem<traits::takes> posed(subject, asked, work);
    const auto answers = posed.template answers_for<T>();
    const auto answer = [&](u32 state) -> Value {
        if constexpr (!std::same_as<Value, T>)
            if (answers.infinite[state] != 0)
                return infinity;
        return Value(traits::make(answers.values[state], settings));
    };
    if constexpr (std::same_as<Result, Value>) {
        return answer(posed.wanted());
    } else {
        buffer<Value> values(answers.values.size());
        for (u32 state = 0; state < values.size(); ++state)
            values[state] = answer(state);
        return {posed.layout(), std::move(values)};
    }
}

} // namespace knightwalk::detail
