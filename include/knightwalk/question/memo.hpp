// The dynamic programme from the top down.
#pragma once

#include <knightwalk/arithmetic/float_pool.hpp>
#include <knightwalk/question/after_moves.hpp>

namespace knightwalk {
namespace detail {

/// For pairs of a state and a number of moves, the survival chance times denominator^moves.
class survival_counts {
public:
    /// `precision` may be `every_bit`.
    survival_counts(walk subject, const options& settings, const char* advice, i64 precision)
        : subject_(std::move(subject)), work_(settings, advice),
          atlas_(settings.fold ? symmetries(subject_, every_square, {}) : symmetries(),
                 terrain_of(subject_.board()).extent),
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
        const u32 state = atlas_.meet(start, ground.marks.get(start));
        notes_.resize(atlas_.size());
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
        const double degree = typical_move_count(subject_, atlas_.squares[start]);
        const auto forecast = [&](double pairs) {
            const double limbs = smaller(real(moves) * rough_log2(denominator_) / 128 + 1, real(kept_limbs_));
            // A piece often stands on only half of the states at each move.
            const double entries = larger(pairs / 2, real(counts_.size()));
            return cost{.operations = (entries - real(counts_.size())) * degree * (25 + 2 * limbs),
                        .bytes = entries > 4e9 ? 1e30
                                               : 1.5 * entries * (24 + 8 * limbs) +
                                                     real(atlas_.size()) * (150 + 40 * degree)};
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
            work_.require({.bytes = 200 * degree});
            expand(state);
            rows_.for_row(notes_[state].row - 1, [&](u32 target, u64) {
                if (left > 1 && target != lost &&
                    std::exchange(notes_[target].last_search, searches_) != searches_)
                    queue.push_back({left - 1, target});
            });
        }
        work_.plan(forecast(pairs));
    }

    void expand(u32 state) {
        if (notes_[state].row != 0)
            return;
        const u64 total = atlas_.expand(subject_, state, false, rows_);
        notes_.resize(atlas_.size());
        notes_[state].row = rows_.size();
        notes_[state].total = total;
        if (const bigint missing = total == 0 ? 1 : total / gcd(denominator_, bigint(total)); missing != 1) {
            denominator_ = denominator_ * missing;
            forget();
        }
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
};

} // namespace detail

/// Answers many `survival` questions about one walk. Each computes only the pairs of a square and a number of
/// moves that it needs, and keeps them for the next. It is for one thread at a time.
template <chance_type T = double>
    requires(detail::number_traits<T>::takes != detail::form::residue)
class survival_memo {
    using traits = detail::number_traits<T>;

public:
    explicit survival_memo(walk subject, const options& settings = {}) {
        detail::i64 precision = detail::every_bit;
        if constexpr (traits::takes == detail::form::nearest)
            precision = traits::format_for(settings).needed().bits;
        counts_.emplace(std::move(subject), settings,
                        "ask for fewer moves, or call survival, which keeps no history", precision);
    }

    /// The same value as survival<T>(walk, moves, start).
    [[nodiscard]] T at(std::int64_t moves, square start) {
        const std::size_t index = counts_->find(detail::checked_series(moves).first, start);
        const detail::bigint& denominator = counts_->denominator();
        if constexpr (traits::takes == detail::form::exact) {
            const detail::float_view count = counts_->counts()[index];
            return traits::make(
                detail::lowest_terms(
                    detail::bigint(count.limbs, static_cast<std::size_t>(count.size)) << 64 * count.exponent,
                    detail::power(denominator, static_cast<std::uint64_t>(moves), traits::math), denominator,
                    traits::math),
                {});
        } else {
            const options& settings = counts_->settings();
            const detail::format target = traits::format_for(settings);
            const detail::enclosure bounds{
                counts_->counts().bounds(index),
                detail::power(detail::exactly(denominator), moves, target.needed().bits + 128)};
            const std::optional<detail::rounded> answer = detail::round_bounds(bounds, target);
            return answer ? traits::make(*answer, settings)
                          : survival<T>(counts_->subject(), moves, start, settings);
        }
    }

    [[nodiscard]] T at(std::int64_t moves, std::int64_t row, std::int64_t column) {
        return at(moves, {row, column});
    }

    /// How many pairs it has computed and holds.
    [[nodiscard]] std::size_t size() const { return counts_->size(); }

private:
    detail::owner<detail::survival_counts> counts_;
};

} // namespace knightwalk
