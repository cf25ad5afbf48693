// A caller's model in the form that is explored.
#pragma once

#include <knightwalk/chain/explorable.hpp>
#include <knightwalk/chain/move_sink.hpp>
#include <knightwalk/chain/state_table.hpp>

namespace knightwalk::detail {

// Each mistake is a function that is named for its rule, and is not constexpr, so that a compiler shows it.

template <class Model, class State>
[[noreturn]] void state_must_not_be_both_a_goal_and_lost(const Model& subject, const State& state) {
    reject(message() << "is_goal and is_lost both hold for " << detail::name_of_state(subject, state).text()
                     << ": a state may be only one of the two");
}

template <class Model, class State>
[[noreturn]] void paths_need_whole_weights_from(const Model& subject, const State& from) {
    reject(message() << "paths count a move as often as its weight, so weights must be whole, but one from "
                     << detail::name_of_state(subject, from).text() << " is not");
}

/// It numbers each of the model's states as it meets it, so to the explorer a state is its number. It refers
/// to the model and the job.
template <model Model>
class model_adapter {
    using own_state = typename Model::state;

public:
    using state = u32;

    /// With no `start`, the starts are the model's own.
    constexpr model_adapter(const Model& subject, const own_state* start, bool counts_paths, job& work)
        : subject_(&subject), start_(start), has_one_start_(start != nullptr), counts_paths_(counts_paths),
          work_(&work) {}

    /// Puts the states of a random start in the place of the one start.
    constexpr void start_from(const buffer<own_state>& starts) {
        start_ = starts.data();
        start_count_ = starts.size();
    }

    /// The states that have been met and are not lost, in the order of their numbers.
    [[nodiscard]] constexpr const buffer<own_state>& states() const { return states_.entries(); }
    /// The lost states that have been met. They are kept only if there are many starts.
    [[nodiscard]] constexpr const buffer<own_state>& lost_states() const { return lost_.entries(); }

    [[nodiscard]] constexpr const own_state& state_of(size_t number) const {
        return states()[number - first_model_state];
    }

    [[nodiscard]] message name_of(size_t number) const {
        return detail::name_of_state(*subject_, state_of(number));
    }

    /// `lost` for a lost state, and `nowhere` for one that has not been met.
    [[nodiscard]] constexpr u32 state_at(const own_state& where) const {
        const u32 place = states_.find(where);
        return place != 0 ? place + offset : detail::is_lost_of(*subject_, where) ? lost : nowhere;
    }

    struct arrival {
        u32 number;
        /// It tells a goal only the first time that the state is met.
        ending end;
    };

    /// Numbers the state if it is new.
    constexpr arrival meet(const own_state& where) {
        const u32 hash = states_.hash(where), place = states_.find(where, hash);
        return place != 0                             ? arrival{place + offset, ending::none}
               : detail::is_lost_of(*subject_, where) ? meet_lost(where, hash)
                                                      : meet_new(where, hash);
    }

    // The rest is what `explorable` asks for.

    [[nodiscard]] constexpr bool has_one_start() const { return has_one_start_; }

    template <class Visit>
    constexpr void for_each_start(const Visit& visit) {
        const auto begin_at = [&](const own_state& start) {
            const arrival found = meet(start);
            visit(found.number, found.end);
        };
        for (size_t index = 0; has_one_start_ && index < start_count_; ++index)
            begin_at(start_[index]);
        if constexpr (has_starts<Model>)
            if (!has_one_start_)
                for (auto&& start : subject_->starts())
                    begin_at(detail::as_state<own_state>(start));
    }

    template <class Visit>
    constexpr void for_each_move(u32 number, const Visit& visit) {
        // A copy, since the table of states may grow while the model reads it.
        const own_state from = states_.entries()[number - first_model_state];
        move_sink<Model, model_adapter> to(*subject_, from, *this);
        arrivals_.clear(), weights_.clear(), void(subject_->moves(from, to));
        const u64* const word = weights_.are_whole_words() ? weights_.words().data() : settle_fractions(from);
        for (const arrival *const first = arrivals_.data(), *next = first, *const end = arrivals_.end();
             next != end; ++next)
            visit(next->number, next->end,
                  word == nullptr ? static_cast<u64>(next - first) + 1 : word[next - first]);
    }

    [[nodiscard]] constexpr const bigint* long_weights() const {
        return weights_.is_long() ? long_weights_.data() : nullptr;
    }

