// The exact best values for a whole walk, by policy iteration over the solve engine. It begins with a guess
// that surely arrives, and switches only for a strict gain, so it never takes a tied choice that loops.
#pragma once

#include <knightwalk/answer/solve_cursor.hpp>
#include <knightwalk/chain/long_rows.hpp>
#include <knightwalk/chain/state_values.hpp>
#include <knightwalk/decision/scaled_numbers.hpp>
#include <knightwalk/decision/subgame.hpp>

namespace knightwalk::detail {

/// The constructor does all the work. The object refers to the process, the wanted states and the job.
template <class Process>
class exact_optimum {
public:
    strategy_record<> record;
    /// The value of each wanted state whose value is finite, times `unit`.
    buffer<bigint> values;
    bigint unit;

    /// No move leads out of the `wanted` states. `guess` is what a bounded_optimum has found, and `parts` has
    /// the members of ordered_components.
    constexpr exact_optimum(const Process& process, const auto& parts, strategy_record<> guess,
                            const state_set& wanted, const backend& math, job& work)
        : record(std::move(guess)), process_(process), wanted_(wanted), math_(math), work_(work) {
        const u32 states = parts.begins[parts.count];
        load_open_states(parts.order, 0, states);
        // The maximizers switch only once the minimizers have their best reply (Hoffman and Karp).
        for (evaluate(); improve(false) || improve(true); evaluate())
            if (process.asked == verb::total_ever && !process.is_game && set_aside_unbounded())
                load_open_states(parts.order, 0, states);
        for (u32 part = 0; part != parts.count; ++part)
            if (const u32 begin = parts.begins[part]; wanted[parts.order[begin]] != 0)
                break_ties(parts.order, begin, parts.begins[part + 1]);
    }

private:
    /// Whether the state is wanted, and the graph leaves its value open.
    [[nodiscard]] constexpr bool is_open(u32 state) const {
        return wanted_[state] != 0 && record.prospects[state] == prospect::left_open(process_.asked) &&
               process_.first_choice[state] != process_.first_choice[state + 1];
    }

    /// Makes game_ of the open states in `order` from `begin` up to `end`.
    constexpr void load_open_states(const auto& order, u32 begin, u32 end) {
        game_.load(process_, record, order, begin, end, [&](u32 state) { return is_open(state); });
    }

    /// The chain in which each open state takes its chosen moves, and the others have none.
    [[nodiscard]] constexpr chain chosen_chain() const {
        chain graph;
        graph.totals = buffer<u64>(process_.size);
        graph.goals = state_set(process_.size);
        for (u32 state = 0; state != process_.size; ++state, graph.moves.end_row()) {
            graph.multiplicities.push_back(1);
            if (!is_open(state))
                continue;
            const u32 choice = record.chosen[state], begin = process_.first_move[choice],
                      end = process_.first_move[choice + 1];
            if (process_.totals[choice] <= max_total_weight) {
                graph.totals[state] = process_.totals[choice];
                for (u32 at = begin; at != end; ++at)
                    graph.moves.add(process_.moves.columns[at], process_.moves.weights[at]);
                continue;
            }
            long_row row;
            row.state = state;
            for (u32 at = begin; at != end; ++at)
                row.targets.push_back(process_.moves.columns[at]),
                    row.weights.push_back(process_.whole(process_.moves.weights[at]));
            graph.moves.add(nowhere), graph.totals[state] = 1, graph.long_rows.push_back(std::move(row));
        }
        add_auxiliary_states(graph, work_);
        return graph;
    }

    /// Gives each state the mean reward of its choice.
    constexpr void set_rewards(state_labels& labels) const {
        labels.values = buffer<bigint>(process_.size);
        buffer<bigint> denominators(process_.size);
        for (u32 place = 0; place != game_.size; ++place) {
            const u32 state = game_.states[place], choice = record.chosen[state];
            ratio mean = process_.exact(process_.rewards[choice]);
            if (!mean.numerator.is_zero())
                mean = lowest_terms(
                    {mean.numerator, mean.denominator * process_.whole(process_.totals[choice])}, math_);
            labels.values[state] = std::move(mean.numerator),
            denominators[state] = std::move(mean.denominator);
        }
        labels.denominator = over_common_denominator(labels.values, denominators, work_);
    }

