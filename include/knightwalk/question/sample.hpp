// Draws a move of a model, so that a simulation can follow the rules that it is tested against.
//
//     std::mt19937 generator;
//     for (int seen = 0; seen != 6;)
//         seen = kw::sample(coupons{}, seen, generator);
#pragma once

#include <knightwalk/question/discounted.hpp>
#include <knightwalk/question/subject.hpp>

#include <optional>

namespace knightwalk {
namespace detail {

/// What std::uniform_random_bit_generator asks, which would take <random> to name.
template <class Generator>
concept random_generator = requires(Generator& generator) {
    { generator() } -> std::unsigned_integral;
    requires sizeof(generator()) <= sizeof(u64) && (Generator::min)() < (Generator::max)();
};

/// A uniform integer from 0 to bound - 1. The randomness that is left in a rejected draw goes into the next.
template <random_generator Generator>
constexpr bigint uniform_below(const bigint& bound, Generator& generator) {
    const bigint base = bigint((Generator::max)() - (Generator::min)()) + 1;
    // `value` is uniform below `range`.
    for (bigint value, range = 1;;) {
        for (; range < bound; range = range * base)
            value = value * base + (generator() - (Generator::min)());
        const bigint spare = range % bound, accepted = range - spare;
        if (value < accepted)
            return value % bound;
        value -= accepted;
        range = spare;
    }
}

} // namespace detail

/// The state after one move from `from`, drawn exactly in proportion to the weights. A goal, a lost state and
/// a state with no move give themselves. For a `discounted` model it is a std::optional, which is empty if
/// the discount ends the walk. It uses no heap unless the state does, or the weights have hundreds of bits.
template <model Model = walk, detail::state_of<Model> From = detail::braced_state<Model>,
          detail::random_generator Generator>
[[nodiscard]] constexpr auto sample(const Model& subject, const From& from, Generator& generator) {
    using state = typename Model::state;
    const state start = detail::as_state<state>(from);
    std::conditional_t<detail::is_discounted<Model>, std::optional<state>, state> drawn = start;
    if (detail::is_goal_of(subject, start) || detail::is_lost_of(subject, start))
        return drawn;
    const detail::ratio total = detail::for_each_exact_move(subject, start, [](const auto& /*move*/) {});
    if (total.numerator.is_zero())
        return drawn;
    detail::bigint left = detail::uniform_below(total.numerator, generator);
    detail::for_each_exact_move(subject, start, [&](const detail::exact_move<state>& move) {
        if (left.is_negative())
            return;
        left -= move.weight.numerator * (total.denominator / move.weight.denominator);
        if (left.is_negative() && !move.is_loss)
            drawn = move.next;
        else if (left.is_negative())
            drawn = decltype(drawn)();
    });
    return drawn;
}

} // namespace knightwalk
