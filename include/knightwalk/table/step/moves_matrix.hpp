// From a table's chain to the matrix that a move multiplies by. chain/process_builder.hpp does that at run
// time.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/engine/process.hpp>
#include <knightwalk/table/frozen_chain.hpp>

namespace knightwalk::detail {

/// The phase that finds the least common multiple of a chain's totals.
template <class Chain>
class denominator_search {
    static constexpr const auto& graph = graph_of<Chain>;
    static constexpr size_t most_limbs = 256;

public:
    /// The multiple, as a list of one number.
    frozen_integers<1, 2 * most_limbs> multiple;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_state = 5, per_multiple = 1000;
        if (multiple.size == 0)
            multiple.assign(1);
        for (; left > 0 && state_ != graph.size; left -= per_state, ++state_) {
            const u64 total = graph.totals[state_];
            if (total == 0 ||
                (total != long_total && multiple.longest == 1 && multiple.limbs[0] % total == 0))
                continue;
            multiple.assign(lcm(multiple[0], graph.total_of(state_)));
            left -= per_multiple;
            if (multiple.longest > most_limbs)
                return out_of_room;
        }
        return left;
    }

private:
    u32 state_ = first_model_state;
};

/// A long weight is cut into digits of this length. A lane then holds `longest_array` products of two digits.
inline constexpr int long_digit_bits = (127 - bit_length(longest_array)) / 2;

/// The phase that finds the matrix. Its rows and columns are the table's columns, with `nowhere` as the
/// first.
///
/// If it `IsExact`, it multiplies counts, and its weights are over one denominator. If not, they are the
/// chain's own, which must not be long, and the stepper divides by the `totals`.
template <class Chain, bool IsExact>
class moves_matrix {
    static constexpr const auto& graph = graph_of<Chain>;
    static constexpr u32 skipped = graph.skipped();

public:
    using chain = Chain;
    static constexpr size_t states = graph.size - skipped;
    static constexpr bool is_chance = graph.asked.asked != verb::paths;
    static constexpr bool is_forward = graph.asked.is_forward();
    static constexpr bool has_denominator = IsExact && is_chance;

    static constexpr bigint common_denominator() {
        if constexpr (has_denominator)
            return result_of<denominator_search<Chain>>.multiple[0];
        else
            return 1;
    }

    /// Going forward, a row may have all the weight of every square.
    static constexpr i64 bits_of_a_row =
        common_denominator().bits() + (is_forward ? bit_length(most_images * states) : 0);
    /// Whether a row may total more than a word. Each weight then has `places` digits, from the lowest up.
    static constexpr bool is_long = graph.long_weights.size != 0 || bits_of_a_row >= 64;
    static constexpr size_t places =
        !is_long ? 1
                 : static_cast<size_t>(
                       divide_up<i64>(is_chance ? common_denominator().bits() + bit_length(most_images)
                                                : 64 * i64{graph.long_weights.longest},
                                      long_digit_bits));
    /// A row may gain a move that stays put, or one that tallies.
    static constexpr size_t most_entries = graph.entries + states;

    /// Row r has the entries from first[r] up to first[r + 1].
    u32 first[states + 1]{};
    u32 columns[within_longest_array(most_entries)]{};
    u64 weights[within_longest_array(u64{most_entries} * places)]{};
    u32 entries = 0;
    u64 denominator[places]{};
    /// For each state, whether its value is 1 before the first move, and what a move divides it by.
    bool initial[states]{};
    block<u64, states> totals;

    /// Unless the matrix is long: the largest total of a row, and the sum of them all.
    u64 largest_row = 1;
    u128 all_rows = 0;
    /// If the matrix is long, a bound on the binary logarithm of the largest total.
    double log_of_largest_row = 0;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_row = 60, per_entry = is_long ? 1000 + 30 * places : is_forward ? 25 : 10;
        if (u64{most_entries} * places > longest_array)
            return out_of_room;
        if (row_ == 0)
            set_digits(denominator, 0, common());
        for (; left > 0 && row_ != states; first[++row_] = entries) {
            const u32 state = row_ == nowhere ? nowhere : row_ + skipped;
            initial[row_] = counts_at_first(state);
            totals.items[row_] = is_chance && graph.totals[state] != 0 ? graph.totals[state] : 1;
            add_row(state);
            left -= per_row + per_entry * (1 + entries - first[row_]);
        }
        return left;
    }

