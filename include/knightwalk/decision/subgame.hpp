// What the graph of a decision process says about some of its states, given what is known of the states that
// they lead to. "To arrive" is to reach a goal for `reach`, and else any end. A seeker is a player who wants
// that, and a spoiler one who does not.
#pragma once

#include <knightwalk/decision/scaled_numbers.hpp>

namespace knightwalk::detail {

/// Whether the walk arrives from a state if both sides play for it. Each is a bit, so that they make sets.
namespace prospect {

inline constexpr u8 never = 1, maybe = 2, surely = 4;
/// The walk can arrive surely, but may first go round a gaining cycle as often as the player likes.
inline constexpr u8 unbounded = 8;
inline constexpr u8 doubtful = never | maybe, any = doubtful | surely | unbounded;

/// The prospect of the states whose values the graph does not settle, and which need the solver.
constexpr u8 left_open(verb asked) {
    return asked == verb::reach_ever ? maybe : surely;
}

} // namespace prospect

/// A choice for each state of a process, and what the graph says of each.
template <choice_room Room = on_the_heap>
struct strategy_record {
    array_up_to<u8, Room.states> prospects{};
    array_up_to<u32, Room.states> chosen{};
    /// Shows that the strategy arrives. From a state that can arrive, a seeker's chosen action has a move to
    /// a state that is less remote, and so has each of a spoiler's choices. The ends have 0.
    array_up_to<u32, Room.states> remoteness{};
    u32 last_remoteness = 0;
    /// A state's place in the latest subgame that had it.
    array_up_to<u32, Room.states> places{};

    /// Takes over the first `size` states from a record with other arrays.
    constexpr void copy(const auto& other, u32 size) {
        make_room_in_each(size, prospects, chosen, remoteness, places);
        for (u32 state = 0; state != size; ++state)
            prospects[state] = other.prospects[state], chosen[state] = other.chosen[state],
            remoteness[state] = other.remoteness[state];
        last_remoteness = other.last_remoteness;
    }
};

/// Some states of a process, with their choices and the moves among them. All are numbered anew, from 0.
template <choice_room Room = on_the_heap>
struct subgame {
    u32 size = 0;
    /// For each state: its number in the process, where its choices begin, and the one that it takes.
    array_up_to<u32, Room.states> states{};
    array_up_to<u32, Room.states> first_choice{};
    array_up_to<u32, Room.states> picks{};
    array_up_to<bool, Room.states> is_seeker{};
    /// Set by classify() and prune().
    array_up_to<u8, Room.states> prospects{};

    /// For each choice: its state, where its moves begin, and the prospects of the states outside that it
    /// leads to.
    array_up_to<u32, Room.choices> owners{};
    array_up_to<u32, Room.choices> first_move{};
    array_up_to<u8, Room.choices> exits{};

    /// For each move between two different states: its target, and its number in the process.
    array_up_to<u32, Room.moves> targets{};
    array_up_to<u32, Room.moves> entries{};

    /// What attract() found: the states in the order of their ranks, and each one's rank, or 0.
    u32 attracted = 0;
    array_up_to<u32, Room.states> queue{};
    array_up_to<u32, Room.states> ranks{};

    /// The work of one pass over all the choices and moves.
    [[nodiscard]] constexpr i64 pass() const {
        constexpr i64 per_pass = 10, per_state = 4, per_choice = 6, per_move = 3;
        return per_pass + per_state * size + per_choice * first_choice[size] +
               per_move * first_move[first_choice[size]];
    }

