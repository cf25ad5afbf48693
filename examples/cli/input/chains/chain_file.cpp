#include "input/chains/chain_file.hpp"

#include "input/chains/readers.hpp"

#include <array>
#include <filesystem>

namespace cli {
namespace {

/// A line of 16 bytes is held as text, as cells and as an edge, and then by the library.
constexpr std::uint64_t memory_per_chain_byte = 32;

line_cursor start_of(const text_file& file) {
    return {{file.name}, file.text};
}

/// Whether the name ends in one of the extensions, which spaces separate.
bool has_extension(std::string_view name, std::string_view extensions) {
    const std::string plain = normalised(name);
    return std::ranges::any_of(words_in(extensions), [&](auto ending) { return plain.ends_with(ending); });
}

/// A kind of file that lies beside chains, and might be read as one.
struct other_file {
    std::string_view extensions;
    std::array<std::string_view, 3> openings; ///< One of these begins a comment at the top.
    std::string_view remark;
};

constexpr auto other_files = std::to_array<other_file>({
    {".srew .trew .rew .rews .rewt",
     {"# Reward structure", "# State rewards\n", "# Transition rewards\n"},
     "has rewards, and is no chain; give it to --rewards, and the .tra to --edges"},
    {".lab",
     {"#DECLARATION", "# Labels\n0=\""},
     "has labels, and is no chain; give it to --labels, and the .tra to --edges"},
    {".sta", {"# States\n("}, "lists states, and is no chain; give the .tra to --edges"},
    {".umb .umbt", {}, "is in the binary format UMB; export the model as .tra, .pexp or .drn"},
    {".prism .pm .nm .sm .jani", {}, "is in a modelling language; export the model as .tra, .pexp or .drn"},
    {".gz .xz .zip", {}, "is compressed; unpack it first"},
});

void refuse_other_files(const std::string& name, std::string_view text) {
    for (const other_file& kind : other_files) {
        bool is_that_kind = has_extension(name, kind.extensions);
        for (line_cursor comment{{name}, text}; comment.advance_to_comment();) {
            const std::string_view onward{comment.text.data(), text.data() + text.size()};
            for (const std::string_view opening : kind.openings)
                is_that_kind = is_that_kind || (!opening.empty() && onward.starts_with(opening));
        }
        if (is_that_kind)
            file_line{name, 1}.fail("this file {}", kind.remark);
    }
    // A .sta file with no heading names the variables, and then gives their values in state 0.
    if (text.starts_with('(') && text.substr(std::min(text.find('\n'), text.size())).starts_with("\n0:("))
        file_line{name, 1}.fail("this file lists states, and is no chain; give the .tra to --edges");
}

/// A comment at the top may say that the edges go both ways. KONECT's word for that is "sym".
void heed_comments(const sheet& cells, chain_builder& builder) {
    for (line_cursor comment = cells.source; comment.advance_to_comment();) {
        if (comment.text.starts_with("% bip "))
            comment.line.fail("the two sides of a bipartite graph are both numbered from 1; give them "
                              "different names, remove this line, and add --undirected");
        if (mentions(comment.text, "undirected symmetric sym") &&
            !mentions(comment.text, "not non no false directed"))
            return builder.make_undirected(comment.line);
    }
}

/// A line that begins with a state's name is in doubt, even if that name begins as a comment does.
void check_comments(const sheet& cells, const name_table& states) {
    for (line_cursor lines = cells.source; lines.advance();) {
        if (!lines.is_comment())
            continue;
        const std::string_view text = trimmed(lines.text);
        if (const std::string_view first = trimmed(text.substr(0, text.find(cells.separator)));
            states.find(first))
            lines.line.fail("this line may be a comment or the moves of the state {}; put that name in "
                            "quotes, or remove the line",
                            cited(first));
    }
}

chain read_sheet(line_cursor lines, const chain_options& options) {
    sheet cells{lines};
    chain_builder builder{lines.line.file, options, cells.separator == ';'};
    const weights_are kind =
        options.layout == chain_layout::edges ? read_edge_list(cells, builder) : read_matrix(cells, builder);
    check_comments(cells, builder.states());
    heed_comments(cells, builder);
    builder.check_names();
    if (kind == weights_are::counts_if_whole)
        builder.check_action_names();
    return std::move(builder).finish(kind);
}

} // namespace

chain parse_chain(const text_file& file, const chain_options& options) {
    refuse_other_files(file.name, file.text);
    const line_cursor lines = start_of(file);
    std::optional<line_cursor> banner;
    for (line_cursor comment = lines; !banner && comment.advance_to_comment();)
        if (normalised(comment.remark()).starts_with("matrixmarket"))
            banner = comment;
    const std::vector<std::string_view> first = line_cursor{lines}.next_words();
    const bool is_direct =
        has_extension(file.name, ".drn") || (!first.empty() && first[0].starts_with("@type:"));
    const bool is_transitions =
        has_extension(file.name, ".tra .pexp") ||
        (options.layout == chain_layout::edges && options.columns.empty() && looks_like_transitions(lines));
    if (!banner && !is_direct && !is_transitions)
        return read_sheet(lines, options);
    if (!options.columns.empty() || options.names)
        file_line{file.name, 1}.fail("{} means nothing for this file, whose format fixes the columns",
                                     options.names ? "--names" : "--columns");
    if (banner)
        return read_matrix_market(*banner, options);
    return is_direct ? read_direct_encoding(lines, options) : read_transitions(lines, options);
}

chain load_chain(const std::string& path, const chain_options& options) {
    const auto read = [&](const std::string& name, std::string_view noun) {
        return read_file(name, {noun, memory_per_chain_byte}, options.max_memory, options.encoding);
    };
    // A binary file is refused by its name, before its bytes are found not to be text.
    refuse_other_files(path, "");
    chain loaded = parse_chain(read(path, "chain"), options);

    std::error_code unknown;
    const std::string beside = path.substr(0, path.rfind('.')) + (path.ends_with("TRA") ? ".LAB" : ".lab");
    if (options.labels || (has_extension(path, ".tra") && std::filesystem::exists(beside, unknown)))
        read_labels(start_of(read(options.labels.value_or(beside), "label file")), loaded);

    for (const std::string& name : options.rewards) {
        if (std::ranges::count(loaded.reward_names, name) != 0)
            continue;
        if (!loaded.reward_names.empty() && name != "-" && !std::filesystem::exists(name, unknown))
            reject("--rewards {}: that is no file, and the rewards in {} are {}", cited(name),
                   printable(loaded.file), printable(all_of(loaded.reward_names)));
        read_rewards(start_of(read(name, "reward file")), loaded);
    }
    return loaded;
}

} // namespace cli
