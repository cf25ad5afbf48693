// The library's results, of whatever type, as text.
#pragma once

#include "asking/subjects.hpp"

#include <fmt/format.h>

#include <concepts>
#include <limits>
#include <memory>

namespace cli {

using boost::multiprecision::mpq_rational;
using boost::multiprecision::mpz_int;

inline std::string text_of(const mpq_rational& number) {
    return number.str();
}

inline std::string text_of(const kw::decimal& number) {
    return to_string(number);
}

/// With enough digits for a compiler to arrive at the same bits.
template <std::floating_point Float>
std::string text_of(Float number) {
    return fmt::format("{:.{}g}", number, std::numeric_limits<Float>::max_digits10);
}

template <int Bits>
std::string text_of(kw::fixed<Bits> chance) {
    return std::to_string(chance.raw);
}

inline std::string text_of(const kw::residue& number) {
    return std::to_string(number.value());
}

std::string text_of(std::integral auto number) {
    return std::to_string(number);
}

template <class T>
std::string text_of(const std::optional<T>& mean) {
    return mean ? text_of(*mean) : "nan";
}

template <class T>
std::string text_of(const kw::maybe_infinite<T>& mean) {
    return mean.is_finite() ? text_of(mean.value()) : "inf";
}

template <class T>
std::string text_of(const kw::decision<T, request_with_choices::action>& best) {
    return text_of(best.value);
}

/// What the library returned. There are many types of result, and whatever depends on the type is compiled
/// for each, so that part is kept small.
class results {
public:
    virtual ~results() = default;
    [[nodiscard]] virtual std::size_t layers() const = 0;
    /// The smallest rectangle around the layer's places. Empty if it is one number.
    [[nodiscard]] virtual std::optional<region> area(std::size_t layer) const = 0;
    [[nodiscard]] virtual std::string at(std::size_t layer, kw::square square) const = 0;
    /// The best action in a state, if the layer has one for each.
    [[nodiscard]] virtual request_with_choices::action action_at(std::size_t layer,
                                                                 kw::square square) const = 0;
};

template <class Layer>
concept is_grid = requires(Layer layer) { layer.origin(); };

template <class Layer>
concept is_state_map = requires(Layer layer) { layer.contains(kw::square{}); };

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
        std::optional<region> around;
        if constexpr (is_state_map<decltype(found)>)
            for (const auto& [state, number] : found)
                if (state != nowhere)
                    around = around.value_or(region{state}).with(state);
        return around;
    }

    [[nodiscard]] std::string at(std::size_t layer, kw::square square) const override {
        if constexpr (is_grid<decltype(layer_at(layer))>)
            return text_of(layer_at(layer).at(square));
        else if constexpr (is_state_map<decltype(layer_at(layer))>)
            return layer_at(layer).contains(square) ? text_of(layer_at(layer).at(square)) : "0";
        else
            return text_of(layer_at(layer));
    }

    [[nodiscard]] request_with_choices::action action_at([[maybe_unused]] std::size_t layer,
                                                         [[maybe_unused]] kw::square square) const override {
        if constexpr (requires { layer_at(layer).begin()->second.action; })
            return layer_at(layer).at(square).action.value_or(request_with_choices::staying);
        else
            return request_with_choices::staying;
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

} // namespace cli
