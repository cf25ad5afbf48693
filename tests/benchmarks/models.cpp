// Models that are not boards, against the method of exact model checkers. Both sides call the same step
// function, and keep their states in the same hash table.
#include "../support/models.hpp"
#include "../support/checker_models.hpp"
#include "harness.hpp"
#include "model_checker.hpp"

#include <knightwalk/knightwalk.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>

namespace benchmarks {

#ifdef HAVE_FLINT
namespace of_models {
namespace {

namespace kw = knightwalk;
using boost::multiprecision::mpq_rational;

/// The starts get the first numbers. Each state's weights are divided by what they share.
template <class Model>
explicit_chain explored(const Model& model, const std::vector<typename Model::state>& starts) {
    kw::detail::state_table<typename Model::state> states;
    for (const auto& start : starts)
        states.add(start);
    explicit_chain chain;
    for (std::size_t number = 0; number < states.entries().size(); ++number) {
        const auto from = states.entries()[number];
        bool goes_on = chain.is_goal.emplace_back(model.is_goal(from)) == 0;
        if constexpr (requires { model.is_lost(from); })
            goes_on = goes_on && !model.is_lost(from);
        if (goes_on)
            model.moves(from, [&](const typename Model::state& next, int weight = 1) {
                if (weight == 0)
                    return;
                const std::uint32_t hash = states.hash(next), place = states.find(next, hash);
                chain.targets.push_back((place != 0 ? place : states.add(next, hash)) - 1);
                chain.weights.push_back(static_cast<std::uint64_t>(weight));
            });
        chain.first.push_back(static_cast<std::uint32_t>(chain.targets.size()));
    }
    return chain;
}

/// The same, lumped by the library's own partition. numbers[i] becomes the block of state i.
explicit_chain lumped(const explicit_chain& chain, std::vector<std::uint32_t>& numbers) {
    namespace detail = kw::detail;
    constexpr std::uint32_t offset = detail::first_model_state;
    const std::size_t size = chain.is_goal.size() + offset;
    detail::chain graph;
    graph.totals = detail::buffer<std::uint64_t>(size);
    graph.goals = detail::state_set(size);
    for (std::size_t state = 0; state < size; ++state) {
        if (state >= offset) {
            graph.goals[state] = chain.is_goal[state - offset] != 0 ? 1 : 0;
            for (std::size_t entry = chain.first[state - offset]; entry != chain.first[state - offset + 1];
                 ++entry) {
                graph.moves.add(chain.targets[entry] + offset, chain.weights[entry]);
                graph.totals[state] += chain.weights[entry];
            }
        }
        graph.moves.end_row();
    }
    detail::job work({}, "");
    detail::state_query asked{detail::verb::duration, {}, {}};
    const auto block_of = detail::lump::call(graph, asked, detail::max_i64, true, work);
    if (block_of.empty())
        return chain;
    for (std::uint32_t& number : numbers)
        number = block_of[number + offset];
    explicit_chain result{{graph.moves.first.begin(), graph.moves.first.end()},
                          {graph.moves.columns.begin(), graph.moves.columns.end()},
                          {},
                          {graph.goals.begin(), graph.goals.end()}};
    for (std::size_t entry = 0; entry < result.targets.size(); ++entry)
        result.weights.push_back(graph.moves.weight(entry));
    return result;
}

using answers = std::vector<mpq_rational>;

/// Ours against the fastest of the `methods`, first on the chain as it is and then with our lumping.
template <class Model, class Ask>
void compare(const std::string& what, const Model& model, const std::vector<typename Model::state>& starts,
             quantity asked, const std::vector<component_method>& methods, const Ask& ask,
             double patience = 1) {
    std::vector<answers> found(1 + 2 * methods.size());
    std::vector<work> contenders{[&] { found[0] = ask(); }};
    for (const bool lumps : {false, true}) {
        for (const component_method method : methods) {
            contenders.emplace_back([&, lumps, method, place = contenders.size()] {
                std::vector<std::uint32_t> numbers(starts.size());
                std::iota(numbers.begin(), numbers.end(), 0U);
                const explicit_chain chain = explored(model, starts);
                const answers all = lumps ? solve_exactly(lumped(chain, numbers), asked, method)
                                          : solve_exactly(chain, asked, method);
                found[place].clear();
                for (const std::uint32_t number : numbers)
                    found[place].push_back(all[number]);
            });
        }
    }
    const std::vector<double> times = best_times(contenders, patience);
    require_agreement(std::ranges::count(found, found[0]) == std::ssize(found), what);
    const auto first = times.begin() + 1, middle = first + std::ssize(methods);
    for (const auto& [fastest, note] : {std::pair{std::min_element(first, middle), ""},
                                        {std::min_element(middle, times.end()), ", with our lumping"}}) {
        const bool by_flint =
            methods[static_cast<std::size_t>(fastest - first) % methods.size()] == component_method::flint;
        print_comparison(what, std::string(by_flint ? "FLINT" : "sparse elimination") + note, times[0],
                         *fastest);
    }
}

answers durations_of(const models::herman& ring) {
    answers all;
    for (const auto& [bits, duration] : kw::duration<mpq_rational>(ring, kw::every_state))
        all.push_back(duration.value());
    return all;
}

template <class Model>
void compare_reach(const std::string& what, const Model& model, const typename Model::state& start,
                   const std::vector<component_method>& methods, double patience = 1) {
    compare(
        what, model, {start}, quantity::chance_of_goal, methods,
        [&] { return answers{kw::reach<mpq_rational>(model, start)}; }, patience);
}

void compare_a_million_states() {
    const models::nand gates{40, 1};
    double ours = 0;
    double theirs = 0;
    const work ask = [&] { ours = kw::reach(gates, {}); };
    const work plain = [&] { theirs = sweep(explored(gates, {{}})); };
    const usage our_use = in_fresh_process(ask), their_use = in_fresh_process(plain);
    const std::vector<double> times = best_times({ask, plain}, 2);
    // The Quantitative Verification Benchmark Set gives 0.2864873082856141.
    require_agreement(std::abs(ours - 0.2864873082856141) < 1e-15 && std::abs(ours - theirs) < 1e-12,
                      "nand(40, 1)");
    print_comparison("nand(40, 1), `double`, " + as_number(our_use.megabytes) + " MB",
                     "one sweep in doubles, " + as_number(their_use.megabytes) + " MB", times[0], times[1]);
}

constexpr component_method flint = component_method::flint, sparse = component_method::sparse_elimination;

} // namespace
} // namespace of_models

void compare_with_model_checking() {
    using namespace of_models;
    print_comparison_heading();
    compare_a_million_states();
    compare_reach("nand(20, 1)", models::nand{20, 1}, {}, {sparse});
    compare_reach("crowds(5, 10)", models::crowds{10}, models::crowds::launch(5), {sparse, flint});
    const models::ant_and_seeds ant;
    compare("Project Euler 280", ant, {{}}, quantity::moves_to_end, {sparse, flint},
            [&] { return answers{kw::duration<mpq_rational>(ant, {}).value()}; });
    // Its components are dense, and eliminating them in fractions takes minutes.
    const models::herman ring{11};
    compare("herman(11), every start", ring, ring.starts(), quantity::moves_to_end, {flint},
            [&] { return durations_of(ring); });

    answers all;
    const double time = best_times({[&] { all = durations_of({15}); }})[0];
    require_agreement(std::ranges::max(all) == mpq_rational(100, 3), "herman(15)");
    print_row({"herman(15), every start", as_time(time), "none", "", ""});
}

void quick_model_rows() {
    using namespace of_models;
    compare_reach("crowds(3, 5)", models::crowds{5}, models::crowds::launch(3), {sparse, flint}, 0.01);
}
#else
void compare_with_model_checking() {
    std::cout << "\nSkipped: the comparison on models needs libflint-dev and libflint-arb-dev.\n";
}

void quick_model_rows() {
    compare_with_model_checking();
}
#endif

} // namespace benchmarks
