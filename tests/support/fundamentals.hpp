// What the fundamental matrix of Kemeny and Snell's "Finite Markov Chains" says of a dense matrix of chances.
#pragma once

#include "support/matrix.hpp"

namespace reference {

struct fundamentals {
    explicit fundamentals(matrix<rational> chances);

    /// The variance of the time spent in transient states.
    [[nodiscard]] rational stay_variance(std::size_t start) const;
    [[nodiscard]] rational long_run_share(std::size_t start, std::size_t at) const;

    matrix<rational> step;
    matrix<bool> leads_to;        ///< In any number of moves, 0 included.
    std::vector<bool> recurrent;  ///< Goals and "lost" are recurrent.
    matrix<rational> visits;      ///< Between transient states; 0 elsewhere.
    std::vector<rational> stay;   ///< The mean time spent in transient states.
    matrix<rational> first_entry; ///< The chance of each state being the first recurrent one.
    std::vector<rational> share;  ///< A recurrent state's share of the time within its class.

private:
    void classify_states();
    void count_transient_visits();
    void share_out_class_of(std::size_t member);
};

} // namespace reference
