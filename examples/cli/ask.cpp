// The only file that asks the library questions, so that the code for each number type is compiled once.
#include "ask.hpp"

#include "errors.hpp"
#include "system/progress.hpp"

#include <boost/multiprecision/gmp.hpp>
#include <fmt/format.h>
#include <knightwalk/compiled.hpp>
#include <knightwalk/knightwalk.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <memory>
#include <stdexcept>
#include <utility>

namespace cli {
namespace {

using boost::multiprecision::mpq_rational;
using boost::multiprecision::mpz_int;

// From the library's numbers to text.

template <class T>
concept gmp_number = std::same_as<T, mpq_rational> || std::same_as<T, mpz_int>;

template <class T>
concept fixed_point = requires(T number) { number.raw; };

template <class T>
value value_of(const T& number) {
    if constexpr (gmp_number<T>)
        return {number.str(), {}};
    else if constexpr (std::same_as<T, kw::decimal>)
        return {{}, to_string(number)};
    else if constexpr (std::same_as<T, kw::residue>)
        return {std::to_string(number.value()), {}};
    else if constexpr (fixed_point<T>)
        return {std::to_string(number.raw), {}};
    else if constexpr (std::floating_point<T>)
        return {fmt::format("{:.{}g}", number, std::numeric_limits<T>::max_digits10), {}};
    else
        return {std::to_string(number), {}};
}

template <class T>
value value_of(const kw::maybe_infinite<T>& mean) {
    return mean.is_finite() ? value_of(mean.value()) : value{"inf", {}};
}

// From the library's results to answers. There are some fifty types of result, and whatever depends on the
// type is compiled for each, so that part is kept small.

/// What the library returned, whatever its type.
class results {
public:
    virtual ~results() = default;
    [[nodiscard]] virtual std::size_t layers() const = 0;
    /// Empty unless the layer is a grid.
    [[nodiscard]] virtual std::optional<region> area(std::size_t layer) const = 0;
    [[nodiscard]] virtual value at(std::size_t layer, kw::square square) const = 0;
};

template <class Layer>
concept is_grid = requires(Layer layer) { layer.origin(); };

/// `Held` is a std::vector with a layer for each count of moves, or else the only layer.
template <class Held>
class results_of final : public results {
public:
    explicit results_of(Held held) : held_(std::move(held)) {}

    [[nodiscard]] std::size_t layers() const override {
        if constexpr (is_series)
            return held_.size();
        return 1;
    }

    [[nodiscard]] std::optional<region> area(std::size_t layer) const override {
        const auto& found = layer_at(layer);
        if constexpr (is_grid<decltype(found)>)
            return region{found.origin(), found.rows(), found.columns()};
        return std::nullopt;
    }

    [[nodiscard]] value at(std::size_t layer, kw::square square) const override {
        if constexpr (is_grid<decltype(layer_at(layer))>)
            return value_of(layer_at(layer).at(square));
        else
            return value_of(layer_at(layer));
    }

private:
    static constexpr bool is_series = requires(Held held) { held.capacity(); };

    [[nodiscard]] const auto& layer_at(std::size_t layer) const {
        if constexpr (is_series)
            return held_[layer];
        else
            return held_;
    }

