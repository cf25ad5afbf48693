#pragma once

#include <knightwalk/engine/jump/growth_rate.hpp>
#include <knightwalk/question/inquiry.hpp>

namespace knightwalk {

/// A type for a recurrence's coefficients: a signed integer, built in or Boost's.
template <class T>
concept coefficient_type =
    detail::number<T> && (detail::number_traits<T>::holds == detail::domain::whole_numbers) &&
    std::numeric_limits<T>::is_signed;

/// How the numbers of paths a(0), a(1), ... follow from each other.
template <coefficient_type Integer>
class linear_recurrence {
public:
    /// For the library's own use. `recurrence` has the form in polynomial.hpp, and `ceiling` is above its
    /// roots.
    linear_recurrence(detail::buffer<detail::bigint> recurrence, const detail::buffer<detail::bigint>& terms,
                      detail::bigint ceiling)
        : recurrence_(std::move(recurrence)), ceiling_(std::move(ceiling)),
          holds_from_(static_cast<std::int64_t>(recurrence_.size()) - 1) {
        detail::buffer<detail::bigint> numerator =
            detail::product(detail::integer_ring{traits::math}, terms, recurrence_, recurrence_.size() - 1);
        for (auto* part : {&numerator, &recurrence_})
            while (!part->empty() && part->back().is_zero())
                part->pop_back();
        for (const detail::bigint& coefficient : numerator)
            numerator_.push_back(convert(coefficient));
        for (const detail::bigint& coefficient : recurrence_) {
            if (!denominator_.empty())
                coefficients_.push_back(convert(-coefficient));
            denominator_.push_back(convert(coefficient));
        }
    }

    /// The c of lowest order with a(k) = c[0] a(k - 1) + c[1] a(k - 2) + ... Empty if the sequence ends.
    [[nodiscard]] const std::vector<Integer>& coefficients() const& { return coefficients_; }

    /// The first k, at least the order, from which that holds.
    [[nodiscard]] std::int64_t holds_from() const { return holds_from_; }

    /// The generating function, the sum of a(k) x^k over every k from 0, in lowest terms. The lowest power is
    /// first, and the denominator begins with 1.
    [[nodiscard]] const std::vector<Integer>& numerator() const& { return numerator_; }
    [[nodiscard]] const std::vector<Integer>& denominator() const& { return denominator_; }

    /// A temporary gives copies, so that a loop over one cannot dangle.
    [[nodiscard]] std::vector<Integer> coefficients() const&& { return coefficients_; }
    [[nodiscard]] std::vector<Integer> numerator() const&& { return numerator_; }
    [[nodiscard]] std::vector<Integer> denominator() const&& { return denominator_; }

    /// The limit superior of the k-th root of a(k), correctly rounded. 0 if the sequence ends.
    template <mean_type T = double>
        requires(detail::number_traits<T>::takes == detail::form::nearest)
    [[nodiscard]] T growth_rate(const options& settings = {}) const {
        const detail::format target = detail::number_traits<T>::format_for(settings);
        detail::job work(settings, "ask for fewer digits");
        // A rate that is not an integer is irrational, so it is on no tie and some precision settles it.
        for (std::int64_t bits = target.needed().bits;; bits *= 2) {
            const double length = detail::real(recurrence_.size()) * (detail::real(bits) / 64 + 2);
            work.plan({.operations = 20 * length * length, .bytes = 64 * length});
            if (const auto rate =
                    detail::round_bounds({detail::growth_rate(recurrence_, ceiling_, bits, work)}, target))
                return detail::number_traits<T>::make(*rate, settings);
        }
    }

private:
    using traits = detail::number_traits<Integer>;

    static Integer convert(const detail::bigint& value) {
        if constexpr (traits::takes == detail::form::exact) {
            return traits::make({value}, {});
        } else {
            const Integer size = traits::make({value, 0}, {});
            return value.is_negative() ? static_cast<Integer>(-size) : size;
        }
    }

    detail::buffer<detail::bigint> recurrence_;
    detail::bigint ceiling_;
    std::int64_t holds_from_;
    std::vector<Integer> coefficients_;
    std::vector<Integer> numerator_;
    std::vector<Integer> denominator_;
};

/// The shortest linear recurrence of `paths` from one start, on a finite board.
template <coefficient_type Integer = std::int64_t>
[[nodiscard]] linear_recurrence<Integer>
recurrence(const walk& subject, square start, const path_filter& filter = {}, const options& settings = {}) {
    if (!subject.board().is_bounded())
        detail::unbounded_board_needs_a_number_of_moves();
    detail::job work(settings, "ask about a smaller board");
    const detail::problem posed =
        detail::pose(subject, detail::paths_query(start, filter), detail::max_i64,
                     detail::appetite_for(subject, detail::max_i64, detail::every_bit), work);
    work.plan(detail::process_recurrence::estimate(posed.steps, posed.wanted()));
    const detail::process_recurrence found(posed.steps, work, posed.wanted());
    return {found.coefficients(), found.terms(), posed.steps.growth + 1};
}

} // namespace knightwalk
