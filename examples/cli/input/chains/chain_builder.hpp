// Gathers the edges that a reader finds, and checks what holds for every format.
#pragma once

#include "input/chains/chain_file.hpp"
#include "input/chains/lines.hpp"
#include "input/chains/totals.hpp"

#include <deque>

namespace cli {

struct written_edge {
    state_number from;
    state_number to;
    std::string_view weight;  ///< Empty for 0.
    std::uint32_t reward = 0; ///< As add_reward returned it.
    bool is_undirected = false;
    std::string_view action{};             ///< The name of its choice, if the file has choices.
    std::optional<std::uint32_t> choice{}; ///< That choice's number, if a state's may share a name.
};

class chain_builder {
public:
    /// `point_may_group` says that 1.250 may mean 1250, as it may where semicolons separate the cells.
    chain_builder(std::string_view file, const chain_options& options, bool point_may_group = false);

    [[nodiscard]] const chain_options& options() const { return *options_; }
    [[nodiscard]] const name_table& states() const { return chain_.states; }

    state_number state_named(std::string_view name, file_line line);

    /// Adds states, named by the numbers from `first`, until there are `count`. It refuses more than fit in
    /// memory.
    void number_states(std::uint64_t first, std::uint64_t count, file_line line);

    /// One of those states.
    [[nodiscard]] state_number numbered_state(std::string_view text, file_line line) const;

    void add_edge(written_edge given, file_line line);

    /// Takes the names of the file's rewards, and returns the positions of those that are to be read.
    std::vector<std::size_t> choose_rewards(const std::vector<std::string_view>& names, file_line line);

    /// Keeps the sum of the `cells` at the `chosen` positions, for edges to refer to. An empty cell is 0.
    std::uint32_t add_reward(std::span<const std::string_view> cells, std::span<const std::size_t> chosen,
                             file_line line);

    /// Adds the reverse of each edge, as the comment on `line` asks, unless the file lists that too.
    void make_undirected(file_line line);

    /// If chances then miss their total, the error says that the file may have choices.
    void note_unread_actions() { has_unread_actions_ = true; }

    /// Refuses two names of states that are probably one, if either leads nowhere.
    void check_names() const;

    /// Refuses two actions of a state that are probably one. Among chances, the totals show that instead.
    void check_action_names() const;

    chain finish(weights_are kind) &&;

private:
    static constexpr std::size_t remembered_weights = 1U << 17U;

    struct edge {
        state_number from;
        transition move;
    };

    /// The lines that first name a state, and that first give a move from it. The second is 0 if none does.
    struct state_lines {
        std::uint32_t name;
        std::uint32_t moves;
    };

    /// A number whose mark might separate thousands.
    struct grouped_number {
        file_line line;
        std::string text;
    };

    written_number read(std::string_view text, file_line line, std::optional<grouped_number>& first_grouped);
    void check_grouping(const std::optional<grouped_number>& number) const;
    std::uint32_t weight_index(std::string_view text, file_line line);
    void add_reverse(const edge& forward, file_line line);
    [[nodiscard]] transition_table table(bool reversed) const;
    void check_totals(weights_are kind) const;

    const chain_options* options_;
    std::string_view file_;
    bool point_may_group_;
    chain chain_;
    std::vector<state_lines> lines_;
    std::deque<edge> edges_;
    /// A cache of the hashes and indices of weights, so that one which is repeated is seldom read again.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> recent_weights_{remembered_weights};
    std::uint64_t first_number_ = 0;
    std::uint64_t number_bytes_ = 0; ///< About what the weights and rewards take.
    bool has_percentage_ = false;
    bool has_unread_actions_ = false;
    std::optional<grouped_number> grouped_weight_;
    std::optional<grouped_number> grouped_reward_;
    std::string decimal_marks_; ///< The marks that some number shows to be decimal.
};

} // namespace cli
