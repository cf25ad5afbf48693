#include "support/long_run.hpp"

#include <algorithm>
#include <utility>

namespace reference {
namespace {

/// I - P, cut down to some of the states.
matrix<rational> identity_minus(const matrix<rational>& step, const std::vector<std::size_t>& states) {
    matrix<rational> result;
    for (const std::size_t from : states) {
        auto& row = result.emplace_back();
        for (const std::size_t to : states)
            row.push_back(rational{from == to ? 1 : 0} - step[from][to]);
    }
    return result;
}

} // namespace

long_run::long_run(setup plan)
    : plan_(std::move(plan)), step_(transitions(plan_, measure::chance)),
      leads_to_(step_.size(), std::vector<bool>(step_.size())), recurrent_(step_.size(), true),
      visits_(step_.size(), std::vector<rational>(step_.size())), stay_(step_.size()), first_entry_(visits_),
      share_(step_.size()) {
    classify_states();
    count_transient_visits();
    for (std::size_t state = 0; state < step_.size(); ++state)
        if (recurrent_[state] && share_[state] == 0)
            share_out_class_of(state);
}

void long_run::classify_states() {
    const std::size_t size = step_.size();
    for (std::size_t from = 0; from < size; ++from)
        for (std::size_t to = 0; to < size; ++to)
            leads_to_[from][to] = from == to || step_[from][to] != 0;
    for (std::size_t via = 0; via < size; ++via)
        for (std::size_t from = 0; from < size; ++from)
            for (std::size_t to = 0; leads_to_[from][via] && to < size; ++to)
                if (leads_to_[via][to])
                    leads_to_[from][to] = true;
    for (std::size_t from = 0; from < size; ++from)
        for (std::size_t to = 0; to < size; ++to)
            if (leads_to_[from][to] && !leads_to_[to][from])
                recurrent_[from] = false;
}

void long_run::count_transient_visits() {
    std::vector<std::size_t> transient;
    for (std::size_t state = 0; state < step_.size(); ++state) {
        if (recurrent_[state])
            first_entry_[state][state] = 1;
        else
            transient.push_back(state);
    }
    const auto fundamental = inverse(identity_minus(step_, transient));
    for (std::size_t i = 0; i < transient.size(); ++i) {
        for (std::size_t j = 0; j < transient.size(); ++j) {
            visits_[transient[i]][transient[j]] = fundamental[i][j];
            stay_[transient[i]] += fundamental[i][j];
            for (std::size_t to = 0; to < step_.size(); ++to)
                if (recurrent_[to] && step_[transient[j]][to] != 0)
                    first_entry_[transient[i]][to] += fundamental[i][j] * step_[transient[j]][to];
        }
    }
}

// Solves share (I - P) = 0, with the first equation replaced by "the shares sum to 1".
void long_run::share_out_class_of(std::size_t member) {
    std::vector<std::size_t> members;
    for (std::size_t state = 0; state < step_.size(); ++state)
        if (leads_to_[member][state])
            members.push_back(state);
    auto system = identity_minus(step_, members);
    for (auto& row : system)
        row[0] = 1;
    const auto solution = inverse(system)[0];
    for (std::size_t i = 0; i < members.size(); ++i)
        share_[members[i]] = solution[i];
}

bool long_run::may_never_end(std::size_t state) const {
    const auto open = plan_.squares_of(kw::cell::open);
    return std::any_of(open.begin(), open.end(), [&](kw::square where) {
        const std::size_t trap = state_of(plan_, where);
        return recurrent_[trap] && leads_to_[state][trap];
    });
}

rational long_run::reach(kw::square start) const {
    rational sum;
    for (const kw::square goal : plan_.squares_of(kw::cell::goal))
        sum += first_entry_[state_of(plan_, start)][state_of(plan_, goal)];
    return sum;
}

mean long_run::duration(kw::square start) const {
    const std::size_t state = state_of(plan_, start);
    return may_never_end(state) ? mean{} : mean{stay_[state]};
}

mean long_run::duration_variance(kw::square start) const {
    const std::size_t state = state_of(plan_, start);
    if (may_never_end(state))
        return std::nullopt;
    rational second_moment = -stay_[state];
    for (std::size_t other = 0; other < step_.size(); ++other)
        second_moment += 2 * visits_[state][other] * stay_[other];
    return second_moment - stay_[state] * stay_[state];
}

// Kac's lemma.
mean long_run::return_time(kw::square start) const {
    const std::size_t state = state_of(plan_, start);
    if (plan_.at(start) == kw::cell::pit || !recurrent_[state])
        return std::nullopt;
    return rational{1} / share_[state];
}

mean long_run::visits(kw::square start, kw::square at) const {
    if (plan_.at(at) != kw::cell::open)
        return rational{};
    const std::size_t from = state_of(plan_, start);
    const std::size_t to = state_of(plan_, at);
    return recurrent_[to] && leads_to_[from][to] ? mean{} : mean{visits_[from][to]};
}

rational long_run::stationary(kw::square start, kw::square at) const {
    const std::size_t to = state_of(plan_, at);
    if (plan_.at(at) == kw::cell::pit || !recurrent_[to])
        return {};
    rational enters_class;
    for (std::size_t member = 0; member < step_.size(); ++member)
        if (leads_to_[to][member])
            enters_class += first_entry_[state_of(plan_, start)][member];
    return enters_class * share_[to];
}

} // namespace reference
