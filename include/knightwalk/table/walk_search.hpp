// Explores a walk for a table. This is where the making of a table meets squares.
#pragma once

#include <knightwalk/board/typo.hpp>
#include <knightwalk/question/subject.hpp>
#include <knightwalk/table/frozen_chain.hpp>
#include <knightwalk/table/square_index.hpp>

namespace knightwalk::detail {

/// The phase that finds the chain of a source's walk, and the column of each square.
template <class Source, chain_room Room>
class walk_search {
    /// Walls and images count among the squares.
    static constexpr size_t room_for_squares = 5 * Room.states / 2;

public:
    /// If the map has a typo, nothing else is filled in.
    map_typo typo;
    frozen_chain<Room> graph;
    table_frame frame;
    /// The column map of the covered squares, as column_map.hpp describes it.
    u32 map[room_for_squares]{};

    constexpr i64 resume(i64 left) { return explore(Source::made(), Source::query(), left); }

    /// The square at which a state was first met.
    [[nodiscard]] constexpr square state_of(size_t number) const {
        return {rows_[square_of_[number]], columns_[square_of_[number]]};
    }

    /// A board that is too large is not explored, and its squares are counted instead.
    [[nodiscard]] constexpr size_t states_found() const {
        constexpr double most_told = 1e9;
        return graph.rows == first_model_state ? static_cast<size_t>(smaller(frame.covered.area(), most_told))
                                               : graph.size - first_model_state;
    }

private:
    static constexpr i64 per_square = 25, per_move = 26, per_image = 25, per_long_weight = 600;
    /// The squares are hashed by their place in rows of `stride_`.
    static constexpr u64 buckets = Room.states / 2 + 1, stride_on_a_wide_board = 251;

    /// The walk is made anew in each evaluation, since it owns memory.
    constexpr i64 explore(const walk& subject, const walk_query& asked, i64 left) {
        if ((typo = claim_typo(subject.board())).broken != map_typo::kind::none)
            return left;
        const terrain& ground = terrain_of(subject.board());
        if (stride_ == 0)
            begin(subject, asked);
        if (!asked.start.is_single)
            left = list_starts(ground, left);
        while (left > 0 && graph.rows != graph.size && !is_full())
            left -= add_row(subject, !asked.start.is_single || depth_.is_next_within(Source::moves, graph));
        if (is_full())
            return out_of_room;
        if (left <= 0)
            return left;
        graph.asked = asked.numbered([&](square where) { return state_at(ground, where); });
        frame.stored_columns = graph.stored_columns();
        return lay_out(ground, left);
    }

    constexpr void begin(const walk& subject, const walk_query& asked) {
        checked_series(Source::moves);
        require_valid(subject, asked);
        const terrain& ground = terrain_of(subject.board());
        graph.asked = asked.numbered([](square /*not met yet*/) { return nowhere; });
        if (asked.allows_folding())
            folding_ = symmetries(subject, asked.fixed_place(), asked.start.where);
        stride_ = ground.extent.columns < buckets / 2 ? ground.extent.columns : stride_on_a_wide_board;
        frame.board = ground.extent;
        frame.is_by_start = !asked.is_forward();
        covers_board_ = !asked.start.is_single || ground.extent.area() <= largest_whole_grid;
        frame.covered = covers_board_ ? ground.extent : region{}.with(asked.start.where);
        if (asked.start.is_single)
            meet(asked.start.where, ending_on(ground.marks.get(asked.start.where)));
    }

    [[nodiscard]] constexpr bool is_full() const {
        return graph.is_full() || frame.covered.area() > real(room_for_squares) ||
               is_past_limit(frame.squares(), room_for_squares);
    }

    [[nodiscard]] constexpr square covered_square(u64 place) const {
        return {frame.covered.origin.row + static_cast<i64>(place / frame.covered.columns),
                frame.covered.origin.column + static_cast<i64>(place % frame.covered.columns)};
    }

    /// Meets every square but the walls. Takes and returns the work that is left, as does lay_out().
    constexpr i64 list_starts(const terrain& ground, i64 left) {
        const i64 per_state = per_image * static_cast<i64>(folding_.size());
        for (const size_t squares = is_full() ? 0 : frame.squares();
             left > 0 && listed_ < squares && !is_past_limit(graph.size - first_model_state, Room.states);
             ++listed_) {
            const square where = covered_square(listed_);
            const u32 known = graph.size;
            if (const mark found = ground.is_bare ? 0 : ground.marks.get(where); found != wall_mark)
                meet(where, ending_on(found));
            left -= per_square + per_state * (graph.size - known);
        }
        return left;
    }