    /// Takes the states that admits(state) allows, of those in `list` from `begin` up to `end`. Each must
    /// have a choice, and picks its first. A state's number in the subgame is its place.
    template <class Admits>
    constexpr void load(const auto& process, auto& record, const auto& list, u32 begin, u32 end,
                        const Admits& admits) {
        make_room_in_each(end - begin, states, first_choice, picks, is_seeker, prospects, queue, ranks,
                          waiting_, first_source_);
        forbidden_ = process.asked == verb::reach_ever ? 0 : prospect::doubtful;
        size_t choices = 0, moves = 0;
        for (size = 0; begin != end; ++begin) {
            if (const u32 state = list[begin]; admits(state)) {
                states[size] = state, record.places[state] = size++;
                choices += process.first_choice[state + 1] - process.first_choice[state];
                moves += process.moves.first[state + 1] - process.moves.first[state];
            }
        }
        make_room_in_each(choices, owners, first_move, exits, marks_);
        make_room_in_each(moves, targets, entries, sources_);
        for (u32 place = 0; place <= size; ++place)
            first_source_[place] = 0;

        u32 choice = 0, move = 0;
        for (u32 place = 0; place != size; first_choice[++place] = choice) {
            const u32 state = states[place];
            picks[place] = choice, is_seeker[place] = process.seeks_arrival(state);
            for (u32 own = process.first_choice[state]; own != process.first_choice[state + 1]; ++own) {
                u8 outside = 0;
                for (u32 at = process.first_move[own], last = process.first_move[own + 1]; at != last; ++at)
                    if (const u32 next = process.moves.columns[at], other = record.places[next];
                        other >= size || states[other] != next)
                        outside |= record.prospects[next];
                    else if (other != place)
                        targets[move] = other, entries[move++] = at, ++first_source_[other];
                owners[choice] = place, exits[choice] = outside, first_move[++choice] = move;
            }
        }
        for (u32 place = 0; place != size; ++place)
            first_source_[place + 1] += first_source_[place];
        while (choice-- != 0)
            while (move != first_move[choice])
                sources_[--first_source_[targets[--move]]] = choice;
    }

    /// The number that the process has for a choice.
    [[nodiscard]] constexpr u32 in_process(const auto& process, u32 choice) const {
        return process.first_choice[states[owners[choice]]] + (choice - first_choice[owners[choice]]);
    }

    /// For a total or a duration, no choice is allowed that risks never ending: the sum would be infinite, or
    /// would not count.
    [[nodiscard]] constexpr bool is_allowed(u32 choice) const { return (exits[choice] & forbidden_) == 0; }

    /// Finds the states from which one side can give the walk a chance to come to a seed, or to leave for a
    /// state with one of the prospects `wanted`. Only the choices for which is_usable(choice) holds count.
    ///
    /// A state's rank counts the fewest moves to get there. That side picks the first choice that can lower
    /// it, so the picks do not depend on the order of the states.
    template <class Usable, class Seed>
    constexpr void attract(bool for_seekers, u8 wanted, const Usable& is_usable, const Seed& is_seed) {
        const u32 choices = first_choice[size];
        attracted = 0;
        for (u32 place = 0; place != size; waiting_[place++] = 0)
            if ((ranks[place] = is_seed(place) ? 1 : 0) != 0)
                queue[attracted++] = place;
        for (u32 choice = 0; choice != choices; ++choice)
            waiting_[owners[choice]] += marks_[choice] = is_usable(choice) ? missed : unusable;
        for (u32 choice = 0; choice != choices; ++choice)
            if (marks_[choice] == missed && (exits[choice] & wanted) != 0)
                hit(choice, 2, for_seekers);
        for (u32 next = 0; next != attracted; ++next)
            for (u32 place = queue[next], at = first_source_[place], end = first_source_[place + 1];
                 at != end; ++at)
                if (marks_[sources_[at]] == missed)
                    hit(sources_[at], ranks[place] + 1, for_seekers);
    }

    /// The seekers pick, from their usable choices, so that the walk surely leaves whatever the spoilers do.
    /// Returns whether they can everywhere.
    template <class Usable>
    constexpr bool pick_to_leave(const Usable& is_usable) {
        attract(
            true, prospect::any, [&](u32 choice) { return !is_seeker[owners[choice]] || is_usable(choice); },
            no_seed{});
        return attracted == size;
    }

