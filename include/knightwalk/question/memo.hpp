#pragma once

#include <knightwalk/question/after_moves.hpp>
#include <knightwalk/question/survival_counts.hpp>

namespace knightwalk {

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
            if (count.size == 0)
                return traits::make({}, {});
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
            const detail::maybe<detail::rounded> answer = detail::round_bounds(bounds, target);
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
