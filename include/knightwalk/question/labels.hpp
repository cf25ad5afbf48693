// How a question's sets, values and rewards get into a chain. Each labeller is called with the explored
// model, which gives the state for a number, and the chain.
#pragma once

#include <knightwalk/chain/exact_moves.hpp>
#include <knightwalk/chain/state_values.hpp>
#include <knightwalk/question/subject.hpp>

namespace knightwalk::detail {

struct no_labels {
    constexpr void operator()(const auto& /*explored*/, chain& /*graph*/, job& /*work*/) const {}
};

/// Marks the states for which `at` holds, if it is a predicate. One state is a part of the query instead.
template <class State, class At>
struct marking {
    const At& at;

    constexpr void operator()([[maybe_unused]] const auto& explored, [[maybe_unused]] chain& graph,
                              [[maybe_unused]] job& work) const {
        if constexpr (requires { at.is_predicate(); })
            if (!at.is_predicate())
                return;
        if constexpr (set_of<At, State>) {
            work.spend(workload{.entries = real(graph.size())});
            state_set& marked = graph.labels.marked = state_set(graph.size());
            for (size_t number = first_model_state; number < graph.model_end(); ++number)
                marked[number] = at(static_cast<const State&>(explored.state_of(number))) ? 1 : 0;
        }
    }
};

/// Marks the goals, and makes each a state from which the walk is lost. So to stand on a marked state is to
/// have arrived with the last move.
struct arriving {
    constexpr void operator()(const auto& /*explored*/, chain& graph, job& work) const {
        work.spend(workload{.moves = real(graph.size() + graph.moves.columns.size())});
        graph.labels.marked = std::exchange(graph.goals, state_set(graph.size()));
        sparse_matrix moves;
        for (u32 state = 0; state < graph.size(); ++state) {
            graph.moves.for_row(state, [&](u32 next, u64 weight) { moves.add(next, weight); });
            if (graph.labels.marked[state] != 0) {
                moves.add(lost);
                graph.totals[state] = 1;
            }
            moves.end_row();
        }
        graph.moves = std::move(moves);
    }
};

/// Boost's arithmetic gives such an expression. It refers to its operands, which are gone once the function
/// that made it returns.
template <class T>
concept lazy_expression = requires {
    typename T::tag_type;
    typename T::result_type;
};

[[noreturn]] inline void reward_must_not_be_only_on_goals(const message& goal) {
    reject(
        message() << "the reward is 0 but on goals, such as " << goal.text()
                  << ", where it cannot count: it is paid for each move from a state, and none is made from "
                     "a goal. Ask for reach, or pay it on the move into the goal");
}

/// Labels each state with value(state). A reward is paid for a move, so a goal has none.
template <class State, class Value>
struct valuing {
    using result = std::remove_cvref_t<std::invoke_result_t<const Value&, const State&>>;
    static_assert(exact_number<result>, "a value or a reward must be exact: return an integer, a "
                                        "kw::fraction or a kw::rational, and not a floating type");
    static_assert(!lazy_expression<result>,
                  "a value or a reward must not be a Boost expression, which would refer to dead memory: "
                  "write -> kw::rational after the parameters");

    const Value& value;
    bool is_reward = false;

    constexpr void operator()(const auto& explored, chain& graph, job& work) const {
        work.spend(workload{.integers = real(graph.size())});
        graph.labels.values = buffer<bigint>(graph.proper_size());
        buffer<bigint> denominators(std::integral<result> ? 0 : graph.proper_size());
        bool has_moves = false, has_values = false;
        for (size_t number = first_model_state; number < graph.model_end(); ++number) {
            if (is_reward && graph.goals[number] != 0)
                continue;
            ratio own = value_at(explored, number);
            if constexpr (!std::integral<result>) {
                own = lowest_terms(own, schoolbook_backend);
                denominators[number] = std::move(own.denominator);
            }
            has_moves = true;
            has_values = has_values || !own.numerator.is_zero();
            graph.labels.values[number] = std::move(own.numerator);
        }
        for (size_t number = 0; is_reward && has_moves && !has_values && number < graph.model_end(); ++number)
            if (graph.goals[number] != 0 && !value_at(explored, number).numerator.is_zero())
                reward_must_not_be_only_on_goals(explored.name_of(number));
        set_denominators(graph.labels, std::move(denominators), work);
    }

