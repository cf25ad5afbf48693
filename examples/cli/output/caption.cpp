#include "output/caption.hpp"

#include <fmt/format.h>

#include <set>

namespace cli {
namespace {

std::string quantity(const request& asked) {
    const std::string k = !asked.moves || asked.is_series() ? "k" : std::to_string(asked.moves->first);
    const std::string moves = k == "k" ? "k moves" : moves_in_words(asked.moves->first);
    const std::string place = asked.at ? name_of(*asked.at) : "each square";
    switch (asked.question.verb) {
    case verb::survival:
        return "Chance of surviving " + moves;
    case verb::position:
        return fmt::format("Chance of standing on {} after {}", place, moves);
    case verb::exit:
        return "Chance of being lost on move " + k;
    case verb::reach:
        return asked.moves ? "Chance of reaching a goal within " + moves : "Chance of ever reaching a goal";
    case verb::duration:
        return fmt::format("{} number of moves until the walk ends",
                           asked.variance ? "Variance of the" : "Mean");
    case verb::return_time:
        return "Mean number of moves until the return";
    case verb::visits:
        return "Mean number of visits to " + place;
    case verb::stationary:
        return "Long-run share of time on " + place;
    case verb::paths:
    case verb::recurrence:
        break;
    }
    const std::string ending = asked.at        ? " that end on " + place
                               : asked.leaving ? " that lose the piece"
                                               : "";
    return fmt::format("Paths of {}{}{}", asked.cumulative ? "up to " : "", moves, ending);
}

} // namespace

std::size_t label_width(std::int64_t first, std::int64_t count) {
    return std::max(fmt::formatted_size("{}", first), fmt::formatted_size("{}", first + (count - 1)));
}

std::string moves_in_words(std::int64_t count) {
    return fmt::format("{} move{}", count, count == 1 ? "" : "s");
}

std::string headline(const request& asked) {
    return fmt::format("{}, from {}", quantity(asked), asked.start ? name_of(*asked.start) : "each start");
}

std::string setting(const request& asked) {
    const description& described = asked.described;
    const kw::board& board = asked.walk.board();
    std::string text = described.leaps.empty() ? described.piece : "own leaps";
    text += board.is_bounded() ? fmt::format(", {} × {} board", board.rows(), board.columns())
                               : ", unbounded board";
    if (board.wrapping() != kw::wrap::none)
        text += ", wrap " + described.wrap;
    text += ", edge " + described.edge;
    if (const auto& map = described.map)
        text += ", map " + (map->title.empty() ? map->name : map->title);
    return text;
}

std::string marks_on(const request& asked, kw::square square) {
    const kw::cell cell = asked.walk.board().at(square);
    if (cell == kw::cell::wall)
        return "#";
    std::string marks;
    if (square == asked.start)
        marks += 'S';
    if (square == asked.at)
        marks += '@';
    if (cell != kw::cell::open)
        marks += cell == kw::cell::pit ? 'o' : '*';
    return marks;
}

std::vector<std::string> key_to_marks(const request& asked, const region& area) {
    std::set<char> present;
    area.for_each_square([&](kw::square square) {
        const std::string marks = marks_on(asked, square);
        present.insert(marks.begin(), marks.end());
    });
    std::vector<std::string> key{"S start", "@ target", "# wall", "o pit", "* goal"};
    std::erase_if(key, [&](const std::string& entry) { return !present.contains(entry.front()); });
    return key;
}

} // namespace cli