    /// Whether the walk surely leaves if the seekers keep their picks, whatever the spoilers do.
    constexpr bool do_picks_leave() {
        return pick_to_leave([&](u32 choice) { return choice == picks[owners[choice]]; });
    }

    /// Call it after an attract() for the seekers, with no seed. Any pick that can lower the rank arrives,
    /// but one that seldom does could make the walk very long. So each seeker takes the usable choice that is
    /// likeliest to.
    constexpr void hasten(const auto& process) {
        for (u32 next = 0; size != 1 && next != attracted; ++next) {
            const u32 place = queue[next], first = picks[place];
            const auto chance_of = [&](u32 choice) {
                return process.long_count == 0 ? chance_of_progress<u128>(process, choice)
                                               : chance_of_progress<bigint>(process, choice);
            };
            u64 best = max_u64;
            for (u32 choice = first + 1; is_seeker[place] && choice != first_choice[place + 1]; ++choice) {
                if (marks_[choice] != struck)
                    continue;
                best = best == max_u64 ? chance_of(first) : best;
                if (const u64 own = chance_of(choice); own > best)
                    best = own, picks[place] = choice;
            }
        }
    }

    /// Picks among the allowed choices for which is_best(choice) holds: a seeker so as to leave, and a
    /// spoiler the first. Returns whether the walk then surely leaves.
    template <class Best>
    constexpr bool break_ties(const auto& process, const Best& is_best) {
        for (u32 place = 0; place != size; ++place)
            for (u32 choice = first_choice[place]; !is_seeker[place] && choice < picks[place]; ++choice)
                if (is_allowed(choice) && is_best(choice))
                    picks[place] = choice;
        const bool leaves = pick_to_leave([&](u32 choice) {
            return choice == picks[owners[choice]] || (is_allowed(choice) && is_best(choice));
        });
        hasten(process);
        return leaves;
    }

    /// Finds the states that never arrive, and takes the others to arrive surely until prune() shows
    /// otherwise.
    constexpr void classify() {
        attract(true, prospect::maybe | prospect::surely, [](u32) { return true; }, no_seed{});
        for (u32 place = 0; place != size; ++place) {
            prospects[place] = ranks[place] != 0 ? prospect::surely : prospect::never;
            while (ranks[place] == 0 && marks_[picks[place]] != missed)
                ++picks[place];
        }
    }

    /// Finds more states that may not arrive. Returns true once there are no more. The queue then has those
    /// that surely do, and the picks bear out every prospect but a seeker's `maybe`.
    constexpr bool prune() {
        attract(
            false, prospect::doubtful,
            [&](u32 choice) {
                return !is_seeker[owners[choice]] || exits[choice] != 0 ||
                       first_move[choice] != first_move[choice + 1];
            },
            [&](u32 place) { return prospects[place] != prospect::surely; });
        const u32 hopeful = size - attracted;
        doubt_where_attracted_is(true);
        if (hopeful == 0) {
            attracted = 0;
            return true;
        }
        // The choices that the spoilers have missed are the safe ones.
        attract(
            true, prospect::surely,
            [&](u32 choice) {
                return marks_[choice] == missed && prospects[owners[choice]] == prospect::surely;
            },
            no_seed{});
        doubt_where_attracted_is(false);
        return attracted == hopeful;
    }

    /// Writes down the picks, and the order in which the latest attract() found its states.
    constexpr void record_picks(const auto& process, auto& record) const {
        for (u32 place = 0; place != size; ++place)
            record.chosen[states[place]] = in_process(process, picks[place]);
        for (u32 next = 0; next != attracted; ++next)
            record.remoteness[states[queue[next]]] = ++record.last_remoteness;
    }

