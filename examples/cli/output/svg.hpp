// What the kinds of picture share. Every piece of text passes through here, and is escaped.
#pragma once

#include "output/palette.hpp"
#include "request.hpp"

#include <string>
#include <string_view>

namespace cli::svg {

inline constexpr double margin = 24;
inline constexpr double gap = 8;
inline constexpr double header_height = 72;
inline constexpr double label_size = 12;
inline constexpr colour label_ink{68, 68, 68};
inline constexpr colour grid_ink{224, 224, 224};
inline constexpr colour data_ink = heat_colours[2];

struct point {
    double x;
    double y;
};

struct text_style {
    std::string_view anchor = "start";
    double size = label_size;
    colour ink = label_ink;
    bool bold = false;
};

/// "#rrggbb".
std::string hex(colour shade);

/// A generous guess, since the viewer chooses the font.
double text_width(std::size_t characters, double size = label_size);

/// Opens a picture of at least this width, and prints its title and subtitle.
void begin(const request& asked, double width, double height);
void end();

/// The text is centred vertically on `at`.
void text(point at, std::string_view words, const text_style& style = {});

void line(point from, point to, colour ink);

/// A curve that is pulled towards `control`, with a head at `to`. It shows `tooltip` on hover.
void arrow(point from, point control, point to, colour ink, std::string_view tooltip);

/// A shape, given as its attributes, that shows `tooltip` on hover.
void shape(std::string_view element, std::string_view attributes, std::string_view tooltip);

/// A rectangle that does so.
void box(point corner, point size, std::string_view fill, std::string_view tooltip);

/// A round step, of 1, 2 or 5 times a power of ten, that cuts `span` into at most `parts`.
double round_step(double span, double parts);

/// The same, but at least 1.
std::int64_t whole_step(double span, double parts);

} // namespace cli::svg
