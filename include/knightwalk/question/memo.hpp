// Survival, computed on demand and remembered.
//
//     kw::survival_memo<double> memo{kw::knight_walk<3>()};
//     assert(memo.at(2, 0, 0) == 0.0625);
#pragma once

#include <knightwalk/answer/memo.hpp>
#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {
namespace detail {

/// A walk or a model, with the counts that have been found for it.
template <model Model>
class memo_of {
public:
    using state = typename Model::state;

    memo_of(Model subject, const options& settings, i64 precision)
        : subject_(std::move(subject)),
          work_(settings, "fewer moves, or call survival, which keeps no history"), precision_(precision) {}

    [[nodiscard]] const Model& subject() const { return subject_; }
    [[nodiscard]] const options& settings() const { return work_.settings(); }
    [[nodiscard]] size_t size() const { return known_ ? known_->counts.size() : 0; }

    /// Valid after call().
    [[nodiscard]] survival_counts& counts() const { return known_->counts; }

    /// Returns the number of the state `start`. It forgets all counts if an exception has left them half
    /// changed. It is called through enter(), so that it can be compiled once.
    static u32 call(memo_of& memo, const state& start) {
        if constexpr (std::same_as<Model, walk>)
            terrain_of(memo.subject_.board()).require_start(start);
        const memory_scope counted(&memo.work_.memory());
        owner<knowledge> changing = std::move(memo.known_);
        if (!changing || !changing->counts.is_whole())
            changing.emplace(memo.subject_, memo.work_, memo.precision_);
        u32 number = nowhere;
        if constexpr (std::same_as<Model, walk>) {
            number =
                changing->source.meet(start, ending_on(terrain_of(memo.subject_.board()).marks.get(start)));
        } else {
            const auto found = changing->source.model().meet(start);
            number = changing->source.meet(found.number, found.end);
        }
        memo.known_ = std::move(changing);
        return number;
    }

private:
    using explorable_type = std::conditional_t<std::same_as<Model, walk>, walk_model, model_adapter<Model>>;

    static explorable_type explorable_of(const Model& subject, job& work) {
        if constexpr (std::same_as<Model, walk>)
            return {subject, every_square,
                    work.settings().fold ? symmetries(subject, every_square, {}) : symmetries(), max_i64};
        else
            return {subject, nullptr, false, work};
    }

    struct knowledge {
        knowledge(const Model& subject, job& work, i64 precision)
            : source(explorable_of(subject, work)), counts(source, work, precision) {}

        lazy_chain_of<explorable_type> source;
        survival_counts counts;
    };

    Model subject_;
    job work_;
    i64 precision_;
    owner<knowledge> known_;
};

} // namespace detail

/// Answers many `survival` questions about one walk or model. Each computes only the pairs of a state and a
/// number of moves that it needs, and keeps them for the next. It is for one thread at a time.
template <chance_type T = double, model Model = walk>
    requires(detail::number_traits<T>::takes != detail::form::residue)
class survival_memo {
    using traits = detail::number_traits<T>;

public:
    /// Keeps its own copy of `subject`. `settings` apply to every call of at().
    explicit survival_memo(std::type_identity_t<Model> subject, const options& settings = {}) {
        const detail::i64 precision = traits::takes == detail::form::exact
                                          ? detail::every_bit
                                          : detail::form_of<T>(settings).target.needed().bits;
        memo_.emplace(std::move(subject), settings, precision);
    }

    /// The same value as survival<T>(subject, moves, from).
    [[nodiscard]] T at(std::int64_t moves, const detail::braced_state<Model>& from) {
        const typename Model::state& start = from;
        const options& settings = memo_->settings();
        const series count = detail::checked_series(moves);
        const detail::u32 number = detail::enter<detail::memo_of<Model>>(*memo_, start);
        if (const auto chance = detail::enter<detail::memo_chance<traits::takes>>(
                memo_->counts(), count.first, number, detail::form_of<T>(settings)))
            return traits::make(*chance, settings);
        return detail::ask<T, typename Model::state>(
            memo_->subject(), detail::query_for<detail::verb::survival, Model>(start), moves, settings);
    }

    [[nodiscard]] T at(std::int64_t moves, std::int64_t row, std::int64_t column)
        requires std::same_as<typename Model::state, square>
    {
        return at(moves, {row, column});
    }

    /// How many pairs of a state and a number of moves the memo holds.
    [[nodiscard]] std::size_t size() const { return memo_->size(); }

private:
    detail::owner<detail::memo_of<Model>> memo_;
};

/// `survival_memo memo{model}` gives doubles.
template <detail::callers_model Model>
survival_memo(Model, const options& = {}) -> survival_memo<double, Model>;

} // namespace knightwalk
