// Each question about a number of moves, as a process for the step and jump engines.
#pragma once

#include <knightwalk/chain/chain.hpp>

namespace knightwalk::detail {

enum class verb { survival, position, exit, reach, paths };

struct query {
    verb asked = verb::survival;
    place start = every_square;
    place at = every_square;
    bool leaving = false;
    bool cumulative = false;

    /// Every other query runs backwards, from what counts at the end to the answer for each start.
    [[nodiscard]] constexpr bool is_forward() const { return asked == verb::position && !at.is_single; }

    [[nodiscard]] constexpr bool counts_losses() const { return asked == verb::exit || leaving; }

    /// A running total needs a state that is always 1. `lost` is free to be it.
    [[nodiscard]] constexpr bool tallies_in_lost() const { return cumulative && !leaving; }
};

/// A common multiple of row totals, as a product of words.
class common_denominator {
public:
    constexpr void include(u64 total) {
        for (const u64 piece : pieces_)
            total /= gcd(total, piece);
        if (!pieces_.empty() && u128{pieces_.back()} * total <= max_total_weight)
            pieces_.back() *= total;
        else
            pieces_.push_back(total);
    }

    [[nodiscard]] constexpr bigint value() const {
        bigint product = 1;
        for (const u64 piece : pieces_)
            product = product * piece;
        return product;
    }

    [[nodiscard]] constexpr cost cost_of_scales(size_t states) const {
        const double entries = real(pieces_.size()) * real(states);
        return {.operations = 200 * entries, .bytes = 32 * entries, .statements = 100 * entries};
    }

    /// One diagonal matrix for each piece. Together they multiply each row by the denominator over its total.
    constexpr void append_scales(buffer<u64> totals, buffer<factor>& factors) const {
        for (const u64 piece : pieces_) {
            sparse_matrix diagonal;
            diagonal.end_row();
            for (u32 state = lost; state < totals.size(); ++state) {
                const u64 shared = totals[state] == 0 ? 1 : gcd(piece, totals[state]);
                totals[state] /= shared;
                diagonal.add(state, piece / shared);
                diagonal.end_row();
            }
            factors.push_back(factor(std::move(diagonal)));
        }
    }

private:
    buffer<u64> pieces_;
};

/// The moves into each state, for values that are each square's own and not its state's total.
constexpr sparse_matrix arrivals(const sparse_matrix& moves, const buffer<u8>& multiplicity) {
    const sparse_matrix sources = transposed(moves);
    sparse_matrix result;
    for (size_t state = 0; state < sources.size(); ++state) {
        u64 weight = 0;
        for (u32 entry = sources.first[state], end = sources.first[state + 1]; entry != end; ++entry) {
            const u32 source = sources.columns[entry];
            weight += sources.weight(entry);
            if (entry + 1 == end || sources.columns[entry + 1] != source)
                result.add(source, std::exchange(weight, 0U) * multiplicity[source] / multiplicity[state]);
        }
        result.end_row();
    }
    return result;
}

class process_builder {
public:
    constexpr process_builder(const walk& subject, const query& asked, const chain& source, job& work)
        : ground_(terrain_of(subject.board())), query_(asked), source_(source), work_(work),
          is_chance_(asked.asked != verb::paths) {}

