// A model with choices after exploring, with the question that is asked of it.
//
// The solvers serve the run time, constant expressions and tables alike, so that all find the same strategy.
// A table's solver must outlive one evaluation and cannot use the heap. So each keeps its data in arrays that
// are buffers, or plain arrays if its `choice_room` argument gives their sizes.
#pragma once

#include <knightwalk/arithmetic/backend.hpp>
#include <knightwalk/chain/query.hpp>

namespace knightwalk::detail {

/// The most states, choices and moves that plain arrays must hold.
struct choice_room {
    size_t states = 0;
    size_t choices = 0;
    size_t moves = 0;
};

inline constexpr choice_room on_the_heap{};

/// A plain array that can be indexed up to `Most`, inclusive. If `Most` is 0, the type is a buffer instead,
/// which can be indexed up to what make_room() was given.
template <class T, size_t Most>
using array_up_to = std::conditional_t<Most == 0, buffer<T>, T[Most + 1]>;

template <class T>
constexpr void make_room(buffer<T>& array, size_t most) {
    if (array.size() <= most)
        array.resize(larger(most + 1, array.capacity()));
}

template <class T, size_t Size>
constexpr void make_room(T (& /*plain*/)[Size], size_t /*most*/) {}

template <class... Arrays>
constexpr void make_room_in_each(size_t most, Arrays&... arrays) {
    (detail::make_room(arrays, most), ...);
}

/// A value or a reward, as a sign and two words. A word from first_long_word up stands for one of the
/// process's `longs`. It has no default values, which Clang would evaluate for each element of a table's
/// array.
struct fraction_in_words {
    u64 numerator;
    u64 denominator;
    bool is_negative;
};

inline constexpr fraction_in_words zero_in_words{0, 1, false};

/// The states are numbered as a chain's are. The choices are numbered through all the states, and the moves
/// through all the choices. Every choice has a move, and every state has a choice unless the walk ends there
/// or it is too far away to matter. `Longs` is a list of integers, with append() and [].
template <choice_room Room = on_the_heap, class Longs = buffer<bigint>>
struct decision_process {
    verb asked = verb::reach_ever;
    /// Whether the opponent chooses in some state.
    bool is_game = false;
    /// Whether some move was given a reward, even 0, or some state has a reward other than 0.
    bool has_met_reward = false;
    /// How many states, choices and moves it has.
    u32 size = 0;
    u32 choices = 0;
    u32 entries = 0;

    /// For each state: where its choices begin, and whether it is a goal.
    array_up_to<u32, Room.states> first_choice{};
    array_up_to<bool, Room.states> is_goal{};
    /// Whether the player who chooses there wants a great value.
    array_up_to<bool, Room.states> maximizes{};
    /// Whether its choices stand for actions. If not, it has at most one.
    array_up_to<bool, Room.states> has_actions{};
    /// For `mean` alone, its value.
    array_up_to<fraction_in_words, Room.states> values{};

    /// For each choice: where its moves begin, and their total weight.
    array_up_to<u32, Room.choices> first_move{};
    array_up_to<u64, Room.choices> totals{};
    /// If has_rewards(), the sum of weight times reward over its moves.
    array_up_to<fraction_in_words, Room.choices> rewards{};

    /// A sparse matrix with a row for each state, which has the moves of all its choices.
    struct {
        array_up_to<u32, Room.states> first{};
        array_up_to<u32, Room.moves> columns{};
        array_up_to<u64, Room.moves> weights{};
    } moves;

    /// The integers that are too long for a word.
    Longs longs{};
    u32 long_count = 0;
    /// Every total is below 2^total_bits. The numerator of each value, and that of each reward over its
    /// total, is below 2^amount_bits.
    i64 total_bits = 1;
    i64 amount_bits = 0;

    [[nodiscard]] constexpr bool has_rewards() const {
        return asked == verb::total || asked == verb::total_ever || asked == verb::duration;
    }

    /// The integer that a word stands for.
    [[nodiscard]] constexpr bigint whole(u64 word) const {
        if (word < first_long_word)
            return word;
        return longs[static_cast<size_t>(word - first_long_word)];
    }

    [[nodiscard]] constexpr ratio exact(const fraction_in_words& amount) const {
        ratio value{whole(amount.numerator), whole(amount.denominator)};
        if (amount.is_negative)
            value.numerator = -value.numerator;
        return value;
    }

    /// The word that stands for the integer without its sign.
    constexpr u64 word_for(const bigint& value) {
        if (value.bits() < 64)
            return value.limb(0);
        longs.append(bigint(value.limbs(), value.size()));
        return first_long_word + long_count++;
    }

    /// Stores a value or a reward. `divisor_bits` is the length of the total by which it will be divided.
    constexpr fraction_in_words words_for(ratio amount, i64 divisor_bits) {
        if (amount.denominator != 1)
            amount = lowest_terms(amount, schoolbook_backend);
        amount_bits = larger(amount_bits, amount.numerator.bits() - divisor_bits + 1);
        return {word_for(amount.numerator), word_for(amount.denominator), amount.numerator.is_negative()};
    }

    /// Whether the player at the state plays to arrive: at a goal for `reach`, and else at any end. Only
    /// strategies that surely end count for a total. A game about either sum must end whatever both do.
    [[nodiscard]] constexpr bool seeks_arrival(u32 state) const {
        if (asked == verb::reach_ever)
            return maximizes[state];
        return !is_game && (asked == verb::total_ever || !maximizes[state]);
    }
};

} // namespace knightwalk::detail
