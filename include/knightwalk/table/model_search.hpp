// Explores a caller's model for a table, in the order and with the checks of the run time.
#pragma once

#include <knightwalk/question/subject.hpp>
#include <knightwalk/table/found_states.hpp>
#include <knightwalk/table/state_layout.hpp>

namespace knightwalk::detail {

template <class Source, chain_room Room>
class model_explorer;

/// The phase that finds the chain of a source's model, and its states.
template <class Source, chain_room Room>
struct model_search {
    using state = typename Source::state;

    frozen_chain<Room> graph;
    state_frame frame;
    found_states<state, Room.states> found;
    /// The number of the state at each place, the place of each number, and those of the lost states.
    u32 numbers[Room.states]{};
    u32 places[Room.states]{};
    u32 lost_places[Room.states]{};
    u32 lost_states = 0;
    /// The numbers of the goals.
    u32 goals[Room.states]{};
    u32 goal_count = 0;
    /// For each state, the index after the latest entry that leads to it.
    u32 entry_ends[Room.states]{};
    search_depth depth;
    /// How many of the model's starts have been met.
    u32 starts = 0;
    bool has_all_starts = false;
    /// The work of a move, which depends on how many parts a state has.
    i64 move_work = 0;

    constexpr i64 resume(i64 left) {
        return model_explorer<Source, Room>(*this, Source::made(), left).run(Source::query());
    }

    [[nodiscard]] constexpr size_t states_found() const { return found.size; }

    [[nodiscard]] constexpr decltype(auto) state_of(size_t number) const { return found[places[number]]; }

    /// The states that are not lost come first, in the order of their numbers.
    [[nodiscard]] constexpr decltype(auto) state_at(size_t index) const {
        return found[index < frame.unlost ? places[first_model_state + index]
                                          : lost_places[index - frame.unlost]];
    }
};

/// Does the work of a model_search in one evaluation. It is a separate class, since GCC 12 does not take an
/// object for a constant once it has held the address of a local.
template <class Source, chain_room Room>
class model_explorer {
    using subject = typename Source::subject;
    using state = typename Source::state;

public:
    constexpr model_explorer(model_search<Source, Room>& search, const subject& model, i64 left)
        : search_(search), graph_(search.graph), subject_(model), left_(left) {}

    constexpr i64 run(const model_query<subject>& asked) {
        checked_series(Source::moves);
        graph_.asked = asked.numbered([](const state& /*not met yet*/) { return nowhere; });
        if (!search_.has_all_starts)
            list_starts(asked.start);
        while (!graph_.is_full() && !search_.found.is_full()) {
            if (left_ <= 0)
                return left_;
            if (graph_.rows == graph_.size) {
                finish(asked);
                return left_;
            }
            add_row(!asked.start.is_single || search_.depth.is_next_within(Source::moves, graph_));
        }
        return out_of_room;
    }

private:
    friend class move_sink<subject, model_explorer>;

    /// Each of these counts of work allows for the model's own code too.
    static constexpr i64 per_row = 50, per_move = 28, per_part = 6, per_long_weight = 600;

    constexpr void list_starts(const model_place<state>& start) {
        if (start.is_single) {
            meet_start(start.where);
        } else if constexpr (has_starts<subject>) {
            u32 skipped = 0;
            for (auto&& each : subject_.starts()) {
                if (skipped++ < search_.starts)
                    continue;
                if (left_ <= 0 || search_.found.is_full())
                    return;
                meet_start(detail::as_state<state>(each));
            }
        }
        search_.has_all_starts = true;
    }

    constexpr void meet_start(const state& start) {
        if (search_.starts++ == 0)
            search_.move_work = per_move + per_part * static_cast<i64>(detail::parts_in(start));
        number_of(start);
        left_ -= search_.move_work;
    }

    /// Where a move leads that loses the walk without a state.
    struct no_state {};

    static constexpr u32 number_of(no_state /*where*/) { return lost; }

    constexpr u32 number_of(const state& where) {
        const u32 place = search_.found.place_of(where);
        return search_.numbers[place] != nowhere ? search_.numbers[place]
                                                 : search_.numbers[place] = add_state(where, place);
    }

    constexpr u32 add_state(const state& where, u32 place) {
        bool is_goal = false;
        if constexpr (has_goals<subject>)
            is_goal = subject_.is_goal(where);
        if constexpr (has_losses<subject>)
            if (subject_.is_lost(where)) {
                if (is_goal)
                    detail::state_must_not_be_both_a_goal_and_lost(subject_, where);
                search_.lost_places[search_.lost_states++] = place;
                return lost;
            }
        if (is_goal) {
            graph_.is_goal[graph_.size] = true;
            search_.goals[search_.goal_count++] = graph_.size;
        }
        search_.places[graph_.size] = place;
        if constexpr (Source::has_labels)
            Source::label(graph_, graph_.size, where);
        return graph_.size++;
    }

