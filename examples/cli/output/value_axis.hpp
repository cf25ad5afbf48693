#pragma once

#include "output/scale.hpp"

#include <string>
#include <vector>

namespace cli {

/// A chart's axis of values. Its ends are round numbers.
class value_axis {
public:
    struct tick {
        double share;
        std::string label;
    };

    /// It includes 0, and its ticks are the multiples of one step.
    static value_axis linear(const value_scale& scale);

    /// Its ticks are powers of ten. The scale must be logarithmic.
    static value_axis logarithmic(const value_scale& scale);

    /// From 0 at the low end to 1 at the high one.
    [[nodiscard]] double share(const magnitude& size) const {
        return ((is_logarithmic_ ? size.decades_above(unit_) : size.in_units_of(unit_)) - low_) / span_;
    }

    [[nodiscard]] const std::vector<tick>& ticks() const { return ticks_; }

private:
    bool is_logarithmic_ = false;
    std::int64_t unit_ = 0; ///< The power of ten that places are measured from.
    double low_ = 0;
    double span_ = 1;
    std::vector<tick> ticks_;
};

} // namespace cli
