#include "notes.hpp"

#include "system/streams.hpp"

#include <fmt/format.h>
#include <gmpxx.h>

#include <algorithm>

namespace cli {
namespace {

void note(std::string_view remark) {
    tell(fmt::format("note: {}", remark));
}

void note_chained_links(std::vector<board_link> links) {
    std::ranges::sort(links, precedes, &board_link::from);
    for (const board_link& link : links) {
        const auto next = std::ranges::lower_bound(links, link.to, precedes, &board_link::from);
        if (next != links.end() && next->from == link.to && next->to != link.to)
            return note(
                fmt::format("the link {0}:{1} ends where the link {1}:{2} begins, but links do not chain: a "
                            "piece that lands on {0} ends its move on {1}",
                            name_of(link.from), name_of(link.to), name_of(next->to)));
    }
}

void note_leap_total(const std::vector<weighted_leap>& leaps) {
    mpq_class total;
    bool has_fraction = false;
    for (const weighted_leap& leap : leaps) {
        total += mpq_class{fmt::format("{}/{}", leap.weight.numerator, leap.weight.denominator)};
        has_fraction = has_fraction || leap.weight.denominator != 1;
    }
    if (has_fraction && total != 1)
        note(fmt::format(
            "the leaps' weights total {}, not 1, so each is drawn in proportion to its weight; a chance of "
            "staying put is --leap 0,0:WEIGHT",
            total.get_str()));
}

} // namespace

void note_on_request(const request& asked) {
    const description& described = asked.described;
    if (described.map)
        std::ranges::for_each(described.map->notes, note);
    note_chained_links(described.links);
    note_leap_total(described.leaps);
    if (asked.question.verb == verb::reach && !described.has_goal())
        note("the board has no goal to reach; mark one with --goal, or with * in a map");
}

} // namespace cli
