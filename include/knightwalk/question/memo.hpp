#pragma once

#include <knightwalk/answer/memo.hpp>
#include <knightwalk/question/after_moves.hpp>

namespace knightwalk {
namespace detail {

/// A walk with the counts that have been found for it.
class walk_memo {
public:
    walk_memo(walk subject, const options& settings, i64 precision)
        : subject_(std::move(subject)),
          work_(settings, "ask for fewer moves, or call survival, which keeps no history"),
          precision_(precision) {}

    [[nodiscard]] const walk& subject() const { return subject_; }
    [[nodiscard]] const options& settings() const { return work_.settings(); }
    [[nodiscard]] size_t size() const { return known_ ? known_->counts.size() : 0; }

    /// The entry point. It gives nothing if bounds leave the rounding in doubt.
    template <form Form>
    struct chance {
        static maybe<value_in<Form>> call(walk_memo& memo, i64 moves, square start,
                                          const number_form& numbers) {
            const u32 state = memo.meet(start);
            if constexpr (Form == form::exact)
                return memo.known_->counts.exact_chance(moves, state, numbers.math());
            else
                return memo.known_->counts.rounded_chance(moves, state, numbers.target);
        }
    };

private:
    struct knowledge {
        knowledge(const walk& subject, job& work, i64 precision)
            : source(walk_model(subject, every_square,
                                work.settings().fold ? symmetries(subject, every_square, {}) : symmetries(),
                                max_i64)),
              counts(source, work, precision) {}

        lazy_chain_of<walk_model> source;
        survival_counts counts;
    };

    /// Starts afresh if an exception has left a change half made.
    u32 meet(square start) {
        const terrain& ground = terrain_of(subject_.board());
        ground.require_start(start);
        owner<knowledge> changing = std::move(known_);
        if (!changing || !changing->counts.is_whole())
            changing.emplace(subject_, work_, precision_);
        const u32 state = changing->source.meet(start, ending_on(ground.marks.get(start)));
        known_ = std::move(changing);
        return state;
    }

    walk subject_;
    job work_;
    i64 precision_;
    owner<knowledge> known_;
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
        const detail::i64 precision = traits::takes == detail::form::exact
                                          ? detail::every_bit
                                          : detail::form_of<T>(settings).target.needed().bits;
        memo_.emplace(std::move(subject), settings, precision);
    }

    /// The same value as survival<T>(walk, moves, start).
    [[nodiscard]] T at(std::int64_t moves, square start) {
        const options& settings = memo_->settings();
        const auto chance = detail::enter<detail::walk_memo::chance<traits::takes>>(
            *memo_, detail::checked_series(moves).first, start, detail::form_of<T>(settings));
        if constexpr (traits::takes == detail::form::nearest)
            if (!chance)
                return survival<T>(memo_->subject(), moves, start, settings);
        return traits::make(*chance, settings);
    }

    [[nodiscard]] T at(std::int64_t moves, std::int64_t row, std::int64_t column) {
        return at(moves, {row, column});
    }

    /// How many pairs it has computed and holds.
    [[nodiscard]] std::size_t size() const { return memo_->size(); }

private:
    detail::owner<detail::walk_memo> memo_;
};

} // namespace knightwalk
