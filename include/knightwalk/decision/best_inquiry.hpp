// The path that every question about best play takes: it explores the model, calls an entry point, and puts
// the answers and the actions together.
#pragma once

#include <knightwalk/decision/best_by_moves.hpp>
#include <knightwalk/decision/best_of_whole_walk.hpp>
#include <knightwalk/decision/choice_lister.hpp>
#include <knightwalk/question/inquiry.hpp>

namespace knightwalk::detail {

// Each mistake is a function that is named for its rule, and is not constexpr, so that a compiler shows it.
// `names` has name_of(state).

template <class Names>
[[noreturn]] void game_must_end_whatever_both_players_do(const Names& names, u32 state) {
    reject(
        (message() << "from " << names.name_of(state).text()
                   << " the players can keep the game going for ever, but for a total or a duration it must "
                      "end whatever both do")
            .advise()
        << "ask about a number of moves, or discount it");
}

template <class Names>
[[noreturn]] void greatest_total_needs_a_strategy_that_surely_ends(const Names& names, u32 state) {
    fail<std::domain_error>(message() << "no strategy surely ends from " << names.name_of(state).text()
                                      << ", so there is no greatest total; ask about a number of moves, or "
                                         "discount the model");
}

template <class Names>
[[noreturn]] void least_total_must_not_fall_without_bound(const Names& names, u32 state) {
    total_must_not_fall_without_bound(names.name_of(state));
}

/// Only the strategies that end count for a total, so without an end it could only be infinite.
template <verb Asked, class Model>
constexpr void require_an_end_for_a_total() {
    static_assert(Asked != verb::total_ever || has_goals<Model> || has_losses<Model>,
                  "a best total over the whole walk needs is_goal(state), is_lost(state) or a discount");
}

/// Reports the mistake if the answer is a sum that has no limit, or falls without bound.
template <class Names, form Form>
constexpr void require_a_value(const Names& names, u32 state, const answer<Form>& found, bool is_game) {
    if (found.has_no_limit && is_game)
        detail::game_must_end_whatever_both_players_do(names, state);
    if (found.has_no_limit)
        detail::greatest_total_needs_a_strategy_that_surely_ends(names, state);
    if (found.is_infinite && found.is_negative)
        detail::least_total_must_not_fall_without_bound(names, state);
}

/// Explores a model with choices breadth first. It refers to the model and the job.
template <class Model>
class choice_search {
    using state = typename Model::state;

public:
    decision_process<> process;
    /// The action of each choice.
    buffer<typename Model::action> actions;
    /// For one start, the states with numbers below within[k] are those that k moves can reach.
    buffer<u32> within;
    /// The one start, or all_states.
    u32 start = all_states;
    /// Used only to number the states.
    model_adapter<acting<Model>> numbering;

    constexpr choice_search(const acting<Model>& plain, const model_query<acting<Model>>& asked, job& work)
        : numbering(plain, asked.start.is_single ? &asked.start.where : nullptr, false, work), asked_(asked),
          work_(work) {}

    /// Fills in the members above. From one start, the search goes no further than `horizon` moves.
    template <class Label>
    constexpr void run(const aimed<Model>& subject, i64 horizon, const Label& label) {
        choice_lister<Model, Label, decision_process<>, choice_search> lister(subject, label, process, *this);
        process.asked = asked_.asked;
        if (asked_.is_drawn)
            numbering.start_from(states_of(*asked_.drawn));
        buffer<u32> starts;
        numbering.for_each_start([&](u32 number, ending) { starts.push_back(number); });

        bool is_cut_short = false;
        while (process.size != states_met()) {
            if (asked_.start.is_single && (within.empty() || process.size == within.back()))
                within.push_back(states_met());
            is_cut_short = static_cast<i64>(within.size()) > horizon && asked_.start.is_single;
            add_next_state(lister, is_cut_short);
        }
        if (!is_cut_short)
            lister.require_rewards_that_count();
        if (asked_.is_drawn)
            lister.add_drawing_state(starts, whole_weights_of(*asked_.drawn, false));
        if (asked_.start.is_single)
            start = asked_.is_drawn ? process.size - 1 : starts[0];
    }

    /// As run(), but a refusal says how far the search has come.
    template <class Label>
    void run_described(const aimed<Model>& subject, i64 horizon, const Label& label) {
        const described_search<model_adapter<acting<Model>>> described(numbering, work_);
        run(subject, horizon, label);
    }

    [[nodiscard]] message name_of(size_t number) const {
        return number == states_met() ? message() << "the random start" : numbering.name_of(number);
    }

    // The rest is for the lister.

    [[nodiscard]] constexpr const state& state_of(size_t number) const { return numbering.state_of(number); }

    constexpr u32 number_of(const state& where) { return numbering.meet(where).number; }

    constexpr void keep(u32 choice, const typename Model::action& offered) {
        make_room(actions, choice);
        actions[choice] = offered;
        work_.hold(real(detail::heap_bytes_of(offered)));
    }

private:
    [[nodiscard]] constexpr u32 states_met() const {
        return static_cast<u32>(numbering.states().size()) + first_model_state;
    }