    static constexpr u32 number(u32 known) { return known; }
    static constexpr u32 multiplicity(u32 /*number*/) { return 1; }
    static constexpr model_outline outline() { return {}; }
    static constexpr double expected_states(const chain& /*partial*/, i64 /*horizon*/) { return 0; }

    /// Says how far exploring has come, to begin a refusal.
    void describe(message& text) const {
        text << "the model's states may be endless, as exploring has met " << states().size() << " so far";
        if (states().empty())
            return;
        if constexpr (has_names<Model>)
            text << ", the last of them " << std::string_view(subject_->name_of(states().back()));
        else if constexpr (scalar_state<own_state> || has_parts<own_state>)
            detail::write_state(text << ", the last of them ", states().back());
    }

private:
    friend class move_sink<Model, model_adapter>;

    /// What a number has more than a place in the table.
    static constexpr u32 offset = first_model_state - 1;

    /// Checks the weights of the latest state. Returns their numerators, or null if those are long_weights_.
    constexpr const u64* settle_fractions(const own_state& from) {
        if (counts_paths_ && weights_.denominator() != 1)
            detail::paths_need_whole_weights_from(*subject_, from);
        if (weights_.is_long()) {
            settle_long_weights(from);
            return nullptr;
        }
        detail::require_chances_to_total_1(*subject_, from, weights_);
        return weights_.words().data();
    }

    /// Every weight gets as long as the common denominator, so many different ones can pass the limits.
    constexpr void settle_long_weights(const own_state& from) {
        const bigint common = weights_.denominator([&](size_t limbs) {
            work_->require(workload{.limbs = 3 * real(limbs) * real(arrivals_.size())});
            work_->spend(workload{.limbs = 3 * real(limbs)});
        });
        long_weights_ = weights_.numerators(common);
        if constexpr (!has_relative_weights<Model>)
            detail::require_chances_to_total_1(*subject_, from, weight_total::of(long_weights_, common));
    }

    constexpr arrival meet_new(const own_state& where, u32 hash) {
        const u32 place = add(states_, where, hash);
        return has_parts<own_state> ? check_comparison_(states().data(), place) : void(),
               arrival{place + offset, detail::is_goal_of(*subject_, where) ? ending::goal : ending::none};
    }

    constexpr arrival meet_lost(const own_state& where, u32 hash) {
        if (detail::is_goal_of(*subject_, where))
            detail::state_must_not_be_both_a_goal_and_lost(*subject_, where);
        if (!has_one_start_ && lost_.find(where, hash) == 0)
            add(lost_, where, hash);
        return {lost, ending::loss};
    }

    constexpr void add_move(const own_state& next, const auto&... given) {
        // One call of moves() can pass the limits by itself, and may never end.
        ++moves_ % moves_between_checks == 0 ? count_moves(next) : void(), weights_.add(given...),
            arrivals_.push_back(meet(next));
    }

    /// Beside what the explorer counts, a move takes the model's own code, which is taken to be short.
    /// The parts of a state count only in constant evaluation: at run time they cost little.
    constexpr void count_moves(const own_state& latest) {
        const double parts = work_->is_compile_time() ? real(detail::parts_in(latest)) : 0;
        work_->spend(real(moves_between_checks) * cost(workload{.moves = 2, .entries = 1 + 2 * parts}));
    }

    constexpr void add_loss(const ratio& weight) {
        weights_.add(weight), arrivals_.push_back({lost, ending::loss});
    }

    constexpr u32 add(state_table<own_state>& table, const own_state& where, u32 hash) {
        if constexpr (!std::is_trivially_copyable_v<own_state>)
            work_->hold(real(detail::heap_bytes_of(where)));
        return table.add(where, hash);
    }

    static constexpr u64 moves_between_checks = 128;

    const Model* subject_;
    /// It is read only by for_each_start().
    const own_state* start_;
    size_t start_count_ = 1;
    bool has_one_start_;
    bool counts_paths_;
    job* work_;
    state_table<own_state> states_;
    state_table<own_state> lost_;
    comparison_check check_comparison_;
    u64 moves_ = 0;
    /// The moves of the latest state.
    buffer<arrival> arrivals_;
    whole_weights weights_{counts_paths_};
    buffer<bigint> long_weights_;
};

} // namespace knightwalk::detail
