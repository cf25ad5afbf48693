// The phases that find a table's best strategy and values, with the solvers of the run time.
//
// A solution has an entry for each state in each layer, at the index layer * states + state. A table of the
// whole walk has one layer. Each phase has record(), whose `chosen` is by that index, and value(side, index).
#pragma once

#include <knightwalk/table/choices/listing.hpp>
#include <knightwalk/table/solve/components.hpp>

namespace knightwalk::detail {

/// The phase that has the members of ordered_components, and the room that the largest component needs.
template <class Listing, class Search>
class component_sorting {
    static constexpr const auto& process = process_of<Listing>;

public:
    static constexpr const auto& begins = components_of<Search>.begins;
    static constexpr u32 count = components_of<Search>.count;
    u32 order[process.size]{};
    choice_room room{1, 1, 1};

    constexpr i64 resume(i64 left) {
        constexpr i64 per_state = 25;
        for (; left > 0 && state_ != process.size; left -= per_state, ++state_) {
            const u32 part = components_of<Search>.component_of(state_);
            order[begins[part] + states_[part]++] = state_;
            choices_[part] += process.first_choice[state_ + 1] - process.first_choice[state_];
            moves_[part] += process.moves.first[state_ + 1] - process.moves.first[state_];
            room = {larger<size_t>(room.states, states_[part]), larger<size_t>(room.choices, choices_[part]),
                    larger<size_t>(room.moves, moves_[part])};
        }
        return left;
    }

private:
    u32 state_ = lost;
    /// What each component has so far.
    u32 states_[count]{}, choices_[count]{}, moves_[count]{};
};

/// The phase that finds bounds for the whole walk, or only guesses a strategy if the entries are exact. It
/// does nothing if the values do not fit in 128 bits.
template <class Listing, class Sorting, bool IsExact>
class bounding_whole_walk {
    static constexpr const auto& process = process_of<Listing>;
    static constexpr choice_room whole{process.size, 1, 1};

public:
    using number = u128;
    static constexpr i64 precision = precision_in_words(process, bits_of_a_long_walk);
    static constexpr u32 layers = 1;

    bounded_optimum<u128, whole, result_of<Sorting>.room> found;
    bool has_started = false;

    constexpr i64 resume(i64 left) {
        if (precision == 0)
            return left;
        if (!std::exchange(has_started, true))
            found.start(process, precision, IsExact);
        while (left > 0 && found.finished != Sorting::count)
            left -= found.step(process, result_of<Sorting>);
        return left;
    }

    [[nodiscard]] constexpr bool is_proven() const { return precision != 0 && found.is_proven; }
    [[nodiscard]] constexpr const auto& record() const { return found.record; }
    [[nodiscard]] constexpr u128 value(size_t side, u32 index) const { return found.bounds[side][index]; }
    static constexpr u128 unit() { return shifted<u128>(1, precision); }
};

/// The phase that finds bounds for 0 to `Moves` moves. It does nothing if the entries are exact, or if the
/// values do not fit in 128 bits.
template <class Listing, i64 Moves, bool IsExact>
class bounding_by_moves {
    static constexpr const auto& process = process_of<Listing>;

public:
    using number = u128;
    static constexpr i64 precision = IsExact ? 0 : precision_in_words(process, 0);
    static constexpr u32 layers = Moves + 1;

    constexpr i64 resume(i64 left) {
        constexpr i64 per_state = 40, per_choice = 70, per_move = 4;
        if (precision == 0)
            return left;
        for (stepper_.start(process, unit(), false); left > 0 && index_ != count; ++index_) {
            const u32 state = index_ % process.size, own = index_ / process.size % 2;
            index_ < process.size ? stepper_.begin(process, state)
                                  : stepper_.step(process, state, 1 - own, own);
            bounds_[low_bound][index_] = stepper_.bounds[own][low_bound][state];
            bounds_[high_bound][index_] = stepper_.bounds[own][high_bound][state];
            record_.chosen[index_] = stepper_.chosen[state];
            left -= per_state + per_choice * (process.first_choice[state + 1] - process.first_choice[state]) +
                    per_move * (process.moves.first[state + 1] - process.moves.first[state]);
        }
        return left;
    }

    static constexpr bool is_proven() { return precision != 0; }
    [[nodiscard]] constexpr const auto& record() const { return record_; }
    [[nodiscard]] constexpr u128 value(size_t side, u32 index) const { return bounds_[side][index]; }
    static constexpr u128 unit() { return shifted<u128>(1, precision); }

private:
    static constexpr u32 count = layers * process.size;