    Held held_;
};

using any_results = std::unique_ptr<const results>;

template <class Held>
any_results hold(Held held) {
    const results* const made = new results_of<Held>(std::move(held));
    return any_results{made};
}

answer answer_of(const request& asked, const std::shared_ptr<const results>& kept) {
    const region start{asked.start.value_or(kw::square{})};
    return {asked.output.numbers, kept->layers(),
            [kept, start](std::size_t layer) { return kept->area(layer).value_or(start); },
            [kept](std::size_t layer, kw::square square) { return kept->at(layer, square); }};
}

// The questions.

kw::path_filter filter_of(const request& asked) {
    return {.at = asked.at ? kw::place{*asked.at} : kw::place{kw::every_square},
            .leaving = asked.leaving,
            .cumulative = asked.cumulative};
}

/// One count is asked for as a series of one, which halves the code to compile.
kw::series series_of(const request& asked) {
    return {asked.moves->first, asked.moves->last};
}

template <class Question>
answer from_start(const request& asked, Question question) {
    return answer_of(asked, asked.start ? hold(question(*asked.start)) : hold(question(kw::every_square)));
}

/// For a question that takes a start and, optionally, the square to answer for.
template <class Question>
answer on_squares(const request& asked, Question question) {
    if (!asked.at)
        return answer_of(asked, hold(question(*asked.start)));
    return from_start(asked, [&](auto start) { return question(start, *asked.at); });
}

template <class T>
answer ask_count(const request& asked, const kw::options& options) {
    return from_start(asked, [&](auto start) {
        return kw::paths<T>(asked.walk, series_of(asked), start, filter_of(asked), options);
    });
}

template <class T>
answer ask_chance(const request& asked, const kw::options& options) {
    const kw::walk& walk = asked.walk;
    if (asked.question.verb == verb::stationary)
        return on_squares(asked,
                          [&](auto... squares) { return kw::stationary<T>(walk, squares..., options); });
    if (!asked.moves)
        return from_start(asked, [&](auto start) { return kw::reach<T>(walk, start, options); });
    const kw::series moves = series_of(asked);
    if (asked.question.verb == verb::position)
        return on_squares(asked,
                          [&](auto... squares) { return kw::position<T>(walk, moves, squares..., options); });
    return from_start(asked, [&](auto start) {
        if (asked.question.verb == verb::exit)
            return kw::exit_chance<T>(walk, moves, start, options);
        if (asked.question.verb == verb::reach)
            return kw::reach<T>(walk, moves, start, options);
        return kw::survival<T>(walk, moves, start, options);
    });
}

template <class T>
answer ask_mean(const request& asked, const kw::options& options) {
    const kw::walk& walk = asked.walk;
    if (asked.question.verb == verb::visits)
        return on_squares(asked, [&](auto... squares) { return kw::visits<T>(walk, squares..., options); });
    return from_start(asked, [&](auto start) {
        if (asked.question.verb == verb::return_time)
            return kw::return_time<T>(walk, start, options);
        if (asked.variance)
            return kw::duration_variance<T>(walk, start, options);
        return kw::duration<T>(walk, start, options);
    });
}

template <class T, class Count = T>
answer ask_any(const request& asked, const kw::options& options) {
    if (asked.question.measure == measure::count)
        return ask_count<Count>(asked, options);
    return asked.question.measure == measure::mean ? ask_mean<T>(asked, options)
                                                   : ask_chance<T>(asked, options);
}

// The choice of numbers.

answer ask_exactly(const request& asked, const kw::options& options) {
    return ask_any<mpq_rational, mpz_int>(asked, options);
}

std::optional<answer> try_exactly(const request& asked, kw::options options, const number_policy& policy) {
    options.max_operations = std::min(options.max_operations, policy.exact_operations);
    try {
        return ask_exactly(asked, options);
    } catch (const kw::limit_error&) {
        return std::nullopt;
    }
}

answer ask_automatically(const request& asked, const kw::options& options, const number_policy& policy) {
    const std::optional<answer> exact = try_exactly(asked, options, policy);
    const bool exact_suffices = exact && !policy.decimal_beside_exact;
    answer result = exact_suffices ? *exact : ask_any<kw::decimal>(asked, options);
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
    switch (asked.output.numbers) {
    case number_kind::automatic:
        break;
    case number_kind::exact:
        return ask_exactly(asked, options);
    case number_kind::decimal:
        return ask_any<kw::decimal>(asked, options);
    case number_kind::residue:
        return ask_any<kw::residue>(asked, options);
    case number_kind::float32:
        return ask_any<float>(asked, options);
    case number_kind::float64:
        return ask_any<double>(asked, options);
    case number_kind::fixed8:
        return ask_chance<kw::fixed<8>>(asked, options);
    case number_kind::fixed16:
        return ask_chance<kw::fixed<16>>(asked, options);
    case number_kind::fixed32:
        return ask_chance<kw::fixed<32>>(asked, options);
    case number_kind::fixed64:
        return ask_chance<kw::fixed<64>>(asked, options);
    case number_kind::integer:
        return ask_count<std::uint64_t>(asked, options);
    }
    return ask_automatically(asked, options, policy);
}

/// Runs `work` with the request's options, showing progress, and names in a refusal the flags that help.
template <class Work>
auto within_limits(const request& asked, int digits, Work work) {
    progress_bar progress;
    const kw::options options{
        .modulus = asked.output.modulus,
        .digits = asked.output.digits.value_or(digits),
        .max_memory = asked.limits.memory,
        .max_operations = asked.limits.operations,
        .threads = asked.limits.threads == 0 ? kw::threads() : kw::threads(asked.limits.threads),
        .progress =
            [&progress](double share_done) {
                progress.update(share_done);
                return true;
            },
    };
    try {
        return work(options);
    } catch (const kw::limit_error& error) {
        const bool shorter_numbers_help =
            asked.output.numbers == number_kind::exact && asked.question.verb != verb::recurrence;
        throw past_limit(
            fmt::format("{}\nhint: {}--max-memory and --max-operations raise the limits", error.what(),
                        shorter_numbers_help ? "--digits 20 or --mod 1e9+7 may cost far less; " : ""));
    } catch (const kw::number_range_error& error) {
        if (asked.output.format != output_format::c)
            throw;
        // The library's advice names C++ types.
        throw past_limit(
            fmt::format("{}; choose {}", error.problem(),
                        asked.output.numbers == number_kind::float64 ? "another --format" : "--type double"));
    }
}

std::vector<std::string> texts_of(const std::vector<mpz_int>& integers) {
    std::vector<std::string> texts(integers.size());
    std::ranges::transform(integers, texts.begin(), [](const mpz_int& integer) { return integer.str(); });
    return texts;
}

} // namespace

answer ask(const request& asked, const number_policy& policy) {
    return within_limits(asked, policy.digits, [&](const kw::options& options) {
        return ask_in_chosen_numbers(asked, options, policy);
    });
}

recurrence_answer ask_recurrence(const request& asked) {
    return within_limits(asked, usual_digits, [&](const kw::options& options) {
        const auto found = kw::recurrence<mpz_int>(asked.walk, *asked.start, filter_of(asked), options);
        const bool exact_only = asked.output.numbers == number_kind::exact;
        return recurrence_answer{texts_of(found.coefficients()), found.holds_from(),
                                 texts_of(found.numerator()), texts_of(found.denominator()),
                                 exact_only ? "" : to_string(found.growth_rate<kw::decimal>(options))};
    });
}

} // namespace cli