    constexpr process build() && {
        const size_t states = source_.atlas.size();
        built_.within = source_.within;
        built_.diameter = source_.diameter;
        built_.forward = query_.is_forward();
        built_.resting = state_set(states);
        const bool has_initial = mark_initial();

        common_denominator denominator;
        u64 shared_total = 0;
        bool totals_differ = false;
        for (const u64 total : source_.totals) {
            if (is_chance_ && total != 0 && total != shared_total) {
                totals_differ = totals_differ || shared_total != 0;
                denominator.include(shared_total = total);
                if (totals_differ)
                    work_.require(denominator.cost_of_scales(states));
            }
        }
        if (totals_differ) {
            work_.plan(denominator.cost_of_scales(states));
            work_.hold(denominator.cost_of_scales(states).bytes);
        }
        built_.denominator = denominator.value();

        sparse_matrix moves = weighted_moves(totals_differ ? 1 : larger<u64>(shared_total, 1));
        if (built_.forward) {
            if (totals_differ)
                denominator.append_scales(source_.totals, built_.factors);
            built_.factors.push_back(factor(arrivals(moves, source_.atlas.multiplicity)));
            built_.spread = u64{states} * source_.atlas.folding.size();
        } else {
            built_.factors.push_back(factor(std::move(moves)));
            if (totals_differ)
                denominator.append_scales(source_.totals, built_.factors);
        }
        built_.growth = built_.denominator * (is_chance_ ? 1 : built_.factors[0].gain);
        built_.constant = !has_initial || (query_.asked == verb::survival && !can_lose_);
        return std::move(built_);
    }

private:
    /// Returns whether x(0) is 1 anywhere.
    constexpr bool mark_initial() {
        const explorer& atlas = source_.atlas;
        built_.initial = state_set(atlas.size());
        built_.initial[lost] = query_.counts_losses() || query_.tallies_in_lost() ? 1 : 0;
        if (query_.counts_losses())
            return true;
        const place& chosen = built_.forward ? query_.start : query_.at;
        const u32 only = chosen.is_single ? atlas.state_at(ground_, chosen.where) : all_states;
        bool any = false;
        for (u32 state = first_square_state; state < atlas.size(); ++state) {
            const bool counts =
                query_.asked == verb::reach ? atlas.goals[state] != 0 : only == all_states || only == state;
            built_.initial[state] = counts ? 1 : 0;
            any = any || counts;
        }
        return any;
    }

    /// A piece with no move stays put, with the weight `resting_weight`; a path is not extended.
    constexpr sparse_matrix weighted_moves(u64 resting_weight) {
        sparse_matrix moves;
        moves.columns.reserve(source_.moves.columns.size());
        moves.end_row();
        if (query_.cumulative)
            moves.add(lost);
        moves.end_row();
        const bool keeps_losses = query_.counts_losses();
        for (u32 state = first_square_state; state < source_.atlas.size(); ++state) {
            source_.moves.for_row(state, [&](u32 next, u64 weight) {
                if (next != lost || keeps_losses)
                    moves.add(next, weight);
                else
                    can_lose_ = true;
            });
            if (is_chance_ && source_.totals[state] == 0) {
                moves.add(state, resting_weight);
                built_.resting[state] = 1;
            }
            if (query_.tallies_in_lost() && built_.initial[state] != 0)
                moves.add(lost);
            moves.end_row();
        }
        return moves;
    }

    const terrain& ground_;
    const query& query_;
    const chain& source_;
    job& work_;
    bool is_chance_;
    bool can_lose_ = false;
    process built_;
};

/// A query, ready for the engines.
struct problem {
    const terrain& ground;
    query asked;
    chain source;
    process steps;

    /// Whose value is the answer for the square.
    [[nodiscard]] constexpr u32 state_at(square where) const {
        const u32 state = source.atlas.state_at(ground, where);
        return state == lost && !asked.counts_losses() ? nowhere : state;
    }

    /// A state, or all_states.
    [[nodiscard]] constexpr u32 wanted() const {
        return asked.start.is_single && !asked.is_forward() ? state_at(asked.start.where) : all_states;
    }
};

/// The answers are right for up to `horizon` moves.
constexpr problem pose(const walk& subject, const query& asked, i64 horizon, const appetite& needs,
                       job& work) {
    const terrain& ground = terrain_of(subject.board());
    if (asked.at.is_single)
        ground.require_on_board("the square", asked.at.where);
    if (asked.at.is_single && asked.leaving)
        leaving_paths_end_on_no_square(asked.at.where);
    if (asked.asked == verb::paths && moves_of(subject.piece()).denominator != 1)
        paths_need_whole_weights(moves_of(subject.piece()).denominator);
    const chain_request request{.start = asked.start,
                                .fixed = asked.is_forward() ? asked.start : asked.at,
                                .horizon = horizon,
                                .fold = work.settings().fold,
                                .counts = asked.asked == verb::paths,
                                .needs = needs};
    chain source = build_chain(subject, request, work);
    process steps = process_builder(subject, asked, source, work).build();
    return {ground, asked, std::move(source), std::move(steps)};
}

} // namespace knightwalk::detail
