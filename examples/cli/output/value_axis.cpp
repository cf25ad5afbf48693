#include "output/value_axis.hpp"

#include "output/svg.hpp"

#include <algorithm>
#include <cmath>

namespace cli {
namespace {

constexpr double axis_parts = 8;

} // namespace

value_axis value_axis::linear(const value_scale& scale) {
    value_axis axis;
    axis.unit_ = scale.unit();
    const double lowest = std::min(0.0, scale.lowest().in_units_of(axis.unit_));
    const double highest =
        scale.highest().is_zero() && lowest == 0 ? 1 : scale.highest().in_units_of(axis.unit_);
    const double step = svg::round_step(highest - lowest, axis_parts);
    // A value on a tick must not gain another tick from the error of a double.
    constexpr double slack = 1e-9;
    const auto first = static_cast<int>(std::floor(lowest / step + slack));
    const auto last = static_cast<int>(std::ceil(highest / step - slack));
    axis.low_ = first * step;
    axis.span_ = (last - first) * step;
    for (int i = first; i <= last; ++i)
        axis.ticks_.push_back(
            {static_cast<double>(i - first) / (last - first), magnitude::of(i * step, axis.unit_).brief()});
    return axis;
}

value_axis value_axis::logarithmic(const value_scale& scale) {
    value_axis axis;
    axis.is_logarithmic_ = true;
    axis.unit_ = scale.lowest().exponent;
    const std::int64_t top = scale.highest().exponent + (scale.highest().mantissa > 1 ? 1 : 0);
    axis.span_ = magnitude{top, 1}.decades_above(axis.unit_);
    const std::int64_t step = svg::whole_step(axis.span_, axis_parts);
    for (std::int64_t multiple = top / step; multiple >= axis.unit_ / step; --multiple)
        if (const magnitude power{multiple * step, 1}; power.exponent <= top && power.exponent >= axis.unit_)
            axis.ticks_.push_back({axis.share(power), power.brief()});
    return axis;
}

} // namespace cli
