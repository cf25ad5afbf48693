// Explores all of a model that a question needs, within the caller's limits.
#pragma once

#include <knightwalk/chain/explorer.hpp>
#include <knightwalk/chain/long_rows.hpp>
#include <knightwalk/chain/outlook.hpp>

namespace knightwalk::detail {

struct search_request {
    /// How many moves matter.
    i64 horizon = max_i64;
    /// Whether the weights count paths, and so cannot be scaled.
    bool counts_paths = false;
    engine_outlook engine{};
};

/// A chain, and the model that knows what its states stand for.
template <explorable Model>
struct explored {
    Model model;
    chain graph;
};

/// Breadth first, so that the states within any distance of the start come before the others.
template <explorable Model>
class breadth_first_search {
public:
    constexpr breadth_first_search(Model model, const search_request& request, job& work)
        : explorer_(std::move(model)), found_(explorer_.found()), request_(request), work_(work),
          has_one_start_(explorer_.model().has_one_start()) {}

    constexpr explored<Model> run() && {
        meet_starts();
        expand_by_distance();

        // The farthest state lies between half the diameter and all of it from the start.
        const double depth = real(found_.within.size());
        const double across = explorer_.outline().diameter;
        found_.diameter = has_one_start_ ? larger(depth, smaller(across, 2 * depth)) : across;
        found_.separator = explorer_.outline().separator;
        look_ahead(states_met(), mean_degree());
        work_.plan({.statements = forecast(states_met(), mean_degree(), {}).statements});
        work_.hold(chain_cost::bytes_held(found_));
        add_auxiliary_states(found_, work_);
        return {std::move(explorer_.model()), std::move(found_)};
    }

private:
    /// States and moves are numbered in 32 bits.
    static constexpr double most_moves = 2e9;

    /// The limits are checked when so many moves have been found, and then whenever they have grown by a
    /// factor.
    static constexpr double first_check = 4096;
    static constexpr double first_check_at_compile_time = 64;
    static constexpr double check_spacing = 1.25;

    [[nodiscard]] constexpr double states_met() const { return real(explorer_.states_met()); }

    [[nodiscard]] constexpr double mean_degree() const {
        const size_t states =
            explorer_.outline().has_even_rows ? found_.moves.size() : explorer_.states_met();
        return explorer_.moves_found() /
               real(larger<size_t>(states, first_model_state + 1) - first_model_state);
    }

    [[nodiscard]] constexpr cost forecast(double states, double degree, const cost& least_engine) const {
        cost total = chain_cost::forecast(explorer_.outline(), states, degree, !found_.moves.weights.empty(),
                                          least_engine) +
                     explorer_.model().own_cost();
        if (states * larger(degree, 1.0) > most_moves)
            total.bytes = larger(total.bytes, 2 * real(work_.settings().max_memory));
        return total;
    }

    constexpr void look_ahead(double states, double degree) {
        if (work_.is_compile_time())
            return;
        // The forecast is of the least, and a chain with weights takes several times that.
        constexpr double usual_over_least = 3;
        const double diameter = larger(explorer_.outline().diameter, real(found_.within.size()));
        const double words = step_cost::usual_denominator_bits(explorer_.outline().moves_per_state) / 64;
        work_.look_ahead(chain_cost::row_scales(words * states) +
                         usual_over_least * (forecast(states, degree, {}) +
                                             chain_cost::listing_starts(explorer_.outline())) +
                         request_.engine.usual(states, degree, diameter, explorer_.outline().separator));
    }

    constexpr void meet_starts() {
        if (const model_outline& outline = explorer_.outline(); !has_one_start_) {
            const double degree = request_.horizon == 0 ? 0 : outline.moves_per_state;
            look_ahead(outline.states, degree);
            work_.plan(chain_cost::listing_starts(outline));
            work_.require(forecast(outline.states, degree, request_.engine.least));
        }
        explorer_.model().for_each_start(
            [&](const typename Model::state& start, ending end) { explorer_.meet(start, end); });
        if (has_one_start_)
            found_.within.push_back(static_cast<u32>(explorer_.states_met()));
    }

    constexpr void expand_by_distance() {
        buffer<u32>& within = found_.within;
        double next_check = work_.is_compile_time() ? first_check_at_compile_time : first_check;
        // The number of the move that the states now being expanded can first make.
        i64 move = 1;
        for (u32 state = 0; state < explorer_.states_met(); ++state) {
            if (has_one_start_ && state == within.back() && move <= request_.horizon) {
                within.push_back(static_cast<u32>(explorer_.states_met()));
                ++move;
            }
            const u32 expanded = move <= request_.horizon ? state : nowhere;
            explorer_.require_room_for_row(expanded, !has_one_start_ || move < request_.horizon, work_);
            explorer_.expand(expanded, request_.counts_paths);
            if (const double moves = explorer_.moves_found(); moves >= next_check) {
                next_check = check_spacing * moves;
                work_.spend(chain_cost::per_move_found * moves);
                check_growth();
            }
        }
    }

    /// Refuses a search that is on its way past the limits.
    constexpr void check_growth() {
        double states = states_met();
        if (has_one_start_) {
            const double depth = real(found_.within.size());
            // The states beyond the horizon will have no moves.
            if (depth >= real(request_.horizon))
                states = real(found_.within.back());
            states = larger(states, explorer_.model().expected_states(found_, request_.horizon));
        }
        // A refusal's figure allows for all the states that the model has room for.
        look_ahead(larger(states, explorer_.outline().states), mean_degree());
        detail::require_room_to_explore(explorer_.model(),
                                        forecast(states, mean_degree(), request_.engine.least), work_);
    }

    explorer<Model> explorer_;
    chain& found_;
    const search_request& request_;
    job& work_;
    bool has_one_start_;
};

template <explorable Model>
constexpr explored<Model> explore(Model model, const search_request& request, job& work) {
    return breadth_first_search<Model>(std::move(model), request, work).run();
}

} // namespace knightwalk::detail
