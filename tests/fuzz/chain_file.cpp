// The command's readers of chains: edge lists, matrices, Matrix Market, and the files of PRISM and Storm.
#include "fuzz.hpp"
#include "input/chains/readers.hpp"

namespace {

void check_choice(const cli::chain& chain, std::span<const cli::transition> moves) {
    mpq_class total;
    for (const cli::transition& move : moves) {
        require(move.to < chain.states.size() && chain.weights.at(move.weight) > 0,
                "a move has a state and a weight");
        require(move.reward < chain.rewards.size(), "a move has a reward");
        require(chain.has_choices() ? move.action < chain.actions.size() : move.choice == 0,
                "a choice has a name");
        total += chain.weights[move.weight];
    }
    require(chain.has_counts || abs(total - 1) * 100 < 1 || abs(total - 100) < 1,
            "weights are counts, or total about 1 or 100");
}

void check_chain(const cli::chain& chain) {
    require(chain.states.size() >= 1, "a chain has a state");
    for (cli::state_number state = 0; state < chain.states.size(); ++state) {
        require(chain.states.find(chain.states[state]) == state, "each state has a name of its own");
        require(cli::to_utf8(cli::to_utf32(chain.states[state])) == chain.states[state], "a name is UTF-8");
        for (auto moves = chain.moves.from(state); !moves.empty();)
            check_choice(chain, cli::take_choice(moves));
    }
    for (const auto& [label, members] : chain.labels)
        for (const cli::state_number state : members)
            require(state < chain.states.size(), "a label has states of the chain");
}

template <class Read>
void check_reader(std::string_view input, const std::string& name, Read read) {
    try {
        read(name);
    } catch (const std::invalid_argument& error) {
        require(line_in(error, name) <= input.size() + 1, "the line is in the file");
        require(cli::printable(error.what()) == error.what(), "an error is printable");
    } catch (const knightwalk::limit_error& error) {
        require(std::string_view{error.what()}.starts_with(name), "a refusal names the file");
    }
}

} // namespace

void check(std::string_view input) {
    constexpr std::uint64_t max_memory = 1U << 16U;
    const auto check_file = [&](const std::string& file_name, cli::chain_options options) {
        options.max_memory = max_memory;
        check_reader(input, file_name, [&](const std::string& name) {
            check_chain(cli::parse_chain({name, cli::decode_text(input, name)}, options));
        });
    };
    check_file("chain", {.needs_rewards = true});
    check_file("chain", {.columns = {"2", "1"}});
    check_file("chain", {.columns = {"a", "2", "p"}});
    check_file("chain", {.layout = cli::chain_layout::matrix});
    check_file("chain", {.layout = cli::chain_layout::matrix, .names = cli::matrix_side::columns});
    check_file("chain.tra", {.undirected = true, .transpose = true, .rewards = {"1", "r"}});
    for (const auto add : {cli::read_labels, cli::read_rewards}) {
        check_reader(input, "addition", [&](const std::string& name) {
            cli::chain chain =
                cli::parse_chain({"chain", "0 0\n0 1\n0 1\n1 0\n"}, {.max_memory = max_memory});
            add({{name}, cli::decode_text(input, name)}, chain);
            check_chain(chain);
        });
    }
}
