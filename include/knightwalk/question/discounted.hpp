// Makes later rewards count for less.
//
//     // The last coupon comes on roll k with the chance (5/6)^(k - 1) / 6, and then counts 2^(1 - k) times.
//     static_assert(kw::reach<kw::fraction<64>>(kw::discounted(coupons{}, {1, 2}), 5) == kw::fraction{2, 7});
#pragma once

#include <knightwalk/board/walk.hpp>
#include <knightwalk/chain/exact_moves.hpp>
#include <knightwalk/chain/wrapped_model.hpp>
#include <knightwalk/number/fraction.hpp>

namespace knightwalk {
namespace detail {

[[noreturn]] inline void discount_must_be_from_0_to_1_and_fit_63_bits(const ratio& discount) {
    message why;
    reject(
        write_value(why << "a discount must be from 0 to 1, with a denominator below 2^63, not ", discount));
}

/// The chance of going on after a move. Its members are public, so that it can be in a template argument.
struct discount {
    i64 numerator = 1;
    i64 denominator = 1;

    template <class Given>
        requires(exact_number<Given> || std::floating_point<Given>)
    static constexpr discount of([[maybe_unused]] const Given& given) {
        static_assert(exact_number<Given>, "a discount must be exact, and 0.9 is not so in binary: write "
                                           "{9, 10} or \"0.9\"_fraction");
        ratio value;
        if constexpr (exact_number<Given>)
            value = lowest_terms(exact_value<Given>::of(given), schoolbook_backend);
        if (value.numerator.is_negative() || value.numerator > value.denominator ||
            value.denominator > max_i64)
            discount_must_be_from_0_to_1_and_fit_63_bits(value);
        return {value.numerator.clamped(max_i64), value.denominator.clamped(max_i64)};
    }

    /// Gives `to` each move of `subject` from `from` as two: one after which the walk goes on, and one after
    /// which the discount ends it.
    template <model Model, class To>
    constexpr void split_moves(const Model& subject, const typename Model::state& from, To& to) const {
        static_assert(
            requires { to.pass(from, true, ratio{}, nullptr); },
            "the moves of a discounted model go only to the library: discount the model that wraps it");
        using move_type = exact_move<typename Model::state>;
        const auto split = [&](const move_type& move) {
            const bool ends = move.is_loss || detail::is_goal_of(subject, move.next) ||
                              detail::is_lost_of(subject, move.next);
            const i64 kept = ends ? denominator : numerator;
            to.pass(move.next, move.is_loss, {move.weight.numerator * kept, move.weight.denominator},
                    move.reward);
            to.pass(from, true, {move.weight.numerator * (denominator - kept), move.weight.denominator},
                    move.reward);
        };
        if (detail::for_each_exact_move(subject, from, split).numerator.is_zero())
            split(move_type{from, false, ratio{1}, nullptr});
    }
};

/// What discounted() gives. It has the model's states. A walk that the discount ends is lost in none of them.
template <class Model>
struct discounted_model : keeping_goals<Model> {
    using state = typename Model::state;
    static constexpr bool relative_weights = true;

    discount going_on;

    template <class To>
    constexpr void moves(const state& from, To&& to) const {
        going_on.split_moves(this->inner, from, to);
    }

    [[nodiscard]] constexpr bool is_lost(const state& where) const {
        return detail::is_lost_of(this->inner, where);
    }
};

template <class Model>
inline constexpr bool is_discounted<discounted_model<Model>> = true;

} // namespace detail

/// A copy of `subject` in which, after each move that does not end it anyway, the walk goes on only with the
/// chance `discount`, a fraction from 0 to 1, and is lost otherwise. So the reward of move k counts
/// discount^(k - 1) times.
template <model Model = walk, class Discount = fraction<64>>
[[nodiscard]] constexpr detail::discounted_model<Model> discounted(Model subject, const Discount& discount) {
    return {detail::keeping_goals<Model>(std::move(subject)), detail::discount::of(discount)};
}

} // namespace knightwalk
