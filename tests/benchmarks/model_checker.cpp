#include "model_checker.hpp"

#include <algorithm>
#include <queue>
#include <span>

#include <flint/fmpq.h>
#include <flint/fmpz_mat.h>

namespace benchmarks {
namespace {

using boost::multiprecision::mpq_rational;
using state = std::uint32_t;

/// Tarjan's algorithm. It calls take(members) for each component, after all those that it leads to.
template <class Take>
void for_each_component(const explicit_chain& chain, const Take& take) {
    struct frame {
        state own;
        state entry;
        state number;
    };
    constexpr state done = ~state{0};
    std::vector<state> lowest(chain.is_goal.size());
    std::vector<state> open;
    std::vector<frame> path;
    state count = 0;
    const auto enter = [&](state own) {
        open.push_back(own);
        path.push_back({own, chain.first[own], lowest[own] = ++count});
    };
    for (state root = 0; root < lowest.size(); ++root) {
        if (lowest[root] == 0)
            enter(root);
        while (!path.empty()) {
            frame& top = path.back();
            for (; top.entry != chain.first[top.own + 1] && lowest[chain.targets[top.entry]] != 0;
                 ++top.entry)
                lowest[top.own] = std::min(lowest[top.own], lowest[chain.targets[top.entry]]);
            if (top.entry != chain.first[top.own + 1]) {
                enter(chain.targets[top.entry]);
                continue;
            }
            if (lowest[top.own] == top.number) {
                const auto begin = std::find(open.rbegin(), open.rend(), top.own).base() - 1;
                take(std::span<const state>(begin, open.end()));
                std::for_each(begin, open.end(), [&](state member) { lowest[member] = done; });
                open.erase(begin, open.end());
            }
            path.pop_back();
        }
    }
}

/// diagonal x = the sum of the terms + right.
struct equation {
    mpq_rational diagonal;
    /// By rising unknown.
    std::vector<std::pair<state, mpq_rational>> terms;
    mpq_rational right;
};

/// Puts the pivot's equation, whose diagonal is 1, in place of its unknown. Lists `own` under its new
/// unknowns.
void substitute(equation& into, state own, const equation& pivot, state unknown,
                std::vector<std::vector<state>>& users) {
    const auto place =
        std::ranges::lower_bound(into.terms, unknown, {}, &std::pair<state, mpq_rational>::first);
    const mpq_rational factor = std::move(place->second);
    into.terms.erase(place);
    into.right += factor * pivot.right;
    std::vector<std::pair<state, mpq_rational>> merged;
    merged.reserve(into.terms.size() + pivot.terms.size());
    auto old = into.terms.begin();
    for (const auto& [other, weight] : pivot.terms) {
        for (; old != into.terms.end() && old->first < other; ++old)
            merged.push_back(std::move(*old));
        if (other == own) {
            into.diagonal -= factor * weight;
        } else if (old != into.terms.end() && old->first == other) {
            old->second += factor * weight;
        } else {
            merged.emplace_back(other, factor * weight);
            users[other].push_back(own);
        }
    }
    std::move(old, into.terms.end(), std::back_inserter(merged));
    into.terms = std::move(merged);
}

/// Markowitz's rule chooses each pivot. It leaves the solution in the right sides.
void eliminate(std::vector<equation>& system) {
    std::vector<std::vector<state>> users(system.size());
    for (state own = 0; own < system.size(); ++own)
        for (const auto& term : system[own].terms)
            users[term.first].push_back(own);
    std::vector<char> is_done(system.size());
    const auto fill_of = [&](state own) {
        std::erase_if(users[own], [&](state user) { return is_done[user] != 0; });
        return users[own].size() * system[own].terms.size();
    };
    std::priority_queue<std::pair<std::size_t, state>, std::vector<std::pair<std::size_t, state>>,
                        std::greater<>>
        next;
    for (state own = 0; own < system.size(); ++own)
        next.emplace(fill_of(own), own);
    std::vector<state> order;
    while (!next.empty()) {
        const auto [fill, own] = next.top();
        next.pop();
        if (fill_of(own) > fill) {
            next.emplace(fill_of(own), own);
            continue;
        }
        equation& pivot = system[own];
        for (auto& term : pivot.terms)
            term.second /= pivot.diagonal;
        pivot.right /= pivot.diagonal;
        for (const state user : users[own])
            substitute(system[user], user, pivot, own, users);
        is_done[own] = 1;
        order.push_back(own);
    }
    for (auto own = order.rbegin(); own != order.rend(); ++own)
        for (const auto& [other, weight] : system[*own].terms)
            system[*own].right += weight * system[other].right;
}

/// The coefficients are whole, and FLINT chooses its method. It leaves the solution in the right sides.
void solve_with_flint(std::vector<equation>& system) {
    const auto size = static_cast<slong>(system.size());
    boost::multiprecision::mpz_int common = 1;
    for (const equation& each : system)
        mpz_lcm(common.backend().data(), common.backend().data(), mpq_denref(each.right.backend().data()));
    fmpz_mat_t matrix;
    fmpz_mat_t right;
    fmpz_mat_t solution;
    fmpz_t denominator;
    fmpz_mat_init(matrix, size, size);
    fmpz_mat_init(right, size, 1);
    fmpz_mat_init(solution, size, 1);
    fmpz_init(denominator);
    const auto set = [](fmpz* to, const mpq_rational& whole) {
        fmpz_set_mpz(to, mpq_numref(whole.backend().data()));
    };
    slong row = 0;
    for (const equation& each : system) {
        set(fmpz_mat_entry(matrix, row, row), each.diagonal);
        for (const auto& [other, weight] : each.terms)
            set(fmpz_mat_entry(matrix, row, other), -weight);
        set(fmpz_mat_entry(right, row++, 0), each.right * common);
    }
    fmpz_mat_solve(solution, denominator, matrix, right);
    row = 0;
    for (equation& each : system) {
        mpq_ptr value = each.right.backend().data();
        fmpz_get_mpz(mpq_numref(value), fmpz_mat_entry(solution, row++, 0));
        fmpz_get_mpz(mpq_denref(value), denominator);
        mpz_mul(mpq_denref(value), mpq_denref(value), common.backend().data());
        mpq_canonicalize(value);
    }
    fmpz_clear(denominator);
    fmpz_mat_clear(solution);
    fmpz_mat_clear(right);
    fmpz_mat_clear(matrix);
}

class component_solver {
public:
    component_solver(const explicit_chain& chain, quantity asked, component_method method)
        : chain_(chain), asked_(asked), method_(method), values_(chain.is_goal.size()),
          unknown_of_(chain.is_goal.size(), outside) {}

