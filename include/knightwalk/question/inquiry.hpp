// The path that every question takes: a subject and a query, then a chain, a cursor, and the caller's
// numbers.
#pragma once

#include <knightwalk/answer/cursor.hpp>
#include <knightwalk/number/maybe_infinite.hpp>
#include <knightwalk/question/explored.hpp>

namespace knightwalk::detail {

/// What to try if the request is refused. It suggests only changes that apply to this request.
template <class Subject, class Query>
constexpr advice advice_for(const Query& asked, series moves, const number_form& numbers) {
    constexpr u64 product_of_small_primes = 30030;
    constexpr i64 most_usual_bits = 128;
    advice instead(callers_model<Subject> ? "fewer states" : "a smaller board");
    instead.add_if(asked.is_about_whole_walk() && callers_model<Subject>, "a number of moves");
    instead.add_if(!asked.is_about_whole_walk() && moves.last > 1, "fewer moves");
    instead.add_if(!asked.start.is_single, "one start");
    instead.add_if(numbers.takes == form::exact, "digits or a residue in place of the exact value");
    instead.add_if(numbers.takes == form::nearest && numbers.precision() > most_usual_bits, "fewer digits");
    instead.add_if(gcd(product_of_small_primes, numbers.modulus) != 1, "a large prime as the modulus");
    return instead;
}

[[noreturn]] inline void total_must_not_fall_without_bound(const message& start) {
    fail<std::domain_error>(message() << "the total from " << start.text()
                                      << " falls without bound: the walk can go on for ever at a loss");
}

[[noreturn]] inline void total_must_have_a_limit(const message& start) {
    fail<std::domain_error>(message()
                            << "the total from " << start.text()
                            << " has no limit: the walk can go on for ever with rewards of both signs");
}

[[noreturn]] inline void moves_from_a_random_start_must_be_below_2_to_the_63_less_1() {
    reject(message() << "from a random start the moves must be below " << max_i64);
}

/// The caller's number for an answer. `Value` is T, or maybe_infinite<T> or std::optional<T> if there may be
/// no finite answer. A value that underflows is 0 and not -0, since its sign is not always found.
template <number T, class Value, form Form>
constexpr Value value_from(const answer<Form>& found, const options& settings) {
    using traits = number_traits<T>;
    if constexpr (std::same_as<Value, maybe_infinite<T>>) {
        if (found.is_infinite)
            return infinity;
    } else if constexpr (!std::same_as<Value, T>) {
        if (found.is_infinite)
            return {};
    }
    if constexpr (mean_type<T> && Form == form::exact) {
        if (found.is_negative && !found.value.numerator.is_zero())
            return Value(T(-traits::make(found.value, settings)));
    } else if constexpr (mean_type<T> && Form == form::nearest) {
        if (found.is_negative && !found.value.significand.is_zero())
            return Value(T(-traits::make(found.value, settings)));
    }
    return Value(traits::make(found.value, settings));
}

/// One request in progress. The subject must outlive it. It depends on the `form` of the numbers but not on
/// their type, so that most of it is compiled once for all the types.
template <class Subject, form Form, scope Scope>
class inquiry {
public:
    /// `is_kept` says whether the answers for all the moves will be held together.
    template <class Query, class Labeller = no_labels>
    constexpr inquiry(const Subject& subject, const Query& asked, series moves, const number_form& numbers,
                      const options& settings, bool is_kept = true, const Labeller& label = {})
        : work_(settings, detail::advice_for<Subject>(asked, moves, numbers)), numbers_(numbers),
          found_(detail::explore_for(subject, asked, label, {moves, numbers_, is_kept ? length_of(moves) : 1},
                                     work_)),
          drawing_moves_(asked.is_drawn && !asked.is_about_whole_walk() ? 1 : 0),
          range_{with_drawing(moves), wanted_state(found_.source.asked), is_kept},
          cursor_({found_.source.graph, found_.source.asked, range_, numbers_, found_.is_negligible}, work_) {
    }

