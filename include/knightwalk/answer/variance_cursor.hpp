// The variance of a total over the whole walk. Let m be the mean total from each state. A move from s to t
// with the reward r changes what is expected of the total by r + m(t) - m(s). These changes are uncorrelated,
// so the variance is itself a total, whose reward is their square.
#pragma once

#include <knightwalk/answer/signed_cursor.hpp>
#include <knightwalk/arithmetic/signed_words.hpp>

namespace knightwalk::detail {

/// A float first takes m from bounds, which give a least and a greatest square for each move. Where the
/// totals of those two round apart, and for the other forms, m is exact.
template <form Form>
class variance_cursor {
public:
    constexpr variance_cursor(const problem& posed, job& work) : posed_(posed), work_(work) {
        posed_.asked.asked = verb::total_ever;
        if constexpr (Form == form::nearest) {
            if (!work.is_compile_time()) {
                const means rounded_means =
                    find_means<Form>(in_bits(posed_, posed.numbers.target.needed().bits + spare_bits));
                open(least_, rounded_means, -1);
                open(greatest_, rounded_means, 1);
            }
        }
    }

    constexpr answer<Form> at(i64 moves, u32 state) {
        if constexpr (Form == form::nearest) {
            if (least_) {
                answer<Form> low = least_->totals.at(moves, state);
                const answer<Form> high = greatest_->totals.at(moves, state);
                if (is_endless_[state] != 0 || low.is_infinite)
                    return {{}, true};
                if (!high.is_infinite && low.value == high.value)
                    return low;
            }
        }
        if (!exact_) {
            problem exactly = posed_;
            exactly.numbers.takes = form::exact;
            open(exact_, find_means<form::exact>(exactly), 0);
        }
        if (is_endless_[state] != 0)
            return {{}, true};
        return exact_->totals.at(moves, state);
    }

private:
    /// A change is a difference of means that may be far larger.
    static constexpr i64 spare_bits = 64;
    static constexpr double products_per_move = 4;

    /// The mean total from each state, over a denominator.
    struct means {
        buffer<bigint> values;
        bigint denominator;
        /// The bits to which each is rounded, or `every_bit`.
        i64 bits;

        /// At least the distance of a value from the true one.
        [[nodiscard]] constexpr bigint error_at(u32 state) const {
            if (bits == every_bit || values[state].is_zero())
                return 0;
            return (size_of(values[state]) >> (bits - 1)) + 1;
        }
    };

    /// The chain with the squares as its rewards, and their totals.
    struct squares {
        constexpr squares(chain labelled, const problem& like, job& work)
            : graph(std::move(labelled)), totals({graph, like.asked, like.range, like.numbers}, work) {}

        chain graph;
        signed_cursor<Form, true> totals;
    };

    /// Also finds is_endless_. An infinite mean is taken as 0, since no finite one depends on it.
    template <form Own>
    constexpr means find_means(problem of_all) {
        const size_t states = posed_.graph.proper_size();
        of_all.range.wanted = all_states;
        signed_cursor<Own, true> totals(of_all, work_);
        is_endless_ = state_set(states);
        buffer<bigint> values(states), denominators(states);
        for (u32 state = first_model_state; state < states; ++state) {
            const answer<Own> mean = totals.at(max_i64, state);
            if ((is_endless_[state] = mean.is_infinite ? 1 : 0) != 0)
                continue;
            if constexpr (Own == form::exact) {
                values[state] = mean.value.numerator, denominators[state] = mean.value.denominator;
            } else {
                const i64 exponent = mean.value.exponent.clamped(endless_shift);
                values[state] = mean.value.significand << larger<i64>(exponent, 0);
                denominators[state] = bigint(1) << larger<i64>(-exponent, 0);
            }
            if (mean.is_negative)
                values[state] = -values[state];
        }
        bigint common = over_common_denominator(values, denominators, work_);
        return {std::move(values), std::move(common),
                Own == form::exact ? every_bit : of_all.numbers.target.digits};
    }

    /// Labels each state with the mean square of the change over its moves: a lower bound if `side` is -1, an
    /// upper one if it is 1, and the exact value if it is 0.
    constexpr void open(owner<squares>& opened, const means& mean, int side) {
        // Where the moves have rewards of their own, the states' values are not read.
        const chain& graph = posed_.graph.labels.move_rewards.empty() ? valued_.exactly(work_) : posed_.graph;
        const state_labels& labels = graph.labels;
        const bool pays_moves = !labels.move_rewards.empty();
        const bigint& unit = pays_moves ? labels.move_denominator : labels.denominator;
        const double limbs = real(mean.denominator.size() + unit.size()) + real(longest_of(mean.values)) / 64;
        const double per_move = solve_cost::exact_terms(products_per_move, limbs * limbs);
        work_.require({real(graph.moves.columns.size()) * per_move});
        buffer<bigint> sums(graph.proper_size()), totals(graph.proper_size());
        size_t move = 0;
        for_each_whole_move(graph, [&](u32 from, u32 next, const bigint& weight) {
            work_.spend(per_move);
            // The move that draws a start is the last, and has the value of its state, which is 0.
            const bigint& reward =
                move < labels.move_rewards.size() ? labels.move_rewards[move++] : labels.values[from];
            bigint change =
                size_of(reward * mean.denominator + (mean.values[next] - mean.values[from]) * unit);
            if (next != from)
                change += (mean.error_at(next) + mean.error_at(from)) * unit * side;
            if (!change.is_negative())
                sums[from] += change * change * weight;
            totals[from] += weight;
        });
        for (size_t state = 0; side != 0 && state < sums.size(); ++state)
            if (!sums[state].is_zero())
                sums[state] = sums[state] / totals[state] + (side > 0 ? 1 : 0);
        const bigint scale = mean.denominator * unit;
        chain labelled = graph;
        labelled.labels = {};
        labelled.labels.denominator = scale * scale;
        if (side == 0)
            labelled.labels.denominator = scale * scale * over_common_denominator(sums, totals, work_);
        labelled.labels.values = std::move(sums);
        opened.emplace(std::move(labelled), posed_, work_);
    }

    problem posed_;
    job& work_;
    valued_chain valued_{posed_.graph};
    /// The states from which the mean total is not finite.
    state_set is_endless_;
    owner<squares> least_;
    owner<squares> greatest_;
    owner<squares> exact_;
};

} // namespace knightwalk::detail
