#include "output/caption.hpp"
#include "output/formats.hpp"
#include "output/svg.hpp"
#include "output/value_axis.hpp"
#include "system/streams.hpp"

#include <algorithm>
#include <cmath>

namespace cli {
namespace {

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
    static constexpr double gap = 8;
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

} // namespace

void print_line_chart(const request& asked, const answer& given) {
    line_chart{asked, given}.draw();
}

} // namespace cli