    /// Gives the next state its row. Most rows have weights that fit words, and are whole or total 1. For any
    /// other row, the model is asked for its moves again, and they are kept as long integers.
    constexpr void add_row(bool do_moves_matter) {
        left_ -= per_row;
        if (!do_moves_matter || graph_.is_goal[graph_.rows])
            return graph_.end_row(0);
        const state from = search_.found[search_.places[graph_.rows]];
        row_begin_ = graph_.entries;
        total_ = 0;
        denominator_ = 1;
        move_sink<subject, model_explorer> to(subject_, from, *this);
        subject_.moves(from, to);
        const bool counts_paths = graph_.asked.asked == verb::paths;
        if (total_ <= max_total_weight && (denominator_ == 1 || (total_ == denominator_ && !counts_paths)))
            return graph_.end_reduced_row(static_cast<u64>(total_));

        whole_weights weights;
        graph_.entries = row_begin_;
        denominator_ = 0;
        any_weights_ = &weights;
        subject_.moves(from, to);
        any_weights_ = nullptr;
        if (counts_paths && weights.denominator() != 1)
            detail::paths_need_whole_weights_from(subject_, from);
        detail::require_chances_to_total_1(subject_, from, weights);
        graph_.end_reduced_row(weights.numerators(weights.denominator()));
    }

    /// Moves to the same state share an entry.
    constexpr void add_move(const auto& next, u64 numerator, u64 denominator) {
        if (denominator != denominator_ && (numerator = rescaled(next, numerator, denominator)) == 0)
            return;
        const u32 target = number_of(next);
        total_ += numerator;
        left_ -= search_.move_work;
        if (search_.entry_ends[target] > row_begin_) {
            graph_.moves.weights[search_.entry_ends[target] - 1] += numerator;
        } else {
            graph_.moves.columns[graph_.entries] = target;
            graph_.moves.weights[graph_.entries] = numerator;
            search_.entry_ends[target] = ++graph_.entries;
        }
    }

    constexpr void add_move(const auto& next, const ratio& weight) {
        left_ -= per_long_weight;
        if (weight.numerator.size() == 1 && weight.denominator.size() == 1)
            add_move(next, weight.numerator.limb(0), weight.denominator.limb(0));
        else
            add_other_move(next, weight);
    }

    constexpr void add_loss(const ratio& weight) { add_move(no_state{}, weight); }

    /// Brings a weight over the row's denominator, which grows as it needs to, and returns the new numerator.
    /// If that would not fit a word, passes the move to add_other_move() and returns 0.
    constexpr u64 rescaled(const auto& next, u64 numerator, u64 denominator) {
        if (any_weights_ == nullptr && total_ <= max_total_weight) {
            const u64 shared = gcd(denominator_, denominator), growth = denominator / shared;
            const u128 scaled = u128{numerator} * (denominator_ / shared);
            if (scaled <= max_total_weight && (total_ + denominator_) * growth <= max_total_weight) {
                for (u32 at = row_begin_; growth != 1 && at != graph_.entries; ++at)
                    graph_.moves.weights[at] *= growth;
                total_ = total_ * growth;
                denominator_ *= growth;
                left_ -= per_move;
                return static_cast<u64>(scaled);
            }
        }
        add_other_move(next, numerator, denominator);
        return 0;
    }

    /// For a move that needs long integers. In a row's first listing, this only notes that a second is
    /// needed.
    constexpr void add_other_move(const auto& next, const auto&... weight) {
        const u32 target = number_of(next);
        total_ = max_u64;
        left_ -= per_long_weight;
        if (any_weights_ != nullptr) {
            any_weights_->add(weight...);
            graph_.add(target, 1);
        }
    }

    constexpr void finish(const model_query<subject>& asked) {
        graph_.asked =
            asked.numbered([&](const state& where) { return search_.numbers[search_.found.find(where)]; });
        const size_t unlost = graph_.size - first_model_state;
        search_.frame = {.size = unlost + (asked.start.is_single ? 0 : search_.lost_states),
                         .unlost = unlost,
                         .first_column = first_model_state - graph_.skipped(),
                         .lost_column = graph_.asked.answering_state(lost),
                         .stored_columns = graph_.stored_columns(),
                         .is_by_start = !asked.is_forward()};
        if constexpr (has_parts<state>) {
            comparison_check check;
            buffer<state> first(smaller(unlost, comparison_check::spacing));
            for (size_t index = 0; index != first.size(); ++index) {
                first[index] = search_.state_at(index);
                check(first.data(), index + 1);
            }
        }
    }

    model_search<Source, Room>& search_;
    frozen_chain<Room>& graph_;
    const subject& subject_;
    i64 left_;

    // The row that is being listed.
    u32 row_begin_ = 0;
    u128 total_ = 0;
    u64 denominator_ = 1;
    /// The row's weights in its second listing, and else null.
    whole_weights* any_weights_ = nullptr;
};

/// A search's states, as state_layout takes them.
template <class Search>
struct explored_states {
    using state = typename Search::state;
    static constexpr state_frame frame = result_of<Search>.frame;

    static constexpr decltype(auto) at(size_t index) { return result_of<Search>.state_at(index); }
};

/// Only the goals among them, for a table of outcomes. This is also the `Chosen` of whole_walk_entries.
template <class Search>
struct explored_goals {
    using state = typename Search::state;
    static constexpr size_t count = result_of<Search>.goal_count;
    static constexpr state_frame frame{
        .size = count, .unlost = count, .first_column = 1, .stored_columns = count, .is_by_start = false};

    static constexpr u32 number(size_t index) { return result_of<Search>.goals[index]; }
    static constexpr decltype(auto) at(size_t index) { return result_of<Search>.state_of(number(index)); }
};

} // namespace knightwalk::detail
