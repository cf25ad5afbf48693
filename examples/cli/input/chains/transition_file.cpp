// The transitions that the model checkers PRISM and Storm list in a .tra file, and PRISM in a .pexp.
#include "input/chains/readers.hpp"

#include <array>

namespace cli {
namespace {

/// The types of model that cannot be read, by what they have.
constexpr auto obstacles = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"rates", "ctmc ctmdp ma markov"},
    {"intervals", "idtmc imdp ipomdp udtmc umdp"},
    {"no chances", "lts"},
    {"observations", "pomdp"},
    {"players", "smg stpg csg"},
});

/// The type in PRISM's comment "# Transitions (DTMC)" at the top, or nothing. The cursor stays on it.
std::string_view commented_type(line_cursor& lines) {
    constexpr std::string_view opening = "Transitions (";
    while (lines.advance_to_comment()) {
        if (!lines.remark().starts_with(opening))
            continue;
        const std::string_view type = split<char>(lines.remark().substr(opening.size()), ")").front();
        if (std::ranges::all_of(type, [](char c) { return c >= 'A' && c <= 'Z'; }))
            return type;
    }
    return {};
}

bool are_whole_numbers(std::span<const std::string_view> words, std::size_t count) {
    return words.size() == count && std::ranges::all_of(words, is_digits);
}

bool is_by_rows(std::span<const std::string_view> words) {
    return words.size() > 1 && words[1].find(':') != std::string_view::npos;
}

/// The parts of a .pexp file. A .tra has only the first.
struct sections {
    line_cursor transitions;
    std::optional<line_cursor> labels{};
    std::vector<std::string_view> reward_names{};
    std::vector<std::pair<std::size_t, line_cursor>> rewards{}; ///< Each with the position of its name.
};

/// Each part runs from its heading to the next. PRISM lists a reward in two parts, by states and then by
/// transitions, and may give it no name.
sections sections_of(line_cursor lines) {
    sections found{lines};
    line_cursor states;
    line_cursor* open = &found.transitions;
    std::string_view name;
    bool follows_state_rewards = false;
    while (lines.advance()) {
        if (!lines.text.starts_with("# "))
            continue;
        const std::string_view heading = trimmed(lines.text.substr(2));
        const bool is_labels = heading == "Labels" && lines.rest.starts_with("0=");
        const bool is_rewards = heading == "State rewards" || heading == "Transition rewards";
        if (heading.starts_with("Reward structure")) {
            const auto parts = split<char>(heading, "\"");
            name = parts.size() == 3 ? parts[1] : "";
        }
        if (!is_labels && !is_rewards && !(heading == "States" && lines.rest.starts_with('(')))
            continue;
        open->rest = {open->rest.data(), lines.text.data()};
        if (is_rewards) {
            if (!follows_state_rewards || heading == "State rewards" || name != found.reward_names.back())
                found.reward_names.push_back(name);
            follows_state_rewards = heading == "State rewards";
            open = &found.rewards.emplace_back(found.reward_names.size() - 1, lines).second;
        } else {
            open = is_labels ? &found.labels.emplace(lines) : &(states = lines);
        }
    }
    return found;
}

/// Takes the type off the top, if the file has one, and returns whether it has choices.
std::optional<bool> take_type(line_cursor& lines) {
    line_cursor ahead = lines;
    if (const std::vector<std::string_view> words = ahead.next_words(); is_type_line(words)) {
        lines = ahead;
        return type_has_choices(words[0], lines.line);
    }
    ahead = lines;
    const std::string_view type = commented_type(ahead);
    return type.empty() ? std::nullopt : std::optional{type_has_choices(type, ahead.line)};
}

/// With no type, choices show in a fourth number, or in a size line of three above rows.
bool shows_choices(line_cursor lines) {
    const std::vector<std::string_view> first = lines.next_words();
    const std::vector<std::string_view> second = lines.next_words();
    const auto has_fourth = [](const auto& words) {
        return words.size() > 3 && (is_number(words[3]) || words[3].starts_with('['));
    };
    return has_fourth(first) || (are_whole_numbers(first, 3) && (has_fourth(second) || is_by_rows(second)));
}

/// Adds the states and the transitions, and returns the states that a line `- state -` marks as initial.
std::vector<state_number> add_transitions(line_cursor lines, bool has_choices, chain_builder& builder) {
    line_cursor ahead = lines;
    const std::vector<std::string_view> size = ahead.next_words();
    const bool has_size = are_whole_numbers(size, has_choices ? 3 : 2);
    if (has_size) {
        builder.number_states(0, *whole_number(size[0]), ahead.line);
        lines = ahead;
    }
    // With no size line, the highest number decides how many states there are.
    const auto state = [&](std::string_view text) {
        if (const auto number = has_size ? std::nullopt : whole_number(text))
            builder.number_states(0, std::min(*number, UINT64_MAX - 1) + 1, lines.line);
        return builder.numbered_state(text, lines.line);
    };
    std::vector<state_number> initial;
    std::vector<std::uint32_t> lines_of_state; // By rows, each line is a choice.
    std::uint64_t count = 0;
    for (auto words = lines.next_words(); !words.empty(); words = lines.next_words()) {
        const std::vector<listed_transition> listed = transitions_in(words, has_choices, lines.line);
        if (words[0] == "-" && listed[0].value == "-") {
            initial.push_back(state(listed[0].to));
            continue;
        }
        const state_number from = state(words[0]);
        lines_of_state.resize(builder.states().size());
        for (const listed_transition& each : listed) {
            const std::uint32_t choice = has_choices ? each.choice.value_or(lines_of_state[from]) : 0;
            const std::string action = !has_choices          ? ""
                                       : each.action.empty() ? std::to_string(choice)
                                                             : std::string{each.action};
            builder.add_edge({.from = from,
                              .to = state(each.to),
                              .weight = each.value,
                              .action = action,
                              .choice = choice},
                             lines.line);
        }
        ++lines_of_state[from];
        count += listed.size();
    }
    if (has_size && whole_number(size.back()) != count)
        ahead.line.fail("the size line says {} transitions, but the file has {}", *whole_number(size.back()),
                        count);
    return initial;
}

} // namespace

