// Solves a chain's linear equations, component by component, in packed_floats or in residues.
//
// With w for the weights, a system has one of these equations for each state s:
//
//     diagonal(s) x(s) = constant(s) + the sum over t of w(s, t) x(t)      going backwards
//     diagonal(s) x(s) = constant(s) + the sum over t of w(t, s) x(t)      going forwards
//     x(s) = constant(s)                                                   if the value is given
//
// The diagonal is the state's total weight. A closed component would have many solutions, so its first state,
// the anchor, has 1 more, as if it had a move that leads out.
//
// A system is a type with the phase `chain`, `is_forward`, `are_closed` for the kind of component that it
// solves, `constant(state)`, `solves(fate)` and `is_given(state)`. systems.hpp has them.
#pragma once

#include <knightwalk/table/solve/ordering.hpp>
#include <knightwalk/table/solve/packed_floats.hpp>

namespace knightwalk::detail {

/// The phase that factors each component that `ordering` has ordered, a row at a time. A pivot is the sum of
/// the weights that leave its state, so nothing is subtracted (Grassmann, Taksar and Heyman).
template <class Chain, bool AreClosed, class Arithmetic>
class factoring {
    static constexpr const auto& graph = graph_of<Chain>;
    static constexpr const auto& components = components_of<Chain>;
    static constexpr const auto& plan = result_of<ordering<Chain, AreClosed>>;
    static constexpr u32 states = graph.size;

public:
    /// For each entry of an element, the weight from its owner to its member when the owner was eliminated,
    /// and the weight the other way.
    u128 outgoing[plan.entries]{};
    block<u128, plan.entries> incoming = zeros<u128, plan.entries>;
    block<u128, states> inverse_pivots = zeros<u128, states>;
    /// Whether a pivot is 0, which can happen only modulo a prime.
    bool has_zero_pivot = false;

    constexpr i64 resume(i64 left) {
        for (; left > 0; left -= per_step) {
            if (use_ != 0) {
                // The row takes over the moves of a state that was eliminated before it.
                const u32 owner = plan.owners[use_], begin = plan.begins.items[owner],
                          end = plan.ends.items[owner];
                const u128 weight = incoming.items[use_] = Arithmetic::reduced(row_.items[owner]);
                Arithmetic::add_multiple(row_.items,
                                         Arithmetic::multiply(weight, inverse_pivots.items[owner]),
                                         plan.members, outgoing, begin, end);
                row_.items[owner] = 0;
                use_ = plan.next_use[use_];
                left -= work_per_product * (end - begin);
            } else if (state_ != nowhere) {
                left -= end_row();
            } else if (position_ + 1 == states) {
                break;
            } else if ((state_ = plan.order[position_++]) != nowhere) {
                left -= begin_row();
            }
        }
        return left;
    }

private:
    static constexpr i64 per_step = 20, per_entry = 16, per_pivot = 150;

    /// Returns its work, as does end_row().
    constexpr i64 begin_row() {
        const u32 rank = components.ranks.items[state_], begin = graph.moves.first[state_],
                  end = graph.moves.first[state_ + 1];
        u64 leaving = components.is_anchor(state_) ? 1 : 0;
        for (u32 at = begin; at != end; ++at)
            if (const u32 next = graph.moves.columns[at]; components.ranks.items[next] != rank)
                leaving += graph.moves.weights[at];
            else
                row_.items[next] =
                    Arithmetic::add(row_.items[next], Arithmetic::from(graph.moves.weights[at]));
        row_.items[nowhere] = Arithmetic::from(leaving);
        use_ = plan.first_use.items[state_];
        return per_entry * (end - begin);
    }

    constexpr i64 end_row() {
        const u32 begin = plan.begins.items[state_], end = plan.ends.items[state_];
        u128 pivot = 0;
        for (u32 at = begin; at != end; ++at) {
            pivot = Arithmetic::add(pivot, outgoing[at] = Arithmetic::reduced(row_.items[plan.members[at]]));
            row_.items[plan.members[at]] = 0;
        }
        if ((inverse_pivots.items[state_] = Arithmetic::inverse(pivot)) == 0)
            has_zero_pivot = true;
        row_.items[state_] = 0;
        state_ = nowhere;
        return per_pivot + per_entry * (end - begin);
    }

