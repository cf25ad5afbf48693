// Lookups in the tables of two models. The states of the second own memory, though its table does not.
#include <knightwalk/core.hpp>

#include <array>
#include <vector>

namespace kw = knightwalk;

/// Rolls of a die, until every face has shown.
struct coupons {
    using state = int;

    static constexpr void moves(state seen, auto&& to) {
        to(seen, seen);
        to(seen + 1, 6 - seen);
    }
    static constexpr bool is_goal(state seen) { return seen == 6; }
    static constexpr std::array<state, 1> starts() { return {0}; }
};

/// Every toss of a coin so far.
struct tosses {
    using state = std::vector<int>;

    static constexpr void moves(const state& so_far, auto&& to) {
        for (const int side : {0, 1}) {
            state next = so_far;
            next.push_back(side);
            to(next);
        }
    }
};

constexpr tosses::state no_tosses() {
    return {};
}

float rolls_to_go(int seen) {
    return kw::duration_table<coupons{}, float>.at(seen).value();
}

float chance_of_all_faces(int rolls, int seen) {
    return kw::reach_table<coupons{}, 10, float>.at(rolls, seen);
}

float chance_of_tosses(int count, const tosses::state& sides) {
    return kw::position_table<tosses{}, 3, no_tosses, float>.at(count, sides);
}