    std::vector<mpq_rational> run() && {
        for_each_component(chain_, [&](std::span<const state> members) {
            members.size() == 1 ? solve_alone(members[0]) : solve_together(members);
        });
        return std::move(values_);
    }

private:
    static constexpr state outside = ~state{0};

    /// Adds the known part of the state's equation to `right`, and returns its diagonal.
    template <class AddTerm>
    std::uint64_t read(state own, mpq_rational& right, const AddTerm& add_term) {
        std::uint64_t total = 0;
        std::uint64_t staying = 0;
        for (state entry = chain_.first[own]; entry != chain_.first[own + 1]; ++entry) {
            const state other = chain_.targets[entry];
            const std::uint64_t weight = chain_.weights[entry];
            total += weight;
            if (other == own)
                staying += weight;
            else if (unknown_of_[other] != outside)
                add_term(unknown_of_[other], weight);
            else if (!values_[other].is_zero())
                add(right, values_[other], weight);
        }
        if (asked_ == quantity::moves_to_end)
            right += total;
        return total - staying;
    }

    void add(mpq_rational& sum, const mpq_rational& value, std::uint64_t weight) {
        if (weight != 1)
            (product_ = value) *= weight;
        const mpq_rational& term = weight == 1 ? value : product_;
        sum.is_zero() ? sum = term : sum += term;
    }

    void solve_alone(state own) {
        if (chain_.first[own] == chain_.first[own + 1])
            values_[own] = asked_ == quantity::chance_of_goal ? chain_.is_goal[own] : 0;
        else if (const std::uint64_t diagonal = read(own, values_[own], [](state, std::uint64_t) {});
                 diagonal != 1)
            values_[own] /= diagonal;
    }

    void solve_together(std::span<const state> members) {
        for (state index = 0; index < members.size(); ++index)
            unknown_of_[members[index]] = index;
        std::vector<equation> system(members.size());
        std::vector<std::pair<state, std::uint64_t>> terms;
        for (state index = 0; index < members.size(); ++index) {
            equation& own = system[index];
            terms.clear();
            own.diagonal = read(members[index], own.right, [&](state other, std::uint64_t weight) {
                terms.emplace_back(other, weight);
            });
            std::ranges::sort(terms);
            for (const auto& [other, weight] : terms) {
                if (!own.terms.empty() && own.terms.back().first == other)
                    own.terms.back().second += weight;
                else
                    own.terms.emplace_back(other, weight);
            }
        }
        // A component whose inputs are all 0 has nothing to solve.
        if (std::ranges::any_of(system, [](const equation& each) { return !each.right.is_zero(); }))
            method_ == component_method::flint ? solve_with_flint(system) : eliminate(system);
        for (state index = 0; index < members.size(); ++index) {
            values_[members[index]] = std::move(system[index].right);
            unknown_of_[members[index]] = outside;
        }
    }

    const explicit_chain& chain_;
    quantity asked_;
    component_method method_;
    std::vector<mpq_rational> values_;
    std::vector<state> unknown_of_;
    mpq_rational product_;
};

} // namespace

std::vector<mpq_rational> solve_exactly(const explicit_chain& chain, quantity asked,
                                        component_method method) {
    return component_solver(chain, asked, method).run();
}

double sweep(const explicit_chain& chain) {
    std::vector<double> chances(chain.is_goal.size());
    for_each_component(chain, [&](std::span<const state> members) {
        const state own = members[0];
        double sum = 0;
        double total = 0;
        for (state entry = chain.first[own]; entry != chain.first[own + 1]; ++entry) {
            sum += static_cast<double>(chain.weights[entry]) * chances[chain.targets[entry]];
            total += static_cast<double>(chain.weights[entry]);
        }
        chances[own] = total == 0 ? chain.is_goal[own] : sum / total;
    });
    return chances[0];
}

} // namespace benchmarks
