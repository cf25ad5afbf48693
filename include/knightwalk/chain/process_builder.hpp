// Each question about a number of moves, as a process for the step and jump engines.
#pragma once

#include <knightwalk/chain/long_rows.hpp>
#include <knightwalk/chain/query.hpp>

namespace knightwalk::detail {

/// The weight that arrives at each of `targets` model states, when each of `sources` sends `weight` to them
/// together.
constexpr u64 weight_arriving(u64 weight, u32 sources, u32 targets) {
    const u64 shared = gcd(sources, targets);
    const u128 arriving = u128{weight / (targets / shared)} * (sources / shared);
    if (high_half(arriving) != 0)
        weights_into_one_state_must_total_below_2_to_the_64();
    return static_cast<u64>(arriving);
}

/// The moves into each state, for values that belong to one model state and not to all that share its number.
constexpr sparse_matrix arrivals(const sparse_matrix& moves, const buffer<u32>& multiplicities) {
    const sparse_matrix sources = transposed(moves);
    const auto [first, source, weight] = sources.arrays();
    const u32* const images = multiplicities.data();
    sparse_matrix result{buffer<u32>(sources.first.size()), buffer<u32>(sources.columns.size()),
                         buffer<u64>(sources.columns.size())};
    u32* const row_begin = result.first.data();
    u32* const column = result.columns.data();
    u64* const sum = result.weights.data();
    u32 size = 0;
    bool has_weights = false;
    for (size_t state = 0, states = sources.size(); state < states; row_begin[++state] = size) {
        for (u32 entry = first[state], end = first[state + 1]; entry != end; ++size) {
            for (column[size] = source[entry]; entry != end && source[entry] == column[size]; ++entry)
                sum[size] += weight == nullptr ? 1 : weight[entry];
            if (images[column[size]] != images[state])
                sum[size] = weight_arriving(sum[size], images[column[size]], images[state]);
            has_weights = has_weights || sum[size] != 1;
        }
    }
    result.columns.resize(size);
    result.weights.resize(size);
    if (!has_weights)
        result.weights = {};
    return result;
}

/// The state of the process that has the answer for a state of the chain. A total has a running sum for each
/// start that is asked about, after the chain's own states.
constexpr u32 state_in_process(const chain& source, const state_query& asked, u32 state) {
    if (asked.asked != verb::total || state == all_states)
        return state;
    return static_cast<u32>(source.size()) + (asked.start.is_single ? 0 : state);
}

/// The other way round.
constexpr u32 state_in_chain(const chain& source, const state_query& asked, u32 state) {
    if (asked.asked != verb::total || state == all_states)
        return state;
    return asked.start.is_single ? wanted_state(asked) : state - static_cast<u32>(source.size());
}

/// `MayBeLong` says whether the chain may have long rows, or totals that differ. If not, the code for them is
/// not compiled.
template <bool MayBeLong>
class process_builder {
public:
    /// `precision` is that of the answers, or `every_bit`. Floats and residues have no use for a common
    /// denominator that is longer than that, and get a process without factors.
    constexpr process_builder(const chain& source, const state_query& asked, i64 precision, job& work)
        : query_(asked), source_(source), work_(work), is_chance_(asked.asked != verb::paths),
          precision_(work.is_compile_time() ? every_bit : precision) {}

    constexpr process build() && {
        for (size_t state = first_model_state; !work_.is_compile_time() && state < source_.size(); ++state)
            resting_states_ += source_.totals[state] == 0 ? 1U : 0U;
        work_.spend(workload{.moves = real(source_.size()), .entries = real(source_.moves.columns.size())});
        if (query_.asked == verb::total)
            sums_ = query_.start.is_single ? 1 : source_.size();
        const bool is_long = !source_.long_rows.empty();
        const size_t states = (source_.size() + sums_) * (is_long && precision_ == every_bit ? 2 : 1);
        if (states == source_.size() && source_.drawing_state == nowhere)
            built_.within = source_.within;
        built_.is_plain = states == source_.size() && !query_.has_values();
        built_.diameter = source_.diameter;
        built_.forward = query_.is_forward();
        built_.initial = state_set(states);
        built_.resting = state_set(states);
        built_.first_sum = source_.size();
        built_.sums = sums_;
        const bool has_initial = query_.has_values() ? set_initial_values() : mark_initial();
        if constexpr (!MayBeLong)
            set_factors(largest_total());
        else if (is_long)
            set_long_moves();
        else
            set_word_moves();
        for (size_t state = 0; built_.forward && state < source_.size(); ++state)
            built_.spread += source_.multiplicities[state];
        // A running sum has a term for each move.
        if (sums_ != 0)
            built_.spread = u64{1} << 63;
        built_.constant = !has_initial || (query_.asked == verb::survival && !can_lose_);
        return std::move(built_);
    }

private:
    /// Whether weighted_moves() may have any.
    [[nodiscard]] constexpr bool has_weights() const {
        return !source_.moves.weights.empty() || query_.asked == verb::total || resting_states_ != 0;
    }

    /// Room for all of weighted_moves(), since a buffer that doubles takes three times its memory meanwhile.
    [[nodiscard]] constexpr sparse_matrix room_for_moves() const {
        sparse_matrix moves;
        size_t entries = source_.moves.columns.size();
        if (!work_.is_compile_time()) {
            entries += 1 + resting_states_ + (query_.tallies_in_lost() ? source_.size() : 0) + 2 * sums_;
            moves.weights.reserve(has_weights() ? entries : 0);
        }
        moves.columns.reserve(entries);
        return moves;
    }

