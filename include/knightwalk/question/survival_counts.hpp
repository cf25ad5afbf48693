// The dynamic programme from the top down.
#pragma once

#include <knightwalk/arithmetic/float_pool.hpp>
#include <knightwalk/chain/explorer.hpp>
#include <knightwalk/engine/step/stepper.hpp>

namespace knightwalk::detail {

/// For pairs of a state and a number of moves, the survival chance times denominator^moves.
class survival_counts {
public:
    /// `precision` may be `every_bit`.
    survival_counts(walk subject, const options& settings, const char* advice, i64 precision)
        : subject_(std::move(subject)), work_(settings, advice), atlas_(new_atlas()),
          kept_limbs_(precision == every_bit ? endless_shift : float_pool::limbs_for(precision)) {
        forget();
    }

    [[nodiscard]] const walk& subject() const { return subject_; }
    [[nodiscard]] const options& settings() const { return work_.settings(); }
    [[nodiscard]] const bigint& denominator() const { return denominator_; }
    [[nodiscard]] const float_pool& counts() const { return counts_; }
    [[nodiscard]] size_t size() const { return counts_.size() - first_computed; }

    /// The index of the pair's count, which is computed if need be.
    size_t find(i64 moves, square start) {
        const terrain& ground = terrain_of(subject_.board());
        ground.require_start(start);
        if (is_torn_)
            start_afresh();
        is_torn_ = true;
        const u32 state = atlas_.meet(start, ground.marks.get(start));
        notes_.resize(atlas_.size());
        is_torn_ = false;
        if (known(moves, state) == unknown) {
            work_.begin_request();
            explore(moves, state);
            compute(moves, state);
        }
        return known(moves, state);
    }

private:
    static constexpr u32 unknown = 0;
    static constexpr u32 zero = 1;
    static constexpr u32 one = 2;
    static constexpr u32 first_computed = 3;

    struct state_notes {
        /// The index of its count for 1, 2, ... moves.
        buffer<u32> counts;
        /// Its row of `rows_`, plus 1, once it has one.
        size_t row = 0;
        u64 total = 0;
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

    [[nodiscard]] explorer new_atlas() const {
        return {settings().fold ? symmetries(subject_, every_square, {}) : symmetries(),
                terrain_of(subject_.board()).extent};
    }

    void start_afresh() {
        atlas_ = new_atlas();
        rows_ = {};
        notes_ = {};
        denominator_ = 1;
        forget();
    }

    void forget() {
        counts_ = float_pool(kept_limbs_);
        weights_ = float_pool(endless_shift);
        for (const int preset : {0, 0, 1})
            counts_.push_back(preset);
        for (state_notes& notes : notes_) {
            notes.counts = {};
            notes.weights = 0;
        }
    }

    /// Finds the moves of every state that the question can need, and checks the limits.
    void explore(i64 moves, u32 start) {
        const double degree = smaller(typical_move_count(subject_), 100.0);
        const auto forecast = [&](double pairs) {
            const double limbs = smaller(real(moves) * rough_log2(denominator_) / 128 + 1, real(kept_limbs_));
            // A piece often stands on only half of the states at each move.
            const double entries = larger(pairs / 2, real(counts_.size()));
            return cost{.operations = (entries - real(counts_.size())) * degree * (25 + 2 * limbs),
                        .bytes = entries > 4e9 ? 1e30
                                               : 1.5 * entries * (24 + 8 * limbs) +
                                                     150 * real(atlas_.size()) + 10 * rows_.bytes()};
        };
        if (rows_.size() + first_square_state == atlas_.size())
            return work_.plan(forecast(real(moves) * real(rows_.size())));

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
                atlas_.require_room_for_rays(subject_, state, left > 1, work_);
                expand(state);
            }
            rows_.for_row(notes_[state].row - 1, [&](u32 target, u64) {
                if (left > 1 && target != lost &&
                    std::exchange(notes_[target].last_search, searches_) != searches_)
                    queue.push_back({left - 1, target});
            });
        }
        work_.plan(forecast(pairs));
    }

    void expand(u32 state) {
        is_torn_ = true;
        const u64 total = atlas_.expand(subject_, state, false, rows_);
        notes_.resize(atlas_.size());
        notes_[state].row = rows_.size();
        notes_[state].total = total;
        if (const bigint missing = total == 0 ? 1 : total / gcd(denominator_, bigint(total)); missing != 1) {
            denominator_ = denominator_ * missing;
            forget();
        }
        is_torn_ = false;
    }

    /// Calls visit(target, weight) for each move. A piece with no move stays put.
    template <class Visit>
    void for_each_target(u32 state, const Visit& visit) const {
        if (notes_[state].total == 0)
            visit(state, 1);
        rows_.for_row(notes_[state].row - 1, visit);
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
        is_torn_ = true;
        state_notes& notes = notes_[pair.state];
        if (notes.weights == 0) {
            notes.weights = weights_.size() + 1;
            const bigint scale = denominator_ / larger<u64>(notes.total, 1);
            for_each_target(pair.state, [&](u32, u64 weight) { weights_.push_back(scale * weight); });
        }
        terms_.resize(0);
        size_t weight = notes.weights - 1;
        for_each_target(pair.state, [&](u32 target, u64) {
            if (const float_view count = counts_[known(pair.moves - 1, target)]; count.size != 0)
                terms_.push_back({count, weights_[weight]});
            ++weight;
        });
        counts_.push_sum(terms_);
        const auto index = static_cast<size_t>(pair.moves - 1);
        notes.counts.resize(larger(notes.counts.size(), index + 1));
        notes.counts[index] = static_cast<u32>(counts_.size() - 1);
        is_torn_ = false;
        work_.spend(real(terms_.size()) * (25 + 2 * real(counts_[counts_.size() - 1].size)));
        work_.require({.bytes = counts_.size() > 4'000'000'000 ? 1e30 : 1.5 * counts_.bytes()});
    }

    walk subject_;
    job work_;
    explorer atlas_;
    i64 kept_limbs_;
    sparse_matrix rows_;
    buffer<state_notes> notes_;
    /// A common multiple of the totals met so far. When it grows, the counts are forgotten.
    bigint denominator_ = 1;
    float_pool counts_{0};
    float_pool weights_{0};
    buffer<float_product> terms_;
    u64 searches_ = 0;
    /// Set during a change that an exception would leave half made.
    bool is_torn_ = false;
};

} // namespace knightwalk::detail
