// The filter of `paths` whose `at` may be a set of states.
#pragma once

#include <knightwalk/question/subject.hpp>

namespace knightwalk::detail {

/// Owns any predicate on states, as std::function would if it were constexpr. With `TakesStates` it may also
/// be one state, or every_state. It has no default value, since {} would look like a state.
template <class State, bool TakesStates>
class state_predicate {
public:
    constexpr state_predicate(every_state_t /*tag*/)
        requires TakesStates
    {}

    template <set_of<State> Predicate>
        requires(!std::same_as<Predicate, state_predicate>)
    constexpr state_predicate(Predicate holds) : held_(holder<Predicate>::make(holds)) {}

    template <class Given = State>
        requires(TakesStates && std::convertible_to<const Given&, State> && !set_of<Given, State> &&
                 !std::floating_point<Given>)
    constexpr state_predicate(const Given& only)
        : state_predicate(
              [wanted = detail::as_state<State>(only)](const State& state) { return state == wanted; }) {}

    /// The parts of one state, in braces.
    template <class First, class Second, class... Rest>
        requires(TakesStates && requires(First a, Second b, Rest... rest) { State{a, b, rest...}; })
    constexpr state_predicate(First a, Second b, Rest... rest) : state_predicate(State{a, b, rest...}) {}

    constexpr state_predicate(const state_predicate& other)
        : held_(other.held_ == nullptr ? nullptr : other.held_->copy(*other.held_)) {}

    constexpr state_predicate& operator=(state_predicate other) noexcept {
        std::swap(held_, other.held_);
        return *this;
    }

    constexpr ~state_predicate() {
        if (held_ != nullptr)
            held_->destroy(held_);
    }

    [[nodiscard]] constexpr bool is_given() const { return held_ != nullptr; }
    constexpr bool operator()(const State& state) const {
        return held_ == nullptr || held_->call(*held_, state);
    }

private:
    // These are not virtual functions, since GCC 12 cannot call a virtual destructor in constant evaluation.
    struct base {
        bool (*call)(const base& self, const State& state);
        const base* (*copy)(const base& self);
        void (*destroy)(const base* self);
    };

    template <class Predicate>
    struct holder : base {
        Predicate holds;

        static constexpr const base* make(const Predicate& given) {
            return new holder{{call_held, copy_held, destroy_held}, given};
        }
        static constexpr bool call_held(const base& self, const State& state) {
            return static_cast<const holder&>(self).holds(state);
        }
        static constexpr const base* copy_held(const base& self) {
            return make(static_cast<const holder&>(self).holds);
        }
        static constexpr void destroy_held(const base* self) { delete static_cast<const holder*>(self); }
    };

    const base* held_ = nullptr;
};

/// A walk has `path_filter` for all but a predicate, so here it must have one.
template <model Model, bool = plain_walk<Model>>
struct filter_for {
    state_predicate<typename Model::state, true> at = every_state;
    bool leaving = false;
    bool cumulative = false;
};

template <model Model>
struct filter_for<Model, true> {
    state_predicate<square, false> at;
    bool leaving = false;
    bool cumulative = false;
};

template <model_of_squares Model>
constexpr filter_for<Model> as_filter_for(const path_filter& given) {
    if (given.at.is_single)
        return {given.at.where, given.leaving, given.cumulative};
    return {every_state, given.leaving, given.cumulative};
}

[[noreturn]] inline void leaving_paths_end_on_no_state() {
    reject(message() << "paths that are leaving end on no state, so the filter cannot also have `at`");
}

template <model Model, class Start>
constexpr auto paths_query_for(const Start& start, const filter_for<Model>& filter) {
    if (filter.leaving && filter.at.is_given())
        leaving_paths_end_on_no_state();
    auto asked = detail::query_for<Model>(verb::paths, start, filter.at.is_given());
    asked.leaving = filter.leaving;
    asked.cumulative = filter.cumulative;
    return asked;
}

} // namespace knightwalk::detail
