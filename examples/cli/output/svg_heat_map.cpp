#include "output/caption.hpp"
#include "output/formats.hpp"
#include "output/svg.hpp"
#include "strings.hpp"
#include "system/streams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace cli {
namespace {

using svg::gap;

/// A link as it is drawn: a quadratic curve.
struct curve {
    board_link link;
    svg::point from;
    svg::point control;
    svg::point to;

    /// How far it reaches to the right and down, at most.
    [[nodiscard]] svg::point extent() const {
        return {(std::max(from.x, to.x) + control.x) / 2, (std::max(from.y, to.y) + control.y) / 2};
    }
};

class heat_map {
public:
    heat_map(const request& asked, const answer& given)
        : asked_(asked), given_(given), area_(given.area(0)), scale_(scale_of_grid(asked, given, 0)),
          rows_(static_cast<double>(area_.rows)), columns_(static_cast<double>(area_.columns)) {
        constexpr double largest_cell = 60;
        constexpr double longest_side = 780;
        constexpr double thinnest_side = 24;
        double cell = std::min(largest_cell, longest_side / std::max(rows_, columns_));
        cell = cell >= 2 ? std::floor(cell) : cell;
        cell_ = {std::max(cell, thinnest_side / columns_), std::max(cell, thinnest_side / rows_)};
        corner_ = {svg::margin + widest_label(area_.origin.row, area_.rows) + gap,
                   svg::header_height + 2 * gap};
        const std::size_t end_label =
            std::max(scale_.lowest().brief().size(), scale_.highest().brief().size());
        legend_width_ = std::max(legend_width_, 2 * svg::text_width(end_label) + room_for_words);
    }

    void draw() const {
        const std::vector<curve> links = curves_of_links();
        svg::point extent = place(rows_, columns_);
        for (const curve& link : links)
            extent = {std::max(extent.x, link.extent().x), std::max(extent.y, link.extent().y)};
        const double legend_top = extent.y + 3 * gap;
        auto key = key_to_marks(asked_, area_);
        if (!links.empty())
            key.emplace_back("→ link (red if it leads back)");
        svg::begin(asked_, std::max(extent.x, corner_.x + legend_width_ + room_for_words) + svg::margin,
                   legend_top + (key.empty() ? 32 : 56) + svg::margin);
        draw_labels();
        emit_text("<g shape-rendering=\"crispEdges\">\n");
        area_.for_each_square([this](kw::square square) { draw_cell(square); });
        emit_text("</g>\n");
        for (const auto& [link, from, control, to] : links)
            svg::arrow(from, control, to, link.to < link.from ? backward_colour : black,
                       fmt::format("link from {} to {}", name_of(link.from), name_of(link.to)));
        draw_legend(legend_top);
        if (!key.empty())
            svg::text({corner_.x, legend_top + 50}, joined(key, " · "));
        svg::end();
    }

private:
    static constexpr double room_for_words = 120;
    static constexpr double legend_height = 14;
    static constexpr colour backward_colour{214, 39, 40};

    static double widest_label(std::int64_t first, std::int64_t count) {
        return svg::text_width(label_width(first, count));
    }

    [[nodiscard]] svg::point place(double row, double column) const {
        return {corner_.x + column * cell_.x, corner_.y + row * cell_.y};
    }

    /// Where a link meets a square: clear of its number, and on a board of one row or column at its outer
    /// side.
    [[nodiscard]] svg::point end_of_link(kw::square square) const {
        return place(static_cast<double>(square.row - area_.origin.row) + (area_.rows == 1 ? 1 : 0.8),
                     static_cast<double>(square.column - area_.origin.column) +
                         (area_.columns == 1 ? 1 : 0.5));
    }

    /// Each bends down or to the right, away from the labels, so that links along one line stay apart.
    [[nodiscard]] std::vector<curve> curves_of_links() const {
        constexpr double least_bend = 16;
        const double bend_per_length = area_.rows == 1 || area_.columns == 1 ? 0.5 : 0.1;
        std::vector<curve> curves;
        for (const board_link& link : asked_.described.links) {
            if (!area_.contains(link.from) || !area_.contains(link.to) || link.from == link.to)
                continue;
            const svg::point from = end_of_link(link.from);
            const svg::point to = end_of_link(link.to);
            const svg::point normal{from.y - to.y, to.x - from.x};
            const double bend = std::copysign(bend_per_length + least_bend / std::hypot(normal.x, normal.y),
                                              normal.x + normal.y);
            curves.push_back({link,
                              from,
                              {(from.x + to.x) / 2 + bend * normal.x, (from.y + to.y) / 2 + bend * normal.y},
                              to});
        }
        return curves;
    }

