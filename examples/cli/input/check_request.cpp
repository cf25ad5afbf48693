// The checks of a request as a whole.
#include "input/option_list.hpp"
#include "input/read_request.hpp"

#include <algorithm>
#include <set>

namespace cli {
namespace {

/// What is asked must have an answer of a shape that the format can hold.
void check_shape(const request& asked) {
    const std::string_view name = asked.question.name;
    if (!asked.start && asked.walk && !asked.walk->board().is_bounded())
        reject("the unbounded board needs one start, like --start 0,0");
    const verb wanted = asked.question.verb;
    if (asked.is_start_random && (wanted == verb::recurrence || wanted == verb::return_time))
        reject("{} is about one start, and not a random one", name);
    if (asked.variance && asked.moves)
        reject("--variance is about the whole walk, and takes no --moves");
    if (!asked.start && (wanted == verb::recurrence || wanted == verb::outcomes))
        reject("{} needs one start, like --start {}", name,
               asked.chain ? cited(asked.chain->states[0]) : "0,0");
    if (!asked.start && asked.question.is_per_square && !asked.at)
        reject("{0} answers for one --start on every {1}, or for every start --at one {1}; give one of "
               "them",
               name, asked.chain ? "state" : "square");
    if (asked.walk && !asked.walk->board().is_bounded() && !asked.moves && asked.discount)
        reject("the unbounded board allows only questions with --moves");
    if (asked.output.format == output_format::dot && (!asked.chain || asked.is_series()))
        reject("--format dot draws {}", asked.chain
                                            ? "one answer for each state; ask for one count of moves"
                                            : "a chain from --edges or --matrix; for a board, choose svg");
    if (asked.chain && !asked.chain->has_counts && counts_paths(asked.question))
        reject("{} counts an edge as often as its weight, so weights must be whole, but {} has chances", name,
               printable(asked.chain->file));
    if (asked.output.format == output_format::svg && asked.is_grid() == asked.is_series())
        reject("--format svg draws a grid or a series, but this answer is {}",
               asked.is_grid() ? "a series of grids; ask for one count of moves or one square"
                               : "one number; ask for --start all or a series like --moves 0..30");
}

/// Whether some square or state is a wall, a pit or a goal, as `kind` says.
bool has_cell(const request& asked, kw::cell kind) {
    if (asked.chain)
        return std::ranges::count(asked.state_cells, kind) != 0;
    const description& described = asked.described;
    const auto has_mark = [&](const std::vector<kw::square>& marked, char letter) {
        const auto shows_it = [letter](const std::string& row) { return row.find(letter) != row.npos; };
        return !marked.empty() || (described.map && std::ranges::any_of(described.map->rows, shows_it));
    };
    if (kind == kw::cell::wall)
        return has_mark(described.walls, '#');
    return kind == kw::cell::pit ? has_mark(described.pits, 'o') : has_mark(described.goals, '*');
}

/// Whether there is a discount, a pit, or a leap that loses the piece at a side or a wall.
bool may_be_lost(const request& asked) {
    if (asked.discount && *asked.discount < 1)
        return true;
    if (asked.chain || has_cell(asked, kw::cell::pit))
        return has_cell(asked, kw::cell::pit);
    // A leap that can cross a side of the board also crosses that side of a single square.
    kw::board single{1};
    if (!has_cell(asked, kw::cell::wall))
        single.set_wrap(asked.walk->board().wrapping());
    const kw::walk trial{single, asked.walk->piece(), asked.walk->edge()};
    bool is_lost = false;
    trial.moves({0, 0}, [&](kw::square next, const kw::long_weight&) { is_lost |= trial.is_lost(next); });
    return is_lost;
}

void check_ends(const request& asked) {
    const verb wanted = asked.question.verb;
    const std::string_view name = asked.question.name;
    const bool has_goal = has_cell(asked, kw::cell::goal);
    const std::string_view mend =
        asked.chain ? "mark one with --goal, or every state that cannot be left with --absorbing"
                    : "mark one with --goal, or with * in a map";
    if ((wanted == verb::reach || wanted == verb::arrival || asked.given_goal) && !has_goal)
        reject("there is no goal to reach; {}", mend);
    if (wanted == verb::outcomes && !has_goal && !has_cell(asked, kw::cell::pit))
        reject("there is no goal or pit to end on; {}", mend);
    // A best total counts only the strategies that end.
    const bool is_best_total = asked.aim && is_total(asked.question) && !asked.moves;
    if ((wanted == verb::duration || wanted == verb::quantile || is_best_total) && !has_goal &&
        !may_be_lost(asked))
        reject("the walk never ends, since nothing loses it and there is no goal; {}", mend);
    // A board's edge rule says whether the piece can be lost, but a chain's file has no way to.
    const bool is_about_loss = wanted == verb::survival || wanted == verb::exit || asked.leaving;
    const bool makes_moves = !asked.moves || asked.moves->last > 0;
    if (asked.chain && is_about_loss && makes_moves && !may_be_lost(asked))
        reject("{}{} is about the walks that are lost, but no state loses one; mark it with --pit", name,
               asked.leaving ? " --leaving" : "");
}

/// A file with choices needs --maximize or --minimize, and nothing else takes them.
void check_aim(const request& asked) {
    const bool has_choices = asked.chain && asked.chain->has_choices();
    constexpr std::string_view unless_ignored =
        ". In an edge list, --columns FROM,TO,WEIGHT ignores the column of actions";
    if (asked.aim && !has_choices)
        reject("{} has no choices to make; an edge list gives them in a column named action",
               printable(asked.chain->file));
    if (has_choices && (!has_best(asked.question) || asked.variance || asked.given_goal))
        reject("{} has choices, so ask for survival, reach, mean, total or duration, with --maximize or "
               "--minimize and with no --variance or --given{}",
               printable(asked.chain->file), unless_ignored);
    if (has_choices && !asked.aim)
        reject("{} has choices; ask for the best with --maximize or --minimize{}",
               printable(asked.chain->file), unless_ignored);
}

void check_has_rewards(const request& asked) {
    if (!has_rewards(asked.question) || !asked.rewards.empty() || !asked.arrival_rewards.empty() ||
        (asked.chain && asked.chain->has_rewards))
        return;
    reject("{} needs --reward: a {} and its value, like {}=5{}", asked.question.name,
           asked.chain ? "state" : "square", asked.chain ? "NAME" : "0,3",
           !is_total(asked.question) ? ""
           : asked.chain             ? "; or --arrival-reward or --rewards"
                                     : "; or --arrival-reward");
}

void check_rewards_count(const request& asked, bool on_arrival) {
    const place_values& rewards = on_arrival ? asked.arrival_rewards : asked.rewards;
    if (rewards.empty())
        return;
    // A piece stands on a link's first square only if it starts there, or another link leaves it there.
    std::set<kw::square> passed_through;
    for (const board_link& link : asked.described.links)
        if (on_arrival || (asked.start && !asked.starts_on(link.from)))
            passed_through.insert(link.from);
    for (const board_link& link : asked.described.links)
        passed_through.erase(link.to);
    const auto counts = [&](kw::square square) {
        const kw::cell cell = asked.cell_at(square);
        if (cell == kw::cell::open || cell == kw::cell::wall)
            return cell == kw::cell::open && !passed_through.contains(square);
        return on_arrival || (cell == kw::cell::goal && !is_total(asked.question));
    };
    const std::string_view rule =
        on_arrival ? "it is paid for the moves that end there"
        : is_total(asked.question)
            ? "--reward pays for the moves from a place, and none is made from a goal or a pit; "
              "--arrival-reward pays for those into it"
            : "mean counts a piece on a pit as 0";
    for (const auto& [where, value] : rewards.entries())
        if (value != 0 && !where.any_of(counts))
            reject("the reward for {} can never count: {}{}", cited(where.names().front()), rule,
                   asked.chain ? "" : ", and no move ends on a wall or a link's first square");
}

} // namespace

void check_request(const request& asked) {
    check_aim(asked);
    check_has_rewards(asked);
    check_shape(asked);
    check_ends(asked);
    check_rewards_count(asked, false);
    check_rewards_count(asked, true);
}

} // namespace cli
