// The questions that the command answers, and what sets each apart.
#pragma once

#include <array>
#include <string_view>

namespace cli {

enum class verb {
    survival,
    position,
    exit,
    reach,
    arrival,
    outcomes,
    paths,
    duration,
    return_time,
    visits,
    stationary,
    recurrence,
    mean,
    total,
    quantile
};

enum class takes_moves { never, optionally, always };

/// What kind of number the answer is. `moves` is a whole number of them, or infinite.
enum class measure { chance, count, mean, moves };

struct question {
    cli::verb verb;
    std::string_view name;
    takes_moves moves;
    cli::measure measure;
    bool is_per_square; ///< One start has an answer on every square.
    std::string_view summary;
    std::array<std::string_view, 2> examples;
};

inline constexpr auto questions = std::to_array<question>({
    {verb::survival,
     "survival",
     takes_moves::always,
     measure::chance,
     false,
     "the chance of not being lost within K moves",
     {"--moves 10", "--board 5x7 --piece king --pit 2,3 --start a1 --moves 0..5"}},
    {verb::position,
     "position",
     takes_moves::always,
     measure::chance,
     true,
     "the chance of standing on each square after K moves",
     {"--start e4 --moves 3", "--board unbounded --start 0,0 --at 0,0 --moves 20"}},
    {verb::exit,
     "exit",
     takes_moves::always,
     measure::chance,
     false,
     "the chance of being lost on exactly move K",
     {"--start a1 --moves 1..8", "--piece camel --moves 2"}},
    {verb::reach,
     "reach",
     takes_moves::optionally,
     measure::chance,
     false,
     "the chance of reaching a goal within K moves, or ever",
     {"--start a1 --goal h8 --moves 6", "--board 1x5 --pit 0,0 --goal 0,4 --leap 0,-1 --leap 0,1:2"}},
    {verb::arrival,
     "arrival",
     takes_moves::always,
     measure::chance,
     false,
     "the chance of reaching a goal on exactly move K",
     {"--start a1 --goal h8 --moves 6..10",
      "--board 1x31 --piece d6 --edge stay --goal 0,30 --start 0,0 --moves 9"}},
    {verb::outcomes,
     "outcomes",
     takes_moves::never,
     measure::chance,
     true,
     "the chance of ending on each goal and each pit",
     {"--edge legal --start d4 --goal a8 --pit h1",
      "--board 1x5 --start 0,1..3 --pit 0,0 --goal 0,4 --piece wazir"}},
    {verb::paths,
     "paths",
     takes_moves::always,
     measure::count,
     false,
     "the number of K-move sequences that do not lose the piece",
     {"--start a1 --moves 0..10", "--start a1 --at h8 --moves 1e18 --mod 1e9+7"}},
    {verb::duration,
     "duration",
     takes_moves::never,
     measure::mean,
     false,
     "the mean number of moves until the piece is lost or on a goal",
     {"--start a1", "--edge legal --start a1 --goal h8 --variance --digits 10"}},
    {verb::return_time,
     "return",
     takes_moves::never,
     measure::mean,
     false,
     "the mean number of moves until the piece next stands on its start",
     {"--edge legal --start a1", "--board 4 --piece queen"}},
    {verb::visits,
     "visits",
     takes_moves::never,
     measure::mean,
     true,
     "the mean number of times the piece stands on each square",
     {"--start e4", "--board 5 --piece wazir --at c3"}},
    {verb::stationary,
     "stationary",
     takes_moves::never,
     measure::chance,
     true,
     "the long-run share of time that the piece spends on each square",
     {"--edge legal --start a1", "--piece king --edge stay --start a1 --at e4"}},
    {verb::recurrence,
     "recurrence",
     takes_moves::never,
     measure::count,
     false,
     "the shortest linear recurrence of the number of paths",
     {"--start a1 --leaving", "--board 3 --piece king --start b2 --at b2 --format json"}},
    {verb::mean,
     "mean",
     takes_moves::always,
     measure::mean,
     false,
     "the mean reward of the square that the piece is on after K moves",
     {"--start e4 --moves 3 --reward a8..h8=1",
      "--board 1x9 --piece d4 --edge stay --moves 2 --reward 0,8=10"}},
    {verb::total,
     "total",
     takes_moves::optionally,
     measure::mean,
     false,
     "the mean sum of the rewards of the moves",
     {"--start e4 --reward d4..e5=1", "--start e4 --moves 0..5 --reward a1..h4=1 --reward a5..h8=-1"}},
    {verb::quantile,
     "quantile",
     takes_moves::never,
     measure::moves,
     false,
     "the moves by which the walk has ended, with a given chance",
     {"--start a1 --level 0.95", "--edge legal --goal h8 --level 1/2"}},
});

} // namespace cli