    /// The total that each row of weighted_moves(1) is over. Paths have none.
    [[nodiscard]] constexpr buffer<u64> totals() const {
        buffer<u64> each(is_chance_ ? source_.size() + sums_ : 0);
        for (size_t state = 0; state < each.size(); ++state)
            each[state] = state < source_.size() ? larger<u64>(source_.totals[state], 1) : 1;
        return each;
    }

    [[nodiscard]] constexpr u64 largest_total() const {
        u64 largest = 1;
        for (const u64 total : source_.totals)
            largest = total > largest ? total : largest;
        return largest;
    }

    [[nodiscard]] constexpr sparse_matrix oriented(sparse_matrix moves) const {
        if (built_.forward)
            return arrivals(moves, source_.multiplicities);
        return moves;
    }

    /// For weights that are all over `total`.
    constexpr void set_factors(u64 total) {
        built_.factors.push_back(factor(oriented(weighted_moves(total))));
        built_.denominator = total;
        built_.growth = is_chance_ ? total : built_.factors[0].gain;
    }

    constexpr void set_word_moves() {
        common_denominator denominator;
        const auto scaling = [&] {
            const double scales = real(denominator.words()) * real(built_.states());
            return workload{.moves = 2 * scales, .integers = scales / 2};
        };
        u64 shared_total = 0;
        bool totals_differ = false;
        for (const u64 total : source_.totals) {
            if (!is_chance_ || total == 0 || total == shared_total)
                continue;
            totals_differ = totals_differ || shared_total != 0;
            denominator.include(shared_total = total);
            if (precision_ != every_bit && denominator.words() > static_cast<size_t>(precision_ / 64) + 1) {
                built_.links = oriented(weighted_moves(1));
                built_.totals = totals();
                return;
            }
            if (totals_differ)
                work_.require(scaling());
        }
        if (!totals_differ)
            return set_factors(larger<u64>(shared_total, 1));

        work_.spend(scaling());
        built_.totals = totals();
        if (built_.forward)
            denominator.append_scales(built_.totals, built_.factors);
        built_.factors.push_back(factor(oriented(weighted_moves(1))));
        if (!built_.forward)
            denominator.append_scales(built_.totals, built_.factors);
        built_.growth = built_.denominator = denominator.value();
    }

    /// Such a chain is not folded.
    constexpr void set_long_moves() {
        built_.totals = totals();
        built_.growth = is_chance_ ? 1 : largest_total();
        set_long_links(built_, source_, weighted_moves(1), query_.counts_losses());
        built_.growth += query_.tallies_in_lost() ? 1 : 0;
        if (precision_ == every_bit)
            set_long_factors(built_, work_);
        if (built_.forward)
            built_.links = transposed(built_.links);
        while (built_.links.size() < built_.states())
            built_.links.end_row();
    }

    /// Each returns whether x(0) is anywhere more than 0.
    constexpr bool set_initial_values() {
        built_.initial_values = values_for(source_, query_);
        for (size_t state = 0; state < source_.size(); ++state)
            built_.initial[state] = built_.initial_values[state].is_zero() ? 0 : 1;
        return longest_of(built_.initial_values) != 0;
    }

    constexpr bool mark_initial() {
        built_.initial[lost] = query_.counts_losses() || query_.tallies_in_lost() ? 1 : 0;
        if (query_.counts_losses())
            return true;
        const u32 only = built_.forward ? query_.start.where : query_.at.where;
        const size_t states = source_.proper_size();
        bool any = false;
        for (u32 state = first_model_state; state < states; ++state) {
            const bool counts = query_.asked == verb::reach ? source_.goals[state] != 0
                                : query_.at_marked          ? source_.labels.marked[state] != 0
                                                            : only == all_states || only == state;
            built_.initial[state] = counts ? 1 : 0;
            any = any || counts;
        }
        return any;
    }

    /// A state with no move stays put, with the weight `resting_weight`; a path is not extended.
    constexpr sparse_matrix weighted_moves(u64 resting_weight) {
        sparse_matrix moves = room_for_moves();
        moves.end_row();
        if (query_.cumulative)
            moves.add(lost);
        moves.end_row();
        const bool keeps_losses = query_.counts_losses();
        const auto [first, next, weight] = source_.moves.arrays();
        for (u32 state = first_model_state; state < source_.size(); ++state) {
            for (u32 entry = first[state]; entry != first[state + 1]; ++entry)
                if (next[entry] != lost || keeps_losses)
                    moves.add(next[entry], weight == nullptr ? 1 : weight[entry]);
                else
                    can_lose_ = true;
            if (is_chance_ && source_.totals[state] == 0) {
                moves.add(state, resting_weight);
                built_.resting[state] = 1;
            }
            if (query_.tallies_in_lost() && built_.initial[state] != 0 && state != source_.drawing_state)
                moves.add(lost);
            moves.end_row();
        }
        for (u32 sum = 0; sum < sums_; ++sum) {
            moves.add(static_cast<u32>(moves.size()), resting_weight);
            moves.add(query_.start.is_single ? wanted_state(query_) : sum, resting_weight);
            moves.end_row();
        }
        return moves;
    }

    const state_query& query_;
    const chain& source_;
    job& work_;
    bool is_chance_;
    i64 precision_;
    bool can_lose_ = false;
    size_t sums_ = 0;
    /// The states without a move. They only size the buffers, so constant evaluation does not count them.
    size_t resting_states_ = 0;
    process built_;
};

template <bool MayBeLong = true>
constexpr process process_for(const chain& source, const state_query& asked, job& work,
                              i64 precision = every_bit) {
    return process_builder<MayBeLong>(source, asked, precision, work).build();
}

} // namespace knightwalk::detail
