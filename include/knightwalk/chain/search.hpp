// Explores all of a model that a question needs, within the caller's limits.
#pragma once

#include <knightwalk/chain/explorer.hpp>
#include <knightwalk/chain/long_rows.hpp>
#include <knightwalk/chain/query.hpp>
#include <knightwalk/engine/graph.hpp>
#include <knightwalk/engine/least_answering.hpp>

namespace knightwalk::detail {

struct search_request {
    /// How many moves matter.
    i64 horizon = max_i64;
    /// Whether the weights count paths, and so cannot be scaled.
    bool counts_paths = false;
    least_answering engine{};
    /// For a random start, the weight of each start that the model lists.
    buffer<bigint> start_weights{};
};

[[noreturn]] inline void chain_must_have_at_most_2e9_moves() {
    message why;
    why << "the chain has over 2e9 moves, which is past the limit however high max_memory is";
    fail<limit_error>(why.advise() << "ask about fewer states");
}

/// While it lives, a refusal begins with what model.describe() says of the search.
template <class Model>
class described_search final : open_search {
public:
    described_search(const Model& model, job& work) : model_(model), wording_(work.wording()) {
        wording_.search = this;
    }

    described_search(const described_search&) = delete;
    described_search& operator=(const described_search&) = delete;
    ~described_search() { wording_.search = nullptr; }

private:
    void describe(message& text) const override { model_.describe(text); }

    const Model& model_;
    refusal_wording& wording_;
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
    constexpr breadth_first_search(Model&& model, const search_request& request, job& work)
        : explorer_(std::move(model)), found_(explorer_.found()), request_(request), work_(work),
          has_one_start_(explorer_.model().has_one_start()) {}

    constexpr explored<Model> run() && {
        if constexpr (requires(message& text) { explorer_.model().describe(text); }) {
            if (work_.is_compile_time() || request_.horizon <= 1)
                find_states();
            else
                find_endless_states();
        } else {
            find_states();
        }

        // The farthest state lies between half the diameter and all of it from the start.
        const double depth = real(found_.within.size());
        const double across = explorer_.outline().diameter;
        found_.diameter = has_one_start_ ? larger(depth, smaller(across, 2 * depth)) : across;
        count_work();
        if (!starts_.empty())
            explorer_.add_drawing_state(starts_, request_.start_weights, request_.counts_paths);
        add_auxiliary_states(found_, work_);
        return {std::move(explorer_.model()), std::move(found_)};
    }

private:
    /// States and moves are numbered in 32 bits.
    static constexpr double most_moves = 2e9;

    /// The limits are checked once `first_check` moves have been found, and then each time that the moves
    /// have grown by the factor `check_spacing`.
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

    /// For `states` states with `degree` moves from each.
    [[nodiscard]] constexpr cost exploring(double states, double degree) const {
        return workload{.states = states, .moves = states * (degree + explorer_.outline().multiplicity)};
    }

    /// Spends what exploring has taken since the last call.
    constexpr void count_work() {
        const double done = exploring(states_met(), mean_degree()).operations;
        work_.spend(done - std::exchange(operations_spent_, done));
    }

    /// Refuses the request unless there is room for a chain of that size, and for its answers.
    constexpr void require_room(double states, double degree) const {
        const cost rest = exploring(larger(states - states_met(), 0.0), degree);
        if (const cost all = rest + request_.engine.of(states, degree); !work_.affords(all))
            work_.require(work_.is_compile_time() ? all : rest + engine_so_far().of(states, degree));
        if (states * larger(degree, 1.0) > most_moves)
            chain_must_have_at_most_2e9_moves();
    }

    /// While no cycle has been met, the engines may stop after the longest path.
    [[nodiscard]] least_answering engine_so_far() const {
        least_answering engine = request_.engine;
        sparse_matrix moves = found_.moves;
        while (moves.size() < explorer_.states_met())
            moves.end_row();
        const maybe<u32> longest = longest_path(moves, moves.size(), [](u32) { return true; });
        if (longest && !moves.columns.empty())
            engine.moves = smaller<i64>(engine.moves, *longest);
        return engine;
    }

    void find_endless_states() {
        const described_search<Model> described(explorer_.model(), work_);
        find_states();
    }

    constexpr void find_states() {
        meet_starts();
        expand_by_distance();
    }

    constexpr void meet_starts() {
        if (const model_outline& outline = explorer_.outline(); !has_one_start_) {
            require_room(outline.states, request_.horizon == 0 ? 0 : outline.moves_per_state);
            work_.spend(workload{.entries = outline.candidates});
        }
        const bool is_drawn = !request_.start_weights.empty();
        explorer_.model().for_each_start([&](const typename Model::state& start, ending end) {
            const u32 number = explorer_.meet(start, end);
            if (is_drawn)
                starts_.push_back(number);
        });
        if (has_one_start_)
            found_.within.push_back(static_cast<u32>(explorer_.states_met()));
    }

    constexpr void expand_by_distance() {
        buffer<u32>& within = found_.within;
        double next_check = work_.is_compile_time() ? first_check_at_compile_time : first_check;
        // The number of the move that the states now being expanded can first make.
        i64 move = 1;
        const bool may_have_long_rows = explorer_.outline().may_have_long_rows;
        // The states before this one can be met before that move.
        u32 reached = has_one_start_ ? within.back() : all_states;
        for (u32 state = 0; state < explorer_.states_met(); ++state) {
            if (state == reached && move <= request_.horizon) {
                reached = static_cast<u32>(explorer_.states_met());
                within.push_back(reached);
                ++move;
            }
            if (may_have_long_rows && move <= request_.horizon)
                explorer_.require_room_for_row(state, !has_one_start_ || move < request_.horizon, work_);
            explorer_.expand(move <= request_.horizon ? state : nowhere, request_.counts_paths);
            if (explorer_.moves_found() >= next_check) {
                next_check = check_spacing * explorer_.moves_found();
                check_growth();
            }
        }
    }

    /// Refuses a search that is on its way past the limits.
    constexpr void check_growth() {
        count_work();
        double states = states_met();
        if (has_one_start_) {
            const double depth = real(found_.within.size());
            // The states beyond the horizon will have no moves.
            if (depth >= real(request_.horizon))
                states = real(found_.within.back());
            states = larger(states, explorer_.model().expected_states(found_, request_.horizon));
        }
        require_room(states, mean_degree());
    }

    explorer<Model> explorer_;
    chain& found_;
    const search_request& request_;
    job& work_;
    bool has_one_start_;
    /// The states of a random start.
    buffer<u32> starts_;
    double operations_spent_ = 0;
};

/// A chain, and the query in the numbers of its states.
template <explorable Model>
struct posed_chain : explored<Model> {
    /// The chain answers the query for up to `horizon` moves.
    template <class Place>
    constexpr posed_chain(Model&& unexplored, const query<Place>& given, i64 horizon,
                          const least_answering& engine, job& work)
        : explored<Model>(search(unexplored, given, {horizon, given.asked == verb::paths, engine}, work)),
          asked(given.numbered([&](const auto& where) { return this->model.state_at(where); })) {
        asked.start.where = given.is_drawn ? this->graph.drawing_state : asked.start.where;
    }

    state_query asked;

private:
    template <class Place>
    static constexpr explored<Model> search(Model& unexplored, const query<Place>& given,
                                            search_request request, job& work) {
        if (given.is_drawn) {
            unexplored.start_from(states_of(*given.drawn));
            request.start_weights = whole_weights_of(*given.drawn, request.counts_paths);
        }
        return breadth_first_search<Model>(std::move(unexplored), request, work).run();
    }
};

} // namespace knightwalk::detail
