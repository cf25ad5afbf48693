// A chain's answer as a bar for each state.
#include "output/caption.hpp"
#include "output/formats.hpp"
#include "output/svg.hpp"
#include "output/value_axis.hpp"
#include "strings.hpp"

#include <algorithm>
#include <cmath>

namespace cli {
namespace {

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
    static constexpr double gap = 8;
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

void print_bar_chart(const request& asked, const answer& given) {
    bar_chart{asked, given}.draw();
}

} // namespace cli
