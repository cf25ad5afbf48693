// The dynamic programme for survival from the top down, on a chain that is explored as it is needed. The
// engines would start afresh for each question, which for every start of a 50 x 50 board is 30 times slower.
#pragma once

#include <knightwalk/answer/problem.hpp>
#include <knightwalk/arithmetic/wide_floats.hpp>
#include <knightwalk/chain/common_denominator.hpp>
#include <knightwalk/chain/lazy_chain.hpp>

namespace knightwalk::detail {

/// For pairs of a state and a number of moves, the survival chance times denominator^moves. An exception
/// from any member but the constructor leaves it fit for use only if is_whole() says so.
class survival_counts {
public:
    /// It refers to the chain and the job. `precision` may be `every_bit`.
    survival_counts(lazy_chain& source, job& work, i64 precision)
        : source_(source), graph_(source.found()), work_(work), precision_(precision), ring_(bits_for(0)) {
        forget();
    }

    [[nodiscard]] bool is_whole() const { return !is_torn_; }
    [[nodiscard]] size_t size() const { return counts_.size() - first_computed; }

    /// For a memo that keeps every bit. In lowest terms. Nothing once a weight longer than a word has been
    /// met.
    maybe<ratio> exact_chance(i64 moves, u32 state, const backend& math) {
        const size_t index = find(moves, state);
        if (index == unknown)
            return nothing;
        if (long_floats::is_zero(counts_[index]))
            return ratio{};
        const interval count = long_floats::widened(counts_[index]);
        return lowest_terms(count.low << count.exponent.clamped(endless_shift),
                            power(denominator_, static_cast<u64>(moves), math), denominator_, math);
    }

    /// Also nothing if the bounds leave it in doubt.
    maybe<rounded> rounded_chance(i64 moves, u32 state, const format& target) {
        const size_t index = find(moves, state);
        if (index == unknown)
            return nothing;
        const interval count = bounds_around(ring_, counts_[index], bigint(moves) * (most_terms_ + 2));
        return round_bounds({count, bounds_of_power(denominator_, moves, target.needed().bits)}, target);
    }

private:
    /// The first places in counts_.
    static constexpr u32 unknown = 0;
    static constexpr u32 zero = 1;
    static constexpr u32 one = 2;
    static constexpr u32 first_computed = 3;

    struct state_notes {
        /// The index of its count for 1, 2, ... moves.
        buffer<u32> counts;
        /// Its row of the chain, plus 1, once it has one.
        size_t row = 0;
        /// Where its moves' weights over the common denominator begin in `weights_`, plus 1, once they are
        /// there.
        size_t weights = 0;
        u64 last_search = 0;
    };

    struct pending {
        i64 moves;
        u32 state;
    };

    [[nodiscard]] u32 known(i64 moves, u32 state) const {
        if (state == lost || moves == 0)
            return state == lost ? zero : one;
        const buffer<u32>& counts = notes_[state].counts;
        return static_cast<u64>(moves) <= counts.size() ? counts[static_cast<size_t>(moves - 1)] : unknown;
    }

    /// The index of the pair's count, which is computed if need be.
    size_t find(i64 moves, u32 state) {
        const memory_scope counted(&work_.memory());
        notes_.resize(graph_.goals.size());
        if (known(moves, state) == unknown && graph_.long_rows.empty()) {
            // The limit on operations holds for each question, and that on memory for all of them.
            const double bytes_in_use = work_.memory().bytes;
            static_cast<meter&>(work_) = meter(work_.settings(), work_.wording().instead);
            work_.hold(bytes_in_use);
            explore(moves, state);
            if (graph_.long_rows.empty()) {
                ring_ = long_floats(bits_for(moves));
                compute(moves, state);
            }
        }
        return known(moves, state);
    }

    /// Exact counts keep every bit that they can have after `moves`.
    [[nodiscard]] i64 bits_for(i64 moves) const {
        constexpr i64 bits_for_roundings = 32;
        if (precision_ != every_bit)
            return precision_ + bits_for_roundings;
        return static_cast<i64>(smaller(real(moves) * real(denominator_.bits()), real(endless_shift)));
    }

    [[nodiscard]] static double count_cost(double terms, double limbs) {
        constexpr double per_term = 25, per_limb = 2;
        return terms * (per_term + per_limb * limbs);
    }

    void forget() {
        counts_ = buffer<long_floats::value>(first_computed);
        counts_[one] = long_floats::reduce_word(1);
        weights_ = {};
        for (state_notes& notes : notes_) {
            notes.counts = {};
            notes.weights = 0;
        }
    }