    /// Gives the next state its row, which is empty unless its moves matter. Returns the work.
    constexpr i64 add_row(const walk& subject, bool do_moves_matter) {
        const u32 first = graph.entries, known = squares_, own = square_of_[graph.rows];
        u128 total = 0;
        if (do_moves_matter && !graph.is_goal[graph.rows])
            for_each_move(parts_of(subject), {rows_[own], columns_[own]},
                          [&](const square& next, ending end, u64 weight) {
                              graph.moves.columns[graph.entries] = meet(next, end);
                              total += graph.moves.weights[graph.entries++] = weight;
                          });
        const u32 moves = graph.entries - first;
        const i64 work = 2 * per_square + per_move * moves + per_image * (squares_ - known);
        // If the piece has long weights, each of those above is an index into them, plus 1.
        const bigint* const table = moves_of(subject.piece()).long_weights.data();
        if (table == nullptr && total <= max_total_weight) {
            graph.end_reduced_row(static_cast<u64>(total));
            return work;
        }
        buffer<bigint> weights(moves);
        for (u32 move = 0; move != moves; ++move)
            if (const u64 given = graph.moves.weights[first + move]; table == nullptr)
                weights[move] = given;
            else
                weights[move] = table[given - 1];
        graph.end_reduced_row(std::move(weights));
        return work + per_long_weight * moves;
    }

    [[nodiscard]] constexpr u64 bucket_of(const square& where) const {
        return (static_cast<u64>(where.row) * stride_ + static_cast<u64>(where.column)) % buckets;
    }

    /// The number of a square's state, or `nowhere` if it has not been met.
    [[nodiscard]] constexpr u32 find(const square& where) const {
        u32 at = buckets_[bucket_of(where)];
        while (at != 0 && (rows_[at] != where.row || columns_[at] != where.column))
            at = next_[at];
        return numbers_[at];
    }

    /// The number of the state that a move to the square leads to, which is added if it is new.
    constexpr u32 meet(const square& where, ending end) {
        const u32 known = end == ending::loss ? lost : find(where);
        return known != nowhere ? known : add_state(where, end);
    }

    constexpr u32 add_state(const square& where, ending end) {
        const u32 number = graph.size++, first = square_of_[number] = squares_ + 1;
        add_square(where, number);
        for (size_t index = 1; index < folding_.size(); ++index)
            if (const square image = folding_.image(index, where); find(image) == nowhere)
                add_square(image, number);
        graph.images[number] = static_cast<u8>(squares_ - first);
        graph.is_goal[number] = end == ending::goal;
        if constexpr (Source::has_labels)
            Source::label(graph, number, where);
        return number;
    }

    constexpr void add_square(const square& where, u32 number) {
        const u32 at = ++squares_;
        const u64 bucket = bucket_of(where);
        rows_[at] = where.row;
        columns_[at] = where.column;
        numbers_[at] = number;
        next_[at] = buckets_[bucket];
        buckets_[bucket] = at;
        if (!covers_board_)
            frame.covered = frame.covered.with(where);
    }

    /// `lost` for a pit, and `nowhere` for a wall or a square that has not been met.
    [[nodiscard]] constexpr u32 state_at(const terrain& ground, const square& where) const {
        const u32 number = find(where);
        return number == nowhere && !ground.is_bare && ground.marks.get(where) == pit_mark ? lost : number;
    }

    /// Fills in the `map`.
    constexpr i64 lay_out(const terrain& ground, i64 left) {
        const u32 skipped = graph.skipped();
        const u32 lost_column = graph.asked.answering_state(lost);
        for (const size_t squares = frame.squares(); left > 0 && laid_out_ != squares; left -= per_square) {
            const u32 state = state_at(ground, covered_square(laid_out_));
            // Where every square is a start, only a wall has no state.
            const bool is_wall = state == nowhere && frame.is_by_start;
            frame.has_walls = frame.has_walls || is_wall;
            const u32 column = state > lost ? state - skipped : state == lost ? lost_column : nowhere;
            map[laid_out_++] = is_wall ? 0 : column + 1;
        }
        return left;
    }

    symmetries folding_;
    search_depth depth_;
    bool covers_board_ = true;
    size_t listed_ = 0;
    size_t laid_out_ = 0;

    // The squares that have been met, and their images, in a hash table. They count from 1. found_states
    // could hold them, but takes several more calls for each move.
    u64 stride_ = 0;
    u32 squares_ = 0;
    u32 buckets_[buckets]{};
    u32 next_[room_for_squares]{};
    i64 rows_[room_for_squares]{};
    i64 columns_[room_for_squares]{};
    u32 numbers_[room_for_squares]{};
    /// For each state, the square at which it was first met.
    u32 square_of_[Room.states]{};
};

/// The index of a walk's tables.
template <class Search>
struct square_layout {
    static constexpr auto index = index_of_squares<result_of<Search>.frame>(result_of<Search>.map);
};

} // namespace knightwalk::detail