    [[nodiscard]] constexpr ratio value_at(const auto& explored, size_t number) const {
        if constexpr (exact_number<result>) {
            const result& own = value(static_cast<const State&>(explored.state_of(number)));
            detail::require_not_wrapped(is_reward ? "reward" : "value", own,
                                        [&] { return explored.name_of(number); });
            return exact_value<result>::of(own);
        } else {
            return {};
        }
    }
};

[[noreturn]] inline void total_needs_a_reward_on_some_move_or_a_reward_function() {
    reject((message() << "no move that the walk can make has a reward").advise()
           << "write to(next, weight, reward), or pass a function that gives the reward of a state");
}

/// Labels each state with the mean reward of its moves, and for a variance each move with its own. It asks
/// the model for the moves again, so that exploring never pays for rewards.
template <model Model>
struct paying {
    static_assert(!std::same_as<Model, walk>,
                  "the moves of a walk have no rewards: pass a function of the square");

    const Model& subject;
    /// Which question is asked. One about a number of moves may stop short of every reward.
    verb asked;

    /// The mean reward of the moves from `from`, which must have some, in lowest terms. Calls visit(reward)
    /// for each move, with null for a move without one.
    template <class Visit>
    static constexpr ratio mean_reward(const Model& given, const typename Model::state& from,
                                       const Visit& visit) {
        ratio sum;
        const auto add = [&](const exact_move<typename Model::state>& move) {
            if (move.reward != nullptr && !move.reward->numerator.is_zero())
                detail::add_to(sum, {move.weight.numerator * move.reward->numerator,
                                     move.weight.denominator * move.reward->denominator});
            visit(move.reward);
        };
        const ratio total = detail::for_each_exact_move(given, from, add);
        return lowest_terms({sum.numerator * total.denominator, sum.denominator * total.numerator},
                            schoolbook_backend);
    }

    constexpr void operator()(const auto& explored, chain& graph, job& work) const {
        work.spend(workload{.integers = 4 * real(graph.size() + graph.moves.columns.size())});
        state_labels& labels = graph.labels;
        labels.values = buffer<bigint>(graph.proper_size());
        buffer<bigint> denominators(graph.proper_size()), move_denominators;
        bool has_moves = false, has_rewards = false;
        for (size_t number = first_model_state; number < graph.model_end(); ++number) {
            if (graph.totals[number] == 0) {
                has_rewards = has_rewards || (asked == verb::total && graph.goals[number] == 0);
                continue;
            }
            ratio mean = mean_reward(subject, explored.state_of(number), [&](const ratio* reward) {
                has_moves = true;
                has_rewards = has_rewards || reward != nullptr;
                if (const ratio none; asked == verb::total_variance) {
                    labels.move_rewards.push_back((reward == nullptr ? none : *reward).numerator);
                    move_denominators.push_back((reward == nullptr ? none : *reward).denominator);
                }
            });
            labels.values[number] = std::move(mean.numerator);
            denominators[number] = std::move(mean.denominator);
        }
        if (has_moves && !has_rewards)
            total_needs_a_reward_on_some_move_or_a_reward_function();
        set_denominators(labels, std::move(denominators), work);
        labels.move_denominator = over_common_denominator(labels.move_rewards, move_denominators, work);
    }
};

[[noreturn]] inline void level_must_be_from_0_to_1(const ratio& level) {
    message why;
    reject(write_value(why << "a quantile's level must be from 0 to 1, not ", level));
}

/// For a quantile: records the level, and marks the states from which the walk goes on.
class leveling {
public:
    constexpr explicit leveling(const ratio& level) : level_(lowest_terms(level, schoolbook_backend)) {
        if (level_.numerator.is_negative() || level_.numerator > level_.denominator)
            level_must_be_from_0_to_1(level_);
    }

    constexpr void operator()(const auto& /*explored*/, chain& graph, job& /*work*/) const {
        graph.labels.marked = complement(ends_of(graph));
        graph.labels.level = level_;
    }

private:
    ratio level_;
};

} // namespace knightwalk::detail