    u32 position_ = 0;
    /// The state whose row is being worked on, its weight to each other, and its next entry in an element.
    u32 state_ = nowhere;
    block<u128, states> row_ = zeros<u128, states>;
    u32 use_ = 0;
};

/// Whether the system has unknowns in a component of more than one state.
template <class System>
inline constexpr bool needs_factors = [] {
    bool any = false;
    for (u8 each = 0; each != fate::count; ++each)
        any = any ||
              ((components_of<typename System::chain>.cyclic_fates >> each & 1) != 0 && System::solves(each));
    return any;
}();

template <class System>
using ordering_for = ordering<typename System::chain, System::are_closed>;

template <class System, class Arithmetic>
using factoring_for = factoring<typename System::chain, System::are_closed, Arithmetic>;

/// The stage that runs the phases that a substitution reads.
template <class System, class Arithmetic>
struct factors_making {
    static constexpr auto verdict() {
        constexpr bool factors = needs_factors<System>;
        return run_stages<phase_if<factors || System::is_forward, transposing<typename System::chain>>,
                          phase_if<factors, ordering_for<System>>,
                          phase_if<factors, factoring_for<System, Arithmetic>>>();
    }
};

/// The phase that finds x from the factors. A state on no cycle costs one sum.
template <class System, class Arithmetic>
class substitution {
    using chain = typename System::chain;
    static constexpr const auto& graph = graph_of<chain>;
    static constexpr const auto& components = components_of<chain>;
    static constexpr const auto& rows = rows_of<chain, System::is_forward>;
    static constexpr u32 states = graph.size;

public:
    block<u128, states> x = zeros<u128, states>;

    constexpr i64 resume(i64 left) { return resume(left, System()); }

    /// As above, with right.constant(state) in place of the system's own.
    constexpr i64 resume(i64 left, const auto& right) {
        constexpr u32 count = components.count;
        while (left > 0 && solved_ != count) {
            const u32 component = System::is_forward ? count - 1 - solved_ : solved_,
                      begin = components.begins[component], size = components.begins[component + 1] - begin,
                      state = components.order[begin + step_ % size];
            left -= per_step + Arithmetic::work_per_term * (rows.first[state + 1] - rows.first[state]);
            const bool is_given = System::is_given(state);
            if (is_given) {
                x.items[state] = Arithmetic::from(right.constant(state));
            } else if (size == 1) {
                x.items[state] = Arithmetic::divide(
                    Arithmetic::weighted_sum(right.constant(state), x.items, rows, state),
                    graph.totals[state] - components.loops[state] + (System::are_closed ? 1 : 0));
            } else if constexpr (needs_factors<System>) {
                if (step_ < size) // So far x is 0 throughout the component.
                    sums_.items[state] =
                        Arithmetic::weighted_sum(right.constant(state), x.items, rows, state);
                else
                    left -= eliminate(begin, size);
            }
            // A cycle takes three passes: for the sums, onwards and back.
            if (++step_ == (is_given || size == 1 ? size : 3 * size)) {
                step_ = 0;
                ++solved_;
            }
        }
        return left;
    }

private:
    static constexpr i64 per_step = std::same_as<decltype(System::constant(0)), u64> ? 40 : 200;

    /// Takes a step through the states in the order of their elimination, and then one back. Returns the
    /// work.
    constexpr i64 eliminate(u32 first, u32 size) {
        constexpr const auto& plan = result_of<ordering_for<System>>;
        constexpr const auto& factors = result_of<factoring_for<System, Arithmetic>>;
        constexpr const auto& onwards = System::is_forward ? factors.outgoing : factors.incoming.items;
        constexpr const auto& back = System::is_forward ? factors.incoming.items : factors.outgoing;
        const bool goes_back = step_ >= 2 * size;
        const u32 state = plan.order[first + (goes_back ? 3 * size - 1 - step_ : step_ - size)],
                  begin = plan.begins.items[state] + 1, end = plan.ends.items[state];
        const u128 inverse = factors.inverse_pivots.items[state];
        if (goes_back)
            x.items[state] = Arithmetic::multiply(
                Arithmetic::dot(sums_.items[state], x.items, plan.members, back, begin, end), inverse);
        else
            Arithmetic::add_multiple(sums_.items, Arithmetic::multiply(sums_.items[state], inverse),
                                     plan.members, onwards, begin, end);
        return (goes_back ? Arithmetic::work_per_term : work_per_product) * (end - begin);
    }

    static constexpr size_t sum_count = needs_factors<System> ? states : 1;

    /// The right side of each equation, as the elimination changes it.
    block<u128, sum_count> sums_ = zeros<u128, sum_count>;
    u32 solved_ = 0;
    u32 step_ = 0;
};

/// A bound on the relative error of a solution in packed_floats, in units of 2^-accurate_bits.
///
/// engine/solve/direct_bounds.hpp has the proof. A pivot whose element has m entries counts for 2 (m + 4)^2
/// roundings at most. Each move is rounded twice, and each state's sum and division three times.
template <class System>
constexpr u64 roundings_in() {
    const auto& graph = graph_of<typename System::chain>;
    u64 roundings = 4 * u64{graph.entries} + 3 * u64{graph.size};
    if constexpr (needs_factors<System>) {
        const auto& plan = result_of<ordering_for<System>>;
        roundings += 2 * (static_cast<u64>(plan.products) + 8 * u64{plan.entries} + 16 * u64{graph.size});
    }
    // For small x, e^x - 1 is hardly more than x.
    return roundings + roundings / 16;
}

} // namespace knightwalk::detail