    /// Finds the moves of every state that the question can need, and checks the limits.
    void explore(i64 moves, u32 start) {
        // The outline gives the most moves that a state has. Where those are many, most states have far
        // fewer.
        constexpr double most_terms = 100;
        const double degree = smaller(source_.outline().moves_per_state, most_terms);
        const auto forecast = [&](double pairs) {
            const double limbs = real(bits_for(moves)) / 128;
            // A walk is often on only half of the states at each move.
            const double counts = larger(pairs / 2, real(counts_.size()));
            return (counts - real(counts_.size())) *
                   cost{count_cost(degree, limbs), sizeof(long_floats::value) + sizeof(u64) * limbs};
        };
        if (graph_.moves.size() + first_model_state == notes_.size())
            return work_.plan(forecast(real(moves) * real(graph_.moves.size())));

        ++searches_;
        double pairs = 0;
        buffer<pending> queue;
        queue.push_back({moves, start});
        for (size_t next = 0; next < queue.size(); ++next) {
            const i64 left = queue[next].moves;
            const u32 state = queue[next].state;
            pairs += real(left);
            work_.require(forecast(pairs));
            if (notes_[state].row == 0) {
                source_.require_room_for_row(state, left > 1, work_);
                expand(state);
                if (!graph_.long_rows.empty())
                    return;
            }
            graph_.moves.for_row(notes_[state].row - 1, [&](u32 target, u64) {
                if (left > 1 && target != lost &&
                    std::exchange(notes_[target].last_search, searches_) != searches_)
                    queue.push_back({left - 1, target});
            });
        }
        work_.plan(forecast(pairs));
    }

    void expand(u32 state) {
        is_torn_ = true;
        source_.expand(state);
        notes_.resize(graph_.goals.size());
        notes_[state].row = graph_.moves.size();
        if (const u64 total = total_of(state); total != 0 && common_.include(total)) {
            denominator_ = common_.value();
            forget();
        }
        is_torn_ = false;
    }

    [[nodiscard]] u64 total_of(u32 state) const { return graph_.totals[notes_[state].row - 1]; }

    /// Calls visit(target, weight) for each move. A state with no move stays put.
    template <class Visit>
    void for_each_target(u32 state, const Visit& visit) const {
        if (total_of(state) == 0)
            visit(state, 1);
        graph_.moves.for_row(notes_[state].row - 1, visit);
    }

    /// Depth first, on a stack of its own that can be as deep as there are moves.
    void compute(i64 moves, u32 start) {
        buffer<pending> stack;
        stack.push_back({moves, start});
        while (!stack.empty()) {
            const pending top = stack.back();
            const size_t depth = stack.size();
            for_each_target(top.state, [&](u32 target, u64) {
                if (stack.size() == depth && known(top.moves - 1, target) == unknown)
                    stack.push_back({top.moves - 1, target});
            });
            if (stack.size() == depth) {
                record(top);
                stack.pop_back();
            }
        }
    }

    void record(const pending& pair) {
        if (counts_.size() == ~u32{0})
            fail<limit_error>(message() << "a memo holds fewer than 2^32 pairs, whatever the limits");
        is_torn_ = true;
        state_notes& notes = notes_[pair.state];
        if (notes.weights == 0) {
            notes.weights = weights_.size() + 1;
            const bigint scale = denominator_ / larger<u64>(total_of(pair.state), 1);
            for_each_target(pair.state,
                            [&](u32, u64 weight) { weights_.push_back(ring_.narrowed(scale * weight, 0)); });
        }
        terms_.clear();
        for_each_target(pair.state,
                        [&](u32 target, u64) { terms_.push_back(known(pair.moves - 1, target)); });
        most_terms_ = larger(most_terms_, terms_.size());
        counts_.push_back(
            ring_.dot(&weights_[notes.weights - 1], counts_.data(), terms_.data(), terms_.size()));
        const auto index = static_cast<size_t>(pair.moves - 1);
        notes.counts.resize(larger(notes.counts.size(), index + 1));
        notes.counts[index] = static_cast<u32>(counts_.size() - 1);
        is_torn_ = false;
        work_.spend(count_cost(real(terms_.size()), real(counts_.back().significand.size())));
    }

    lazy_chain& source_;
    const chain& graph_;
    job& work_;
    i64 precision_;

    buffer<state_notes> notes_;
    /// The common denominator of the totals met so far, and its value. When it grows, the counts are
    /// forgotten.
    common_denominator common_;
    bigint denominator_ = 1;
    long_floats ring_;
    buffer<long_floats::value> counts_;
    buffer<long_floats::value> weights_;
    /// The indices of the counts that go into the latest one.
    buffer<u32> terms_;
    size_t most_terms_ = 0;
    u64 searches_ = 0;
    /// Set during a change that an exception would leave half made.
    bool is_torn_ = false;
};

/// An entry point.
template <form Form>
struct memo_chance {
    static maybe<value_in<Form>> call(survival_counts& counts, i64 moves, u32 state,
                                      const number_form& numbers) {
        if constexpr (Form == form::exact)
            return counts.exact_chance(moves, state, numbers.math());
        else
            return counts.rounded_chance(moves, state, numbers.target);
    }
};

} // namespace knightwalk::detail
