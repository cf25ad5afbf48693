// What the questions are put to: the library's own walk where that will do, and else one model for every
// request. Each further type of model would take as long to compile as all of these.
#pragma once

#include "for_library.hpp"
#include "request.hpp"

#include <vector>

namespace cli {

/// Where a piece is lost if it lands off the board or on a wall.
inline constexpr kw::square nowhere{INT64_MIN, INT64_MIN};

/// The request's chain or walk, with its rewards.
class request_model {
public:
    using state = kw::square;

    /// The readers have checked the totals.
    static constexpr bool relative_weights = true;

    /// Whether the request needs more than the library's walk.
    static bool is_needed_for(const request& asked) {
        return asked.chain || asked.discount || !asked.arrival_rewards.empty();
    }

    explicit request_model(const request& asked) : asked_(&asked) {}

    void moves(state from, auto&& to) const {
        if (asked_->chain)
            return give(from, table().from(state_at(from)), to);
        asked_->walk->moves(from, [&](kw::square next, const kw::long_weight& weight) {
            if (!asked_->walk->board().contains(next) || asked_->cell_at(next) == kw::cell::wall)
                next = nowhere;
            is_total() ? to(next, weight, reward_of(from, next, 0)) : to(next, weight);
        });
    }

    [[nodiscard]] bool is_goal(state where) const {
        return where != nowhere && asked_->cell_at(where) == kw::cell::goal;
    }

    [[nodiscard]] bool is_lost(state where) const {
        return where == nowhere || asked_->cell_at(where) == kw::cell::pit;
    }

    /// The library puts this in its messages. They have room for a name of `longest` characters.
    [[nodiscard]] std::string name_of(state where) const {
        constexpr std::size_t longest = 30;
        if (where == nowhere)
            return "of being lost";
        return asked_->chain ? cited(asked_->chain->states[state_at(where)], longest) : cli::name_of(where);
    }

    [[nodiscard]] std::vector<state> starts() const {
        if (asked_->walk)
            return asked_->walk->starts();
        std::vector<state> all;
        for (state_number number = 0; number < asked_->chain->states.size(); ++number)
            all.push_back(square_of(number));
        return all;
    }

protected:
    [[nodiscard]] const transition_table& table() const { return asked_->chain->moves; }

    /// Gives some of a chain's transitions to the library. With none, the walk stays put.
    void give(state from, std::span<const transition> transitions, auto& to) const {
        const auto add = [&](state next, const mpq_class& weight, std::uint32_t own_reward) {
            const auto add_with = [&](const auto&... reward) {
                // A fraction in braces allocates nothing.
                if (weight.get_num().fits_slong_p() && weight.get_den().fits_slong_p())
                    to(next, {weight.get_num().get_si(), weight.get_den().get_si()}, reward...);
                else
                    to(next, for_library(weight), reward...);
            };
            is_total() ? add_with(reward_of(from, next, own_reward)) : add_with();
        };
        for (const transition& move : transitions)
            add(square_of(move.to), asked_->chain->weights[move.weight], move.reward);
        if (transitions.empty())
            add(from, 1, 0);
    }

private:
    [[nodiscard]] bool is_total() const { return asked_->question.verb == verb::total; }

    /// `own_reward` is an index into the chain's rewards.
    [[nodiscard]] boost::multiprecision::mpq_rational reward_of(state from, state next,
                                                                std::uint32_t own_reward) const {
        mpq_class sum = asked_->rewards.at(from) + asked_->arrival_rewards.at(next);
        if (const auto& source = asked_->chain; source && source->has_rewards) {
            sum += source->rewards[own_reward];
            if (const auto own = source->state_rewards.find(state_at(from));
                own != source->state_rewards.end())
                sum += own->second;
        }
        return for_library(sum);
    }

    const request* asked_;
};

/// The same for a chain with choices. An action is the index of a choice's first transition.
class request_with_choices : public request_model {
public:
    using action = std::size_t;
    using request_model::request_model;

    /// A state with no move is offered this, since staying put may be paid.
    static constexpr action staying = SIZE_MAX;

    void choices(state from, auto&& offer) const {
        std::span<const transition> rest = table().from(state_at(from));
        if (rest.empty())
            offer(staying);
        while (!rest.empty())
            offer(static_cast<action>(take_choice(rest).data() - table().transitions.data()));
    }

    void moves(state from, action taken, auto&& to) const {
        if (taken == staying)
            return give(from, {}, to);
        const std::size_t end = table().bounds[state_at(from) + 1];
        std::span<const transition> rest = std::span{table().transitions}.subspan(taken, end - taken);
        give(from, take_choice(rest), to);
    }
};

/// Either of those, with the moves of kw::discounted if the request has a discount. It is one type for both
/// cases, so that the questions are compiled once.
template <class Model>
class with_discount : public Model {
public:
    explicit with_discount(const request& asked) : Model(asked) {
        if (asked.discount)
            discounted_.emplace(kw::discounted(Model{asked}, for_library(*asked.discount)));
    }

    template <class... Arguments>
        requires requires(const Model& plain, Arguments&&... arguments) { plain.moves(arguments...); }
    void moves(Arguments&&... arguments) const {
        discounted_ ? discounted_->moves(arguments...) : Model::moves(arguments...);
    }

private:
    std::optional<decltype(kw::discounted(std::declval<Model>(), 1))> discounted_;
};

// These two have names, and are not lambdas, so that the library's code for them is not compiled for each
// caller.

struct is_in_set {
    const place_set* places;

    bool operator()(kw::square state) const { return places->contains(state); }
};

struct value_on_place {
    const place_values* values;

    boost::multiprecision::mpq_rational operator()(kw::square state) const {
        return for_library(values->at(state));
    }
};

} // namespace cli
