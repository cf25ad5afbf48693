#include "input/command_line.hpp"

#include "input/config_file.hpp"
#include "input/option_list.hpp"
#include "system/streams.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace cli {
namespace {

constexpr std::array classic_arguments{"N", "K", "ROW", "COLUMN"};

constexpr std::string_view program_summary =
    "Exact answers about a piece that moves at random on a board, or a Markov chain.\n"
    "The first form gives the chance that a knight which starts at ROW,COLUMN\n"
    "is still on an N x N board after K moves.";

constexpr std::string_view program_examples = R"(Examples:
  knightwalk 3 2 0 0
  knightwalk 8 1e18 0 0 --digits 30
  knightwalk position --start e4 --moves 3
  knightwalk paths --piece king --start a1 --moves 0..10

'knightwalk QUESTION --help' lists the options for boards, pieces and chains.
Exit status: 0, or 2 for bad input, 3 past a limit, 1 for any other failure.)";

constexpr std::string_view remarks_on_squares =
    "Squares are ROW,COLUMN, from 0,0 at the top left. Options with ... can repeat,\n"
    "and their squares may be ranges, like 0,100..105. For a chain, R,C stands for\n"
    "a state's name, a label, or a range like 3..5.";

/// The question, or nothing in the classic form.
using command_form = std::optional<question>;

bool suits(const option_spec& spec, const command_form& form) {
    return form ? spec.suits(*form) : spec.suits_classic_form();
}

/// CLI11's own layout differs between its versions: from 2.5 on, it reflows the examples as if they were
/// prose.
void print_options(const command_form& form) {
    constexpr std::size_t name_width = 26;
    const std::string next_line = '\n' + std::string(2 + name_width, ' ');
    std::string_view group;
    const auto print = [&](const option_spec& spec) {
        if (std::exchange(group, spec.group) != spec.group)
            emit("\n{}:\n", group);
        const std::string name = fmt::format("{} {}", spec.name, spec.value);
        emit("  {:<{}}{}\n", name.size() < name_width ? name : name + next_line, name_width,
             joined(split<char>(spec.help, "\n"), next_line));
    };
    for (const option_spec& spec : option_list)
        if (suits(spec, form))
            print(spec);
    print({"Help", "-h,--help", "", "print this help"});
    print({"Help", "--version", "", "print the version"});
}

void print_help(const command_form& form) {
    if (form) {
        emit("Gives {}.\n\nUsage: knightwalk {} [options]\n", form->summary, form->name);
        print_options(form);
        emit("\n{}\n\nExamples:\n", remarks_on_squares);
        for (const std::string_view example : form->examples)
            emit("  knightwalk {} {}\n", form->name, example);
    } else {
        emit("{}\n\nUsage: knightwalk N K ROW COLUMN [options]\n       knightwalk QUESTION "
             "[options]\n\nQuestions:\n",
             program_summary);
        for (const question& each : questions)
            emit("  {:<11}{}\n", each.name, each.summary);
        print_options(form);
        emit("\n{}\n", program_examples);
    }
}

/// Says that there is no such option, and which may have been meant.
std::string unknown_option(std::string_view word) {
    std::vector<std::string_view> names{"help", "version"};
    for (const option_spec& spec : option_list)
        names.push_back(spec.name.substr(2));
    const std::string bare = normalised(word.substr(std::min(word.find_first_not_of('-'), word.size())));
    const auto meant = nearest(bare, names);
    return fmt::format("unknown option {}; {}", cited(word),
                       meant ? fmt::format("did you mean --{}?", *meant) : "see --help");
}

/// Takes the words that belong to no option. Only the classic form has any.
void add_loose_words(std::vector<std::string> words, const command_form& form, given_options& given) {
    std::erase(words, "--");
    for (const std::string& word : words) {
        if (word.size() > 1 && word.front() == '-' && !is_digit(word[1]))
            reject("{}", unknown_option(word.substr(0, word.find('='))));
        if (form)
            reject("unexpected {}; each value follows its own option, as in --moves 10 --start 0,0",
                   cited(word));
        if (std::ranges::find(questions, normalised(word), &question::name) != questions.end())
            reject("the question comes first: knightwalk {} [options]", normalised(word));
    }
    if (!form && words.size() != classic_arguments.size())
        reject("give a question, or the four numbers N K ROW COLUMN (found {}); see knightwalk --help",
               words.size());
    for (std::size_t i = 0; i < words.size(); ++i)
        given.values[classic_arguments.at(i)] = {{words[i], {}}};
}

[[noreturn]] void reject_unsuitable(const option_spec& spec, const command_form& form) {
    std::vector<std::string_view> suited;
    for (const question& each : questions)
        if (spec.suits(each))
            suited.push_back(each.name);
    if (form)
        reject("{} means nothing for {}; it goes with {}", spec.name, form->name, one_of(suited));
    reject("{0} needs a question, as in knightwalk {1} {0} ...", spec.name, suited.front());
}

