#include "output/svg.hpp"

#include "output/caption.hpp"
#include "strings.hpp"
#include "system/streams.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cli::svg {
namespace {

std::string escaped(std::string_view words) {
    std::string text = printable(words);
    for (const auto& [sign, entity] : {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}})
        if (text.find(sign) != std::string::npos)
            text = joined(split<char>(text, sign), entity);
    return text;
}

} // namespace

std::string hex(colour shade) {
    return fmt::format("#{:02x}{:02x}{:02x}", shade.red, shade.green, shade.blue);
}

double text_width(std::size_t characters, double size) {
    return 0.64 * size * static_cast<double>(characters);
}

void begin(const request& asked, double width, double height) {
    constexpr std::size_t longest_line = 120;
    constexpr double title_size = 16;
    const bool has_own_title = !asked.output.title.empty();
    const std::string title = has_own_title ? asked.output.title : headline(asked);
    const std::string subtitle = has_own_title ? headline(asked) + "; " + setting(asked) : setting(asked);
    const std::string shown_title = shortened(title, longest_line);
    const std::string shown_subtitle = shortened(subtitle, longest_line);
    width = std::max({width, 2 * margin + text_width(shown_title.size(), title_size),
                      2 * margin + text_width(shown_subtitle.size())});
    emit(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}")"
        R"( font-family="sans-serif" role="img">)"
        "\n<title>{2}</title>\n<desc>{3}</desc>\n"
        R"(<rect width="100%" height="100%" fill="#ffffff"/>)"
        "\n",
        std::ceil(width), std::ceil(height), escaped(title), escaped(subtitle));
    text({margin, margin + 4}, shown_title, {.size = title_size, .ink = black, .bold = true});
    text({margin, margin + 26}, shown_subtitle);
}

void end() {
    emit_text("</svg>\n");
}

void text(point at, std::string_view words, const text_style& style) {
    constexpr double middle_to_baseline = 0.35;
    // Text lets the pointer through to the shape beneath, which has the tooltip.
    emit(
        R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" text-anchor="{}" fill="{}"{} pointer-events="none">{}</text>)"
        "\n",
        at.x, at.y + middle_to_baseline * style.size, style.size, style.anchor, hex(style.ink),
        style.bold ? R"( font-weight="bold")" : "", escaped(words));
}

void line(point from, point to, colour ink) {
    emit(R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" stroke="{}"/>)"
         "\n",
         from.x, from.y, to.x, to.y, hex(ink));
}

void arrow(point from, point control, point to, colour ink, std::string_view tooltip) {
    constexpr double head = 8;
    constexpr double head_angle = 0.45;
    const double back = std::atan2(control.y - to.y, control.x - to.x);
    const auto barb = [&](double angle) {
        return fmt::format("{:.1f},{:.1f}", to.x + head * std::cos(angle), to.y + head * std::sin(angle));
    };
    const std::string outline = fmt::format(
        R"(d="M{0:.1f},{1:.1f} Q{2:.1f},{3:.1f} {4:.1f},{5:.1f} M{6} L{4:.1f},{5:.1f} L{7}" fill="none")"
        R"( stroke-linecap="round" stroke-linejoin="round")",
        from.x, from.y, control.x, control.y, to.x, to.y, barb(back - head_angle), barb(back + head_angle));
    // The white border sets it off from any shade beneath.
    emit("<path {} stroke=\"#ffffff\" stroke-width=\"3.5\"/>\n", outline);
    shape("path", fmt::format(R"({} stroke="{}" stroke-width="1.5")", outline, hex(ink)), tooltip);
}

void shape(std::string_view element, std::string_view attributes, std::string_view tooltip) {
    emit("<{0} {1}><title>{2}</title></{0}>\n", element, attributes, escaped(tooltip));
}

void box(point corner, point size, std::string_view fill, std::string_view tooltip) {
    shape("rect",
          fmt::format(R"(x="{:g}" y="{:g}" width="{:g}" height="{:g}" fill="{}")", corner.x, corner.y, size.x,
                      size.y, fill),
          tooltip);
}

double round_step(double span, double parts) {
    const double least = span / parts;
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5})
        if (factor * power >= least)
            return factor * power;
    return 10 * power;
}

std::int64_t whole_step(double span, double parts) {
    return std::llround(round_step(std::max(span, parts), parts));
}

} // namespace cli::svg
