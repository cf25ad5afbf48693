// Which call of the library answers a request, given the type of its numbers.
#pragma once

#include "asking/results.hpp"
#include "asking/subjects.hpp"

namespace cli {

template <class Model>
class calls {
public:
    calls(const request& asked, const Model& model, const kw::options& options)
        : asked_(asked), model_(model), options_(options) {}

    /// Not every question takes every type, nor has a best strategy, but the request has been checked.
    template <class T>
    [[nodiscard]] any_results in() const {
        if constexpr (!has_aim) {
            if (is(verb::quantile))
                return quantile();
            if constexpr (kw::count_type<T>)
                if (is(verb::paths))
                    return count<T>();
        }
        if constexpr (kw::mean_type<T>)
            if (asked_.question.measure == measure::mean)
                return mean<T>();
        if constexpr (kw::chance_type<T>)
            return chance<T>();
        throw std::logic_error("the question has no answer of this type");
    }

    [[nodiscard]] kw::linear_recurrence<mpz_int> recurrence() const {
        if (has_set())
            return kw::recurrence<mpz_int>(model_, *asked_.start,
                                           {.at = set(), .cumulative = asked_.cumulative}, options_);
        return kw::recurrence<mpz_int>(model_, *asked_.start, filter(), options_);
    }

private:
    static constexpr bool is_walk = std::same_as<Model, kw::walk>;
    static constexpr bool has_aim = !kw::model<Model>;

    [[nodiscard]] any_results quantile() const {
        return from_start([&](const auto& start) {
            return kw::quantile(model_, start, for_library(*asked_.level), options_);
        });
    }

    template <class T>
    [[nodiscard]] any_results count() const {
        return from_start([&](const auto& start) {
            if (has_set())
                return kw::paths<T>(model_, moves(), start, {.at = set(), .cumulative = asked_.cumulative},
                                    options_);
            return kw::paths<T>(model_, moves(), start, filter(), options_);
        });
    }

    template <class T>
    [[nodiscard]] any_results chance() const {
        if constexpr (!has_aim) {
            if (is(verb::position))
                return on_places([&](const auto&... places) {
                    return kw::position<T>(model_, moves(), places..., options_);
                });
            if (is(verb::stationary))
                return on_places(
                    [&](const auto&... places) { return kw::stationary<T>(model_, places..., options_); });
            if (is(verb::outcomes))
                return from_one_start(
                    [&](const auto& start) { return kw::outcomes<T>(model_, start, options_); });
        }
        if (!asked_.moves)
            return from_start([&](const auto& start) { return kw::reach<T>(model_, start, options_); });
        return from_start([&](const auto& start) {
            if constexpr (!has_aim) {
                if (is(verb::exit))
                    return kw::exit_chance<T>(model_, moves(), start, options_);
                if (is(verb::arrival))
                    return kw::arrival<T>(model_, moves(), start, options_);
            }
            if (is(verb::reach))
                return kw::reach<T>(model_, moves(), start, options_);
            return kw::survival<T>(model_, moves(), start, options_);
        });
    }

    template <class T>
    [[nodiscard]] any_results mean() const {
        const value_on_place reward{&asked_.rewards};
        if (is(verb::total)) {
            // The model's moves have their own rewards.
            if constexpr (is_walk)
                return total<T>(reward);
            else
                return total<T>();
        }
        if (is(verb::mean))
            return from_start(
                [&](const auto& start) { return kw::mean<T>(model_, moves(), start, reward, options_); });
        if constexpr (!has_aim) {
            if (is(verb::return_time))
                return asked_.start ? hold(kw::return_time<T>(model_, *asked_.start, options_))
                                    : hold(kw::return_time<T>(model_, kw::every_state, options_));
            if (is(verb::visits))
                return on_places(
                    [&](const auto&... places) { return kw::visits<T>(model_, places..., options_); });
            if (asked_.given_goal)
                return from_start(
                    [&](const auto& start) { return kw::duration_given_goal<T>(model_, start, options_); });
        }
        return from_start([&](const auto& start) {
            if constexpr (!has_aim)
                if (asked_.variance)
                    return kw::duration_variance<T>(model_, start, options_);
            return kw::duration<T>(model_, start, options_);
        });
    }

    [[nodiscard]] bool is(verb wanted) const { return asked_.question.verb == wanted; }

    /// The walls in a range are left out.
    [[nodiscard]] auto random_start() const {
        kw::random_start<kw::square> drawn;
        for (const place_values::entry& each : asked_.starts.entries()) {
            const kw::long_weight weight = for_library(each.value);
            const auto add = [&](kw::square square) {
                if (asked_.cell_at(square) != kw::cell::wall)
                    drawn.add(square, weight);
            };
            std::ranges::for_each(each.where.squares(), add);
            for (const region& range : each.where.ranges())
                range.for_each_square(add);
        }
        return drawn;
    }

    template <class T, class... Reward>
    [[nodiscard]] any_results total(const Reward&... reward) const {
        if (asked_.moves)
            return from_start(
                [&](const auto& start) { return kw::total<T>(model_, moves(), start, reward..., options_); });
        return from_start([&](const auto& start) {
            if constexpr (!has_aim)
                if (asked_.variance)
                    return kw::total_variance<T>(model_, start, reward..., options_);
            return kw::total<T>(model_, start, reward..., options_);
        });
    }

    /// One count is asked for as a series of one, which halves the code to compile.
    [[nodiscard]] kw::series moves() const { return {asked_.moves->first, asked_.moves->last}; }

    /// A walk's single square is not given as a set, which would hide its symmetries.
    [[nodiscard]] bool has_set() const { return asked_.at && !(is_walk && asked_.at->single()); }
    [[nodiscard]] is_in_set set() const { return {&*asked_.at}; }

    /// For a request that has no set.
    [[nodiscard]] kw::path_filter filter() const {
        return {.at = asked_.at ? kw::place{*asked_.at->single()} : kw::place{kw::every_square},
                .leaving = asked_.leaving,
                .cumulative = asked_.cumulative};
    }

    template <class Question>
    [[nodiscard]] any_results from_one_start(Question question) const {
        return asked_.is_start_random ? hold(question(random_start())) : hold(question(*asked_.start));
    }

    template <class Question>
    [[nodiscard]] any_results from_start(Question question) const {
        return asked_.start ? from_one_start(question) : hold(question(kw::every_state));
    }

    /// For a question that takes a start and, optionally, the places to answer for.
    template <class Question>
    [[nodiscard]] any_results on_places(Question question) const {
        if (!asked_.at)
            return from_one_start(question);
        if constexpr (is_walk)
            if (!has_set())
                return from_start([&](const auto& start) { return question(start, *asked_.at->single()); });
        return from_start([&](const auto& start) { return question(start, set()); });
    }

    const request& asked_;
    const Model& model_;
    const kw::options& options_;
};

} // namespace cli