private:
    using number = std::conditional_t<is_long, bigint, u128>;

    /// The common denominator, as a word if it is one.
    static constexpr auto common() {
        if constexpr (is_long)
            return common_denominator();
        else
            return std::integral_constant<u64, common_denominator().limb(0)>::value;
    }

    static constexpr bool counts_at_first(u32 state) {
        constexpr state_query asked = graph.asked;
        if (state < first_model_state || asked.counts_losses())
            return state == lost && (asked.counts_losses() || asked.tallies_in_lost());
        if (asked.asked == verb::reach || asked.asked == verb::arrival)
            return graph.is_goal[state];
        const u32 only = is_forward ? asked.start.where : asked.at.where;
        return asked.at_marked ? graph.is_marked[state] : only == all_states || only == state;
    }

    /// A state with no move stays put, but a path is not extended, and a walk does not arrive twice.
    static constexpr bool stays_put(u32 state) {
        return is_chance && state >= first_model_state && graph.totals[state] == 0 &&
               !(graph.asked.asked == verb::arrival && graph.is_goal[state]);
    }

    /// The factor that brings the weights of a state that has moves over the common denominator.
    static constexpr number scale_of(u32 state) {
        if constexpr (!has_denominator)
            return 1;
        else if constexpr (is_long)
            return common() / graph.total_of(state);
        else
            return common() / graph.totals[state];
    }

    constexpr void add_row(u32 state) {
        number total = 0;
        if constexpr (is_forward)
            total = add_arrivals(state);
        else if (graph.totals[state] != 0)
            total = add_departures(state);
        if (stays_put(state))
            total += add(state, common());
        // A running total is kept by a move to `lost`, whose value stays 1.
        if (graph.asked.cumulative && (state == lost || (graph.asked.tallies_in_lost() && initial[row_])))
            total += add(lost, 1);
        if constexpr (is_long) {
            log_of_largest_row = larger(log_of_largest_row, rough_log2(larger<bigint>(total, 1)));
        } else {
            if (total > max_u64)
                weights_into_one_state_must_total_below_2_to_the_64();
            largest_row = larger(largest_row, static_cast<u64>(total));
            all_rows += total;
        }
    }

    /// Adds the state's own moves to its row. Returns the total weight added, as do the next two functions.
    constexpr number add_departures(u32 state) {
        constexpr u32 first_kept = graph.asked.counts_losses() ? lost : first_model_state;
        const number scale = scale_of(state);
        number total = 0;
        for (u32 at = graph.moves.first[state], end = graph.moves.first[state + 1]; at != end; ++at)
            if (graph.moves.columns[at] < first_kept)
                continue;
            else if constexpr (is_long)
                total +=
                    add(graph.moves.columns[at], graph.weight_of(state, graph.moves.weights[at]) * scale);
            else
                total += add(graph.moves.columns[at], graph.moves.weights[at] * scale);
        return total;
    }

    /// Going forward, a value belongs to one of the squares that a state stands for, and not to all of them.
    constexpr number add_arrivals(u32 state) {
        constexpr const auto& arrivals = result_of<transposing<Chain>>.moves;
        number total = 0;
        for (u32 at = arrivals.first[state], end = arrivals.first[state + 1]; at != end;) {
            // Only the sum of the moves from one source is sure to be shared evenly among the images.
            const u32 source = arrivals.columns[at];
            number sum = 0;
            for (; at != end && arrivals.columns[at] == source; ++at)
                if constexpr (is_long)
                    sum += graph.weight_of(source, arrivals.weights[at]);
                else
                    sum += arrivals.weights[at];
            total += add(source,
                         sum * (graph.images[source] + 1U) / (graph.images[state] + 1U) * scale_of(source));
        }
        return total;
    }

    constexpr number add(u32 state, number weight) {
        if constexpr (is_long)
            set_digits(weights, entries * places, weight);
        else
            weights[entries] = static_cast<u64>(weight);
        columns[entries++] = state - skipped;
        return weight;
    }

    static constexpr void set_digits(auto& digits, size_t begin, const bigint& value) {
        for (size_t place = 0; place != places; ++place)
            digits[begin + place] =
                is_long ? digit_of(value, static_cast<i64>(place), long_digit_bits) : value.limb(0);
    }

    u32 row_ = 0;
};

} // namespace knightwalk::detail
