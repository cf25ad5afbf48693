// The library's results, of whatever type, as answers.
#pragma once

#include "answer.hpp"
#include "for_library.hpp"

#include <fmt/format.h>

#include <concepts>
#include <limits>
#include <memory>

namespace cli {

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
value value_of(const std::optional<T>& mean) {
    return mean ? value_of(*mean) : value{"nan", {}};
}

template <class T>
value value_of(const kw::maybe_infinite<T>& mean) {
    return mean.is_finite() ? value_of(mean.value()) : value{"inf", {}};
}

// From the library's results to answers. There are about a hundred types of result, and whatever depends on
// the type is compiled for each, so that part is kept small.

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

template <class Layer>
concept is_state_map = requires(Layer layer) { layer.contains(state_number{}); };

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
        else if constexpr (is_state_map<decltype(layer_at(layer))>)
            return value_of(layer_at(layer).at(state_at(square)));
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

inline answer answer_of(const request& asked, const std::shared_ptr<const results>& kept) {
    const region usual =
        asked.is_list() ? region{{}, asked.chain->states.size()} : region{asked.start.value_or(kw::square{})};
    return {asked.output.numbers, kept->layers(),
            [kept, usual](std::size_t layer) { return kept->area(layer).value_or(usual); },
            [kept](std::size_t layer, kw::square square) { return kept->at(layer, square); }};
}

} // namespace cli
