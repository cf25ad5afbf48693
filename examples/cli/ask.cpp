// Chooses the numbers to ask in, and says in a refusal which options would help.
#include "ask.hpp"

#include "asking/calls.hpp"
#include "errors.hpp"
#include "system/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace cli {
namespace {

template <class Model>
any_results results_in(number_kind numbers, const request& asked, const Model& model,
                       const kw::options& options) {
    const calls<Model> call{asked, model, options};
    switch (numbers) {
    case number_kind::exact:
        return call.template in<mpq_rational>();
    case number_kind::residue:
        return call.template in<kw::residue>();
    case number_kind::element:
        // Every count is asked for in 64 bits, and narrowed when it is written.
        return std::visit(
            [&]<class Entry>(Entry /*zero*/) {
                return call.template in<std::conditional_t<std::integral<Entry>, std::uint64_t, Entry>>();
            },
            asked.output.element);
    default:
        return call.template in<kw::decimal>();
    }
}

any_results results_in(number_kind numbers, const request& asked, const kw::options& options) {
    if (asked.aim == aim::maximize)
        return results_in(numbers, asked, kw::maximizing(with_discount<request_with_choices>{asked}),
                          options);
    if (asked.aim == aim::minimize)
        return results_in(numbers, asked, kw::minimizing(with_discount<request_with_choices>{asked}),
                          options);
    if (request_model::is_needed_for(asked))
        return results_in(numbers, asked, with_discount<request_model>{asked}, options);
    return results_in(numbers, asked, *asked.walk, options);
}

/// The rectangle that every layer covers, unless the library's result decides that.
std::optional<region> fixed_area(const request& asked) {
    // The library's grids cover a board of up to this many squares whole, and so does the answer of a model.
    constexpr double largest_whole_board = 1 << 20;
    if (asked.is_list())
        return region{{}, asked.chain->states.size()};
    if (!asked.is_grid() || !request_model::is_needed_for(asked) || !asked.walk->board().is_bounded())
        return std::nullopt;
    const region board{{}, asked.walk->board().rows(), asked.walk->board().columns()};
    return asked.start && board.area() > largest_whole_board ? std::nullopt : std::optional{board};
}

answer ask_in(number_kind numbers, const request& asked, const kw::options& options) {
    const std::shared_ptr<const results> kept = results_in(numbers, asked, options);
    const auto area = [kept, &asked, whole = fixed_area(asked)](std::size_t layer) {
        return whole ? *whole : kept->area(layer).value_or(region{asked.start.value_or(kw::square{})});
    };
    const auto at = [kept, &asked, numbers, digits = options.digits](std::size_t layer, kw::square square) {
        value found{kept->at(layer, square), {}};
        // A quantile is a whole number whatever type was asked for, so it is rounded or reduced here.
        const bool is_whole = asked.question.verb == verb::quantile;
        if (found.is_finite() && is_whole && numbers == number_kind::residue)
            found.exact = text_of(kw::residue{std::stoll(found.exact), asked.output.modulus});
        if (found.is_finite() && numbers == number_kind::decimal)
            found = {{},
                     is_whole ? text_of(kw::decimal{std::stoll(found.exact), digits})
                              : std::move(found.exact)};
        if (const auto action = kept->action_at(layer, square); action != request_with_choices::staying)
            found.choice = &asked.chain->moves.transitions[action];
        return found;
    };
    return {numbers, kept->layers(), area, at};
}

std::optional<answer> try_exactly(const request& asked, kw::options options, const number_policy& policy) {
    options.max_operations = std::min(options.max_operations, policy.exact_operations);
    // The decimals that follow bear the cost of the format.
    if (policy.decimal_beside_exact)
        options.times_printed = 1;
    try {
        return ask_in(number_kind::exact, asked, options);
    } catch (const kw::limit_error&) {
        return std::nullopt;
    }
}

answer ask_automatically(const request& asked, const kw::options& options, const number_policy& policy) {
    const std::optional<answer> exact = try_exactly(asked, options, policy);
    const bool exact_suffices = exact && !policy.decimal_beside_exact;
    answer result = exact_suffices ? *exact : ask_in(number_kind::decimal, asked, options);
    result.numbers = exact ? number_kind::exact : number_kind::decimal;
    if (exact && !exact_suffices) {
        result.at = [exact_at = exact->at, decimal_at = result.at, policy](std::size_t layer,
                                                                           kw::square square) {
            value both = decimal_at(layer, square);
            if (std::string text = exact_at(layer, square).exact; text.size() <= policy.longest_exact)
                both.exact = std::move(text);
            return both;
        };
    }
    return result;
}

answer ask_in_chosen_numbers(const request& asked, const kw::options& options, const number_policy& policy) {
    if (asked.output.numbers != number_kind::automatic)
        return ask_in(asked.output.numbers, asked, options);
    if (asked.question.measure == measure::moves)
        return ask_in(number_kind::exact, asked, options);
    return ask_automatically(asked, options, policy);
}

/// Runs `work` with the request's options, showing progress, and names in a refusal the flags that help.
template <class Work>
auto within_limits(const request& asked, const number_policy& policy, Work work) {
    progress_bar progress;
    const kw::options options{
        .modulus = asked.output.modulus,
        .digits = asked.output.digits.value_or(policy.digits),
        .max_memory = asked.max_memory,
        .max_operations = asked.max_operations,
        .threads = asked.threads == 0 ? kw::threads() : kw::threads(asked.threads),
        .progress =
            [&progress](double share_done) {
                progress.update(share_done);
                return true;
            },
        .arithmetic = kw::arithmetic_of<mpz_int>(),
        .extra_digit_on_tie = !asked.output.digits,
        .times_printed = policy.times_printed,
    };
    try {
        return work(options);
    } catch (const kw::limit_error& error) {
        const bool shorter_numbers_help = asked.output.numbers == number_kind::exact &&
                                          asked.question.verb != verb::recurrence &&
                                          asked.question.verb != verb::quantile;
        refuse("{}\nhint: {}--max-memory and --max-operations raise the limits", error.what(),
               shorter_numbers_help ? "--digits 20 or --mod 1e9+7 may cost far less; " : "");
    } catch (const std::domain_error& error) {
        reject("{}", error.what());
    } catch (const kw::number_range_error& error) {
        if (asked.output.format != output_format::c)
            throw;
        // The library's advice names C++ types.
        refuse("{}; choose {}", error.problem(),
               std::holds_alternative<double>(asked.output.element) ? "another --format" : "--type double");
    }
}

std::vector<std::string> texts_of(const std::vector<mpz_int>& integers) {
    std::vector<std::string> texts(integers.size());
    std::ranges::transform(integers, texts.begin(), [](const mpz_int& integer) { return integer.str(); });
    return texts;
}

} // namespace

answer ask(const request& asked, const number_policy& policy) {
    return within_limits(asked, policy, [&](const kw::options& options) {
        return ask_in_chosen_numbers(asked, options, policy);
    });
}

recurrence_answer ask_recurrence(const request& asked) {
    return within_limits(asked, {}, [&](const kw::options& options) {
        const auto found = asked.chain
                               ? calls{asked, with_discount<request_model>{asked}, options}.recurrence()
                               : calls{asked, *asked.walk, options}.recurrence();
        const bool exact_only = asked.output.numbers == number_kind::exact;
        return recurrence_answer{texts_of(found.coefficients()), found.holds_from(),
                                 texts_of(found.numerator()), texts_of(found.denominator()),
                                 exact_only ? "" : to_string(found.growth_rate<kw::decimal>(options))};
    });
}

} // namespace cli
