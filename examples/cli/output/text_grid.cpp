// A grid for a person to read: aligned, labelled and, on a terminal, shaded and fitted to its width.
#include "output/caption.hpp"
#include "output/formats.hpp"
#include "output/palette.hpp"
#include "strings.hpp"
#include "system/streams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace cli {
namespace {

/// The code of a colour on a terminal, to follow 38 for ink or 48 for the background.
std::string colour_code(colour shade, colours depth) {
    if (depth == colours::direct)
        return fmt::format("2;{};{};{}", shade.red, shade.green, shade.blue);
    // The 6 x 6 x 6 cube has the levels 0, 95, 135, 175, 215 and 255.
    const auto level = [](int part) { return part < 48 ? 0 : std::max(1, (part - 35) / 40); };
    return fmt::format("5;{}", 16 + 36 * level(shade.red) + 6 * level(shade.green) + level(shade.blue));
}

class grid_printer {
public:
    grid_printer(const request& asked, const answer& given, std::size_t layer)
        : asked_(asked), given_(given), layer_(layer), area_(given.area(layer)),
          row_label_width_(label_width(area_.origin.row, area_.rows)) {
        // A residue has no size to shade.
        if (screen_.colours != colours::none && given.numbers != number_kind::residue)
            scale_ = scale_of_grid(asked, given, layer);
        measure_cells();
    }

    void print_grid() const {
        if (is_overview())
            print_overview();
        else
            print_blocks();
        if (const auto key = key_to_marks(asked_, area_); !key.empty())
            emit("{}\n", joined(key, "   "));
        if (scale_)
            print_legend();
    }

private:
    /// Fractions and decimals are not mixed: one value that is too long makes all give way.
    void measure_cells() {
        std::size_t exact_width = 0;
        std::size_t decimal_width = 0;
        area_.for_each_square([&](kw::square square) {
            const value number = given_.at(layer_, square);
            all_exact_ = all_exact_ && !number.exact.empty();
            exact_width = std::max(exact_width, cell_text(square, number.exact).size());
            decimal_width = std::max(decimal_width, cell_text(square, number.decimal_or_exact()).size());
        });
        cell_width_ = std::max(all_exact_ ? exact_width : decimal_width,
                               label_width(area_.origin.column, area_.columns));
    }

    [[nodiscard]] std::string cell_text(kw::square square, const std::string& number) const {
        const std::string marks = marks_on(asked_, square);
        return marks.empty() ? number : marks == "#" ? marks : marks + ':' + number;
    }

    [[nodiscard]] std::int64_t columns_that_fit(std::size_t width_of_each) const {
        if (!screen_.width)
            return area_.columns;
        const std::size_t room = *screen_.width - std::min(*screen_.width, row_label_width_ + 1);
        return static_cast<std::int64_t>(std::max<std::size_t>(1, room / width_of_each));
    }

    /// Two spaces between cells where the terminal has room for them.
    [[nodiscard]] std::size_t padded_width() const {
        return columns_that_fit(cell_width_ + 2) >= area_.columns ? cell_width_ + 2 : cell_width_ + 1;
    }

    /// A grid of very many blocks is better seen as shades alone, unless numbers were asked for.
    [[nodiscard]] bool is_overview() const {
        constexpr std::int64_t most_blocks = 3;
        return scale_ && asked_.output.numbers == number_kind::automatic && area_.rows > 1 &&
               area_.columns > most_blocks * columns_that_fit(padded_width());
    }

    [[nodiscard]] std::string painted(std::string_view text, colour background) const {
        return fmt::format("\x1b[48;{};38;{}m{}\x1b[0m", colour_code(background, screen_.colours),
                           colour_code(ink_on(background), screen_.colours), text);
    }

    [[nodiscard]] std::string shaded(std::string_view text, kw::square square, const value& number) const {
        if (!scale_)
            return std::string{text};
        const bool is_wall = asked_.cell_at(square) == kw::cell::wall;
        return painted(text, is_wall ? wall_colour : shade_of(number, *scale_));
    }

    /// Prints as many columns as fit, then the next as many below them. Every `stride`-th has a label.
    template <class Cell>
    void print_columns(std::size_t width, std::int64_t stride, Cell cell) const {
        const std::int64_t fit = columns_that_fit(width);
        const std::int64_t per_block = fit < area_.columns && fit > stride ? fit - fit % stride : fit;
        for (std::int64_t first = 0; first < area_.columns; first += per_block) {
            const std::int64_t end = std::min(area_.columns, first + per_block);
            emit_text(first == 0 ? "" : "\n");
            std::string labels(row_label_width_ + (stride > 1 ? 1 : 0), ' ');
            for (std::int64_t column = first; column < end; column += stride) {
                const std::int64_t label = area_.origin.column + column;
                // A line of exact values can be megabytes long, so it is not held whole.
                if (stride == 1)
                    emit("{}{:>{}}", std::exchange(labels, {}), label, width);
                else if (column == first || column + stride <= end)
                    labels += fmt::format("{:<{}}", label, width * static_cast<std::size_t>(stride));
            }
            emit("{}\n", labels.erase(labels.find_last_not_of(' ') + 1));
            for (std::int64_t row = 0; row < area_.rows; ++row) {
                emit("{:>{}}{}", area_.origin.row + row, row_label_width_, scale_ ? " " : "");
                for (std::int64_t column = first; column < end; ++column)
                    emit_text(cell(area_.square(row, column)));
                emit_text("\n");
            }
        }
    }

    void print_blocks() const {
        const std::size_t width = padded_width();
        print_columns(width, 1, [&](kw::square square) {
            const value number = given_.at(layer_, square);
            const std::string text = cell_text(square, all_exact_ ? number.exact : number.decimal_or_exact());
            // A shaded row is shifted one place to the right, so its cells end in a space.
            return scale_ ? shaded(fmt::format("{:>{}} ", text, width - 1), square, number)
                          : fmt::format("{:>{}}", text, width);
        });
    }

    void print_overview() const {
        const std::size_t width = columns_that_fit(2) >= area_.columns ? 2 : 1;
        const std::int64_t stride = label_width(area_.origin.column, area_.columns) < 10 ? 10 : 25;
        print_columns(width, stride, [&](kw::square square) {
            return shaded(fmt::format("{:<{}.1}", marks_on(asked_, square), width), square,
                          given_.at(layer_, square));
        });
        if (layer_ == 0)
            note("too wide for numbers; --digits 4 or --format csv prints them");
    }

    void print_legend() const {
        constexpr int steps = 16;
        std::string ramp;
        for (int step = 0; step <= steps; ++step)
            ramp += painted(" ", heat(static_cast<double>(step) / steps));
        if (scale_->is_logarithmic() && scale_->has_zero())
            emit("{} ", painted(" 0 ", zero_colour));
        emit("{} {} {}{}\n", scale_->lowest().brief(), ramp, scale_->highest().brief(),
             scale_->is_logarithmic() ? " (log scale)" : "");
    }

    const request& asked_;
    const answer& given_;
    std::size_t layer_;
    region area_;
    std::size_t row_label_width_;
    screen screen_ = output_screen();
    std::optional<value_scale> scale_; ///< Present if the grid is shaded.
    bool all_exact_ = true;
    std::size_t cell_width_ = 0;
};

} // namespace

void print_text_grid(const request& asked, const answer& given, std::size_t layer) {
    grid_printer{asked, given, layer}.print_grid();
}

} // namespace cli