    /// Whether T still has the precision that it had when the request began. That of `mpfr_float` can be
    /// changed.
    template <number T>
    [[nodiscard]] bool has_precision_of() const {
        return form_of<T>(work_.settings()).target.digits == numbers_.target.digits;
    }

    /// The result after `moves`, which must not fall from one call to the next. `Value` is as in
    /// value_from(). `Result` is Value for one answer, and a grid or a state_map for many.
    template <class Result, number T, class Value = T>
    constexpr Result after(i64 moves) {
        if constexpr (std::same_as<Result, Value>) {
            return value_at<T, Value>(moves, range_.wanted);
        } else {
            buffer<Value> values(found_.source.graph.proper_size());
            for (u32 state = 0; state < values.size(); ++state)
                values[state] = value_at<T, Value>(moves, state);
            return found_.collect(std::move(values), moves, moves + drawing_moves_ == range_.moves.last,
                                  work_);
        }
    }

private:
    [[nodiscard]] constexpr series with_drawing(series moves) const {
        if (moves.last > max_i64 - drawing_moves_)
            moves_from_a_random_start_must_be_below_2_to_the_63_less_1();
        return {moves.first + drawing_moves_, moves.last + drawing_moves_};
    }

    [[nodiscard]] message name_of(u32 state) const {
        return state == found_.source.graph.drawing_state ? message() << "the random start"
                                                          : found_.name_of(state);
    }

    template <number T, class Value>
    constexpr Value value_at(i64 moves, u32 state) {
        const memory_scope counted(&work_.memory());
        answer<Form> found = cursor_.at(moves + drawing_moves_, state);
        if constexpr (Scope == scope::quantile)
            if (state == found_.source.graph.drawing_state && !found.value.significand.is_zero())
                found.value.significand -= 1;
        if constexpr (Scope == scope::values_of_whole_walk) {
            if (found.has_no_limit)
                total_must_have_a_limit(name_of(state));
            if (found.is_infinite && found.is_negative)
                total_must_not_fall_without_bound(name_of(state));
        }
        return detail::value_from<T, Value>(found, work_.settings());
    }

    job work_;
    number_form numbers_;
    explored_subject<Subject> found_;
    /// 1 for a question about a number of moves from a random start, which the chain draws by an extra first
    /// move. Otherwise 0.
    i64 drawing_moves_;
    answer_range range_;
    cursor<Form, Scope> cursor_;
};

template <model Model, number T, scope Scope>
using inquiry_for = inquiry<Model, number_traits<T>::takes, Scope>;

/// A question about a number of moves. `Start` is every_state_t if the query calls for an answer for each
/// state.
template <number T, class Start, scope Scope = scope::moves, model Model, class Query, moves_argument Moves,
          class Labeller = no_labels>
constexpr by_moves<T, Model, Moves, Start> ask(const Model& subject, const Query& asked, Moves given,
                                               const options& settings, const Labeller& label = {}) {
    using result = for_start<T, Start, Model>;
    const series moves = checked_series(given);
    inquiry_for<Model, T, Scope> work(subject, asked, moves, form_of<T>(settings), settings, true, label);
    if constexpr (std::same_as<Moves, series>) {
        // Clang cannot make a vector of a given size in constant evaluation with libstdc++ 12.
        std::vector<result> results;
        results.reserve(static_cast<size_t>(moves.last - moves.first) + 1);
        for (i64 past_first = 0; past_first <= moves.last - moves.first; ++past_first)
            results.push_back(work.template after<result, T>(moves.first + past_first));
        return results;
    } else {
        return work.template after<result, T>(moves.first);
    }
}

/// A question about the whole walk.
template <number T, class Start, class Value = T, scope Scope = scope::whole_walk, model Model, class Query,
          class Labeller = no_labels>
constexpr for_start<Value, Start, Model> ask_ever(const Model& subject, const Query& asked,
                                                  const options& settings, const Labeller& label = {}) {
    inquiry_for<Model, T, Scope> work(subject, asked, endless_moves, form_of<T>(settings), settings, true,
                                      label);
    return work.template after<for_start<Value, Start, Model>, T, Value>(endless_moves.last);
}

} // namespace knightwalk::detail
