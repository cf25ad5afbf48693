// A series as a line chart, and a chain's answer as a bar for each state.
#include "output/caption.hpp"
#include "output/formats.hpp"
#include "output/svg.hpp"
#include "system/streams.hpp"

#include <algorithm>
#include <cmath>

namespace cli {
namespace {

using svg::gap;

/// A chart's axis of values. Its ends are round numbers.
class value_axis {
public:
    struct tick {
        double share;
        std::string label;
    };

    /// It includes 0, and its ticks are the multiples of one step.
    static value_axis linear(const value_scale& scale) {
        value_axis axis;
        axis.unit_ = scale.unit();
        const double lowest = std::min(0.0, scale.lowest().in_units_of(axis.unit_));
        const double highest =
            scale.highest().is_zero() && lowest == 0 ? 1 : scale.highest().in_units_of(axis.unit_);
        const double step = svg::round_step(highest - lowest, most_parts);
        // A value on a tick must not gain another tick from the error of a double.
        constexpr double slack = 1e-9;
        const auto first = static_cast<int>(std::floor(lowest / step + slack));
        const auto last = static_cast<int>(std::ceil(highest / step - slack));
        axis.low_ = first * step;
        axis.span_ = (last - first) * step;
        for (int i = first; i <= last; ++i)
            axis.ticks_.push_back({static_cast<double>(i - first) / (last - first),
                                   magnitude::of(i * step, axis.unit_).brief()});
        return axis;
    }

    /// Its ticks are powers of ten. The scale must be logarithmic.
    static value_axis logarithmic(const value_scale& scale) {
        value_axis axis;
        axis.is_logarithmic_ = true;
        axis.unit_ = scale.lowest().exponent;
        const std::int64_t top = scale.highest().exponent + (scale.highest().mantissa > 1 ? 1 : 0);
        axis.span_ = magnitude{top, 1}.decades_above(axis.unit_);
        const std::int64_t step = svg::whole_step(axis.span_, most_parts);
        for (std::int64_t multiple = top / step; multiple >= axis.unit_ / step; --multiple)
            if (const magnitude power{multiple * step, 1};
                power.exponent <= top && power.exponent >= axis.unit_)
                axis.ticks_.push_back({axis.share(power), power.brief()});
        return axis;
    }

    /// From 0 at the low end to 1 at the high one.
    [[nodiscard]] double share(const magnitude& size) const {
        return ((is_logarithmic_ ? size.decades_above(unit_) : size.in_units_of(unit_)) - low_) / span_;
    }

    [[nodiscard]] const std::vector<tick>& ticks() const { return ticks_; }

private:
    static constexpr double most_parts = 8;

    bool is_logarithmic_ = false;
    std::int64_t unit_ = 0; ///< The power of ten that places are measured from.
    double low_ = 0;
    double span_ = 1;
    std::vector<tick> ticks_;
};

value_scale scale_of_series(const request& asked, const answer& given) {
    value_scale scale;
    for (std::size_t layer = 0; layer < given.layers; ++layer)
        scale.include(magnitude::of(given.at(layer, *asked.start)));
    return scale;
}

class line_chart {
public:
    line_chart(const request& asked, const answer& given)
        : asked_(asked), given_(given), scale_(scale_of_series(asked, given)),
          axis_(scale_.is_logarithmic() ? value_axis::logarithmic(scale_) : value_axis::linear(scale_)) {
        for (const auto& tick : axis_.ticks())
            left_ = std::max(left_, svg::margin + svg::text_width(tick.label.size()) + gap);
        // A logarithmic axis has no place for 0, which gets a line of its own below it.
        if (scale_.is_logarithmic() && scale_.has_zero())
            bottom_ += 3 * gap;
    }

    void draw() const {
        const double label_room = svg::text_width(std::to_string(asked_.moves->last).size());
        svg::begin(asked_, left_ + plot_width + label_room / 2 + svg::margin,
                   bottom_ + 5 * gap + svg::margin);
        draw_value_axis();
        draw_moves_axis(label_room);
        draw_line();
        draw_points();
        svg::end();
    }

private:
    static constexpr double plot_width = 640;
    static constexpr double plot_height = 340;
    static constexpr double top = svg::header_height + 3 * gap;

    [[nodiscard]] double x_of(std::size_t layer) const {
        const auto last = static_cast<double>(given_.layers - 1);
        return left_ + plot_width * (last == 0 ? 0.5 : static_cast<double>(layer) / last);
    }

    static double y_of(double share) { return top + plot_height * (1 - share); }

    /// Empty for a 0 on a logarithmic axis.
    [[nodiscard]] std::optional<double> y_of(const value& number) const {
        const magnitude size = magnitude::of(number).value();
        if (scale_.is_logarithmic() && size.is_zero())
            return std::nullopt;
        return y_of(axis_.share(size));
    }

    void draw_value_axis() const {
        for (const auto& [share, label] : axis_.ticks()) {
            svg::line({left_, y_of(share)}, {left_ + plot_width, y_of(share)}, svg::grid_ink);
            svg::text({left_ - gap, y_of(share)}, label, {.anchor = "end"});
        }
        if (bottom_ > y_of(0.0))
            svg::text({left_ - gap, bottom_}, "0", {.anchor = "end"});
        svg::line({left_, top}, {left_, y_of(0.0)}, svg::label_ink);
        svg::text({svg::margin, top - 2.5 * gap},
                  fmt::format("{}{}",
                              asked_.question.measure == measure::chance ? "chance" : asked_.question.name,
                              scale_.is_logarithmic() ? " (log scale)" : ""));
    }

