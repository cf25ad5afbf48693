// The linear recurrence that a walk's numbers of paths follow.
//
//     const auto rule = kw::recurrence({kw::board{3}, kw::knight()}, {0, 0});
//     assert(rule.coefficients() == std::vector<std::int64_t>{2});
#pragma once

#include <knightwalk/answer/recurrence.hpp>
#include <knightwalk/question/inquiry.hpp>
#include <knightwalk/question/path_filter.hpp>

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
    /// For the library's own use.
    explicit linear_recurrence(detail::generating_function counts) : counts_(std::move(counts)) {
        for (const detail::bigint& coefficient : counts_.numerator)
            numerator_.push_back(convert(coefficient));
        for (const detail::bigint& coefficient : counts_.denominator) {
            if (!denominator_.empty())
                coefficients_.push_back(convert(-coefficient));
            denominator_.push_back(convert(coefficient));
        }
    }

    /// The fewest c with a(k) = c[0] a(k - 1) + c[1] a(k - 2) + ... Empty if a(k) is 0 from some k on.
    [[nodiscard]] const std::vector<Integer>& coefficients() const& { return coefficients_; }

    /// The first k, at least the number of coefficients, from which the recurrence holds.
    [[nodiscard]] std::int64_t holds_from() const { return counts_.holds_from; }

    /// The generating function, the sum of a(k) x^k over every k from 0, in lowest terms. The lowest power is
    /// first, and the denominator begins with 1.
    [[nodiscard]] const std::vector<Integer>& numerator() const& { return numerator_; }
    [[nodiscard]] const std::vector<Integer>& denominator() const& { return denominator_; }

    /// A temporary gives copies, so that a loop over one cannot dangle.
    [[nodiscard]] std::vector<Integer> coefficients() const&& { return coefficients_; }
    [[nodiscard]] std::vector<Integer> numerator() const&& { return numerator_; }
    [[nodiscard]] std::vector<Integer> denominator() const&& { return denominator_; }

    /// The limit superior of the k-th root of a(k), correctly rounded. 0 if a(k) is 0 from some k on.
    template <mean_type T = double>
        requires(detail::number_traits<T>::takes == detail::form::nearest)
    [[nodiscard]] T growth_rate(const options& settings = {}) const {
        const detail::format target = detail::number_traits<T>::format_for(settings);
        detail::job work(settings, "fewer digits");
        return detail::number_traits<T>::make(detail::enter<detail::find_growth_rate>(counts_, target, work),
                                              settings);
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

    detail::generating_function counts_;
    std::vector<Integer> coefficients_;
    std::vector<Integer> numerator_;
    std::vector<Integer> denominator_;
};

namespace detail {

template <coefficient_type Integer, model Model, class Query, class Labeller>
linear_recurrence<Integer> recurrence_of(const Model& subject, const Query& asked, const Labeller& label,
                                         const options& settings) {
    detail::require_no_unused_modulus<Integer>(settings);
    if constexpr (std::same_as<Model, walk>)
        if (!subject.board().is_bounded())
            unbounded_board_needs_a_number_of_moves();
    job work(settings, callers_model<Model> ? "fewer states" : "a smaller board");
    const memory_scope scope(&work.memory());
    const number_form integers{form::exact, &number_traits<Integer>::math};
    const auto source = detail::explore_for(subject, asked, label, {endless_moves, integers, 0}, work).source;
    const problem posed{source.graph, source.asked, {endless_moves, wanted_state(source.asked)}, integers};
    return linear_recurrence<Integer>(enter<find_recurrence>(posed, work));
}

} // namespace detail

/// The shortest linear recurrence of the `paths` from one start that the filter lets through. It needs a
/// finite board, or a model with finitely many states.
template <coefficient_type Integer = std::int64_t, model Model = walk,
          detail::state_of<Model> Start = detail::braced_state<Model>,
          detail::filter_of<Model> Filter = detail::braced_filter<Model>>
[[nodiscard]] linear_recurrence<Integer> recurrence(const Model& subject, const Start& start,
                                                    const Filter& filter, const options& settings = {}) {
    return detail::recurrence_of<Integer>(
        subject, detail::paths_query<Model>(start, filter),
        detail::marking<typename Model::state, decltype(filter.at)>{filter.at}, settings);
}

/// The same for the paths on which the walk is not lost.
template <coefficient_type Integer = std::int64_t, model Model = walk,
          detail::state_of<Model> Start = detail::braced_state<Model>>
[[nodiscard]] linear_recurrence<Integer> recurrence(const Model& subject, const Start& start,
                                                    const options& settings = {}) {
    return detail::recurrence_of<Integer>(subject, detail::query_for<detail::verb::paths, Model>(start),
                                          detail::no_labels{}, settings);
}

} // namespace knightwalk
