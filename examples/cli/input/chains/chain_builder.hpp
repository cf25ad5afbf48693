// Gathers the edges that a reader finds, and checks what holds for every format.
#pragma once

#include "input/chains/chain_file.hpp"
#include "input/chains/sheet.hpp"

namespace cli {

enum class weights_are { counts_if_whole, chances };

class chain_builder {
public:
    chain_builder(const sheet& cells, const chain_options& options);

    state_number state_named(std::string_view name, std::size_t line);

    /// Names `count` states by the numbers from `first`. Throws past_limit if they would not fit in memory.
    void number_states(std::uint64_t first, std::uint64_t count, std::size_t line);

    /// One of those states.
    [[nodiscard]] state_number numbered_state(std::string_view text, std::size_t line) const;

    /// An empty weight is 0.
    void add_edge(state_number from, state_number to, std::string_view weight, std::size_t line);

    /// Puts the states in the order of their names, if those are all whole numbers. 2.0 then becomes 2.
    void sort_numbered_states();

    void note(std::size_t line, std::string_view remark) {
        chain_.notes.push_back(cells_.about(line, remark));
    }
    void skip_title(const sheet_row& title);

    chain finish(weights_are kind = weights_are::counts_if_whole) &&;

private:
    struct edge {
        state_number from;
        transition move;
        std::size_t line;
    };

    std::uint32_t weight_index(std::string_view text, std::size_t line);
    void add_weight(std::string_view text, std::size_t line);
    [[nodiscard]] transition_table table(bool reversed) const;
    void check_comments() const;
    void check_grouping() const;
    void check_totals(weights_are kind);
    [[nodiscard]] std::string_view advice_on_totals(weights_are kind) const;
    [[nodiscard]] std::size_t line_of(state_number state) const;

    const sheet& cells_;
    chain_options options_;
    chain chain_;
    std::vector<edge> edges_;
    std::vector<double> roundings_; ///< One for each of the chain's weights.
    /// The latest weight with each hash. Files either repeat a few weights or hardly any, so this is kept
    /// small enough for the processor's cache.
    std::vector<std::uint32_t> recent_weights_ = std::vector<std::uint32_t>(4096);
    std::uint64_t first_number_ = 0;
    std::optional<text_on_line> grouped_; ///< The first weight whose mark might separate thousands.
    std::string decimal_marks_;           ///< The marks that some weight shows to be decimal.
};

} // namespace cli
