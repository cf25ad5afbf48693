// The colours of heat maps, on a terminal and in pictures.
#pragma once

#include "output/scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace cli {

struct colour {
    int red;
    int green;
    int blue;
};

inline constexpr colour black{0, 0, 0};
inline constexpr colour white{255, 255, 255};
inline constexpr colour wall_colour{110, 110, 110};
inline constexpr colour infinity_colour{255, 214, 231};
inline constexpr colour zero_colour{16, 16, 16}; ///< For a logarithmic scale, which has no place for 0.

/// Viridis. It grows steadily lighter, so it reads alike with any kind of colour vision.
inline constexpr auto heat_colours = std::to_array<colour>({{68, 1, 84},
                                                            {71, 45, 123},
                                                            {59, 82, 139},
                                                            {44, 114, 142},
                                                            {33, 145, 140},
                                                            {40, 174, 128},
                                                            {94, 201, 98},
                                                            {173, 220, 48},
                                                            {253, 231, 37}});

/// For a share from 0 to 1.
inline colour heat(double share) {
    const double place = std::clamp(share, 0.0, 1.0) * (heat_colours.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(place), heat_colours.size() - 2);
    const auto blend = [&](int colour::* part) {
        return static_cast<int>(std::lround(std::lerp(
            heat_colours[index].*part, heat_colours[index + 1].*part, place - static_cast<double>(index))));
    };
    return {blend(&colour::red), blend(&colour::green), blend(&colour::blue)};
}

inline colour shade_of(const value& number, const value_scale& scale) {
    const std::optional<magnitude> size = magnitude::of(number);
    const std::optional<double> share = scale.share(size);
    return share ? heat(*share) : size ? zero_colour : infinity_colour;
}

/// Black or white, whichever stands out more.
inline colour ink_on(colour background) {
    constexpr int middle_brightness = 120'000;
    return 299 * background.red + 587 * background.green + 114 * background.blue > middle_brightness ? black
                                                                                                     : white;
}

} // namespace cli
