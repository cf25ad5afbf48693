// The best strategy for a whole walk, and bounds on its values, one strongly connected component at a time.
#pragma once

#include <knightwalk/decision/subgame_bounds.hpp>

namespace knightwalk::detail {

/// How many rewards a whole walk is expected to add up at most, in bits. If it adds up more, 128 bits may
/// overflow, and longer numbers take over.
inline constexpr i64 bits_of_a_long_walk = 20;

/// The bits after the point with which a strategy is guessed if the values do not fit in 128 bits.
inline constexpr i64 bits_of_a_guess = 128;

/// Call start(), and then step() until all the components are `finished`. `Whole` is the room for the
/// process, and `Part` for its largest component.
template <class Number, choice_room Whole = on_the_heap, choice_room Part = on_the_heap>
class bounded_optimum {
public:
    /// The prospects are right, and the strategy arrives, even if the bounds are not proven.
    strategy_record<Whole> record;
    /// The `low_bound` and the `high_bound` for each state whose value is finite.
    array_up_to<Number, Whole.states> bounds[2]{};
    /// Once this is false, the rest of the strategy is only a guess for the exact solver.
    bool is_proven = true;
    /// How many components are finished.
    u32 finished = 0;

    /// The bounds get `precision` bits after the point. If `only_guesses`, it does not try to prove them.
    constexpr void start(const auto& process, i64 precision, bool only_guesses) {
        make_room_in_each(process.size, record.prospects, record.chosen, record.remoteness, record.places,
                          bounds[low_bound], bounds[high_bound]);
        unit_ = shifted<Number>(1, precision), is_proven = !only_guesses;
        set_end(process, nowhere), set_end(process, lost);
    }

    /// Takes a short step, and returns its work. `parts` has the members of ordered_components.
    constexpr i64 step(const auto& process, const auto& parts) {
        constexpr i64 per_step = 40, passes_of_a_search = 5;
        if (now_ == stage::solving)
            return per_step + solve(process);
        const u32 begin = parts.begins[finished], end = parts.begins[finished + 1],
                  first = parts.order[begin];
        if (process.first_choice[first] == process.first_choice[first + 1]) {
            set_end(process, first), ++finished;
            return per_step;
        }
        if (now_ == stage::loading) {
            game_.load(process, record, parts.order, begin, end, [](u32) { return true; });
            game_.classify();
            now_ = stage::pruning;
        } else if (game_.prune()) {
            take_open_states(process, parts.order, begin, end);
        }
        return per_step + passes_of_a_search * game_.pass();
    }

private:
    enum class stage { loading, pruning, solving };
    using progress = typename subgame_bounds<Number, Part>::stage;

    constexpr void set_prospect(const auto& process, u32 state, u8 found) {
        record.prospects[state] = found;
        const bool is_one = found == prospect::surely && process.asked == verb::reach_ever;
        bounds[low_bound][state] = bounds[high_bound][state] = unit_ * weight_type<Number>(is_one ? 1 : 0);
    }

    constexpr void set_end(const auto& process, u32 state) {
        const bool arrives = process.is_goal[state] || process.asked != verb::reach_ever;
        set_prospect(process, state, arrives ? prospect::surely : prospect::never);
    }

    /// Writes down what the graph says of the component, and starts the solver on the states that it leaves
    /// open.
    constexpr void take_open_states(const auto& process, const auto& order, u32 begin, u32 end) {
        const u8 open = prospect::left_open(process.asked);
        u32 count = 0;
        for (u32 place = 0; place != game_.size; ++place)
            set_prospect(process, game_.states[place], game_.prospects[place]),
                count += game_.prospects[place] == open ? 1U : 0U;
        if (open != prospect::surely)
            game_.hasten(process);
        game_.record_picks(process, record);
        if (count == 0) {
            now_ = stage::loading, ++finished;
            return;
        }
        if (count != game_.size)
            game_.load(process, record, order, begin, end,
                       [&](u32 state) { return record.prospects[state] == open; });
        solver_.start(process, game_, bounds, unit_, !is_proven);
        now_ = stage::solving;
    }

    /// Takes a step of the solver, or once the solver has ended, writes down what it found.
    constexpr i64 solve(const auto& process) {
        if (solver_.now != progress::proven && solver_.now != progress::failed)
            return solver_.step(process, game_);
        if (solver_.now == progress::proven) {
            for (u32 place = 0; place != game_.size; ++place)
                bounds[low_bound][game_.states[place]] = solver_.bounds[low_bound][place],
                bounds[high_bound][game_.states[place]] = solver_.bounds[high_bound][place];
        } else {
            is_proven = false;
        }
        if (!is_proven && !game_.do_picks_leave())
            game_.pick_to_leave([&](u32 choice) { return game_.is_allowed(choice); });
        game_.record_picks(process, record);
        now_ = stage::loading, ++finished;
        return game_.pass();
    }

    stage now_ = stage::loading;
    Number unit_{};
    subgame<Part> game_;
    subgame_bounds<Number, Part> solver_;
};

} // namespace knightwalk::detail
