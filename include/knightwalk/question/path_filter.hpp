// Says which paths `paths` and `recurrence` count.
//
//     const kw::walk walk{kw::board{8}, kw::knight()};
//     assert(kw::paths(walk, 2, {0, 0}, {.at = {0, 0}}) == 2);
#pragma once

#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {

/// Which paths are counted. By default: all that do not lose the piece. If the filter is written in braces
/// within the call, `at` may also be a predicate, or the state of any model.
struct path_filter {
    /// Only those that end on this square.
    place at = every_square;
    /// Instead, those that lose the piece on their last move.
    bool leaving = false;
    /// Summed over every number of moves from 0.
    bool cumulative = false;
};

namespace detail {

/// Every state, one state, or any predicate on states. It has no default value, since {} would look like a
/// state.
template <model Model>
class state_predicate {
    using State = typename Model::state;

public:
    constexpr state_predicate(every_state_t /*tag*/) {}
    constexpr state_predicate(const place_for<Model>& given) : only_(given) {}

    template <set_of<State> Predicate>
        requires(!std::same_as<Predicate, state_predicate>)
    constexpr state_predicate(Predicate holds) : holds_(std::move(holds)) {}

    template <state_of<Model> Given = braced_state<Model>>
        requires(!set_of<Given, State>)
    constexpr state_predicate(const Given& only) : only_(detail::place_of<Model>(only)) {}

    /// The parts of one state, in braces.
    template <class First, class Second, class... Rest>
        requires requires(First a, Second b, Rest... rest) { State{a, b, rest...}; }
    constexpr state_predicate(First a, Second b, Rest... rest)
        : state_predicate(braced_state<Model>{a, b, rest...}) {}

    [[nodiscard]] constexpr const place_for<Model>& only() const { return only_; }
    [[nodiscard]] constexpr bool is_predicate() const { return !holds_.is_empty(); }
    constexpr bool operator()(const State& state) const { return holds_(state); }

private:
    place_for<Model> only_{every_state};
    callable<bool, const State&> holds_;
};

/// The type of a filter in braces.
template <model Model>
struct braced_filter {
    state_predicate<Model> at = every_state;
    bool leaving = false;
    bool cumulative = false;
};

template <class T, class Model>
concept filter_of = std::same_as<T, braced_filter<Model>> ||
                    (std::same_as<T, path_filter> && std::same_as<typename Model::state, square>);

template <class Place>
[[noreturn]] void leaving_paths_end_on_no_state(const Place& at) {
    message why;
    why << "paths that are leaving end on no state, so the filter cannot also have `at`";
    if (at.is_single)
        detail::write_state(why << ", which is ", at.where);
    reject(why);
}

[[noreturn]] inline void leaving_paths_need_a_const_member_is_lost() {
    reject(message() << "paths that are leaving need a const member is_lost(state), or there are none");
}

[[noreturn]] inline void count_with_a_modulus_must_be_a_residue(u64 modulus) {
    reject(message() << "options::modulus is " << modulus
                     << ", but a count in this type is not reduced by it: ask for paths<kw::residue>");
}

/// Refuses a modulus that T does not use: an unreduced count could be mistaken for its residue.
template <number T>
constexpr void require_no_unused_modulus(const options& settings) {
    if (number_traits<T>::takes != form::residue && settings.modulus != 0)
        count_with_a_modulus_must_be_a_residue(settings.modulus);
}

/// The query `given`, with a filter's `leaving` and `cumulative` checked and set.
template <model Model>
constexpr query<place_for<Model>> filtered(const query<place_for<Model>>& given, bool leaving,
                                           bool cumulative) {
    // In constant evaluation, GCC 12 cannot move a std::string out of a parameter.
    query<place_for<Model>> asked = given;
    asked.leaving = leaving;
    asked.cumulative = cumulative;
    if (leaving && (asked.at_marked || asked.at.is_single))
        detail::leaving_paths_end_on_no_state(asked.at);
    if (leaving && !has_losses<Model>)
        leaving_paths_need_a_const_member_is_lost();
    return asked;
}

template <model Model = walk, class Start, filter_of<Model> Filter = braced_filter<Model>>
constexpr query<place_for<Model>> paths_query(const Start& start, const Filter& filter) {
    auto asked = detail::query_for<verb::paths, Model>(start);
    if constexpr (std::same_as<Filter, path_filter>) {
        if (filter.at.is_single)
            asked.at = detail::place_of<Model>(filter.at.where);
    } else {
        asked.at = filter.at.only();
        asked.at_marked = filter.at.is_predicate();
    }
    return detail::filtered<Model>(asked, filter.leaving, filter.cumulative);
}

} // namespace detail
} // namespace knightwalk
