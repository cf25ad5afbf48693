// One reader for each format. Each takes a cursor at the start of its text, or that text as a sheet.
#pragma once

#include "input/chains/chain_builder.hpp"
#include "input/chains/sheet.hpp"

namespace cli {

/// These two leave the builder to be finished, and return what the headings say of the weights.
weights_are read_edge_list(sheet& cells, chain_builder& builder);
weights_are read_matrix(sheet& cells, chain_builder& builder);

/// Leaves only the matrix and its names in the sheet, and returns the titles that stood above it.
std::string crop_to_matrix(sheet& cells);

/// Whether no cell is 0, as in a file where an empty cell stands for it.
bool writes_no_zero(std::span<const sheet_row> rows);

/// The cursor is on the comment that names the format.
chain read_matrix_market(line_cursor lines, const chain_options& options);

/// A .tra file of PRISM or Storm, or PRISM's .pexp, which goes on with labels and rewards.
chain read_transitions(line_cursor lines, const chain_options& options);

/// Whether a file of any name begins as a .tra file does, and as no edge list does.
bool looks_like_transitions(line_cursor lines);

/// Storm's .drn.
chain read_direct_encoding(line_cursor lines, const chain_options& options);

/// Whether the words are the type of a model, which Storm has alone on the first line.
bool is_type_line(std::span<const std::string_view> words);

/// Whether a type of model, as PRISM and Storm name them, has choices. Refuses those that cannot be read.
bool type_has_choices(std::string_view type, file_line line);

/// Refuses a chance that is an interval or a formula.
void check_chance(std::string_view chance, file_line line);

/// The state that a label file or a reward file names.
inline state_number state_in(const chain& source, std::string_view name, file_line line) {
    const auto state = source.states.find(name);
    if (!state)
        line.fail("{} is not a state of {}, which has {}", cited(name), printable(source.file),
                  source.states.size());
    return *state;
}

/// These add a .lab, and a .srew or a .trew, to a chain.
void read_labels(line_cursor lines, chain& target);
void read_rewards(line_cursor lines, chain& target);

/// A transition, or its reward, as a .tra or a .trew lists it.
struct listed_transition {
    std::string_view from;
    std::string_view to;
    std::string_view value;
    std::optional<std::uint32_t> choice{}; ///< Its number, if the line gives one.
    std::string_view action{};
};

/// What a line of such a file lists: `from [choice] to value`, or `from value:to value:to ...`. The name of
/// an action may follow either.
std::vector<listed_transition> transitions_in(std::span<const std::string_view> words, bool has_choices,
                                              file_line line);

} // namespace cli