    backward_induction<u128, choice_room{process.size, process.choices + 1, 1}> stepper_;
    u128 bounds_[2][count]{};
    strategy_record<choice_room{count, 1, 1}> record_;
    u32 index_ = 0;
};

/// Exact values over one denominator, for some of the first `Count` indices.
template <u32 Count>
class exact_decisions {
    static constexpr size_t usual_limbs = 64;

public:
    using number = bigint;

    [[nodiscard]] constexpr bool has(u32 index) const { return index < values_.size && is_found_[index]; }
    [[nodiscard]] constexpr const auto& record() const { return record_; }
    [[nodiscard]] constexpr bigint unit() const { return unit_[0]; }
    [[nodiscard]] constexpr u32 longest() const { return larger(values_.longest, unit_.longest); }

    [[nodiscard]] constexpr bigint value(size_t /*side*/, u32 index) const { return values_[index]; }

protected:
    [[nodiscard]] constexpr u32 size() const { return values_.size; }

    constexpr void append(const bigint& given, u32 choice, bool is_found) {
        is_found_[size()] = is_found, record_.chosen[size()] = choice;
        values_.append(given);
    }

    strategy_record<choice_room{Count, 1, 1}> record_;
    frozen_integers<1, usual_limbs> unit_;

private:
    frozen_integers<Count, usual_limbs> values_;
    bool is_found_[Count]{};
};

/// The phase that finds the exact values of the states in doubt and of all that they lead to, in a single
/// evaluation. It begins with the strategy of the phase `Bounding`.
template <class Listing, class Sorting, class Bounding, class Rounding>
class settling_whole_walk : public exact_decisions<process_of<Listing>.size> {
    static constexpr const auto& process = process_of<Listing>;

public:
    constexpr i64 resume(i64 left) {
        if (result_of<Rounding>.end_of_doubts == 0)
            return left;
        if (left < usual_share)
            return out_of_room;
        const state_set needed = reachable(
            ordered_components::links_of(process),
            states_where(process.size, [](size_t state) { return result_of<Rounding>.is_in_doubt[state]; }));
        if (!Rounding::is_exact && !are_exact_values_cheap(process, needed))
            return out_of_room;
        job work({}, "");
        const exact_optimum best(process, result_of<Sorting>, guess(), needed, schoolbook_backend, work);
        for (u32 state = 0; state != process.size; ++state)
            this->append(best.values[state], 0, needed[state] != 0);
        this->record_.copy(best.record, process.size), this->unit_.assign(best.unit);
        return left;
    }

private:
    /// The strategy that the run time begins with too.
    static constexpr strategy_record<> guess() {
        strategy_record<> record;
        if constexpr (Bounding::precision != 0) {
            record.copy(result_of<Bounding>.record(), process.size);
        } else {
            bounded_optimum<bigint> found;
            for (found.start(process, bits_of_a_guess, true); found.finished != Sorting::count;)
                found.step(process, result_of<Sorting>);
            record = std::move(found.record);
        }
        return record;
    }
};

/// The phase that finds the exact values of every layer up to the last with an entry in doubt. Each layer
/// must fit in one evaluation.
template <class Listing, class Rounding>
class settling_by_moves
    : public exact_decisions<result_of<Rounding>.end_of_doubts + process_of<Listing>.size> {
    static constexpr const auto& process = process_of<Listing>;
    static constexpr u32 layers = divide_up(result_of<Rounding>.end_of_doubts, process.size);

public:
    constexpr i64 resume(i64 left) {
        constexpr i64 per_state = 400, per_choice = 500, per_move = 120, limbs_that_double_it = 8;
        if (layers == 0)
            return left;
        if (this->size() == 0) {
            exact_denominators found;
            for (u32 state = 0; state != process.size; ++state)
                found.include(process, state);
            if (!Rounding::is_exact &&
                !are_exact_values_cheap(real(process.size), found.bits_after(layers - 1)))
                return out_of_room;
            this->unit_.assign(found.of_amounts * power(found.of_weights, layers - 1));
        }
        backward_induction<bigint> stepper;
        stepper.start(process, this->unit(), true);
        u32 moves = this->size() / process.size;
        for (u32 state = 0; state != process.size; ++state) {
            stepper.begin(process, state);
            if (moves != 0)
                stepper.bounds[1 - moves % 2][low_bound][state] =
                    this->value(low_bound, this->size() - process.size + state);
        }
        for (; left > 0 && moves != layers; ++moves) {
            for (u32 state = 0; state != process.size; ++state) {
                if (moves != 0)
                    stepper.step(process, state, 1 - moves % 2, moves % 2);
                this->append(stepper.bounds[moves % 2][low_bound][state], stepper.chosen[state], true);
            }
            left -= (per_state * process.size + per_choice * process.choices + per_move * process.entries) *
                    (limbs_that_double_it + this->longest()) / limbs_that_double_it;
        }
        return left;
    }
};

} // namespace knightwalk::detail
