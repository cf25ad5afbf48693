// The path from a query to answers in the caller's type, which every question about a number of moves takes.
#pragma once

#include <knightwalk/number/traits.hpp>
#include <knightwalk/question/residue_cursor.hpp>
#include <knightwalk/question/rounded_cursor.hpp>

namespace knightwalk::detail {

/// What to try when a request in this form is refused.
constexpr const char* advice_for(form taken) {
    if (taken == form::exact)
        return "ask for digits or a residue in place of the exact value, or for fewer moves or a smaller "
               "board";
    if (taken == form::nearest)
        return "ask for fewer moves, fewer digits, one start or a smaller board";
    return "ask for fewer moves, one start or a smaller board, or use a large prime as the modulus";
}

/// `most_bits` is the precision, or `every_bit`.
constexpr appetite appetite_for(const walk& subject, i64 moves, i64 most_bits) {
    const double count = typical_move_count(subject);
    const double bits = real(moves) * (bit_length(static_cast<u64>(smaller(count, 1e18))) - 1) / 2;
    const double digits = (most_bits == every_bit ? bits : smaller(bits, real(most_bits))) / digit_bits + 1;
    return {.operations = real(moves) * larger(digits, 4.0) / 40,
            .bytes = 16 * digits,
            .statements = real(moves) * digits * 2};
}

template <number T>
class inquiry {
    using traits = number_traits<T>;

public:
    constexpr inquiry(const walk& subject, const query& asked, series moves, const options& settings,
                      bool is_kept = true)
        : work_(settings, advice_for(traits::takes)), posed_(pose_for(subject, asked, moves)),
          wanted_(posed_.wanted()) {
        const demand needs{posed_.steps.constant ? series{} : moves, wanted_, is_kept};
        if (wanted_ == all_states)
            layout_ = layout_after(moves.last);
        const double each =
            needs.answers_for_each_move(posed_.steps) * answer_bytes() + 4 * real(layout_.states.size());
        work_.hold((is_kept ? length_of(moves) : 1) * (each + (wanted_ == all_states ? sizeof(grid<T>) : 0)));
        if constexpr (traits::takes == form::exact)
            cursor_.emplace(posed_, work_, needs, traits::math);
        else if constexpr (traits::takes == form::nearest)
            cursor_.emplace(posed_, work_, needs, traits::format_for(settings), traits::math);
        else
            cursor_.emplace(posed_, work_, needs, ring_for(settings));
    }

    /// `Result` is T for one answer and grid<T> for many. `moves` never falls from one call to the next.
    template <class Result>
    constexpr Result after(i64 moves) {
        if constexpr (std::same_as<Result, T>) {
            return traits::make(cursor_->at(moves_that_matter(moves), wanted_), work_.settings());
        } else {
            buffer<T> values(posed_.steps.states());
            const auto keep = [&](u32 state, const auto& answer) {
                values[state] = traits::make(answer, work_.settings());
            };
            if constexpr (traits::takes == form::nearest)
                cursor_->at_every_state(moves_that_matter(moves), keep);
            else
                for (u32 state = 0; state < values.size(); ++state)
                    keep(state, cursor_->at(moves_that_matter(moves), state));
            if (covers_whole_board(posed_.ground, posed_.asked.start))
                return {layout_, std::move(values)};
            return {layout_after(moves), std::move(values)};
        }
    }

private:
    using cursor = std::conditional_t<
        traits::takes == form::exact, exact_cursor,
        std::conditional_t<traits::takes == form::nearest, rounded_cursor, residue_cursor>>;

    constexpr problem pose_for(const walk& subject, const query& asked, series moves) {
        i64 bits = every_bit;
        if constexpr (traits::takes == form::residue) {
            bits = bit_length(ring_for(work_.settings()).modulus());
        } else if constexpr (traits::takes == form::nearest) {
            const accuracy needed = traits::format_for(work_.settings()).needed();
            bits = needed.bits;
            if (needed.negligible && asked.asked != verb::paths &&
                is_surely_lost(subject, moves.first - 1, -*needed.negligible))
                return vanished(pose(subject, asked, 0, {}, work_));
        }
        return pose(subject, asked, moves.last, appetite_for(subject, moves.last, bits), work_);
    }

    constexpr grid_layout layout_after(i64 moves) {
        return lay_out(posed_.ground, posed_.source, posed_.asked.start, moves, work_,
                       [&](square where) { return posed_.state_at(where); });
    }

    /// The same problem with the answer 0 everywhere.
    static constexpr problem vanished(problem posed) {
        posed.steps.initial = state_set(posed.steps.states());
        posed.steps.constant = true;
        return posed;
    }

    [[nodiscard]] constexpr double answer_bytes() const {
        if constexpr (traits::takes == form::nearest && !std::is_trivially_copyable_v<T>)
            return real(sizeof(T)) + real(traits::format_for(work_.settings()).digits);
        else
            return sizeof(T);
    }

    [[nodiscard]] constexpr i64 moves_that_matter(i64 moves) const {
        return posed_.steps.constant ? 0 : moves;
    }

    job work_;
    problem posed_;
    u32 wanted_;
    grid_layout layout_;
    owner<cursor> cursor_;
};

/// `Result` is T or grid<T>, as the query calls for.
template <number T, class Result, moves_argument Moves>
constexpr for_moves<Result, Moves> ask(const walk& subject, const query& asked, Moves given,
                                       const options& settings) {
    const series moves = checked_series(given);
    inquiry<T> work(subject, asked, moves, settings);
    if constexpr (std::same_as<Moves, series>) {
        std::vector<Result> results;
        results.reserve(static_cast<size_t>(moves.last - moves.first) + 1);
        for (i64 past_first = 0; past_first <= moves.last - moves.first; ++past_first)
            results.push_back(work.template after<Result>(moves.first + past_first));
        return results;
    } else {
        return work.template after<Result>(moves.first);
    }
}

} // namespace knightwalk::detail
