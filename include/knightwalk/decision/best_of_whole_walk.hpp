// The best values and choices over the whole walk.
#pragma once

#include <knightwalk/decision/best_answers.hpp>
#include <knightwalk/decision/bounded_optimum.hpp>
#include <knightwalk/decision/exact_optimum.hpp>

namespace knightwalk::detail {

/// Whether a state's sum is infinite or has no value, and with which sign.
template <form Form, class Process>
constexpr answer<Form> endless_answer(const Process& process, u32 state, u8 its_prospect) {
    if (process.asked == verb::reach_ever || its_prospect == prospect::surely)
        return {};
    if (its_prospect == prospect::unbounded)
        return {{}, true, !process.maximizes[state]};
    return {
        {}, true, false, process.is_game || (process.asked == verb::total_ever && process.maximizes[state])};
}

/// The entry point for `reach` ever, `duration`, and `total` over the whole walk.
template <form Form>
class best_of_whole_walk : best_answering<Form> {
    using base = best_answering<Form>;
    using base::process_, base::request_, base::work_;

public:
    static constexpr void call(const best_request& request, best_receiver<Form>& receiver, job& work) {
        best_of_whole_walk(request, receiver, work).run();
    }

private:
    /// How often bounds longer than 128 bits are tried. The third try is long enough for the smallest double.
    static constexpr int most_long_attempts = 3;

    constexpr best_of_whole_walk(const best_request& request, best_receiver<Form>& receiver, job& work)
        : base(request, receiver, work), parts_(ordered_components::of(request.process)),
          needed_(every_state_of(request.process)) {}

    static constexpr state_set every_state_of(const decision_process<>& process) {
        return states_where(process.size, [](size_t) { return true; });
    }

    constexpr void run() {
        constexpr bool is_rounded = Form == form::nearest;
        if (const i64 precision = precision_in_words(process_, bits_of_a_long_walk); precision != 0)
            attempt<u128>(precision, !is_rounded);
        else if (!is_rounded || are_exact_values_cheap(process_, needed_))
            attempt<bigint>(bits_of_a_guess, true);
        i64 precision = base::spare_bits + this->target_.needed().bits;
        for (int count = 0; count != most_long_attempts && left_ == attempt_result::needs_more_bits &&
                            !are_exact_values_cheap(process_, needed_);
             ++count, precision *= base::widening)
            attempt<bigint>(precision, false);
        if (left_ != attempt_result::nothing_left)
            solve_exactly();
    }

    /// Gives every answer that bounds of this precision settle.
    template <class Number>
    constexpr void attempt(i64 precision, bool only_guesses) {
        bounded_optimum<Number> found;
        found.start(process_, precision, only_guesses);
        while (found.finished != parts_.count)
            work_.spend(base::template cost_of<Number>(real(found.step(process_, parts_)), real(precision)));
        record_ = std::move(found.record);
        // Words may have failed only because they overflowed.
        const attempt_result if_unproven = is_in_words<Number> && !only_guesses
                                               ? attempt_result::needs_more_bits
                                               : attempt_result::needs_exact_values;
        state_set is_in_doubt(process_.size);
        left_ = attempt_result::nothing_left;
        for (u32 state = request_.first_wanted(); state != request_.end_of_wanted(); ++state) {
            if (give_if_endless(state))
                continue;
            attempt_result own = if_unproven;
            if constexpr (Form == form::nearest)
                if (found.is_proven)
                    own = this->give_rounded(0, state, record_.chosen[state], found.bounds[low_bound][state],
                                             found.bounds[high_bound][state], precision);
            is_in_doubt[state] = own != attempt_result::nothing_left ? 1 : 0;
            left_ = larger(left_, own);
        }
        if (!found.is_proven)
            needed_ = every_state_of(process_);
        else if (left_ != attempt_result::nothing_left)
            needed_ = reachable(ordered_components::links_of(process_), std::move(is_in_doubt));
    }

    /// Gives the state's answer if its sum is infinite or has no value, and returns whether it did.
    constexpr bool give_if_endless(u32 state) {
        const answer<Form> found = endless_answer<Form>(process_, state, record_.prospects[state]);
        if (found.is_infinite)
            this->receiver_.take(0, state, found, record_.chosen[state]);
        return found.is_infinite;
    }

    constexpr void solve_exactly() {
        const backend& math = request_.numbers.math();
        exact_optimum best(process_, parts_, std::move(record_), needed_, math, work_);
        record_ = std::move(best.record);
        for (u32 state = request_.first_wanted(); state != request_.end_of_wanted(); ++state)
            if (needed_[state] != 0 && !give_if_endless(state))
                this->give_exact(0, state, record_.chosen[state], best.values[state], best.unit,
                                 [&](const bigint& size) { return lowest_terms({size, best.unit}, math); });
    }

    ordered_components parts_;
    strategy_record<> record_;
    attempt_result left_ = attempt_result::needs_more_bits;
    /// The states in doubt, and all that they lead to. Only those need exact values.
    state_set needed_;
};

} // namespace knightwalk::detail