    /// Picks the choices that the record has.
    constexpr void recall_picks(const auto& process, const auto& record) {
        for (u32 place = 0; place != size; ++place)
            picks[place] =
                first_choice[place] + (record.chosen[states[place]] - process.first_choice[states[place]]);
    }

private:
    /// The marks of choices in attract(). A usable choice is `missed` until it is found to lead to an
    /// attracted state, and then `struck`.
    static constexpr u8 unusable = 0, missed = 1, struck = 2;

    /// The chance, in 32 bits, that the choice leaves or leads to a lower rank.
    template <class Sum>
    [[nodiscard]] constexpr u64 chance_of_progress(const auto& process, u32 choice) const {
        const u32 own = in_process(process, choice), place = owners[choice];
        Sum sum{};
        for (u32 at = process.first_move[own], move = first_move[choice]; at != process.first_move[own + 1];
             ++at) {
            const bool is_inside = move != first_move[choice + 1] && entries[move] == at;
            if (is_inside ? ranks[targets[move++]] < ranks[place]
                          : process.moves.columns[at] != states[place])
                sum += weight_from<Sum>(process, process.moves.weights[at]);
        }
        return static_cast<u64>(short_quotient(sum, weight_from<Sum>(process, process.totals[own]), 32));
    }

    struct no_seed {
        constexpr bool operator()(u32 /*place*/) const { return false; }
    };

    /// Notes that a choice can lead to a state of `rank` - 1. The side that attracts needs one such choice,
    /// and the other is attracted once all of its usable choices can.
    constexpr void hit(u32 choice, u32 rank, bool for_seekers) {
        const u32 place = owners[choice];
        marks_[choice] = struck;
        if (is_seeker[place] != for_seekers) {
            if (--waiting_[place] == 0 && ranks[place] == 0)
                ranks[queue[attracted++] = place] = rank;
        } else if (ranks[place] == 0) {
            ranks[queue[attracted++] = place] = rank, picks[place] = choice;
        } else if (ranks[place] == rank && choice < picks[place]) {
            picks[place] = choice;
        }
    }

    /// Lowers `surely` to `maybe` for the states that the latest attract() found, or for those that it did
    /// not.
    constexpr void doubt_where_attracted_is(bool is_attracted) {
        for (u32 place = 0; place != size; ++place)
            if ((ranks[place] != 0) == is_attracted && prospects[place] == prospect::surely)
                prospects[place] = prospect::maybe;
    }

    /// The prospects that no allowed choice leaves for.
    u8 forbidden_ = 0;
    /// The choices that lead to each state.
    array_up_to<u32, Room.states> first_source_{};
    array_up_to<u32, Room.moves> sources_{};
    /// The mark of each choice, and how many of each state's are missed.
    array_up_to<u8, Room.choices> marks_{};
    array_up_to<u32, Room.states> waiting_{};
};

/// The strongly connected components of a process. Component c has the states in `order` from begins[c] up to
/// begins[c + 1], and comes after all those that it leads to. Its states are in rising order, as they are for
/// a table, so that both find the same bounds to the last bit.
struct ordered_components {
    buffer<u32> order;
    buffer<u32> begins;
    u32 count = 0;

    template <class Process>
    static constexpr ordered_components of(const Process& process) {
        const components classes(links_of(process));
        ordered_components sorted{buffer<u32>(process.size), buffer<u32>(classes.count + 1), classes.count};
        for (u32 part = 0, end = 0; part != classes.count; ++part)
            sorted.begins[part] = end += classes.size_of[part];
        sorted.begins[classes.count] = process.size;
        for (u32 state = process.size; state-- != 0;)
            sorted.order[--sorted.begins[classes.class_of[state]]] = state;
        return sorted;
    }

    /// Which states each state can lead to.
    template <class Process>
    static constexpr sparse_matrix links_of(const Process& process) {
        sparse_matrix links{buffer<u32>(&process.moves.first[0], process.size + 1), {}, {}};
        if (process.entries != 0)
            links.columns = buffer<u32>(&process.moves.columns[0], process.entries);
        return links;
    }
};

} // namespace knightwalk::detail
