#include "support/fundamentals.hpp"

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

fundamentals::fundamentals(matrix<rational> chances)
    : step(std::move(chances)), leads_to(step.size(), std::vector<bool>(step.size())),
      recurrent(step.size(), true), visits(step.size(), std::vector<rational>(step.size())),
      stay(step.size()), first_entry(visits), share(step.size()) {
    classify_states();
    count_transient_visits();
    for (std::size_t state = 0; state < step.size(); ++state)
        if (recurrent[state] && share[state] == 0)
            share_out_class_of(state);
}

void fundamentals::classify_states() {
    const std::size_t size = step.size();
    for (std::size_t from = 0; from < size; ++from)
        for (std::size_t to = 0; to < size; ++to)
            leads_to[from][to] = from == to || step[from][to] != 0;
    for (std::size_t via = 0; via < size; ++via)
        for (std::size_t from = 0; from < size; ++from)
            for (std::size_t to = 0; leads_to[from][via] && to < size; ++to)
                if (leads_to[via][to])
                    leads_to[from][to] = true;
    for (std::size_t from = 0; from < size; ++from)
        for (std::size_t to = 0; to < size; ++to)
            if (leads_to[from][to] && !leads_to[to][from])
                recurrent[from] = false;
}

void fundamentals::count_transient_visits() {
    std::vector<std::size_t> transient;
    for (std::size_t state = 0; state < step.size(); ++state) {
        if (recurrent[state])
            first_entry[state][state] = 1;
        else
            transient.push_back(state);
    }
    const auto fundamental = inverse(identity_minus(step, transient));
    for (std::size_t i = 0; i < transient.size(); ++i) {
        for (std::size_t j = 0; j < transient.size(); ++j) {
            visits[transient[i]][transient[j]] = fundamental[i][j];
            stay[transient[i]] += fundamental[i][j];
            for (std::size_t to = 0; to < step.size(); ++to)
                if (recurrent[to] && step[transient[j]][to] != 0)
                    first_entry[transient[i]][to] += fundamental[i][j] * step[transient[j]][to];
        }
    }
}

// Solves share (I - P) = 0, with the first equation replaced by "the shares sum to 1".
void fundamentals::share_out_class_of(std::size_t member) {
    std::vector<std::size_t> members;
    for (std::size_t state = 0; state < step.size(); ++state)
        if (leads_to[member][state])
            members.push_back(state);
    auto system = identity_minus(step, members);
    for (auto& row : system)
        row[0] = 1;
    const auto solution = inverse(system)[0];
    for (std::size_t i = 0; i < members.size(); ++i)
        share[members[i]] = solution[i];
}

rational fundamentals::stay_variance(std::size_t start) const {
    rational second_moment = -stay[start];
    for (std::size_t other = 0; other < step.size(); ++other)
        second_moment += 2 * visits[start][other] * stay[other];
    return second_moment - stay[start] * stay[start];
}

rational fundamentals::long_run_share(std::size_t start, std::size_t at) const {
    rational enters_class;
    for (std::size_t member = 0; recurrent[at] && member < step.size(); ++member)
        if (leads_to[at][member])
            enters_class += first_entry[start][member];
    return enters_class * share[at];
}

} // namespace reference
