// The best values and choices for a number of moves.
#pragma once

#include <knightwalk/decision/backward_induction.hpp>
#include <knightwalk/decision/best_answers.hpp>
#include <knightwalk/support/workload.hpp>

namespace knightwalk::detail {

/// The entry point for the questions about a number of moves.
template <form Form>
class best_by_moves : best_answering<Form> {
    using base = best_answering<Form>;
    using base::process_, base::request_, base::work_;

public:
    static constexpr void call(const best_request& request, best_receiver<Form>& receiver, job& work) {
        best_by_moves(request, receiver, work).run();
    }

private:
    constexpr best_by_moves(const best_request& request, best_receiver<Form>& receiver, job& work)
        : base(request, receiver, work) {}

    constexpr void run() {
        i64 last = request_.moves.last;
        if constexpr (Form == form::nearest) {
            attempt_result left = attempt_result::needs_more_bits;
            if (const i64 precision = precision_in_words(process_, bit_length(static_cast<u64>(last)));
                precision != 0)
                left = attempt<u128>(precision, last);
            for (i64 precision = base::spare_bits + this->target_.needed().bits;
                 left == attempt_result::needs_more_bits && real(precision) < exact_bits(last) &&
                 !are_exact_values_cheap(real(process_.size), exact_bits(last));
                 precision *= base::widening)
                left = attempt<bigint>(precision, last);
            if (left == attempt_result::nothing_left)
                return;
        }
        const double bits = exact_bits(last), bytes_of_a_layer = real(process_.size) * bits / 8;
        work_.require(cost_of_layers<bigint>(real(last), bits) + cost{.bytes = 2 * bytes_of_a_layer});
        const backend& math = request_.numbers.math();
        const bigint primes = denominators_->of_amounts * denominators_->of_weights;
        const bigint unit =
            denominators_->of_amounts *
            power(denominators_->of_weights, static_cast<u64>(last) + (request_.is_drawn ? 1 : 0), math);
        step_through(unit, true, last, [&](i64 moves, u32 state, u32 choice, const auto& layer) {
            this->give_exact(moves, state, choice, layer[low_bound][state], unit,
                             [&](const bigint& size) { return lowest_terms(size, unit, primes, math); });
        });
    }

    /// The most bits in the denominator of an exact value after `moves`.
    constexpr double exact_bits(i64 moves) {
        if (!denominators_) {
            exact_denominators found;
            for (u32 state = 0; state != process_.size; ++state) {
                found.include(process_, state);
                work_.spend(workload{.limbs = real(found.of_weights.size())});
            }
            denominators_ = std::move(found);
        }
        return denominators_->bits_after(moves);
    }

    /// Gives every answer that bounds of this precision settle. Sets `last_in_doubt` to the most moves for
    /// which an answer is left in doubt.
    template <class Number>
    constexpr attempt_result attempt(i64 precision, i64& last_in_doubt) {
        attempt_result left = attempt_result::nothing_left;
        step_through(shifted<Number>(1, precision), false, request_.moves.last,
                     [&](i64 moves, u32 state, u32 choice, const auto& layer) {
                         const attempt_result own =
                             this->give_rounded(moves, state, choice, layer[low_bound][state],
                                                layer[high_bound][state], precision);
                         if (own != attempt_result::nothing_left)
                             last_in_doubt = moves;
                         left = larger(left, own);
                     });
        return left;
    }

    template <class Number>
    [[nodiscard]] constexpr cost cost_of_layers(double layers, double bits) const {
        constexpr double per_choice = 30, per_move = 3;
        return base::template cost_of<Number>(
            layers * (per_choice * process_.choices + per_move * process_.entries + 1), bits);
    }

    /// Calls give(moves, state, choice, layer) for each wanted answer up to `last` moves. Once a layer is
    /// like the one before, so are all the rest. So a long request is refused only once that has not
    /// happened in `trial` layers.
    template <class Number, class Give>
    constexpr void step_through(const Number& unit, bool is_exact, i64 last, const Give& give) {
        backward_induction<Number> layers;
        layers.start(process_, unit, is_exact);
        for (u32 state = 0; state != process_.size; ++state)
            layers.begin(process_, state);
        const u32 states = process_.size - (request_.is_drawn ? 1 : 0);
        const cost each = cost_of_layers<Number>(1, real(as_bigint(unit).bits()));
        const auto trial = static_cast<i64>(trial_operations / each.operations);
        bool is_steady = false;
        for (i64 moves = 0;; ++moves) {
            if (is_steady)
                moves = larger(moves, request_.moves.first);
            const auto own = static_cast<size_t>(moves % 2);
            if (moves != 0 && !is_steady) {
                if (moves == trial + 1)
                    work_.plan({.operations = real(last - moves) * each.operations});
                const auto distance = static_cast<u64>(last - moves);
                const u32 active = distance < request_.within.size()
                                       ? request_.within[static_cast<size_t>(distance)]
                                       : states;
                work_.spend(real(active) / real(states) * each);
                layers.has_changed = false;
                for (u32 state = first_model_state; state < active; ++state)
                    layers.step(process_, state, 1 - own, own);
                is_steady = !layers.has_changed;
            }
            if (moves >= request_.moves.first) {
                if (request_.is_drawn)
                    layers.step(process_, states, own, own);
                for (u32 state = request_.first_wanted(); state != request_.end_of_wanted(); ++state)
                    give(moves, state, layers.chosen[state], layers.bounds[own]);
            }
            if (moves == last)
                return;
        }
    }

    maybe<exact_denominators> denominators_;
};

} // namespace knightwalk::detail
