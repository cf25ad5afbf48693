// A start that is drawn from several states.
//
//     // Three times in four one coupon is missing, and otherwise none.
//     static_assert(kw::duration(coupons{}, kw::random_start<int>{{5, 3}, {6, 1}}) == 4.5);
#pragma once

#include <knightwalk/chain/checked_state.hpp>
#include <knightwalk/chain/whole_weights.hpp>

#include <initializer_list>

namespace knightwalk {
namespace detail {

[[noreturn]] inline void random_start_must_have_a_state_with_a_positive_weight() {
    reject(message() << "a random start must have a state with a positive weight");
}

[[noreturn]] inline void chances_of_a_random_start_must_total_1(const ratio& total) {
    message why;
    why << "the weights of the random start are all below 1, so they are chances, but they total ";
    reject(write_total(why, total).advise() << "add the missing start, or give whole weights");
}

[[noreturn]] inline void paths_need_whole_weights_of_a_random_start() {
    reject(
        message() << "paths count a start as often as its weight, so a random start's weights must be whole");
}

} // namespace detail

/// States from which the start is drawn in proportion to their weights. A question takes one as its `start`.
template <std::semiregular State>
class random_start {
public:
    /// One entry of the list in braces: `{state, weight}`.
    struct weighted_state {
        constexpr weighted_state(const detail::checked_state<State>& where, knightwalk::weight how_often)
            : state(detail::as_state<State>(where)), weight(how_often) {}

        State state;
        knightwalk::weight weight;
    };

    /// Has no state yet. A question needs at least one of positive weight.
    constexpr random_start() = default;

    /// A state of weight 0 is left out. Weights that are all below 1 are chances, and must total 1.
    constexpr random_start(std::initializer_list<weighted_state> starts) {
        for (const weighted_state& start : starts)
            add(start.state, start.weight);
    }

    /// Adds a state with a weight of any size. A state that is added twice has the sum of its weights.
    constexpr random_start& add(const detail::checked_state<State>& where, const long_weight& how_often = 1) {
        if (how_often != 0) {
            states_.append(detail::as_state<State>(where));
            weights_.add(how_often);
        }
        return *this;
    }

    // The rest is for the library's own use.

    friend constexpr const detail::buffer<State>& states_of(const random_start& start) {
        if (start.states_.empty())
            detail::random_start_must_have_a_state_with_a_positive_weight();
        return start.states_;
    }

    /// The weights over their least common denominator, which must be 1 if they count paths.
    friend constexpr detail::buffer<detail::bigint> whole_weights_of(const random_start& start,
                                                                     bool counts_paths) {
        const detail::bigint common = start.weights_.denominator();
        if (counts_paths && common != 1)
            detail::paths_need_whole_weights_of_a_random_start();
        detail::buffer<detail::bigint> whole = start.weights_.numerators(common);
        if (const auto total = detail::weight_total::of(whole, common); total.is_stray())
            detail::chances_of_a_random_start_must_total_1(total.value);
        return whole;
    }

private:
    detail::buffer<State> states_;
    detail::whole_weights weights_;
};

} // namespace knightwalk