    constexpr void add_next_state(auto& lister, bool is_too_far) {
        constexpr u32 most_moves = 2'000'000'000;
        const u32 entries = process.entries;
        lister.add_next_state(is_too_far);
        work_.spend(workload{.states = 2, .moves = 3 * real(process.entries - entries)});
        if (process.entries > most_moves)
            chain_must_have_at_most_2e9_moves();
    }

    const model_query<acting<Model>>& asked_;
    job& work_;
};

/// The result of a question about best play, for one number of moves. `Value` is T or maybe_infinite<T>.
template <class Value, class Start, class Model>
using decisions = for_start<decision<Value, typename Model::action>, Start, Model>;

/// Keeps the decisions for each wanted number of moves and state.
template <class Model, number T, class Value>
class decision_collector final : public best_receiver<number_traits<T>::takes> {
    static constexpr form taken = number_traits<T>::takes;
    using item = decision<Value, typename Model::action>;

public:
    constexpr decision_collector(const choice_search<Model>& found, const best_request& request, job& work)
        : found_(found), request_(request), work_(work),
          width_(request.end_of_wanted() - request.first_wanted()) {
        const double count = length_of(request.moves) * real(width_);
        const double bytes =
            request.numbers.bytes + sizeof(item) +
            (request.wanted == all_states ? state_table<typename Model::state>::bytes_per_entry : 0);
        work.require({count * answer_cost::delivery(request.numbers, 0), count * (bytes + sizeof(item))});
        work.hold(count * bytes);
        items_ = buffer<item>(static_cast<size_t>(count));
    }

    constexpr void take(i64 moves, u32 state, const answer<taken>& found, u32 choice) override {
        const bool is_whole_walk = found_.process.asked >= verb::reach_ever;
        detail::require_a_value(found_, state, found, found_.process.is_game);
        item& kept = at(moves, state);
        kept.value = detail::value_from<T, Value>(found, work_.settings());
        if (found_.process.has_actions[state] && (moves != 0 || is_whole_walk))
            kept.action = found_.actions[choice];
    }

    /// Moves the decisions out, so call it only once for each number of moves.
    template <class Start>
    constexpr decisions<Value, Start, Model> result_after(i64 moves) {
        if constexpr (std::same_as<Start, every_state_t>) {
            using state = typename Model::state;
            state_table<state, std::pair<state, item>> entries;
            for (u32 number = first_model_state; number != found_.process.size; ++number)
                entries.add({found_.numbering.state_of(number), std::move(at(moves, number))});
            for (const state& each : found_.numbering.lost_states())
                entries.add({each, at(moves, lost)});
            return {std::move(entries), true, item{}};
        } else {
            return std::move(at(moves, request_.wanted));
        }
    }

private:
    constexpr item& at(i64 moves, u32 state) {
        return items_[static_cast<size_t>(moves - request_.moves.first) * width_ +
                      (state - request_.first_wanted())];
    }

    const choice_search<Model>& found_;
    const best_request& request_;
    job& work_;
    size_t width_;
    buffer<item> items_;
};

/// Answers a question about best play. For a question about the whole walk, pass 0 as the moves.
template <verb Asked, number T, class Value, class Model, class Start, moves_argument Moves,
          class Label = no_labels>
constexpr for_moves<decisions<Value, Start, Model>, Moves>
ask_best(const aimed<Model>& subject, Moves given, const Start& start, const options& settings,
         const Label& label = {}) {
    constexpr form taken = number_traits<T>::takes;
    constexpr bool is_whole_walk = Asked >= verb::reach_ever;
    detail::require_an_end_for_a_total<Asked, Model>();
    const acting<Model> plain(subject.inner);
    const auto asked = detail::query_for<Asked, acting<Model>>(start);
    const series moves = checked_series(given);
    const number_form numbers = form_of<T>(settings);
    job work(settings, detail::advice_for<acting<Model>>(asked, moves, numbers));
    const memory_scope counted(&work.memory());

    choice_search<Model> found(plain, asked, work);
    const i64 horizon = is_whole_walk ? max_i64 : moves.last;
    work.is_compile_time() ? found.run(subject, horizon, label)
                           : found.run_described(subject, horizon, label);
    const best_request request{found.process, numbers, moves, found.start, found.within, asked.is_drawn};
    decision_collector<Model, T, Value> collector(found, request, work);
    enter<std::conditional_t<is_whole_walk, best_of_whole_walk<taken>, best_by_moves<taken>>>(
        request, collector, work);

    if constexpr (std::same_as<Moves, series>) {
        std::vector<decisions<Value, Start, Model>> results;
        results.reserve(static_cast<size_t>(moves.last - moves.first) + 1);
        for (i64 past_first = 0; past_first <= moves.last - moves.first; ++past_first)
            results.push_back(collector.template result_after<Start>(moves.first + past_first));
        return results;
    } else {
        return collector.template result_after<Start>(moves.first);
    }
}

} // namespace knightwalk::detail