void add_option(const option_spec& spec, const std::vector<std::string>& values, const command_form& form,
                given_options& given) {
    if (!suits(spec, form))
        reject_unsuitable(spec, form);
    if (values.size() > 1 && !spec.is_repeatable())
        reject("{} is given more than once", spec.name);
    if (values.front().starts_with("--") && spec.name != "--title")
        reject("{} needs a value, but is followed by {}", spec.name, cited(values.front()));
    // A path must keep its bytes.
    for (const std::string& value : values)
        given.values[std::string{spec.name}].push_back(
            {spec.value.starts_with("FILE") ? value : composed(value), {}});
}

const option_spec& option_for(const config_entry& entry) {
    const auto* const found = std::ranges::find(option_list, "--" + entry.name, &option_spec::name);
    if (found == option_list.end())
        reject("{}: {}", entry.place, unknown_option(entry.name));
    if (found->name == "--config")
        reject("{}: a config file cannot name another", entry.place);
    return *found;
}

/// Whether the option or one that conflicts with it is among those given.
bool is_overridden(const option_spec& spec, const given_options& given) {
    const auto is_given = [&](std::string_view name) { return given.has(name); };
    const auto has_given_rival = [&](const auto& rivals) {
        return std::ranges::count(rivals, spec.name) != 0 && std::ranges::any_of(rivals, is_given);
    };
    return is_given(spec.name) || std::ranges::any_of(rival_options, has_given_rival);
}

bool is_set(const config_entry& flag) {
    const std::string value = flag.values.size() == 1 ? normalised(flag.values.front()) : "";
    if (value != "true" && value != "false")
        reject("{}: {} is true or false", flag.place, flag.name);
    return value == "true";
}

/// Adds the options of a config file, but for those that the command line overrides and those that mean
/// nothing for its question.
void add_config(const std::string& path, const command_form& form, given_options& given) {
    // The file may itself set --max-memory, so it is held to a limit of its own.
    constexpr std::uint64_t max_memory = 1U << 30U;
    const text_file file = read_file(path, {.noun = "config file", .memory_per_byte = memory_per_place},
                                     max_memory, given.encoding());
    const std::string folder = path.substr(0, path.rfind('/') + 1);
    decltype(given.values) added;
    for (const config_entry& entry : parse_config(file.text, file.name)) {
        const option_spec& spec = option_for(entry);
        if (!form && !spec.suits_classic_form())
            reject("{}: {} needs a question, as in knightwalk survival --config ...", entry.place,
                   entry.name);
        if (!spec.suits(given.question) || is_overridden(spec, given) ||
            (spec.value.empty() && !is_set(entry)))
            continue;
        for (const std::string& value : entry.values) {
            // A value of --rewards with no point or slash in it is the name of a reward.
            const bool is_path = spec.name == "--rewards" ? value.find_first_of("./") != std::string::npos
                                                          : spec.value == "FILE" && value != "-";
            const bool is_relative = is_path && !value.starts_with('/');
            std::vector<given_value>& values = added[std::string{spec.name}];
            values.push_back({is_relative ? folder + value : value, entry.place});
            if (values.size() > 1 && !spec.is_repeatable())
                reject("{}: {} is given more than one value", entry.place, entry.name);
        }
    }
    given.values.merge(added);
}

} // namespace

std::optional<given_options> parse_command_line(const std::vector<std::string>& arguments) {
    const bool is_help = !arguments.empty() && arguments.front() == "help";
    const std::size_t first = is_help ? 1 : 0;
    command_form form;
    if (first < arguments.size() && arguments[first].find_first_of("0123456789-+") != 0)
        form = parse_keyword(arguments[first], questions, "question");

    CLI::App app;
    app.allow_extras()->allow_windows_style_options(false)->set_version_flag("--version", "");
    // An option that does not suit the question is parsed too, so that its error can say where it belongs.
    for (const option_spec& spec : option_list) {
        const std::string name{spec.name};
        (spec.value.empty() ? app.add_flag(name)->disable_flag_override()
                            : app.add_option(name)->type_name(std::string{spec.value}))
            ->take_all();
    }
    try {
        app.parse(is_help ? std::vector<std::string>{"--help"}
                          : std::vector(arguments.rbegin(), arguments.rend() - (form ? 1 : 0)));
    } catch (const CLI::CallForHelp&) {
        print_help(form);
        return std::nullopt;
    } catch (const CLI::CallForVersion&) {
        emit("knightwalk {}\n", knightwalk::version);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        reject("{}", printable(error.what()));
    }

    given_options given{arguments, form.value_or(questions.front()), {}};
    add_loose_words(app.remaining(), form, given);
    for (const option_spec& spec : option_list)
        if (const auto& values = app.get_option(std::string{spec.name})->results(); !values.empty())
            add_option(spec, values, form, given);
    if (const auto config = given.verbatim("--config"))
        add_config(*config, form, given);
    return given;
}

} // namespace cli
