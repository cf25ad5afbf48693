// Chains as people and programs save them.
#pragma once

#include "chain.hpp"
#include "input/text_file.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cli {

enum class chain_layout { edges, matrix };
enum class matrix_side { rows, columns };

/// Most of these are the options of the same names.
struct chain_options {
    chain_layout layout = chain_layout::edges; ///< For a file that does not declare its format.
    std::vector<std::string> columns{};        ///< None, two or three.
    std::optional<matrix_side> names{};
    bool undirected = false;
    bool transpose = false;
    bool rescale = false;
    std::optional<std::string> labels{};
    std::vector<std::string> rewards{};
    bool needs_rewards = false; ///< Whether the file's own rewards count without being named.
    bool wants_choices = false; ///< Whether a column of actions counts beside --columns.
    std::uint64_t max_memory = 0;
    std::string encoding = usual_encoding;
};

/// Anything wrong or ambiguous throws std::invalid_argument, which begins NAME:LINE.
chain parse_chain(const text_file& file, const chain_options& options);

/// Reads a file, or standard input for "-", with the files of its labels and rewards. One that is too large
/// is refused.
chain load_chain(const std::string& path, const chain_options& options);

} // namespace cli
