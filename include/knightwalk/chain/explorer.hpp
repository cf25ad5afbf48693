#pragma once

#include <knightwalk/chain/rules.hpp>
#include <knightwalk/chain/symmetry.hpp>
#include <knightwalk/engine/process.hpp>
#include <knightwalk/support/job.hpp>

namespace knightwalk::detail {

/// The state of a piece that has fallen off or into a pit.
inline constexpr u32 lost = 1;

/// The states before this one, `nowhere` and `lost`, stand for no square.
inline constexpr u32 first_square_state = 2;

/// Numbers squares as they are met. A square and its images share one state.
struct explorer {
    symmetries folding;
    square_map states;
    /// For each state, the square at which it was first met, and how many squares it stands for.
    buffer<square> squares = buffer<square>(first_square_state);
    buffer<u8> multiplicity;
    state_set goals = state_set(first_square_state);

    /// Only squares in the window will be met.
    constexpr explorer(const symmetries& group, const region& window) : folding(group), states(window) {
        multiplicity.push_back(1);
        multiplicity.push_back(1);
    }

    [[nodiscard]] constexpr size_t size() const { return squares.size(); }

    /// `found` is the square's mark, which is not a wall's.
    constexpr u32 meet(const square& where, mark found) {
        const u32 known = found == pit_mark ? lost : states.get(where);
        return known != nowhere ? known : add(where, found);
    }

    /// `nowhere` for a wall, or a square that has not been met.
    [[nodiscard]] constexpr u32 state_at(const terrain& ground, square where) const {
        return !ground.is_bare && ground.marks.get(where) == pit_mark ? lost : states.get(where);
    }

    /// One square's rays can pass the limits by themselves, so long ones are counted before they are stored.
    /// If `goes_on`, the squares on them will be expanded too, and are likely to have as many moves.
    constexpr void require_room_for_rays(const walk& subject, u32 state, bool goes_on, job& work) const {
        if (state < first_square_state || goals[state] != 0 || !may_have_long_rays(subject))
            return;
        u64 count = 0;
        for_each_move(subject, squares[state], [&](const square&, mark, u64) {
            if (++count % 4096 == 0)
                work.require({.bytes = real(count) * (250 + (goes_on ? 8 * real(count) : 0)),
                              .statements = 300 * real(count)});
        });
        work.spend(4 * real(count));
    }

    /// Adds a row with the state's moves, and returns their total weight. A goal, and a square with no move,
    /// have an empty row. Unless the weights count paths, they are divided by what they share.
    constexpr u64 expand(const walk& subject, u32 state, bool counts, sparse_matrix& rows) {
        u128 total = 0;
        u64 common = counts ? 1 : 0;
        if (state >= first_square_state && goals[state] == 0) {
            const square from = squares[state];
            for_each_move(subject, from, [&](const square& to, mark found, u64 weight) {
                common = common == 1 ? 1 : gcd(common, weight);
                total += weight;
                rows.add(meet(to, found), weight);
            });
        }
        for (size_t entry = rows.first.back(); common > 1 && entry < rows.weights.size(); ++entry)
            rows.weights[entry] /= common;
        rows.end_row();
        return checked_weight(common > 1 ? total / common : total);
    }

private:
    constexpr u32 add(square where, mark found) {
        const auto state = static_cast<u32>(size());
        size_t fixing = 0;
        for (size_t index = 0; index < folding.size(); ++index) {
            const square image = folding.image(index, where);
            fixing += image == where ? 1U : 0U;
            states.set(image, state);
        }
        squares.push_back(where);
        multiplicity.push_back(static_cast<u8>(folding.size() / fixing));
        goals.push_back(found == goal_mark ? 1 : 0);
        return state;
    }
};

} // namespace knightwalk::detail