    /// Finds the values of the chosen strategy. The engine takes no negative number, so the gains and the
    /// losses are solved for apart.
    constexpr void evaluate() {
        chain graph = chosen_chain();
        exact_algebra algebra{work_, math_};
        long_run engine(algebra, as_markov_chain(graph), all_states);
        buffer<bigint> denominators;
        values = {};
        const auto append = [&](long_run_answers<ratio> found) {
            for (u32 state = 0; state != process_.size; ++state)
                values.append(std::move(found[state].numerator)),
                    denominators.append(std::move(found[state].denominator));
        };
        if (process_.asked == verb::reach_ever) {
            append(engine.hitting_chance(states_where(graph.size(), [&](size_t state) {
                return state < process_.size && wanted_[state] != 0 &&
                       record.prospects[state] == prospect::surely;
            })));
        } else {
            set_rewards(graph.labels);
            state_query asked{verb::total_ever, {}, {}};
            for (const bool of_losses : {false, true}) {
                asked.of_negative_values = of_losses;
                const buffer<bigint> sizes = values_for(graph, asked);
                if (const state_set paying =
                        states_where(graph.size(), [&](size_t state) { return !sizes[state].is_zero(); });
                    !of_losses || is_any(paying))
                    append(engine.total(paying, sizes));
            }
        }
        unit = over_common_denominator(values, denominators, work_) * graph.labels.denominator;
        for (size_t loss = process_.size; loss != values.size(); ++loss)
            values[loss - process_.size] -= values[loss];
        values.resize(process_.size);
    }

    /// How much better than its value the choice is for the state's player, times `unit`.
    [[nodiscard]] constexpr ratio gain(u32 state, u32 choice) const {
        const bigint total = process_.whole(process_.totals[choice]);
        const u32 moves = process_.first_move[choice + 1] - process_.first_move[choice];
        work_.spend(solve_cost::exact_terms(real(moves) + 2, real(unit.size())));
        ratio result{weighted_sum(process_, choice, values, -(values[state] * total)), total};
        if (process_.has_rewards() && process_.rewards[choice].numerator != 0) {
            const ratio reward = process_.exact(process_.rewards[choice]);
            result = {result.numerator * reward.denominator + unit * reward.numerator,
                      total * reward.denominator};
        }
        if (!process_.maximizes[state])
            result.numerator = -result.numerator;
        return result;
    }

    /// Lets the maximizers or the minimizers switch to their best choices. Returns whether any did.
    constexpr bool improve(bool for_maximizers) {
        bool has_switched = false;
        for (u32 place = 0; place != game_.size; ++place) {
            const u32 state = game_.states[place], old = record.chosen[state];
            if (process_.maximizes[state] != for_maximizers)
                continue;
            ratio best;
            for (u32 offered = game_.first_choice[place]; offered != game_.first_choice[place + 1];
                 ++offered) {
                const u32 choice = game_.in_process(process_, offered);
                if (choice == old || !game_.is_allowed(offered))
                    continue;
                if (ratio own = gain(state, choice);
                    own.numerator > 0 && own.numerator * best.denominator > best.numerator * own.denominator)
                    best = std::move(own), record.chosen[state] = choice, has_switched = true;
            }
        }
        return has_switched;
    }

    /// If strict gains have closed a cycle, going round it gains on average. The states that are now caught
    /// in such cycles keep their choices, and all that can safely go there do. Their totals are unbounded, so
    /// they are no longer open. Returns whether there are any.
    constexpr bool set_aside_unbounded() {
        game_.recall_picks(process_, record);
        if (game_.do_picks_leave())
            return false;
        game_.attract(
            true, 0, [&](u32 choice) { return game_.is_allowed(choice); },
            [&](u32 place) { return game_.ranks[place] == 0; });
        game_.record_picks(process_, record);
        for (u32 next = 0; next != game_.attracted; ++next)
            record.prospects[game_.states[game_.queue[next]]] = prospect::unbounded;
        return true;
    }

    /// Settles the choices of one component, whose states are in `order` from `begin` up to `end`.
    constexpr void break_ties(const auto& order, u32 begin, u32 end) {
        load_open_states(order, begin, end);
        game_.recall_picks(process_, record);
        game_.break_ties(process_, [&](u32 choice) {
            return gain(game_.states[game_.owners[choice]], game_.in_process(process_, choice))
                .numerator.is_zero();
        });
        game_.record_picks(process_, record);
    }

    const Process& process_;
    const state_set& wanted_;
    const backend& math_;
    job& work_;
    /// All the open states while the strategy improves, and then those of one component at a time.
    subgame<> game_;
};

} // namespace knightwalk::detail
