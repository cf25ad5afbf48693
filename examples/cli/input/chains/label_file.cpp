// The labels of states, as PRISM and Storm list them in a .lab file.
#include "input/chains/readers.hpp"

namespace cli {
namespace {

/// The states of each label, under the word that stands for it: PRISM's number, or Storm's name.
using label_keys = std::map<std::string_view, std::vector<state_number>*>;

void declare(std::string_view key, std::string_view name, label_keys& keys, chain& target, file_line line) {
    if (!keys.emplace(key, &target.labels[std::string{name}]).second)
        line.fail("the label {} is declared twice", cited(key));
}

/// Takes the declarations off the top. Storm's are any words between #DECLARATION and #END, wherever the
/// lines break. PRISM's are words such as 0="init". Returns the rest of the last line that was read.
std::vector<std::string_view> take_declarations(line_cursor& lines, label_keys& keys, chain& target) {
    bool is_storms = false;
    while (lines.advance()) {
        const std::vector<std::string_view> words = words_in(lines.text);
        if (words.empty() || (!is_storms && lines.is_comment() && words[0] != "#DECLARATION"))
            continue;
        for (auto word = words.begin(); word != words.end(); ++word) {
            const auto parts = split<char>(*word, "\"");
            if (*word == "#DECLARATION")
                is_storms = true;
            else if (*word == "#END")
                return {word + 1, words.end()};
            else if (is_storms)
                declare(*word, *word, keys, target, lines.line);
            else if (word->find('=') == std::string_view::npos)
                return {word, words.end()};
            else if (parts.size() == 3 && parts[0].ends_with('=') && parts[2].empty())
                declare(parts[0].substr(0, parts[0].size() - 1), parts[1], keys, target, lines.line);
            else
                lines.line.fail("{} does not declare a label as 0=\"init\" does", cited(*word));
        }
    }
    if (is_storms)
        lines.line.fail("the labels after #DECLARATION must end in #END");
    return {};
}

} // namespace

void read_labels(line_cursor lines, chain& target) {
    label_keys keys;
    std::vector<std::string_view> words = take_declarations(lines, keys, target);
    // Each line is a state and then its labels. PRISM puts a colon between them.
    for (words = words.empty() ? lines.next_words() : words; !words.empty(); words = lines.next_words()) {
        const state_number state = state_in(
            target, words[0].substr(0, words[0].size() - (words[0].ends_with(':') ? 1 : 0)), lines.line);
        for (const std::string_view word : std::span{words}.subspan(1)) {
            if (!keys.contains(word))
                lines.line.fail("the label {} is not declared; a line is one state and then its labels",
                                cited(word));
            keys[word]->push_back(state);
        }
    }
    for (auto& [name, states] : target.labels) {
        std::ranges::sort(states);
        states.erase(std::unique(states.begin(), states.end()), states.end());
    }
}

} // namespace cli
