// A chain for Graphviz. Nodes are numbered, so that a state's name is only ever the text of a label.
#include "output/caption.hpp"
#include "output/formats.hpp"
#include "output/svg.hpp"
#include "strings.hpp"
#include "system/streams.hpp"

#include <map>

namespace cli {
namespace {

/// Within quotes, Graphviz gives a meaning to backslashes and to HTML's entities.
std::string dot_text(std::string_view words) {
    // It also fails on a string of over 16,384 bytes.
    constexpr std::size_t longest = 1000;
    std::string result;
    for (const char c : shortened(words, longest))
        result += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return result;
}

void print_node(const request& asked, state_number state, const value& number,
                const std::optional<value_scale>& scale) {
    const kw::square square = square_of(state);
    const kw::cell cell = asked.cell_at(square);
    const std::string roles = roles_of(asked, square);
    const colour shade = scale ? shade_of(number, *scale) : white;
    emit(R"(    n{} [label="{}{}\n{}", fillcolor="{}", fontcolor="{}"{}{}];)"
         "\n",
         state, dot_text(asked.chain->states[state]), roles.empty() ? "" : " (" + roles + ')',
         dot_text(number.exact_or_decimal()) +
             (number.choice == nullptr ? "" : "\\n" + dot_text(action_of(asked, number))),
         svg::hex(shade), svg::hex(ink_on(shade)),
         cell == kw::cell::goal  ? ", peripheries=2"
         : cell == kw::cell::pit ? ", shape=octagon"
                                 : "",
         asked.starts_on(square) ? ", penwidth=3" : "");
}

/// Transitions of one choice to one state become one arrow. No walk takes those that leave a goal or a pit,
/// nor those of a choice that is not the `best`, so they are dotted.
void print_arrows(const request& asked, state_number state, const transition* best) {
    const chain& source = *asked.chain;
    std::map<std::pair<std::uint32_t, state_number>, std::vector<transition>> arrows;
    for (const transition& move : source.moves.from(state))
        arrows[{move.choice, move.to}].push_back(move);
    for (const auto& [key, parts] : arrows) {
        const transition& first = parts.front();
        mpq_class sum;
        for (const transition& part : parts)
            sum += source.weights[part.weight];
        const bool is_taken =
            asked.state_cells[state] == kw::cell::open && (best == nullptr || best->choice == first.choice);
        emit(R"(    n{} -> n{} [label="{}{}"{}];)"
             "\n",
             state, first.to, source.has_choices() ? dot_text(source.actions[first.action]) + ": " : "",
             dot_text(parts.size() == 1 ? std::string{source.written_weights[first.weight]} : sum.get_str()),
             is_taken ? "" : ", style=dotted");
    }
}

} // namespace

void print_dot(const request& asked, const answer& given) {
    const chain& source = *asked.chain;
    std::optional<value_scale> scale;
    if (given.numbers != number_kind::residue)
        scale = scale_of_grid(asked, given, 0);
    emit(R"(digraph chain {{
    graph [label="{}", labelloc=t, rankdir=LR, fontname="sans-serif"];
    node [style=filled, fontname="sans-serif"];
    edge [fontname="sans-serif", fontsize=11];
)",
         dot_text(asked.output.title.empty() ? headline(asked) : asked.output.title));
    for (state_number state = 0; state < source.states.size(); ++state)
        print_node(asked, state, given.at(0, square_of(state)), scale);
    for (state_number state = 0; state < source.states.size(); ++state)
        print_arrows(asked, state, asked.aim ? given.at(0, square_of(state)).choice : nullptr);
    emit_text("}\n");
}

} // namespace cli
