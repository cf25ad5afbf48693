#include "output/caption.hpp"
#include "output/formats.hpp"
#include "output/svg.hpp"
#include "system/streams.hpp"

#include <algorithm>
#include <cmath>

namespace cli {
namespace {

/// The vertical axis. Its ends are round numbers: 0 and a multiple of the step, or else powers of ten.
class value_axis {
public:
    struct tick {
        double share;
        std::string label;
    };

    explicit value_axis(const value_scale& scale)
        : is_logarithmic_(scale.is_logarithmic()), unit_(scale.highest().exponent) {
        constexpr double parts = 8;
        const double highest = std::max(1.0, scale.highest().mantissa);
        if (!is_logarithmic_) {
            const double step = svg::round_step(highest, parts);
            const auto steps = static_cast<int>(std::ceil(highest / step));
            span_ = steps * step;
            for (int i = 0; i <= steps; ++i)
                ticks_.push_back({static_cast<double>(i) / steps, magnitude::of(i * step, unit_).brief()});
            return;
        }
        const std::int64_t top = unit_ + (highest > 1 ? 1 : 0);
        unit_ = scale.lowest().exponent;
        span_ = magnitude{top, 1}.decades_above(unit_);
        const std::int64_t step = svg::whole_step(span_, parts);
        for (std::int64_t multiple = top / step; multiple >= unit_ / step; --multiple)
            if (const magnitude power{multiple * step, 1}; power.exponent <= top && power.exponent >= unit_)
                ticks_.push_back({share(power), power.brief()});
    }

    /// From 0 at the bottom to 1 at the top.
    [[nodiscard]] double share(const magnitude& size) const {
        return (is_logarithmic_ ? size.decades_above(unit_) : size.in_units_of(unit_)) / span_;
    }

    [[nodiscard]] const std::vector<tick>& ticks() const { return ticks_; }

private:
    bool is_logarithmic_;
    std::int64_t unit_; ///< The power of ten that places are measured from.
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
        : asked_(asked), given_(given), scale_(scale_of_series(asked, given)), axis_(scale_) {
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
    static constexpr double gap = 8;
    static constexpr double plot_width = 640;
    static constexpr double plot_height = 340;
    static constexpr double top = svg::header_height + 3 * gap;
    static constexpr colour grid_ink{224, 224, 224};
    static constexpr colour line_ink = heat_colours[2];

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
            svg::line({left_, y_of(share)}, {left_ + plot_width, y_of(share)}, grid_ink);
            svg::text({left_ - gap, y_of(share)}, label, {.anchor = "end"});
        }
        if (bottom_ > y_of(0.0))
            svg::text({left_ - gap, bottom_}, "0", {.anchor = "end"});
        svg::line({left_, top}, {left_, y_of(0.0)}, svg::label_ink);
        svg::text({svg::margin, top - 2.5 * gap},
                  fmt::format("{}{}", asked_.question.measure == measure::count ? "paths" : "chance",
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
             svg::hex(line_ink));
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
                    x_of(layer), y_of(number).value_or(bottom_), radius, svg::hex(line_ink)),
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

} // namespace

void print_line_chart(const request& asked, const answer& given) {
    line_chart{asked, given}.draw();
}

} // namespace cli