bool is_type_line(std::span<const std::string_view> words) {
    return words.size() == 1 &&
           std::ranges::count(words_in("dtmc ctmc mdp pomdp smg ma"), normalised(words[0])) != 0;
}

bool type_has_choices(std::string_view type, file_line line) {
    if (const std::string name = normalised(type); name == "dtmc" || name == "mdp")
        return name == "mdp";
    const auto* const found = std::ranges::find_if(
        obstacles, [&](const auto& obstacle) { return mentions(type, obstacle.second); });
    line.fail("this is a model {}of the type {}; only a dtmc or an mdp can be read",
              found == obstacles.end() ? "" : fmt::format("with {}, ", found->first), cited(type));
}

void check_chance(std::string_view chance, file_line line) {
    if (chance.starts_with('['))
        line.fail("{} is an interval; a model with intervals cannot be read", cited(chance));
    if (chance != "-" && is_word(chance))
        line.fail("{} is not a number; a model with parameters cannot be read, so give them values",
                  cited(chance));
}

std::vector<listed_transition> transitions_in(std::span<const std::string_view> words, bool has_choices,
                                              file_line line) {
    std::vector<listed_transition> listed;
    if (is_by_rows(words)) {
        const bool has_action = has_choices && words.back().find(':') == std::string_view::npos;
        listed.reserve(words.size());
        for (const std::string_view word : words.subspan(1, words.size() - (has_action ? 2 : 1))) {
            const auto parts = split<char>(word, ":");
            if (parts.size() == 1)
                line.fail("{} is not a transition; in a row, each is chance:target", cited(word));
            check_chance(parts[0], line);
            listed.push_back({words[0], parts[1], parts[0], std::nullopt, has_action ? words.back() : ""});
        }
    } else if (words.size() > 1 || !is_digits(words[0])) {
        const std::size_t last = has_choices ? 3 : 2;
        const std::string_view action = words.size() == last + 2 ? words.back() : "";
        const auto choice = has_choices && words[0] != "-" && words.size() > 1 ? whole_number(words[1]) : 0;
        if (words.size() > last)
            check_chance(words[last], line);
        if (words.size() <= last || words.size() > last + 2 || !choice || *choice > UINT32_MAX ||
            (!has_choices && is_number(action)))
            line.fail("a transition is: from {}to chance, with no parameters", has_choices ? "choice " : "");
        listed.push_back(
            {words[0], words[last - 1], words[last], static_cast<std::uint32_t>(*choice), action});
    }
    return listed;
}

bool looks_like_transitions(line_cursor lines) {
    if (line_cursor comment = lines; !commented_type(comment).empty())
        return true;
    const std::vector<std::string_view> first = lines.next_words();
    if (is_type_line(first))
        return true;
    if (!are_whole_numbers(first, 2) && !are_whole_numbers(first, 3))
        return false;
    // Only a size line is shorter than all the lines below it, and counts them.
    std::uint64_t count = 0;
    for (auto words = lines.next_words(); !words.empty(); words = lines.next_words()) {
        if (!is_digits(words[0]) ||
            !(is_by_rows(words) || (words.size() > first.size() && is_digits(words[1]))))
            return false;
        count += is_by_rows(words) ? words.size() - 1 : 1;
    }
    return first[0] != "0" && count != 0 && count == whole_number(first.back());
}

chain read_transitions(line_cursor lines, const chain_options& options) {
    sections parts = sections_of(lines);
    const std::optional<bool> typed_choices = take_type(parts.transitions);
    const bool has_choices = typed_choices.value_or(shows_choices(parts.transitions));
    chain_builder builder{lines.line.file, options};
    std::vector<state_number> initial = add_transitions(parts.transitions, has_choices, builder);
    const std::vector<std::size_t> chosen = builder.choose_rewards(parts.reward_names, {lines.line.file, 1});
    chain result = std::move(builder).finish(typed_choices.has_value() ? weights_are::chances
                                                                       : weights_are::chances_or_rates);
    if (!initial.empty())
        result.labels["init"] = std::move(initial);
    if (parts.labels)
        read_labels(*parts.labels, result);
    for (const auto& [position, part] : parts.rewards)
        if (std::ranges::binary_search(chosen, position))
            read_rewards(part, result);
    return result;
}

} // namespace cli
