// A walk and a chain, in the one form in which the questions are put to either.
#pragma once

#include "for_library.hpp"
#include "request.hpp"
#include "strings.hpp"

#include <numeric>
#include <vector>

namespace cli {

/// Every file's chain, as a model of the library.
class chain_model {
public:
    using state = state_number;

    explicit chain_model(const marked_chain& source) : chain_(&source) {
        weights_.reserve(source.weights.size());
        for (const mpq_class& weight : source.weights)
            weights_.push_back(weight_for_library(weight));
    }

    void moves(state from, auto&& to) const {
        for (const transition& move : chain_->moves.from(from))
            to(move.to, weights_[move.weight]);
    }

    [[nodiscard]] bool is_goal(state where) const { return chain_->cells[where] == kw::cell::goal; }
    [[nodiscard]] bool is_lost(state where) const { return chain_->cells[where] == kw::cell::pit; }

    /// The library's messages have room for a name of this many characters, at four bytes each.
    [[nodiscard]] std::string name_of(state where) const {
        constexpr std::size_t longest = 30;
        return cited(chain_->states[where], longest);
    }

    [[nodiscard]] std::vector<state> starts() const {
        std::vector<state> all(chain_->states.size());
        std::iota(all.begin(), all.end(), state{0});
        return all;
    }

private:
    const marked_chain* chain_;
    std::vector<kw::long_weight> weights_;
};

inline kw::square square_of(kw::square square) {
    return square;
}

/// The library's name for a place.
inline kw::square state_for(const kw::walk& /*walk*/, kw::square square) {
    return square;
}

inline state_number state_for(const chain_model& /*model*/, kw::square square) {
    return state_at(square);
}

// These two have names, and are not lambdas, so that the library's code for them is not compiled for each
// caller.

struct is_in_set {
    const place_set* places;

    bool operator()(const auto& state) const { return places->contains(square_of(state)); }
};

/// Rewards for one place add up.
struct reward_of {
    const std::vector<reward>* rewards;

    boost::multiprecision::mpq_rational operator()(const auto& state) const {
        mpq_class sum;
        for (const reward& each : *rewards)
            if (each.where.contains(square_of(state)))
                sum += each.value;
        return for_library(sum);
    }
};

} // namespace cli
