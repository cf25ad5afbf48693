// The engines multiply by words. These are the two ways in which longer weights are put in words for them.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/chain/common_denominator.hpp>
#include <knightwalk/chain/explorable.hpp>

namespace knightwalk::detail {

/// The bits in a digit, if `terms` digits and the base are to total at most max_total_weight.
constexpr i64 digit_bits_for(size_t terms) {
    return bit_length(max_total_weight) - 1 - bit_length(terms + 1);
}

/// For the solver: a long row's move is drawn by rejection, a digit at a time. There is an auxiliary state
/// for each place, from the highest down. It moves to each target with that digit of its weight, and to the
/// next place with a little more than the lower digits need. What the lower places then have to spare leads
/// back to the highest, to draw again. So each target is reached in proportion to its whole weight.
///
/// Those states are numbered from `highest` on. For each, this calls moves.add(target, weight) for its moves,
/// and then end_row(total).
template <class Moves, class EndRow>
constexpr void add_auxiliary_rows(const long_row& row, u32 highest, Moves& moves, const EndRow& end_row) {
    const i64 bits = digit_bits_for(row.weights.size());
    // The weight that a place passes on, in its own units.
    buffer<u64> passed(static_cast<size_t>(divide_up(longest_of(row.weights), bits)));
    for (size_t place = 1; place < passed.size(); ++place) {
        u64 sum = place == 1 ? 0 : passed[place - 1] - 1;
        for (const bigint& each : row.weights)
            sum += digit_of(each, static_cast<i64>(place) - 1, bits);
        passed[place] = (sum >> bits) + 1;
    }
    for (size_t place = passed.size(); place-- > 0;) {
        u64 total = passed[place];
        for (size_t move = 0; move < row.targets.size(); ++move) {
            if (const u64 digit = digit_of(row.weights[move], static_cast<i64>(place), bits); digit != 0) {
                moves.add(row.targets[move], digit);
                total += digit;
            }
        }
        if (place != 0)
            moves.add(highest + static_cast<u32>(passed.size() - place), passed[place]);
        if (const u64 received = place + 1 == passed.size() ? total : passed[place + 1] << bits;
            received != total)
            moves.add(highest, received - std::exchange(total, received));
        end_row(total);
    }
}

/// Gives each long row of the chain its auxiliary states.
constexpr void add_auxiliary_states(chain& graph, job& work) {
    for (const long_row& row : graph.long_rows) {
        const i64 places = divide_up(longest_of(row.weights), digit_bits_for(row.weights.size()));
        work.spend(workload{.moves = real(places) * real(row.weights.size() + 2)});
        const auto highest = static_cast<u32>(graph.size());
        graph.moves.columns[graph.moves.first[row.state]] = highest;
        add_auxiliary_rows(row, highest, graph.moves, [&](u64 total) {
            graph.moves.end_row();
            graph.totals.push_back(total);
            graph.goals.push_back(0);
            graph.multiplicities.push_back(1);
            graph.owners.push_back(row.state);
        });
    }
}

/// For stepping: a matrix of long entries is a product of matrices of digits, by Horner's rule. Each state
/// gets a second one that holds its sum so far, and is 0 between moves. The weights of `links` are the
/// indices of the entries, plus 2.
constexpr void append_by_digits(const sparse_matrix& links, const buffer<bigint>& entries,
                                buffer<factor>& factors, job& work) {
    const auto states = static_cast<u32>(links.size());
    size_t longest_row = 0;
    for (u32 state = 0; state < states; ++state)
        longest_row = larger<size_t>(longest_row, links.first[state + 1] - links.first[state]);
    const i64 bits = digit_bits_for(longest_row),
              places = divide_up(larger<i64>(longest_of(entries), 1), bits);
    work.spend(workload{.moves = real(places) * (real(entries.size()) + 2 * real(states)),
                        .integers = real(entries.size())});
    for (i64 place = places - 1; place >= 0; --place) {
        sparse_matrix digits;
        for (u32 row = 0; row < 2 * states; ++row) {
            const u32 state = row % states;
            if (state != nowhere && (row == state) == (place == 0)) {
                links.for_row(state, [&](u32 column, u64 index) {
                    if (const u64 digit = digit_of(entries[static_cast<size_t>(index - 2)], place, bits);
                        digit != 0)
                        digits.add(column, digit);
                });
                if (place != places - 1)
                    digits.add(states + state, u64{1} << bits);
            } else if (state != nowhere && row == state) {
                digits.add(state);
            }
            digits.end_row();
        }
        factors.push_back(factor(std::move(digits)));
    }
}

/// Gives a process its `links` and `long_weights`, backwards, and marks its long `totals`. `moves` has the
/// chain's weights, and in place of each long row the move to its auxiliary states.
constexpr void set_long_links(process& steps, const chain& source, const sparse_matrix& moves,
                              bool keeps_losses) {
    const auto is_auxiliary = [&](size_t state) {
        return state >= source.proper_size() && state < source.size();
    };
    const auto as_weight = [&](const bigint& value) {
        if (value.bits() < 64)
            return value.limb(0);
        steps.long_weights.push_back(&value);
        return first_long_word + (steps.long_weights.size() - 1);
    };
    const long_row* row = source.long_rows.begin();
    for (size_t state = 0; state < moves.size(); ++state) {
        if (row != source.long_rows.end() && row->state == state) {
            for (size_t move = 0; move < row->targets.size(); ++move)
                if (row->targets[move] != lost || keeps_losses)
                    steps.links.add(row->targets[move], as_weight(row->weights[move]));
            if (!steps.totals.empty())
                steps.totals[state] = as_weight(row->total);
            else if (row->total > steps.growth)
                steps.growth = row->total;
            ++row;
        }
        if (is_auxiliary(state) && !steps.totals.empty())
            steps.totals[state] = 1;
        if (!is_auxiliary(state))
            moves.for_row(state, [&](u32 column, u64 weight) {
                if (!is_auxiliary(column))
                    steps.links.add(column, weight);
            });
        steps.links.end_row();
    }
}

/// Brings the links of set_long_links() to a common denominator, and gives the process their digits as its
/// factors.
constexpr void set_long_factors(process& steps, job& work) {
    const size_t states = steps.links.size();
    for (const u64 total : steps.totals) {
        if (total == 1)
            continue;
        steps.denominator = lcm(steps.denominator, steps.whole(total));
        const double limbs = real(steps.denominator.size()) * real(steps.links.columns.size() + 2 * states);
        // Each limb of an entry is stored once whole, and at least once as a digit.
        work.require(workload{.moves = 2 * limbs, .limbs = limbs});
    }
    sparse_matrix numbered;
    buffer<bigint> entries;
    for (size_t state = 0; state < states; ++state) {
        const bigint scale = steps.denominator / steps.total_of(state);
        steps.links.for_row(state, [&](u32 column, u64 weight) {
            numbered.add(column, entries.size() + 2);
            entries.push_back(steps.whole(weight) * scale);
        });
        numbered.end_row();
    }
    if (steps.forward)
        numbered = transposed(numbered);
    append_by_digits(numbered, entries, steps.factors, work);
    steps.growth = steps.growth * steps.denominator;
    steps.totals = {};
}

} // namespace knightwalk::detail