    void draw_labels() const {
        const double label_room = widest_label(area_.origin.column, area_.columns) + gap;
        const std::int64_t column_step = svg::whole_step(label_room, cell_.x);
        for (std::int64_t column = 0; column < area_.columns; ++column)
            if (const std::int64_t label = area_.origin.column + column; label % column_step == 0)
                svg::text({place(0, static_cast<double>(column) + 0.5).x, corner_.y - 1.5 * gap},
                          std::to_string(label), {.anchor = "middle"});
        const std::int64_t row_step = svg::whole_step(svg::label_size + gap, cell_.y);
        for (std::int64_t row = 0; row < area_.rows; ++row)
            if (const std::int64_t label = area_.origin.row + row; label % row_step == 0)
                svg::text({corner_.x - gap, place(static_cast<double>(row) + 0.5, 0).y},
                          std::to_string(label), {.anchor = "end"});
    }

    void draw_cell(kw::square square) const {
        constexpr double room_for_numbers = 48;
        constexpr double room_for_marks = 7;
        const svg::point corner = place(static_cast<double>(square.row - area_.origin.row),
                                        static_cast<double>(square.column - area_.origin.column));
        const std::string marks = marks_on(asked_, square);
        const bool is_wall = marks == "#";
        const value number = given_.at(0, square);
        const colour shade = is_wall ? wall_colour : shade_of(number, scale_);
        const double side = std::min(cell_.x, cell_.y);
        const double border = side >= 2 * room_for_marks ? 1 : 0;
        svg::box(corner, {cell_.x - border, cell_.y - border}, svg::hex(shade),
                 fmt::format("{}: {}", name_of(square), is_wall ? "wall" : number.reading()));

        const svg::point centre{corner.x + cell_.x / 2, corner.y + cell_.y / 2};
        const std::string label = !is_wall && side >= room_for_numbers ? label_for(number) : "";
        const double label_size = std::min(
            svg::label_size, (side - 4) / svg::text_width(std::max<std::size_t>(label.size(), 1), 1));
        const bool has_label = !label.empty() && label_size >= room_for_marks;
        if (has_label)
            svg::text(centre, label, {.anchor = "middle", .size = label_size, .ink = ink_on(shade)});
        if (!marks.empty() && side >= room_for_marks)
            svg::text(has_label ? svg::point{centre.x, corner.y + 11} : centre, marks,
                      {.anchor = "middle", .size = std::min(15.0, side), .ink = ink_on(shade), .bold = true});
        else if (!marks.empty() && !is_wall)
            draw_ring(centre, marks);
    }

    /// A square too small to hold its mark is ringed instead.
    static void draw_ring(svg::point centre, std::string_view marks) {
        svg::shape(
            "circle",
            fmt::format(R"(cx="{:g}" cy="{:g}" r="2" fill="white" stroke="black")", centre.x, centre.y),
            marks);
    }

    void draw_legend(double top) const {
        emit_text("<linearGradient id=\"heat\">\n");
        for (std::size_t i = 0; i < heat_colours.size(); ++i)
            emit("<stop offset=\"{:g}\" stop-color=\"{}\"/>\n",
                 static_cast<double>(i) / (heat_colours.size() - 1), svg::hex(heat_colours[i]));
        emit_text("</linearGradient>\n");
        const std::string_view kind = scale_.is_logarithmic() ? "log scale" : "linear scale";
        svg::box({corner_.x, top}, {legend_width_, legend_height}, "url(#heat)", kind);
        const double label_y = top + legend_height + 12;
        svg::text({corner_.x, label_y}, scale_.lowest().brief());
        svg::text({corner_.x + legend_width_, label_y}, scale_.highest().brief(), {.anchor = "end"});
        svg::text({corner_.x + legend_width_ / 2, label_y}, kind, {.anchor = "middle"});

        double left = corner_.x + legend_width_ + 2 * gap;
        const auto draw_swatch = [&](colour shade, std::string_view label) {
            svg::box({left, top}, {legend_height, legend_height}, svg::hex(shade), label);
            svg::text({left + legend_height + 4, top + legend_height / 2}, label);
            left += 50;
        };
        if (scale_.is_logarithmic() && scale_.has_zero())
            draw_swatch(zero_colour, "0");
        if (scale_.has_infinity())
            draw_swatch(infinity_colour, asked_.given_goal ? "nan" : "inf");
    }

    const request& asked_;
    const answer& given_;
    region area_;
    value_scale scale_;
    double rows_;
    double columns_;
    double legend_width_ = 320;
    svg::point cell_{};   ///< The width and height of a square.
    svg::point corner_{}; ///< The grid's top left.
};

} // namespace

void print_heat_map(const request& asked, const answer& given) {
    heat_map{asked, given}.draw();
}

} // namespace cli
