// Turns what a caller gives as a state into the model's own type, without narrowing it in silence.
#pragma once

#include <knightwalk/chain/state_parts.hpp>

namespace knightwalk::detail {

/// Whether C++ converts other values to a T even if they do not fit. That is so for an integer, and for a
/// pair or a tuple with one in it. The braces of a struct or an array check for themselves.
template <class T>
inline constexpr bool may_narrow = word_integer<T>;

template <template <class...> class Tuple, class... Parts>
    requires tuple_state<Tuple<Parts...>>
inline constexpr bool may_narrow<Tuple<Parts...>> = (may_narrow<Parts> || ...);

template <class State>
class narrowing_check;

/// A parameter of this type takes a state in braces, or anything that converts to one. as_state() gives the
/// state.
template <class State>
using checked_state = std::conditional_t<may_narrow<State>, narrowing_check<State>, State>;

template <class Whole>
[[noreturn]] void state_must_fit_the_state_type(Whole given) {
    reject(message() << "the value " << given
                     << " is out of range for the model's type of state or of action");
}

template <class State, std::same_as<State> Given>
constexpr const State& as_state(const Given& given) {
    return given;
}

/// A reference if `given` holds a State, and else a value.
template <class State, class Given>
constexpr decltype(auto) as_state(const Given& given) {
    static_assert(!std::floating_point<Given>,
                  "a state must not be a float, and nor must an action: it would be truncated. A move is "
                  "to(next, weight)");
    if constexpr (std::same_as<Given, narrowing_check<State>>) {
        return static_cast<const State&>(given);
    } else if constexpr (word_integer<State> && word_integer<Given>) {
        const auto state = static_cast<State>(given);
        if (static_cast<Given>(state) != given || (state > State{}) != (given > Given{}))
            detail::state_must_fit_the_state_type(given);
        return State{state};
    } else if constexpr (may_narrow<State> && tuple_state<State> && tuple_state<Given>) {
        return [&]<size_t... Index>(std::index_sequence<Index...>) {
            using std::get;
            return State(detail::as_state<std::tuple_element_t<Index, State>>(get<Index>(given))...);
        }(std::make_index_sequence<std::tuple_size<Given>::value>());
    } else {
        return [&]() -> State { return given; }();
    }
}

template <word_integer Whole>
class narrowing_check<Whole> {
public:
    constexpr narrowing_check() = default;

    template <std::convertible_to<Whole> Given>
    constexpr narrowing_check(const Given& given) : value_(detail::as_state<Whole>(given)) {}

    constexpr operator const Whole&() const { return value_; }

private:
    Whole value_{};
};

/// It refers to a state that is given whole, since a copy of one might use the heap.
template <template <class...> class Tuple, class... Parts>
class narrowing_check<Tuple<Parts...>> {
    using state = Tuple<Parts...>;

public:
    constexpr narrowing_check() = default;
    constexpr narrowing_check(const state& given) : given_(&given), is_own_(false) {}
    constexpr narrowing_check(const checked_state<Parts>&... parts)
        : own_(detail::as_state<Parts>(parts)...) {}

    template <std::convertible_to<state> Given>
    constexpr narrowing_check(const Given& given) : own_(detail::as_state<state>(given)) {}

    constexpr operator const state&() const { return is_own_ ? own_ : *given_; }

private:
    state own_{};
    const state* given_ = nullptr;
    bool is_own_ = true;
};

} // namespace knightwalk::detail
