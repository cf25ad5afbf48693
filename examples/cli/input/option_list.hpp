// Every option: its help, and the questions that it means something for.
#pragma once

#include "questions.hpp"

#include <array>
#include <string_view>

namespace cli {

struct option_spec {
    std::string_view group;
    std::string_view name;
    std::string_view value; ///< Empty for a flag; ends in ... if the option may be repeated.
    std::string_view help;
    bool (*suits)(const question&) = [](const question&) { return true; };

    [[nodiscard]] constexpr bool is_repeatable() const { return value.ends_with("..."); }
    [[nodiscard]] constexpr bool suits_classic_form() const {
        return group != "Walk" && group != "Chain" && group != "Question";
    }
};

constexpr bool counts_paths(const question& asked) {
    return asked.measure == measure::count;
}

constexpr bool has_values(const question& asked) {
    return asked.verb != verb::recurrence;
}

constexpr bool has_rewards(const question& asked) {
    return asked.verb == verb::mean || asked.verb == verb::total;
}

constexpr bool is_total(const question& asked) {
    return asked.verb == verb::total;
}

constexpr bool has_best(const question& asked) {
    return asked.verb == verb::survival || asked.verb == verb::reach || asked.verb == verb::duration ||
           has_rewards(asked);
}

constexpr bool has_variance(const question& asked) {
    return asked.verb == verb::duration || asked.verb == verb::total;
}

constexpr bool is_duration(const question& asked) {
    return asked.verb == verb::duration;
}

inline constexpr auto option_list = std::to_array<option_spec>({
    {"Walk", "--board", "SIZE", "8 (the default), 8x10 (rows x columns) or unbounded"},
    {"Walk", "--map", "FILE", "a text map of . # o * and S; - is standard input"},
    {"Walk", "--legend", "KIND=CHARS ...", "what is open, a wall, a pit, a goal or the start"},
    {"Walk", "--wall", "R,C ...", "a square that blocks"},
    {"Walk", "--pit", "R,C ...", "a square that loses the piece"},
    {"Walk", "--goal", "R,C ...", "a square that ends the walk"},
    {"Walk", "--link", "R,C:R,C ...", "landing on the first square leads to the second"},
    {"Walk", "--links", "RULE", "where a link ends on another: once or follow"},
    {"Walk", "--piece", "NAME",
     "knight (the default), king, wazir, ferz, camel,\n"
     "zebra, giraffe, rook, bishop, queen, nightrider;\n"
     "a leaper like 1,4; a compound like knight+king;\n"
     "dice like d6, d6+d4 or 2d6+3"},
    {"Walk", "--leap", "DR,DC[:W] ...", "a leap and its weight, instead of --piece"},
    {"Walk", "--edge", "RULE", "for a blocked leap: fall (the default), stay, legal"},
    {"Walk", "--wrap", "SIDES", "join opposite sides: rows, columns or both"},
    {"Chain", "--edges", "FILE",
     "a chain of from to [weight] lines, or a .tra, .pexp\n"
     "or .drn of PRISM or Storm"},
    {"Chain", "--matrix", "FILE", "a chain as a matrix, or in Matrix Market's format"},
    {"Chain", "--columns", "FROM,TO[,W]", "an edge list's columns, by heading or by number"},
    {"Chain", "--names", "SIDE", "which side has a matrix's names: rows or columns"},
    {"Chain", "--labels", "FILE", "a .lab that is not beside its .tra"},
    {"Chain", "--rewards", "FILE ...", "a .srew or a .trew, or the name of a file's reward", is_total},
    {"Chain", "--maximize", "", "with choices: play for the greatest answer", has_best},
    {"Chain", "--minimize", "", "with choices: play for the least answer", has_best},
    {"Chain", "--absorbing", "", "every state that cannot be left is a goal"},
    {"Chain", "--undirected", "", "each edge goes both ways"},
    {"Chain", "--transpose", "", "reverse each edge; columns are then the sources"},
    {"Chain", "--rescale", "", "chances, in a file or of --leap, need not total 1"},
    {"Question", "--start", "R,C[=W] ...",
     "a square, a chess name like e4, or all; by default\n"
     "the map's S or the label init, or else all; several\n"
     "make a random start, with the weights W"},
    {"Question", "--moves", "K|A..B", "one count, like 30 or 1e18, or a series",
     [](const question& asked) { return asked.moves != takes_moves::never; }},
    {"Question", "--at", "R,C ...", "answer for these squares only, taken together",
     [](const question& asked) {
         return (asked.is_per_square && asked.verb != verb::outcomes) || counts_paths(asked);
     }},
    {"Question", "--leaving", "", "count the paths that lose the piece on move K", counts_paths},
    {"Question", "--cumulative", "", "sum over 0 to K moves", counts_paths},
    {"Question", "--variance", "", "give the variance instead of the mean", has_variance},
    {"Question", "--given", "goal", "count only the walks that reach a goal", is_duration},
    {"Question", "--reward", "R,C=VALUE ...", "what a square is worth; the rest count 0", has_rewards},
    {"Question", "--arrival-reward", "R,C=VALUE ...", "what each move onto a square pays", is_total},
    {"Question", "--discount", "P", "the chance that the walk goes on after a move",
     [](const question& asked) { return !counts_paths(asked); }},
    {"Question", "--level", "P", "the chance that the walk has ended, like 0.95",
     [](const question& asked) { return asked.verb == verb::quantile; }},
    {"Numbers", "--exact", "", "print only the exact value"},
    {"Numbers", "--digits", "D", "print only the decimal, to D significant digits"},
    {"Numbers", "--mod", "M", "print only the residue modulo M, like 1e9+7", has_values},
    {"Output", "--format", "FORMAT", "text (the default), csv, json, svg, c or dot"},
    {"Output", "--title", "TEXT", "svg and dot: the picture's title", has_values},
    {"Output", "--name", "NAME", "c: the table's name", has_values},
    {"Output", "--type", "TYPE",
     "c: float or double; for chances, fixed8, fixed16,\n"
     "fixed32 or fixed64; for paths and quantile, uint8\n"
     "to uint64 or int8 to int64",
     has_values},
    {"Limits", "--threads", "N", "use at most N threads; by default every core"},
    {"Limits", "--max-memory", "SIZE", "refuse what needs more memory; by default 4GiB"},
    {"Limits", "--max-operations", "N", "refuse what needs more work; by default 6e11,\nabout ten minutes"},
    {"Files", "--config", "FILE", "more options, one name = value a line"},
    {"Files", "--encoding", "NAME", "for files that are not UTF-8, like windows-1252"},
});

/// Of each set, only one option may be given.
inline constexpr auto rival_options = std::to_array<std::array<std::string_view, 4>>({
    {"--at", "--leaving"},
    {"--exact", "--digits", "--mod"},
    {"--piece", "--leap"},
    {"--board", "--map", "--edges", "--matrix"},
    {"--variance", "--given"},
    {"--maximize", "--minimize"},
});

} // namespace cli
