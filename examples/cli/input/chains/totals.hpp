// Whether the chances from a state total what they must, but for the rounding of their digits.
#pragma once

#include "chain.hpp"

namespace cli {

/// What a file says of its weights.
enum class weights_are {
    counts_if_whole,
    matrix_of_counts_if_whole, ///< Whole weights might then be percentages by columns.
    chances,
    chances_or_rates, ///< Only their totals tell which, so --rescale does not excuse those.
};

/// How near to their full total the weights of a state must come. Either allows for no move at all.
enum class tolerance { rounding, one_percent };

struct missed_total {
    state_number state;
    std::uint32_t action; ///< Of the choice that misses.
    mpq_class total;
};

/// The first state, or choice of a state, whose transitions in `table` do not total `full`. Their weights are
/// those of `source`.
std::optional<missed_total> first_miss(const chain& source, const transition_table& table, int full,
                                       tolerance allowed);

} // namespace cli
