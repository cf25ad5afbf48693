// How a walk ends.
//
//     const kw::walk ledge{kw::board::from_map("o..*"), kw::piece{{0, 1}, {0, -1}}};
//     assert(kw::outcomes<kw::fraction<64>>(ledge, {0, 1}).at(0, 0) == kw::fraction(2, 3));
#pragma once

#include <knightwalk/chain/wrapped_model.hpp>
#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {
namespace detail {

/// The model with its lost states as goals. A chain merges all lost states into one but keeps goals apart,
/// and `outcomes` must tell each end from the others.
template <class Model, class Held>
struct losses_as_goals : wrapped_model<Model, Held> {
    using wrapped_model<Model, Held>::wrapped_model;
    using state = typename Model::state;
    static constexpr bool relative_weights = has_relative_weights<Model>;

    template <class To>
    constexpr void moves(const state& from, To&& to) const {
        this->inner.moves(from, to);
    }

    [[nodiscard]] constexpr bool is_goal(const state& where) const {
        const bool wins = detail::is_goal_of(this->inner, where),
                   loses = detail::is_lost_of(this->inner, where);
        if (wins && loses)
            detail::state_must_not_be_both_a_goal_and_lost(this->inner, where);
        return wins || loses;
    }
};

/// A walk with its pits as goals, or for any other model a wrapper that holds `subject` as a `Held`.
template <model Model, class Held = const Model&>
constexpr auto with_losses_as_goals(const Model& subject) {
    detail::require_members<verb::outcomes, Model>();
    if constexpr (std::same_as<Model, walk>)
        return walk(pits_as_goals(subject.board()), subject.piece(), subject.edge());
    else
        return losses_as_goals<Model, Held>(subject);
}

} // namespace detail

/// The chance of ending on each goal, and on each lost state or pit. A state_map has only those that can be
/// reached, and a grid has 0 elsewhere. The sum is below 1 if the walk may never end, or may fall off the
/// board.
template <chance_type T = double, model Model = walk,
          detail::one_start_of<Model> Start = detail::braced_state<Model>>
[[nodiscard]] constexpr detail::map_of<Model, T> outcomes(const Model& subject, const Start& start,
                                                          const options& settings = {}) {
    using ending = decltype(detail::with_losses_as_goals(subject));
    return detail::ask_ever<T, every_state_t>(detail::with_losses_as_goals(subject),
                                              detail::query_for<detail::verb::outcomes, ending>(start),
                                              settings);
}

} // namespace knightwalk
