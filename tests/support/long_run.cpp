#include "support/long_run.hpp"

#include <algorithm>
#include <utility>

namespace reference {

long_run::long_run(setup plan) : plan_(std::move(plan)), chain_(transitions(plan_, measure::chance)) {}

bool long_run::may_never_end(std::size_t state) const {
    const auto open = plan_.squares_of(kw::cell::open);
    return std::any_of(open.begin(), open.end(), [&](kw::square where) {
        const std::size_t trap = state_of(plan_, where);
        return chain_.recurrent[trap] && chain_.leads_to[state][trap];
    });
}

rational long_run::reach(kw::square start) const {
    rational sum;
    for (const kw::square goal : plan_.squares_of(kw::cell::goal))
        sum += chain_.first_entry[state_of(plan_, start)][state_of(plan_, goal)];
    return sum;
}

mean long_run::duration(kw::square start) const {
    const std::size_t state = state_of(plan_, start);
    return may_never_end(state) ? mean{} : mean{chain_.stay[state]};
}

mean long_run::duration_variance(kw::square start) const {
    const std::size_t state = state_of(plan_, start);
    return may_never_end(state) ? mean{} : mean{chain_.stay_variance(state)};
}

// Kac's lemma.
mean long_run::return_time(kw::square start) const {
    const std::size_t state = state_of(plan_, start);
    if (plan_.at(start) == kw::cell::pit || !chain_.recurrent[state])
        return std::nullopt;
    return rational{1} / chain_.share[state];
}

mean long_run::visits(kw::square start, kw::square at) const {
    if (plan_.at(at) != kw::cell::open)
        return rational{};
    const std::size_t from = state_of(plan_, start);
    const std::size_t to = state_of(plan_, at);
    return chain_.recurrent[to] && chain_.leads_to[from][to] ? mean{} : mean{chain_.visits[from][to]};
}

rational long_run::stationary(kw::square start, kw::square at) const {
    if (plan_.at(at) == kw::cell::pit)
        return {};
    return chain_.long_run_share(state_of(plan_, start), state_of(plan_, at));
}

} // namespace reference
