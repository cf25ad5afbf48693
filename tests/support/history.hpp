// Reference answers to the K-move questions.
#pragma once

#include "support/rules.hpp"

#include <cstdint>
#include <vector>

namespace reference {

/// The chances, or the numbers of paths, after one number of moves.
struct layer {
    square_map<rational> standing;
    rational just_lost;

    [[nodiscard]] rational at(kw::square where) const;
    [[nodiscard]] rational total() const;
    [[nodiscard]] rational on_goals(const setup& plan) const;
};

/// Entry k is the layer after k moves.
using history = std::vector<layer>;

/// The textbook forward loop. It remembers each square's steps, and nothing else.
class stepper {
public:
    stepper(setup plan, measure by) : plan_(std::move(plan)), by_(by) {}

    history run(kw::square start, std::int64_t last_move);

private:
    const std::vector<step>& steps(kw::square from);

    setup plan_;
    measure by_;
    square_map<std::vector<step>> steps_;
};

history chances(const setup& plan, kw::square start, std::int64_t last_move);
history path_counts(const setup& plan, kw::square start, std::int64_t last_move);

/// The same history by brute force: every sequence of moves is followed on its own.
history enumerate(const setup& plan, measure by, kw::square start, std::int64_t last_move);

/// Which paths to count; the counterpart of kw::path_filter.
struct filter {
    std::optional<kw::square> at{};
    bool leaving = false;
    bool cumulative = false;
};

/// The number of paths that pass the filter, for each number of moves.
std::vector<rational> filtered(const history& counts, const filter& which);

} // namespace reference
