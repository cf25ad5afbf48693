// Hands an answer to the library's writer of C headers.
#include "errors.hpp"
#include "output/caption.hpp"
#include "output/formats.hpp"
#include "system/streams.hpp"

#include <fmt/format.h>
#include <knightwalk/export.hpp>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <streambuf>

namespace cli {
namespace {

/// Standard output, with the errors of emit_text.
class emitting_buffer final : public std::streambuf {
    std::streamsize xsputn(const char* text, std::streamsize size) override {
        emit_text({text, static_cast<std::size_t>(size)});
        return size;
    }
};

/// The smallest rectangle that holds every layer.
region common_area(const answer& given) {
    region common = given.area(0);
    for (std::size_t layer = 1; layer < given.layers; ++layer) {
        const region area = given.area(layer);
        common = common.with(area.origin).with(area.last());
    }
    return common;
}

/// Small layers that lie far apart can span a rectangle far larger than the answer.
void check_array_size(const request& asked, region area, std::size_t layers) {
    const double entries = area.area() * static_cast<double>(layers);
    if (entries > static_cast<double>(asked.max_memory))
        refuse("the table would have {:.3g} entries; ask for fewer moves, or raise --max-memory", entries);
}

std::vector<kw::c_axis> array_axes(const request& asked, region area, std::size_t layers) {
    using kind = kw::c_axis::kind;
    std::vector<kw::c_axis> axes;
    if (asked.is_series())
        axes.push_back({kind::moves, asked.moves->first, layers});
    if (asked.is_list()) {
        axes.push_back({kind::state, 0, static_cast<std::size_t>(area.rows)});
    } else if (asked.is_grid()) {
        axes.push_back({kind::row, area.origin.row, static_cast<std::size_t>(area.rows)});
        axes.push_back({kind::column, area.origin.column, static_cast<std::size_t>(area.columns)});
    }
    return axes;
}

std::vector<std::string> names_in(const name_table& table) {
    std::vector<std::string> names;
    for (std::uint32_t number = 0; number < table.size(); ++number)
        names.emplace_back(table[number]);
    return names;
}

/// An answer has each element as text, with enough digits to give its bits back.
template <class Entry>
Entry element_of(const value& given) {
    if constexpr (std::same_as<Entry, float>) {
        return std::strtof(given.exact.c_str(), nullptr);
    } else if constexpr (std::same_as<Entry, double>) {
        return std::strtod(given.exact.c_str(), nullptr);
    } else if constexpr (std::integral<Entry>) {
        if (!given.is_finite() || !std::in_range<Entry>(std::stoull(given.exact)))
            refuse("{} does not fit in {}int{}_t; choose {}", given.exact,
                   std::signed_integral<Entry> ? "" : "u", CHAR_BIT * sizeof(Entry),
                   given.is_finite() ? "a wider --type" : "--type double");
        return static_cast<Entry>(std::stoull(given.exact));
    } else {
        return {element_of<typename Entry::raw_type>(given)};
    }
}

} // namespace

void print_c_header(const request& asked, const answer& given) {
    const region area = common_area(given);
    check_array_size(asked, area, given.layers);

    kw::c_header header(asked.output.name, array_axes(asked, area, given.layers));
    std::vector<std::string> command = asked.given.arguments;
    command.insert(command.begin(), "knightwalk");
    header.set_title(headline(asked)).set_command(std::move(command));
    if (asked.is_list())
        header.add_strings("_names", names_in(asked.chain->states));

    const auto value_at = [&](std::size_t place) {
        const auto squares = static_cast<std::size_t>(area.rows * area.columns);
        const auto number = static_cast<std::int64_t>(place % squares);
        return given.at(place / squares, area.square(number / area.columns, number % area.columns));
    };
    const auto add_values = [&]<class Entry>(Entry /*zero*/) {
        header.add_array("", [&](std::size_t place) { return element_of<Entry>(value_at(place)); });
    };
    std::visit(add_values, asked.output.element);

    if (asked.has_actions()) {
        header.add_strings("_action_names", names_in(asked.chain->actions));
        const auto add_actions = [&]<class Whole>(Whole none) {
            header.add_array("_actions", [&, none](std::size_t place) {
                const transition* const best = value_at(place).choice;
                return best == nullptr ? none : static_cast<Whole>(best->action);
            });
        };
        if (const std::size_t last = asked.chain->actions.size() - 1; std::in_range<std::int8_t>(last))
            add_actions(std::int8_t{-1});
        else if (std::in_range<std::int16_t>(last))
            add_actions(std::int16_t{-1});
        else
            add_actions(std::int32_t{-1});
    }

    emitting_buffer buffer;
    std::ostream out(&buffer);
    out.exceptions(std::ios::badbit);
    header.write(out);
}

} // namespace cli
