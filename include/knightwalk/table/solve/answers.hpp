// From the solutions of systems to the answers to each question about the whole walk.
//
// `answers_to<Asked, Chain, Way>` is a stage, which then has is_infinite(state) and at(state).
// By bounds, at() gives a packed float, and roundings() bounds its error. By lifting it gives a ratio, and
// longest() the most limbs in a part of one.
#pragma once

#include <knightwalk/table/solve/solutions.hpp>

namespace knightwalk::detail {

/// For a question whose answers are the unknowns themselves.
template <class System, class Way>
struct unknowns_of : Way::template solution<System> {
    static constexpr bool is_infinite(u32 state) { return System::is_infinite(state); }
};

/// `own` is the solution that has a question's flows, and `other` says how the walk enters each closed
/// component. For `visits` and `return_time`, one solution serves as both.
template <verb Asked, class Chain, class Way>
struct flow_solutions {
    using own = typename Way::template solution<
        std::conditional_t<Asked == verb::visits, departure_system<Chain>, equilibrium_system<Chain>>>;
    using other = std::conditional_t<Asked == verb::return_time, own,
                                     typename Way::template solution<departure_system<Chain>>>;
};

/// The phase that finds a dividend and a divisor for each state, for `visits`, `return_time`, `stationary` or
/// `outcomes`.
///
/// A state's flow is x times its total weight. Its visits are its flow from the start. Within a closed
/// component, its share is its flow at equilibrium over the component's. By Kac's lemma the return time is
/// the inverse of that, and the stationary chance is that times the chance of entering the component. The
/// walk stays on a goal, so the chance of ending there is its stationary chance.
template <verb Asked, class Chain, class Way>
class flow_shares {
    using number = typename Way::number;
    static constexpr const auto& graph = graph_of<Chain>;
    static constexpr const auto& components = components_of<Chain>;
    static constexpr u32 states = graph.size;

    static constexpr bool needs_entering = Asked == verb::stationary || Asked == verb::outcomes;
    using departures = typename flow_solutions<Asked, Chain, Way>::other;
    using own_solution = typename flow_solutions<Asked, Chain, Way>::own;

public:
    /// The most limbs in a dividend or a divisor. Each is a product of a value from each solution and a few
    /// words.
    static constexpr size_t longest = own_solution::longest() + departures::longest() + 4;

    typename Way::template list<2 * states, longest> parts;

    constexpr i64 resume(i64 left) {
        if constexpr (Asked != verb::visits)
            while (left > 0 && sums_.size != 2 * (states - 1))
                left -= per_state + per_operation * add_to_sums(sums_.size / 2);
        for (; left > 0 && parts.size != 2 * graph.proper_size(); left -= per_state + 6 * per_operation)
            add_parts(parts.size / 2);
        return left;
    }

private:
    static constexpr i64 per_state = 40, per_operation = Way::work_per_operation(longest);

    /// An auxiliary state takes no time, and a state without moves keeps the walk.
    static constexpr number flow_of(u32 state) {
        return own_solution::numerator(state) *
               number(state < graph.proper_size() ? larger<u64>(graph.totals[state], 1) : 0);
    }

    /// Appends the two sums for the state at `position`, and returns how many operations that took.
    constexpr i64 add_to_sums(u32 position) {
        const u32 state = components.order[position], component = components.component_of(state);
        constexpr i64 per_flow = 4, per_arrival = 3, per_reduction = 20;
        number flow{}, entering{};
        i64 operations = 2;
        if ((components.fates.items[state] & fate::closed) != 0) {
            if (position != components.begins[component]) {
                flow = sums_[2 * position - 2];
                entering = sums_[2 * position - 1];
            }
            flow = flow + flow_of(state);
            operations += per_flow;
            if constexpr (needs_entering) {
                constexpr const auto& arrivals = rows_of<Chain, true>;
                if (state == graph.asked.start.where)
                    entering = entering + departures::denominator();
                for (u32 at = arrivals.first[state]; at != arrivals.first[state + 1]; ++at)
                    if (components.component_of(arrivals.columns[at]) != component) {
                        entering = entering +
                                   departures::numerator(arrivals.columns[at]) * number(arrivals.weights[at]);
                        operations += per_arrival;
                    }
                if (position + 1 == components.begins[component + 1]) {
                    flow = flow * departures::denominator();
                    Way::reduce(entering, flow);
                    operations += per_reduction;
                }
            }
        }
        sums_.append(flow);
        sums_.append(entering);
        return operations;
    }

    constexpr void add_parts(u32 state) {
        const auto add = [&](const number& dividend, const number& divisor) {
            parts.append(dividend);
            parts.append(divisor);
        };
        if (state < first_model_state || (Asked == verb::outcomes && !graph.is_goal[state]) ||
            ((components.fates.items[state] & fate::closed) != 0) == (Asked == verb::visits))
            return add(0, 1);
        // Answers about where the piece stands are for one of the squares that a state stands for.
        const number squares = graph.images[state] + 1U;
        const u32 last = components.begins[components.component_of(state) + 1] - 1;
        if constexpr (Asked == verb::visits)
            add(flow_of(state), departures::denominator() * squares);
        else if constexpr (Asked == verb::return_time)
            add(sums_[2 * last], flow_of(state));
        else
            add(flow_of(state) * sums_[2 * last + 1], sums_[2 * last] * squares);
    }

    /// For each position in the order of the components, two sums over its component so far: of the flows,
    /// and of what enters it. For `stationary` and `outcomes`, a component's last pair is scaled so that
    /// second / first is the chance of entering the component, divided by its flow.
    typename Way::template list<2 * states, longest> sums_;
};

/// `Values` is the phase that has the rewards, for a question that needs any.
template <verb Asked, class Chain, class Way, class Values = void>
struct answers_to {
    using shares = flow_shares<Asked, Chain, Way>;
    using own = typename flow_solutions<Asked, Chain, Way>::own;
    using other = typename flow_solutions<Asked, Chain, Way>::other;

    static constexpr auto verdict() { return run_stages<own, other, shares>(); }

    static constexpr bool is_infinite(u32 state) {
        const u8 ahead = components_of<Chain>.fates.items[state];
        const bool is_closed = (ahead & fate::closed) != 0;
        return Asked == verb::visits ? is_closed && (ahead & fate::may_never_end) != 0
                                     : Asked == verb::return_time && (!is_closed || state == lost);
    }

    static constexpr auto at(u32 state) {
        return Way::quotient(result_of<shares>.parts[2 * state], result_of<shares>.parts[2 * state + 1]);
    }

    static constexpr size_t longest() { return result_of<shares>.parts.longest; }

    /// A share has the error of its solution in both dividend and divisor, and the sums have a term for each
    /// state and move.
    static constexpr u64 roundings() {
        constexpr u64 per_term = 4, afterwards = 16;
        return 2 * own::roundings() + (std::same_as<own, other> ? 0 : other::roundings()) +
               per_term * (u64{graph_of<Chain>.size} + graph_of<Chain>.entries) + afterwards;
    }
};

template <class Chain, class Way>
struct answers_to<verb::reach_ever, Chain, Way> : unknowns_of<reach_system<Chain>, Way> {};

template <class Chain, class Way>
struct answers_to<verb::duration, Chain, Way> : unknowns_of<duration_system<Chain>, Way> {};

} // namespace knightwalk::detail
