// Finds a model's states and moves, one state at a time.
#pragma once

#include <knightwalk/chain/explorable.hpp>

namespace knightwalk::detail {

template <explorable Model>
class explorer {
public:
    constexpr explicit explorer(Model&& model) : model_(std::move(model)), outline_(model_.outline()) {
        found_.goals = state_set(first_model_state);
        for (u32 state = 0; state < first_model_state; ++state)
            found_.multiplicities.push_back(1);
    }

    [[nodiscard]] constexpr Model& model() { return model_; }
    [[nodiscard]] constexpr const Model& model() const { return model_; }
    [[nodiscard]] constexpr const model_outline& outline() const { return outline_; }

    /// The goals and multiplicities of the states met so far, and a row for each call of expand().
    [[nodiscard]] constexpr chain& found() { return found_; }

    [[nodiscard]] constexpr size_t states_met() const { return next_number_; }

    /// The moves found so far. One with a long weight counts as several.
    [[nodiscard]] constexpr double moves_found() const {
        return static_cast<double>(found_.moves.columns.size() + long_moves_);
    }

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
                    common = weight == 1 || common == 1 ? 1
                             : common == 0              ? weight
                                                        : gcd(common, weight),
                    (has_weights_ = has_weights_ || weight != 1) ? rows.add(meet(next, end), weight)
                                                                 : rows.columns.push_back(meet(next, end));
            });
        if (const bigint* const table = model_.long_weights();
            table != nullptr || (total > max_total_weight && total / common > max_total_weight))
            return end_long_row(state, table, counts_paths);
        if (common > 1)
            for (u64 *weight = rows.weights.data() + rows.first.back(), *const end = rows.weights.end();
                 weight != end; ++weight)
                *weight /= common;
        rows.end_row(), found_.totals.push_back(static_cast<u64>(common > 1 ? total / common : total));
    }

    /// Adds the state whose move draws one of `starts` by its weight. Every other state has its row.
    constexpr void add_drawing_state(const buffer<u32>& starts, const buffer<bigint>& weights,
                                     bool counts_paths) {
        found_.drawing_state = next_number_++;
        found_.goals.push_back(0);
        found_.multiplicities.push_back(1);
        for (size_t index = 0; index < starts.size(); ++index)
            found_.moves.add(starts[index], index + 1);
        end_long_row(found_.drawing_state, weights.data(), counts_paths);
    }

    /// One row can pass the limits by itself, so a long one is counted before it is stored. `goes_on` says
    /// whether the states on it will be expanded too.
    constexpr void require_room_for_row(u32 state, bool goes_on, job& work) {
        constexpr u64 moves_between_checks = 4096;
        if (!outline_.may_have_long_rows || !can_move(state))
            return;
        u64 count = 0;
        model_.for_each_move(state, [&](const typename Model::state&, ending, u64) {
            // Each move may lead to a new state, whose row is likely to be as long.
            if (++count % moves_between_checks == 0)
                work.require(
                    workload{.states = real(count), .moves = real(count) * real(goes_on ? count : 1)});
        });
        work.spend(workload{.entries = real(count)});
    }

private:
    [[nodiscard]] constexpr bool can_move(u32 state) const {
        return state >= first_model_state && found_.goals[state] == 0;
    }

    /// Takes the open row's entries out of the matrix. They go back if what they share was all that made them
    /// long. Otherwise one entry keeps the place of the move to the auxiliary states.
    constexpr void end_long_row(u32 state, const bigint* table, bool counts_paths) {
        sparse_matrix& rows = found_.moves;
        const size_t begin = rows.first.back(), moves = rows.columns.size() - begin;
        long_row row{state, buffer<u32>(rows.columns.data() + begin, moves), buffer<bigint>(moves), 0};
        bigint common = counts_paths ? 1 : 0;
        bigint& total = row.total;
        for (size_t move = 0; move < moves; ++move) {
            if (const u64 given = rows.weight(begin + move); table == nullptr)
                row.weights[move] = given;
            else
                row.weights[move] = table[given - 1];
            if (common != 1)
                common = gcd(common, row.weights[move]);
        }
        for (bigint& each : row.weights)
            total += common == 1 ? each : (each = each / common);
        rows.columns.resize(begin);
        rows.weights.resize(smaller(rows.weights.size(), begin));
        has_weights_ = true;
        if (total <= max_total_weight) {
            for (size_t move = 0; move < moves; ++move)
                rows.add(row.targets[move], row.weights[move].limb(0));
            found_.totals.push_back(total.limb(0));
        } else {
            long_moves_ += moves * (sizeof(bigint) / sizeof(u64) + total.size());
            rows.add(nowhere);
            found_.totals.push_back(1);
            found_.long_rows.push_back(std::move(row));
        }
        rows.end_row();
    }

    constexpr u32 add(ending end) {
        return found_.goals.push_back(end == ending::goal ? 1 : 0),
               found_.multiplicities.push_back(model_.multiplicity(next_number_)), next_number_++;
    }

    Model model_;
    model_outline outline_;
    chain found_;
    u32 next_number_ = first_model_state;
    /// Whether any move so far has had a weight other than 1.
    bool has_weights_ = false;
    size_t long_moves_ = 0;
};

} // namespace knightwalk::detail