    void draw_moves_axis(double label_room) const {
        const double labels = std::min(10.0, plot_width / (label_room + 2 * gap));
        const std::int64_t step = svg::whole_step(static_cast<double>(given_.layers - 1), labels);
        svg::line({left_, bottom_}, {left_ + plot_width, bottom_}, svg::label_ink);
        for (std::size_t layer = 0; layer < given_.layers; ++layer) {
            if (asked_.moves_at(layer) % step != 0)
                continue;
            svg::line({x_of(layer), bottom_}, {x_of(layer), bottom_ + gap / 2}, svg::label_ink);
            svg::text({x_of(layer), bottom_ + 2 * gap}, std::to_string(asked_.moves_at(layer)),
                      {.anchor = "middle"});
        }
        svg::text({left_ + plot_width / 2, bottom_ + 4.5 * gap}, "moves (k)", {.anchor = "middle"});
    }

    void draw_line() const {
        emit(R"(<polyline fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round" points=")",
             svg::hex(svg::data_ink));
        for (std::size_t layer = 0; layer < given_.layers; ++layer)
            if (const auto y = y_of(given_.at(layer, *asked_.start)))
                emit("{:.1f},{:.1f} ", x_of(layer), *y);
        emit_text("\"/>\n");
    }

    void draw_points() const {
        const double radius = std::clamp(plot_width / static_cast<double>(3 * given_.layers), 1.0, 3.5);
        for (std::size_t layer = 0; layer < given_.layers; ++layer) {
            const value number = given_.at(layer, *asked_.start);
            // The unseen stroke makes a small point easier to hover over.
            svg::shape(
                "circle",
                fmt::format(
                    R"(cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="transparent" stroke-width="6")",
                    x_of(layer), y_of(number).value_or(bottom_), radius, svg::hex(svg::data_ink)),
                fmt::format("{}: {}", moves_in_words(asked_.moves_at(layer)), number.reading()));
        }
    }

    const request& asked_;
    const answer& given_;
    value_scale scale_;
    value_axis axis_;
    double left_ = 0;
    double bottom_ = top + plot_height;
};

class bar_chart {
public:
    /// The axis is always linear, since a bar's length is read from 0.
    bar_chart(const request& asked, const answer& given)
        : asked_(asked), given_(given), states_(asked.chain->states),
          axis_(value_axis::linear(scale_of_grid(asked, given, 0))),
          pitch_(std::min(full_pitch, tallest_plot / states_.size())),
          label_step_(static_cast<state_number>(svg::whole_step(svg::label_size + 2, pitch_))) {
        for (state_number state = 0; state < states_.size(); state += label_step_)
            left_ = std::max(left_, svg::margin + svg::text_width(length_of(label_of(state))) + gap);
    }

    void draw() const {
        const double bottom = y_of(states_.size());
        svg::begin(asked_, x_of(1) + room_for_values + svg::margin, bottom + 3 * gap + svg::margin);
        for (const auto& [share, label] : axis_.ticks()) {
            svg::line({x_of(share), top}, {x_of(share), bottom}, svg::grid_ink);
            svg::text({x_of(share), bottom + 2 * gap}, label, {.anchor = "middle"});
        }
        for (state_number state = 0; state < states_.size(); ++state)
            draw_bar(state);
        svg::line({x_of(axis_.share({})), top}, {x_of(axis_.share({})), bottom}, svg::label_ink);
        svg::end();
    }

private:
    static constexpr double top = svg::header_height;
    static constexpr double plot_width = 520;
    static constexpr double tallest_plot = 2400;
    static constexpr double full_pitch = 24;
    static constexpr double room_for_values = 64;

    [[nodiscard]] double x_of(double share) const { return left_ + plot_width * share; }
    [[nodiscard]] double y_of(double row) const { return top + pitch_ * row; }

    [[nodiscard]] std::string label_of(state_number state) const {
        constexpr std::size_t longest_name = 32;
        const std::string roles = roles_of(asked_, square_of(state));
        return shortened(states_[state], longest_name) + (roles.empty() ? "" : " (" + roles + ')');
    }

    /// A value with no size, such as inf, has a pale bar across the plot.
    void draw_bar(state_number state) const {
        const value number = given_.at(0, square_of(state));
        const std::optional<magnitude> size = magnitude::of(number);
        const double base = x_of(axis_.share({}));
        const double tip = x_of(size ? axis_.share(*size) : 1);
        const double border = label_step_ == 1 ? pitch_ / 8 : 0;
        svg::box({std::min(base, tip), y_of(state) + border}, {std::abs(tip - base), pitch_ - 2 * border},
                 svg::hex(size ? svg::data_ink : infinity_colour),
                 fmt::format("{}: {}", states_[state], number.reading()));
        const double middle = y_of(state + 0.5);
        if (state % label_step_ == 0)
            svg::text({left_ - gap, middle}, label_of(state), {.anchor = "end"});
        if (label_step_ == 1)
            svg::text({std::max(base, tip) + gap / 2, middle}, label_for(number));
    }

    const request& asked_;
    const answer& given_;
    const name_table& states_;
    value_axis axis_;
    double pitch_;            ///< From one bar to the next.
    state_number label_step_; ///< Where bars are too thin for text, only some have a name.
    double left_ = 0;
};

} // namespace

void print_line_chart(const request& asked, const answer& given) {
    line_chart{asked, given}.draw();
}

void print_bar_chart(const request& asked, const answer& given) {
    bar_chart{asked, given}.draw();
}

} // namespace cli
