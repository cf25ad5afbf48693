// The rewards of states, as in a .srew file, and those of transitions, as in a .trew. PRISM puts a size line
// above either, and Storm does not.
#include "input/chains/readers.hpp"

#include <set>

namespace cli {
namespace {

/// These two return how many entries they read.
std::uint64_t add_state_rewards(line_cursor lines, chain& target) {
    std::set<state_number> listed;
    for (auto words = lines.next_words(); !words.empty(); words = lines.next_words()) {
        if (words.size() != 2)
            lines.line.fail("a state's reward is: state reward");
        const state_number state = state_in(target, words[0], lines.line);
        if (!listed.insert(state).second)
            lines.line.fail("the state {} is listed twice", cited(words[0]));
        target.state_rewards[state] += lines.line.number_in(words[1]).value;
    }
    return listed.size();
}

/// Several transitions may have one choice and one target, as they may under different actions. Each then
/// takes its own entry, in turn.
std::uint64_t add_transition_rewards(line_cursor lines, chain& target) {
    const auto branch_of = [](const transition* move) { return std::pair{move->choice, move->to}; };
    std::vector<transition*> sorted;
    for (transition& move : target.moves.transitions)
        sorted.push_back(&move);
    const auto row_of = [&](state_number state) {
        return std::span{sorted}.subspan(target.moves.bounds[state], target.moves.from(state).size());
    };
    for (state_number state = 0; state < target.states.size(); ++state)
        std::ranges::sort(row_of(state), {},
                          [&](transition* move) { return std::pair{branch_of(move), move}; });

    // Both are by the place in `sorted` of the first transition with a choice and a target.
    std::vector<std::uint32_t> entries_read(sorted.size() + 1);
    std::map<std::size_t, file_line> lacking_entries;
    const std::size_t earlier_rewards = target.rewards.size();
    for (auto words = lines.next_words(); !words.empty(); words = lines.next_words()) {
        for (const listed_transition& each : transitions_in(words, target.has_choices(), lines.line)) {
            if (target.has_choices() && !each.choice)
                lines.line.fail(
                    "a row does not say which choice it is for; export the rewards one to a line");
            const std::span<transition*> row = row_of(state_in(target, each.from, lines.line));
            const std::pair branch{each.choice.value_or(0), state_in(target, each.to, lines.line)};
            const std::span<transition*> alike{std::ranges::lower_bound(row, branch, {}, branch_of),
                                               std::ranges::upper_bound(row, branch, {}, branch_of)};
            const auto first = static_cast<std::size_t>(alike.data() - sorted.data());
            if (entries_read[first] >= alike.size())
                lines.line.fail("from {} to {}, {} has fewer transitions than this file has rewards",
                                cited(each.from), cited(each.to), printable(target.file));
            std::uint32_t& reward = alike[entries_read[first]++]->reward;
            target.rewards.push_back(
                mpq_class{target.rewards[reward] + lines.line.number_in(each.value).value});
            reward = static_cast<std::uint32_t>(target.rewards.size() - 1);
            if (entries_read[first] < alike.size())
                lacking_entries[first] = lines.line;
            else
                lacking_entries.erase(first);
        }
    }
    if (!lacking_entries.empty())
        lacking_entries.begin()->second.fail(
            "between these states, {} has more transitions than this file has rewards",
            printable(target.file));
    return target.rewards.size() - earlier_rewards;
}

} // namespace

void read_rewards(line_cursor lines, chain& target) {
    target.has_rewards = true;
    // Storm allows a line with the type of the model, as above its .tra.
    if (line_cursor top = lines; is_type_line(top.next_words()))
        lines = top;
    line_cursor ahead = lines;
    const std::vector<std::string_view> first = ahead.next_words();
    const line_cursor below = ahead;
    const std::vector<std::string_view> second = ahead.next_words();
    if (first.empty())
        file_line{lines.line.file, 1}.fail("the file has no rewards");
    // Entries rise, so a first number that is no state, or is above the next, is a count of states.
    const bool may_be_size = (first.size() == 2 || (first.size() == 3 && target.has_choices())) &&
                             std::ranges::all_of(first, is_digits);
    const std::uint64_t count = whole_number(first[0]).value_or(0);
    std::uint64_t lines_below = second.empty() ? 0 : 1;
    while (!ahead.next_words().empty())
        ++lines_below;
    const bool has_size =
        may_be_size &&
        (!target.states.find(first[0]) ||
         (lines_below != 0 && lines_below == whole_number(first.back()) && count > whole_number(second[0])));
    if (has_size && count != target.states.size())
        below.line.fail("these rewards are for {} states, but {} has {}", count, printable(target.file),
                        target.states.size());
    const std::vector<std::string_view>& entry = has_size ? second : first;
    const bool is_by_states = entry.size() == 2 && entry[1].find(':') == std::string_view::npos;
    const std::uint64_t entries =
        (is_by_states ? add_state_rewards : add_transition_rewards)(has_size ? below : lines, target);
    if (has_size && entries != whole_number(first.back()))
        below.line.fail("the size line says {} rewards, but the file has {}", *whole_number(first.back()),
                        entries);
}

} // namespace cli
