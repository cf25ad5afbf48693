// Finds a model's states and moves, one state at a time.
#pragma once

#include <knightwalk/chain/costs.hpp>

namespace knightwalk::detail {

template <explorable Model>
class explorer {
public:
    constexpr explicit explorer(Model model) : model_(std::move(model)), outline_(model_.outline()) {
        found_.goals = state_set(first_model_state);
        for (u32 state = 0; state < first_model_state; ++state)
            found_.multiplicities.push_back(1);
    }

    [[nodiscard]] constexpr Model& model() { return model_; }
    [[nodiscard]] constexpr const model_outline& outline() const { return outline_; }

    /// The goals and multiplicities of the states met so far, and a row for each call of expand().
    [[nodiscard]] constexpr chain& found() { return found_; }

    [[nodiscard]] constexpr size_t states_met() const { return next_number_; }

    /// The number of a state, which is added to the chain if it is new.
    constexpr u32 meet(const typename Model::state& state, ending end) {
        const u32 number = end == ending::loss ? lost : model_.number(state);
        return number != next_number_ ? number : add(end);
    }

    /// Adds a row with the state's moves, and meets the states that they lead to. Unless the weights count
    /// paths, they are divided by what they share.
    constexpr void expand(u32 state, bool counts_paths) {
        sparse_matrix& rows = found_.moves;
        u128 total = 0;
        u64 common = counts_paths ? 1 : 0;
        if (can_move(state))
            model_.for_each_move(state, [&](const typename Model::state& next, ending end, u64 weight) {
                // This runs for every move, and in constant evaluation each statement and call counts.
                total += weight,
                    common = weight == 1 || common == 1 ? 1 : gcd(common, weight),
                    (has_weights_ = has_weights_ || weight != 1) ? rows.add(meet(next, end), weight)
                                                                 : rows.columns.push_back(meet(next, end));
            });
        if (common > 1)
            for (size_t entry = rows.first.back(); entry < rows.weights.size(); ++entry)
                rows.weights[entry] /= common;
        rows.end_row();
        found_.totals.push_back(checked_weight(common > 1 ? total / common : total));
    }

    /// One row can pass the limits by itself, so a long one is counted before it is stored. `goes_on` says
    /// whether the states on it will be expanded too.
    constexpr void require_room_for_row(u32 state, bool goes_on, job& work) const {
        constexpr u64 moves_between_checks = 4096;
        if (!outline_.may_have_long_rows || !can_move(state))
            return;
        u64 count = 0;
        model_.for_each_move(state, [&](const typename Model::state&, ending, u64) {
            if (++count % moves_between_checks == 0)
                work.require(chain_cost::long_row(real(count), goes_on));
        });
        work.spend(chain_cost::per_move_found * real(count));
    }

private:
    [[nodiscard]] constexpr bool can_move(u32 state) const {
        return state >= first_model_state && found_.goals[state] == 0;
    }

    constexpr u32 add(ending end) {
        found_.goals.push_back(end == ending::goal ? 1 : 0);
        found_.multiplicities.push_back(model_.multiplicity(next_number_));
        return next_number_++;
    }

    Model model_;
    model_outline outline_;
    chain found_;
    u32 next_number_ = first_model_state;
    /// Whether any move so far has had a weight other than 1.
    bool has_weights_ = false;
};

} // namespace knightwalk::detail
