// Reference answers to the "ever" and "on average" questions, from the fundamental matrix of
// Kemeny and Snell's "Finite Markov Chains".
#pragma once

#include "support/matrix.hpp"

#include <optional>

namespace reference {

/// Empty when infinite.
using mean = std::optional<rational>;

class long_run {
public:
    explicit long_run(setup plan);

    [[nodiscard]] rational reach(kw::square start) const;
    [[nodiscard]] mean duration(kw::square start) const;
    [[nodiscard]] mean duration_variance(kw::square start) const;
    [[nodiscard]] mean return_time(kw::square start) const;
    [[nodiscard]] mean visits(kw::square start, kw::square at) const;
    [[nodiscard]] rational stationary(kw::square start, kw::square at) const;

private:
    void classify_states();
    void count_transient_visits();
    void share_out_class_of(std::size_t member);
    [[nodiscard]] bool may_never_end(std::size_t state) const;

    setup plan_;
    matrix<rational> step_;
    matrix<bool> leads_to_;        ///< In any number of moves, 0 included.
    std::vector<bool> recurrent_;  ///< Goals and "lost" are recurrent.
    matrix<rational> visits_;      ///< Between transient states; 0 elsewhere.
    std::vector<rational> stay_;   ///< The mean time spent in transient states.
    matrix<rational> first_entry_; ///< The chance of each state being the first recurrent one.
    std::vector<rational> share_;  ///< A recurrent state's share of the time within its class.
};

} // namespace reference
