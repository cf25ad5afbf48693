// Answers as text, so that no format needs to know the library's number types.
#pragma once

#include "request.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace cli {

/// At least one of the two is present.
struct value {
    std::string
        exact; ///< A fraction, an integer, a residue, a C element, "inf", or "nan" where there is no answer.
    std::string decimal; ///< Rounded, and laid out as by %g.

    [[nodiscard]] const std::string& best() const { return exact.empty() ? decimal : exact; }

    [[nodiscard]] bool is_finite() const { return exact != "inf" && exact != "nan"; }

    /// For a person: "1/16 = 0.0625".
    [[nodiscard]] std::string reading() const {
        return exact.find('/') == std::string::npos || decimal.empty() ? best() : exact + " = " + decimal;
    }
};

/// One layer for each count of moves. Unless the request is for a grid, a layer is the start's square alone.
struct answer {
    number_kind numbers;
    std::size_t layers;
    std::function<region(std::size_t layer)> area;
    /// Formats on demand, so that a large answer is never held as text.
    std::function<value(std::size_t layer, kw::square square)> at;
};

struct recurrence_answer {
    std::vector<std::string> coefficients;
    std::int64_t holds_from;
    std::vector<std::string> numerator;
    std::vector<std::string> denominator;
    std::string growth_rate; ///< Empty under --exact.
};

} // namespace cli
