// The result of a question about each state of a model.
//
//     for (const auto& [state, chance] : kw::position(coupons{}, 3, 0))
//         std::cout << state << ": " << chance << '\n';
#pragma once

#include <knightwalk/chain/checked_state.hpp>
#include <knightwalk/chain/state_table.hpp>

namespace knightwalk {
namespace detail {

template <class State>
[[noreturn]] void state_must_be_one_that_the_starts_reach(const State& state) {
    reject(message() << "there is no answer for " << name_of_state(state).text()
                     << ": it must be one that the model's starts() can reach");
}

} // namespace detail

/// An answer for each state of a model. It iterates over pairs of a state and its answer, in the order in
/// which the states were met, and with the lost ones last.
template <std::semiregular State, std::semiregular T>
class state_map {
    using key = detail::checked_state<State>;

public:
    using key_type = State;
    using mapped_type = T;
    using value_type = std::pair<State, T>;
    using const_iterator = const value_type*;
    using iterator = const_iterator;

    /// Has no states.
    constexpr state_map() = default;

    /// For the library's own use.
    constexpr state_map(detail::state_table<State, value_type> entries, bool is_by_start, T zero)
        : table_(std::move(entries)), is_by_start_(is_by_start), zero_(std::move(zero)) {}

    /// The number of states that have an entry, and whether `state` is one of them.
    [[nodiscard]] constexpr std::size_t size() const { return table_.entries().size(); }
    [[nodiscard]] constexpr bool contains(const key& state) const { return table_.find(state) != 0; }

    /// The answer for a state. One without an entry has 0 in a map from one start, and is an input_error in a
    /// map for every start.
    [[nodiscard]] constexpr const T& at(const key& given) const& {
        const State& state = given;
        const detail::u32 place = table_.find(state);
        if (place == 0 && is_by_start_)
            detail::state_must_be_one_that_the_starts_reach(state);
        return place == 0 ? zero_ : table_.entries()[place - 1].second;
    }

    /// A temporary map gives a copy, so that a reference to the result cannot dangle.
    [[nodiscard]] constexpr T at(const key& state) const&& { return at(state); }

    /// As at().
    constexpr const T& operator[](const key& state) const& { return at(state); }
    constexpr T operator[](const key& state) const&& { return at(state); }

    /// The pairs of a state and its answer.
    [[nodiscard]] constexpr const_iterator begin() const { return table_.entries().begin(); }
    [[nodiscard]] constexpr const_iterator end() const { return table_.entries().end(); }

    /// Whether both have the same states with equal answers, in any order.
    friend constexpr bool operator==(const state_map& a, const state_map& b) {
        for (const auto& [state, value] : a)
            if (!b.contains(state) || !(b.at(state) == value))
                return false;
        return a.size() == b.size();
    }

private:
    detail::state_table<State, value_type> table_;
    bool is_by_start_ = false;
    T zero_{};
};

} // namespace knightwalk
