#include "support/history.hpp"

namespace reference {
namespace {

void add(layer& to, const std::optional<kw::square>& where, const rational& worth) {
    (where ? to.standing[*where] : to.just_lost) += worth;
}

std::optional<kw::square> placed_on(const setup& plan, kw::square start) {
    return plan.at(start) == kw::cell::pit ? std::nullopt : std::optional{start};
}

} // namespace

rational layer::at(kw::square where) const {
    const auto found = standing.find(where);
    return found == standing.end() ? rational{} : found->second;
}

rational layer::total() const {
    rational sum;
    for (const auto& entry : standing)
        sum += entry.second;
    return sum;
}

rational layer::on_goals(const setup& plan) const {
    rational sum;
    for (const auto& [where, worth] : standing)
        if (plan.at(where) == kw::cell::goal)
            sum += worth;
    return sum;
}

const std::vector<step>& stepper::steps(kw::square from) {
    if (!steps_.contains(from))
        steps_[from] = steps_from(plan_, from, by_);
    return steps_[from];
}

history stepper::run(kw::square start, std::int64_t last_move) {
    history layers(static_cast<std::size_t>(last_move) + 1);
    add(layers[0], placed_on(plan_, start), 1);
    for (std::size_t k = 1; k < layers.size(); ++k)
        for (const auto& [from, worth] : layers[k - 1].standing)
            for (const step& next : steps(from))
                add(layers[k], next.to, worth * next.worth);
    return layers;
}

history chances(const setup& plan, kw::square start, std::int64_t last_move) {
    return stepper{plan, measure::chance}.run(start, last_move);
}

history path_counts(const setup& plan, kw::square start, std::int64_t last_move) {
    return stepper{plan, measure::paths}.run(start, last_move);
}

history enumerate(const setup& plan, measure by, kw::square start, std::int64_t last_move) {
    struct path {
        std::size_t length;
        step end;
    };
    history layers(static_cast<std::size_t>(last_move) + 1);
    std::vector<path> pending{{0, {placed_on(plan, start), 1}}};
    while (!pending.empty()) {
        const path current = pending.back();
        pending.pop_back();
        add(layers[current.length], current.end.to, current.end.worth);
        if (current.end.to && current.length + 1 < layers.size())
            for (const step& next : steps_from(plan, *current.end.to, by))
                pending.push_back({current.length + 1, {next.to, current.end.worth * next.worth}});
    }
    return layers;
}

std::vector<rational> filtered(const history& counts, const filter& which) {
    std::vector<rational> terms;
    for (const layer& now : counts) {
        rational term = which.leaving ? now.just_lost : now.total();
        if (which.at)
            term = now.at(*which.at);
        if (which.cumulative && !terms.empty())
            term += terms.back();
        terms.push_back(term);
    }
    return terms;
}

} // namespace reference
